"""What remains to be done."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "A book has 90 pages. Una has 35 pages left to read. How many pages has she read?",
        55,
        "goal",
    ),
    ("Una needs 30 tiles. She has 18 tiles. How many more tiles does she need?", 12, "goal"),
    (
        "A book has 90 pages. Una has read 35 pages. How many pages does she have left to read?",
        55,
        "goal",
    ),
]
NEAR_MISSES = [
    (
        "Una needs 30 tiles. She has some tiles. How many more tiles does she need?",
        "the text does not determine the answer",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
