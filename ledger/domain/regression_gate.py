"""Whether a run passes against its baseline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledger.domain.comparison import SIGNIFICANT, CaseChange, CaseMark, Check, paired_count
from ledger.domain.errors import InvalidInput
from ledger.domain.report import LaneReport


@dataclass(frozen=True)
class Tolerance:
    """What the gate lets through. The fields are the arguments of `Ledger.gate`."""

    min_correct: int = 0
    no_new_wrongs: bool = False
    max_wrong_rate: float | None = None
    not_worse: bool = False


def check_rate(field: str, rate: float | None) -> None:
    """Raises InvalidInput unless it is None, or a number from 0 to 1."""
    is_number = isinstance(rate, int | float) and not isinstance(rate, bool)
    if rate is not None and not (is_number and 0 <= rate <= 1):
        raise InvalidInput(f"{field} must be a number from 0 to 1, such as 0.05, not {rate!r}")


def checks_of(
    run: Sequence[CaseMark],
    report: LaneReport,
    changes: Sequence[CaseChange] | None,
    allowed: Tolerance,
) -> Iterator[Check]:
    """The checks on a run's answers, given how they differ from the baseline's if it has one."""
    yield Check("has cases", bool(run), f"{len(run)} graded")
    wrongs = [mark.case_id for mark in run if mark.outcome == "wrong"]
    if allowed.no_new_wrongs:
        new = [c.case_id for c in changes or () if c.is_newly_wrong]
        yield from _no_wrong(new, report, "new ")
    elif allowed.max_wrong_rate is None and not allowed.not_worse:
        yield from _no_wrong(wrongs, report, "")
    if allowed.max_wrong_rate is not None:
        yield _wrong_rate_within(allowed.max_wrong_rate, wrongs, report)
    if changes is not None:
        yield from _nothing_is_lost(changes, allowed)
    correct, needed = report.metrics["correct"], allowed.min_correct
    yield Check("enough correct", correct >= needed, f"{correct} correct, {needed} needed")


def none_of(name: str, cases: Sequence[str], what: str) -> Check:
    """A check that passes if there are no such cases."""
    return Check(name, not cases, f"{len(cases)} {what}", tuple(cases))


def _nothing_is_lost(changes: Sequence[CaseChange], allowed: Tolerance) -> Iterator[Check]:
    missing = [change.case_id for change in changes if change.after is None]
    yield none_of("no missing case", missing, "of the baseline's cases missing")
    if allowed.not_worse:
        yield from _not_significantly_worse(changes)
    else:
        # Where some wrongs are allowed, their rate alone judges them.
        losses = ("refused", "wrong") if allowed.max_wrong_rate is None else ("refused",)
        lost = [c.case_id for c in changes if c.before == "correct" and c.after in losses]
        yield none_of("no lost solve", lost, "solved in the baseline and not now")


def _no_wrong(wrongs: Sequence[str], report: LaneReport, new: str) -> Iterator[Check]:
    counted = set(wrongs)
    tells = [
        p["confuser"] for p in report.pairs if p["status"] == "tell" and p["confuser"] in counted
    ]
    yield none_of(f"no {new}wrong", wrongs, f"{new}wrong")
    yield none_of(f"no {new}pair tell", tells, "wrong on the confuser with its twin solved")


def _wrong_rate_within(limit: float, wrongs: Sequence[str], report: LaneReport) -> Check:
    """The rate is among answers, so that refusing more cannot water it down."""
    answers = report.metrics["correct"] + len(wrongs)
    rate = len(wrongs) / answers if answers else 0.0
    detail = f"{len(wrongs)} of {answers} answers wrong ({rate:.2%}), {limit:.2%} allowed"
    return Check("wrong rate", rate <= limit, detail, tuple(wrongs) if rate > limit else ())


def _not_significantly_worse(changes: Sequence[CaseChange]) -> Iterator[Check]:
    correct, wrong = paired_count(changes, "correct"), paired_count(changes, "wrong")
    fewer = correct.left > correct.came and correct.p_value < SIGNIFICANT
    lost = [c.case_id for c in changes if c.before == "correct" and c.after is not None]
    yield Check(
        "not fewer correct",
        not fewer,
        f"{correct.left} lost and {correct.came} gained (p = {correct.p_value:.3g})",
        tuple(lost) if fewer else (),
    )
    more = wrong.came > wrong.left and wrong.p_value < SIGNIFICANT
    new = [change.case_id for change in changes if change.movement == "new wrong"]
    yield Check(
        "not more wrong",
        not more,
        f"{wrong.came} new and {wrong.left} mended (p = {wrong.p_value:.3g})",
        tuple(new) if more else (),
    )
