"""When graduation takes two questions as one, though their texts differ."""

import re
import unicodedata

from ledger.domain.stand_ins import survives_erasure
from ledger.domain.text import UNSPACED, digest, join_surrogates

# What looks like punctuation and is arithmetic: 1.5 is not 15, nor is 6 - 3 the same as 6 / 3.
_PIECE = re.compile(
    r"""
      (?P<number> \d+ (?:[.,:]\d+)* )
    | (?P<operator> (?<![^\W\d]) [-*/] (?=\s*\(?\d) )
    | (?P<bracket> \( (?=\s*[\d.]+\s*[-+*/×÷^]\s*\d) )
    """,
    re.VERBOSE,
)
_THOUSANDS = re.compile(r",(?=\d{3}(?!\d))")
_NUMBER = re.compile(r"(?<![a-z\d])\d+(?:[.,]\d+)*")  # but "B12" is a name
_UNSPACED = f"{UNSPACED}\u0e00-\u0eff"  # with Thai and Lao; each character counts as a word
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")


class _WithoutPunctuation(dict[int, int | None]):
    """A table for `str.translate` that drops punctuation, spaces and invisible characters."""

    def __missing__(self, code: int) -> int | None:
        category = unicodedata.category(chr(code))
        is_dropped = category[0] in "PZ" or category in ("Cc", "Cf") or chr(code) in "`´"
        self[code] = None if is_dropped else code
        return self[code]


_BARE = _WithoutPunctuation()


@survives_erasure("loose")
def loose_question_key(question: str) -> str:
    """A digest that two questions share if they differ only in case, spacing and punctuation."""
    text = _folded(question)
    arithmetic = [_THOUSANDS.sub("", piece[0]) for piece in _PIECE.finditer(text)]
    return digest(" ".join([text.translate(_BARE) or text, *arithmetic]))


@survives_erasure("numberless")
def numberless_key(question: str) -> str:
    """The same, for two questions that may also differ in their numbers."""
    return digest(_NUMBER.sub("0", _folded(question)).translate(_BARE))


def numberless_words(question: str) -> frozenset[str]:
    """Its words, with every number the same one."""
    return frozenset(_WORD.findall(_NUMBER.sub("0", _folded(question))))


def _folded(question: str) -> str:
    return unicodedata.normalize("NFC", join_surrogates(question).casefold())
