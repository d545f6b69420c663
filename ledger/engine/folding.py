"""Feeding the log to projectors, a batch to a transaction."""

import gc
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice, takewhile

import sqlalchemy as sa

from ledger.domain.errors import LedgerError, ProjectorHalted, UnreadableEvent
from ledger.projections import PROJECTORS
from ledger.projections.history import CaseStep, History, Step
from ledger.store import generations
from ledger.store.database import Database
from ledger.store.generations import Generation
from ledger.store.log import LogReader
from ledger.store.rows import StoredRows

Progress = Callable[[int, int], None]
BATCH_EVENTS = 16_384
_FEW_EVENTS = 1000


@dataclass(frozen=True)
class Folding:
    """Folds the log in `events` into the rows in `models`, which is usually the same database."""

    events: Database
    models: Database

    def advance(
        self, ids: Collection[int], end: int, progress: Progress | None = None, *, start: int = 0
    ) -> bool:
        """Bring the generations, none of which is below `start`, to `end`.

        False if one was retired meanwhile.
        """
        stop, halt = end, None
        while True:
            try:
                with ExitStack() as stack:
                    is_short = stop - start < _FEW_EVENTS
                    ahead = [] if is_short else self._read_ahead(ids, stop, stack)
                    with self.models.writing() as connection:
                        reached = self.one_batch(connection, ids, stop, ahead)
                    del ahead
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

    def one_batch(
        self, connection: sa.Connection, ids: Collection[int], end: int, ahead: Sequence[Step] = ()
    ) -> int | None:
        """Fold for those furthest behind, which share one reading of the events.

        Gives the lowest checkpoint afterwards, or None if a generation was retired.
        """
        locked = generations.lock(connection, ids)
        if len(locked) < len(ids):
            return None
        start = min(generation.position for generation in locked)
        if start >= end:
            return start
        behind, end = _next_batch(locked, end)
        if usable := bool(ahead and ahead[0].position == start + 1 and ahead[-1].position <= end):
            end = ahead[-1].position
        with ExitStack() as stack:
            same = self.events is self.models
            reader = LogReader(
                connection if same else stack.enter_context(self.events.reading()), end
            )
            history = History(reader)
            steps = iter(ahead) if usable else history.steps(reader.after(start))
            # One correction or retraction can cause any number of steps.
            while some := list(islice(steps, BATCH_EVENTS)):
                for generation in behind:
                    rows = StoredRows(connection, generation.id)
                    PROJECTORS[generation.projector].fold(rows, some, history)
        moved = [generation.id for generation in behind]
        generations.update(connection, moved, position=end, halted_at=None, halted_because=None)
        return end

    def _read_ahead(self, ids: Collection[int], end: int, stack: ExitStack) -> list[Step]:
        """A long batch's steps, as far as its first regrading, made ready with no lock held.

        On SQLite this is also when other writers get their turn.
        """
        with self.models.reading() as connection:
            found = generations.get(connection, ids)
        if not found:
            return []
        behind, end = _next_batch(found, end)
        if end - behind[0].position < _FEW_EVENTS:
            return []
        if gc.isenabled():  # it would scan the batch again and again, and find no cycle
            gc.disable()
            stack.callback(gc.enable)
        with self.events.reading() as connection:
            reader = LogReader(connection, end)
            steps = History(reader).steps(reader.after(behind[0].position))
            ready = list(takewhile(lambda s: not isinstance(s, CaseStep) or s.sign > 0, steps))
        for prepare in filter(None, {PROJECTORS[g.projector].prepare for g in behind}):
            for step in ready:
                if isinstance(step, CaseStep):
                    prepare(step)
        return ready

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


def _next_batch(found: Sequence[Generation], end: int) -> tuple[list[Generation], int]:
    """Those furthest behind, and where their batch ends: at the latest, where others can join."""
    start = min(generation.position for generation in found)
    end = min(end, start + BATCH_EVENTS, *(g.position for g in found if g.position > start))
    return [generation for generation in found if generation.position == start], end
