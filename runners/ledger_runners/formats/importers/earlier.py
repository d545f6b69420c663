"""Finding a file among the runs that an earlier release imported.

A run's id covers its answers as they were read. When the readers change, the same file can get
another id, and would count twice. So a run by an older reader is compared by its content.
"""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from ledger import Ledger, Record, StoredAttempt, StoredCase
from ledger.inner import store_attempt, store_case
from ledger_runners.formats.importers.attempts import FLAGGED_REFUSAL
from ledger_runners.formats.importers.runs import READER_MARK, ImportedRun


class Earlier(NamedTuple):
    """The run that holds the file already, and how many of its cases are now read otherwise."""

    run_id: str
    changed: int


def earlier_import(ledger: Ledger, run: ImportedRun, taken: Collection[str]) -> Earlier | None:
    """An unretracted run, not among `taken`, with the same cases and the same raw replies."""
    for known in reversed(ledger.runs(suite=run.suite)):
        source = known.source or ""
        if not source.startswith(f"{run.format}: ") or source.endswith(READER_MARK):
            continue
        if known.retracted or known.trust or known.run_id in taken:
            continue
        if (known.role, known.cases_total) != (run.role, run.planned):
            continue
        same_names = (known.composer, known.version) == (run.composer, run.version)
        same_log = run.is_named_by_harness and _unmarked(source) == _unmarked(run.source)
        if same_names or same_log:
            changed = _count_changes(ledger, known.run_id, run)
            if changed is not None:
                return Earlier(known.run_id, changed)
    return None


def _unmarked(source: str) -> str:
    return source.partition(" (reader ")[0]


def _count_changes(ledger: Ledger, run_id: str, run: ImportedRun) -> int | None:
    """None if the recorded run is not of this file."""
    recorded = {record.case.id: record for record in ledger.outcomes(run=run_id)}
    changed = len(recorded) - len(run)
    for case, attempt, _ in run:
        old, new = recorded.get(case.id), store_attempt(attempt, case.kind)
        if not (old and _same_case(old, store_case(case)) and _same_reply(old.attempt, new)):
            return None
        changed += old.case.question != case.question or _reading(old.attempt) != _reading(new)
    return changed


def _same_case(old: Record, new: StoredCase) -> bool:
    # Readers differ in whether they put a context before the question.
    if not old.case.question.endswith(new.question) or old.recorded_gold != new.gold:
        return False
    now = old.case  # with any correction in force
    return now == replace(
        new, question=now.question, gold=now.gold, other_golds=now.other_golds, solution=None
    )


def _same_reply(old: StoredAttempt, new: StoredAttempt) -> bool:
    if (old.reason == FLAGGED_REFUSAL) != (new.reason == FLAGGED_REFUSAL):
        return False
    if old.answer is not None and old.answer == new.answer:
        return (old.readings, old.unit) == (new.readings, new.unit) and (
            old.output in (None, new.output)
        )
    if old.output or new.output:
        return old.output == new.output
    return old.answer == new.answer


def _reading(attempt: StoredAttempt) -> tuple[object, ...]:
    return attempt.answer, attempt.failed, attempt.confidence, attempt.signals
