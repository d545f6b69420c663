"""Finding cases by their words and ids."""

import pytest

from ledger import Case, InvalidInput
from tests.store.backends import assert_sound
from tests.stories import ME, run

QUESTIONS = ["Mia buys 15 coins.", "Tom's coin is 100% gold", "Äpfel für Mia", "小明有五个苹果"]


@pytest.mark.parametrize("stored", [False, True])
def test_every_word_must_be_there(ledger, stored):
    first = run(ledger, [(Case(q, 5, id=f"q-{n}"), n + 5) for n, q in enumerate(QUESTIONS)])
    if stored:
        ledger.catch_up()
    ledger.record_case(Case("Mia again", 5, id="late"), 5, **ME)

    def found(text, **filters):
        return [record.case.id for record in ledger.search(text, **filters)]

    assert found("mia") == ["late", "q-2", "q-0"]
    assert found("COIN") == ["q-1", "q-0"]
    assert found("coins, Mia") == found("q-0") == found("15") == ["q-0"]
    assert (found("äpfel"), found("苹果"), found("100%")) == (["q-2"], ["q-3"], ["q-1"])
    assert found("mia tom") == found("1") == found("%") == found("\0\ud800") == []
    assert found("mia", run=first, outcome="wrong") == ["q-2"]
    assert found("mia", before=ledger.search("late")[0].position, limit=1) == ["q-2"]
    assert_sound(ledger)
    with pytest.raises(InvalidInput, match="search for"):
        ledger.search(" ")


def test_a_search_reaches_back_through_a_long_log(ledger):
    cases = [Case("rare" if n % 4100 == 0 else "usual", n, id=str(n)) for n in range(8300)]
    ledger.record_cases([(each, None) for each in cases], **ME)
    assert [record.case.id for record in ledger.search("rare")] == ["8200", "4100", "0"]
