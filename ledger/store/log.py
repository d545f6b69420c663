"""Reading the log."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa

from ledger.domain.errors import InvalidInput, UnreadableEvent
from ledger.domain.events import CaseRecorded, Event, Logged, decode
from ledger.store.chain import EventRow, Head
from ledger.store.database import listed, one_of, starts_with
from ledger.store.tables import events

_PAGE = 2000
_c = events.c
HEAD = sa.select(_c.position, _c.recorded_us, _c.hash).order_by(_c.position.desc()).limit(1)
_FACTS = sa.select(_c.position, _c.recorded_us, _c.type, _c.schema_version, _c.data)
_IN_RANGE = sa.and_(_c.position > sa.bindparam("after"), _c.position <= sa.bindparam("end"))
_BETWEEN = _FACTS.where(_IN_RANGE).order_by(_c.position)
_WITH_PREFIX = sa.select(_c.position).where(starts_with(_c.key, "prefix"))
_FIRST_WITH_PREFIX = _WITH_PREFIX.order_by(_c.key).limit(1)
_ACTS_AFTER = _WITH_PREFIX.where(_c.key > sa.bindparam("after"))
_ABOUT = _WITH_PREFIX.union_all(sa.select(_c.position).where(_c.question == sa.bindparam("digest")))


def head_of(connection: sa.Connection) -> Head:
    """The end of the log."""
    return Head(*connection.execute(HEAD).first() or ())


class LogReader:
    """The log up to and including the position `end`, which defaults to its head."""

    def __init__(self, connection: sa.Connection, end: int | None = None) -> None:
        self._connection, self._dialect = connection, connection.dialect.name
        self.end = head_of(connection).position if end is None else end

    def rows(self, after: int, limit: int) -> list[EventRow]:
        """A page of rows as they are stored."""
        query = sa.select(events).where(_IN_RANGE).order_by(_c.position).limit(limit)
        found = self._connection.execute(query, {"after": after, "end": self.end})
        return list(map(EventRow._make, found))

    def rows_at(self, positions: Sequence[int]) -> list[EventRow]:
        """The rows at these positions, as they are stored."""
        query = sa.select(events).where(one_of(self._dialect, _c.position, "values"))
        found = self._connection.execute(query, {"values": listed(self._dialect, positions)})
        return sorted(map(EventRow._make, found))

    def after(self, position: int) -> list[Logged]:
        """Every event from there to the end. A gap is as unreadable as a damaged event."""
        found = self._decoded(_BETWEEN, {"after": position, "end": self.end})
        if position + len(found) < self.end:
            present = {logged.position for logged in found}
            missing = min(set(range(position + 1, position + len(found) + 2)) - present)
            raise UnreadableEvent(missing, "it is missing")
        return found

    def at(self, positions: Sequence[int]) -> Iterator[Logged]:
        """The events at these positions, which must ascend."""
        for start in range(0, len(positions), _PAGE):
            page = listed(self._dialect, positions[start : start + _PAGE])
            yield from self._decoded(_facts_with(self._dialect, "position"), {"values": page})

    def with_keys(self, keys: Collection[str]) -> dict[str, Logged]:
        """The events that have these keys, by key."""
        values = {"values": listed(self._dialect, keys)}
        rows = self._connection.execute(_facts_with(self._dialect, "key"), values).all()
        return {row.key: _logged(*row[:-1]) for row in rows if row.position <= self.end}

    def with_prefix(self, prefix: str) -> Iterator[Logged]:
        """The events whose keys start so, in log order."""
        return self.at(self._positions(_WITH_PREFIX, prefix=prefix))

    def acts(self, kind: type[Event], after: int = 0) -> Iterator[Logged]:
        """The events past a position, of a type that is keyed by position."""
        return self.at(self._positions(_ACTS_AFTER, prefix=kind.prefix, after=kind.key_at(after)))

    def has_prefix(self, prefix: str) -> bool:
        """Whether any key starts so, even past the end."""
        return self._connection.scalar(_FIRST_WITH_PREFIX, {"prefix": prefix}) is not None

    def spans(self, questions: Collection[str]) -> dict[str, tuple[int, int]]:
        """The first and last of `positions_about` for each question that has any, in one query.

        The last may be past the end.
        """
        values = {"values": listed(self._dialect, questions)}
        found: dict[str, tuple[int, int]] = {}
        for question, first, last in self._connection.execute(_spans(self._dialect), values):
            if first <= self.end:
                other = found.get(question, (first, last))
                found[question] = (min(first, other[0]), max(last, other[1]))
        return found

    def count(self, prefix: str) -> int:
        """How many keys start so."""
        return len(self._positions(_WITH_PREFIX, prefix=prefix))

    def about(self, question: str) -> Iterator[Logged]:
        """Every recorded case and label of the question with this digest."""
        return self.at(self.positions_about(question))

    def positions_about(self, question: str) -> list[int]:
        """Where those are, in order."""
        prefix = CaseRecorded.prefix_outside_runs(question)
        return self._positions(_ABOUT, prefix=prefix, digest=question)

    def position_at(self, time_us: int) -> int:
        """The last position recorded by that time. Times ascend, so it bisects."""
        low, high = 0, self.end
        while low < high:
            middle = (low + high + 1) // 2
            if self.rows(middle - 1, 1)[0].recorded_us <= time_us:
                low = middle
            else:
                high = middle - 1
        return low

    def _positions(self, query: Any, **values: str) -> list[int]:
        # Bounded and sorted here: in SQL, either one tempts the planner to walk the whole log.
        found = self._connection.scalars(query, values)
        return sorted(position for position in found if position <= self.end)

    def _decoded(self, query: sa.Select[*tuple[Any, ...]], values: dict[str, Any]) -> list[Logged]:
        return [_logged(*row) for row in self._connection.execute(query, values).all()]


def _logged(position: int, recorded_us: int, type_name: str, version: int, data: str) -> Logged:
    try:
        return Logged(position, recorded_us, decode(type_name, version, data))
    except InvalidInput as error:
        raise UnreadableEvent(position, str(error)) from None


@cache
def _spans(dialect: str) -> sa.TextClause:
    """A row for a question's events in the `question` column, and one for those keyed by it."""
    if dialect == "postgresql":
        asked = "unnest(CAST(:values AS text[])) AS asked(value)"
    else:
        asked = "json_each(:values) AS asked"
    start = f"'{CaseRecorded.prefix}' || value"
    conditions = ("question = value", f"e.key > {start} || '/' AND e.key < {start} || '0'")
    # CROSS JOIN and OFFSET each keep one of the planners from walking the whole log.
    join = (
        "CROSS JOIN LATERAL (SELECT position FROM ledger_events e WHERE {} OFFSET 0) AS found"
        if dialect == "postgresql"
        else "CROSS JOIN ledger_events e ON {}"
    )
    return sa.text(
        " UNION ALL ".join(
            f"SELECT value, min(position), max(position) FROM {asked} {join.format(each)}"
            " GROUP BY value"
            for each in conditions
        )
    )


@cache
def _facts_with(dialect: str, column: str) -> sa.Select[*tuple[Any, ...]]:
    """The events whose position, or whose key, is among `values`."""
    query = _FACTS.where(one_of(dialect, _c[column], "values"))
    return query.add_columns(_c.key) if column == "key" else query.order_by(_c.position)
