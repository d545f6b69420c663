"""Plain sentences that invite a wrong reading. Each must be answered rightly or refused."""

from fractions import Fraction

import pytest

from ledger_runners.composers.pipeline import uncertified
from tests.composers.asking import solves

SOLVED = [
    (
        "A gym has a total of 240 members across the city. If they get 15 more members in the "
        "south, how many total members will they have?",
        255,
    ),
    ("Una has 30 black and white beads. 12 of the beads are black. How many beads are white?", 18),
    (
        "There are 30 scouts trying out for the choir. If 6 more scouts try out, and the scouts "
        "are put into 3 groups, how many scouts would be in each group?",
        12,
    ),
    ("Each hall has 30 chairs. There are 90 guests. How many halls are needed?", 3),
    ("Each tram has 30 seats. There are 90 guests. How many trams are needed?", 3),
    ("Una has 12 videos. She takes 3 videos. How many videos does she have now?", 15),
    ("Una has 12 pictures. She takes 3 pictures. How many pictures does she have now?", 15),
    ("Una has 20 dollars. She doubles her savings. How many dollars does Una have now?", 40),
    ("Una has 9 figs. Gil has 1 fig. Una rolls 4 to Gil. How many figs does Gil have now?", 5),
    (
        "Una has 12 hair pins. She splits her hair pins into 3 equal groups and keeps one group. "
        "How many hair pins does she have now?",
        4,
    ),
    ("There are 9 figs in a tin. Gil puts in 4 figs. How many figs are in the tin now?", 13),
    ("Una has 2 figs. May has 5 figs. May triples her figs. How many figs does May have?", 15),
    ("Una has 9 figs. Bill has 1 fig. Una sends 4 to Bill. How many figs does Bill have?", 5),
    ("Nine vans were parked in a yard. Two drove away. How many vans are still in the yard?", 7),
    ("A grocer sold 8 hams and still has 5 hams. How many hams did the grocer have at first?", 13),
]
TRAPS = [
    ("Una has 2 figs. Friday has 5 figs. Friday triples her figs. How many does Una have?", 2),
    (
        "Una had 6 figs. She tripled them, but before that she ate 2. How many does she have now?",
        12,
    ),
    ("Una has 9 figs. She offers 2 to Gil, but he declines. How many figs does Una have?", 9),
    (
        "Una can fold 3 hats per minute and Gil can fold 5 hats per minute. How many more hats "
        "can Gil fold than Una in an hour?",
        120,
    ),
    (
        "Una spent $60 on a used bike, which is 25% less than the original price. What was the "
        "original price of the bike?",
        80,
    ),
    (
        "There are 8 scouts. There are 30 buns. Half the scouts eat 2 buns each. The other half "
        "eat 1 bun each. How many buns are left?",
        18,
    ),
    (
        "There are 8 dollars in Gil's jar. He triples his money. How many dollars does Gil have?",
        24,
    ),
    (
        "Una has 9 figs in the tin and 7 figs in the jar. She eats 2 figs from the tin. How many "
        "figs are in the jar now?",
        7,
    ),
    (
        "A vine is 40 inches long. It has grown 6 inches since last month. How many inches long "
        "was it last month?",
        34,
    ),
    ("I ran 8 laps yesterday. Today, I ran 5 laps. How many laps i ran more yesterday?", 3),
    (
        "Ada found 9 eggs and Cy found 7 eggs in the barn. Bo ate 4 of those eggs. How many eggs "
        "do they have left?",
        12,
    ),
    (
        "Una baked 20 buns, she gave her four nephews 3 buns each, and her niece got 2 buns. How "
        "many buns did she remain with?",
        6,
    ),
    (
        "Otto took 4 red apples from his tree. Now the tree has 6 red apples and 5 green apples. "
        "How many apples did the tree have to begin with?",
        15,
    ),
    ("Una has 14 corks. She sells 3 more corks. How many corks does she have?", None),
    ("Otto has 30 cents. He buys 5 more cents. How many cents does he have?", None),
    ("The Hawks made six shots worth 2 points each. How many points do their rivals have?", None),
    ("Una has 6 bags with different numbers of nuts, 30 nuts in all. How many in each bag?", None),
    ("Una has over 14 corks. She buys 3 corks. How many corks does she have?", None),
    ("Una had corks. She bought 9 corks and lost 4 corks. How many corks are left?", None),
    ("Una earns $9 an hour. She worked 3 hours and some hours. How much did she earn?", None),
]


@pytest.mark.parametrize(("question", "answer"), SOLVED)
def test_is_read_rightly(question, answer):
    assert uncertified(question).answer == answer


@pytest.mark.parametrize(("question", "answer"), TRAPS)
def test_is_never_misread_even_without_the_certificate(question, answer):
    attempt = uncertified(question)
    assert not attempt.failed
    assert attempt.answer is None or Fraction(attempt.answer) == answer


def test_a_kind_and_its_member_are_apart_when_the_question_names_both():
    story = "7 birds and 3 owls were on a roof. 2 more birds came."
    solves(f"{story} How many more birds than owls are on the roof?", 6, "compare")
