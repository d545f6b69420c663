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
    (
        "The oak tree is 52 feet tall and the elm is 37 feet tall. How much taller is the oak "
        "than the elm?",
        15,
        "compare",
    ),
    (
        "Una's plant has 23 leaves. Otto's has 5 more leaves than Una's. How many leaves does "
        "Otto's plant have?",
        28,
        "compare",
    ),
    (
        "One path is 46 m long, and another is 29 m long. How much shorter is the second path?",
        17,
        "compare",
    ),
    (
        "Una is 9 years old. Otto is 14 years old. How many years younger is Una than Otto?",
        5,
        "compare",
    ),
    (
        "There are 18 girls on a tram. There are 7 fewer boys than girls. How many boys are "
        "on the tram?",
        11,
        "compare",
    ),
    (
        "Team A scored 45 points. Team B scored 38 points. How many more points did Team A "
        "score than Team B?",
        7,
        "compare",
    ),
    (
        "Una has 12 pegs. Otto has 3 times as many pegs as Una. How many pegs do both have?",
        48,
        "compare-times",
    ),
    (
        "Otto has 24 pegs. His brother has 4 times as many. How many pegs do the brothers have?",
        120,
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
        "There are 4 yaks and 6 times as many goats as yaks. How many animals are there?",
        "the question asks for a total, and a count does not fit it",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
