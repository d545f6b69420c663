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
    ("Una has 3 tins, each with 8 tacks. How many tacks does she have?", 24, "rate×count"),
    ("Una bought 4 mugs, each costing $6. How much did she spend?", 24, "rate×count"),
    ("Una sold 5 mugs. Each mug sold for $4. How much did she earn?", 20, "rate×count"),
    ("Una bought 8 bags of figs for $3 a bag. How much did she pay?", 24, "rate×count"),
    (
        "A pilot flies 140 miles each trip. How many miles does she fly in 6 trips?",
        840,
        "rate×count",
    ),
    (
        "A hall has 12 rows. Each row has 9 seats. How many people can sit in the hall?",
        108,
        "rate×count",
    ),
    ("Una and Otto eat 3 eggs a day each. How many eggs do they eat in 4 days?", 24, "combine"),
    (
        "Una has two dogs. Each of them eats 3 cups of oats a day. How many cups does she need "
        "for 10 days?",
        60,
        "rate×count",
    ),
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
    (
        "Una walks 3 miles and runs 2 miles each day. How many miles does she cover in 4 days?",
        "cannot tell how far 'each' reaches",
    ),
    (
        "Una works 4 hours a day. How many hours does she work in a week?",
        "cannot tell on how many days of a week it is done",
    ),
    (
        "Una goes to a show with 3 friends. They each pay $5. How much do they pay?",
        "cannot tell whether the people counted are all the people there are",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
