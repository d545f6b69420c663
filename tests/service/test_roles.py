import os
import subprocess
from pathlib import Path

import psycopg
import pytest

from ledger import Ledger
from tests import stories
from tests.postgres import binaries
from tests.service.web.serving import one_case, serving

ROLES = Path(__file__).parents[2] / "ops/deploy/roles.sql"


@pytest.fixture
def service_url(postgres_url):
    Ledger.open(postgres_url).close()
    for extra in ({}, {"SERVICE_PASSWORD": "it's a password"}):  # it is run after each upgrade
        command = [binaries() / "psql", "-Xq", postgres_url, "-f", ROLES]
        subprocess.run(command, env=os.environ | extra, check=True)
    return postgres_url.replace("postgres@", "ledger_service@")


def test_the_service_role_can_do_all_the_work(service_url):
    with Ledger.open(service_url) as ledger, serving(ledger) as http:
        proposal = stories.earn_proposal(ledger)
        for path, body in (
            ("cases", one_case()),
            (f"proposals/{proposal.id}/accept", {}),
            ("baselines", {"run": "mine"}),
            ("corrections", {"case": "a", "gold": 6, "reason": "miscounted"}),
            ("policy", {"min_count": 5}),
            ("runs/mine/retract", {"reason": "a mistake"}),
            ("rebuilds", {}),
            ("rebuilds", {}),
        ):
            response = http.post(f"/v1/{path}", json=body)
            assert response.status_code == 200, response.text
        assert [http.get(path).status_code for path in ("/", "/readyz", "/metrics")] == [200] * 3
        assert ledger.rebuild_once(ledger.rebuilds()[0].started).status == "switched"
        assert ledger.verify().ok


def test_the_service_role_cannot_alter_the_log(service_url):
    with psycopg.connect(service_url, autocommit=True) as connection:
        for statement in (
            "UPDATE ledger_events SET data = ''",
            "DELETE FROM ledger_events",
            "TRUNCATE ledger_events",
            "INSERT INTO ledger_events VALUES (9, 0, 't', 1, 'k', NULL, '{}', 'h')",
            "DROP TABLE ledger_events CASCADE",
            "ALTER TABLE ledger_events DISABLE TRIGGER ALL",
            "ALTER TABLE ledger_events RENAME TO other",
            "DROP FUNCTION ledger_refuse_change CASCADE",
            "ALTER FUNCTION ledger_append RESET ALL",
            "SET session_replication_role = replica",
            "UPDATE ledger_format SET version_num = '2'",
            "DELETE FROM ledger_rebuilds",
        ):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                connection.execute(statement)


def test_a_reader_sees_the_views_and_cannot_append(service_url, postgres_url):
    with Ledger.open(service_url) as ledger:
        ledger.record_case(stories.case(0), stories.says(5), **stories.ME)
        ledger.catch_up()
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute("SET ROLE ledger_reader")
        assert connection.execute("SELECT correct FROM ledger_reliabilities").fetchall() == [(1,)]
        for statement in ("SELECT ledger_append(0, 0, '')", "SELECT * FROM ledger_events"):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                connection.execute(statement)
