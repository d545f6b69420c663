"""Generations and their checkpoints. Each projector has one that is live, and readers use that."""

from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from ledger.store.chain import Head
from ledger.store.log import HEAD, head_of
from ledger.store.tables import events, generations

State = Literal["live", "building", "retired"]
_c = generations.c
_LIVE = sa.select(generations).where(_c.state == sa.literal_column("'live'"))
_CHOSEN = sa.select(generations).where(_c.id.in_(sa.bindparam("ids", expanding=True)))
_head = HEAD.subquery()
_KNOWN_HASH = sa.select(events.c.hash).where(events.c.position == sa.bindparam("known"))
_WITH_HEAD = _LIVE.add_columns(*_head.c, _KNOWN_HASH.scalar_subquery()).outerjoin(_head, sa.true())


class Generation(NamedTuple):
    id: int
    projector: str
    version: int
    state: State
    position: int
    halted_at: int | None
    halted_because: str | None


def live(connection: sa.Connection) -> dict[str, Generation]:
    return {row.projector: Generation(*row) for row in connection.execute(_LIVE)}


def with_head(connection: sa.Connection, known: Head) -> tuple[Head, bool, dict[str, Generation]]:
    """The log's head, whether the log still holds `known`, and the live generations.

    Every read starts by asking this, so it is one statement.
    """
    rows = connection.execute(_WITH_HEAD, {"known": known.position}).all()
    if not rows:
        return head_of(connection), False, {}
    position, recorded_us, last_hash, known_hash = rows[0][-4:]
    head = Head() if position is None else Head(position, recorded_us, last_hash)
    return head, known_hash == known.hash, {row[1]: Generation(*row[:-4]) for row in rows}


def retired(connection: sa.Connection) -> list[Generation]:
    query = sa.select(generations).where(_c.state == "retired")
    return [Generation(*row) for row in connection.execute(query)]


def get(connection: sa.Connection, ids: Collection[int]) -> list[Generation]:
    return [Generation(*row) for row in connection.execute(_CHOSEN, {"ids": list(ids)})]


def create(connection: sa.Connection, projector: str, version: int, state: State) -> int:
    row = {"projector": projector, "version": version, "state": state, "position": 0}
    created: Any = connection.execute(generations.insert().values(row)).inserted_primary_key
    return int(created.id)


def lock(connection: sa.Connection, ids: Collection[int]) -> list[Generation]:
    """Those not retired, locked in id order so that two projectors cannot deadlock."""
    rows = connection.execute(_CHOSEN.order_by(_c.id).with_for_update(), {"ids": list(ids)})
    return [Generation(*row) for row in rows if row.state != "retired"]


def update(connection: sa.Connection, ids: Collection[int], **values: Any) -> None:
    connection.execute(generations.update().where(_c.id.in_(ids)).values(values))


def switch(connection: sa.Connection, new: Mapping[str, int]) -> bool:
    """Make `new` live and retire all that is older, which includes what a crash left half built.

    False, and no change, if a later rebuild got there first.
    """
    # A ledger's first read creates a live generation, so that one can be newer than `new`.
    # They are chosen here, since SQLite 3.54 fails to plan the same as one condition.
    found = connection.execute(sa.select(generations))
    old = [
        each.id
        for each in found
        if each.projector in new and (each.state == "live" or each.id < new[each.projector])
    ]
    ids = list(new.values())
    if not {generation.id for generation in lock(connection, old + ids)} >= set(ids):
        return False
    update(connection, old, state="retired")
    update(connection, ids, state="live")
    return True


def retire_all_but_live(connection: sa.Connection) -> list[int]:
    """Gives the ids of all that are not live. A rebuild under way then ends as superseded."""
    ids = list(connection.scalars(sa.select(_c.id).where(_c.state != "live")))
    lock(connection, [*ids, *(each.id for each in live(connection).values())])
    update(connection, ids, state="retired")
    return ids


def abandon(connection: sa.Connection, ids: Collection[int]) -> None:
    unused = generations.update().where(_c.id.in_(list(ids)), _c.state == "building")
    connection.execute(unused.values(state="retired"))


def forget(connection: sa.Connection, generation_id: int) -> None:
    connection.execute(generations.delete().where(_c.id == generation_id))


def forget_projector(connection: sa.Connection, projector: str) -> None:
    """Its tables are gone or made anew, so no generation of it has any rows."""
    connection.execute(generations.delete().where(_c.projector == projector))
