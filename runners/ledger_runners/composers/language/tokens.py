"""The token: one word, number or sign, with its part of speech."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ledger_runners.composers.arithmetic.terms import Value


class Pos(StrEnum):
    """A part of speech."""

    WORD = auto()  # not yet tagged
    END = auto()  # beyond either end of the sentence
    NUMBER = auto()
    FRACTION = auto()  # "a third", "20%"
    MULTIPLE = auto()  # "twice"
    NAME = auto()
    NOUN = auto()
    ADJECTIVE = auto()
    COMPARATIVE = auto()
    DETERMINER = auto()
    POSSESSIVE = auto()
    PRONOUN = auto()
    QUANTIFIER = auto()  # "each", "all", "some", "many"
    HOW = auto()
    VERB = auto()
    HELPER = auto()  # an auxiliary verb
    INFINITIVE = auto()  # the "to" of "to buy"
    ADVERB = auto()
    PARTICLE = auto()
    PREPOSITION = auto()
    JOINER = auto()
    THAN = auto()
    SIGN = auto()  # "'s", or the "~" that stands for the hyphen of "5-pound"


NUMERALS = frozenset([Pos.NUMBER, Pos.FRACTION, Pos.MULTIPLE])


@dataclass(slots=True, eq=False)
class Token:
    """A word in lower case, or a number as it was written, with its value."""

    text: str
    pos: Pos = Pos.WORD
    value: Value = 0
    is_capital: bool = False


END = Token("", Pos.END)


def is_setting(sentence: list[Token]) -> bool:
    """Whether a sentence has neither a number nor a question."""
    return not any(token.pos in NUMERALS or token.text == "how" for token in sentence)
