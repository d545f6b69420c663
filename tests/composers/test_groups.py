"""Equal shares, equal groups and remainders."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "Una shares 35 figs equally among 5 friends. How many figs does each friend get?",
        7,
        "equal-groups",
    ),
    ("Una paid $35 for 5 mugs. What is the cost of one mug?", 7, "equal-groups"),
    ("Una has 38 figs. Each tart needs 5 figs. How many tarts can she make?", 7, "equal-groups"),
    (
        "There are 38 rowers. Each boat holds 5 rowers. How many boats are needed?",
        8,
        "equal-groups",
    ),
    ("Una has 38 figs. She puts 5 figs in each bag. How many figs are left over?", 3, "remainder"),
]
NEAR_MISSES = [
    (
        "Una shares 38 figs equally among 5 friends. How many figs does each friend get?",
        "the number of figs would not be whole",
    ),
    (
        "Una and her 4 friends share 40 figs equally. How many figs does each person get?",
        "a counted subject is listed with another",
    ),
    (
        "Una needs 38 cups. Cups come in packs of 5. How many packs can she buy to have enough?",
        "the number of packs would not be whole",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
