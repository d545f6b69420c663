"""Reads that see every earlier write: the projections catch up first, or the read fails."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property

import sqlalchemy as sa

from ledger.domain.errors import Unavailable
from ledger.domain.events import Event
from ledger.engine.folding import Folding, Progress
from ledger.engine.rebuilding import rebuild, scratch
from ledger.projections import PROJECTORS
from ledger.projections.history import History
from ledger.store import generations
from ledger.store.append import append_within, draft
from ledger.store.database import Database
from ledger.store.generations import Generation
from ledger.store.log import LogReader, head_of
from ledger.store.rows import StoredRows


@dataclass
class View:
    """One snapshot of the rows, and of the log as far as the first projector named has got."""

    connection: sa.Connection
    live: dict[str, Generation]
    log: LogReader

    def rows(self, projector: str) -> StoredRows:
        return StoredRows(self.connection, self.live[projector].id)

    @cached_property
    def history(self) -> History:
        return History(self.log)

    def append(self, *events: Event) -> None:
        """Add events to the log, in a view that `Engine.appending` gave."""
        if events:
            drafts = [draft(event, at) for at, event in enumerate(events, self.log.end + 1)]
            append_within(self.connection, drafts)


class Engine:
    """With `end`, it shows the log as it was at that position, replayed into a scratch file."""

    def __init__(self, database: Database, end: int | None = None) -> None:
        self.database, self._end = database, end
        self._models = database if end is None else scratch()
        self._folding = Folding(database, self._models)

    def close(self) -> None:
        self._models.close()

    @contextmanager
    def reading(self, *projectors: str, progress: Progress | None = None) -> Iterator[View]:
        # The head is taken once: under a steady load of writes it would never be reached.
        needed = self._end
        while True:
            with ExitStack() as stack:
                connection = events = stack.enter_context(self._models.reading())
                if self._models is not self.database:
                    events = stack.enter_context(self.database.reading())
                head = head_of(events).position
                needed = head if needed is None else needed
                live = _checked(generations.live(connection), projectors, head)
                if len(live) == len(projectors) and all(
                    g.position >= needed and g.version == PROJECTORS[name].version
                    for name, g in live.items()
                ):
                    end = live[projectors[0]].position if projectors else needed
                    yield View(connection, live, LogReader(events, end))
                    return
            self._catch_up(projectors, live, needed, progress)

    @contextmanager
    def appending(self, *projectors: str) -> Iterator[View]:
        """A view under the append lock, so what is checked in it still holds at the commit."""
        while True:
            if projectors:
                with self.reading(*projectors):
                    pass  # the long part of catching up is done without the lock
            with self.database.writing(append_lock=True) as connection:
                reader = LogReader(connection)
                live = generations.live(connection) if projectors else {}
                ids = [live[name].id for name in projectors]
                reached: int | None = -1 if ids else reader.end
                while reached is not None and reached < reader.end:
                    reached = self._folding.one_batch(connection, ids, reader.end)
                if reached is not None:
                    yield View(connection, live, reader)
                    return

    def _catch_up(
        self,
        projectors: Collection[str],
        live: dict[str, Generation],
        end: int,
        progress: Progress | None,
    ) -> None:
        if outdated := [name for name, g in live.items() if g.version < PROJECTORS[name].version]:
            rebuild(self.database, outdated, "new projector version", progress=progress)
        elif len(live) < len(projectors):
            with self._models.writing(append_lock=True) as connection:
                for name in sorted(PROJECTORS.keys() - generations.live(connection).keys()):
                    generations.create(connection, name, PROJECTORS[name].version, "live")
        else:
            start = min(generation.position for generation in live.values())
            self._folding.advance([g.id for g in live.values()], end, progress, start=start)


def _checked(
    live: dict[str, Generation], projectors: Collection[str], head: int
) -> dict[str, Generation]:
    wanted = {name: live[name] for name in projectors if name in live}
    for name, generation in wanted.items():
        if generation.version > PROJECTORS[name].version:
            raise Unavailable(
                f"the {name} projection was built by a newer release; upgrade cue-ledger, "
                "or run `cue-ledger rebuild` with this one"
            )
        if generation.position > head:
            raise Unavailable(
                f"the log ends at position {head}, but the {name} projection has seen "
                f"{generation.position}: the log was cut short; see `cue-ledger verify`"
            )
    return wanted
