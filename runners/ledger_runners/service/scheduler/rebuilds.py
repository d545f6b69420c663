"""Scheduled rebuilds. Whether one is owed is judged from the history that all processes share.

A tick is claimed by writing its time to a unique column. A retry claims that time plus one
microsecond for each try before it, so exactly one process makes each retry too.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import partial

from ledger import Ledger, Rebuild, Unavailable
from ledger.inner import Progress
from ledger_runners.service.scheduler.schedules import Schedule
from ledger_runners.service.scheduler.side_process import SideProcess

_NEXT_TRY = timedelta(microseconds=1)
_SAME_TICK = timedelta(seconds=1)  # no schedule is finer
_MOST_DOUBLINGS = 7
_REBUILDS_READ = 200


class ScheduledRebuilds:
    """Keeps a schedule. `retry` is the first wait before a failed rebuild is tried again."""

    def __init__(
        self, ledger: Ledger, process: SideProcess, schedule: Schedule, retry: timedelta
    ) -> None:
        self._ledger, self._process = ledger, process
        self._schedule, self._retry = schedule, retry
        self._began = datetime.now(UTC)
        self._settled: datetime | None = None
        self._failure: str | None = None

    def settle(self, progress: Progress) -> None:
        """Rebuild for the latest tick, if that is owed. It makes up for any earlier ones.

        Raises:
            Unavailable: This process's last try failed, and none has succeeded since.
        """
        now = datetime.now(UTC)
        tick = self._schedule.last(now)
        if tick == self._settled:
            return
        history = self._ledger.rebuilds(limit=_REBUILDS_READ)
        if is_done(tick, history) or tick < self._first_sign_of_life(history):
            self._settled, self._failure = tick, None
        elif claim := owed(tick, now, history, self._retry):
            self._rebuild(tick, claim, progress)
        elif self._failure and history[0].status != "switched":
            raise Unavailable(self._failure)

    def _rebuild(self, tick: datetime, claim: datetime, progress: Progress) -> None:
        cause = "scheduled"
        if claim > tick:
            cause = "retry"
        elif tick < self._began:
            cause = "missed"
        try:
            if self._process.run(partial(Ledger.rebuild_once, tick=claim, cause=cause), progress):
                self._settled, self._failure = tick, None
        except Exception as error:
            self._failure = str(error)
            raise

    def _first_sign_of_life(self, history: Iterable[Rebuild]) -> datetime:
        """A tick from before the ledger existed was not missed."""
        signs = [self._began, *(each.tick or each.started for each in history)]
        return min(signs + [first.recorded for first in self._ledger.events(limit=1)])


def is_done(tick: datetime, history: Iterable[Rebuild]) -> bool:
    """Whether the tick needs no further try."""
    tries = _tries(tick, history).values()
    return any(each.status in ("switched", "superseded") for each in tries)


def owed(
    tick: datetime, now: datetime, history: list[Rebuild], retry: timedelta
) -> datetime | None:
    """The time to claim for `tick`. None if it is done, under way, or not yet to be tried again."""
    tries = _tries(tick, history)
    if not tries:
        return tick
    claimed = max(tries)
    failed_at = tries[claimed].finished
    if is_done(tick, history) or failed_at is None:
        return None
    doublings = min((claimed - tick) // _NEXT_TRY, _MOST_DOUBLINGS)
    return claimed + _NEXT_TRY if now >= failed_at + retry * 2**doublings else None


def _tries(tick: datetime, history: Iterable[Rebuild]) -> dict[datetime, Rebuild]:
    return {r.tick: r for r in history if r.tick and tick <= r.tick < tick + _SAME_TICK}
