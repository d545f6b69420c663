"""Checking the chain, and that the live projections equal a replay."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import sqlalchemy as sa

from ledger.domain.errors import ProjectorHalted, Unavailable
from ledger.domain.events import TextErased
from ledger.engine.chain_check import BrokenChain, ChainCheck
from ledger.engine.folding import Folding, Progress
from ledger.engine.rebuilding import altered_schema, drift_from_live
from ledger.engine.schema import scratch
from ledger.projections import PROJECTORS
from ledger.store import generations
from ledger.store.chain import GENESIS, EventRow, Head
from ledger.store.database import Database
from ledger.store.log import LogReader

_PAGE = 2000


@dataclass(frozen=True)
class Verification:
    """What `verify` found.

    Attributes:
        ok: Whether it found no problem.
        events: How many events the sound part of the chain has.
        head: The hash at the end of that part.
        first_bad_position: Where the log is at fault, if it is.
        problems: A sentence for each.
    """

    ok: bool
    events: int
    head: str
    first_bad_position: int | None
    problems: tuple[str, ...]


def stream_log(database: Database) -> Iterator[tuple[EventRow, int]]:
    """Each row, with the head as it was at the start. No transaction stays open between pages."""
    # A row slipped in before position 1 would otherwise go unseen, and folds would heed it.
    end, after = None, -(1 << 63)
    while True:
        with database.reading() as connection:
            reader = LogReader(connection, end)
            rows, end = reader.rows(after, _PAGE), reader.end
            if rows:
                _check_no_erasure(connection, end)
        if not rows:
            return
        yield from ((row, end) for row in rows)
        after = rows[-1].position


def verify(database: Database, known_head: str | None, progress: Progress | None) -> Verification:
    """Follow the chain, and then compare the stored rows with a replay into a scratch file."""
    with database.reading() as connection:
        live, altered = generations.live(connection).values(), altered_schema(connection)
    folded = max((generation.position for generation in live), default=0)
    chain, seen = ChainCheck(), known_head in (None, GENESIS)
    try:
        for row, end in stream_log(database):
            chain.follow(row)
            seen = seen or row.hash == known_head
            if progress and not row.position % _PAGE:
                progress(row.position, end)
        chain.finish()
    except BrokenChain as error:
        sound = error.sound
        return Verification(False, sound.position, sound.hash, sound.position + 1, (str(error),))
    last = chain.head
    if not seen:
        return _broken(
            last, f"no event has the hash {known_head}: the log is cut short or rewritten"
        )
    if folded > last.position:
        return _broken(last, f"it is missing, though projections have folded {folded} events")
    for generation in live:
        if generation.halted_at is not None:
            problem = f"position {generation.halted_at}: {generation.halted_because}"
            return Verification(False, last.position, last.hash, generation.halted_at, (problem,))
    # An older release's rows are never read: they are rebuilt, or replayed into a scratch file.
    unchecked = [
        f"{g.projector}: another release built it, so it cannot be compared with a replay"
        for g in live
        if g.projector in PROJECTORS and g.version > PROJECTORS[g.projector].version
    ]
    with closing(scratch()) as replay:
        with replay.reading() as connection:
            replayed = {name: each.id for name, each in generations.live(connection).items()}
        folding = Folding(database, replay)
        drift = altered + unchecked + drift_from_live(folding, replayed, progress)
        try:  # the stored rows may lag, where the database cannot be written
            folding.advance(replayed.values(), last.position, progress)
        except ProjectorHalted as error:
            drift.append(str(error))
    if drift:  # a replay that an erasure has overtaken differs for that reason alone
        with database.reading() as connection:
            _check_no_erasure(connection, last.position)
    return Verification(not drift, last.position, last.hash, None, tuple(drift))


def _check_no_erasure(connection: sa.Connection, after: int) -> None:
    if any(LogReader(connection).acts(TextErased, after)):
        raise Unavailable("an erasure changed the log while it was being read; try again")


def _broken(last: Head, problem: str) -> Verification:
    bad = last.position + 1
    return Verification(False, last.position, last.hash, bad, (f"position {bad}: {problem}",))
