"""One generation of a projector's stored rows."""

import operator
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import chain, starmap, zip_longest
from typing import Any, TypeVar

import sqlalchemy as sa

from ledger.domain.events import encode
from ledger.store.database import Database, listed, one_of, starts_with
from ledger.store.derived import Declared, table_of

R = TypeVar("R", bound=tuple[Any, ...])
_MOST_ROWS_REMEMBERED, _MOST_QUERIES_REMEMBERED = 20, 500
_DELETED_AT_ONCE = 8192
_MOST_SQLITE_PARAMETERS = 4000 if sqlite3.sqlite_version_info >= (3, 32) else 999
_POSTGRES_TYPES = {int: "bigint", bool: "boolean", float: "float8", str: "text"}
# The name of each condition, and the type of its value. Queries of one shape share a statement.
_Shape = tuple[tuple[str, type], ...]


class StoredRows:
    """A condition is a column with a value or a list of values, or one of these on the key:
    `after`, `before`, `key_prefix`, and `not_keys` with a list.

    `remembered` holds the results of small queries. Reads may share it for as long as the
    generation stays at one checkpoint, since its rows cannot change meanwhile.
    """

    def __init__(
        self, connection: sa.Connection, generation: int, remembered: dict[Any, Any] | None = None
    ) -> None:
        self._connection, self._generation, self._remembered = connection, generation, remembered
        self._dialect = connection.dialect.name

    def find(
        self,
        table: Declared[R],
        where: Mapping[str, Any],
        order: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[R]:
        """The rows that meet the conditions. An `order` of `-column` descends."""
        if any(value == [] for value in where.values()):
            return []
        values, remembered = self._values(where), self._remembered
        asked = (table, _shape(where), order, limit, offset, *values.values())
        if remembered and (known := remembered.get(asked)) is not None:
            return list(known)
        query = _select(table, self._dialect, _shape(where), order)
        if limit is not None or offset:
            query = query.limit(limit).offset(offset or None)
        rows = [
            tuple.__new__(table.row, row) for row in self._connection.execute(query, values).all()
        ]
        if remembered is not None and len(rows) <= _MOST_ROWS_REMEMBERED:
            if len(remembered) >= _MOST_QUERIES_REMEMBERED:
                remembered.clear()
            remembered[asked] = tuple(rows)
        return rows

    def count(self, table: Declared[R], where: Mapping[str, Any]) -> int:
        """How many rows meet the conditions."""
        query = _select(table, self._dialect, _shape(where), None)
        counting = query.with_only_columns(sa.func.count())
        return self._connection.execute(counting, self._values(where)).scalar_one()

    def distinct(
        self,
        table: Declared[R],
        columns: Collection[str],
        where: Mapping[str, Any],
        but_for_runs: Collection[str] = (),
    ) -> list[tuple[Any, ...]]:
        """The different values of the columns, among the rows that meet the conditions."""
        query, stored = _select(table, self._dialect, _shape(where), None), table_of(table)
        if but_for_runs:
            run_id = sa.func.coalesce(stored.c.run_id, "")
            query = query.where(~one_of(self._dialect, run_id, "runs"))
            where = {**where, "runs": list(but_for_runs)}
        query = query.with_only_columns(*(stored.c[name] for name in columns)).distinct()
        return list(map(tuple, self._connection.execute(query, self._values(where)).all()))

    def stream(self, table: Declared[R]) -> Iterator[Any]:
        """Every row in key order, in bounded memory."""
        query = _select(table, self._dialect, (), "key").execution_options(yield_per=2000)
        with self._connection.execute(query, {"generation": self._generation}) as result:
            for page in result.partitions():
                yield from map(tuple, page)

    def equals(self, other: "StoredRows", table: Declared[R]) -> bool:
        """Whether the two have the same rows. In one snapshot, the database compares them."""
        if other._connection is not self._connection:
            return all(starmap(operator.eq, zip_longest(self.stream(table), other.stream(table))))
        values = {"generation": self._generation, "other": other._generation}
        matching: int = self._connection.execute(_count_matching(table), values).scalar_one()
        return self.count(table, {}) == matching == other.count(table, {})

    def write(self, table: Declared[R], rows: list[R], *, replace: bool) -> None:
        """Insert the rows. Without `replace`, none of their keys may be taken."""
        run = self._connection.exec_driver_sql
        start, values, end = _insert(table, self._dialect, replace)
        values = values.format(generation=int(self._generation))
        if self._dialect == "postgresql":
            if rows:  # psycopg sends one JSON parameter far faster than arrays or single rows
                run(start + values + end, (encode(rows),))
            return
        size = _MOST_SQLITE_PARAMETERS // len(table_of(table).c)
        for some in (rows[index : index + size] for index in range(0, len(rows), size)):
            run(start + ",".join([values] * len(some)) + end, tuple(chain.from_iterable(some)))

    def delete(self, table: Declared[R], keys: Collection[Any]) -> None:
        """Delete the rows that have these keys."""
        if keys:
            stored = table_of(table)
            mine = stored.c.generation == self._generation
            statement = stored.delete().where(mine, one_of(self._dialect, stored.c.key, "keys"))
            self._connection.execute(statement, {"keys": listed(self._dialect, keys)})

    def _values(self, where: Mapping[str, Any]) -> dict[str, Any]:
        values = {
            name: listed(self._dialect, value) if isinstance(value, list) else value
            for name, value in where.items()
        }
        return values | {"generation": self._generation}


def delete_generation(database: Database, declared: Declared[Any], generation: int) -> None:
    """On SQLite a little at a time, since deleting holds the lock that appends wait for."""
    table = table_of(declared)
    chosen: sa.ColumnElement[bool] = table.c.generation == generation
    if not database.is_postgres:
        rowid: sa.ColumnElement[int] = sa.literal_column("rowid")
        some = sa.select(rowid).select_from(table).where(chosen).limit(_DELETED_AT_ONCE)
        chosen = rowid.in_(some.correlate(None))
    while True:
        with database.writing() as connection:
            deleted = connection.execute(table.delete().where(chosen)).rowcount
        if database.is_postgres or deleted < _DELETED_AT_ONCE:
            return


def _shape(where: Mapping[str, Any]) -> _Shape:
    return tuple([(name, type(value)) for name, value in where.items()])


@cache  # building a statement takes longer than running it
def _select(
    declared: Declared[Any], dialect: str, shape: _Shape, order: str | None
) -> sa.Select[Any]:
    table = table_of(declared)
    query = sa.select(*(table.c[name] for name in declared.row._fields)).where(
        table.c.generation == sa.bindparam("generation"),
        *(_condition(table, dialect, name, kind) for name, kind in shape),
    )
    if order is None:
        return query
    columns = [table.c[name] for name in dict.fromkeys([order.lstrip("-"), "key"])]
    return query.order_by(*(each.desc() if order.startswith("-") else each for each in columns))


def _count_matching(declared: Declared[Any]) -> sa.Select[Any]:
    """A subquery and not a join, which PostgreSQL plans badly for a generation that is new."""
    ours = table_of(declared)
    theirs = ours.alias()
    same = (ours.c[name].is_not_distinct_from(theirs.c[name]) for name in declared.row._fields)
    matches = sa.select(sa.and_(*same)).where(
        theirs.c.key == ours.c.key, theirs.c.generation == sa.bindparam("other")
    )
    return sa.select(sa.func.count()).where(
        ours.c.generation == sa.bindparam("generation"), matches.scalar_subquery()
    )


def _condition(table: sa.Table, dialect: str, name: str, kind: type) -> sa.ColumnElement[bool]:
    if name == "after":
        return table.c.key > sa.bindparam(name)
    if name == "before":
        return table.c.key < sa.bindparam(name)
    if name == "key_prefix":
        return starts_with(table.c.key, name)
    if name == "not_keys":
        return ~one_of(dialect, table.c.key, name)
    if kind is list:
        return one_of(dialect, table.c[name], name)
    return table.c[name].is_(None) if kind is type(None) else table.c[name] == sa.bindparam(name)


@cache
def _insert(declared: Declared[Any], dialect: str, replace: bool) -> tuple[str, str, str]:
    """The statement's start, its values with `{generation}` among them, and its end."""
    columns = [table_of(declared).c[name] for name in declared.row._fields]
    names = [f'"{column.name}"' for column in columns]
    start = f"INSERT INTO {declared.name} ({', '.join(names)}, generation) "
    changes = ", ".join(f"{name} = excluded.{name}" for name in names[1:] or names)
    end = f" ON CONFLICT (key, generation) DO UPDATE SET {changes}" if replace else ""
    if dialect != "postgresql":
        return f"{start} VALUES ", f"({'?, ' * len(names)}{{generation}})", end
    types = (_POSTGRES_TYPES[column.type.python_type] for column in columns)
    fields = ", ".join(f"(r ->> {index})::{kind}" for index, kind in enumerate(types))
    return start, f"SELECT {fields}, {{generation}} FROM jsonb_array_elements(%s::jsonb) AS r", end
