"""Arguments as the server takes them.

They go by way of their stored form, so that a request makes the event that Ledger would record.
"""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

import msgspec

from ledger import Attempt, Case, InvalidInput, Pattern, StoredAttempt
from ledger.inner import Kind, Number, check_kind, parse_golds, store_attempt, store_case


def result_json(case: Case, attempt: Attempt | StoredAttempt | Number | None) -> dict[str, Any]:
    """A case and the attempt at it."""
    stored = store_case(case)
    sent = msgspec.to_builtins(stored) | {"degenerate": case.degenerate}
    if sent.pop("other_golds", None):
        sent["gold"] = stored.golds
    return {"case": sent, "attempt": attempt_json(attempt, case.kind)}


def attempt_json(attempt: Attempt | StoredAttempt | Number | None, kind: Kind) -> dict[str, Any]:
    """An attempt at a question of that kind."""
    check_kind(kind)
    sent: dict[str, Any] = msgspec.to_builtins(store_attempt(attempt, kind))
    for reading in sent.get("readings", ()):
        reading["patterns"] = [Pattern(*triple) for triple in reading.get("patterns", ())]
    return sent


def gold_json(gold: Number | Sequence[Number] | None) -> tuple[str, ...] | None:
    """A gold whose kind only the server knows. Any kind can be read from its text."""
    return None if gold is None else parse_golds(gold, "text")


def run_path(run: str) -> str:
    """The path of a run's routes."""
    if not isinstance(run, str) or not run.strip(".") or not run.isprintable() or "/" in run:
        raise InvalidInput(f"over HTTP a run's name is its id, or has no slash; not {run!r:.80}")
    return f"runs/{quote(run, safe='')}"
