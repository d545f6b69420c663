"""Digits and number words to single tokens: "two hundred five", "3 dozen", "two thirds"."""

import re
from fractions import Fraction
from functools import lru_cache

from ledger import InvalidInput
from ledger.inner import parse_number
from ledger_runners.composers.arithmetic.terms import exact
from ledger_runners.composers.language.lexicon import (
    DENOMINATORS,
    MULTIPLES,
    SCALES,
    WORDS,
    entry,
)
from ledger_runners.composers.language.tagging import CLOSED
from ledger_runners.composers.language.tokens import END, Pos, Token
from ledger_runners.composers.refusal import Refusal
from ledger_runners.formats.number_words import whole_number

_YEAR = re.compile("(?:19|20)[0-9][0-9]")
_NOISY_LENGTH = 15
_LONGEST_NUMBER = 12  # words
_BEFORE_STAND_IN = WORDS["adjective"] | {"the", "this", "that", "each", "every", "which"}
_AFTER_FRACTION = frozenset(["of", "as", "the", "more", "less", "fewer", "that", "his", "her"])


@lru_cache(maxsize=1 << 15)
def _is_number_word(word: str) -> bool:
    is_plain = word.isalpha() and not word.endswith("s") and word not in WORDS["ordinal"]
    return is_plain and len(word) > 2 and whole_number(word) is not None


def from_digits(digits: str) -> Token:
    """The token for "12", "1,250.5", "2 1/2" or "3/4". Raises `Refusal` if it is no number."""
    if len(digits) < _NOISY_LENGTH and digits.isdigit():
        return Token(digits, Pos.NUMBER, int(digits))
    try:
        value = parse_number(digits)
    except InvalidInput as error:
        raise Refusal(str(error)) from None
    simple = value.limit_denominator(1000)
    if len(digits) > _NOISY_LENGTH and abs(simple - value) < 1e-12 * value:
        value = simple  # a fraction that was printed as a float
    is_fraction = "/" in digits and " " not in digits
    return Token(digits, Pos.FRACTION if is_fraction else Pos.NUMBER, exact(value))


def split_hyphenated(word: str) -> list[Token]:
    """Split "forty-two", "two-thirds" and "five-pound". Other hyphenated words stay whole."""
    first, *others = word.lower().split("-")
    if not _is_number_word(first):
        return [Token(word.lower(), is_capital=word[0].isupper())]
    is_one_number = _is_number_word(others[0]) or others[0].removesuffix("s") in DENOMINATORS
    return list(map(Token, [first, *others] if is_one_number else [first, "~", *others]))


def join_numbers(tokens: list[Token]) -> list[Token]:
    """Make one token of each number. A number that only labels something becomes a word."""
    tokens = _read_words(tokens)
    joined = [END, END]
    for token, following in zip(tokens, [*tokens[1:], END], strict=False):
        joined.append(token)
        if token.pos is Pos.NUMBER:
            _join_label(joined, following.text)
        elif token.text in SCALES or token.text == "percent":
            _join_scale(joined)
        elif token.text in MULTIPLES:
            joined[-1] = Token(token.text, Pos.MULTIPLE, MULTIPLES[token.text])
        elif _is_denominator(joined[-2], token.text, following.text):
            _join_fraction(joined)
    return joined[2:]


def _read_words(tokens: list[Token]) -> list[Token]:
    read = [END]
    at = 0
    while at < len(tokens):
        word = tokens[at].text
        is_stand_in = word == "one" and read[-1].text in _BEFORE_STAND_IN
        if word in SCALES or is_stand_in or not _is_number_word(word):
            read.append(tokens[at])
            at += 1
        else:
            read.append(_longest_number(tokens[at : at + _LONGEST_NUMBER]))
            at += len(read[-1].text.split())
    return read[1:]


def _longest_number(tokens: list[Token]) -> Token:
    number, words = END, []
    for token in tokens:
        words.append(token.text)
        if token.text == "and" and words[-2] in SCALES:
            continue
        value = whole_number(" ".join(words)) if _is_number_word(token.text) else None
        if value is None:
            break
        number = Token(" ".join(words), Pos.NUMBER, value)
    return number


def _join_label(joined: list[Token], following: str) -> None:
    """The numbers of "in 1998", "7 o'clock" and "in room 12" count nothing."""
    opener, noun, number = joined[-3:]
    if following == "oclock":
        joined[-1] = Token(number.text)
    elif not (following in CLOSED or entry(following).is_listed_verb):
        return
    elif noun.text in ("in", "of") and _YEAR.fullmatch(number.text):
        joined[-1:] = Token(number.text), Token("year")
    elif noun.text in WORDS["position"]:
        raise Refusal(f"no construction reads '{noun.text} {number.text}'")
    elif noun.text in WORDS["labelled"] and opener.text in {*WORDS["preposition"], "", ".", ","}:
        joined[-2:] = [Token(f"{noun.text}-{number.text}", is_capital=noun.is_capital)]


def _join_scale(joined: list[Token]) -> None:
    """Join "3 dozen", "half a dozen" and "15 percent"."""
    word = joined.pop().text
    if joined[-1].text == "a" and joined[-2].text == "half":
        joined.pop()
    count = joined.pop()
    if word == "percent" and count.pos is Pos.NUMBER:
        joined.append(Token(f"{count.text}%", Pos.FRACTION, Fraction(count.value, 100)))
    elif word in SCALES and (count.value or count.text == "a"):
        value = exact((count.value or 1) * SCALES[word])
        joined.append(Token(f"{count.text} {word}", Pos.NUMBER, value))
    else:
        raise Refusal(f"no construction reads a bare '{word}'")


def _is_denominator(before: Token, word: str, following: str) -> bool:
    """A half or a third of something, as against the second half, a third box or 3 quarters."""
    if word == "half":
        return before.text not in WORDS["ordinal"]
    if word.removesuffix("s") not in DENOMINATORS:
        return False
    is_counted = before.pos is Pos.NUMBER or before.text == "a"
    if word.startswith("quarter"):
        return is_counted and following in ("of", "as")
    return is_counted and (following in _AFTER_FRACTION or following in WORDS["be"] | WORDS["have"])


def _join_fraction(joined: list[Token]) -> None:
    text = joined.pop().text
    part = Fraction(1, DENOMINATORS[text.removesuffix("s")])
    if joined[-1].pos is Pos.NUMBER or joined[-1].text == "a":
        count = joined.pop()
        text, part = f"{count.text} {text}", part * (count.value or 1)
    if joined[-1].text == "and" and joined[-2].pos is Pos.NUMBER:
        whole = joined[-2]
        joined[-2:] = [Token(f"{whole.text} and {text}", Pos.NUMBER, whole.value + part)]
    else:
        joined.append(Token(text, Pos.FRACTION, part))
