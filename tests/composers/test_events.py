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
    (
        "Una ran 9 miles this week and 4 miles last week. How many miles did she run in all?",
        13,
        "combine",
    ),
    (
        "Una put $15 in her bank in May and $22 in June. How much did she put in her bank?",
        37,
        "combine",
    ),
    ("For Easter Una baked 9 buns and 4 more buns. How many buns did Una bake?", 13, "combine"),
    ("Seven lambs are asleep. Five lambs are awake. How many lambs are there?", 12, "combine"),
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
        "something with no number is listed beside what is counted",
    ),
    (
        "Una ate 9 figs on Monday, 4 on Tuesday and 2 on Wednesday. How many figs did she eat "
        "after Monday?",
        "nothing is said of 'monday'",
    ),
    (
        "Tom ate 9 figs. Ann ate 4 figs. Sue ate 2 figs. How many figs did the girls eat?",
        "nothing says what girl did",
    ),
    (
        "The class read 90 books. The girls read 30 books. How many books did they read in all?",
        "one count may be part of another",
    ),
    (
        "A shop sold 90 hats this year. It sold 30 hats in May. How many hats did it sell in all?",
        "one count may be part of another",
    ),
    (
        "Una baked 9 pies. Later she made 4 pies. How many pies did she bake?",
        "4 is neither used nor shown to be irrelevant",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
