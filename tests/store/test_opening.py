"""Addresses, migrations, and what an import brings with it."""

import os
import subprocess
import sys
import traceback
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from ledger import InvalidInput, Ledger, LedgerError, Unavailable
from ledger.bundled import bundled
from ledger.store.database import Database
from ledger.store.derived import is_derived
from ledger.store.migrating import FORMAT, VERSION_TABLE
from ledger.store.tables import metadata
from tests.postgres import free_port
from tests.store.backends import assert_sound, direct, sql
from tests.stories import ME, case, earn_proposal

ROOT = Path(__file__).parents[2]


def is_migrated(name, kind, _):
    return kind != "table" or not is_derived(name)


@direct
def test_the_migrations_make_the_schema(ledger, db):
    with closing(Database(db)) as database, database.reading() as connection:
        options = {"version_table": VERSION_TABLE, "include_name": is_migrated}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []
        # Rows are written by position, and Alembic compares neither order nor collation.
        for name, table in metadata.tables.items():
            columns = connection.exec_driver_sql(f"SELECT * FROM {name} LIMIT 0").keys()
            assert list(columns) == table.c.keys()
    if "://" in db:
        collations = "SELECT DISTINCT collation_name FROM information_schema.columns"
        assert sql(db, f"{collations} WHERE table_name ~ '^ledger_' AND udt_name = 'text'") == [
            ("C",)
        ]


def test_the_code_and_the_migrations_name_the_same_format():
    assert ScriptDirectory(str(bundled("migrations"))).get_current_head() == FORMAT


@direct
def test_the_plain_alembic_command(db):
    sql(db, "CREATE TABLE alembic_version (version_num text)")  # the host's own migrations
    command = [sys.executable, "-m", "alembic", "upgrade", "head"]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"CUE_LEDGER_DB": db}, check=True)
    assert sql(db, f"SELECT * FROM {VERSION_TABLE}") == [(FORMAT,)]
    assert sql(db, "SELECT * FROM alembic_version") == []
    with Ledger.open(db) as ledger:
        assert earn_proposal(ledger).status == "proposed"


def test_a_newer_format_is_refused(ledger, db):
    sql(db, f"UPDATE {VERSION_TABLE} SET version_num = '{int(FORMAT) + 1}'")
    with pytest.raises(Unavailable, match=r"newer release.*upgrade cue-ledger"):
        Ledger.open(db)


def test_events_outlive_their_ledger_object(db, monkeypatch):
    with Ledger.open(db) as ledger:
        ledger.record_case(case(1), 5, **ME)
    with pytest.raises(Unavailable, match="closed"):
        ledger.record_case(case(2), 5, **ME)
    monkeypatch.setenv("CUE_LEDGER_DB", db)
    with Ledger.open(create=False) as ledger:
        assert_sound(ledger, events=1)


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://ann:hunter2@{here}/db",
        "postgresql+psycopg://ann:hunter2@{here}/db",
        "postgresql://{here}/db?password=hunter2",
        "postgresql://ann:hunter2@x@{here}/db",
        "postgresql://ann:x/hunter2@{here}/db",
        "postgresql://ann:hunter2%zz@{here}/db",
        "postgresql://ann:hunter2@{here}/db?nonsense=1",
        "postgresql://127.0.0.1:hunter2/db",
        " postgresql://ann:hunter2@{here}/db",
        "'postgresql://ann:hunter2@{here}/db'",
        "postgresql//ann:hunter2@{here}/db",
        "ann:hunter2@{here}/db",
        "mysql://ann:hunter2@{here}/db",
        "host=127.0.0.1 password = hunter2",
    ],
)
def test_no_error_holds_a_password(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(LedgerError) as raised:
        Ledger.open(address.format(here=f"127.0.0.1:{free_port()}"))
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))
    assert not list(tmp_path.iterdir())


def test_a_server_that_answers_is_named_without_the_password(postgres_url):
    url = postgres_url.replace("postgres@", "postgres:hunter2@")
    with Ledger.open(url) as ledger:
        assert "hunter2" not in repr(ledger.status())
    with pytest.raises(Unavailable, match="does not exist") as raised:
        Ledger.open(f"{url}x")
    assert "hunter2" not in str(raised.value)


def test_a_path_that_is_no_ledger_is_a_clear_error(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("not a database, and not to be overwritten " * 9)
    for path, words in [
        (notes, "not a database"),
        (tmp_path / "no/x.db", "folder"),
        (tmp_path, ""),
    ]:
        with pytest.raises(Unavailable, match=f"{path.name}.*{words}"):
            Ledger.open(path)
    with pytest.raises(Unavailable, match="there is no ledger"):
        Ledger.open(tmp_path / "x.db", create=False)
    for stall_seconds in (0, float("inf"), float("nan")):
        with pytest.raises(InvalidInput, match="stall_seconds"):
            Ledger.open(tmp_path / "x.db", stall_seconds=stall_seconds)
    assert list(tmp_path.iterdir()) == [notes]
    with Ledger.open(tmp_path / "50% of a ?#name.db") as ledger:
        assert_sound(ledger, events=0)


def test_the_library_leaves_its_host_alone(tmp_path):
    program = """
import logging, sys
from ledger import Case
assert "sqlalchemy" not in sys.modules
from ledger import Ledger
with Ledger.open("x.db") as ledger:
    ledger.record_case(Case("q", 1), 1, composer="mine", version="1")
    ledger.snapshot(composer="mine")
    unwanted = "apscheduler click fastapi httpx jinja2 ledger_runners rich starlette typer uvicorn"
    assert not (loaded := set(unwanted.split()) & set(sys.modules)), loaded
    ledger.rebuild()
import structlog
assert not structlog.is_configured()
assert (logging.root.handlers, logging.root.level) == ([], logging.WARNING)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
