"""The kinds of answer. Each says how to read a value, compare two, and find a template."""

import numbers
import re
import string
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias, get_args

from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import canonical, equal, json_number
from ledger.domain.stand_ins import is_stand_in, stand_in, survives_erasure
from ledger.domain.templates import skeleton_template
from ledger.domain.text import UNSPACED, digest

Kind: TypeAlias = Literal["number", "label", "text"]

_LONGEST_NAME_BYTES, _MOST_WORDS_IN_A_NAME = 60, 3
_NAMES: dict[str, Kind] = {name: name for name in get_args(Kind)}
_UNSPACED = re.compile(f"[{UNSPACED}]")
_ARTICLES = frozenset(("a", "an", "the"))
# A decimal point and a minus sign are matched first, and kept: 3.5 is not 35, nor -5 5.
_NOT_A_WORD = re.compile(r"((?<=\d)\.(?=\d)|(?<!\S)-(?=\d))|[^\w\s]|_")


@dataclass(frozen=True)
class AnswerKind:
    """How one kind of answer is treated.

    Attributes:
        parse: From a caller's value to the text that is stored. Raises InvalidInput.
        normal: A stored text without the differences that do not matter.
        equal: Whether two stored texts are the same answer.
        identity: The normal form, or a digest of it for free text. It survives an erasure.
        erase: What an erasure leaves of a stored text.
        template: From a question to the digest that it shares with its variants.
        as_json: A stored text as a report shows it.
    """

    parse: Callable[[object], str]
    normal: Callable[[str], str]
    equal: Callable[[str, str], bool]
    identity: Callable[[str], str]
    erase: Callable[[str], str]
    template: Callable[[str], str]
    as_json: Callable[[str | None], int | float | str | None]


def check_kind(kind: object) -> Kind:
    """The kind's name as our own object. Raises InvalidInput if there is no such kind.

    An event leaves out a field only if it is the default itself, and not merely equal to it.
    """
    if isinstance(kind, str) and kind in _NAMES:
        return _NAMES[kind]
    raise InvalidInput(f"kind must be number, label or text, not {kind!r}")


def can_grade(gold_kind: str, answer_kind: str) -> bool:
    """Whether a gold of one kind can grade an answer of the other. Words never grade a number."""
    return (gold_kind == "number") == (answer_kind == "number")


def parse_golds(gold: object, kind: str) -> tuple[str, ...]:
    """The stored text of a gold, or of each in a list of golds."""
    parse = KINDS[check_kind(kind)].parse
    if not isinstance(gold, (list, tuple)):
        return (parse(gold),)
    if not gold:
        raise InvalidInput("the list is empty")
    return tuple(dict.fromkeys(map(parse, gold)))


def _parse_words(value: object) -> str:
    """A classifier's labels may be numbers or booleans, NumPy's too."""
    if not isinstance(value, str) and hasattr(value, "item") and not hasattr(value, "__len__"):
        value = value.item()
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, numbers.Real | Decimal):
        return canonical(value)
    if not isinstance(value, str):
        raise InvalidInput(f"a {type(value).__name__} is not text")
    if not value.strip():
        raise InvalidInput("it is empty")
    return str(value).strip()


def _normal_label(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold()).strip()


def _normal_text(text: str) -> str:
    """An answer that is all articles and punctuation, such as "A", keeps them."""
    words = [word for word in _words(text) if word not in _ARTICLES]
    return " ".join(words) or _normal_label(text)


@survives_erasure("whole")
def _whole_question(question: str) -> str:
    return digest(" ".join(_words(question)) or question)


def _words(text: str) -> list[str]:
    return _NOT_A_WORD.sub(_unless_punctuation, _normal_label(text)).split()


def _unless_punctuation(found: re.Match[str]) -> str:
    mark = found[0]
    is_punctuation = mark in string.punctuation or unicodedata.category(mark).startswith("P")
    return "" if is_punctuation and not found[1] else mark


def _is_sentence(label: str) -> bool:
    """A label is a name, but a model's wrong answer in its place can be any text."""
    words = len(label.split())
    if not label.isascii():  # Chinese and Japanese have no spaces, and about two signs to a word
        words = max(words, len(_UNSPACED.findall(label)) // 2)
    size = len(label.encode("utf-8", "surrogatepass"))
    return size > _LONGEST_NAME_BYTES or words > _MOST_WORDS_IN_A_NAME or is_stand_in(label)


_label_digest = survives_erasure("label")(lambda text: digest(_normal_label(text)))
_text_digest = survives_erasure("text")(lambda text: digest(_normal_text(text)))


def _of_words(
    normal: Callable[[str], str], digest_of: Callable[[str], str], is_free: Callable[[str], bool]
) -> AnswerKind:
    def same(left: str, right: str) -> bool:
        return left == right or digest_of(left) == digest_of(right)

    def identity(text: str) -> str:
        return digest_of(text) if is_free(normal(text)) else normal(text)

    def erase(text: str) -> str:
        # Both digests, since a label's gold may grade a text, and a text's a label.
        return stand_in(text, (_label_digest, _text_digest)) if is_free(normal(text)) else text

    return AnswerKind(_parse_words, normal, same, identity, erase, _whole_question, lambda t: t)


KINDS: dict[str, AnswerKind] = {
    "number": AnswerKind(canonical, str, equal, str, str, skeleton_template, json_number),
    "label": _of_words(_normal_label, _label_digest, _is_sentence),
    "text": _of_words(_normal_text, _text_digest, lambda text: True),
}
