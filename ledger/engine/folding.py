"""Storing what projectors make of the log, a batch to a transaction.

A batch is folded in memory with no lock held, so writers wait only while its rows are written.
The database writes them without the interpreter, so a thread grades the next batch meanwhile.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

import sqlalchemy as sa

from ledger.domain.errors import LedgerError, ProjectorHalted, UnreadableEvent
from ledger.engine.overlay import Overlay
from ledger.projections import PROJECTORS
from ledger.projections.acts import Acts
from ledger.projections.history import CaseStep, History, Step
from ledger.store import generations
from ledger.store.database import Database
from ledger.store.log import LogReader
from ledger.store.rows import StoredRows

_Ahead = dict[tuple[int, int], Future[list[Step]]]  # by the positions that its batch lies between
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Folding:
    """Folds the log in `events` into the rows in `models`, which is usually the same database."""

    events: Database
    models: Database

    def advance(self, ids: Collection[int], end: int, progress: Progress | None = None) -> bool:
        """Bring the generations to `end`. False if one was retired meanwhile."""
        stop, halt, acts = end, None, Acts()
        ahead: _Ahead = {}
        with ThreadPoolExecutor(1, "read-ahead") as pool:
            while True:
                try:
                    reached = self._one_batch(ids, stop, acts, pool, ahead)
                except UnreadableEvent as error:
                    # What comes before it is still folded, so that the lag starts at the halt.
                    stop, halt = error.position - 1, error
                    continue
                if reached is None:
                    return False
                if progress:
                    progress(min(reached, end), end)
                if reached >= stop:
                    break
        if halt:
            raise self._halt(ids, end, halt)
        return True

    @contextmanager
    def reading(self) -> Iterator[tuple[sa.Connection, sa.Connection]]:
        """A snapshot of the rows, and one of the log that is no older."""
        with self.models.reading() as models:
            if self.events is self.models:
                yield models, models
            else:
                with self.events.reading() as events:
                    yield models, events

    def _one_batch(
        self, ids: Collection[int], end: int, acts: Acts, pool: ThreadPoolExecutor, ahead: _Ahead
    ) -> int | None:
        """Fold for those furthest behind, which share one reading of the events.

        Gives the lowest checkpoint afterwards, or None if a generation was retired.
        """
        size = self.events.batch_events
        with self.reading() as (models, events):
            found = [each for each in generations.get(models, ids) if each.state != "retired"]
            if len(found) < len(ids):
                return None
            start = min(generation.position for generation in found)
            if start >= end:
                return start
            # The batch ends, at the latest, where others can join.
            others = [each.position for each in found if each.position > start]
            log = LogReader(events, min(end, start + size, *others))
            behind = {g.projector: g.id for g in found if g.position == start}
            rows = {name: Overlay(StoredRows(models, id_)) for name, id_ in behind.items()}
            history, ready = History(log, acts), ahead.pop((start, log.end), None)
            steps = (ready and ready.result()) or history.steps(log.after(start))
            reached = _fold(rows, iter(steps), history, size)
        ahead.clear()
        if reached < end:
            between = (reached, min(end, reached + size))
            ahead[between] = pool.submit(self._read_ahead, *between, acts, behind)
        moved = list(behind.values())
        with self.models.writing() as connection:
            checkpoints = [each.position for each in generations.lock(connection, moved)]
            if checkpoints != [start] * len(moved):
                return start  # another process stored this batch first
            for name, id_ in behind.items():
                rows[name].store(StoredRows(connection, id_))
            sound = {"halted_at": None, "halted_because": None}
            generations.update(connection, moved, position=reached, **sound)
        return reached

    def _read_ahead(
        self, start: int, end: int, acts: Acts, projectors: Iterable[str]
    ) -> list[Step]:
        """A batch's steps with their costly work done, or none if a regrading makes them many."""
        most = self.events.batch_events
        with self.events.reading() as connection:
            log = LogReader(connection, end)
            steps = list(islice(History(log, acts).steps(log.after(start)), most + 1))
        if len(steps) > most:
            return []
        for prepare in filter(None, {PROJECTORS[name].prepare for name in projectors}):
            for step in steps:
                if isinstance(step, CaseStep):
                    prepare(step)
        return steps

    def _halt(self, ids: Collection[int], end: int, error: UnreadableEvent) -> LedgerError:
        from ledger.logs import log  # structlog loads Rich, which a host should not pay for

        with self.models.writing() as connection:
            stuck = [g for g in generations.lock(connection, ids) if g.position < end]
            cause = error.cause.encode("ascii", "backslashreplace").decode().replace("\0", "")
            marks = {"halted_at": error.position, "halted_because": cause}
            generations.update(connection, [generation.id for generation in stuck], **marks)
        names = ", ".join(generation.projector for generation in stuck)
        if any(generation.halted_at != error.position for generation in stuck):
            log.error("projector halted", projectors=names, position=error.position, cause=cause)
        return ProjectorHalted(f"projection ({names}) is halted: {error}")


def fold_within(connection: sa.Connection, ids: Collection[int], end: int, size: int) -> None:
    """Bring the generations to `end` as a part of this transaction, with their locks held."""
    found, acts = generations.lock(connection, ids), Acts()
    reached = {generation: generation.position for generation in found}
    while (start := min(reached.values(), default=end)) < end:
        behind = [generation for generation, at in reached.items() if at == start]
        others = [at for at in reached.values() if at > start]
        log = LogReader(connection, min(end, start + size, *others))
        rows = {each.projector: Overlay(StoredRows(connection, each.id)) for each in behind}
        history = History(log, acts)
        position = _fold(rows, history.steps(log.after(start)), history, size)
        for generation in behind:
            rows[generation.projector].store(StoredRows(connection, generation.id))
            reached[generation] = position
    for generation, position in reached.items():
        generations.update(connection, [generation.id], position=position)


def _fold(rows: Mapping[str, Overlay], steps: Iterator[Step], history: History, size: int) -> int:
    """Fold one batch into each named projector's rows. Gives the position that it reached."""
    for some in _batch(steps, size):
        for name, overlay in rows.items():
            PROJECTORS[name].fold(overlay, some, history)
    return some[-1].position


def _batch(steps: Iterator[Step], size: int) -> Iterator[Sequence[Step]]:
    """About `size` steps, ending where an event does.

    One correction or retraction can cause any number of steps, so those come in parts.
    """
    some = list(islice(steps, size))
    for step in () if some[-1].ends_event else steps:
        if len(some) >= 2 * size:
            yield some
            some = []
        some.append(step)
        if step.ends_event:
            break
    yield some
