"""Reading the log."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from ledger.domain.errors import InvalidInput, UnreadableEvent
from ledger.domain.events import CaseRecorded, Logged, decode
from ledger.store.chain import EventRow, Head
from ledger.store.database import one_of, starts_with
from ledger.store.tables import events

_PAGE = 2000
_c = events.c
_HEAD = sa.select(_c.position, _c.recorded_us, _c.hash).order_by(_c.position.desc()).limit(1)
_FACTS = (_c.position, _c.recorded_us, _c.type, _c.schema_version, _c.data)


def head_of(connection: sa.Connection) -> Head:
    return Head(*connection.execute(_HEAD).first() or ())


class LogReader:
    """The log up to and including the position `end`, which defaults to its head."""

    def __init__(self, connection: sa.Connection, end: int | None = None) -> None:
        self._connection = connection
        self.end = head_of(connection).position if end is None else end

    def rows(self, after: int, limit: int) -> list[EventRow]:
        query = sa.select(events).where(_c.position > after, _c.position <= self.end)
        found = self._connection.execute(query.order_by(_c.position).limit(limit))
        return list(map(EventRow._make, found))

    def after(self, position: int) -> list[Logged]:
        query = sa.select(*_FACTS).where(_c.position > position, _c.position <= self.end)
        found = self._decoded(query)
        for expected, logged in enumerate(found, position + 1):
            if logged.position != expected:
                raise UnreadableEvent(expected, "it is missing")
        if position + len(found) < self.end:
            raise UnreadableEvent(position + len(found) + 1, "it is missing")
        return found

    def at(self, positions: Sequence[int]) -> Iterator[Logged]:
        """`positions` must ascend."""
        for start in range(0, len(positions), _PAGE):
            page = one_of(self._connection, _c.position, positions[start : start + _PAGE])
            yield from self._decoded(sa.select(*_FACTS).where(page))

    def with_keys(self, keys: Collection[str]) -> dict[str, Logged]:
        query = sa.select(_c.position, _c.key).where(one_of(self._connection, _c.key, keys))
        found = {at: key for at, key in self._connection.execute(query) if at <= self.end}
        return {found[logged.position]: logged for logged in self.at(sorted(found))}

    def with_prefix(self, prefix: str) -> Iterator[Logged]:
        return self.at(self._positions(starts_with(_c.key, prefix)))

    def count(self, prefix: str) -> int:
        return len(self._positions(starts_with(_c.key, prefix)))

    def about(self, question: str) -> Iterator[Logged]:
        """Every case recorded with this question's digest."""
        return self.at(self.positions_about(question))

    def positions_about(self, question: str) -> list[int]:
        """Where those cases are, in order."""
        loose = starts_with(_c.key, CaseRecorded.prefix_outside_runs(question))
        return self._positions(loose | (_c.question == question))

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

    def _positions(self, where: sa.ColumnElement[bool]) -> list[int]:
        # Bounded and sorted here: in SQL, either one tempts the planner to walk the whole log.
        found = self._connection.scalars(sa.select(_c.position).where(where))
        return sorted(position for position in found if position <= self.end)

    def _decoded(self, query: sa.Select[*tuple[Any, ...]]) -> list[Logged]:
        found = []
        rows = self._connection.execute(query.order_by(_c.position)).all()
        for position, recorded_us, type_name, schema_version, data in rows:
            try:
                found.append(Logged(position, recorded_us, decode(type_name, schema_version, data)))
            except InvalidInput as error:
                raise UnreadableEvent(position, str(error)) from None
        return found
