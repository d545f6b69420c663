"""Judging one attempt against its gold: outcome, verdict and credit."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from ledger.domain.events import By, StoredAttempt, StoredCase, StoredReading
from ledger.domain.numbers import equal
from ledger.domain.templates import template_of
from ledger.domain.units import same_unit

Outcome: TypeAlias = Literal["correct", "wrong", "refused"]
Verdict: TypeAlias = Literal["solved", "refused", "wrong", "spurious"]
PatternKey: TypeAlias = tuple[By, str, str, str]

UP, DOWN, VETO = 1, 2, 4
CONFUSER_MARK = "!"
UNCATEGORISED = "uncategorised"


def outcome_of(case: StoredCase, attempt: StoredAttempt) -> Outcome:
    if attempt.failed:
        return "wrong"
    if attempt.answer is None:
        return "refused"
    return "correct" if _matches(case, attempt.answer, attempt.unit) else "wrong"


def is_error(attempt: StoredAttempt) -> bool:
    """A crash, a time-out or an unreadable answer, as against a pipeline's own failed check."""
    return attempt.failed and attempt.stage not in ("verifier", "realizer")


def is_confuser(case: StoredCase) -> bool:
    """Written as one to refuse, and answerable."""
    return case.expected == "refuse" and case.gold is not None


def verdict_of(case: StoredCase, outcome: Outcome, graduated: Collection[str] = ()) -> Verdict:
    if outcome != "correct":
        return outcome
    return "spurious" if case.expected == "refuse" and case.category not in graduated else "solved"


def committed(attempt: StoredAttempt) -> list[StoredReading]:
    """The readings behind the answer."""
    return [reading for reading in attempt.readings if _behind(attempt, reading)]


def evidence_unit(case: StoredCase) -> str:
    """What counts once. A confuser often shares its twin's template, so it is marked apart."""
    return template_of(case.question, case.template) + CONFUSER_MARK * (case.expected == "refuse")


def credit(case: StoredCase, attempt: StoredAttempt) -> dict[PatternKey, int]:
    """UP or DOWN, perhaps with VETO, for each pattern that the attempt's readings use."""
    marks: dict[PatternKey, int] = {}
    if is_error(attempt):
        return marks
    for reading in attempt.readings:
        unit = attempt.unit if attempt.unit and _behind(attempt, reading) else reading.unit
        if _matches(case, reading.value, unit):
            mark = UP
        elif case.expected == "refuse" and _misled(case, attempt, reading):
            mark = DOWN | VETO
        else:
            mark = DOWN
        for cue, op, shape in reading.patterns:
            key: PatternKey = ("cue", cue, op, shape)
            marks[key] = _both(marks[key], mark) if key in marks else mark
            if reading.context is not None:
                key = ("context", reading.context, op, shape)
                marks[key] = _both(marks[key], mark) if key in marks else mark
    return marks


def _misled(case: StoredCase, attempt: StoredAttempt, reading: StoredReading) -> bool:
    """Whether a wrong reading was acted on, or was all that the composer had."""
    relied_on = _behind(attempt, reading) or len(attempt.readings) == 1
    return relied_on and outcome_of(case, attempt) != "correct"


def _behind(attempt: StoredAttempt, reading: StoredReading) -> bool:
    return attempt.answer is not None and equal(reading.value, attempt.answer)


def _both(one: int, other: int) -> int:
    marks = one | other
    return marks & ~DOWN if marks & UP else marks


def _matches(case: StoredCase, value: str, unit: str | None) -> bool:
    return case.gold is not None and equal(value, case.gold) and same_unit(unit, case.unit)
