"""What stands in the log where a text has been erased.

Folds never need a text itself, only digests of it. So a stand-in lists those digests by name, and
each function that makes one gives the same result for the stand-in as for the text.
"""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from typing import TypeAlias

DigestOf: TypeAlias = Callable[[str], str]
_START = "[erased "
_STAND_IN = re.compile(r"\[erased(?: \w+:[0-9a-f]{20})+\]")
_NAMES: dict[DigestOf, str] = {}


def survives_erasure(name: str) -> Callable[[DigestOf], DigestOf]:
    """Mark a function from a text to a digest. `name` is stored, so it can never change."""
    label = f" {name}:"

    def decorate(digest_of: DigestOf) -> DigestOf:
        @wraps(digest_of)
        def kept_or_made(text: str) -> str:
            if text.startswith(_START) and is_stand_in(text) and label in text:
                return text.partition(label)[2][:20]
            return digest_of(text)

        _NAMES[kept_or_made] = name
        return kept_or_made

    return decorate


def stand_in(text: str, digests: Iterable[DigestOf]) -> str:
    """The stand-in that keeps these digests of the text."""
    return _START + " ".join(f"{_NAMES[each]}:{each(text)}" for each in digests) + "]"


def is_stand_in(text: str) -> bool:
    """Whether this is what is left of an erased text."""
    return _STAND_IN.fullmatch(text) is not None


def readable(text: str) -> str:
    """The text to show a person."""
    return "[erased]" if is_stand_in(text) else text
