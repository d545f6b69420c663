"""Judging one attempt against its gold: outcome, verdict and credit."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from ledger.domain.events import By, StoredAttempt, StoredCase, StoredReading
from ledger.domain.kinds import KINDS, Kind
from ledger.domain.templates import template_of
from ledger.domain.units import same_unit

Outcome: TypeAlias = Literal["correct", "wrong", "refused"]
Verdict: TypeAlias = Literal["solved", "refused", "wrong", "spurious"]
PatternKey: TypeAlias = tuple[By, str, str, str]

UP, DOWN, VETO = 1, 2, 4
CONFUSER_MARK = "!"
UNCATEGORISED = "uncategorised"


def outcome_of(case: StoredCase, attempt: StoredAttempt) -> Outcome:
    """Correct, wrong or refused. A failure is wrong, whatever its answer."""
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
    """The outcome, with a correct answer split into `solved` and, on a confuser, `spurious`."""
    if outcome != "correct":
        return outcome
    return "spurious" if case.expected == "refuse" and case.category not in graduated else "solved"


def committed(attempt: StoredAttempt, kind: Kind = "number") -> list[StoredReading]:
    """The readings behind the answer."""
    answer, equal = attempt.answer, KINDS[kind].equal
    return [] if answer is None else [r for r in attempt.readings if equal(r.value, answer)]


def template_of_case(case: StoredCase) -> str:
    """The digest that a case shares with its variants."""
    return template_of(case.question, case.template, KINDS[case.kind].template)


def evidence_unit(case: StoredCase) -> str:
    """What counts once. A confuser often shares its twin's template, so it is marked apart."""
    template = template_of_case(case)
    return template + CONFUSER_MARK if case.expected == "refuse" else template


def credit(case: StoredCase, attempt: StoredAttempt) -> dict[PatternKey, int]:
    """UP or DOWN, perhaps with VETO, for each pattern that the attempt's readings use.

    A pattern behind a wrong answer is down, whatever other readings say. Any other is up if one
    of its readings matches the gold.
    """
    if is_error(attempt):
        return {}
    equal, answer = KINDS[case.kind].equal, attempt.answer
    went_astray = outcome_of(case, attempt) != "correct"
    discarded, right, misleading = [], [], []
    for reading in attempt.readings:
        acted_on = answer is not None and equal(reading.value, answer)
        if _matches(case, reading.value, (acted_on and attempt.unit) or reading.unit):
            right.append(reading)
        elif went_astray and (acted_on or len(attempt.readings) == 1):  # or was all that it had
            misleading.append(reading)
        else:
            discarded.append(reading)
    misled = DOWN | VETO if case.expected == "refuse" else DOWN
    marks: dict[PatternKey, int] = {}
    for readings, mark in ((discarded, DOWN), (right, UP), (misleading, misled)):  # the last wins
        for reading in readings:
            for cue, op, shape in reading.patterns:
                marks["cue", cue, op, shape] = mark
                if reading.context is not None:
                    marks["context", reading.context, op, shape] = mark
    return marks


def _matches(case: StoredCase, value: str, unit: str | None) -> bool:
    equal = KINDS[case.kind].equal
    if case.gold is not None and equal(value, case.gold):
        return same_unit(unit, case.unit)
    for gold in case.other_golds:
        if equal(value, gold):
            return same_unit(unit, case.unit)
    return False
