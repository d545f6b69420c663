"""A price is money spent, whatever the verb says about the goods."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    ("Una paid for a $6 pie with a $10 bill. How much change did she get?", 4, "money"),
    (
        "Una has 40 tokens. She buys a drum for 15 tokens. How many tokens does she have?",
        25,
        "change",
    ),
    ("Una has $40. She sells a drum for $15. How much money does she have?", 55, "change"),
    ("Una buys 3 mugs for $4 each and a jug for $9. How much does she spend?", 21, "rate×count"),
    (
        "Una buys a drum for $15. She pays with a $20 bill. How much change does she get?",
        5,
        "money",
    ),
    (
        "Una had 90 cents. She bought a cork and had 65 cents left. How many cents did the "
        "cork cost?",
        25,
        "change",
    ),
]
NEAR_MISSES = [
    (
        "Una has $40. She gets a fine of $15. How much money does she have?",
        "cannot tell whether 'gets' is a gain here",
    ),
    (
        "Una has $40. She loses 3 mugs that cost $4 each. How much money does she have?",
        "cannot tell what 'loses' does to the count",
    ),
    (
        "Una buys 3 mugs at $4. How much does she spend?",
        "cannot tell whether a price is for one or for all",
    ),
    (
        "A drum costs $15. A flute costs $9. Una buys the flute. How much does she spend?",
        "15 is neither used nor shown to be irrelevant",
    ),
    (
        "Una sells 3 mugs for $4 each. She spends $5 on clay. How much money does she make?",
        "5 is neither used nor shown to be irrelevant",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
