"""What equal groups leave over, and what the last group lacks."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "50 scouts ride in vans. Each van holds 6 scouts. How many scouts are in the last van?",
        2,
        "remainder",
    ),
    (
        "Una has 50 buns. She packs 6 in each box. How many more buns does she need to fill "
        "the last box?",
        4,
        "remainder",
    ),
    (
        "It takes 6 plums to make a tart. Una has 50 plums. How many plums will be left over?",
        2,
        "remainder",
    ),
]
NEAR_MISSES = [
    (
        "48 scouts ride in vans. Each van holds 6 scouts. How many scouts are in the last van?",
        "the groups come out even, so none is short",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
