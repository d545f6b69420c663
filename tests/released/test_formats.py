"""A database of every released format opens, whole."""

import json
import pickle

import pytest

from ledger import Ledger
from ledger.store.migrating import FORMAT
from tests.released.fixture import HERE, figures, load
from tests.store.backends import assert_sound
from tests.stories import BUYS, ME, case, says


@pytest.mark.parametrize("number", range(1, int(FORMAT) + 1))
def test_it_opens_whole(db, number):
    expected = load(HERE / str(number), db)
    with Ledger.open(db) as ledger:
        assert figures(ledger) == expected
        assert ledger.rebuild().drift == ()
        assert figures(ledger) == expected
        events = ledger.status().position
        assert ledger.record_case(case("new"), says(5), **ME).position == events + 1
        assert_sound(ledger, events + 1)


def test_an_export_and_a_pickled_snapshot_of_the_first_release_still_load(ledger):
    folder = HERE / "1"
    with open(folder / "export.jsonl", encoding="utf-8") as lines:
        ledger.restore(lines)
    assert figures(ledger) == {"served": []} | json.loads((folder / "sqlite.json").read_text())
    snapshot = pickle.loads((folder / "snapshot.pickle").read_bytes())
    assert snapshot.digest == ledger.snapshot(composer="mine").digest
    assert snapshot.reliability(BUYS) == ledger.reliability(BUYS, composer="mine")
