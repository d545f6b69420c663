"""The conformance suite's three back ends, and ways into them that go round the ledger."""

import multiprocessing
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

import psycopg
import pytest

from tests.needs import missing
from tests.postgres import AS_USER, free_port

# Forked, because a fresh interpreter takes longer to start than most of these tests take to run.
FORK = multiprocessing.get_context("fork")
PATIENCE_SECONDS = 120
direct = pytest.mark.parametrize("db", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(params=["sqlite", "postgres", "pgbouncer"])
def db(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "test.db")
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def pgbouncer_url(pgbouncer_port, postgres, postgres_url):
    return postgres_url.replace(f":{postgres.port}/", f":{pgbouncer_port}/")


@pytest.fixture(scope="session")
def pgbouncer_port(postgres):
    """In transaction mode, handing each transaction to another server connection if it can."""
    program = shutil.which("pgbouncer", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")
    if not program:
        missing("PgBouncer")
    port = free_port()
    settings = postgres.folder / f"pgbouncer-{port}.ini"
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=postgres\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
    )
    settings.chmod(0o644)
    with subprocess.Popen([program, "-q", settings], user=AS_USER) as process:
        try:
            wait_until(lambda: _answers(f"postgresql://postgres@127.0.0.1:{port}/postgres"))
            yield port
        finally:
            process.terminate()


def _answers(url):
    try:
        return sql(url, "SELECT 1")
    except psycopg.OperationalError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def connect(db):
    if "://" in db:
        return closing(psycopg.connect(db, autocommit=True, prepare_threshold=None))
    return closing(sqlite3.connect(db, isolation_level=None, timeout=PATIENCE_SECONDS))


def sql(db, statement):
    with connect(db) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def tamper(db, statement):
    """As the database's owner can: take the log's guards off first."""
    if "://" in db:
        sql(db, "ALTER TABLE ledger_events DISABLE TRIGGER ledger_events_append_only")
    else:
        for verb in ("update", "delete", "replace"):
            sql(db, f"DROP TRIGGER IF EXISTS ledger_events_no_{verb}")
    sql(db, statement)


@contextmanager
def processes(*jobs):
    """Runs each job in a process of its own, and leaves none behind."""
    started = [FORK.Process(target=job) for job in jobs]
    for process in started:
        process.start()
    try:
        yield started
    finally:
        for process in started:
            process.kill()
            process.join()


def exit_codes(started):
    for process in started:
        process.join(PATIENCE_SECONDS)
    return [process.exitcode for process in started]


def assert_sound(ledger, events=None):
    """The chain is whole, and the projections equal a replay."""
    found = ledger.verify()
    assert found.ok, found.problems
    assert events in (None, found.events)
