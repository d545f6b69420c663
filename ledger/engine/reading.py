"""Reads that see every earlier write, and need no write of their own.

A short tail of new events is folded in memory, over the stored rows. A long one is stored first.
Where the database cannot be written, it is folded in memory too, or into a scratch file.
"""

import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import sqlalchemy as sa

from ledger.domain.errors import ReadOnly, Unavailable, UnreadableEvent
from ledger.domain.events import Event
from ledger.engine.folding import Folding, Progress
from ledger.engine.overlay import Changes, Overlay
from ledger.engine.rebuilding import rebuild
from ledger.engine.schema import prepare, scratch
from ledger.projections import PROJECTORS
from ledger.projections.acts import Acts
from ledger.projections.base import Table
from ledger.projections.history import History
from ledger.store import generations
from ledger.store.append import append_within, draft
from ledger.store.chain import Head
from ledger.store.database import Database
from ledger.store.generations import Generation
from ledger.store.log import LogReader, head_of
from ledger.store.rows import StoredRows

# In steps. A new process folds a short tail again, in a few milliseconds.
_SHORT_TAIL = 250
_LONGEST_TAIL_IN_MEMORY = 20_000
_TURN_SECONDS = 2


@dataclass
class View:
    """One snapshot of the log, and of the projections that were asked for, as of its end."""

    connection: sa.Connection
    log: LogReader
    history: History
    overlays: dict[str, Overlay]

    def rows(self, projector: str) -> Overlay:
        """The rows of one of those projections."""
        return self.overlays[projector]

    def append(self, *events: Event) -> None:
        """Add events to the log, in a view that `Engine.appending` gave."""
        if events:
            drafts = [draft(event, at) for at, event in enumerate(events, self.log.end + 1)]
            append_within(self.connection, drafts)


class _Tail(NamedTuple):
    """What a projector made of the events between its stored generation and `position`."""

    generation: Generation
    position: int
    steps: int
    changes: dict[Table[Any], Changes]
    remembered: dict[Any, Any]


@dataclass(frozen=True)
class _Memory:
    """What earlier reads worked out. It holds as long as the log still has `head`."""

    head: Head = field(default_factory=Head)
    acts: Acts = field(default_factory=Acts)
    tails: dict[str, _Tail] = field(default_factory=dict)


class Engine:
    """With `end`, it shows the log as it was at that position, replayed into a scratch file."""

    def __init__(self, database: Database, end: int | None = None) -> None:
        self.database, self._end = database, end
        self._folding = Folding(database, database if end is None else scratch())
        self._memory = _Memory()
        self._longest_tail = _SHORT_TAIL
        self._switching = threading.Lock()
        self._turns = {name: threading.Lock() for name in PROJECTORS}

    def close(self) -> None:
        """Close the scratch file if there is one, and the database unless this shows its past."""
        if self._folding.models is not self.database:
            self._folding.models.close()
        if self._end is None:
            self.database.close()

    @contextmanager
    def reading(self, *projectors: str) -> Iterator[View]:
        """A view that holds every earlier write, and blocks no writer."""
        longest_tail = self._longest_tail
        while True:
            with ExitStack() as stack:
                with self._turn(projectors):
                    memory = self._memory  # taken first, so that the snapshot is no older than it
                    models, events = stack.enter_context(self._folding.reading())
                    view = self._view(models, events, memory, projectors, longest_tail)
                    if view is None:
                        stack.close()
                        try:
                            _catch_up(self._folding, projectors, self._end, None)
                        except ReadOnly:
                            self._do_without_writing(longest_tail)
                if view:
                    yield view
                    return
            # Under a steady load of writes, the tail might never be short.
            longest_tail = _LONGEST_TAIL_IN_MEMORY

    @contextmanager
    def appending(self, *projectors: str) -> Iterator[View]:
        """A view under the append lock, so what is checked in it still holds at the commit."""
        while True:
            if projectors:
                with self.reading(*projectors):
                    pass  # the long part of catching up is done without the lock
            with ExitStack() as stack:
                memory, stored = self._memory, self._folding.models
                models = events = stack.enter_context(self.database.writing(append_lock=True))
                # On PostgreSQL a writer has no snapshot, and stored rows could move under it.
                if projectors and (stored.is_postgres or stored is not self.database):
                    models = stack.enter_context(stored.reading())
                if view := self._view(models, events, memory, projectors, _LONGEST_TAIL_IN_MEMORY):
                    yield view
                    return

    def catch_up(self, projectors: Collection[str], progress: Progress | None = None) -> int:
        """Store these projections in the database, as far as its head. Gives that position."""
        return _catch_up(Folding(self.database, self.database), projectors, None, progress)

    @contextmanager
    def _turn(self, projectors: Collection[str]) -> Iterator[None]:
        """Threads take turns to fold, or each would fold the same events.

        This only saves work, so none waits long for a thread that may be stuck.
        """
        with ExitStack() as held:
            for lock in (self._turns[name] for name in sorted(set(projectors))):
                if lock.acquire(timeout=_TURN_SECONDS):
                    held.callback(lock.release)
            yield

    def _do_without_writing(self, tail_tried: int) -> None:
        """Allow longer tails in memory. If that was tried, replay into a scratch file."""
        with self._switching:
            if self._folding.models is not self.database:
                return
            if tail_tried == _SHORT_TAIL:
                self._longest_tail = _LONGEST_TAIL_IN_MEMORY
            else:
                self._folding, self._memory = Folding(self.database, scratch()), _Memory()
                self._longest_tail = _SHORT_TAIL

    def _view(
        self,
        models: sa.Connection,
        events: sa.Connection,
        memory: _Memory,
        projectors: Collection[str],
        longest_tail: int,
    ) -> View | None:
        """None if some projection has to be stored first."""
        head, has_known_head, live = generations.with_head(events, memory.head)
        if not has_known_head:
            memory = _Memory()
        if models is not events:
            live = generations.live(models)
        log = LogReader(events, head.position if self._end is None else self._end)
        view, tails = View(events, log, History(log, memory.acts), {}), dict(memory.tails)
        for name in projectors:
            if not _is_usable(live.get(name), head):
                return None
            tail = tails.get(name)
            if tail is None or tail.generation != live[name]:
                tail = tails[name] = _Tail(live[name], live[name].position, 0, {}, {})
            stored = StoredRows(models, tail.generation.id, tail.remembered)
            rows = view.overlays[name] = Overlay(stored, tail.changes)
            if tail.position < log.end:
                steps = _fold_tail(view, name, tail.position, longest_tail - tail.steps)
                if not steps:
                    return None
                tails[name] = tail._replace(
                    position=log.end, steps=tail.steps + steps, changes=rows.changes
                )
        self._memory = _Memory(head, memory.acts, tails)
        return view


def _fold_tail(view: View, name: str, start: int, most_steps: int) -> int:
    """Gives how many steps it folded, which is none if they are too many or unreadable."""
    if view.log.end - start <= most_steps:
        with suppress(UnreadableEvent):  # storing the projection meets it too, and notes the halt
            steps = list(islice(view.history.steps(view.log.after(start)), most_steps + 1))
            if len(steps) <= most_steps:
                PROJECTORS[name].fold(view.rows(name), steps, view.history)
                return len(steps)
    return 0


def _catch_up(
    folding: Folding, projectors: Collection[str], end: int | None, progress: Progress | None
) -> int:
    while True:
        with folding.reading() as (models, events):
            live, head = generations.live(models), head_of(events)
        end = head.position if end is None else end  # taken once, or writers could outrun it
        for name in live.keys() & projectors:
            _check_not_ahead(live[name], head)
        if not live.keys() >= set(projectors):
            prepare(folding.models)
        elif old := [name for name in projectors if live[name].version < PROJECTORS[name].version]:
            prepare(folding.models)
            rebuild(folding.events, old, "new projector version", progress=progress)
        elif folding.advance([live[name].id for name in projectors], end, progress):
            return end


def _is_usable(generation: Generation | None, head: Head) -> bool:
    """Whether a tail can be folded over it. Raises Unavailable where catching up would not help."""
    if generation is None:
        return False
    _check_not_ahead(generation, head)
    is_current = generation.version == PROJECTORS[generation.projector].version
    return is_current and generation.halted_at is None


def _check_not_ahead(generation: Generation, head: Head) -> None:
    """Raises Unavailable if it is from a newer release, or has seen more than the log holds."""
    name = generation.projector
    if generation.version > PROJECTORS[name].version:
        raise Unavailable(
            f"the {name} projection was built by a newer release; upgrade cue-ledger, "
            "or run `cue-ledger rebuild` with this one"
        )
    if generation.position > head.position:
        raise Unavailable(
            f"the log ends at position {head.position}, but the {name} projection has seen "
            f"{generation.position}: the log was cut short; see `cue-ledger verify`"
        )
