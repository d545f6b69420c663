"""For each word, where the questions that hold it are in the log."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from ledger.domain.events import AnswerServed, CaseRecorded, TextErased
from ledger.domain.stand_ins import is_stand_in
from ledger.projections.base import Projector, Rows, Table
from ledger.projections.history import History, Step

WINDOW = 1 << 13
_LONGEST_WORD_CHARS = 30
# In scripts that are written without spaces, each character counts as a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(f"[{_UNSPACED}]|[^\\W_{_UNSPACED}]+")


class WordRow(NamedTuple):
    """One word in one window of positions. `offsets` has its places there, between spaces."""

    key: str
    window: int
    offsets: str


WORDS = Table("ledger_word_rows", WordRow, [["window"]])


def words_of(text: str) -> set[str]:
    """The words of a text, as they are indexed."""
    return set(_WORD.findall(text.casefold()))


def key_start(word: str) -> str:
    """How the keys start of the words that start so. Keys are ASCII."""
    return quote(word[:_LONGEST_WORD_CHARS])


def positions_in(rows: Iterable[WordRow]) -> set[int]:
    """The log positions that the rows list."""
    return {row.window * WINDOW + int(offset) for row in rows for offset in row.offsets.split()}


def fold(rows: Rows, steps: Sequence[Step], history: History) -> None:
    """Index each new question's words, and forget those of erased ones."""
    added: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    erased: set[int] = set()
    for step in steps:
        event = step.event
        if isinstance(event, TextErased):
            erased.update(position for position, _ in event.seals)
        elif step.ends_event and isinstance(event, CaseRecorded | AnswerServed):
            window, offset = divmod(step.position, WINDOW)
            places, entry = added[window], f"{offset} "
            for word in () if is_stand_in(event.case.question) else words_of(event.case.question):
                places[word].append(entry)
    for window, places in added.items():
        _append(rows, window, places)
    for window in {position // WINDOW for position in erased}:
        _remove(rows, window, {str(each % WINDOW) for each in erased if each // WINDOW == window})


def _append(rows: Rows, window: int, places: dict[str, list[str]]) -> None:
    new: dict[str, list[str]] = {}
    for word, entries in places.items():
        key = f"{key_start(word)}/{window}"
        # Two long words may share a key.
        new[key] = sorted({*new[key], *entries}, key=int) if key in new else entries
    stored = {key: row.offsets for key, row in rows.get(WORDS, new).items()}
    rows.save(WORDS, [WordRow(k, window, stored.get(k, "") + "".join(v)) for k, v in new.items()])


def _remove(rows: Rows, window: int, gone: set[str]) -> None:
    for row in rows.find(WORDS, window=window):
        offsets = row.offsets.split()
        if gone.issuperset(offsets):
            rows.drop(WORDS, [row.key])
        elif not gone.isdisjoint(offsets):
            kept = "".join(f"{offset} " for offset in offsets if offset not in gone)
            rows.save(WORDS, [row._replace(offsets=kept)])


PROJECTOR = Projector("search", 1, (WORDS,), fold)
