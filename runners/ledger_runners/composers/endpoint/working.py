"""Checks of a model's arithmetic that need no gold. They are signals, and change no answer."""

import math
import re
from collections.abc import Iterator

from ledger.inner import Signal, parse_number

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(?:\.\d{1,20})?|\.\d{1,20}"
_OPERATOR = r"[-+*/]"
_TERM = re.compile(rf"(?P<operator>{_OPERATOR}?) ?(?P<number>{_NUMBER})")
# A whole step such as "3 * 4 + 1 = 13": nothing next to it may be more of the expression.
_STEP = re.compile(
    rf"""(?<![-+*/^%)\w.,])(?<![-+*/^%)\d]\ )(?<!of\ )
    (?P<left>(?:{_NUMBER})(?:\ ?{_OPERATOR}\ ?(?:{_NUMBER})){{1,20}})
    \ ?=\ ?(?=(?P<result>(?>{_NUMBER}))(?!\ ?[-+*/^%(\d]|\w))""",
    re.VERBOSE,
)
_PLAIN = [
    (re.compile(r"<<[^<>]*>>|\\?\$|\*\*"), ""),
    (re.compile(r"\\times|\\cdot|[×·]|(?<=[\d ])x(?= ?\d)"), "*"),
    (re.compile(r"\\div|÷"), "/"),
    (re.compile("[−–]"), "-"),
    (re.compile(" +"), " "),
]
_OPERAND = re.compile(
    rf"(?:[-+*/{{]|\bof)[ (]*({_NUMBER})|({_NUMBER})%?(?: [a-z]+){{0,3}}[ )]*(?=[-+*/}}]|of\b)"
)
# "One" is left out: it is more often a pronoun than an amount.
_WORDS = "two three four five six seven eight nine ten eleven twelve"
_WORD_VALUES = {word: float(value) for value, word in enumerate(_WORDS.split(), 2)}
_WORD_VALUES |= {"twice": 2, "double": 2, "half": 2, "thrice": 3, "triple": 3}


def check_working(question: str, reply: str, answer: str) -> dict[str, Signal]:
    """The signals for a reply whose answer is this number, as canonical text."""
    for pattern, replacement in _PLAIN:
        reply = pattern.sub(replacement, reply)
    words = re.findall("[a-z]+", question.lower())
    given = {*_numbers(question), *(_WORD_VALUES[word] for word in words if word in _WORD_VALUES)}
    used = set(_numbers(" ".join(after or before for after, before in _OPERAND.findall(reply))))
    steps, value = list(_STEP.finditer(reply)), parse_number(answer)
    results = set(_numbers(" ".join(step["result"] for step in steps)))
    return {
        "unused_numbers": sum(not _is_used(number, used) for number in given),
        "unused_results": len(results - used - {float(value)}),
        "wrong_steps": sum(not _holds(step) for step in steps),
        "answer_in_question": float(value) in given,
        "answer_is_count": value.denominator == 1 and value >= 0,
    }


def _numbers(text: str) -> Iterator[float]:
    return (float(found.replace(",", "")) for found in re.findall(_NUMBER, text))


def _is_used(number: float, used: set[float]) -> bool:
    """A percentage such as 20 may be written as 0.2, 1.2 or 0.8, and dividing by 2 as 0.5."""
    share = number / 100
    forms = (number, share, 1 + share, 1 - share, 1 / (number or 1))
    return any(round(form, 9) in used for form in forms)


def _holds(step: re.Match[str]) -> bool:
    """Whether the left side gives the result, to the places that the result shows."""
    addends: list[float] = []
    for term in _TERM.finditer(step["left"]):
        operator, (number,) = term["operator"], _numbers(term["number"])
        if operator == "*":
            addends[-1] *= number
        elif operator == "/":
            addends[-1] = addends[-1] / number if number else math.nan
        else:
            addends.append(-number if operator == "-" else number)
    (result,), places = _numbers(step["result"]), len(step["result"].partition(".")[2])
    return math.isclose(sum(addends), result, abs_tol=0.999 * 10**-places)
