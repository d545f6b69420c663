from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from ledger import Unavailable
from ledger.projections import PROJECTORS
from ledger.store.rebuilds import Rebuild
from ledger_runners.service.scheduler.drain import Drain
from ledger_runners.service.scheduler.jobs import running
from ledger_runners.service.scheduler.ticks import owed
from tests.service.processes import OneTick
from tests.store.backends import sql, wait_until
from tests.stories import ME, case, says

SECOND, NEXT = timedelta(seconds=1), timedelta(microseconds=1)
TICK = datetime(2026, 1, 1, tzinfo=UTC)
SOON = timedelta(seconds=0.1)


def tried(status, number=0):
    finished = None if status == "running" else TICK
    return Rebuild(number, "scheduled", TICK + number * NEXT, TICK, finished, status, 0, (), None)


@pytest.mark.parametrize(
    ("history", "seconds", "events", "claim"),
    [
        ([], 0, 0, TICK),
        ([replace(tried("switched"), tick=TICK - SECOND)], 0, 0, TICK),
        ([tried("switched")], 999, 0, None),
        ([tried("failed"), tried("switched", 1)], 999, 0, None),
        ([tried("failed")], 29, 0, None),
        ([tried("failed")], 30, 10**6, TICK + NEXT),
        ([tried("failed"), tried("failed", 1)], 59, 0, None),
        ([tried("failed", 1)], 60, 0, TICK + 2 * NEXT),
        ([tried("running")], 30, 0, TICK + NEXT),
        ([tried("running")], 999, 10**6, None),
    ],
)
def test_what_is_owed(history, seconds, events, claim):
    assert owed(TICK, TICK + seconds * SECOND, history, events, 30 * SECOND) == claim


def history(ledger):
    return [(each.cause, each.status) for each in reversed(ledger.rebuilds())]


def test_a_tick_from_before_the_ledger_was_not_missed(ledger):
    schedule = OneTick()
    ledger.record_case(case(0), says(5), **ME)
    with running(ledger, schedule, SOON, Drain()):
        wait_until(lambda: schedule.asked > 2 and not ledger.status().projectors[0].lag)
    assert history(ledger) == []


def test_a_failed_tick_is_tried_again(ledger):
    class FailsOnce(Drain):
        def check(self, *_):
            if history(ledger) == [("missed", "running")]:
                raise Unavailable("the disk is full")

    ledger.record_case(case(0), says(5), **ME)
    ledger.catch_up()
    with running(ledger, OneTick(), SOON, FailsOnce()):
        wait_until(lambda: history(ledger) == [("missed", "failed"), ("retry", "switched")])
    assert ledger.rebuilds()[1].error == "the disk is full"


def test_a_projector_of_an_older_version_rebuilds_unasked(db, ledger):
    ledger.record_case(case(0), says(5), **ME)
    ledger.catch_up()
    sql(db, "UPDATE ledger_generations SET version = 0 WHERE projector = 'cues'")
    with running(ledger, None, SOON, Drain()):
        wait_until(lambda: history(ledger) == [("new projector version", "switched")])
    assert [p.version for p in ledger.status().projectors] == [
        p.version for p in PROJECTORS.values()
    ]


def test_stopping_interrupts_a_long_rebuild_and_the_next_start_makes_it_up(ledger):
    class Slow(Drain):
        def check(self, *_):
            self.wait()
            super().check()

    ledger.record_case(case(0), says(5), **ME)
    ledger.catch_up()
    schedule = OneTick()
    with running(ledger, schedule, SOON, Slow(grace_seconds=0)):
        wait_until(lambda: history(ledger))
    assert "told to stop" in ledger.rebuilds()[0].error
    with running(ledger, schedule, SOON, Drain()):
        wait_until(lambda: history(ledger) == [("missed", "failed"), ("retry", "switched")])
