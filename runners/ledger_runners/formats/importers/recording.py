"""Appending an imported run, and comparing our grades with its source's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import cast

from ledger import Ledger
from ledger.domain.errors import NotFound
from ledger.domain.events import Role
from ledger.domain.grading import outcome_of
from ledger.domain.recording import store_attempt, store_case
from ledger_runners.formats.importers.runs import ImportedRun

BATCH_CASES = 500


@dataclass(frozen=True, slots=True)
class Difference:
    """A case that the source's `graders` judged otherwise. Numbers are exact text."""

    case_id: str
    outcome: str
    source_outcome: str
    graders: list[str]
    answer: str | None
    gold: str | None
    reason: str | None


def record_imported(
    ledger: Ledger,
    run: ImportedRun,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> int:
    """Appends what the ledger lacks of the run, and says how many cases that was.

    A run that misses some of its cases is left incomplete, so it earns no baseline or graduation.
    """
    run_id = run.id
    try:
        known = ledger.run(run_id)
    except NotFound:
        ledger.start_run(
            run_id=run_id,
            composer=run.composer,
            version=run.version,
            suite=run.suite,
            role=cast(Role, run.role),
            cases_total=run.planned,
            suite_digest=run.suite_digest,
            source=f"{run.format}: {Path(run.problems.label).name}",
            skipped_rows=run.problems.count,
        )
        present = set()
    else:
        if known.complete or known.retracted:
            return 0
        present = {record.case.id for record in ledger.outcomes(run=run_id)}
    results = ((case, attempt) for case, attempt, _ in run if case.id not in present)
    added = 0
    while batch := list(islice(results, BATCH_CASES)):
        ledger.record_cases(batch, composer=run.composer, version=run.version, run_id=run_id)
        added += len(batch)
        on_progress(len(present) + added, len(run))
    if len(run) == run.planned:
        ledger.complete_run(run_id)
    return added


def differences(run: ImportedRun) -> Iterator[Difference]:
    """By the imported golds, before any correction: this compares graders, not golds."""
    for case, attempt, verdicts in run:
        if not verdicts:
            continue
        stored, made = store_case(case), store_attempt(attempt)
        outcome = outcome_of(stored, made)
        correct = outcome == "correct"
        if graders := [grader for grader, passed in verdicts.items() if passed != correct]:
            theirs = "wrong" if correct else "correct"
            yield Difference(
                case.id, outcome, theirs, graders, made.answer, stored.gold, made.reason
            )
