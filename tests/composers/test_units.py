"""Units convert within one family only."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "Una has 2 feet of cord. She buys 5 inches of cord. How many inches of cord does she have?",
        29,
        "conversion",
    ),
    ("Una has 3 dimes and 2 nickels. How many cents does she have?", 40, "conversion"),
]
NEAR_MISSES = [
    (
        "Una has 2 feet of cord. She buys 5 meters of cord. How many feet of cord does she have?",
        "5 is neither used nor shown to be irrelevant",
    ),
    (
        "Una has 9 pounds of figs. She eats 2 figs. How many pounds of figs does she have?",
        "2 is neither used nor shown to be irrelevant",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
