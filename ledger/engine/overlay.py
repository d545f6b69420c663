"""Rows that have been folded but not stored, laid over the stored ones.

Every fold writes here. A read uses the result as it is, and catching up then stores it.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from ledger.projections.base import R, Table
from ledger.store.rows import StoredRows

_ON_THE_KEY: dict[str, Callable[[Any, Any], bool]] = {
    "after": lambda key, bound: key > bound,
    "before": lambda key, bound: key < bound,
    "key_prefix": str.startswith,
}


@dataclass
class Changes:
    """One table's new rows by key, and the keys of the stored rows that they replace or drop."""

    rows: dict[Any, Any] = field(default_factory=dict)
    hidden: set[Any] = field(default_factory=set)


class Overlay:
    """A projector's `Rows`. The conditions are those of StoredRows."""

    def __init__(
        self, stored: StoredRows, changes: Mapping[Table[Any], Changes] | None = None
    ) -> None:
        self._stored = stored
        self.changes: dict[Table[Any], Changes] = dict(changes or {})
        self._own: set[Table[Any]] = set()
        # For a column that has been searched: the keys that have had each value.
        self._indexes: dict[Table[Any], dict[str, dict[Any, set[Any]]]] = defaultdict(dict)

    def get(self, table: Table[R], keys: Collection[Any]) -> dict[Any, R]:
        """The rows that have these keys, by key."""
        changes = self.changes.get(table) or Changes()
        found = {key: changes.rows[key] for key in keys if key in changes.rows}
        others = [key for key in keys if key not in found and key not in changes.hidden]
        return found | {row[0]: row for row in self._stored.find(table, {"key": others})}

    def find(
        self,
        table: Table[R],
        *,
        order: str = "key",
        limit: int | None = None,
        offset: int = 0,
        **where: Any,
    ) -> list[R]:
        """The rows that meet the conditions. An `order` of `-column` descends."""
        where = _without_open_bounds(where)
        if table not in self.changes:
            return self._stored.find(table, where, order, limit, offset)
        end = None if limit is None else offset + limit
        if end is None:
            hidden = self.changes[table].hidden
            rows = [row for row in self._stored.find(table, where) if row[0] not in hidden]
        else:
            rows = self._stored.find(table, self._not_hidden(table, where), order, end)
        rows += self._unstored(table, where)
        value = attrgetter(order.lstrip("-"))
        rows.sort(key=lambda r: (value(r) is not None, value(r), r[0]), reverse=order[0] == "-")
        return rows[offset:end]

    def count(self, table: Table[R], **where: Any) -> int:
        """How many rows meet the conditions."""
        where = _without_open_bounds(where)
        stored = self._stored.count(table, self._not_hidden(table, where))
        return stored + len(self._unstored(table, where))

    def distinct(
        self, table: Table[Any], *columns: str, but_for_runs: Collection[str] = (), **where: Any
    ) -> list[tuple[Any, ...]]:
        """The different values of the columns, among the rows that meet the conditions."""
        where = _without_open_bounds(where)
        found = self._stored.distinct(table, columns, self._not_hidden(table, where), but_for_runs)
        for row in self._unstored(table, where):
            if not but_for_runs or row.run_id not in but_for_runs:
                found.append(tuple(getattr(row, name) for name in columns))
        return list(dict.fromkeys(found))

    def add(self, table: Table[R], rows: Iterable[R]) -> None:
        """Insert rows that are known to be new."""
        if new := {row[0]: row for row in rows}:
            self._changing(table).rows.update(new)
            for column, index in self._indexes[table].items():
                for key, row in new.items():
                    index[getattr(row, column)].add(key)

    def save(self, table: Table[R], rows: Iterable[R]) -> None:
        """Insert rows, or replace those with the same keys."""
        if rows := list(rows):
            changes = self._changing(table)
            changes.hidden.update([row[0] for row in rows if row[0] not in changes.rows])
            self.add(table, rows)

    def drop(self, table: Table[R], keys: Collection[Any]) -> None:
        """Delete the rows that have these keys."""
        for key in keys:
            changes = self._changing(table)
            if changes.rows.pop(key, None) is None:
                changes.hidden.add(key)

    def store(self, target: StoredRows) -> None:
        """Write the changes to the rows that they were folded over."""
        for table, changes in self.changes.items():
            target.delete(table, changes.hidden - changes.rows.keys())
            in_key_order = [
                changes.rows[key] for key in sorted(changes.rows)
            ]  # indexes fill faster
            target.write(table, in_key_order, replace=bool(changes.hidden))

    def _changing(self, table: Table[Any]) -> Changes:
        """The changes that it began with may be in use by another thread, so they are copied."""
        if table not in self._own:
            shared = self.changes.get(table) or Changes()
            self.changes[table] = Changes(shared.rows.copy(), shared.hidden.copy())
            self._own.add(table)
        return self.changes[table]

    def _not_hidden(self, table: Table[Any], where: dict[str, Any]) -> dict[str, Any]:
        hidden = self.changes[table].hidden if table in self.changes else ()
        return where | {"not_keys": list(hidden)} if hidden else where

    def _unstored(self, table: Table[R], where: dict[str, Any]) -> list[R]:
        if table not in self.changes:
            return []
        rows = self.changes[table].rows
        keys: Collection[Any] = rows
        for name, value in where.items():
            if name not in _ON_THE_KEY and not isinstance(value, list):
                keys = min(keys, self._index(table, name)[value], key=len)
        found = [rows[key] for key in keys if key in rows]
        for name, value in where.items():
            if name in _ON_THE_KEY:
                found = [row for row in found if _ON_THE_KEY[name](row[0], value)]
            else:
                values = set(value) if isinstance(value, list) else {value}
                found = [row for row in found if getattr(row, name) in values]
        return found

    def _index(self, table: Table[Any], column: str) -> dict[Any, set[Any]]:
        if column not in self._indexes[table]:
            index = self._indexes[table][column] = defaultdict(set)
            for key, row in self.changes[table].rows.items():
                index[getattr(row, column)].add(key)
        return self._indexes[table][column]


def _without_open_bounds(where: dict[str, Any]) -> dict[str, Any]:
    return {name: v for name, v in where.items() if v is not None or name not in _ON_THE_KEY}
