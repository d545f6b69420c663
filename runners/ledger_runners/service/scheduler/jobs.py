"""Background jobs under APScheduler, and whether each is failing or stalled.

A job looks at the database and does what is owed. So a late, skipped or failed firing loses
nothing, and there is no job store to share.
"""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from ledger import LedgerError
from ledger.inner import Progress
from ledger_runners.service.scheduler.drain import Drain
from ledger_runners.service.scheduler.schedules import Schedule

_log = logging.getLogger("ledger.scheduler")


class Trouble(NamedTuple):
    """What is wrong. Anyone may see the summary, and only a known caller the cause."""

    summary: str
    cause: str | None = None


class Job:
    """Work that is repeated. Its trouble is logged when it starts and when it ends.

    Args:
        name: Its name in the log and the metrics.
        work: Does what is owed, if anything, and reports progress as it goes.
        schedule: When work falls due.
        check_every: How often to look between ticks for work that is still owed.
        stall_after: How long it may go without progress before it counts as stalled.
        drain: What interrupts it.
    """

    def __init__(
        self,
        name: str,
        work: Callable[[Progress], object],
        schedule: Schedule,
        check_every: timedelta,
        stall_after: timedelta,
        drain: Drain,
    ) -> None:
        self.name, self.trigger = name, _Ticks(schedule, check_every)
        self._work, self._drain = work, drain
        self._stall_seconds = stall_after.total_seconds()
        self._last_progress: float | None = None  # None between firings
        self._failure: str | None = None
        self._stall_logged = False

    @property
    def trouble(self) -> Trouble | None:
        """None while it works."""
        if self._is_stalled():
            cause = f"it has made no progress for over {self._stall_seconds:g} s"
            return Trouble(f"the {self.name} job is stalled", cause)
        if (failure := self._failure) is not None:
            return Trouble(f"the {self.name} job is failing", failure)
        return None

    def fire(self) -> None:
        """Do the work once. An error is logged and kept, and not raised."""
        if self._drain.begun:
            return
        self._last_progress = time.monotonic()
        try:
            self._work(self._progress)
        except Exception as error:
            if str(error) != self._failure:
                fields = {"job": self.name, "error": str(error)}
                _log.error("job failed", extra=fields, exc_info=not isinstance(error, LedgerError))
            self._failure = str(error)
        else:
            if self._failure is not None or self._stall_logged:
                _log.info("job resumed", extra={"job": self.name})
            self._failure = None
        finally:
            self._last_progress, self._stall_logged = None, False

    def log_if_stalled(self) -> None:
        """A stalled job cannot speak for itself, so another thread calls this."""
        if self._is_stalled() and not self._stall_logged:
            self._stall_logged = True
            _log.error("job stalled", extra={"job": self.name, "seconds": self._stall_seconds})

    def _is_stalled(self) -> bool:
        since = self._last_progress
        return since is not None and time.monotonic() - since > self._stall_seconds

    def _progress(self, done: int, total: int) -> None:
        self._last_progress = time.monotonic()
        self._drain.check(done, total)


@contextmanager
def running(jobs: Sequence[Job], drain: Drain) -> Iterator[None]:
    """Fire the jobs, each at once and then on its schedule. Leaving waits for work under way."""
    defaults = {"misfire_grace_time": None, "coalesce": True, "max_instances": 1}
    scheduler = BackgroundScheduler(timezone=UTC, job_defaults=defaults)
    for job in jobs:
        scheduler.add_job(job.fire, job.trigger, next_run_time=datetime.now(UTC))
        scheduler.add_job(job.log_if_stalled, "interval", seconds=1)
    scheduler.start()
    try:
        yield
    finally:
        drain.begin()
        scheduler.shutdown()


class _Ticks(BaseTrigger):  # type: ignore[misc]
    """Fires at each tick, and often enough between them to notice one that is still owed."""

    def __init__(self, schedule: Schedule, check_every: timedelta) -> None:
        self._schedule, self._check_every = schedule, check_every

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return min(self._schedule.next(now), now + self._check_every)
