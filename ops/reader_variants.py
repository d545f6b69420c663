"""Variants of word problems that are spoiled by rule, so that nearly all have no answer."""

import random
import re
from collections.abc import Iterator

_NUMBER = re.compile(r"(?<![\w$./])\d+(?:[.,]\d+)*(?= [a-z])")
_ASKED = re.compile(r"(?i)(how many (?:more |fewer )?)([a-z]+s)\b")
_ASKED_OF = re.compile(r"\b(?:does|did|will|can|would) ([A-Z][a-z]+)\b(?=[^.]*$)")


def variants(question: str, seed: int) -> Iterator[str]:
    """Take away a number, blur one, or ask about a thing or a person that the text lacks.

    A variant that loses a number has no answer only if the problem needs all of its numbers.
    """
    lot = random.Random(seed)
    if numbers := list(_NUMBER.finditer(question)):
        number = lot.choice(numbers)
        before, after = question[: number.start()], question[number.end() :]
        yield before + lot.choice(["some", "several", "a few", "many", "a lot of"]) + after
        yield before + after.lstrip()
        blur = lot.choice(["more than", "less than", "over", "about"])
        yield f"{before}{blur} {number[0]}{after}"
    if (asked := _ASKED.search(question)) and "lanterns" not in question:
        yield f"{question[: asked.start(2)]}lanterns{question[asked.end(2) :]}"
    if (person := _ASKED_OF.search(question)) and question.count(person[1]) > 1:
        yield f"{question[: person.start(1)]}Thaddeus{question[person.end(1) :]}"
