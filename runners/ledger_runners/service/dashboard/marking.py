"""Which words of a question to mark: its cues, and those that its twin lacks."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|\w+|\S")
_MOST_COMPARED = 1000  # tokens; matching is quadratic at worst


class Span(NamedTuple):
    text: str
    cue: bool
    differs: bool


def spans(question: str, cues: Iterable[str], twin: str | None = None) -> list[Span]:
    """The whole question, in order."""
    cued, differing = _cued(question, cues), set() if twin is None else _differing(question, twin)
    runs = groupby(range(len(question)), lambda at: (at in cued, at in differing))
    return [Span("".join(question[at] for at in places), *marks) for marks, places in runs]


def _cued(question: str, cues: Iterable[str]) -> set[int]:
    """A cue is looked for whole. One such as `buys-for`, failing that, by its words."""
    places: set[int] = set()
    for cue in set(cues):
        found = _find(question, cue) or [
            span for word in re.findall(r"[^\W_]+", cue) for span in _find(question, word)
        ]
        places.update(at for span in found for at in range(*span))
    return places


def _find(question: str, phrase: str) -> list[tuple[int, int]]:
    # Scripts without spaces have no word boundaries to respect.
    whole = rf"(?<![a-zà-ÿ]){re.escape(phrase)}(?![a-zà-ÿ])" if phrase[0].isalpha() else None
    return [found.span() for found in re.finditer(whole or re.escape(phrase), question, re.I)]


def _differing(question: str, twin: str) -> set[int]:
    ours, theirs = list(_TOKEN.finditer(question)), _TOKEN.findall(twin)
    if max(len(ours), len(theirs)) > _MOST_COMPARED:
        return set()
    matcher = SequenceMatcher(None, [token[0] for token in ours], theirs, autojunk=False)
    return {
        at
        for tag, start, end, _, _ in matcher.get_opcodes()
        if tag != "equal" and start < end
        for at in range(ours[start].start(), ours[end - 1].end())
    }
