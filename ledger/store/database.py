"""Connections and the three kinds of transaction."""

import os
import shutil
import tempfile
import threading
import time
import weakref
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ledger.domain.errors import InvalidInput, LedgerError, ReadOnly, Unavailable
from ledger.domain.events import encode
from ledger.store.address import connect, may_write

APPEND_LOCK = 0x6375656C6564  # the same number is in the `ledger_append` function
_WAITS_PER_STALL = 4
_READ_ONLY_TRANSACTION, _NO_PRIVILEGE, _UNTRANSLATABLE = "25006", "42501", "22P05"
_MOST_STALL_SECONDS = 86_400
_SQLITE_POOLS: weakref.WeakSet[sa.Engine] = weakref.WeakSet()


class Database:
    """`stall_seconds` bounds how long an idle holder keeps a lock on PostgreSQL.

    Others wait four times as long for it. SQLite cannot evict a holder, so there they then fail.
    `:memory:` is a throwaway SQLite file, because several connections must share it.
    `batch_events` is how many events are folded and stored at a time.
    """

    batch_events = 16_384
    _gives_way = False

    def __init__(
        self, address: str | os.PathLike[str], *, create: bool = True, stall_seconds: float = 15
    ) -> None:
        if not 0.001 <= stall_seconds <= _MOST_STALL_SECONDS:
            raise InvalidInput(f"stall_seconds must be from 0.001 to {_MOST_STALL_SECONDS:,}")
        folder = tempfile.mkdtemp("-cue-ledger") if address == ":memory:" else None
        self._remove_folder = weakref.finalize(self, _remove, folder, os.getpid())
        self._wait_seconds = stall_seconds * _WAITS_PER_STALL
        self.engine, self.name, self.address = connect(
            f"{folder}/scratch.db" if folder else address,
            create=create or bool(folder),
            wait_seconds=self._wait_seconds,
            durable=not folder,
        )
        self.is_postgres = self.engine.dialect.name == "postgresql"
        if not self.is_postgres:
            _SQLITE_POOLS.add(self.engine)
        self.wait_ms = int(self._wait_seconds * 1000)
        self._stall_ms = int(stall_seconds * 1000)
        self._pid, self._closed = os.getpid(), False
        self._turn = threading.Lock()
        self._idle_cursors: list[tuple[sa.PoolProxiedConnection, Any]] = []
        self._errors = (
            sa.exc.DBAPIError,
            sa.exc.TimeoutError,
            self.engine.dialect.loaded_dbapi.Error,
        )

    def close(self) -> None:
        """Close its connections. A throwaway file is removed."""
        self._closed = True
        self._drop_connections()
        self._remove_folder()

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """One consistent snapshot, which blocks no writer."""
        begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if self.is_postgres else "BEGIN"
        return self._transaction(begin)

    @contextmanager
    def writing(self, *, append_lock: bool = False) -> Iterator[sa.Connection]:
        """On SQLite every writer holds the append lock."""
        begin = "BEGIN IMMEDIATE"
        if self.is_postgres:
            begin = (
                "BEGIN ISOLATION LEVEL READ COMMITTED;"
                f"SET LOCAL idle_in_transaction_session_timeout = {self._stall_ms};"
                f"SET LOCAL lock_timeout = {self.wait_ms};"
            )
            if append_lock:
                begin += f"SELECT pg_advisory_xact_lock({APPEND_LOCK})"
        with self.turn(), self._transaction(begin) as connection:
            locked = time.monotonic()
            yield connection
        if self._gives_way:
            time.sleep(time.monotonic() - locked)

    def give_way_to_other_writers(self) -> None:
        """On SQLite, write in small batches, and leave the lock free for half of the time.

        Another process polls for the lock, and would never get it between two batches.
        """
        if not self.is_postgres:
            self.batch_events, self._gives_way = 256, True

    def check_writable(self) -> None:
        """Raise ReadOnly if a write would fail. It changes nothing, and waits for no lock."""
        if self.is_postgres:
            with self.writing() as connection:
                connection.exec_driver_sql("UPDATE ledger_generations SET id = DEFAULT WHERE false")
        elif not may_write(Path(self.address)):
            raise ReadOnly(f"database {self.name}: the file or its folder cannot be written")

    def borrow_cursor(self) -> tuple[sa.PoolProxiedConnection, Any]:
        """A PostgreSQL cursor of the driver's own, with its connection.

        One is kept ready between appends. Taking a connection from the pool and making a cursor
        costs about 0.1 ms, a fifth of a `record_case`, and no setting of the pool avoids that.
        """
        try:
            return self._idle_cursors.pop()
        except IndexError:
            pooled = self.engine.raw_connection()
            return pooled, pooled.cursor()

    def give_back(self, pooled: sa.PoolProxiedConnection, cursor: Any) -> None:
        """Keep what `borrow_cursor` gave, or return it to the pool if one is kept already."""
        if self._idle_cursors or self._closed:
            pooled.close()
        else:
            self._idle_cursors.append((pooled, cursor))

    def turn(self) -> AbstractContextManager[object]:
        """SQLite's waiters poll, and starve under load, so this process's threads queue first."""
        self._check_process()
        return nullcontext() if self.is_postgres else self._queue()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turns the drivers' errors into one that names the database and holds no password."""
        self._check_process()
        try:
            yield
        except self._errors as error:
            raise self._meaning(getattr(error, "orig", error)) from None

    def _meaning(self, error: BaseException) -> LedgerError:
        cause = str(error).strip().partition("\n")[0]
        code = getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", "")
        if code == _UNTRANSLATABLE:
            return InvalidInput(f"database {self.name} cannot hold this text: {cause}")
        if code == _READ_ONLY_TRANSACTION:
            # A session stays read-only after its database is writable again.
            self._drop_connections()
        if code == _NO_PRIVILEGE:
            cause += " (after an upgrade, the owner runs `cue-ledger rebuild` and roles.sql again)"
        if code in (_READ_ONLY_TRANSACTION, _NO_PRIVILEGE) or code.startswith("SQLITE_READONLY"):
            return ReadOnly(f"database {self.name}: {cause}")
        return Unavailable(f"database {self.name}: {cause}")

    def _drop_connections(self) -> None:
        while self._idle_cursors and self._pid == os.getpid():
            self._idle_cursors.pop()[0].close()
        self.engine.dispose(close=self._pid == os.getpid())

    @contextmanager
    def _queue(self) -> Iterator[None]:
        if not self._turn.acquire(timeout=self._wait_seconds):
            raise Unavailable(f"database {self.name}: database is locked")
        try:
            yield
        finally:
            self._turn.release()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sa.Connection]:
        with self.guarded(), self.engine.connect() as connection:
            try:
                connection.exec_driver_sql(begin)
            except sa.exc.DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                connection.rollback()  # the server restarted since this connection was pooled
                connection.exec_driver_sql(begin)
            try:
                yield connection
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                with suppress(sa.exc.SQLAlchemyError):
                    connection.exec_driver_sql("ROLLBACK")
                raise

    def _check_process(self) -> None:
        if self._closed:
            raise Unavailable(f"the ledger at {self.name} is closed")
        if self._pid != os.getpid():  # a forked child must not share its parent's connections
            self.engine.dispose(close=False)
            self._pid, self._turn, self._idle_cursors = os.getpid(), threading.Lock(), []


def _remove(folder: str | None, owner_pid: int) -> None:
    if folder and owner_pid == os.getpid():
        shutil.rmtree(folder, ignore_errors=True)


def _close_idle_sqlite() -> None:
    """A child inherits SQLite's note of the file locks held, but not the locks.

    So even its own new connections would take none, and the parent, closing, would delete the
    write-ahead log under it, along with events that the child had been told were safe.
    """
    for engine in _SQLITE_POOLS.copy():
        engine.dispose()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_idle_sqlite)


class _Untyped(sa.types.UserDefinedType[str]):
    """A parameter that goes with no type, so that PostgreSQL reads an array in it just once.

    It would parse one that is cast from text again for every row that it scans.
    """

    cache_ok = True


def one_of(dialect: str, column: sa.ColumnElement[Any], name: str) -> sa.ColumnElement[bool]:
    """IN, with one parameter however many values there are. `listed` gives its value."""
    values = sa.bindparam(name, type_=_Untyped())
    if dialect == "postgresql":
        element = column.type.python_type
        kind: Any = {int: sa.BigInteger(), bool: sa.Boolean()}.get(element, sa.Text())
        return column == sa.any_(sa.cast(values, sa.ARRAY(kind)))
    return column.in_(sa.select(sa.column("value")).select_from(sa.func.json_each(values)))


def listed(dialect: str, values: Collection[Any]) -> str:
    """The values as a JSON array, or as a PostgreSQL array, which psycopg is slow to make."""
    text = encode(list(values))
    if dialect != "postgresql":
        return text
    if "\\" not in text:  # with no escapes, the two differ only in their brackets
        return "{" + text[1:-1] + "}"
    quoted = (str(each).replace("\\", "\\\\").replace('"', '\\"') for each in values)
    return "{" + ",".join(f'"{each}"' for each in quoted) + "}"


def starts_with(column: sa.ColumnElement[str], name: str) -> sa.ColumnElement[bool]:
    """The column starts with the parameter. As a range, so that an index serves it."""
    prefix = sa.bindparam(name, type_=sa.Text())
    return sa.and_(column >= prefix, column < prefix + sa.literal_column("'\x7f'"))
