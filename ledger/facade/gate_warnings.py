"""What the gate says besides its verdict. None of it fails a run."""

from collections.abc import Iterator, Sequence

from ledger.domain.comparison import (
    Baseline,
    CaseChange,
    CaseMark,
    answered_alike,
    paired,
    paired_count,
)
from ledger.domain.phrases import listed
from ledger.domain.regression_gate import Tolerance
from ledger.domain.report import Graded, LaneReport
from ledger.engine.reading import View
from ledger.facade.base import validated_filters
from ledger.facade.runs import Run, earlier_rows, gated_alike, pinned_runs, run_of
from ledger.projections.runs import RUNS


def against_baseline(
    view: View,
    run: Run,
    marks: Sequence[CaseMark],
    baseline: Baseline,
    changes: Sequence[CaseChange],
) -> Iterator[str]:
    """Why the comparison may mislead."""
    yield from _unlike_baseline(run, marks, baseline)
    correct = paired_count(changes, "correct")
    yield from _overfitting(view, run, baseline, rise=correct.came - correct.left)


def on_the_tolerance(
    report: LaneReport, changes: Sequence[CaseChange], allowed: Tolerance
) -> Iterator[str]:
    """What a pass leaves unshown, where some wrongs are allowed."""
    untested = [c.case_id for c in changes if c.before is None and c.after == "wrong"]
    if untested and allowed.not_worse:
        yield (
            f"it is wrong on {listed(untested, 'case')} that the baseline lacks, which the "
            "paired test leaves out"
        )
    bound, limit = report.metrics["wrong_rate_upper_bound"], allowed.max_wrong_rate
    if limit and bound > limit:
        yield (
            f"this run shows only that the wrong rate is at most {bound:.1%} (95% confidence), "
            f"which is above the {limit:.1%} allowed"
        )


def on_a_pass(view: View, run: Run, results: Sequence[Graded]) -> Iterator[str]:
    """Why a pass may be undeserved."""
    if missed := [g.case.id for g in results if g.excluded and g.outcome != "correct"]:
        yield f"the pass rests on exclusions: it missed {listed(missed, 'excluded case')}"
    earlier = map(run_of, earlier_rows(view, run))
    if worse := [other.run_id for other in earlier if did_worse(other, run)]:
        yield (
            f"the pass follows {listed(worse, 'failed run')} of the same version and suite, with "
            "more wrong or fewer correct answers"
        )


def did_worse(other: Run, run: Run) -> bool:
    """Whether the other was gated alike, and has more wrongs or refused what this one solves."""
    solved_fewer = other.complete and other.correct < run.correct and other.refused > run.refused
    return gated_alike(other, run) and (other.wrong > run.wrong or solved_fewer)


def _unlike_baseline(run: Run, marks: Sequence[CaseMark], baseline: Baseline) -> Iterator[str]:
    if baseline.suite != run.suite:
        yield f"the baseline is of suite {baseline.suite}, and the run is of {run.suite}"
    if regraded := [
        new.case_id
        for old, new in paired(baseline.cases, marks)
        if old and new and old.outcome != new.outcome and answered_alike(old, new)
    ]:
        yield (
            f"the baseline's own answer is now graded otherwise on {listed(regraded, 'case')}: "
            "a gold or a unit has changed"
        )


def _overfitting(view: View, run: Run, baseline: Baseline, rise: int) -> Iterator[str]:
    if run.role != "probe" or rise <= 0:
        return
    after = _heldout_correct(view, run.composer, run.version)
    pinned = pinned_runs(view, baseline.composer).values()
    before = {each.suite: each.correct for each in pinned if each.role == "heldout"}
    before |= _heldout_correct(view, baseline.composer, baseline.version)
    shared, more = after.keys() & before.keys(), f"{rise} more solved on the probe"
    if not shared:
        yield f"{more}, and no held-out suite was run on both versions: possible overfitting"
    elif sum(after[suite] - before[suite] for suite in shared) <= 0:
        yield f"{more}, and none more on the held-out suite: likely overfitting"


def _heldout_correct(view: View, composer: str, version: str) -> dict[str, int]:
    where = validated_filters(composer=composer, version=version, role="heldout")
    rows = view.rows("runs").find(RUNS, order="position", retracted=False, gated=False, **where)
    return {row.suite: row.solved + row.spurious for row in rows if row.completed}
