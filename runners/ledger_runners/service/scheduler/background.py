"""The one place where a service's background work is put together."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from ledger import Ledger
from ledger.inner import Progress
from ledger_runners.service.scheduler import jobs
from ledger_runners.service.scheduler.certificates import Certificates, Renewal
from ledger_runners.service.scheduler.drain import Drain
from ledger_runners.service.scheduler.rebuilds import ScheduledRebuilds
from ledger_runners.service.scheduler.schedules import Every, Schedule
from ledger_runners.service.scheduler.side_process import SideProcess

_log = logging.getLogger("ledger.scheduler")
_PROJECT_EVERY = timedelta(seconds=0.5)
_LONGEST_UNCHECKED = timedelta(seconds=5)
_SLOW_JOB_PATIENCE = 30  # rebuilds and calibrations have long steps that report no progress


@dataclass(frozen=True)
class Plan:
    """What a process does unasked.

    Args:
        writes: Whether it keeps the stored projections current, and so needs to write.
        rebuilds: When to rebuild.
        retry: The first wait before a failed rebuild is tried again.
        renewal: Which certificates to renew, and when.
        stall_after: How long projection may go without progress before it counts as stalled.
    """

    writes: bool = False
    rebuilds: Schedule | None = None
    retry: timedelta = timedelta(seconds=30)
    renewal: Renewal | None = None
    stall_after: timedelta = timedelta(seconds=20)


class Background:
    """A service's jobs, and the processes that it and its requests give heavy work to."""

    def __init__(
        self, ledger: Ledger, plan: Plan | None = None, drain: Drain | None = None
    ) -> None:
        self.plan, self.drain = plan or Plan(), drain or Drain()
        # Two, so that an analysis does not wait for a rebuild to end.
        self.rebuilder, self.analyst = SideProcess(ledger), SideProcess(ledger)
        self.certificates = Certificates(ledger, self.analyst, self.plan.renewal)
        self.jobs = list(self._jobs(ledger))

    @contextmanager
    def running(self) -> Iterator[None]:
        """Run the jobs. Leaving waits for work under way, and ends the side processes."""
        if schedule := self.plan.rebuilds:
            _log.info("rebuilds scheduled", extra={"next": schedule.next(datetime.now(UTC))})
        try:
            with jobs.running(self.jobs, self.drain):
                yield
        finally:
            self.rebuilder.close()
            self.analyst.close()

    def _jobs(self, ledger: Ledger) -> Iterator[jobs.Job]:
        plan = self.plan
        if plan.writes:
            yield jobs.Job(
                "projection",
                lambda progress: ledger.catch_up(progress=progress),
                Every(_PROJECT_EVERY),
                check_every=_PROJECT_EVERY,
                stall_after=plan.stall_after,
                drain=self.drain,
            )
        if plan.rebuilds:
            rebuilds = ScheduledRebuilds(ledger, self.rebuilder, plan.rebuilds, plan.retry)
            yield self._slow_job("rebuild", rebuilds.settle, plan.rebuilds)
        if plan.renewal:
            yield self._slow_job("certificate", self.certificates.settle, plan.renewal.schedule)

    def _slow_job(
        self, name: str, work: Callable[[Progress], None], schedule: Schedule
    ) -> jobs.Job:
        return jobs.Job(
            name,
            work,
            schedule,
            check_every=min(self.plan.retry, _LONGEST_UNCHECKED),
            stall_after=self.plan.stall_after * _SLOW_JOB_PATIENCE,
            drain=self.drain,
        )
