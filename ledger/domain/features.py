"""What is known about an answer before its gold is, under names that a person can read.

A learned score weighs these features, and a slice is the cases that share one.
"""

import re
import unicodedata
from collections.abc import Collection
from typing import Literal, TypeAlias, get_args

from ledger.domain.events import StoredAttempt
from ledger.domain.grading import PatternKey, committed
from ledger.domain.kinds import KINDS, Kind
from ledger.domain.stand_ins import is_stand_in
from ledger.domain.text import UNSPACED

Group: TypeAlias = Literal["confidence", "signals", "patterns", "answer", "golds", "words"]

GROUPS: tuple[Group, ...] = get_args(Group)
CONFIDENCE = "confidence"

_LONGEST_VALUE_CHARS = 60
# Accents and the vowel signs of Indic scripts belong to a word, though `\w` leaves them out.
_LETTER = f"(?:[^\\W{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e])"
_WORD = re.compile(f"[{UNSPACED}]|{_LETTER}+(?:'{_LETTER}+)?")
_ASCII_WORD = re.compile(r"\w+(?:'\w+)?", re.ASCII)


def words_of(text: str) -> list[str]:
    """The words of a text in lower case, in order. An erased text has none."""
    if is_stand_in(text):
        return []
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace("’", "'"))


def pattern_name(key: PatternKey) -> str:
    """Such as `cue (buys, add, same_unit)`."""
    by, cue, op, shape = key
    return f"{by} ({cue}, {op}, {shape})"


def answer_key(answer: str | None, kind: Kind) -> str:
    """An answer or a gold as a feature names it."""
    return KINDS[kind].normal(answer or "")[:_LONGEST_VALUE_CHARS]


def flags_of(attempt: StoredAttempt, kind: Kind, groups: Collection[Group]) -> list[str]:
    """The features in these groups that an attempt either has or lacks, each named once."""
    flags = []
    if "signals" in groups and attempt.signals:
        for name, value in attempt.signals.items():
            if isinstance(value, bool):
                flags.append(f"signal {name} = {'true' if value else 'false'}")
            elif isinstance(value, str):
                flags.append(f"signal {name} = {value[:_LONGEST_VALUE_CHARS]}")
    if "patterns" in groups and attempt.readings:
        flags += _pattern_flags(attempt, kind)
    if "answer" in groups and attempt.answer is not None:
        flags.append(f"answer {answer_key(attempt.answer, kind)}")
    return flags


def amounts_of(attempt: StoredAttempt, groups: Collection[Group]) -> dict[str, float]:
    """The features in these groups that are numbers."""
    amounts = {}
    if "confidence" in groups and attempt.confidence is not None:
        amounts[CONFIDENCE] = attempt.confidence
    if "signals" in groups and attempt.signals:
        for name, value in attempt.signals.items():
            if not isinstance(value, bool | str):
                amounts[f"signal {name}"] = value
    return amounts


def _pattern_flags(attempt: StoredAttempt, kind: Kind) -> list[str]:
    behind = committed(attempt, kind)
    flags = []
    for reading in behind:
        for cue, op, shape in reading.patterns:
            flags.append(pattern_name(("cue", cue, op, shape)))
            if reading.context is not None:
                flags.append(pattern_name(("context", reading.context, op, shape)))
        if reading.context is not None and not reading.patterns:
            flags.append(f"context {reading.context}")
    if len(behind) < len(attempt.readings):
        flags.append("a reading that disagrees")
    return list(dict.fromkeys(flags))
