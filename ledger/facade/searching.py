"""Finding recorded cases through the index of words."""

from collections.abc import Iterator
from typing import Any

from ledger.domain.errors import InvalidInput
from ledger.domain.text import digest, is_storable
from ledger.engine.reading import View
from ledger.projections.live import PENDING
from ledger.projections.runs import OUTCOMES
from ledger.projections.search import WINDOW, WORDS, key_start, positions_in, words_of

_SHORTEST_PREFIX_CHARS = 3
_MOST_WORDS = 60  # the longest ones, which tell the most


def check_search(text: object) -> None:
    """Raise InvalidInput if there is nothing to search for."""
    if not isinstance(text, str) or not text.strip():
        raise InvalidInput("give some words or an id to search for")


def found_positions(
    view: View, text: str, where: dict[str, Any], before: int | None, limit: int
) -> list[int]:
    """The newest cases that meet the conditions, and have the text as their id or its words."""

    def newest(**condition: Any) -> list[int]:
        rows = view.rows("runs")
        found = rows.find(OUTCOMES, order="-key", before=before, limit=limit, **condition, **where)
        return [row.key for row in found]

    by_words: list[int] = []
    for positions in _by_window(view, text, view.log.end if before is None else before):
        by_words += newest(key=positions)
        if len(by_words) >= limit:
            break
    by_id = newest(case_id=text.strip()) if is_storable(text) else []
    return sorted({*by_id, *by_words}, reverse=True)[:limit]


def pending_positions(view: View, text: str, limit: int) -> list[int]:
    """The newest pending answers that have the text as their id or its words."""
    rows = view.rows("live")
    by_words: list[int] = []
    for positions in _by_window(view, text, view.log.end):
        by_words += [row.position for row in rows.find(PENDING, position=positions)]
        if len(by_words) >= limit:
            break
    by_id = [row.position for row in rows.get(PENDING, [digest(text.strip())]).values()]
    return sorted({*by_id, *by_words}, reverse=True)[:limit]


def _by_window(view: View, text: str, end: int) -> Iterator[list[int]]:
    """The positions of the questions that have every word, a window at a time, newest first."""
    rows = view.rows("search")
    keys: list[dict[int, list[str]]] = []  # for each word, its keys in each window
    for word in sorted(words_of(text), key=lambda word: (-len(word), word))[:_MOST_WORDS]:
        start = key_start(word) if len(word) >= _SHORTEST_PREFIX_CHARS else f"{key_start(word)}/"
        keys.append({})
        for (key,) in rows.distinct(WORDS, "key", key_prefix=start):
            keys[-1].setdefault(int(key.rpartition("/")[2]), []).append(key)
        if not keys[-1]:
            return
    windows = set.intersection(*map(set, keys)) if keys else set()
    for window in sorted((each for each in windows if each <= end // WINDOW), reverse=True):
        matches = [positions_in(rows.get(WORDS, of_word[window]).values()) for of_word in keys]
        if positions := set.intersection(*matches):
            yield sorted(positions)
