"""Appending: dense positions in commit order, a hash chain, and harmless retries.

Both databases take the append lock first and hold it to the commit. A sequence would let a later
position commit earlier, and a reader at the tail would then miss events.
"""

import sqlite3
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace

from ledger.domain.erasure import erased
from ledger.domain.errors import Conflict, ReadOnly
from ledger.domain.events import CaseRecorded, Event, decode, encode
from ledger.store.chain import Draft, Head, link
from ledger.store.clock import now_us
from ledger.store.database import Database
from ledger.store.log import LogReader

_KEY_TAKEN = "CL409"
_NOT_READ_COMMITTED = "CL412"


class KeyTaken(Conflict):
    """The draft at `index` has the key of an event with other content."""

    def __init__(self, index: int) -> None:
        super().__init__("the log already holds this event with other content")
        self.index = index


def draft(event: Event, position: int = 0) -> Draft:
    data = encode(event)
    key, question = event.key(data, position), event.question_digest()
    return Draft(event.type, event.version_needed(), key, question, data)


def append(database: Database, drafts: Sequence[Draft]) -> list[int]:
    """In a transaction of its own. Gives each draft's position."""
    try:
        return _append(database, drafts)
    except KeyTaken:
        with database.reading() as connection:
            drafts = as_stored(LogReader(connection), drafts)
    return _append(database, drafts)


def as_stored(log: LogReader, drafts: Sequence[Draft]) -> list[Draft]:
    """A retry is a retry still if the log holds less of the event, and it adds no text.

    The event may have been erased since, or have been recorded with no worked solution.
    """
    known = log.with_keys([each.key for each in drafts])

    def stored(each: Draft) -> Draft:
        if each.key not in known:
            return each
        event, held = decode(each.type, each.schema_version, each.data), known[each.key].event
        is_retry = held in (erased(event), _without_solution(event))
        return each._replace(data=encode(held)) if is_retry else each

    return list(map(stored, drafts))


def _without_solution(event: Event) -> Event:
    if not isinstance(event, CaseRecorded):
        return event
    return replace(event, case=replace(event.case, solution=None))


def _append(database: Database, drafts: Sequence[Draft]) -> list[int]:
    """On the bare driver, which is several times faster for a single event."""
    if database.is_postgres:
        try:
            return _append_in_one_call(database, drafts)
        except ReadOnly:  # perhaps only that session was, and it has been dropped
            return _append_in_one_call(database, drafts)
    with database.turn(), database.guarded():
        pooled = database.engine.raw_connection()
        try:
            connection: Any = pooled.driver_connection
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return _sqlite(connection, drafts)
        finally:
            pooled.close()


def append_within(connection: sa.Connection, drafts: Sequence[Draft]) -> list[int]:
    """As part of a transaction that holds the append lock."""
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "postgresql":
        return _postgres(driver.cursor(), drafts, 0)
    return _sqlite(driver, drafts)


def _append_in_one_call(database: Database, drafts: Sequence[Draft]) -> list[int]:
    """The server locks, writes and commits unaided, so a client that stalls holds nothing."""
    import psycopg

    with database.guarded():
        pooled, cursor = database.borrow_cursor()
        try:
            positions = _postgres(cursor, drafts, database.wait_ms)
        except BaseException as error:
            broken = cursor.connection.broken
            if broken:
                pooled.invalidate()
            pooled.close()
            if not isinstance(error, psycopg.Error):
                raise
            if not broken and error.sqlstate != _NOT_READ_COMMITTED:
                raise
        else:
            database.give_back(pooled, cursor)
            return positions
    # Trying again is safe even if the first try did commit: it then counts as a retry.
    with database.writing(append_lock=True) as fresh:
        return append_within(fresh, drafts)


def _postgres(cursor: Any, drafts: Sequence[Draft], wait_ms: int) -> list[int]:
    import psycopg

    lines = "\n".join([each.line() for each in drafts])
    try:
        cursor.execute(
            "SELECT ledger_append(%s::bigint, %s::integer, %s)", (now_us(), wait_ms, lines)
        )
    except psycopg.Error as error:
        if error.sqlstate == _KEY_TAKEN:
            raise KeyTaken(int(error.diag.message_detail or 0)) from None
        raise
    positions: list[int] = cursor.fetchone()[0]
    return positions


def _sqlite(connection: sqlite3.Connection, drafts: Sequence[Draft]) -> list[int]:
    try:
        return _insert_new(connection, drafts, {})
    except sqlite3.IntegrityError:  # a key is taken; the drafts before it are in, and stay
        found = connection.execute(
            "SELECT key, position, data FROM ledger_events"
            " WHERE key IN (SELECT value FROM json_each(?))",
            [encode([each.key for each in drafts])],
        )
        return _insert_new(connection, drafts, {key: (at, data) for key, at, data in found})


def _insert_new(
    connection: sqlite3.Connection, drafts: Sequence[Draft], known: dict[str, tuple[int, str]]
) -> list[int]:
    """`known` has the position and the data of the keys that the log is known to hold."""
    last = connection.execute(
        "SELECT position, recorded_us, hash FROM ledger_events ORDER BY position DESC LIMIT 1"
    ).fetchone()
    position, recorded_us, previous = last or Head()
    recorded_us = max(recorded_us, now_us())  # time never runs backwards along the log
    rows, positions = [], []
    for index, each in enumerate(drafts):
        if each.key not in known:
            position += 1
            previous = link(previous, position, recorded_us, each)
            rows.append((position, recorded_us, *each, previous))
            known[each.key] = (position, each.data)
        at, data = known[each.key]
        if data != each.data:
            raise KeyTaken(index)
        positions.append(at)
    connection.executemany("INSERT INTO ledger_events VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    return positions
