"""Erasing text from the log and from every projection, in one transaction."""

from collections.abc import Callable, Iterable, Sequence

import sqlalchemy as sa

from ledger.domain.erasure import erased
from ledger.domain.events import TextErased, decode, encode
from ledger.engine.folding import fold_within
from ledger.projections import PROJECTORS
from ledger.store import generations
from ledger.store.append import append_within, draft
from ledger.store.chain import GENESIS, EventRow, seal
from ledger.store.database import Database
from ledger.store.derived import table_of
from ledger.store.erasing import overwrite, scrub
from ledger.store.log import LogReader, head_of

_ROWS_FOR_EACH_EVENT = 2000


def erase(
    database: Database, choose: Callable[[LogReader], Iterable[int]], actor: str, reason: str
) -> int:
    """Erase the events at the positions that `choose` gives. Gives how many still had text."""
    count = 0
    with database.writing(append_lock=True) as connection:
        positions = sorted(set(choose(LogReader(connection))))
        for start in range(0, len(positions), _ROWS_FOR_EACH_EVENT):
            some = positions[start : start + _ROWS_FOR_EACH_EVENT]
            count += _erase_rows(connection, some, actor, reason)
        if count:
            _erase_projections(database, connection)
    scrub(database)  # even with nothing new, since an earlier erasure may have been killed here
    return count


def _erase_rows(
    connection: sa.Connection, positions: Sequence[int], actor: str, reason: str
) -> int:
    log = LogReader(connection)
    hashes = {row.position: row.hash for row in log.rows_at([each - 1 for each in positions])}
    rows = [new for row in log.rows_at(positions) if (new := _erased_row(row)) != row]
    if rows:
        seals = [(row.position, seal(hashes.get(row.position - 1, GENESIS), row)) for row in rows]
        append_within(connection, [draft(TextErased(tuple(seals), actor, reason), log.end + 1)])
        overwrite(connection, rows)
    return len(rows)


def _erased_row(row: EventRow) -> EventRow:
    event = decode(row.type, row.schema_version, row.data)
    new = erased(event)
    if new == event:
        return row
    return row._replace(schema_version=new.version_needed(), data=encode(new))


def _erase_projections(database: Database, connection: sa.Connection) -> None:
    """The live rows follow the erasure at once. Those of a rebuild under way are thrown away."""
    live = [each.id for name, each in generations.live(connection).items() if name in PROJECTORS]
    others = generations.retire_all_but_live(connection)
    for table in (table_of(each) for p in PROJECTORS.values() for each in p.tables):
        if others:
            connection.execute(table.delete().where(table.c.generation.in_(others)))
    fold_within(connection, live, head_of(connection).position, database.batch_events)
