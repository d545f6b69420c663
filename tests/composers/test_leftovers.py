"""Words that hide a step."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "Una rows 4 miles to the mill and 3 miles to the weir. How many miles does she row?",
        7,
        "combine",
    ),
]
NEAR_MISSES = [
    (
        "Una rows 4 miles to the mill and back. Then she rows 3 miles. How many miles does "
        "she row?",
        "no construction reads 'back' beside 'rows' here",
    ),
    (
        "Una has 9 corks. Otto has 6 corks. They both lose 2 corks. How many corks do they have?",
        "no construction reads 'both' beside 'lose' here",
    ),
    (
        "Una read 20 pages on Monday and the same number on Friday. Her book has 90 pages. "
        "How many pages are left to read?",
        "no construction reads 'equally' beside 'read' here",
    ),
    (
        "Una has 9 red pegs and 6 blue pegs. She loses 2 pegs of each color. How many pegs "
        "does she have?",
        "no construction reads 'of each'",
    ),
    (
        "Una rows 4 miles to the mill and 3 miles to the weir. Then she walks home. How many "
        "miles does she travel?",
        "'walks' has no number, and may change the answer",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
