"""Comparisons, stated and asked."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "Una has 14 corks. Otto has 5 fewer corks than Una. How many corks does Otto have?",
        9,
        "compare",
    ),
    (
        "Una has 14 corks. She has 5 fewer corks than Otto. How many corks does Otto have?",
        19,
        "compare",
    ),
    ("Una has 14 corks. Otto has 5 more corks than Una. How many corks has Otto?", 19, "compare"),
    (
        "Una has 12 corks. Una has 3 times as many corks as Otto. How many corks does Otto have?",
        4,
        "compare-times",
    ),
    (
        "Una has 14 corks. Otto has 5 corks. How many more corks does Una have than Otto?",
        9,
        "compare",
    ),
    (
        "Una has 6 corks. Otto has twice as many corks as Una. How many corks do they have "
        "together?",
        18,
        "combine",
    ),
]
NEAR_MISSES = [
    (
        "Una has 14 corks. Otto has 5 corks. How many more corks does Otto have than Una?",
        "a quantity would be negative",
    ),
    (
        "Una has 14 corks. Otto has 5 fewer corks than Ivan. How many corks does Otto have?",
        "the text does not determine the answer",
    ),
    (
        "Una had 9 corks. She gave 2 corks to Otto. Now Otto has twice as many corks as Una. "
        "How many corks does Otto have?",
        "cannot tell whether a comparison comes before or after a change",
    ),
    (
        "Una has 9 corks, 8 pegs and 5 tacks. How many more corks and pegs are there than tacks?",
        "no construction reads a comparison with several things",
    ),
    (
        "Una has 9 corks. Otto has twice as many pegs as Una has corks. How many pegs do they"
        " have?",
        "the text does not determine the answer",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
