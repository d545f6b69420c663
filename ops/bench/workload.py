"""The made-up work that every contender gets: plain data, the same for all."""

import random
from collections.abc import Iterator
from itertools import islice
from time import perf_counter
from typing import Any

from ledger import Attempt, Case, Ledger, Pattern, Reading
from ledger.domain.frame_words import FRAME_WORDS

Item = dict[str, Any]
OWNER = {"composer": "bench", "version": "1"}

_WORDS = sorted(FRAME_WORDS)
_NOUNS = ["apples", "marbles", "dollars", "stickers", "tickets", "pencils", "cookies", "shells"]
_CHECKS = "check each quantity against the question, and each unit against the running one"
_OPS = ["add", "subtract", "multiply", "divide"]


def patterns(count: int = 5000) -> list[list[str]]:
    shapes = ["same_unit", "cross_unit"]
    return [[f"cue-{n // 8}", _OPS[n % 4], shapes[n // 4 % 2]] for n in range(count)]


def items(start: int, count: int, pattern_count: int = 5000) -> Iterator[Item]:
    """Events of about 750 bytes: three readings of two patterns, and each its own template."""
    chance, known = random.Random(start), patterns(pattern_count)
    for number in range(start, start + count):
        clauses = [
            " ".join(
                [*chance.choices(_WORDS, k=6), str(chance.randint(2, 99)), chance.choice(_NOUNS)]
            )
            for _ in range(4)
        ]
        gold = chance.randint(1, 999)
        yield {
            "id": f"case-{number}",
            "question": f"{'. '.join(clauses)}. How many {chance.choice(_NOUNS)} are there?",
            "gold": gold,
            "answer": gold + (chance.random() < 0.1),
            "readings": [
                {"value": gold + n, "patterns": chance.sample(known, 2)} for n in range(3)
            ],
            "trace": f"start {gold}; add {number % 97}; subtract {number % 89}; {_CHECKS}",
        }


def as_result(item: Item) -> tuple[Case, Attempt]:
    readings = [
        Reading(reading["value"], [Pattern(*names) for names in reading["patterns"]])
        for reading in item["readings"]
    ]
    case = Case(item["question"], item["gold"], id=item["id"])
    return case, Attempt(item["answer"], readings, trace=item["trace"])


def fill(db: str, count: int, pattern_count: int = 5000) -> float:
    """Gives the seconds that recording took, without making up the cases."""
    work, seconds = items(0, count, pattern_count), 0.0
    with Ledger.open(db) as ledger:
        while batch := list(islice(work, 1000)):
            start = perf_counter()
            ledger.record_cases(map(as_result, batch), **OWNER)
            seconds += perf_counter() - start
    return seconds


def trivial(question: str) -> int:
    return 18
