"""Erasure takes the text, and nothing else."""

import os
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from ledger import Attempt, Case, Correction, InvalidInput, Ledger, NotFound, Reading, Unavailable
from ledger.engine import erasing
from ledger.store.database import Database
from tests.released.fixture import HERE, dump, figures, load
from tests.store.backends import assert_sound, exit_codes, processes, sql, tamper, wait_until
from tests.stories import BUYS, ME, case, earn_proposal, run, says

SECRET = "zebrastreet"
QUESTION = f"Where is my parcel for 12 {SECRET}?"
WHO = {"by": "ann", "reason": "asked to"}
ASKED = Case(QUESTION, f"at {SECRET}", kind="text", id="c", notes=SECRET, template=SECRET)
ANSWER = Attempt(
    f"At {SECRET}!",
    [Reading(f"at {SECRET}", [BUYS])],
    **dict.fromkeys(("trace", "prose", "output", "reason"), SECRET),
    signals={"street": SECRET, "votes": 3},
)


def tell(ledger):
    earn_proposal(ledger)
    ledger.record_answer(QUESTION, ANSWER, id="r1", kind="text", **ME)
    ledger.label("r1", f"near {SECRET}", by="ann")
    ledger.record_case(ASKED, ANSWER, **ME)
    run(ledger, [(ASKED, ANSWER), (case(1), says(9))], "trial", "probe", run_id="r", version="2")
    ledger.correct_gold("c", [SECRET, f"at {SECRET}"], by="ann", reason=f"it is {SECRET}")
    ledger.rebuild()


def counts(ledger):
    return (
        ledger.runs(),
        ledger.reliabilities(**ME),
        ledger.explain(BUYS, **ME),
        ledger.proposals(),
        ledger.drifts(),
        ledger.report("r").metrics,
        [each.result.outcome for each in ledger.outcomes()],
    )


def holds_the_secret(db):
    if "://" in db:
        return SECRET in dump(db)
    return any(SECRET.encode() in each.read_bytes() for each in Path(db).parent.glob("*.db*"))


def test_the_text_goes_and_every_figure_stays(ledger, db):
    tell(ledger)
    with Ledger.open(db) as other:
        before, head = counts(other), ledger.status().head
        assert SECRET in dump(db) and other.search(SECRET) and other.history("c")
        assert ledger.erase(QUESTION, **WHO) == 5
        assert SECRET not in repr([other.history(QUESTION), list(other.export_events())])
        assert (counts(other), other.search(SECRET)) == (before, [])
    assert ledger.verify(head=head).ok
    assert ledger.rebuild().drift == ()
    assert ledger.erase("c", **WHO) == 0
    with Ledger.open(":memory:") as copy:
        copy.restore(ledger.export_events())
        assert counts(copy) == before
        assert copy.verify(head=head).ok
    ledger.close()
    assert not holds_the_secret(db)


def test_the_bytes_leave_a_sqlite_file_while_it_is_open(tmp_path):
    db = str(tmp_path / "a.db")
    with Ledger.open(db) as ledger:
        tell(ledger)
        ledger.erase("r1", **WHO)
        assert not holds_the_secret(db)


def test_a_retry_brings_nothing_back_and_a_correction_still_applies(ledger):
    tell(ledger)
    ledger.erase(QUESTION, **WHO)
    end = ledger.status().position
    ledger.record_answer(QUESTION, ANSWER, id="r1", kind="text", **ME)
    ledger.label("r1", f"near {SECRET}", by="ann")
    ledger.record_case(ASKED, ANSWER, **ME)
    ledger.record_case(ASKED, ANSWER, composer="mine", version="2", run_id="r")
    assert ledger.status().position == end
    ledger.correct_gold(QUESTION, "elsewhere", by="ann", reason="moved")
    assert {each.result.outcome for each in ledger.history(QUESTION)} == {"wrong"}
    assert_sound(ledger)


def test_a_pending_answer_and_a_lone_correction_can_be_erased(ledger, db):
    ledger.record_answer(QUESTION, ANSWER, id="r1", kind="text", **ME)
    ledger.apply_corrections([Correction(f"{SECRET}?", 5, SECRET)], by="ann")
    assert [ledger.erase(each, **WHO) for each in (QUESTION, f"{SECRET}?")] == [1, 1]
    assert ledger.next_to_label(1) == []
    ledger.label("r1", f"at {SECRET}", by="ann")
    assert ledger.drift(composer="mine").correct == 1
    assert SECRET not in dump(db)
    with pytest.raises(NotFound):
        ledger.erase("Never asked?", **WHO)
    with pytest.raises(InvalidInput, match="either"):
        ledger.erase(**WHO)


def test_retention_erases_what_is_older_with_its_later_copies(ledger, db):
    ledger.record_answer(QUESTION, ANSWER, id="r1", kind="text", **ME)
    cut = datetime.now(UTC)
    ledger.label("r1", SECRET, by="ann")
    ledger.correct_gold("r1", f"at {SECRET}", by="ann", reason=SECRET)
    ledger.record_case(case("new"), 5, **ME)
    assert ledger.erase(before=cut, **WHO) == 3
    assert SECRET not in dump(db)
    assert ledger.history("new")[0].case.question == case("new").question
    assert_sound(ledger)


def test_events_of_format_1_are_erased_too(db):
    expected = load(HERE / "1", db)
    with Ledger.open(db) as ledger:
        assert ledger.erase(before=datetime.now(UTC), **WHO)
        assert "story" not in dump(db)
        assert ledger.verify(head=expected["head"]).ok
        after = figures(ledger)
    for name in ("tallies", "runs", "proposals"):
        assert after[name] == expected[name]


@pytest.mark.parametrize(
    ("statement", "position"),
    [
        ("SET data = replace(data, '\"9\"', '\"5\"') WHERE position = 2", 2),
        ("SET recorded_us = recorded_us - 1 WHERE position = 2", 2),
        ("SET data = (SELECT data FROM ledger_events WHERE position = 2) WHERE position = 1", 1),
    ],
    ids=["another answer", "another time", "an erasure that nobody logged"],
)
def test_any_other_edit_is_refused_and_caught(ledger, db, statement, position):
    ledger.record_cases([(case(n), says(9)) for n in range(3)], **ME)
    ledger.erase("1", **WHO)
    with pytest.raises(Exception, match="append-only"):
        sql(db, f"UPDATE ledger_events {statement}")
    tamper(db, f"UPDATE ledger_events {statement}")
    assert ledger.verify().first_bad_position == position
    with Ledger.open(":memory:") as copy, pytest.raises(InvalidInput, match=f"position {position}"):
        copy.restore(ledger.export_events())


def test_postgres_overwrites_only_what_the_last_erasure_names(postgres_url):
    with Ledger.open(postgres_url) as ledger:
        ledger.record_cases([(case(n), says(9)) for n in range(2)], **ME)
        ledger.erase("1", **WHO)
        for position in (1, 2):
            with pytest.raises(Exception, match="append-only"):
                sql(postgres_url, f"""SELECT ledger_erase('[[{position}, 1, "{{}}"]]')""")
        assert_sound(ledger)


@pytest.mark.parametrize(("moment", "done"), [("fold_within", False), ("scrub", True)])
def test_kill_9_leaves_an_erasure_whole_or_undone(ledger, db, moment, done):
    tell(ledger)
    before, lines = counts(ledger), list(ledger.export_events())

    def erase_and_die():
        setattr(erasing, moment, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
        ledger.erase(QUESTION, **WHO)

    with processes(erase_and_die) as started:
        assert exit_codes(started) == [-signal.SIGKILL]
    assert SECRET not in dump(db) if done else list(ledger.export_events()) == lines
    assert counts(ledger) == before
    assert_sound(ledger)
    assert ledger.erase(QUESTION, **WHO) == (0 if done else 5)
    ledger.close()
    assert not holds_the_secret(db)


def test_an_erasure_ends_a_rebuild_that_has_already_copied_the_text(ledger, db):
    tell(ledger)
    assert ledger.rebuild(progress=lambda *_: ledger.erase("c", **WHO)).status == "superseded"
    assert SECRET not in dump(db)
    assert_sound(ledger)


def test_an_erased_gold_leaves_the_newer_answers_that_took_it(ledger, db):
    ledger.record_case(Case("Where to?", f"to {SECRET}", kind="text"), None, **ME)
    cutoff = datetime.now(UTC)
    ledger.record_answer("Where to?", "home", id="r1", kind="text", **ME)
    assert ledger.erase(before=cutoff, **WHO) == 1
    assert not holds_the_secret(db)
    assert_sound(ledger)


def test_a_correction_made_after_an_erasure_can_be_erased_in_turn(ledger, db):
    ledger.record_case(ASKED, ANSWER, **ME)
    ledger.erase("c", **WHO)
    ledger.correct_gold("c", SECRET, **WHO)
    assert ledger.erase("c", **WHO) == 1
    assert not holds_the_secret(db)
    assert_sound(ledger)


def test_an_id_that_a_case_and_a_pending_answer_share_erases_neither(ledger):
    run(ledger, [(case(1), 5)])
    ledger.record_answer(QUESTION, 5, id="1", **ME)
    with pytest.raises(InvalidInput, match="2 different questions"):
        ledger.erase("1", **WHO)
    assert ledger.erase("1", suite="practice", **WHO) == ledger.erase(QUESTION, **WHO) == 1


def test_a_label_whose_gold_was_given_as_text_still_equals_a_replay(ledger):
    ledger.record_case(Case(QUESTION, "lost", kind="label", category="parcels"), "late", **ME)
    ledger.apply_corrections([Correction(QUESTION, "stolen", "a slip", "text")], by="ann")
    ledger.erase(QUESTION, **WHO)
    assert_sound(ledger)


def test_a_verify_that_an_erasure_overtakes_reports_no_fault(postgres_url, monkeypatch):
    monkeypatch.setattr(Database, "batch_events", 5)
    with Ledger.open(postgres_url) as ledger:
        tell(ledger)

        def erase_early_in_the_replay(reached, end):
            if reached < end:
                ledger.erase("c", **WHO)

        with pytest.raises(Unavailable, match="an erasure changed the log"):
            ledger.verify(progress=erase_early_in_the_replay)


def test_writers_go_on_while_an_erasure_waits_for_a_sqlite_reader(tmp_path):
    path = str(tmp_path / "ledger.db")
    with (
        Ledger.open(path) as ledger,
        Ledger.open(path, stall_seconds=1) as writer,
        ThreadPoolExecutor(1) as pool,
    ):
        ledger.record_case(ASKED, ANSWER, **ME)
        with closing(sqlite3.connect(path, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM ledger_events").fetchall()
            erasure = pool.submit(ledger.erase, "c", **WHO)
            wait_until(lambda: writer.status().position == 2)
            for n in range(5):
                time.sleep(0.1)
                writer.record_case(case(n), 5, **ME)
        assert erasure.result() == 1
        assert not holds_the_secret(path)


def test_a_date_with_a_suite_erases_nothing(ledger):
    ledger.record_case(Case("What is the sum?", 5), 5, composer="mine", version="1")
    with pytest.raises(InvalidInput, match="every suite"):
        ledger.erase(before=datetime.now(UTC), suite="scratch", **WHO)
    assert ledger.search("sum")


@pytest.mark.parametrize(
    "reply", ["山田花子様は大阪市北区に住んでいます", "คุณสมชายอาศัยอยู่ที่ถนนสุขุมวิท"]
)
def test_a_sentence_with_no_spaces_is_no_label_and_is_erased(ledger, reply):
    case = Case("Where does it go?", "配送", kind="label")
    ledger.record_case(case, reply, composer="mine", version="1")
    ledger.erase(case.question, **WHO)
    [record] = ledger.outcomes()
    assert record.case.gold == "配送"
    assert record.attempt.answer.startswith("[erased")
