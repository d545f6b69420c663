"""Checked rows, kept on disk, so that a file of any size is read in bounded memory."""

import pickle
import sqlite3
import weakref
from collections.abc import Iterator
from typing import Generic, TypeVar

from ledger import Unavailable

T = TypeVar("T")


class Spool(Generic[T]):
    """Values in the order added, each under a key of its own."""

    def __init__(self) -> None:
        # SQLite unlinks a nameless database at once, so not even kill -9 leaves a file behind.
        self._db = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._db.close)
        self._db.execute("PRAGMA journal_mode = OFF")
        self._db.execute("CREATE TABLE item (key TEXT UNIQUE, value BLOB)")
        self._db.execute("CREATE TABLE tally (key TEXT PRIMARY KEY, n INTEGER) WITHOUT ROWID")
        self._size = 0

    def add(self, key: str, value: T) -> bool:
        """False, and nothing is added, if the key is taken."""
        sql = "INSERT OR IGNORE INTO item VALUES (?, ?)"
        added = self._write(sql, key, pickle.dumps(value)).rowcount
        self._size += added
        return bool(added)

    def tally(self, key: str) -> int:
        """How many times this has been called with the key, this call included."""
        self._write("INSERT INTO tally VALUES (?, 1) ON CONFLICT (key) DO UPDATE SET n = n+1", key)
        return int(self._db.execute("SELECT n FROM tally WHERE key = ?", (key,)).fetchone()[0])

    def get(self, key: str) -> T | None:
        row = self._db.execute("SELECT value FROM item WHERE key = ?", (key,)).fetchone()
        return pickle.loads(row[0]) if row else None

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[T]:
        for (value,) in self._db.execute("SELECT value FROM item ORDER BY rowid"):
            yield pickle.loads(value)

    def _write(self, sql: str, *values: object) -> sqlite3.Cursor:
        try:
            return self._db.execute(sql, values)
        except sqlite3.OperationalError as error:
            raise Unavailable(f"cannot write a temporary file ({error}); see TMPDIR") from None
