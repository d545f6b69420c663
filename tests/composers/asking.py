"""The two things that a test of a construction asserts. Neither leans on the certificate."""

from fractions import Fraction

from ledger_runners.composers import BUILT_IN
from ledger_runners.composers.pipeline import uncertified

reader = BUILT_IN["reader"]


def solves(question, answer, by):
    attempt = uncertified(question)
    assert attempt.answer is not None, attempt.reason
    assert Fraction(attempt.answer) == Fraction(answer)
    assert by in attempt.readings[0].context.split("+")


def refuses(question, because):
    attempt = uncertified(question)
    assert attempt.answer is None
    assert not attempt.failed
    assert because in attempt.reason
