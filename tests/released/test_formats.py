"""A database of every released format opens, whole."""

import pytest

from ledger import Ledger
from ledger.store.migrating import FORMAT
from tests.released.fixture import HERE, figures, load
from tests.store.backends import assert_sound
from tests.stories import ME, case, says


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
