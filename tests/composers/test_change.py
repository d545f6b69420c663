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
    ("Una had $140. After shopping she had $53. How much did she spend?", 87, "change"),
    ("Una had 9 corks. She lost some, leaving 4 corks. How many corks did she lose?", 5, "change"),
    ("Una spent $14 and has $5. How much money did she have?", 19, "change"),
    (
        "A lamb weighed 9 pounds in March. In August it weighed 28 pounds. How many pounds "
        "did it gain?",
        19,
        "change",
    ),
    (
        "A zoo has 18 otters. It gets 5 otters from another zoo. How many otters does the zoo "
        "have now?",
        23,
        "change",
    ),
    (
        "There were 23 frogs on a log. 8 frogs slid into the water. How many frogs are still "
        "on the log?",
        15,
        "change",
    ),
]
NEAR_MISSES = [
    (
        "Una has 8 ducks. She buys 3 rubber ducks. How many animals does she have?",
        "cannot tell whether 'buys' is a gain here",
    ),
    (
        "Una had 15 corks. She found 4 corks missing. How many corks does she have?",
        "is a gain here",
    ),
    (
        "Una had 15 corks. She ordered 4 corks for next week. How many corks does she have?",
        "is a gain here",
    ),
    (
        "Una had 15 corks. She lost count of 4 corks. How many corks does she have?",
        "is a loss here",
    ),
    (
        "Una has 15 corks. She bought 4 last night. How many corks does she have?",
        "before or after a change",
    ),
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
    (
        "A pond has 40 ducks. 8 ducks land on a different pond. How many ducks are in the pond?",
        "cannot tell what 'land' does to the count",
    ),
    (
        "A shop has 40 hats. A nearby shop sells 8 hats. How many hats does the first shop "
        "have now?",
        "cannot tell what 'sells' does to the count",
    ),
    (
        "Una has $40. She sells an $8 book. How much money does she have?",
        "cannot tell whether 'sells' is a loss here",
    ),
    (
        "Una has 40 gourds. She carves 8 gourds. How many gourds does she have?",
        "cannot tell whether 'carves' is a gain here",
    ),
    (
        "Una has 50 cards. Otto gave her 14 of them. How many cards does she have?",
        "cannot tell what 'gave' does to the count",
    ),
    (
        "A tram holds 50 people. 14 people get on. How many people are on the tram?",
        "what something can hold is not what it holds",
    ),
    (
        "A shop had 80 hats. It sold 35 hats. 20 hats were sold on Monday. How many hats are left?",
        "cannot tell what 'sold' does to the count",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
