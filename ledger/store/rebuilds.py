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
BEAT_SECONDS = 3
_SILENCE_SECONDS = 20
_c = rebuilds.c


@dataclass(frozen=True)
class Rebuild:
    """One rebuild of the projections.

    Attributes:
        status: `running`, `switched` (done), `superseded` (a later one finished first) or
            `failed`. One that gives no sign of life for 20 seconds counts as failed.
        drift: How the live rows differed from the replay.
        error: Why it failed.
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
    """The new rebuild's id, or None if the tick is taken. It needs the append lock."""
    statement = sa.text(
        "INSERT INTO ledger_rebuilds (cause, tick_us, started_us, status, notes)"
        " VALUES (:cause, :tick, :now, 'running', '[]') ON CONFLICT DO NOTHING"
    )
    if not connection.execute(
        statement, {"cause": cause, "tick": tick_us, "now": now_us()}
    ).rowcount:
        return None
    number: int | None = connection.scalar(sa.select(sa.func.max(_c.id)))
    return number


def beat(connection: sa.Connection, number: int) -> None:
    """Note that the rebuild is still alive."""
    running = rebuilds.update().where(_c.id == number, _c.status == "running")
    connection.execute(running.values(finished_us=now_us()))


def finish(
    connection: sa.Connection, number: int, status: Status, position: int | None, notes: list[str]
) -> Rebuild:
    if status == "switched":
        overtaken = rebuilds.update().where(_c.id < number, _c.status == "running")
        connection.execute(overtaken.values(status="superseded", finished_us=None))
    ended = {
        "finished_us": now_us(),
        "status": status,
        "position": position,
        "notes": encode(notes),
    }
    connection.execute(rebuilds.update().where(_c.id == number).values(ended))
    return _rebuild(connection.execute(sa.select(rebuilds).where(_c.id == number)).one())


def latest(connection: sa.Connection, limit: int) -> list[Rebuild]:
    query = sa.select(rebuilds).order_by(_c.id.desc()).limit(limit)
    return [_rebuild(row) for row in connection.execute(query)]


def _rebuild(row: Any) -> Rebuild:
    status, notes, finished_us = row.status, tuple(json.loads(row.notes)), row.finished_us
    if status == "running":
        last_seen_us, finished_us = row.finished_us or row.started_us, None
        if now_us() - last_seen_us > _SILENCE_SECONDS * 1_000_000:
            status, notes, finished_us = "failed", ("its process stopped",), last_seen_us
    failed = status == "failed"
    return Rebuild(
        id=row.id,
        cause=row.cause,
        tick=None if row.tick_us is None else to_time(row.tick_us),
        started=to_time(row.started_us),
        finished=None if finished_us is None else to_time(finished_us),
        status=status,
        position=row.position,
        drift=() if failed else notes,
        error=notes[0] if failed else None,
    )
