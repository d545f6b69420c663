"""One request for a page: its parameters, its links, and the time it may spend waiting."""

import time
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar
from urllib.parse import urlencode

from ledger import InvalidInput, Ledger, NotFound
from ledger.facade.cues import ComposerVersion
from ledger_runners.service.dashboard.memo import Memo

T = TypeVar("T")
Context: TypeAlias = dict[str, Any]
PAGE_SIZE = 50
PATIENCE_SECONDS = 2.0


@dataclass(frozen=True)
class Paged(Generic[T]):
    """One page of a list. `total` is None where counting would cost more than the page."""

    rows: Sequence[T]
    parameter: str
    number: int
    first: int
    more: bool
    total: int | None


class Visit:
    def __init__(self, ledger: Ledger, memo: Memo, path: str, query: Mapping[str, str]) -> None:
        self.ledger, self.path = ledger, path
        self.query = {name: value for name, value in query.items() if value}
        self.waiting = self.behind = False
        self._memo = memo
        self._deadline = time.monotonic() + PATIENCE_SECONDS

    def url(self, path: str, /, **query: object) -> str:
        """Users' names go in the query, where no slash or dot in them means anything."""
        given = urlencode({name: value for name, value in query.items() if value is not None})
        return path + f"?{given}" * bool(given)

    def here(self, **changes: object) -> str:
        """This page with some parameters changed. A new filter starts from the first page."""
        kept = {name: value for name, value in self.query.items() if name not in _CURSORS}
        return self.url(self.path, **{**kept, **changes})

    def need(self, name: str) -> str:
        if name not in self.query:
            raise InvalidInput(f"the address lacks its `{name}` parameter")
        return self.query[name]

    def choice(self, name: str, allowed: Collection[T], default: T) -> T:
        if name not in self.query:
            return default
        for each in allowed:
            if each == self.query[name]:
                return each
        raise InvalidInput(f"`{name}` must be one of {', '.join(map(str, allowed))}")

    def count(self, name: str, default: int) -> int:
        text = self.query.get(name)
        if text is None:
            return default
        if not (text.isascii() and text.isdigit() and len(text) < 13 and int(text)):
            raise InvalidInput(f"`{name}` must be a whole number, from 1 up")
        return int(text)

    @property
    def theta(self) -> float:
        try:
            if 0 <= (theta := float(self.query.get("theta", 0.85))) <= 1:
                return theta
        except ValueError:
            pass
        raise InvalidInput("θ must be a number from 0 to 1")

    def paged(self, rows: Sequence[T], parameter: str = "page", size: int = PAGE_SIZE) -> Paged[T]:
        number = min(self.count(parameter, 1), max(1, -(-len(rows) // size)))
        start, end = (number - 1) * size, number * size
        return Paged(rows[start:end], parameter, number, start + 1, end < len(rows), len(rows))

    def fetched(self, fetch: Callable[[int, int], Sequence[T]], size: int = PAGE_SIZE) -> Paged[T]:
        """A page of what `fetch(offset, limit)` reads."""
        number = self.count("page", 1)
        rows = fetch((number - 1) * size, size + 1)
        return Paged(rows[:size], "page", number, (number - 1) * size + 1, len(rows) > size, None)

    def slow(self, key: Hashable, stamp: Hashable, compute: Callable[[], T]) -> T | None:
        """A figure that takes long. If it is not ready, the page says so and reloads itself.

        `stamp` must change with the cases behind the figure; people's acts are seen to here.
        """
        seconds = self._deadline - time.monotonic()
        value, current = self._memo.get(key, (stamp, self._revision), compute, seconds)
        self.waiting |= value is None
        self.behind |= not current
        return value

    @cached_property
    def composers(self) -> dict[str, list[ComposerVersion]]:
        """Each composer's versions, the last recorded first."""
        found: dict[str, list[ComposerVersion]] = {}
        for each in self.ledger.composers():
            found.setdefault(each.composer, []).append(each)
        return found

    def owner(self, composer: str | None = None, version: str | None = None) -> ComposerVersion:
        """The composer version that the address names, or else the one given here."""
        composer = self.query.get("composer") or composer or self.need("composer")
        if composer not in self.composers:
            raise NotFound(f"no composer is named {composer!r}")
        version = self.query.get("version", version)
        for each in self.composers[composer]:
            if version in (None, each.version):
                return each
        raise NotFound(f"{composer} has no version {version!r}")

    def owner_with_evidence(self) -> ComposerVersion:
        """Unless the address names a composer, the last recorded that has something to show."""
        return self.owner(max(self.composers, key=lambda c: self.composers[c][0].evidence > 0))

    @cached_property
    def _revision(self) -> Hashable:
        return self.ledger.revision(), *self.ledger.rebuilds(limit=1)


_CURSORS = ("page", "from", "decided")
