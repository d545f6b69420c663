"""Derived tables come and go with their projectors, and guards and views are watched."""

from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import pytest

from ledger import Case, InvalidInput, Ledger, Unavailable
from ledger.projections import PROJECTORS
from ledger.projections.base import Table
from ledger.projections.cues import TALLIES
from ledger.store.database import Database
from tests.released.fixture import dump
from tests.store.backends import assert_sound, direct, sql, tamper
from tests.stories import BUYS, ME, case, says


@direct
def test_a_table_of_another_shape_is_made_anew_under_its_views(db):
    with Ledger.open(db) as ledger:
        ledger.record_case(case(1), says(5), **ME)
        ledger.catch_up()
    sql(db, "ALTER TABLE ledger_tally_rows ADD COLUMN leftover text")
    sql(db, "UPDATE ledger_generations SET version = 0 WHERE projector = 'cues'")
    sql(db, "CREATE VIEW mine AS SELECT correct FROM ledger_reliabilities")
    with Ledger.open(db) as ledger:
        assert ledger.reliability(BUYS, composer="mine").correct == 1
        assert_sound(ledger)
    assert len(sql(db, f"SELECT * FROM {TALLIES.name}")[0]) == len(TALLIES.row._fields) + 1
    assert sql(db, "SELECT * FROM mine") == [(1,)]


def test_a_new_table_is_shared_as_the_checkpoints_are(postgres_url, monkeypatch):
    class Row(NamedTuple):
        key: int

    Ledger.open(postgres_url).close()
    sql(postgres_url, "GRANT SELECT ON ledger_generations TO pg_monitor")
    new = replace(PROJECTORS["trails"], name="new", tables=(Table("ledger_new_rows", Row),))
    monkeypatch.setitem(PROJECTORS, "new", new)
    Ledger.open(postgres_url).close()
    may = "has_table_privilege('pg_monitor', 'ledger_new_rows', '{}')".format
    assert sql(postgres_url, f"SELECT {may('SELECT')}, {may('INSERT')}") == [(True, False)]


@direct
def test_verify_fails_without_the_guards_and_a_rebuild_puts_them_back(ledger, db):
    ledger.record_case(case(1), says(5), **ME)
    tamper(db, "SELECT 1")
    assert "guards the log" in ledger.verify().problems[0]
    assert "guards the log" in ledger.rebuild().drift[0]
    assert_sound(ledger)
    with pytest.raises(Exception, match="append-only"):
        sql(db, "DELETE FROM ledger_events")


def test_a_guard_that_does_nothing_is_caught(postgres_url):
    with Ledger.open(postgres_url) as ledger:
        sql(
            postgres_url,
            "CREATE OR REPLACE FUNCTION ledger_refuse_change() RETURNS trigger"
            " LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'",
        )
        assert not ledger.verify().ok


@direct
@pytest.mark.parametrize("query", [None, "SELECT 1 AS floor", "{} WHERE t.wrong = 0"])
def test_verify_fails_when_a_view_is_dropped_or_replaced(ledger, db, query):
    sql(db, "DROP VIEW ledger_reliabilities")
    if query:
        honest = PROJECTORS["cues"].views["ledger_reliabilities"]
        sql(db, f"CREATE VIEW ledger_reliabilities AS {query.format(honest)}")
    assert ledger.verify().problems == ("the view ledger_reliabilities is missing or changed",)
    ledger.rebuild()
    assert_sound(ledger)


def test_the_first_schema_of_the_search_path_has_a_ledger_of_its_own(postgres_url):
    sql(postgres_url, "CREATE SCHEMA mine")
    with (
        Ledger.open(postgres_url) as public,
        Ledger.open(f"{postgres_url}?options=-csearch_path%3Dmine,public") as mine,
    ):
        mine.record_case(case(1), says(5), **ME)
        mine.rebuild()
        assert_sound(mine, events=1)
        assert_sound(public, events=0)


def test_a_schema_named_after_the_role_does_not_hide_the_ledger(postgres_url):
    with Ledger.open(postgres_url) as ledger:
        ledger.record_case(case(1), says(5), **ME)
    sql(postgres_url, "CREATE SCHEMA postgres")
    with Ledger.open(postgres_url) as ledger:
        ledger.rebuild()
        assert_sound(ledger, events=1)


def test_a_url_may_name_several_hosts(postgres, postgres_url):
    with closing(Database("postgresql://ann@one,two/db")) as never_connected:
        assert never_connected.name == "postgresql://one,two/db"
    here = f"127.0.0.1:{postgres.port}"
    with Ledger.open(postgres_url.replace(here, f"{here},{here}")) as ledger:
        assert_sound(ledger, events=0)


def test_a_database_that_cannot_hold_every_text(postgres, postgres_url):
    name = f"{postgres_url.rpartition('/')[2]}_latin"
    postgres.execute(f"CREATE DATABASE {name} ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(Unavailable, match=r"LATIN1.*ENCODING 'UTF8'"):
        Ledger.open(postgres.url(name))
    # One that an earlier release made still opens.
    Ledger.open(postgres_url).close()
    sql(postgres.url(name), dump(postgres_url))
    with Ledger.open(postgres.url(name)) as ledger:
        with pytest.raises(InvalidInput, match="cannot hold this text"):
            ledger.record_case(Case("几个?", 5), 5, **ME)
        ledger.record_case(Case("Äpfel?", 5), 5, **ME)
        assert_sound(ledger, events=1)
