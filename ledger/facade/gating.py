"""Baselines, the regression gate, and the state of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, cast

from ledger.domain.comparison import (
    Baseline,
    CaseMark,
    Check,
    GateResult,
    answered_alike,
    changes_between,
    marks_of,
    paired,
    paired_count,
)
from ledger.domain.errors import InvalidInput, NotFound
from ledger.domain.events import RiskWatched
from ledger.domain.phrases import counted, listed
from ledger.domain.regression_gate import (
    Tolerance,
    check_rate,
    checks_of,
    none_of,
)
from ledger.domain.report import Graded, build_report
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_count, validated_filters
from ledger.facade.proposals import regressions_of, tagged_answers
from ledger.facade.runs import Run, find_run, run_of
from ledger.projections.graduation import PROPOSALS
from ledger.projections.runs import RUNS

State: TypeAlias = Literal[
    "passed", "failed", "below baseline", "unproven", "unfinished", "retracted"
]


@dataclass(frozen=True)
class RunState:
    """How a run stands, all things considered.

    Attributes:
        state: `unproven` is for a run within its risk that is too small to show that it is.
        reason: Why, in words.
        risk: The share of wrong answers that it was allowed. None if it was allowed no wrong.
        baseline: The pinned run that it is held to: one of its composer and suite, gated or
            ungated as it is, that came before it.
        gate: The result against that baseline, if the run was otherwise sound.
    """

    state: State
    reason: str
    risk: float | None = None
    baseline: Run | None = None
    gate: GateResult | None = None

    @property
    def failing(self) -> bool:
        """Whether it is `failed` or `below baseline`."""
        return self.state in ("failed", "below baseline")


class Gating(Handle):
    def baselines(self, *, composer: str | None = None) -> list[Run]:
        """For each suite of each composer, or of one, the unretracted run that was pinned last.

        Args:
            composer: The composer's name.
        """
        with self._engine.reading("runs") as view:
            return list(_pinned(view, composer).values())

    def baseline(self, run: str) -> Baseline:
        """The run in a form that can be saved, and gated against with no database.

        Args:
            run: Its id, or any other name that `Ledger.run` takes.

        Raises:
            NotFound: If there is no such run.
            InvalidInput: If it is unfinished or retracted.
        """
        with self._engine.reading("runs") as view:
            return _baseline(view, usable(find_run(view, run)))

    def gate(
        self,
        run: str,
        *,
        baseline: str | Baseline | None = None,
        min_correct: int = 0,
        no_new_wrongs: bool = False,
        max_wrong_rate: float | None = None,
        not_worse: bool = False,
    ) -> GateResult:
        """Judge a run against a baseline. By default any wrong or lost solve fails it.

        Args:
            run: The run to judge.
            baseline: A run or a saved baseline. By default, the run that is pinned for its
                composer and suite.
            min_correct: Fail with fewer correct answers.
            no_new_wrongs: Let through the wrongs that the baseline has too.
            max_wrong_rate: Let through wrongs up to this share of the answers. With it, there
                need be no baseline.
            not_worse: Let through wrongs and lost solves, unless a paired test finds
                significantly fewer correct answers or more wrong ones.

        Raises:
            NotFound: If a run is unknown, or a baseline is needed and none is pinned.
            InvalidInput: If the baseline is unfinished or retracted, or a limit is out of range.
        """
        check_count("min_correct", min_correct)
        check_rate("max_wrong_rate", max_wrong_rate)
        allowed = Tolerance(min_correct, no_new_wrongs, max_wrong_rate, not_worse)
        with self._engine.reading("runs", "graduation") as view:
            found = find_run(view, run)
            against = _against(view, found, baseline)
            if against is None and (max_wrong_rate is None or no_new_wrongs or not_worse):
                raise NotFound(
                    f"no baseline is pinned for {found.composer} on {found.suite}; "
                    "pin one with `cue-ledger baseline pin RUN`, or name one with --baseline"
                )
            return _gate(view, found, against, allowed)

    def run_state(self, run: str | Run, *, risk: float | None = None) -> RunState:
        """One verdict on a run, from its own wrongs, its pinned baseline and how it ended.

        Args:
            run: The run, or its name.
            risk: The share of wrong answers that the composer is allowed. With it, wrongs fail
                the run only above that share, and its baseline only on a significant loss.
                By default it is the risk that `watch` holds the composer to, if there is one.

        Raises:
            NotFound: If there is no such run.
            InvalidInput: If the risk is not from 0 to 1.
        """
        check_rate("risk", risk)
        with self._engine.reading("runs") as view:
            found = find_run(view, run if isinstance(run, str) else run.run_id)
            risk = _watched_risk(view, found.composer) if risk is None else risk
            state, reason = _own_state(view, found, risk)
            pinned = _pinned(view, found.composer, found.suite).get((found.composer, found.suite))
        if (
            not pinned
            or bool(pinned.trust) != bool(found.trust)
            or pinned.position >= found.position
        ):
            return RunState(state, reason, risk)
        if state not in ("passed", "unproven"):
            return RunState(state, reason, risk, pinned)
        result = self.gate(found.run_id, baseline=pinned.run_id, not_worse=risk is not None)
        if failures := [check.detail for check in result.checks if not check.passed]:
            state, reason = "below baseline", "; ".join(failures)
        return RunState(state, reason, risk, pinned, result)


def results_of(view: View, run: Run) -> list[Graded]:
    """The run's cases in the order of their suite, under the corrections in force."""
    return list(view.history.graded_run(run.run_id, view.log.end))


def usable(run: Run) -> Run:
    """The run, if it can be a baseline. Raises InvalidInput if it cannot."""
    if _ending(run) != "complete":
        raise InvalidInput(f"run {run.run_id} is {_ending(run)}, so it cannot be a baseline")
    return run


def gated_alike(one: Run, other: Run) -> bool:
    """Whether both are ungated, or both went through a gate of the same settings."""
    if one.trust is None or other.trust is None:
        return one.trust is other.trust
    settings = [(t.theta, t.by, t.margin, bool(t.certificate)) for t in (one.trust, other.trust)]
    return settings[0] == settings[1]


def _ending(run: Run) -> str:
    if run.retracted:
        return "retracted"
    return "complete" if run.complete else "unfinished"


def _watched_risk(view: View, composer: str) -> float | None:
    watches = [cast(RiskWatched, logged.event) for logged in view.log.acts(RiskWatched)]
    return next((each.risk for each in reversed(watches) if each.composer == composer), None)


def _own_state(view: View, run: Run, risk: float | None) -> tuple[State, str]:
    answers = run.correct + run.wrong
    if run.retracted:
        return "retracted", "it counts for nothing"
    if run.wrong and risk is None:
        return "failed", f"{run.wrong:,} wrong"
    if not run.complete:
        return "unfinished", "its figures leave cases out"
    if not answers + run.refused:
        return "failed", "no case is left"
    if risk is None:
        return "passed", "0 wrong"
    seen = f"{run.wrong:,} of {counted(answers, 'answer')} wrong"
    if answers and run.wrong / answers > risk:
        return "failed", f"{seen}, which is above the risk of {risk:.1%}"
    results = view.history.graded_run(run.run_id, view.log.end, ordered=False)
    bound = build_report(results, details=False).metrics["wrong_rate_upper_bound"]
    reason = f"{seen}, so at most {bound:.1%} against a risk of {risk:.1%}"
    return "passed" if bound <= risk else "unproven", reason


def _gate(view: View, run: Run, baseline: Baseline | None, allowed: Tolerance) -> GateResult:
    results = results_of(view, run)
    marks, report = marks_of(results), build_report(results, details=False)
    changes = tuple(changes_between(baseline.cases, marks)) if baseline else ()
    checks = (
        *checks_of(marks, report, changes if baseline else None, allowed),
        none_of("no regressed graduation", _regressed(view, run), "graduated and missed"),
        Check("run is complete", _ending(run) == "complete", f"the run is {_ending(run)}"),
    )
    passed = all(check.passed for check in checks)
    warnings: list[str] = []
    if baseline:
        warnings += _unlike_baseline(run, marks, baseline)
        correct = paired_count(changes, "correct")
        warnings += _overfitting(view, run, baseline, rise=correct.came - correct.left)
    if passed:
        warnings += _pass_is_qualified(view, run, results)
        untested = [c.case_id for c in changes if c.before is None and c.after == "wrong"]
        if untested and allowed.not_worse:
            warnings.append(
                f"it is wrong on {listed(untested, 'case')} that the baseline lacks, which the "
                "paired test leaves out"
            )
        bound, limit = report.metrics["wrong_rate_upper_bound"], allowed.max_wrong_rate
        if limit and bound > limit:
            warnings.append(
                f"this run shows only that the wrong rate is at most {bound:.1%} (95% confidence), "
                f"which is above the {limit:.1%} allowed"
            )
    return GateResult(passed, checks, changes, tuple(warnings))


def _pinned(
    view: View, composer: str | None, suite: str | None = None
) -> dict[tuple[str, str], Run]:
    where = validated_filters(composer=composer, suite=suite)
    rows = view.rows("runs").find(RUNS, order="pinned", retracted=False, **where)
    return {(row.composer, row.suite): run_of(row) for row in rows if row.pinned}


def _baseline(view: View, run: Run) -> Baseline:
    return Baseline(run.composer, run.version, run.suite, marks_of(results_of(view, run)))


def _against(view: View, run: Run, baseline: str | Baseline | None) -> Baseline | None:
    if isinstance(baseline, Baseline):
        return replace(baseline, cases=tuple(_regraded(view, baseline)))
    if baseline is not None:
        return _baseline(view, usable(find_run(view, baseline)))
    pinned = _pinned(view, run.composer, run.suite).get((run.composer, run.suite))
    return _baseline(view, pinned) if pinned else None


def _regraded(view: View, baseline: Baseline) -> Iterator[CaseMark]:
    """A saved baseline knows nothing of the corrections made since."""
    for mark in baseline.cases:
        fix = view.history.correction(mark.question, view.log.end)
        if fix is not None and fix.gold is None:
            continue
        if fix is None or mark.answer is None or (fix.kind == "number") != (mark.kind == "number"):
            yield mark
        else:
            right = any(map(mark.has_answer, fix.golds))
            yield replace(mark, outcome="correct" if right else "wrong")


def _regressed(view: View, run: Run) -> list[str]:
    """Only this version's misses, so that the version that mends them can pass."""
    accepted = view.rows("graduation").find(PROPOSALS, composer=run.composer, status="accepted")
    misses = [m for row in accepted for m in regressions_of(view, row, tagged_answers(view, row))]
    return sorted({ref.case_id for version, ref in misses if version == run.version})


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


def _pass_is_qualified(view: View, run: Run, results: Sequence[Graded]) -> Iterator[str]:
    if missed := [g.case.id for g in results if g.excluded and g.outcome != "correct"]:
        yield f"the pass rests on exclusions: it missed {listed(missed, 'excluded case')}"
    rows = view.rows("runs").find(
        RUNS, order="position", composer=run.composer, version=run.version, suite=run.suite
    )
    earlier = [run_of(row) for row in rows if row.position < run.position]
    if worse := [other.run_id for other in earlier if _did_worse(other, run)]:
        yield (
            f"the pass follows {listed(worse, 'failed run')} of the same version and suite, with "
            "more wrong or fewer correct answers"
        )


def _did_worse(other: Run, run: Run) -> bool:
    solved_fewer = other.complete and other.correct < run.correct and other.refused > run.refused
    return gated_alike(other, run) and (other.wrong > run.wrong or solved_fewer)


def _overfitting(view: View, run: Run, baseline: Baseline, rise: int) -> Iterator[str]:
    if run.role != "probe" or rise <= 0:
        return
    after = _heldout_correct(view, run.composer, run.version)
    pinned = _pinned(view, baseline.composer).values()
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
