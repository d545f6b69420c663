"""Rows in memory over stored ones answer every query as they do once they are stored."""

from contextlib import closing
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.engine.overlay import Overlay
from ledger.projections.base import Table
from ledger.store.database import Database
from ledger.store.derived import table_of
from ledger.store.rows import StoredRows
from tests.store.backends import direct


class Row(NamedTuple):
    key: str
    run_id: str | None
    size: int


TABLE = Table("ledger_sample_rows", Row)
KEYS = ["a", "ab", "b", 'c"\\', "d,é\n"]
keys = st.lists(st.sampled_from(KEYS), unique=True)
row = st.builds(Row, st.sampled_from(KEYS), st.sampled_from([None, "r", "s"]), st.integers(0, 2))
edits = st.lists(st.tuples(st.just("save"), st.lists(row)) | st.tuples(st.just("drop"), keys))


def answers(rows):
    return [
        rows.get(TABLE, KEYS[1:]),
        rows.find(TABLE, order="-size", limit=2, offset=1),
        rows.find(TABLE, run_id=None, size=[0, 1]),
        rows.find(TABLE, key_prefix="a", after="a", before=None),
        rows.count(TABLE, run_id="r"),
        sorted(rows.distinct(TABLE, "size", but_for_runs=["s"])),
    ]


@direct
def test_storing_an_overlay_changes_no_answer(db):
    with closing(Database(db)) as database, database.writing() as connection:
        table_of(TABLE).create(connection)

        @settings(max_examples=40)
        @given(st.lists(edits, max_size=3))
        def check(batches):
            connection.execute(table_of(TABLE).delete())
            stored = StoredRows(connection, 1)
            for batch in batches:
                rows = Overlay(stored)
                for verb, argument in batch:
                    getattr(rows, verb)(TABLE, argument)
                    rows.find(TABLE, size=1)
                in_memory = answers(rows)
                rows.store(stored)
                assert answers(Overlay(stored)) == in_memory

        check()
