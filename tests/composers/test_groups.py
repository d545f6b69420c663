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
    (
        "Una cuts 42 logs and stacks them in 6 piles of the same size. How many logs are in "
        "one pile?",
        7,
        "equal-groups",
    ),
    (
        "Una has 32 figs. She puts the same number on each of 4 plates. How many figs are on "
        "each plate?",
        8,
        "equal-groups",
    ),
    ("Corks are 15 cents each. How many can Una buy with 80 cents?", 5, "equal-groups"),
    (
        "There are 90 scouts and 30 seats on each bus. How many buses are needed to make the trip?",
        3,
        "equal-groups",
    ),
    (
        "Una needs 70 cups. Cups come in packs of 12. What is the fewest number of packs she "
        "can buy?",
        6,
        "equal-groups",
    ),
    (
        "Una has 50 buns. She packs 6 in each box. How many full boxes does she have?",
        8,
        "equal-groups",
    ),
    (
        "There were 13 friends in a game. 8 players quit. If each player left had 6 lives, "
        "how many lives did they have in all?",
        30,
        "rate×count",
    ),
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
    (
        "Una and Otto earned $24 in 4 days. How much did each of them earn?",
        "nothing says how many shares there are",
    ),
    (
        "Una and Otto ate 24 figs in 4 days. How many figs did Una eat each day?",
        "cannot tell one person's share of what several did",
    ),
    (
        "Una splits 24 pegs evenly with her 3 brothers. How many pegs does each brother get?",
        "cannot tell whether the one who shares gets a share",
    ),
    (
        "Una has 24 figs. She shares them equally with 3 friends. How many figs does each get?",
        "cannot tell whether the people counted are all the people there are",
    ),
    (
        "A teacher takes 24 kids on a trip. Each car holds 4 people. How many cars are needed?",
        "cannot tell whether the people counted are all the people there are",
    ),
    (
        "Una has $24. She buys a hat. Each peg costs $4. How many pegs can she buy with the rest?",
        "the question's 'of_rest' is not bound",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
