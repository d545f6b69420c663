"""Diffs, baselines and the regression gate."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ledger.domain.comparison import (
    Baseline,
    CaseChange,
    CaseMark,
    Check,
    GateResult,
    changes_between,
    check_gate,
    marks_of,
    none_of,
    significance,
)
from ledger.domain.errors import InvalidInput, NotFound
from ledger.domain.movement import CueMove, cues_moved
from ledger.domain.numbers import canonical, equal
from ledger.domain.report import Graded, build_report
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_count, given
from ledger.facade.runs import Run, find_run, run_of
from ledger.projections.graduation import PROPOSALS
from ledger.projections.runs import RUNS


@dataclass(frozen=True)
class Diff:
    """`lost` and `gained` count correct answers on shared cases; `p_value` is McNemar's exact test.

    `nondeterministic` lists the cases on which two runs of one version answered differently.
    """

    before: Run
    after: Run
    changes: tuple[CaseChange, ...]
    lost: int
    gained: int
    p_value: float
    cues: tuple[CueMove, ...]
    nondeterministic: tuple[str, ...]


class Comparisons(Handle):
    def diff(self, before: str, after: str) -> Diff:
        with self._engine.reading("runs") as view:
            first, second = find_run(view, before), find_run(view, after)
            old, new = results_of(view, first), results_of(view, second)
        changes = changes_between(marks_of(old), marks_of(new))
        moved = tuple(cues_moved(old, new))
        unsteady = disagreements(first, second, changes)
        return Diff(first, second, tuple(changes), *significance(changes), moved, unsteady)

    def baselines(self, *, composer: str | None = None) -> list[Run]:
        """For each composer and suite, the unretracted run that was pinned last."""
        with self._engine.reading("runs") as view:
            return list(_pinned(view, composer).values())

    def baseline(self, run: str) -> Baseline:
        """The run in a form that can be saved, and gated against with no database."""
        with self._engine.reading("runs") as view:
            return _baseline(view, usable(find_run(view, run)))

    def gate(
        self,
        run: str,
        *,
        baseline: str | Baseline | None = None,
        min_correct: int = 0,
        no_new_wrongs: bool = False,
    ) -> GateResult:
        """Judge a run against a baseline: by default the one pinned for its composer and suite."""
        check_count("min_correct", min_correct)
        with self._engine.reading("runs", "graduation") as view:
            found = find_run(view, run)
            against = _against(view, found, baseline)
            results = results_of(view, found)
            state = (
                "retracted" if found.retracted else "complete" if found.complete else "unfinished"
            )
            result = check_gate(
                against.cases,
                marks_of(results),
                build_report(results, details=False).pairs,
                min_correct=min_correct,
                no_new_wrongs=no_new_wrongs,
                further=[
                    none_of(
                        "no regressed graduation", _regressed(view, found), "graduated and missed"
                    ),
                    Check("run is complete", state == "complete", f"the run is {state}"),
                ],
            )
            return replace(result, warnings=tuple(_doubts(view, found, against, result)))


def results_of(view: View, run: Run) -> list[Graded]:
    return list(view.history.graded_run(run.run_id, view.log.end))


def usable(run: Run) -> Run:
    if run.retracted or not run.complete:
        state = "retracted" if run.retracted else "unfinished"
        raise InvalidInput(f"run {run.run_id} is {state}, so it cannot be a baseline")
    return run


def disagreements(first: Run, second: Run, changes: list[CaseChange]) -> tuple[str, ...]:
    if (first.composer, first.version, first.trust) != (
        second.composer,
        second.version,
        second.trust,
    ):
        return ()
    return tuple(
        change.case_id
        for change in changes
        if change.before
        and change.after
        # The same answer can be graded differently, if the two files' golds differ.
        and (change.answer_before != change.answer_after or change.answer_after is None)
    )


def _pinned(view: View, composer: str | None) -> dict[tuple[str, str], Run]:
    rows = view.rows("runs").find(RUNS, order="pinned", retracted=False, **given(composer=composer))
    return {(row.composer, row.suite): run_of(row) for row in rows if row.pinned}


def _baseline(view: View, run: Run) -> Baseline:
    return Baseline(run.composer, run.version, run.suite, marks_of(results_of(view, run)))


def _against(view: View, run: Run, baseline: str | Baseline | None) -> Baseline:
    if isinstance(baseline, Baseline):
        return replace(baseline, cases=tuple(_regraded(view, baseline)))
    if baseline is not None:
        return _baseline(view, usable(find_run(view, baseline)))
    if pinned := _pinned(view, run.composer).get((run.composer, run.suite)):
        return _baseline(view, pinned)
    raise NotFound(
        f"no baseline is pinned for {run.composer} on {run.suite}; "
        "pin one with `cue-ledger baseline pin RUN`, or name one with --baseline"
    )


def _regraded(view: View, baseline: Baseline) -> Iterator[CaseMark]:
    """A saved baseline knows nothing of the corrections made since."""
    for mark in baseline.cases:
        fix = view.history.correction(mark.question, view.log.end)
        if fix is None or (fix.gold and mark.answer is None):
            yield mark
        elif fix.gold:
            right = equal(canonical(mark.answer), fix.gold)
            yield replace(mark, outcome="correct" if right else "wrong")


def _regressed(view: View, run: Run) -> list[str]:
    """Only this version's misses, so that the version that mends them can pass."""
    rows = view.rows("graduation").find(PROPOSALS, composer=run.composer, status="regressed")
    misses = [miss for row in rows for miss in json.loads(row.regressions).values()]
    return sorted({case_id for version, _, case_id in misses if version == run.version})


def _doubts(view: View, run: Run, baseline: Baseline, result: GateResult) -> Iterator[str]:
    if baseline.suite != run.suite:
        yield f"the baseline is of suite {baseline.suite}, and the run is of {run.suite}"
    lost, gained, _ = significance(result.changes)
    if run.role != "probe" or gained <= lost:
        return
    after = _heldout_correct(view, run.composer, run.version)
    before = _heldout_correct(view, baseline.composer, baseline.version)
    before |= {
        suite: pinned.correct
        for (_, suite), pinned in _pinned(view, baseline.composer).items()
        if pinned.role == "heldout" and suite not in before
    }
    shared, rise = after.keys() & before.keys(), f"{gained - lost} more solved on the probe"
    if not shared:
        yield f"{rise}, and no held-out suite was run on both versions: possible overfitting"
    elif sum(after[suite] - before[suite] for suite in shared) <= 0:
        yield f"{rise}, and none more on the held-out suite: likely overfitting"


def _heldout_correct(view: View, composer: str, version: str) -> dict[str, int]:
    where = given(composer=composer, version=version, role="heldout")
    rows = view.rows("runs").find(RUNS, order="position", retracted=False, gated=False, **where)
    return {row.suite: row.solved + row.spurious for row in rows if row.completed}
