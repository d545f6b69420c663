"""One generation of the read models."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any, Protocol, TypeVar

import sqlalchemy as sa

from ledger.domain.events import encode
from ledger.store.database import Database, one_of, starts_with
from ledger.store.tables import metadata

R = TypeVar("R", bound=tuple[Any, ...], covariant=True)
_DELETE_AT_ONCE = 20_000


class Named(Protocol[R]):
    @property
    def name(self) -> str: ...

    @property
    def row(self) -> type[R]: ...


class StoredRows:
    def __init__(self, connection: sa.Connection, generation: int) -> None:
        self._connection, self._generation = connection, generation

    def get(self, table: Named[R], keys: Collection[Any]) -> dict[Any, R]:
        query = self._select(table, {"key": list(keys)})
        return {row[0]: row for row in self._fetch(table, query)}

    def find(
        self,
        table: Named[R],
        *,
        order: str = "key",
        limit: int | None = None,
        offset: int = 0,
        after: int | None = None,
        before: int | None = None,
        key_prefix: str | None = None,
        **where: Any,
    ) -> list[R]:
        query, columns = self._select(table, where), metadata.tables[table.name].c
        if query is None:
            return []
        if after is not None:
            query = query.where(columns.key > after)
        if before is not None:
            query = query.where(columns.key < before)
        if key_prefix is not None:
            query = query.where(starts_with(columns.key, key_prefix))
        column = columns[order.lstrip("-")]
        query = query.order_by(column.desc() if order.startswith("-") else column)
        return self._fetch(table, query.limit(limit).offset(offset or None))

    def count(self, table: Named[R], **where: Any) -> int:
        query = self._select(table, where)
        counting = None if query is None else query.with_only_columns(sa.func.count())
        return 0 if counting is None else self._connection.execute(counting).scalar_one()

    def distinct(
        self, table: Named[R], *columns: str, but_for_runs: Collection[str] = (), **where: Any
    ) -> list[tuple[Any, ...]]:
        query, stored = self._select(table, where), metadata.tables[table.name]
        if query is None:
            return []
        if but_for_runs:
            run_id = sa.func.coalesce(stored.c.run_id, "")
            query = query.where(~one_of(self._connection, run_id, but_for_runs))
        query = query.with_only_columns(*(stored.c[name] for name in columns)).distinct()
        return [tuple(row) for row in self._connection.execute(query)]

    def stream(self, table: Named[R]) -> Iterator[tuple[Any, ...]]:
        """Every row in key order, in bounded memory."""
        stored = metadata.tables[table.name]
        query = sa.select(*list(stored.c)[:-1]).where(stored.c.generation == self._generation)
        ordered = query.order_by(stored.c.key).execution_options(yield_per=2000)
        with self._connection.execute(ordered) as result:
            yield from map(tuple, result)

    def add(self, table: Named[R], rows: Iterable[tuple[Any, ...]]) -> None:
        self._write(table.name, list(rows), replace=False)

    def save(self, table: Named[R], rows: Iterable[tuple[Any, ...]]) -> None:
        self._write(table.name, list(rows), replace=True)

    def drop(self, table: Named[R], keys: Collection[Any]) -> None:
        if keys:
            stored = metadata.tables[table.name]
            mine = stored.c.generation == self._generation
            chosen = one_of(self._connection, stored.c.key, keys)
            self._connection.execute(stored.delete().where(mine, chosen))

    def _select(self, table: Named[R], where: dict[str, Any]) -> sa.Select[Any] | None:
        """None when no row can match."""
        stored = metadata.tables[table.name]
        clauses = [stored.c.generation == self._generation]
        for name, value in where.items():
            if value == []:
                return None
            many = isinstance(value, list)
            column = stored.c[name]
            clauses.append(one_of(self._connection, column, value) if many else column == value)
        return sa.select(*list(stored.c)[:-1]).where(*clauses)

    def _fetch(self, table: Named[R], query: sa.Select[Any] | None) -> list[R]:
        if query is None:
            return []
        return [tuple.__new__(table.row, row) for row in self._connection.execute(query).all()]

    def _write(self, name: str, rows: list[tuple[Any, ...]], *, replace: bool) -> None:
        if not rows:
            return
        postgres = self._connection.dialect.name == "postgresql"
        statement = _insert(name, self._generation, postgres, replace)
        # One JSON parameter is far cheaper for psycopg to send than arrays or a row at a time.
        self._connection.exec_driver_sql(statement, (encode(rows),) if postgres else rows)


def delete_generation(database: Database, table_name: str, generation: int) -> None:
    """On SQLite a little at a time, since deleting holds the lock that appends wait for."""
    table = metadata.tables[table_name]
    chosen: sa.ColumnElement[bool] = table.c.generation == generation
    if not database.is_postgres:
        rowid: sa.ColumnElement[int] = sa.literal_column("rowid")
        some = sa.select(rowid).select_from(table).where(chosen).limit(_DELETE_AT_ONCE)
        chosen = rowid.in_(some.correlate(None))
    while True:
        with database.writing() as connection:
            deleted = connection.execute(table.delete().where(chosen)).rowcount
        if database.is_postgres or deleted < _DELETE_AT_ONCE:
            return


@cache
def _casts(name: str) -> list[tuple[str, str]]:
    kinds = {int: "bigint", bool: "boolean", float: "float8", str: "text"}
    return [(c.name, kinds[c.type.python_type]) for c in list(metadata.tables[name].c)[:-1]]


def _insert(name: str, generation: int, postgres: bool, replace: bool) -> str:
    columns = _casts(name)
    if postgres:
        fields = ", ".join(f"(r ->> {i})::{kind}" for i, (_, kind) in enumerate(columns))
        source = f"SELECT {fields}, {generation:d} FROM jsonb_array_elements(%s::jsonb) AS r"
    else:
        source = f"VALUES ({'?, ' * len(columns)}{generation:d})"
    changes = ", ".join(f'"{column}" = excluded."{column}"' for column, _ in columns[1:])
    upsert = f" ON CONFLICT (key, generation) DO UPDATE SET {changes}" * replace
    return f"INSERT INTO {name} {source}{upsert}"
