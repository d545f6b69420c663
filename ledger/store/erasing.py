"""The one way in which a row of the log changes: its text gives way to what erasure leaves."""

import time
from collections.abc import Sequence

import sqlalchemy as sa

from ledger.domain.errors import Unavailable
from ledger.domain.events import encode
from ledger.store.chain import EventRow
from ledger.store.database import Database
from ledger.store.guards import restore_guards

_TRY_MS = 300


def overwrite(connection: sa.Connection, rows: Sequence[EventRow]) -> None:
    """Put these rows in place. The log's last event must be the erasure that names them."""
    changes = [(row.position, row.schema_version, row.data) for row in rows]
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.ledger_erase(encode(changes))))
        return
    # No other connection ever sees the trigger gone, since it is back before the commit.
    connection.exec_driver_sql("DROP TRIGGER IF EXISTS ledger_events_no_update")
    connection.exec_driver_sql(
        "UPDATE ledger_events SET schema_version = ?, data = ? WHERE position = ?",
        [(version, data, position) for position, version, data in changes],
    )
    restore_guards(connection)


def scrub(database: Database) -> None:
    """Rewrite a SQLite file, whose free pages and write-ahead log still hold the old bytes."""
    if database.is_postgres:
        return
    with database.turn(), database.guarded(), database.engine.connect() as connection:
        connection.exec_driver_sql("VACUUM")
    deadline = time.monotonic() + database.wait_ms / 1000
    while not _empty_write_ahead_log(database):
        if time.monotonic() > deadline:
            raise Unavailable(
                f"the text is erased from database {database.name}, but an open transaction keeps "
                "its old bytes in the file; end that, and erase again"
            )
        time.sleep(_TRY_MS / 1000)


def _empty_write_ahead_log(database: Database) -> bool:
    """One short try, since it keeps writers out while it waits for readers.

    A rebuild is both at once, so a long wait would stop it, and every other writer with it.
    """
    with database.turn(), database.guarded(), database.engine.connect() as connection:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {_TRY_MS}")
        try:
            is_busy, *_ = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {database.wait_ms}")
    return not is_busy
