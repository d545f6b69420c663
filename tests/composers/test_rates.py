"""Rates and proportions."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    ("Una has 4 tins. Each tin holds 9 tacks. How many tacks does Una have?", 36, "rate×count"),
    (
        "Una has 5 tacks. She buys 4 tins of 9 tacks. How many tacks does Una have?",
        41,
        "rate×count",
    ),
    ("Una rows 25 minutes each day. How many minutes does she row in 4 days?", 100, "rate×count"),
    ("3 mugs cost $12. How much do 5 mugs cost?", 20, "proportion"),
]
NEAR_MISSES = [
    (
        "Una has 4 tins and 2 empty tins. Each tin holds 9 tacks. How many tacks does Una have?",
        "cannot tell which of the counts a rate applies to",
    ),
    (
        "Una goes to a fair with 4 friends. Each person eats 2 buns. How many buns do they eat?",
        "cannot tell whether the people counted are all the people there are",
    ),
    (
        "Una has 4 tins and 2 jars. Each holds 9 tacks. How many tacks does Una have?",
        "cannot tell what 'each' belongs to",
    ),
    (
        "4 masons build a wall in 6 hours. How many hours would 2 masons take?",
        "more hands may take less time",
    ),
    (
        "Una saves $5 on Monday and $2 on Friday every week. How much does she save in 3 weeks?",
        "cannot tell how far 'each' reaches",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
