"""The Ledger class. Each module of this package holds one group of its methods."""

import os
from datetime import datetime
from typing import Self

from ledger.domain.errors import InvalidInput, ReadOnly
from ledger.engine.reading import Engine
from ledger.engine.schema import prepare
from ledger.facade.cautions import Cautions
from ledger.facade.comparing import Comparisons
from ledger.facade.cues import CueQueries
from ledger.facade.deciding import Deciding
from ledger.facade.erasing import Erasing
from ledger.facade.governing import Governing
from ledger.facade.proposals import ProposalQueries
from ledger.facade.recording import Recording
from ledger.facade.records import RecordQueries
from ledger.facade.runs import RunQueries
from ledger.facade.serving import PendingQueries, Serving
from ledger.facade.upkeep import Upkeep
from ledger.facade.watching import DriftQueries, Watching
from ledger.store.clock import to_us
from ledger.store.database import Database
from ledger.store.migrating import stored_format


class LedgerView(
    DriftQueries,
    PendingQueries,
    CueQueries,
    RunQueries,
    RecordQueries,
    Comparisons,
    Cautions,
    ProposalQueries,
):
    """A ledger's queries, without its writes."""


class Ledger(LedgerView, Recording, Governing, Deciding, Serving, Watching, Erasing, Upkeep):
    """One open ledger, safe to share between threads. Every read sees every earlier write."""

    @classmethod
    def open(
        cls,
        address: str | os.PathLike[str] | None = None,
        *,
        create: bool = True,
        stall_seconds: float = 15,
    ) -> Self:
        """Open a ledger, creating or migrating it if need be. A read-only one is left as it is.

        Args:
            address: A SQLite path, a postgresql:// URL, or `:memory:` for a throwaway ledger. By
                default CUE_LEDGER_DB, or else `ledger.db`.
            create: If false, a missing SQLite file is an error.
            stall_seconds: How long this process may sit idle on a lock. It waits four times as long
                for one.

        Raises:
            InvalidInput: The address is malformed.
            Unavailable: The database cannot be reached, or is from a newer release.

        Example:
            with Ledger.open("ledger.db") as ledger: ...
        """
        if address is None:
            address = os.environ.get("CUE_LEDGER_DB") or "ledger.db"
        database = Database(address, create=create, stall_seconds=stall_seconds)
        try:
            try:
                prepare(database)
            except ReadOnly:
                # Every format so far has the same log, and reads can do with that alone.
                if stored_format(database) is None:
                    raise
        except BaseException:
            database.close()
            raise
        return cls(Engine(database))

    def as_of(self, moment: int | datetime) -> LedgerView:
        """The ledger's queries, as they would have answered at an earlier moment.

        Its first query replays the log that far into a temporary file, which `close` removes.

        Args:
            moment: A log position, or a time, which is UTC unless it has a zone.

        Raises:
            InvalidInput: The log does not reach that position.
        """
        with self._engine.reading() as view:
            end = view.log.position_at(to_us(moment)) if isinstance(moment, datetime) else moment
            if type(end) is not int or end < 0:
                raise InvalidInput(f"give a log position or a datetime, not {moment!r}")
            if end > view.log.end:
                raise InvalidInput(f"the log ends at position {view.log.end}, before {end}")
        return LedgerView(Engine(self._engine.database, end))
