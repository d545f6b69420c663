"""Problems that lack a number, or whose numbers cannot all be true."""

import pytest

from tests.composers.asking import refuses


@pytest.mark.parametrize(
    ("question", "because"),
    [
        (
            "There are 6 slices in a tart. Una buys several tarts and eats 2 slices. How many "
            "slices are left?",
            "nothing says how many tart",
        ),
        (
            "Una has $30. She earns $4. If she has to spend some dollars, how much will she have?",
            "nothing says how many dollar",
        ),
        (
            "Una saved dollars. If she gets another $12, how many 4 dollar pens can she buy?",
            "nothing says how many dollar",
        ),
        (
            "Una found shells at the beach. She lost 5 shells. Now she has 9 shells. How many "
            "shells did she have at first?",
            "nothing says how many shell",
        ),
        (
            "Scouts swam in the morning. 4 scouts swam in the afternoon and 6 scouts swam in the "
            "evening. How many scouts swam in all?",
            "one of the times",
        ),
        (
            "Una has 20 figs. She eats 4 figs and puts the rest in bags with some in each bag. "
            "How many bags can she make?",
            "about groups",
        ),
        (
            "Una has 9 figs. Gil has 4 figs. She shares with Ada. How many figs does Una have?",
            "share",
        ),
        ("Una has 9 figs. She eats 2 figs. How many", "cut off"),
        (
            "Una has 9 figs. Gil buys 4 more figs. How many figs do they have altogether?",
            "how many gil had",
        ),
        (
            "Una has 4 figs. Gil has 2 figs. Una hands 7 to Gil. How many figs does Gil have now?",
            "more than they have",
        ),
        ("Una sews 6 hats a day. It takes her over 9 days. How many hats does she sew?", "exact"),
        (
            "A punt carries up to 6 people. 3 punts sailed. How many people were in the punts?",
            "exact",
        ),
    ],
)
def test_it_refuses_and_says_what_is_missing(question, because):
    refuses(question, because)
