"""A naive baseline: the last verb seen decides whether each number is added or taken away.

It has no guards, on purpose. It shows what confusers do to the reliability of a surface cue.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from ledger import Attempt, InvalidInput, Pattern, Reading
from ledger.inner import canonical, parse_number
from ledger_runners.composers.language.lexicon import ACTS, SCALES, Act, entry
from ledger_runners.formats.number_words import whole_number

_TOKEN = re.compile(r"\$|[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|[a-z]+")
_OPS = dict.fromkeys([Act.GAIN, Act.MAKE, Act.ARRIVE, Act.PUT], "add")
_OPS |= dict.fromkeys([Act.LOSS, Act.CONSUME, Act.GIVE, Act.TAKE, Act.LEAVE], "subtract")


class _Number(NamedTuple):
    value: Fraction
    noun: str
    cue: str  # the last known verb since the number before


def surface(question: str) -> Attempt:
    """Start from the first number, and apply each later one that follows a known verb."""
    try:
        numbers = _numbers(_TOKEN.findall(question.lower()))
    except InvalidInput as error:
        return Attempt(stage="parser", reason=str(error))
    cued = [number for number in numbers[1:] if number.cue]
    if not cued:
        return Attempt(stage="parser", reason="no number follows a known verb")
    total, unit = numbers[0].value, numbers[0].noun
    patterns, steps = [], [f"start with {canonical(total)}"]
    for value, noun, cue in cued:
        op = _op(cue)
        total += value if op == "add" else -value
        patterns.append(Pattern(cue, op, "same_unit" if noun in (unit, "") else "cross_unit"))
        steps.append(f'"{cue}": {op} {canonical(value)}, giving {canonical(total)}')
    reading = Reading(total, list(dict.fromkeys(patterns)))
    prose = f"We {'; '.join(steps)}. The answer is {canonical(total)}."
    return Attempt(total, [reading], trace="\n".join(steps), prose=prose)


def _op(word: str) -> str:
    return _OPS.get(ACTS.get(entry(word).verb, Act.UNKNOWN), "")


def _numbers(words: list[str]) -> list[_Number]:
    numbers, cue = [], ""
    for at, word in enumerate(words):
        cue = word if _op(word) else cue
        value = word if word[0].isdigit() else whole_number(word)
        if value is not None and word not in SCALES:
            numbers.append(_Number(parse_number(value), _noun_after(words, at), cue))
            cue = ""
    return numbers


def _noun_after(words: list[str], at: int) -> str:
    """The plural just after a number, or nothing if the number stands alone."""
    if at and words[at - 1] == "$":
        return "dollar"
    nouns = map(entry, words[at + 1 : at + 3])
    return next((noun.singular for noun in nouns if noun.is_plural), "")
