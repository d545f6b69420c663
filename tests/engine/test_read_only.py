"""Reads need no write: a standby, a role that may only SELECT, and a file on read-only media."""

import os
import shutil
import tempfile
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest

from ledger import Ledger, Unavailable
from tests.postgres import Postgres
from tests.released.fixture import HERE, figures, load
from tests.store.backends import assert_sound, direct, sql, wait_until
from tests.stories import BUYS, ME, case, earn_proposal, says

NOBODY = 65534


def record(ledger, start, count):
    ledger.record_cases([(case(n), says(5)) for n in range(start, start + count)], **ME)


def everything(ledger):
    return (
        ledger.runs(),
        ledger.proposals(),
        ledger.explain(BUYS, **ME),
        ledger.history("c0"),
        list(ledger.export_events()),
    )


@contextmanager
def read_only_copy(path, *suffixes):
    """Root may write anything, so it takes another user's rights meanwhile."""
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("", *suffixes):
            Path(shutil.copy(f"{path}{suffix}", folder)).chmod(0o444)
        os.chmod(folder, 0o555)
        user = os.geteuid()
        os.seteuid(user or NOBODY)
        try:
            yield Path(folder, Path(path).name)
        finally:
            os.seteuid(user)
            assert len(os.listdir(folder)) == 1 + len(suffixes)
            os.chmod(folder, 0o755)


def select_only(url):
    sql(url, "DO $$ BEGIN CREATE ROLE onlooker LOGIN; EXCEPTION WHEN OTHERS THEN END $$")
    sql(url, "GRANT SELECT ON ALL TABLES IN SCHEMA public TO onlooker")
    return url.replace("postgres@", "onlooker@")


def assert_reads_and_cannot_write(address, expected):
    with Ledger.open(address) as reader:
        assert everything(reader) == expected
        assert_sound(reader)
        with pytest.raises(Unavailable):
            record(reader, 9000, 1)


@direct
def test_a_read_after_a_write_stores_nothing_until_the_tail_is_long(ledger):
    def stored():
        return {each.name: each.position for each in ledger.status().projectors}["cues"]

    for count in range(1, 4):
        record(ledger, count, 1)
        assert ledger.reliability(BUYS, composer="mine").correct == count
    assert stored() == 0
    record(ledger, 4, 1000)
    assert ledger.reliability(BUYS, composer="mine").correct == stored() == 1003


@direct
def test_a_tail_in_memory_follows_another_process(ledger, db):
    record(ledger, 0, 3)
    with Ledger.open(db) as other:
        for act, wrong in [
            (lambda: other.correct_gold("0", 6, by="ann", reason="a slip"), 1),
            (other.catch_up, 1),
            (lambda: other.correct_gold("1", 6, by="ann", reason="a slip"), 2),
            (other.rebuild, 2),
        ]:
            ledger.reliability(BUYS, composer="mine")
            act()
            assert ledger.reliability(BUYS, composer="mine").wrong == wrong


@pytest.mark.parametrize("tail", [1, 400])
@pytest.mark.parametrize("beside", [(), ("-wal",), ("-wal", "-shm")])
def test_a_sqlite_file_that_cannot_be_written(tmp_path, tail, beside):
    path = tmp_path / "a.db"
    with Ledger.open(path) as ledger:
        earn_proposal(ledger)
        ledger.rebuild()  # which also loads all the code that another user could not
        ledger.verify()
        record(ledger, 0, tail)
        with ledger.as_of(ledger.status().position) as now:
            expected = (now.runs(), now.proposals(), now.explain(BUYS, **ME), now.history("c0"))
        expected += (list(ledger.export_events()),)
        if not beside:
            ledger.close()
        with read_only_copy(path, *beside) as copy:
            assert_reads_and_cannot_write(copy, expected)


def test_a_role_that_may_only_select(postgres_url):
    with Ledger.open(postgres_url) as ledger, Ledger.open(select_only(postgres_url)) as reader:
        earn_proposal(ledger)
        for start, count in ((0, 1), (1, 400), (401, 1)):
            record(ledger, start, count)
            assert reader.reliability(BUYS, composer="mine").correct == 8 + start + count
        assert_reads_and_cannot_write(select_only(postgres_url), everything(reader))
        assert everything(reader) == everything(ledger)


def test_a_hot_standby(postgres, postgres_url):
    with Ledger.open(postgres_url) as ledger, Postgres(standby_of=postgres) as standby:
        url = standby.url(postgres_url.rpartition("/")[2])
        earn_proposal(ledger)
        record(ledger, 0, 400)
        end = ledger.status().position
        wait_until(lambda: sql(url, "SELECT count(*) FROM ledger_events") == [(end,)])
        with Ledger.open(url) as reader:
            seen = everything(reader)
        assert_reads_and_cannot_write(url, seen)
        assert seen == everything(ledger)


@direct
def test_an_older_format_is_read_without_migrating_it(db):
    expected = load(HERE / "1", db)
    with Ledger.open(":memory:") as warm:
        assert_sound(warm)
    place = nullcontext(select_only(db)) if "://" in db else read_only_copy(db)
    with place as address, Ledger.open(address) as reader:
        assert figures(reader) == expected
        assert_sound(reader)
    assert sql(db, "SELECT * FROM ledger_format") == [("1",)]


def test_a_database_that_is_writable_again_takes_writes(postgres, postgres_url):
    setting = f"ALTER DATABASE {postgres_url.rpartition('/')[2]} SET default_transaction_read_only"
    Ledger.open(postgres_url).close()
    postgres.execute(f"{setting} = on")
    with Ledger.open(postgres_url) as ledger:
        with pytest.raises(Unavailable, match="read-only"):
            record(ledger, 0, 1)
        assert ledger.runs() == []  # so that a read-only session is in the pool
        postgres.execute(f"{setting} = off")
        record(ledger, 0, 1)
        assert_sound(ledger, events=1)
