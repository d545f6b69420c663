"""The moment asked about, and what has happened by then."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "Una had 14 corks. She sold 5 corks. How many corks did she have before she sold any?",
        14,
        "look-up",
    ),
    (
        "Una had 14 corks. On Monday she found 5 corks. On Friday she lost 2 corks. How many "
        "corks did she have at the end of Monday?",
        19,
        "time-scope",
    ),
    (
        "Una has 14 corks. Tomorrow she will buy 5 corks. How many corks does she have today?",
        14,
        "look-up",
    ),
]
NEAR_MISSES = [
    (
        "Una has 14 corks. Yesterday she lost 5 corks. How many corks does she have now?",
        "cannot tell whether a count comes before or after a change",
    ),
    (
        "Una has 14 corks. If she finds 5 corks she will be glad. How many corks does she "
        "have now?",
        "cannot tell whether what follows 'if' has happened",
    ),
    (
        "Una had 14 corks. She lost 5 corks. If she had not lost any, how many corks would "
        "she have?",
        "no construction reads 'not' with 'lost' here",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
