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
        "skipped-quantity",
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
        "Una used 8 cans of blue paint. She also used 3 cans of white. How many cans of paint"
        " did she use?",
        "3 is neither used nor shown to be irrelevant",
    ),
]


@pytest.mark.parametrize(("question", "answer", "construction"), SOLVED)
def test_solves(question, answer, construction):
    solves(question, answer, construction)


@pytest.mark.parametrize(("question", "reason"), NEAR_MISSES)
def test_refuses_a_near_miss(question, reason):
    refuses(question, reason)
