"""A number is passed over only where it is plainly about something else."""

import pytest

from tests.composers.asking import refuses, solves

SOLVED = [
    (
        "Una has 14 corks and 6 pegs. She finds 5 corks. How many corks does she have?",
        19,
        "unrelated-quantity",
    ),
    (
        "Una has 14 corks. Otto has 6 corks. Una finds 5 corks. How many corks does Una have?",
        19,
        "change",
    ),
    (
        "A school has 31 girls and 28 boys. It has 6 teachers. How many students does the "
        "school have?",
        59,
        "unrelated-quantity",
    ),
    (
        "Una has 8 tins. Each tin has 3 tacks. Each tin costs $5. How many tacks does she have?",
        24,
        "rate×count",
    ),
    (
        "Una used 8 cans of blue paint. She also used 3 cans of white. How many cans of paint did"
        " she use?",
        11,
        "combine",
    ),
]
NEAR_MISSES = [
    (
        "Una has 14 corks. She buys 2 packs. How many corks does she have?",
        "2 is neither used nor shown to be irrelevant",
    ),
    (
        "There are 14 wrens on a wall. 5 fly to a tree. How many wrens are on the wall?",
        "5 is neither used nor shown to be irrelevant",
    ),
    (
        "Una has 2 dogs. Each dog has 5 puppies. How many dogs does she have now?",
        "5 is neither used nor shown to be irrelevant",
    ),
    (
        "Una planted 9 oak trees, 3 elm trees and 4 cedars. How many trees did she plant?",
        "4 is neither used nor shown to be irrelevant",
    ),
    (
        "There are 9 big dogs, 3 small dogs and 4 puppies. How many dogs are there?",
        "4 is neither used nor shown to be irrelevant",
    ),
    (
        "Una has 3 cars and 2 vans. Each car has 4 wheels. How many wheels are there?",
        "2 is neither used nor shown to be irrelevant",
    ),
    (
        "Una has 30 pegs. She gives them to 3 boys and 2 girls equally. How many pegs does "
        "each boy get?",
        "2 is neither used nor shown to be irrelevant",
    ),
    (
        "A farmer has 20 sheep. 14 goats were born. How many sheep does he have now?",
        "the question calls for working, and none was found",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
