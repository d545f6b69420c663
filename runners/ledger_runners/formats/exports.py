"""Outcomes and reliabilities as flat rows."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, TypeAlias

from ledger import Ledger, NotFound, Record
from ledger.inner import UNCATEGORISED, readable
from ledger_runners.formats.importers.attempts import rule_of

_Column: TypeAlias = Callable[[Record], object]


def _of_run(field: str, default: object = None) -> _Column:
    return lambda record: getattr(record.run, field) if record.run else default


_OUTCOME: dict[str, _Column] = {
    "position": attrgetter("position"),
    "recorded": lambda record: record.recorded.isoformat(),
    "run_id": _of_run("run_id"),
    "suite": _of_run("suite"),
    "role": _of_run("role"),
    "composer": attrgetter("composer"),
    "version": attrgetter("version"),
    "case_id": attrgetter("case.id"),
    "question": attrgetter("case.question"),
    "category": lambda record: record.case.category or UNCATEGORISED,
    "expected": attrgetter("case.expected"),
    "pair_id": attrgetter("case.pair_id"),
    "outcome": lambda record: "excluded" if record.excluded else record.result.outcome,
    "verdict": lambda record: "excluded" if record.excluded else record.result.verdict,
    "gold": attrgetter("result.expected_answer"),
    "gold_unit": attrgetter("result.expected_unit"),
    "answer": attrgetter("result.actual_answer"),
    "answer_unit": attrgetter("result.actual_unit"),
    "stage": attrgetter("result.stage"),
    "reason": lambda record: record.result.reason or None,
    "output": attrgetter("attempt.output"),
    "corrected": attrgetter("result.corrected"),
    "gated": lambda record: bool(record.run and record.run.trust),
    "retracted": _of_run("retracted", False),
    "kind": attrgetter("case.kind"),
    "other_golds": lambda record: list(record.case.other_golds) or None,
    "answerable": lambda record: record.case.gold is not None,
    "confidence": attrgetter("attempt.confidence"),
    "signals": attrgetter("attempt.signals"),
    "cost": attrgetter("attempt.cost"),
    "rule": lambda record: rule_of(record.attempt.trace),
}
OUTCOME_COLUMNS = tuple(_OUTCOME)
_FIGURES = ("cue", "op", "unit_shape", "correct", "wrong", "estimate", "floor", "ceiling", "vetoed")
RELIABILITY_COLUMNS = ("composer", "version", "kind", *_FIGURES)


def outcome_rows(
    ledger: Ledger, run: str | None, composer: str | None, version: str | None
) -> Iterator[dict[str, object]]:
    """A row for each attempt. Raises NotFound for a composer or version that has none."""
    _versions(ledger, composer, version)
    records = ledger.outcomes(run=run, composer=composer, version=version)
    return ({name: _shown(read(record)) for name, read in _OUTCOME.items()} for record in records)


def _shown(value: object) -> object:
    return readable(value) if isinstance(value, str) else value


def reliability_rows(
    ledger: Ledger, composer: str | None, version: str | None, by: Any = "cue"
) -> list[dict[str, object]]:
    """A row for each pattern of each version. Raises NotFound as `outcome_rows` does."""
    return [
        {"composer": name, "version": own, "kind": by, **{f: getattr(row, f) for f in _FIGURES}}
        for name, own in _versions(ledger, composer, version)
        for row in ledger.reliabilities(composer=name, version=own, by=by)
    ]


def _versions(ledger: Ledger, composer: str | None, version: str | None) -> list[tuple[str, str]]:
    """A mistyped name must not export as an empty table."""
    found = [
        (each.composer, each.version)
        for each in ledger.composers()
        if composer in (None, each.composer) and version in (None, each.version)
    ]
    if not found and (composer, version) != (None, None):
        which = f" at version {version!r}" if version is not None else ""
        raise NotFound(f"nothing is recorded for {composer or 'any composer'}{which}")
    return found
