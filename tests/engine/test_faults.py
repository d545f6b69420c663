"""Real processes that race, stall and die. No acknowledged event is lost or doubled."""

import itertools
import os
import resource
import signal
import time
from dataclasses import replace
from functools import partial

import pytest

from ledger import Attempt, Ledger, Unavailable
from ledger.facade import recording
from ledger.projections import PROJECTORS
from ledger.store.database import Database
from tests.store.backends import (
    FORK,
    PATIENCE_SECONDS,
    assert_sound,
    direct,
    exit_codes,
    processes,
    sql,
    wait_until,
)
from tests.stories import BUYS, ME, case, says

KILLED = -signal.SIGKILL


def ids(ledger):
    return [record.case.id for record in ledger.outcomes()]


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def die_in_the_third_batch():
    """With that batch folded, and not yet stored."""
    cues, batches = PROJECTORS["cues"], itertools.count(1)

    def fold(*arguments):
        cues.fold(*arguments)
        if next(batches) == 3:
            die()

    PROJECTORS["cues"], Database.batch_events = replace(cues, fold=fold), 10


def test_four_writers_and_a_tailing_projector_lose_and_double_nothing(ledger):
    def write(writer):  # on the ledger that it inherited
        for n in range(30):
            ledger.record_case(case(f"{writer}-{n}"), says(5), **ME)
            ledger.record_cases([(case(f"shared-{n}"), says(5))], **ME)

    def project():
        while ledger.catch_up() < 150:
            time.sleep(0.02)

    tailed = []
    with processes(project, *(partial(write, writer) for writer in range(4))) as started:

        def tail():
            tailed.extend(ledger.events(after=tailed[-1].position if tailed else 0))
            return tailed and tailed[-1].position == 150

        wait_until(tail)
        assert exit_codes(started) == [0] * 5
    assert len({event.data["case"]["id"] for event in tailed}) == len(tailed) == 150
    assert ledger.reliability(BUYS, composer="mine").correct == 150
    assert_sound(ledger, events=150)


def hold_the_lock(db, holding, then, **options):
    """Records the case `slow`, and calls `then` between writing it and committing."""

    def append_then_wait(*arguments):
        positions = append_within(*arguments)
        holding.set()
        then()
        return positions

    append_within, recording.append_within = recording.append_within, append_then_wait
    with Ledger.open(db, **options) as ledger:
        ledger.record_case(case("slow"), says(5), run_id="r", **ME)


def test_a_transaction_that_began_first_and_commits_late_is_not_skipped(ledger, db):
    ledger.start_run(suite="s", run_id="r", **ME)
    holding, go = FORK.Event(), FORK.Event()

    def quick():
        holding.wait()
        ledger.record_case(case("quick"), says(5), **ME)
        ledger.catch_up()

    with processes(partial(hold_the_lock, db, holding, go.wait), quick) as started:
        assert holding.wait(PATIENCE_SECONDS)
        started[1].join(0.3)
        assert started[1].is_alive() and len(ledger.events()) == 1
        go.set()
        assert exit_codes(started) == [0, 0]
    assert ids(ledger) == ["slow", "quick"]
    assert_sound(ledger, events=3)


def test_a_writer_that_stalls_holding_the_lock(ledger, db):
    """PostgreSQL evicts it. SQLite cannot, so there the others fail clearly until it is gone."""
    ledger.start_run(suite="s", run_id="r", **ME)
    holding, go = FORK.Event(), FORK.Event()

    def stall():
        with pytest.raises(Unavailable):
            hold_the_lock(db, holding, go.wait, stall_seconds=2)

    with processes(stall) as started:
        assert holding.wait(PATIENCE_SECONDS)
        if "://" in db:
            ledger.record_case(case("next"), says(5), **ME)
            go.set()
            assert exit_codes(started) == [0]
        else:
            with Ledger.open(db, stall_seconds=0.05) as hasty:
                with pytest.raises(Unavailable, match="locked"):
                    hasty.record_case(case("next"), says(5), **ME)
                assert len(hasty.events()) == 1
    ledger.record_case(case("next"), says(5), **ME)
    assert ids(ledger) == ["next"]
    assert_sound(ledger, events=2)


def test_a_wait_for_the_lock_is_bounded_and_leaves_the_connection_usable(ledger, db):
    ledger.start_run(suite="s", run_id="r", **ME)
    holding, go = FORK.Event(), FORK.Event()
    slow = partial(hold_the_lock, db, holding, go.wait)
    with processes(slow) as started, Ledger.open(db, stall_seconds=0.05) as hasty:
        assert holding.wait(PATIENCE_SECONDS)
        for run_id in ("r", None):
            with pytest.raises(Unavailable, match="lock"):
                hasty.record_case(case("hasty"), says(5), run_id=run_id, **ME)
        go.set()
        assert exit_codes(started) == [0]
        assert hasty.record_case(case("hasty"), says(5), **ME).position == 3


def test_kill_9_of_a_writer(ledger, db):
    acknowledged = FORK.RawValue("i", 0)

    def batch(number):
        return [(case(f"{number}-{n}"), says(5)) for n in range(5)]

    def write():  # each one starts by retrying the batch that was in doubt
        with Ledger.open(db) as own:
            while True:
                own.record_cases(batch(acknowledged.value), **ME)
                acknowledged.value += 1

    for _ in range(3):
        enough = acknowledged.value + 3
        with processes(write):
            wait_until(lambda enough=enough: acknowledged.value >= enough)
        assert ledger.status().position in (5 * acknowledged.value, 5 * acknowledged.value + 5)
    ledger.record_cases(batch(acknowledged.value), **ME)
    assert ids(ledger) == [c.id for n in range(acknowledged.value + 1) for c, _ in batch(n)]
    assert_sound(ledger)


def test_kill_9_between_writing_and_committing(ledger, db):
    ledger.start_run(suite="s", run_id="r", **ME)
    with processes(partial(hold_the_lock, db, FORK.Event(), die)) as started:
        assert exit_codes(started) == [KILLED]
    assert ledger.record_case(case("next"), says(5), **ME).position == 2
    assert_sound(ledger, events=2)


@pytest.mark.parametrize("work", ["catch_up", "rebuild"])
def test_kill_9_of_a_projector_or_a_rebuild_midway(ledger, db, work):
    ledger.record_cases([(case(n), says(5)) for n in range(45)], **ME)
    checkpoint = ledger.catch_up() if work == "rebuild" else 20
    with processes(lambda: (die_in_the_third_batch(), getattr(ledger, work)())) as started:
        assert exit_codes(started) == [KILLED]
    assert {projector.position for projector in ledger.status().projectors} == {checkpoint}
    assert sql(db, "SELECT correct FROM ledger_reliabilities") == [(checkpoint,)]
    assert ledger.reliability(BUYS, composer="mine").correct == 45
    assert_sound(ledger, events=45)
    assert ledger.rebuild().drift == ()
    assert "running" not in [each.status for each in ledger.rebuilds()]
    assert sql(db, "SELECT count(*) FROM ledger_outcome_rows") == [(45,)]


def test_eight_simultaneous_first_opens(db):
    Ledger.open(":memory:").close()  # so that no child spends its head start on imports
    together = FORK.Barrier(8)

    def first_open(n):
        together.wait()
        with Ledger.open(db) as ledger:
            ledger.record_case(case(n), says(5), **ME)
            assert ledger.reliability(BUYS, composer="mine").correct

    with processes(*(partial(first_open, n) for n in range(8))) as started:
        assert exit_codes(started) == [0] * 8
    with Ledger.open(db) as ledger:
        assert_sound(ledger, events=8)


def test_a_full_sqlite_database(tmp_path):
    path, acknowledged = tmp_path / "full.db", FORK.RawValue("i", 0)

    def fill():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
        with Ledger.open(path) as ledger:
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, most))
            with pytest.raises(Unavailable, match=r"full\.db: .*disk"):
                for n in range(1000):
                    ledger.record_case(case(n), Attempt(5, output="x" * 9000), **ME)
                    acknowledged.value += 1
            with pytest.raises(Unavailable, match="disk"):
                ledger.rebuild()
            resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
            ledger.record_case(case("after"), 5, **ME)

    with processes(fill) as started:
        assert exit_codes(started) == [0]
    with Ledger.open(path) as ledger:
        assert ids(ledger) == [*map(str, range(acknowledged.value)), "after"] != ["after"]
        assert_sound(ledger)


@direct
@pytest.mark.parametrize("inherited", [True, False])
def test_a_forked_child_keeps_its_events_when_its_parent_closes(ledger, db, inherited):
    ledger.record_case(case("parent"), 5, **ME)
    begun, closed = FORK.Event(), FORK.Event()

    def child():
        own = ledger if inherited else Ledger.open(db)
        own.record_case(case("before"), 5, **ME)
        begun.set()
        closed.wait()
        own.record_case(case("after"), 5, **ME)

    with processes(child) as started:
        assert begun.wait(PATIENCE_SECONDS)
        ledger.close()
        closed.set()
        assert exit_codes(started) == [0]
    with Ledger.open(db) as again:
        assert ids(again) == ["parent", "before", "after"]


def test_a_forked_child_leaves_a_throwaway_ledger_in_place():
    with Ledger.open(":memory:") as ledger:
        with processes(lambda: (ledger.record_case(case(1), 5, **ME), ledger.close())) as started:
            assert exit_codes(started) == [0]
        assert ids(ledger) == ["1"]
        path = ledger.status().database
    assert not os.path.exists(path)


def test_a_ledger_outlives_the_loss_of_its_connections(postgres, postgres_url):
    name = postgres_url.rpartition("/")[2]
    drop = f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name}'"
    with Ledger.open(postgres_url) as ledger:
        postgres.execute(drop)
        ledger.record_case(case(1), 5, **ME)
        postgres.execute(drop)
        assert ids(ledger) == ["1"]
