"""Looking after a ledger: status, rebuilds, verification, and moving the log."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ledger.domain.errors import InvalidInput, Unavailable
from ledger.domain.events import (
    EVENT_TYPES,
)
from ledger.domain.text import check_name
from ledger.engine.folding import Progress
from ledger.engine.rebuilding import rebuild
from ledger.engine.transfer import export_lines, restore_lines
from ledger.engine.verifying import Verification, verify
from ledger.facade.base import Handle, check_count
from ledger.projections import PROJECTORS
from ledger.store import generations, rebuilds
from ledger.store.chain import Head
from ledger.store.clock import to_time, to_us
from ledger.store.log import head_of
from ledger.store.rebuilds import Rebuild


@dataclass(frozen=True)
class ProjectorStatus:
    """How far a projection is stored. `lag` is in events, which reads fold in memory.

    A halted projector names the event that it cannot read, and why.
    """

    name: str
    version: int
    position: int
    lag: int
    halted_at: int | None
    halted_because: str | None


@dataclass(frozen=True)
class Status:
    """The database's name, the log's last position and hash, and how the projections stand."""

    database: str
    position: int
    head: str
    projectors: tuple[ProjectorStatus, ...]
    last_rebuild: Rebuild | None


@dataclass(frozen=True)
class LogEntry:
    """One event as the log has it. `data` is its JSON, parsed."""

    position: int
    recorded: datetime
    type: str
    schema_version: int
    data: Any
    hash: str


class Upkeep(Handle):
    """Looking after a ledger."""

    def status(self) -> Status:
        """The head of the log, how far each projection is stored, and the last rebuild."""
        database = self._engine.database
        with database.reading() as connection:
            head, live = head_of(connection), generations.live(connection)
            last = rebuilds.latest(connection, 1)
        projectors = tuple(
            ProjectorStatus(
                name,
                g.version,
                g.position,
                head.position - g.position,
                g.halted_at,
                g.halted_because,
            )
            if (g := live.get(name))
            else ProjectorStatus(name, projector.version, 0, head.position, None, None)
            for name, projector in PROJECTORS.items()
        )
        return Status(database.name, head.position, head.hash, projectors, next(iter(last), None))

    def check_writable(self) -> None:
        """Check that recording would work now. It writes nothing, and waits for no lock.

        Raises:
            Unavailable: The database cannot be reached, or is read-only.
        """
        self._engine.database.check_writable()

    def revision(self) -> int:
        """Rises with each act that can change a figure about cases already recorded.

        A figure that is cached under it, and under its own cases, never goes stale.
        """
        acts = [kind.prefix for kind in EVENT_TYPES.values() if kind.revises]
        with self._engine.reading() as view:
            return sum(map(view.log.count, acts))

    def catch_up(self, *, progress: Progress | None = None, views_only: bool = False) -> int:
        """Store every projection as far as the head, which the SQL views need. Queries do not.

        Args:
            progress: Called now and then with the position reached, and the end.
            views_only: Store only those behind the SQL views, which takes half as long.

        Returns:
            The position that it reached.

        Raises:
            ProjectorHalted: An event cannot be read.
            Unavailable: There is something to store, and the database cannot be written.
        """
        names = [name for name, each in PROJECTORS.items() if each.views or not views_only]
        return self._engine.catch_up(names, progress)

    def rebuild(
        self, projectors: Sequence[str] | None = None, *, progress: Progress | None = None
    ) -> Rebuild:
        """Replay the log into new projections, and switch to them. Writes and reads go on.

        Args:
            projectors: Their names, as `status` lists them. By default, all.
            progress: Called now and then with the position reached, and the end.

        Returns:
            How it ended, with any drift between the old rows and the replay.

        Raises:
            InvalidInput: No projector has one of the names.
            ProjectorHalted: An event cannot be read.
        """
        names = sorted(set(projectors or PROJECTORS))
        if unknown := [name for name in names if name not in PROJECTORS]:
            raise InvalidInput(
                f"no projector is named {unknown[0]!r}; there are {', '.join(PROJECTORS)}"
            )
        done = rebuild(self._engine.database, names, "requested", progress=progress)
        assert done is not None
        return done

    def rebuild_once(
        self, tick: datetime, *, cause: str = "scheduled", progress: Progress | None = None
    ) -> Rebuild | None:
        """Rebuild everything for one tick of a schedule, unless some process already has.

        Args:
            tick: The scheduled time. Processes that share a schedule give the same one.
            cause: What the history of rebuilds says of it.
            progress: Called now and then with the position reached, and the end.

        Returns:
            As `rebuild`, or None if the tick was taken.
        """
        names, cause = sorted(PROJECTORS), check_name("cause", cause)
        return rebuild(self._engine.database, names, cause, tick_us=to_us(tick), progress=progress)

    def rebuilds(self, *, limit: int = 20) -> list[Rebuild]:
        """The history of rebuilds, newest first.

        Args:
            limit: The most to give.
        """
        check_count("limit", limit)
        with self._engine.database.reading() as connection:
            return rebuilds.latest(connection, limit)

    def verify(self, *, head: str | None = None, progress: Progress | None = None) -> Verification:
        """Check the hash chain, the log's guards, the views, and the projections against a replay.

        Args:
            head: A hash that you noted earlier, which the log must still hold.
            progress: Called now and then with the position reached, and the end.

        Returns:
            What it found. A fault in the ledger is a result, and not an error.

        Raises:
            InvalidInput: `head` is not a whole hash.
        """
        known = head and head.strip().lower()
        if known is not None and (len(known) != 64 or known.strip("0123456789abcdef")):
            raise InvalidInput("head must be a whole hash: 64 hexadecimal digits")
        with suppress(Unavailable):  # whatever stops it, the checks below name the cause
            self.catch_up(progress=progress)
        return verify(self._engine.database, known, progress)

    def events(self, *, after: int = 0, limit: int = 100) -> list[LogEntry]:
        """A page of the log. Positions are dense and in commit order, so paging misses nothing.

        Args:
            after: The position to go on from.
            limit: The most to give.
        """
        check_count("after", after)
        check_count("limit", limit)
        with self._engine.reading() as view:
            rows = view.log.rows(after, limit)
        return [
            LogEntry(
                r.position,
                to_time(r.recorded_us),
                r.type,
                r.schema_version,
                _parsed(r.data),
                r.hash,
            )
            for r in rows
        ]

    def export_events(self) -> Iterator[str]:
        """The whole log as JSON Lines, each line with its line break. `restore` takes it.

        Raises:
            Unavailable: An erasure changed the log while it was being read.
        """
        return export_lines(self._engine.database)

    def restore(self, lines: Iterable[str | bytes]) -> Head:
        """Load an export into an empty ledger, checking its chain: all of it, or none.

        Args:
            lines: What `export_events` gave, such as an open file.

        Returns:
            The head, to compare with the original's.

        Raises:
            Conflict: The ledger already has events.
            InvalidInput: A line is damaged, missing or out of place.
        """
        return restore_lines(self._engine.database, lines)


def _parsed(data: str) -> Any:
    """An event that halts a projector must still be there to look at."""
    try:
        return json.loads(data)
    except ValueError:
        return data
