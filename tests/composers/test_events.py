"""The sum of the events that the question describes."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    ("Una sold 8 jars on Monday and 5 jars on Friday. How many jars did she sell?", 13, "combine"),
    (
        "Una sold 8 jars on Monday, 2 jars on Tuesday and 5 jars on Friday. How many jars did"
        " she sell on Monday and Friday?",
        13,
        "combine",
    ),
    ("Una picked 8 pears and 5 plums. How many fruits did she pick?", 13, "combine"),
    (
        "On Monday 8 people visited. On Friday 5 people visited. How many people visited in "
        "the two days?",
        13,
        "combine",
    ),
]
NEAR_MISSES = [
    (
        "Una sold 8 jars on Monday and 5 jars on Friday. How many jars did she sell on Sunday?",
        "nothing is said of 'sunday'",
    ),
    (
        "Una sold 8 jars on Monday and 5 more jars on Friday. How many jars did she sell?",
        "cannot tell whether 'more' compares or adds",
    ),
    (
        "Una sold 8 jars this week. She sold 5 jars on Friday. How many jars did she sell "
        "this week?",
        "one count may be part of another",
    ),
    (
        "Una picked 8 pears, a quince and 5 plums. How many fruits did she pick?",
        "cannot tell whether the quince is among those asked about",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
