"""A holder's count over time, with any one unknown in it."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "Una has 14 corks. She finds 9 corks and loses 4 corks. How many corks does Una have?",
        19,
        "change",
    ),
    (
        "Una has 14 corks. Otto has 6 corks. Una gives Otto 5 corks. How many corks does Otto"
        " have?",
        11,
        "change",
    ),
    (
        "Una had some corks. She lost 4 corks. Now she has 10 corks. How many corks did she "
        "have at first?",
        14,
        "change",
    ),
    (
        "Una had 14 corks. She sold some corks. Now she has 10 corks. How many corks did she sell?",
        4,
        "change",
    ),
    ("Una has 14 corks. She triples her corks. How many corks does she have now?", 42, "change"),
    (
        "There are 14 people on a tram. 5 people get off. How many people are on the tram now?",
        9,
        "change",
    ),
    ("Una has $14. She gets paid $5. How much money does she have?", 19, "change"),
    ("Una had 14 corks. She found 5 corks. How many corks has she got now?", 19, "change"),
]
NEAR_MISSES = [
    (
        "Una has 14 corks. She finds some corks and loses 4 corks. How many corks does Una have?",
        "the text does not determine the answer",
    ),
    (
        "Una has 14 corks. She gets 4 corks stolen. How many corks does Una have?",
        "cannot tell whether 'gets' is a gain here",
    ),
    (
        "Una has 14 bulbs. She plants 4 bulbs. How many bulbs does Una have?",
        "cannot tell what 'plants' does to the count",
    ),
    (
        "Una has 14 figs. She makes 2 tarts with 3 figs each. How many figs does Una have?",
        "cannot tell whether 'makes' is a gain here",
    ),
    (
        "14 people were at the stop. 5 people boarded the tram. How many people are at the "
        "stop now?",
        "cannot tell what 'boarded' does to the count",
    ),
    (
        "A museum had 14 vases. Una donated 5 vases. How many vases does the museum have now?",
        "cannot tell what 'donated' does to the count",
    ),
    (
        "A jar had 14 figs. Una took 6 figs and ate 2 figs. How many figs are left in the jar?",
        "cannot tell what 'ate' does to the count",
    ),
    (
        "A tram can hold 40 people. 5 people get on. How many people are on the tram?",
        "what something can hold is not what it holds",
    ),
    (
        "Una has 14 crates. She delivers crate 5. How many crates does she have left?",
        "a number may be a name, and count nothing",
    ),
    (
        "Una has 14 corks. She loses 20 corks. How many corks does Una have?",
        "a quantity would be negative",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
