"""Appending an imported run, and comparing our grades with its source's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import cast

from ledger import Attempt, Case, Ledger, NotFound, StoredAttempt
from ledger.inner import Role, TrustGate, digest, outcome_of, store_attempt, store_case
from ledger_runners.formats.importers.attempts import rule_of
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
    rule: str | None


def run_id_of(run: ImportedRun, gate: TrustGate | None) -> str:
    """The same answers behind a certificate are another run."""
    return digest(f"{run.id} {gate.certificate}")[:16] if gate else run.id


def record_imported(
    ledger: Ledger,
    run: ImportedRun,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    gate: TrustGate | None = None,
) -> int:
    """Appends what the ledger lacks of the run, and says how many cases that was.

    A run that misses some of its cases is left incomplete, so it earns no baseline or graduation.
    An answer that `gate` does not allow is recorded as a refusal.
    """
    run_id = run_id_of(run, gate)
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
            source=run.source,
            skipped_rows=run.problems.count,
            trust=gate.record if gate else None,
        )
        present = set()
    else:
        if known.complete or known.retracted:
            return 0
        present = {record.case.id for record in ledger.outcomes(run=run_id)}

    def gated(case: Case, attempt: Attempt) -> Attempt | StoredAttempt:
        if gate is None:
            return attempt
        return gate(case.question, store_attempt(attempt, case.kind), case.kind)

    results = ((case, gated(case, attempt)) for case, attempt, _ in run if case.id not in present)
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
        stored, made = store_case(case), store_attempt(attempt, case.kind)
        outcome = outcome_of(stored, made)
        correct = outcome == "correct"
        if graders := [grader for grader, passed in verdicts.items() if passed != correct]:
            theirs = "wrong" if correct else "correct"
            rule = rule_of(made.trace)
            yield Difference(
                case.id, outcome, theirs, graders, made.answer, stored.gold, made.reason, rule
            )
