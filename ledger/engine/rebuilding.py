"""Replaying into a new generation beside the live one, comparing the two, and switching."""

import heapq
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import groupby

import sqlalchemy as sa

from ledger.domain.errors import LedgerError, ReadOnly
from ledger.engine.folding import Folding, Progress
from ledger.engine.schema import declared_views, reconcile
from ledger.projections import PROJECTORS
from ledger.store import generations, rebuilds
from ledger.store.database import Database
from ledger.store.derived import altered_views, make_views
from ledger.store.generations import Generation
from ledger.store.guards import altered_guards, restore_guards
from ledger.store.log import head_of
from ledger.store.migrating import enter_schema
from ledger.store.rebuilds import Rebuild
from ledger.store.rows import StoredRows, delete_generation


def rebuild(
    database: Database,
    projectors: Collection[str],
    cause: str,
    *,
    tick_us: int | None = None,
    progress: Progress | None = None,
) -> Rebuild | None:
    """None if that tick of a schedule was already taken."""
    from ledger.logs import log  # structlog loads Rich, which a host should not pay for

    with database.writing(append_lock=True) as connection:
        number = rebuilds.begin(connection, cause, tick_us)
        if number is None:
            return None
        if cause == "requested":
            reconcile(connection, even_if_newer=True)
        new = start_generations(connection, projectors)
    try:
        with _heartbeat(database, number):
            position, drift, switched = _build(Folding(database, database), new, progress)
        drift += _mend_guards_and_views(database)
    except BaseException as error:
        with suppress(LedgerError):
            with database.writing() as connection:
                generations.abandon(connection, new.values())
                rebuilds.finish(connection, number, "failed", None, [str(error) or "interrupted"])
            _sweep(database)
        raise
    with database.writing() as connection:
        status: rebuilds.Status = "switched" if switched else "superseded"
        done = rebuilds.finish(connection, number, status, position, drift)
    _sweep(database)
    report = log.warning if drift else log.info
    report("rebuild ended", rebuild_id=number, status=status, position=position, drift=drift)
    return done


def start_generations(connection: sa.Connection, projectors: Iterable[str]) -> dict[str, int]:
    return {
        name: generations.create(connection, name, PROJECTORS[name].version, "building")
        for name in projectors
    }


def drift_from_live(
    folding: Folding, replayed: Mapping[str, int], progress: Progress | None = None
) -> list[str]:
    """Take a snapshot of the live rows, replay to each checkpoint in it, and compare the two."""
    with folding.events.reading() as snapshot:
        head = head_of(snapshot).position
        live = [g for name, g in generations.live(snapshot).items() if name in replayed]
        drift = [
            f"{g.projector}: it had folded {g.position} events, and the log has only {head}"
            for g in live
            if g.position > head
        ]
        comparable = sorted(filter(lambda g: _comparable(g, head), live), key=lambda g: g.position)
        for done, generation in enumerate(comparable):
            waiting = [replayed[g.projector] for g in comparable[done:]]
            if not folding.advance(waiting, generation.position, progress):
                break
            with folding.models.reading() as connection:
                reached = [g.position for g in generations.get(connection, waiting[:1])]
                if reached != [generation.position]:
                    continue  # the replay had passed it before it was there to compare with
                is_beside = folding.models is folding.events
                has_not_moved = is_beside and generation in generations.live(connection).values()
                ours = StoredRows(connection if has_not_moved else snapshot, generation.id)
                drift += _differences(
                    generation.projector, ours, StoredRows(connection, waiting[0])
                )
        return drift


def altered_schema(connection: sa.Connection) -> list[str]:
    """What is wrong with the log's guards and the documented views."""
    guards, views = altered_guards(connection), altered_views(connection, declared_views())
    return [
        *(f"the trigger {name}, which guards the log, is missing or changed" for name in guards),
        *(f"the view {name} is missing or changed" for name in views),
    ]


def _mend_guards_and_views(database: Database) -> list[str]:
    with database.reading() as connection:
        found = altered_schema(connection)
    try:
        if found:
            with database.writing(append_lock=True) as connection:
                enter_schema(connection)
                restore_guards(connection)
                make_views(connection, declared_views())
    except ReadOnly:
        return [f"{problem}; only a rebuild by the tables' owner mends that" for problem in found]
    return found


@contextmanager
def _heartbeat(database: Database, number: int) -> Iterator[None]:
    """Tell other processes that this rebuild is alive, so that a killed one can be told."""
    done = threading.Event()

    def beat() -> None:
        while not done.wait(rebuilds.BEAT_SECONDS):
            with suppress(LedgerError), database.writing() as connection:
                rebuilds.beat(connection, number)

    threading.Thread(target=beat, name="rebuild-heartbeat", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _build(
    folding: Folding, new: dict[str, int], progress: Progress | None
) -> tuple[int, list[str], bool]:
    database, ids = folding.events, list(new.values())
    with database.reading() as connection:
        head = head_of(connection).position
        live = [g for name, g in generations.live(connection).items() if name in new]
    # Most of the replay comes before the snapshot, so that the snapshot is held only briefly.
    folding.advance(ids, min([head, *(g.position for g in live if _comparable(g, head))]), progress)
    drift = drift_from_live(folding, new)
    with database.reading() as connection:
        head = head_of(connection).position
    folding.advance(ids, head, progress)
    with database.writing(append_lock=True) as connection:
        switched = generations.switch(connection, new)
        if not switched:
            generations.abandon(connection, ids)
    return head, drift if switched else [], switched


def _comparable(generation: Generation, head: int) -> bool:
    same_fold = generation.version == PROJECTORS[generation.projector].version
    return same_fold and 0 < generation.position <= head


def _differences(projector: str, live: StoredRows, replay: StoredRows) -> list[str]:
    found = []
    for table in PROJECTORS[projector].tables:
        if live.equals(replay, table):
            continue
        count, first = 0, None
        both = heapq.merge(live.stream(table), replay.stream(table), key=lambda row: row[0])
        for _, group in groupby(both, key=lambda row: row[0]):
            one, *other = group
            if other != [one]:
                count, first = count + 1, first or one
        if first:
            found.append(
                f"{projector}: {table.name} differs from a replay in {count} of its rows, "
                f"the first with key {first[0]}"
            )
    return found


def _sweep(database: Database) -> None:
    with database.reading() as connection:
        retired = generations.retired(connection)
    for generation in retired:
        if generation.projector in PROJECTORS:
            for table in PROJECTORS[generation.projector].tables:
                delete_generation(database, table, generation.id)
            with database.writing() as connection:
                generations.forget(connection, generation.id)
