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
    """`lag` is in events. A halted projector names the event that it cannot read."""

    name: str
    version: int
    position: int
    lag: int
    halted_at: int | None
    halted_because: str | None


@dataclass(frozen=True)
class Status:
    database: str
    position: int
    head: str
    projectors: tuple[ProjectorStatus, ...]
    last_rebuild: Rebuild | None


@dataclass(frozen=True)
class LogEntry:
    position: int
    recorded: datetime
    type: str
    schema_version: int
    data: Any
    hash: str


class Upkeep(Handle):
    def status(self) -> Status:
        """As things stand: unlike other reads, it does not catch up first."""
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

    def catch_up(self, *, progress: Progress | None = None) -> int:
        """Fold what is new, and give the position. Reads do this unasked; SQL views cannot."""
        return self._engine.catch_up(PROJECTORS, progress)

    def rebuild(
        self, projectors: Sequence[str] | None = None, *, progress: Progress | None = None
    ) -> Rebuild:
        """Replay into a new generation, report any drift, and switch. Writes and reads go on."""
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
        """Rebuild for one tick of a schedule. None if any process has already taken that tick."""
        names, cause = sorted(PROJECTORS), check_name("cause", cause)
        return rebuild(self._engine.database, names, cause, tick_us=to_us(tick), progress=progress)

    def rebuilds(self, *, limit: int = 20) -> list[Rebuild]:
        """Newest first."""
        check_count("limit", limit)
        with self._engine.database.reading() as connection:
            return rebuilds.latest(connection, limit)

    def verify(self, *, head: str | None = None, progress: Progress | None = None) -> Verification:
        """Check the chain, and the projections against a replay. The log must hold `head`."""
        known = head and head.strip().lower()
        if known is not None and (len(known) != 64 or known.strip("0123456789abcdef")):
            raise InvalidInput("head must be a whole hash: 64 hexadecimal digits")
        with suppress(Unavailable):  # whatever stops it, the checks below name the cause
            self.catch_up(progress=progress)
        return verify(self._engine.database, known, progress)

    def events(self, *, after: int = 0, limit: int = 100) -> list[LogEntry]:
        """A page of the log. Positions are dense and in commit order, so paging misses nothing."""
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
        """The whole log as JSON Lines, each line with its line break."""
        return export_lines(self._engine.database)

    def restore(self, lines: Iterable[str | bytes]) -> Head:
        """Load an export into an empty ledger, checking the chain: all of it, or none."""
        return restore_lines(self._engine.database, lines)


def _parsed(data: str) -> Any:
    """An event that halts a projector must still be there to look at."""
    try:
        return json.loads(data)
    except ValueError:
        return data
