import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import httpx

from ledger import Ledger
from ledger_runners.service.scheduler import schedules
from ledger_runners.service.scheduler.drain import Drain
from tests.postgres import Postgres, free_port
from tests.service.processes import OneTick, load_on
from tests.service.web.serving import one_case
from tests.store.backends import FORK, sql, wait_until
from tests.stories import BUYS, ME, case, says


def rebuilds(db):
    with Ledger.open(db) as ledger:
        return ledger.rebuilds(limit=1000)[::-1]


def history(db):
    return [(each.cause, each.status) for each in rebuilds(db)]


def seed(db):
    with Ledger.open(db) as ledger:
        ledger.record_cases([(case(n), says(5)) for n in range(20)], **ME)
        ledger.catch_up()


def assert_sound(db):
    with Ledger.open(db) as ledger:
        assert ledger.verify().ok


def test_eight_first_starts_at_once(db, start):
    gate = FORK.Barrier(8)
    services = [start(command, db, first=gate.wait) for command in ("serve", "worker") * 4]
    for service in services:
        service.wait_for("started")
    with httpx.Client() as http:
        for number, service in enumerate(services[::2], 1):
            http.post(f"{service.url}/v1/cases", json=one_case(str(number))).raise_for_status()
            (row,) = http.get(f"{services[0].url}/v1/reliabilities?composer=mine").json()["items"]
            assert row["correct"] == number
    for service in services:
        service.process.terminate()
    assert [service.exit_code() for service in services] == [0] * 8
    assert {line["level"] for service in services for line in service.lines()} == {"info"}
    assert_sound(db)


def test_four_processes_make_one_rebuild_for_each_tick(db, start):
    seed(db)
    workers = [start("worker", db, "--rebuild-every", "1s") for _ in range(4)]
    for worker in workers:
        worker.wait_for("started")
    wait_until(lambda: sum(len(worker.lines("rebuild ended")) for worker in workers) >= 3)
    assert [worker.stop() for worker in workers] == [0] * 4
    made = rebuilds(db)
    assert len(made) == sum(len(worker.lines("rebuild ended")) for worker in workers)
    assert all(each.finished and not each.error and not each.drift for each in made)
    gaps = [b - a for a, b in pairwise(sorted(each.tick for each in made))]
    assert min(gaps) == timedelta(seconds=1)


def test_ticks_missed_while_all_were_down_run_once_at_start(db, start):
    seed(db)
    with Ledger.open(db) as ledger:
        ledger.rebuild_once(datetime(2020, 1, 1, tzinfo=UTC))
    for _ in range(2):
        workers = [start("worker", db, "--rebuild-cron", "@yearly") for _ in range(3)]
        for worker in workers:
            worker.wait_for("started")
        wait_until(lambda: history(db)[1:] == [("missed", "switched")])
        assert [worker.stop() for worker in workers] == [0] * 3
    _, missed = rebuilds(db)
    assert missed.tick == datetime(missed.started.year, 1, 1, tzinfo=UTC)


def die_midway(db):
    def check(*_):
        if "running" in dict(history(db)).values():
            os.kill(os.getpid(), signal.SIGKILL)

    return lambda: setattr(Drain, "check", check)


def let_a_minute_pass_since_the_last_sign_of_life(db):
    sql(db, "UPDATE ledger_rebuilds SET started_us = started_us - 60000000, finished_us = NULL")


def test_the_next_tick_clears_away_a_killed_rebuild(db, start):
    seed(db)
    options = ("--rebuild-every", "1s", "--rebuild-retry", "1d")
    assert start("worker", db, *options, first=die_midway(db)).exit_code() == -signal.SIGKILL
    with Ledger.open(db) as ledger:
        assert ledger.status().last_rebuild.status == "running"
        assert ledger.reliability(BUYS, composer="mine").correct == 20
    worker = start("worker", db, *options)
    worker.wait_for("rebuild ended")
    assert worker.stop() == 0
    killed, later, *_ = rebuilds(db)
    assert (killed.status, killed.finished, later.status) == ("superseded", None, "switched")
    assert later.tick - killed.tick >= timedelta(seconds=1)
    assert sql(db, "SELECT DISTINCT state FROM ledger_generations") == [("live",)]
    assert_sound(db)


def test_a_tick_whose_rebuild_was_killed_is_made_up_once(db, start, monkeypatch):
    seed(db)
    schedule = OneTick()
    monkeypatch.setattr(schedules, "read_schedule", lambda *_: schedule)
    doomed = start("worker", db, first=die_midway(db))
    assert doomed.exit_code() == -signal.SIGKILL
    assert history(db) == [("missed", "running")]
    let_a_minute_pass_since_the_last_sign_of_life(db)
    assert history(db) == [("missed", "failed")]
    workers = [start("worker", db, "--rebuild-retry", "1s") for _ in range(2)]
    wait_until(lambda: any(worker.lines("rebuild ended") for worker in workers))
    for worker in workers:
        worker.wait_for("started")
        assert worker.stop() == 0
    assert history(db) == [("missed", "superseded"), ("retry", "switched")]
    assert_sound(db)


def test_kill_9_of_the_server_under_load(db, start):
    port, gates = free_port(), [FORK.Event() for _ in range(3)]
    servers = [start("serve", db, "--port", port, first=gate.wait) for gate in gates]
    gates[0].set()
    with load_on(servers[0].url) as load:
        for server, gate in zip(servers, gates[1:], strict=False):
            load.wait_for(40)
            server.kill()
            gate.set()
        load.wait_for(40)
    load.assert_all_kept_once(db)


def test_postgres_crashes_and_restarts_under_load(postgres, start):
    with Postgres(fsync=True) as own, httpx.Client() as http:
        db = own.url()
        server = start("serve", db, "--rebuild-every", "1s")
        with load_on(server.url) as load:
            for mode in ("immediate", "fast"):
                load.wait_for(40)
                own.stop(mode)
                assert http.get(f"{server.url}/readyz").status_code == 503
                assert http.get(f"{server.url}/healthz").status_code == 200
                assert "cue_ledger_database_up 0" in http.get(f"{server.url}/metrics").text
                server.wait_for("job failed")
                own.start()
            back = datetime.now(UTC)
            load.wait_for(40)
        wait_until(lambda: any(r.started > back and r.status == "switched" for r in rebuilds(db)))

        def lag():
            return [p["lag"] for p in http.get(f"{server.url}/readyz").json()["projectors"]]

        wait_until(lambda: not any(lag()))
        assert server.stop() == 0
        assert server.lines("job resumed")
        assert not any(each.drift for each in rebuilds(db))
        load.assert_all_kept_once(db)


def test_sigterm_answers_the_request_under_way(tmp_path, start):
    arrived, release = FORK.Event(), FORK.Event()

    def hold_the_write():
        record = Ledger.record_cases
        Ledger.record_cases = lambda *a, **k: (arrived.set(), release.wait(), record(*a, **k))[2]

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", httpx.URL(server.url).port)) == 0

    db = str(tmp_path / "ledger.db")
    server = start("serve", db, first=hold_the_write)
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(httpx.post, f"{server.url}/v1/cases", json=one_case(), timeout=60)
        assert arrived.wait(60)
        server.process.terminate()
        wait_until(lambda: not listening())
        release.set()
        assert sent.result().json()["position"] == 1
    assert (server.exit_code(), server.lines()[-1]["event"]) == (0, "stopped")
