"""What a real server says and does when its database turns read-only or goes silent."""

import sys

import httpx
import pytest

from ledger import Ledger
from ledger_runners import AccessDenied, Client
from tests.engine.test_read_only import select_only
from tests.postgres import Postgres
from tests.service.relay import Relay
from tests.service.web.serving import one_case
from tests.store.backends import sql, wait_until
from tests.stories import BUYS, ME, case, says


def problems(server):
    response = httpx.get(f"{server.url}/readyz", timeout=60, verify=False)
    assert response.status_code == (200 if response.json()["ready"] else 503)
    return response.json()["problems"]


def record(server, name):
    sent = httpx.post(f"{server.url}/v1/cases", json=one_case(name), timeout=60, verify=False)
    return sent.status_code


def through(relay, postgres, url):
    return url.replace(f":{postgres.port}/", f":{relay.port}/")


def test_a_database_that_turns_read_only_and_back(postgres, postgres_url, start):
    name = postgres_url.rpartition("/")[2]
    server = start("serve", postgres_url)
    assert (record(server, "a"), problems(server)) == (200, [])
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    postgres.execute(
        f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    wait_until(lambda: "the database is read-only" in problems(server)[0])
    assert record(server, "b") == 503
    with Client(server.url) as client:
        assert client.reliability(BUYS, composer="mine").correct == 1
    postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    wait_until(lambda: not problems(server))
    assert record(server, "b") == 200


def test_queries_on_a_standby_and_as_a_role_that_may_only_select(postgres, postgres_url, start):
    with Ledger.open(postgres_url) as ledger:
        ledger.record_cases([(case(n), says(5)) for n in range(300)], **ME)
    with Postgres(standby_of=postgres) as standby:
        for url in (standby.url(postgres_url.rpartition("/")[2]), select_only(postgres_url)):
            told, untold = start("serve", url, "--read-only"), start("serve", url)
            for server in (told, untold):
                with Client(server.url) as client:
                    assert client.reliability(BUYS, composer="mine").correct == 300
            assert "--read-only" in problems(untold)[0] and record(untold, "a") == 503
            assert problems(told) == []
            with Client(told.url) as client, pytest.raises(AccessDenied, match="--read-only"):
                client.record_case(case(0), 5, **ME)
            assert (told.stop(), untold.stop()) == (0, 0)
            assert {line["level"] for line in told.lines()} == {"info"}


def test_no_write_is_answered_into_a_deleted_file(tmp_path, start):
    path = tmp_path / "ledger.db"
    server = start("serve", path)
    assert record(server, "a") == 200
    for file in tmp_path.glob("ledger.db*"):
        file.unlink()
    assert record(server, "b") == 503 and "no ledger" in problems(server)[0]
    with Ledger.open(path) as ledger:
        wait_until(lambda: not problems(server))
        assert record(server, "b") == 200
        assert ledger.status().position == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it drops packets with a socket filter")
def test_a_host_that_vanishes_with_no_reset(postgres, postgres_url, start):
    with Relay(postgres.port) as relay:
        url = through(relay, postgres, postgres_url) + "?tcp_user_timeout=2500"
        server = start("serve", url, "--stall-after", "1s")
        assert (record(server, "a"), problems(server)) == (200, [])
        relay.vanish()
        assert server.wait_for("job stalled")["job"] == "projection"
        server.wait_for("job resumed")
        wait_until(lambda: record(server, "b") == 200)
        wait_until(lambda: not problems(server))
        stored = "SELECT min(position) FROM ledger_generations"
        wait_until(lambda: sql(postgres_url, stored) == [(2,)])
        assert server.stop() == 0


def test_a_database_that_never_answers_stops_neither_probes_nor_sigterm(
    postgres, postgres_url, start
):
    with Relay(postgres.port) as relay:
        url = through(relay, postgres, postgres_url)
        server = start("serve", url, "--stall-after", "1s", "--grace", "1s")
        assert problems(server) == []
        relay.passing.clear()
        unavailable, stalled = problems(server)
        assert "gave no answer" in unavailable and "the projection job is stalled" in stalled
        assert server.stop() == 0
        assert "abandoned" in server.lines("stopped")[0]["error"]
