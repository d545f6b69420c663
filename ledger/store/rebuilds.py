"""The history of rebuilds. It is also how several processes agree on who takes a scheduled one."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from ledger.domain.events import encode
from ledger.store.clock import now_us, to_time
from ledger.store.tables import rebuilds

Status = Literal["running", "switched", "superseded", "failed"]
_c = rebuilds.c


@dataclass(frozen=True)
class Rebuild:
    """`drift` says how the live rows differed from the replay; for a failure, `error` says why.

    One that was killed shows as running until a later one switches.
    """

    id: int
    cause: str
    tick: datetime | None
    started: datetime
    finished: datetime | None
    status: Status
    position: int | None
    drift: tuple[str, ...]
    error: str | None


def begin(connection: sa.Connection, cause: str, tick_us: int | None) -> int | None:
    """The new rebuild's id, or None if the tick is taken."""
    statement = sa.text(
        "INSERT INTO ledger_rebuilds (cause, tick_us, started_us, status, notes)"
        " VALUES (:cause, :tick, :now, 'running', '[]') ON CONFLICT DO NOTHING RETURNING id"
    )
    number: int | None = connection.scalar(
        statement, {"cause": cause, "tick": tick_us, "now": now_us()}
    )
    return number


def finish(
    connection: sa.Connection, number: int, status: Status, position: int | None, notes: list[str]
) -> Rebuild:
    if status == "switched":
        overtaken = rebuilds.update().where(_c.id < number, _c.status == "running")
        connection.execute(overtaken.values(status="superseded"))
    ended = {
        "finished_us": now_us(),
        "status": status,
        "position": position,
        "notes": encode(notes),
    }
    update = rebuilds.update().where(_c.id == number).values(ended).returning(rebuilds)
    return _rebuild(connection.execute(update).one())


def latest(connection: sa.Connection, limit: int) -> list[Rebuild]:
    query = sa.select(rebuilds).order_by(_c.id.desc()).limit(limit)
    return [_rebuild(row) for row in connection.execute(query)]


def _rebuild(row: Any) -> Rebuild:
    notes, failed = tuple(json.loads(row.notes)), row.status == "failed"
    return Rebuild(
        id=row.id,
        cause=row.cause,
        tick=None if row.tick_us is None else to_time(row.tick_us),
        started=to_time(row.started_us),
        finished=None if row.finished_us is None else to_time(row.finished_us),
        status=row.status,
        position=row.position,
        drift=() if failed else notes,
        error=notes[0] if failed else None,
    )
