"""The unit of distinct evidence: a problem's skeleton, blind to its numbers, names and nouns."""

import re
import string
from itertools import repeat

from ledger.domain.frame_words import FRAME_WORDS
from ledger.domain.stand_ins import DigestOf, survives_erasure
from ledger.domain.text import digest

_SPLIT = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
# A kept word ends in a comma and any other becomes a space, so that `split` finds the gaps.
_FRAME = {word.encode(): word.encode() + b"," for word in FRAME_WORDS}
# These come and go with a name ("the baker", "my aunt"), so they join the gap beside them.
_FRAME |= dict.fromkeys(b"the a an my our your".split(), b"\t")
# Swapping a name or a noun swaps the words that agree with it.
_FRAME |= dict.fromkeys(b"he she him his her hers it its they them their".split(), b"he,")
_FRAME |= {b"much": b"many,", b"have": b"has,", b"do": b"does,", b"are": b"is,", b"were": b"was,"}
# Words that mark a text as English: not the shortest, nor those that its neighbours have too.
_SHARED = b"also been charge charges come double extra half long lose over pays sent total under"
_MARKS = {word for word in _FRAME if len(word) > 3} - {*_SHARED.split(), b"triple", b"want"}
_MARKS |= set(b"the how of and has had if did".split())
# These two catch another language behind an English instruction.
_MOST_GAPS = 0.8
_MOST_BYTES_PER_CHAR = 1.3
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")


def skeleton(question: str) -> str:
    """Function words and common verbs, with one gap for each run of other words.

    Text that does not look English keeps all its words, or all of it would be one long gap.
    """
    words = question.lower().encode("utf-8", "surrogatepass").replace(b"\xe2\x80\x99", b"'")
    tokens = words.translate(_SPLIT).split()
    frame = b"".join(map(_FRAME.get, tokens, repeat(b" ")))
    marks = filter(_MARKS.__contains__, tokens)
    first = next(marks, b"")
    if (
        not any(map(first.__ne__, marks))  # it takes two different ones
        or frame.count(b" ") > _MOST_GAPS * len(tokens)
        or len(words) > _MOST_BYTES_PER_CHAR * len(question)
    ):
        return " ".join(_DIGITS.sub("0", question).lower().split())
    return b"_".join((b"<%b>" % frame).split()).decode()


@survives_erasure("skeleton")
def skeleton_template(question: str) -> str:
    """The digest of a word problem's skeleton."""
    return digest(skeleton(question))


@survives_erasure("named")
def named_template(name: str) -> str:
    """The digest of a template that a case names for itself."""
    return digest(f"named:{name}")


def template_of(
    question: str, template: str | None = None, of_text: DigestOf = skeleton_template
) -> str:
    """The digest of the case's own template if it names one, else of that of its text."""
    return of_text(question) if template is None else named_template(template)
