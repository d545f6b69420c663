"""Words that hide a step."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "Una rows 4 miles to the mill and 3 miles to the weir. How many miles does she row?",
        7,
        "combine",
    ),
    (
        "Una has no idea why the shed is so full. She has 9 corks. She loses 4 corks. How "
        "many corks does she have?",
        5,
        "change",
    ),
]
NEAR_MISSES = [
    (
        "A shop had 80 hats. It sold 35 hats, 20 to men and 15 to women. How many hats are left?",
        "one count may be part of another",
    ),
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
        "something is shared equally, and the question does not say how",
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
    (
        "Una wrote 5 poems in June, 8 in July, and in August she wrote as many as in June. "
        "How many poems did she write?",
        "cannot tell what 'than' or 'as' compares",
    ),
    (
        "Una has 3 tins of 10 tacks. Her dad matches that. How many tacks does she have?",
        "'matches' has no number, and may change the answer",
    ),
    (
        "Una pays $24 for 4 pegs and a ruler. How much does each peg cost?",
        "something with no number is listed beside what is counted",
    ),
    (
        "Una scored 20 points and Otto scored 8 points. Cy tied with Una. How many points did "
        "they score in all?",
        "'tied' has no number, and may change the answer",
    ),
    (
        "A hall has 14 rows. Each row has 5 chairs. Some chairs are broken. How many chairs "
        "can be used?",
        "nothing says how many chair anyone 'used'",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
