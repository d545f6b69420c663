"""Baselines, the regression gate, and the state of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, cast

from ledger.domain.comparison import (
    Baseline,
    CaseMark,
    Check,
    GateResult,
    changes_between,
    marks_of,
)
from ledger.domain.errors import InvalidInput, NotFound
from ledger.domain.events import ProposalDecided, RiskWatched
from ledger.domain.phrases import counted, listed
from ledger.domain.regression_gate import (
    Tolerance,
    check_rate,
    checks_of,
    none_of,
)
from ledger.domain.report import Graded, build_report
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_count
from ledger.facade.gate_warnings import against_baseline, did_worse, on_a_pass, on_the_tolerance
from ledger.facade.proposals import regressed_cases
from ledger.facade.runs import Run, earlier_rows, find_run, pinned_runs, run_of
from ledger.facade.runs import gated_alike as gated_alike

State: TypeAlias = Literal[
    "passed", "failed", "regressed", "below baseline", "unproven", "unfinished", "retracted"
]


@dataclass(frozen=True)
class RunState:
    """How a run stands, all things considered.

    Attributes:
        state: `unproven` is for a run within its risk that is too small to show that it is.
            `regressed` is for any run of a version that goes against a graduation.
        reason: Why, in words.
        risk: The share of wrong answers that it was allowed. None if it was allowed no wrong.
        baseline: The pinned run that it is held to: one of its composer and suite, gated or
            ungated as it is, that came before it.
        gate: The result against that baseline, if the run was otherwise sound.
        failed_before: If it is not failing itself, an earlier run of its version and suite that
            was, even one since retracted. A shorter or luckier rerun mends nothing.
    """

    state: State
    reason: str
    risk: float | None = None
    baseline: Run | None = None
    gate: GateResult | None = None
    failed_before: Run | None = None

    @property
    def failing(self) -> bool:
        """Whether it is `failed`, `regressed` or `below baseline`."""
        return self.state in ("failed", "regressed", "below baseline")


class Gating(Handle):
    def baselines(self, *, composer: str | None = None) -> list[Run]:
        """For each suite of each composer, or of one, the unretracted run that was pinned last.

        Args:
            composer: The composer's name.
        """
        with self._engine.reading("runs") as view:
            return list(pinned_runs(view, composer).values())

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
            missed = regressed_cases(view, found.composer, found.version)
            return _gate(view, found, against, allowed, missed)

    def run_state(self, run: str | Run, *, risk: float | None = None) -> RunState:
        """One verdict on a run, from its wrongs, graduations, its baseline and how it ended.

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
        with self._engine.reading() as view:
            is_decided = view.log.has_prefix(ProposalDecided.prefix)
        # With no decision there is no regression, and no need to wait for that projection.
        projections = ("runs", "graduation") if is_decided else ("runs",)
        with self._engine.reading(*projections) as view:
            found = find_run(view, run if isinstance(run, str) else run.run_id)
            risk = _watched_risk(view, found.composer) if risk is None else risk
            missed = regressed_cases(view, found.composer, found.version) if is_decided else []
            return _state(view, found, risk, missed)


def results_of(view: View, run: Run) -> list[Graded]:
    """The run's cases in the order of their suite, under the corrections in force."""
    return list(view.history.graded_run(run.run_id, view.log.end))


def usable(run: Run) -> Run:
    """The run, if it can be a baseline. Raises InvalidInput if it cannot."""
    if _ending(run) != "complete":
        raise InvalidInput(f"run {run.run_id} is {_ending(run)}, so it cannot be a baseline")
    return run


def _ending(run: Run) -> str:
    if run.retracted:
        return "retracted"
    return "complete" if run.complete else "unfinished"


def _watched_risk(view: View, composer: str) -> float | None:
    watches = [cast(RiskWatched, logged.event) for logged in view.log.acts(RiskWatched)]
    return next((each.risk for each in reversed(watches) if each.composer == composer), None)


def _state(view: View, run: Run, risk: float | None, regressed: Sequence[str]) -> RunState:
    state, reason = _own_state(view, run, risk)
    pinned = pinned_runs(view, run.composer, run.suite).get((run.composer, run.suite))
    if pinned and (bool(pinned.trust) != bool(run.trust) or pinned.position >= run.position):
        pinned = None
    if state in ("failed", "retracted"):
        return RunState(state, reason, risk, pinned)
    if regressed:
        reason = f"this version missed {listed(regressed, 'case')} of a graduated category"
        return RunState("regressed", reason, risk, pinned)
    result = _against_pinned(view, run, pinned, risk) if pinned and run.complete else None
    if result and not result.passed:
        reason = "; ".join(check.detail for check in result.checks if not check.passed)
        return RunState("below baseline", reason, risk, pinned, result)
    return RunState(state, reason, risk, pinned, result, _failed_before(view, run, pinned, risk))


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
    if _has_too_many_wrongs(run.correct, run.wrong, risk):
        return "failed", f"{seen}, which is above the risk of {risk:.1%}"
    results = view.history.graded_run(run.run_id, view.log.end, ordered=False)
    bound = build_report(results, details=False).metrics["wrong_rate_upper_bound"]
    reason = f"{seen}, so at most {bound:.1%} against a risk of {risk:.1%}"
    return "passed" if bound <= risk else "unproven", reason


def _has_too_many_wrongs(correct: int, wrong: int, risk: float | None) -> bool:
    return wrong > 0 and wrong / (correct + wrong) > (risk or 0)


def _against_pinned(view: View, run: Run, pinned: Run, risk: float | None) -> GateResult:
    return _gate(view, run, _baseline(view, pinned), Tolerance(not_worse=risk is not None), ())


def _failed_before(view: View, run: Run, pinned: Run | None, risk: float | None) -> Run | None:
    earlier = earlier_rows(view, run)
    for row in reversed(earlier):
        is_failed = _has_too_many_wrongs(row.solved + row.spurious, row.wrong, risk)
        if is_failed and gated_alike(run_of(row), run):
            return run_of(row)
    if pinned is None:
        return None
    # Gating reads every case, so only the run with the fewest correct answers is put to it.
    since = (run_of(row) for row in earlier if row.position > pinned.position and row.completed)
    worse = [other for other in since if did_worse(other, run)]
    worst = min(worse, key=lambda other: other.correct, default=None)
    if worst and not _against_pinned(view, replace(worst, retracted=False), pinned, risk).passed:
        return worst
    return None


def _gate(
    view: View, run: Run, baseline: Baseline | None, allowed: Tolerance, regressed: Sequence[str]
) -> GateResult:
    results = results_of(view, run)
    marks, report = marks_of(results), build_report(results, details=False)
    changes = tuple(changes_between(baseline.cases, marks)) if baseline else ()
    checks = (
        *checks_of(marks, report, changes if baseline else None, allowed),
        none_of("no regressed graduation", regressed, "graduated and missed"),
        Check("run is complete", _ending(run) == "complete", f"the run is {_ending(run)}"),
    )
    passed = all(check.passed for check in checks)
    warnings = list(against_baseline(view, run, marks, baseline, changes)) if baseline else []
    if passed:
        warnings += on_a_pass(view, run, results)
        warnings += on_the_tolerance(report, changes, allowed)
    return GateResult(passed, checks, changes, tuple(warnings))


def _baseline(view: View, run: Run) -> Baseline:
    return Baseline(run.composer, run.version, run.suite, marks_of(results_of(view, run)))


def _against(view: View, run: Run, baseline: str | Baseline | None) -> Baseline | None:
    if isinstance(baseline, Baseline):
        return replace(baseline, cases=tuple(_regraded(view, baseline)))
    if baseline is not None:
        return _baseline(view, usable(find_run(view, baseline)))
    pinned = pinned_runs(view, run.composer, run.suite).get((run.composer, run.suite))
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
