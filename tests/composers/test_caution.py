"""The same arithmetic is answered in plain words, and refused amid much that is unread."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "Una has 3 tins of 8 tacks. She loses 5 tacks. She buys 2 tins of 6 tacks. How many "
        "tacks does she have?",
        31,
        "rate×count",
    ),
]
NEAR_MISSES = [
    (
        "Una has 3 tins of 8 tacks in the cupboard under the old stairs. She loses 5 tacks at"
        " the village hall. She buys 2 tins of 6 tacks at a stall near the harbour. How many "
        "tacks does she have?",
        "too much of the text was matched loosely or left unread",
    ),
    (
        "Una has 3 tins of 12 tacks. She uses 2 tacks a day. How many days will the tacks last?",
        "these constructions are too often misread together",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
