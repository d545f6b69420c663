"""What the database can do at best: ready-made JSON into a table with no index, chain or lock."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from time import perf_counter

import psycopg

from ops.bench.workload import Item


def append(db: str, items: Sequence[Item], batch: int) -> float:
    """A bare INSERT for one row; for more, binary COPY or SQLite's `executemany`."""
    rows = [(json.dumps(item),) for item in items]
    batches = [rows[at : at + batch] for at in range(0, len(rows), batch)]
    return (_postgres if "://" in db else _sqlite)(db, batches)


def _postgres(db: str, batches: list[list[tuple[str]]]) -> float:
    with psycopg.connect(db, autocommit=True) as connection:
        connection.execute("CREATE TABLE bare (data text)")
        start = perf_counter()
        for rows in batches:
            if len(rows) == 1:
                connection.execute("INSERT INTO bare VALUES (%s)", rows[0])
                continue
            with connection.cursor().copy("COPY bare FROM STDIN (FORMAT BINARY)") as copy:
                for row in rows:
                    copy.write_row(row)
        return perf_counter() - start


def _sqlite(db: str, batches: list[list[tuple[str]]]) -> float:
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE bare (data text)"
        )
        start = perf_counter()
        for rows in batches:
            with connection:
                connection.executemany("INSERT INTO bare VALUES (?)", rows)
        return perf_counter() - start
