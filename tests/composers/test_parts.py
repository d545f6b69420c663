"""Part and whole, fractions and percentages."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "There are 20 kites. 8 of them are red and the rest are blue. How many kites are blue?",
        12,
        "part-whole",
    ),
    ("There are 20 kites. 8 of them are red. How many kites are not red?", 12, "part-whole"),
    (
        "Una has 20 corks. She loses a quarter of them. How many corks does she have left?",
        15,
        "fraction",
    ),
    (
        "Una has 20 corks. She sells 10% of her corks. How many corks does she have left?",
        18,
        "fraction",
    ),
    (
        "Of the 34 goats in a show, 15 won ribbons. How many goats did not win a ribbon?",
        19,
        "part-whole",
    ),
    (
        "Some pears are in a bowl. 7 are red and 3 are green. How many pears are in the bowl?",
        10,
        "part-whole",
    ),
    ("A quiz had 25 words. Otto missed 4. How many words did he get right?", 21, "part-whole"),
    ("Una has 50 cards, 14 of which are new. How many cards are old?", 36, "part-whole"),
    (
        "Una read 9 pages today. She read 4 pages in the evening. How many pages did she read "
        "in the morning?",
        5,
        "part-whole",
    ),
]
NEAR_MISSES = [
    (
        "There are 20 kites. 8 of them are red. How many kites are blue?",
        "nothing says how many are 'blue'",
    ),
    (
        "Una has 20 corks. She loses 4 corks and sells half. How many corks does she have left?",
        "cannot tell whether a fraction is of the whole or of what is left",
    ),
    (
        "Una has 20 corks. She loses a third of them. How many corks does she have left?",
        "the number of corks would not be whole",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
