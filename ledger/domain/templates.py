"""The unit of distinct evidence: a problem's skeleton, blind to its numbers, names and nouns."""

import re
import string

from ledger.domain.frame_words import FRAME_WORDS
from ledger.domain.text import digest

_SPLIT = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_FRAME = {word.encode(): word.encode() for word in FRAME_WORDS}
# Swapping a name swaps its pronouns, and swapping a noun its article.
_FRAME |= dict.fromkeys([b"he", b"she", b"him", b"his", b"her", b"hers"], b"he")
_FRAME |= {b"an": b"a", b"much": b"many"}
_MARKS = frozenset(b"the how what many of and has have had if with each there does did".split())
_MARKS_ENOUGH = 2
# These two catch another language behind an English instruction.
_MOST_GAPS = 0.8
_MOST_BYTES_PER_CHAR = 1.3
_GAP = re.compile(rb"  +")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")


def template_of(question: str, template: str | None = None) -> str:
    """A digest of the case's own template if it names one, else of the skeleton of its text."""
    return digest(skeleton(question) if template is None else f"named:{template}")


def skeleton(question: str) -> str:
    """Function words and common verbs, with one gap for each run of other words.

    Text that does not look English keeps all its words, or all of it would be one long gap.
    """
    words = question.lower().encode("utf-8", "surrogatepass").replace(b"\xe2\x80\x99", b"'")
    tokens = words.translate(_SPLIT).split()
    kept = list(map(_FRAME.get, tokens, [b""] * len(tokens)))
    if (
        len(_MARKS.intersection(kept)) < _MARKS_ENOUGH
        or kept.count(b"") > _MOST_GAPS * len(kept)
        or len(words) > _MOST_BYTES_PER_CHAR * len(question)
    ):
        return " ".join(_DIGITS.sub("0", question).lower().split())
    return _GAP.sub(b" _ ", b" %b " % b" ".join(kept)).decode().strip()
