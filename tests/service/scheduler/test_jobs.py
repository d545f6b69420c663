import os
import signal
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from ledger import Ledger, NotFound, Unavailable
from ledger.projections import PROJECTORS
from ledger.store.rebuilds import Rebuild
from ledger_runners.service.scheduler.background import Background, Plan
from ledger_runners.service.scheduler.drain import Drain
from ledger_runners.service.scheduler.rebuilds import owed
from ledger_runners.service.scheduler.side_process import SideProcess
from tests.service.processes import OneTick
from tests.store.backends import direct, sql, wait_until
from tests.stories import ME, case, says

SECOND, NEXT = timedelta(seconds=1), timedelta(microseconds=1)
TICK = datetime(2026, 1, 1, tzinfo=UTC)
SOON = timedelta(seconds=0.1)


def tried(status, number=0):
    finished = None if status == "running" else TICK
    return Rebuild(number, "scheduled", TICK + number * NEXT, TICK, finished, status, 0, (), None)


@pytest.mark.parametrize(
    ("history", "seconds", "claim"),
    [
        ([], 0, TICK),
        ([replace(tried("switched"), tick=TICK - SECOND)], 0, TICK),
        ([tried("switched")], 999, None),
        ([tried("failed"), tried("switched", 1)], 999, None),
        ([tried("failed")], 29, None),
        ([tried("failed")], 30, TICK + NEXT),
        ([tried("failed"), tried("failed", 1)], 59, None),
        ([tried("failed", 1)], 60, TICK + 2 * NEXT),
        ([tried("running")], 999, None),
    ],
)
def test_what_is_owed(history, seconds, claim):
    assert owed(TICK, TICK + seconds * SECOND, history, 30 * SECOND) == claim


def history(ledger):
    return [(each.cause, each.status) for each in reversed(ledger.rebuilds())]


def background(ledger, schedule, drain=None, retry=SOON):
    return Background(ledger, Plan(writes=True, rebuilds=schedule, retry=retry), drain)


def test_a_tick_from_before_the_ledger_was_not_missed(ledger):
    schedule = OneTick()
    ledger.record_case(case(0), says(5), **ME)
    with background(ledger, schedule).running():
        wait_until(lambda: schedule.asked > 2 and not ledger.status().projectors[0].lag)
    assert history(ledger) == []


def test_a_failed_tick_is_trouble_until_it_is_made_up(ledger):
    class FailsOnce(Drain):
        def check(self, *_):
            if history(ledger) == [("missed", "running")]:
                raise Unavailable("the disk is full")

    ledger.record_case(case(0), says(5), **ME)
    ledger.catch_up()
    schedule = OneTick()
    work = background(ledger, schedule, FailsOnce(), retry=timedelta(hours=1))
    _, job = work.jobs
    for _ in range(2):  # the second firing only waits for the retry
        job.fire()
        assert job.trouble == ("the rebuild job is failing", "the disk is full")
    work.rebuilder.close()
    with background(ledger, schedule).running():
        wait_until(lambda: history(ledger) == [("missed", "failed"), ("retry", "switched")])
    job.fire()
    assert (job.trouble, ledger.rebuilds()[1].error) == (None, "the disk is full")


def test_a_projector_of_an_older_version_rebuilds_unasked(db, ledger):
    ledger.record_case(case(0), says(5), **ME)
    ledger.catch_up()
    sql(db, "UPDATE ledger_generations SET version = 0 WHERE projector = 'cues'")
    with background(ledger, None).running():
        wait_until(lambda: history(ledger) == [("new projector version", "switched")])
    assert [p.version for p in ledger.status().projectors] == [
        p.version for p in PROJECTORS.values()
    ]


@direct
def test_stopping_interrupts_a_long_rebuild(ledger):
    class Slow(Drain):
        def check(self, *_):
            self.wait()
            super().check()

    ledger.record_case(case(0), says(5), **ME)
    ledger.catch_up()
    with background(ledger, OneTick(), Slow(grace_seconds=0)).running():
        wait_until(lambda: history(ledger))
    assert history(ledger) == [("missed", "failed")]
    assert "told to stop" in ledger.rebuilds()[0].error


def process_id(ledger):
    return os.getpid()


def die(ledger):
    os.kill(os.getpid(), signal.SIGKILL)


def test_the_side_process_is_kept_is_replaced_if_it_dies_and_passes_errors_on():
    with Ledger.open(":memory:") as ledger, closing(SideProcess(ledger)) as process:
        ask = partial(process.ask, progress=Drain().check)
        ledger.record_case(case(0), says(5), **ME)
        assert ask(Ledger.composers) == ledger.composers()
        first = ask(process_id)
        with pytest.raises(NotFound, match="nothing"):
            ask(partial(Ledger.run, run="nothing"))
        with pytest.raises(RuntimeError, match="TypeError"):
            ask(Ledger.run)
        assert ask(process_id) == first != os.getpid()
        with pytest.raises(Unavailable, match="process died"):
            ask(die)
        last = ask(process_id)
    with pytest.raises(ProcessLookupError):
        os.kill(last, 0)
