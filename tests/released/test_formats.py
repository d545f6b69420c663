"""A database of every released format opens, whole."""

import json

import pytest

from ledger import Ledger
from ledger.store.migrating import FORMAT
from tests.released.fixture import HERE, figures
from tests.store.backends import assert_sound, connect
from tests.stories import ME, case, says


@pytest.mark.parametrize("number", range(1, int(FORMAT) + 1))
def test_it_opens_whole(db, number):
    dump = HERE / str(number) / ("postgres.sql" if "://" in db else "sqlite.sql")
    with connect(db) as connection:
        load = connection.execute if "://" in db else connection.executescript
        load(dump.read_text(encoding="utf-8"))
    expected = json.loads(dump.with_suffix(".json").read_text())
    with Ledger.open(db) as ledger:
        assert figures(ledger) == expected
        assert ledger.rebuild().drift == ()
        assert figures(ledger) == expected
        events = ledger.status().position
        assert ledger.record_case(case("new"), says(5), **ME).position == events + 1
        assert_sound(ledger, events + 1)
