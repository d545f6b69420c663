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
    (
        "A game costs $90 and a ball costs $40. Una has $30. How much more money does she "
        "need to buy the ball?",
        "cannot tell which of several goals is meant",
    ),
    (
        "Una has to read 90 pages. She read 30 pages and Otto read 20 pages. How many pages "
        "does Una have left to read?",
        "cannot tell what counts towards the goal",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
