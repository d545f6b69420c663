"""A database of every released format opens, whole."""

import json
import pickle

import pytest

from ledger import Case, Conflict, Ledger
from ledger.store.migrating import FORMAT
from ledger_runners import trusted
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


def test_a_trusted_composer_that_the_first_release_pickled_still_gates():
    # It is `trusted("surface", snapshot, 0.5)`, with the snapshot that is pickled beside it.
    composer = pickle.loads((HERE / "1" / "trusted.pickle").read_bytes())
    snapshot = pickle.loads((HERE / "1" / "snapshot.pickle").read_bytes())
    today = trusted("surface", snapshot, 0.5, any_version=True)
    bought, found = (f"Ada has 3 figs and {verb} 2 figs." for verb in ("buys", "finds"))
    assert (composer(bought).answer, composer(found).stage) == (5, "trust")
    assert composer.gate.record == today.gate.record


def test_a_case_recorded_before_solutions_were_kept_can_be_recorded_again(ledger):
    run_id = ledger.start_run(suite="sums", **ME)
    first = ledger.record_case(Case("What is 3 and 4?", 7), 7, run_id=run_id, **ME)
    worked = Case("What is 3 and 4?", 7, solution="3 + 4 = 7")
    assert ledger.record_case(worked, 7, run_id=run_id, **ME) == first
    with pytest.raises(Conflict):
        ledger.record_case(worked, 8, run_id=run_id, **ME)
