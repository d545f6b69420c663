"""The two background jobs, under APScheduler.

Each looks at the database and does what is owed, so a late, skipped or failed firing loses
nothing, and there is no job store to share.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from ledger import Ledger, LedgerError
from ledger_runners.service.scheduler.drain import Drain
from ledger_runners.service.scheduler.schedules import Every, Schedule
from ledger_runners.service.scheduler.ticks import owed

_log = logging.getLogger("ledger.scheduler")
_PROJECT_EVERY = timedelta(seconds=0.5)
_LONGEST_UNCHECKED = timedelta(seconds=5)
_REBUILDS_READ = 200


@contextmanager
def running(
    ledger: Ledger, schedule: Schedule | None, retry: timedelta, drain: Drain
) -> Iterator[None]:
    """Keeps the projections current and the schedule kept. Leaving waits for work under way."""
    defaults = {"misfire_grace_time": None, "coalesce": True, "max_instances": 1}
    scheduler = BackgroundScheduler(timezone=UTC, job_defaults=defaults)

    def add(name: str, work: Callable[[], object], ticks: Schedule, check: timedelta) -> None:
        job = _Job(name, work, drain)
        scheduler.add_job(job, _Ticks(ticks, check), id=name, next_run_time=datetime.now(UTC))

    def project() -> None:
        ledger.catch_up(progress=drain.check)

    add("projection", project, Every(_PROJECT_EVERY), _PROJECT_EVERY)
    if schedule:
        _log.info("rebuilds scheduled", extra={"next": schedule.next(datetime.now(UTC))})
        rebuilds = _Rebuilds(ledger, schedule, retry, drain)
        add("rebuild", rebuilds.settle, schedule, min(retry, _LONGEST_UNCHECKED))
    scheduler.start()
    try:
        yield
    finally:
        drain.begin()
        scheduler.shutdown()


class _Ticks(BaseTrigger):  # type: ignore[misc]
    """Fires at each tick, and often enough between them to notice one that is still owed."""

    def __init__(self, schedule: Schedule, check: timedelta) -> None:
        self._schedule, self._check = schedule, check

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return min(self._schedule.next(now), now + self._check)


class _Job:
    """Logs a failure when it starts and when it ends, and not twice a second in between."""

    def __init__(self, name: str, work: Callable[[], object], drain: Drain) -> None:
        self._name, self._work, self._drain = name, work, drain
        self._failure: str | None = None

    def __call__(self) -> None:
        if self._drain.begun:
            return
        try:
            self._work()
        except Exception as error:
            if repr(error) != self._failure:
                fields = {"job": self._name, "error": str(error)}
                _log.error("job failed", extra=fields, exc_info=not isinstance(error, LedgerError))
            self._failure = repr(error)
        else:
            if self._failure:
                _log.info("job resumed", extra={"job": self._name})
            self._failure = None


class _Rebuilds:
    def __init__(self, ledger: Ledger, schedule: Schedule, retry: timedelta, drain: Drain) -> None:
        self._ledger, self._schedule, self._retry, self._drain = ledger, schedule, retry, drain
        self._began = datetime.now(UTC)
        self._settled: datetime | None = None

    def settle(self) -> None:
        """Only the latest tick counts: one rebuild makes up for any number of missed ones."""
        ledger, now = self._ledger, datetime.now(UTC)
        tick = self._schedule.last(now)
        if tick == self._settled:
            return
        history = ledger.rebuilds(limit=_REBUILDS_READ)
        signs_of_life = [self._began, *(each.tick or each.started for each in history)]
        signs_of_life += [first.recorded for first in ledger.events(limit=1)]
        if tick < min(signs_of_life):  # a tick from before the ledger existed was not missed
            self._settled = tick
        elif claim := owed(tick, now, history, ledger.status().position, self._retry):
            cause = "retry" if claim > tick else "missed" if tick < self._began else "scheduled"
            if ledger.rebuild_once(claim, cause=cause, progress=self._drain.check):
                self._settled = tick
