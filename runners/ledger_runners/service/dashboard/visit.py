"""One request for a page: its parameters, its links, and the time it may spend waiting."""

import time
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Protocol, TypeAlias, TypeVar
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from ledger import ComposerVersion, Drift, InvalidInput, Ledger, NotFound, Run, RunState
from ledger.inner import log_head
from ledger_runners.service.dashboard.memo import Memos

T = TypeVar("T")
Context: TypeAlias = dict[str, Any]
PAGE_SIZE = 50
PATIENCE_SECONDS = 2.0
_CURSORS = ("page", "from", "done")
_SETTINGS = ("theta", "by", "risk")


class Owned(Protocol):
    """Anything that belongs to one version of a composer."""

    @property
    def composer(self) -> str: ...
    @property
    def version(self) -> str: ...


@dataclass(frozen=True)
class Paged(Generic[T]):
    """One page of a list. `total` is None where counting would cost more than the page."""

    rows: Sequence[T]
    parameter: str
    number: int
    size: int
    more: bool
    total: int | None

    @property
    def first(self) -> int:
        """The place of its first row in the whole list, from 1."""
        return (self.number - 1) * self.size + 1

    @property
    def pages(self) -> int | None:
        """How many pages the list has, if that is known."""
        return None if self.total is None else _pages(self.total, self.size)


class Visit:
    """`waiting` says that a figure is not ready, and `behind` that one is from an earlier visit."""

    def __init__(self, ledger: Ledger, memos: Memos, path: str, query: QueryParams) -> None:
        self.ledger, self.path = ledger, path
        self.query = {name: value for name, value in query.items() if value.strip()}
        self.address = f"{path}?{query}" if query else path
        self.waiting = self.behind = False
        self._memos, self._parameters = memos, query
        self._deadline = time.monotonic() + PATIENCE_SECONDS

    def url(self, path: str, /, **query: object) -> str:
        """Users' names go in the query, where no slash or dot in them means anything."""
        given = {name: value for name, value in query.items() if value is not None}
        return f"{path}?{urlencode(given, doseq=True)}" if given else path

    def here(self, **changes: object) -> str:
        """This page with some parameters changed. A new filter starts from the first page."""
        kept = {name: value for name, value in self.query.items() if name not in _CURSORS}
        return self.url(self.path, **{**kept, **changes})

    def kept(self, owner: Owned | None) -> dict[str, str]:
        """The parameters that go along from one section to the next."""
        kept = {name: self.query[name] for name in _SETTINGS if name in self.query}
        # On these pages `q` searches the questions, and elsewhere the cues.
        if "q" in self.query and not self.path.startswith(("/search", "/runs/", "/cases")):
            kept["q"] = self.query["q"]
        composer = owner.composer if owner else self.query.get("composer", "")
        version = owner.version if owner else self.query.get("version")
        if versions := [each.version for each in self.composers.get(composer, ())]:
            kept["composer"] = composer
            # With no version named, a page follows the last one recorded.
            if version in versions and ("version" in self.query or version != versions[0]):
                kept["version"] = version
        return kept

    def need(self, name: str) -> str:
        """A parameter that the page cannot do without."""
        if name not in self.query:
            raise InvalidInput(f"the address lacks its `{name}` parameter")
        return self.query[name]

    def every(self, name: str) -> list[str]:
        """Each value of a parameter that may be repeated."""
        return [value for value in self._parameters.getlist(name) if value]

    def choice(self, name: str, allowed: Collection[T], default: T) -> T:
        """A parameter that must be one of a few."""
        if name not in self.query:
            return default
        for each in allowed:
            if each == self.query[name]:
                return each
        raise InvalidInput(f"`{name}` must be one of {', '.join(map(str, allowed))}")

    def count(self, name: str, default: int) -> int:
        """A parameter that is a whole number, from 1 up."""
        text = self.query.get(name)
        if text is None:
            return default
        if not (text.isascii() and text.isdigit() and len(text) < 13 and int(text)):
            raise InvalidInput(f"`{name}` must be a whole number, from 1 up")
        return int(text)

    def share(self, name: str, default: float, called: str) -> float:
        """A parameter that is a number from 0 to 1."""
        try:
            if 0 <= (share := float(self.query.get(name, default))) <= 1:
                return share
        except ValueError:
            pass
        raise InvalidInput(f"{called} must be a number from 0 to 1")

    @property
    def theta(self) -> float:
        """The floor that cues are judged against."""
        return self.share("theta", 0.85, "θ")

    def paged(self, rows: Sequence[T], parameter: str = "page", size: int = PAGE_SIZE) -> Paged[T]:
        """A page of a list that is at hand."""
        return self.fetched(lambda at, limit: rows[at : at + limit], size, len(rows), parameter)

    def fetched(
        self,
        fetch: Callable[[int, int], Sequence[T]],
        size: int = PAGE_SIZE,
        total: int | None = None,
        parameter: str = "page",
    ) -> Paged[T]:
        """A page of what `fetch(offset, limit)` reads. Knowing the total spares it a long hunt."""
        number = self.count(parameter, 1)
        if total is None:
            rows = fetch((number - 1) * size, size + 1)
            return Paged(rows[:size], parameter, number, size, len(rows) > size, None)
        number = min(number, _pages(total, size))
        left = total - (number - 1) * size
        rows = fetch((number - 1) * size, min(size, left))
        return Paged(rows, parameter, number, size, left > size, total)

    def slow(
        self, key: Hashable, stamp: Hashable, compute: Callable[[], T], *, small: bool = False
    ) -> T | None:
        """A figure that takes long. If it is not ready, the page says so and reloads itself.

        `stamp` must change with the cases behind the figure; people's acts are seen to here.
        `small` is for a figure that a page may need for each of its rows.
        """
        memo = self._memos.small if small else self._memos.large
        seconds = self._deadline - time.monotonic()
        value, current = memo.get((key, self._era), stamp, compute, seconds)
        self.waiting |= value is None
        self.behind |= not current
        return value

    def state(self, run: Run) -> RunState | None:
        """How a run stands, or None while that is being worked out."""
        key = ("state", run, self.risk_of(run.composer))
        # The version's other cases count too: one of them may have regressed a graduation.
        stamp = tuple(v for v in self.composers.get(run.composer, ()) if v.version == run.version)
        found = self.slow(key, stamp, lambda: self.ledger.run_state(run), small=True)
        if found is None and run.wrong and self.risk_of(run.composer) is None:
            return self.ledger.run_state(run)  # its counts decide, so this is quick
        return found

    @cached_property
    def composers(self) -> dict[str, list[ComposerVersion]]:
        """Each composer's versions, the last recorded first."""
        found: dict[str, list[ComposerVersion]] = {}
        for each in self.ledger.composers():
            found.setdefault(each.composer, []).append(each)
        return found

    @cached_property
    def drifts(self) -> dict[str, Drift]:
        """The state of each composer that serves answers or is watched."""
        return {each.composer: each for each in self.ledger.drifts()}

    @cached_property
    def regressed_outside_runs(self) -> set[tuple[str, str]]:
        """Each composer and version that went against a graduation in a case with no run."""
        proposals = self.ledger.proposals(status="regressed")
        refs = [ref for each in proposals for ref in each.regressions if ref.run_id is None]
        records = self.ledger.records(ref.position for ref in refs if ref.position)
        return {(record.composer, record.version) for record in records}

    @cached_property
    def head(self) -> Hashable:
        """A stamp that changes with every event."""
        return log_head(self.ledger)

    def risk_of(self, composer: str) -> float | None:
        """The share of wrong answers that a composer is allowed, if it is watched."""
        return self.drifts[composer].risk if composer in self.drifts else None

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
    def _era(self) -> Hashable:
        """Nothing is shown from before a correction or an erasure, or from an earlier ledger."""
        first = [event.hash for event in self.ledger.events(limit=1)]
        return *first, self.ledger.revision(), *self.ledger.rebuilds(limit=1)


def _pages(total: int, size: int) -> int:
    return max(1, -(-total // size))
