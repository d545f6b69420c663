"""The chain: verifying it, and carrying it to another database."""

import json

import pytest

from ledger import Attempt, Case, Conflict, InvalidInput, Ledger, Unavailable
from tests.store.backends import assert_sound, sql, tamper
from tests.stories import ME, case, earn_proposal, says

SLIPPED_IN = """INSERT INTO ledger_events VALUES (0, 0, 'question_corrected', 1, 'correction/0',
    NULL, '{"question":"How many are there in story 1?","gold":null,"actor":"a","reason":"r"}', '')
"""


@pytest.fixture
def five(ledger):
    ledger.record_cases([(case(n), says(9)) for n in range(5)], **ME)
    ledger.catch_up()
    return ledger


@pytest.mark.parametrize(
    ("statement", "position"),
    [
        ("UPDATE ledger_events SET data = replace(data, '9', '5') WHERE position >= 3", 3),
        ("UPDATE ledger_events SET recorded_us = 0 WHERE position = 5", 5),
        ("DELETE FROM ledger_events WHERE position = 2", 2),
        ("DELETE FROM ledger_events WHERE position > 3", 4),
        (SLIPPED_IN, 1),
    ],
    ids=["edit", "backdating", "gap", "cut", "before the first"],
)
def test_verify_names_the_first_bad_position(five, db, statement, position):
    tamper(db, statement)
    found = five.verify()
    assert (found.ok, found.first_bad_position, found.events) == (False, position, position - 1)
    assert found.problems[0].startswith(f"position {position}: ")


def test_a_cut_log_is_not_served_and_a_kept_head_shows_it_even_after_a_rebuild(five, db):
    earlier, head = five.events()[1].hash, five.status().head
    assert five.verify(head=head.upper()).ok
    tamper(db, "DELETE FROM ledger_events WHERE position > 3")
    with pytest.raises(Unavailable, match="cut short"):
        five.composers()
    assert "the log has only 3" in five.rebuild().drift[0]
    assert five.verify(head=earlier).ok
    assert "cut short" in five.verify(head=head).problems[0]
    with pytest.raises(InvalidInput, match="whole hash"):
        five.verify(head=head[:12])


def test_a_checkpoint_moved_past_a_wrong_is_caught(five, db):
    five.record_case(case("hidden"), says(9), **ME)
    sql(db, "UPDATE ledger_generations SET position = 6")
    assert not five.verify().ok


def test_the_log_moves_from_sqlite_and_back_byte_for_byte(ledger):
    with Ledger.open(":memory:") as source, Ledger.open(":memory:") as back:
        source.accept(earn_proposal(source).id, by="ann")
        source.record_case(Case("é \0 \ud800 \u2028 \\", 1), Attempt(1, output="\t\n"), **ME)
        source.exclude_case("t1", by="ann", reason="broken")
        lines = list(source.export_events())
        assert ledger.restore(lines).hash == source.status().head
        assert (ledger.runs(), ledger.proposals()) == (source.runs(), source.proposals())
        ledger.record_case(case("next"), 5, **ME)
        back.restore(line.encode() for line in ledger.export_events())
        assert list(back.export_events())[:-1] == lines
        assert_sound(back, events=len(lines) + 1)
    with pytest.raises(Conflict, match="already has events"):
        ledger.restore(lines)


def test_a_damaged_export_restores_nothing(ledger):
    with Ledger.open(":memory:") as source:
        source.record_cases([(case(n), 9) for n in range(1200)], **ME)
        *lines, last = source.export_events()
    edited = json.loads(last)
    edited["data"] = edited["data"].replace('"9"', '"5"')
    for damaged, words in [
        ([*lines, json.dumps(edited)], "line 1200: .*hash"),
        ([lines[0], lines[1][:50]], "line 2: not an exported event"),
        ([lines[0], lines[2]], "line 2: position 2: it is missing"),
        ([lines[0], lines[0]], "line 2"),
        (["\n"], "no events"),
    ]:
        with pytest.raises(InvalidInput, match=words):
            ledger.restore(damaged)
    assert_sound(ledger, events=0)
