"""What the log promises, on every back end."""

import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psycopg
import pytest

from ledger import Attempt, Case, Conflict, InvalidInput, Ledger, NotFound, Pattern, Reading, Trust
from ledger.projections.runs import OUTCOMES
from ledger.store import append
from ledger.store.rows import StoredRows
from tests.store.backends import assert_sound, direct, sql
from tests.stories import BUYS, ME, case, run, says

ODD = "nul \0 lone \ud800 tab \t line \n\r \u2028 \\u0000 %s ' \" 🪁 and a pair \ud83d" + "\ude00"


def test_a_retry_gets_the_first_receipt_and_other_content_is_a_new_event(ledger):
    first = ledger.record_case(case(1), says(5), **ME)
    batch = [(case(2), 5), (case(1), says(5)), (case(2), "5.0"), (case(1), says(6))]
    receipts = ledger.record_cases(batch, **ME)
    assert [receipt.position for receipt in receipts] == [2, 1, 2, 3]
    assert receipts[1] == first
    assert ledger.record_cases(batch, **ME) == receipts
    assert_sound(ledger, events=3)


def test_in_a_run_other_content_is_a_conflict_and_the_whole_batch_is_undone(ledger):
    run_id = ledger.start_run(suite="s", run_id="r", **ME)
    assert ledger.start_run(suite="s", run_id="r", **ME) == run_id
    first = ledger.record_case(case(1), 5, run_id=run_id, **ME)
    for batch in ([(case(2), 5), (case(1), 6)], [(case(3), 5), (case(3), 6)]):
        with pytest.raises(Conflict, match=f"case '{batch[1][0].id}', with other content"):
            ledger.record_cases(batch, run_id=run_id, **ME)
    with pytest.raises(InvalidInput):
        ledger.record_cases([(case(4), 5), ("no case", 5)], **ME)
    ledger.complete_run(run_id)
    ledger.complete_run(run_id)
    assert ledger.record_case(case(1), 5, run_id=run_id, **ME) == first
    assert_sound(ledger, events=3)


def test_a_run_takes_only_its_own_cases_and_only_while_it_is_open(ledger):
    short = run(ledger, [(case(1), 5)], complete=False, cases_total=2)
    done, empty = run(ledger, [(case(1), 5)]), ledger.start_run(suite="s", **ME)
    head = ledger.status().head
    for refused, words in [
        (lambda: ledger.complete_run(short), "has 1 of.*needs 2"),
        (lambda: ledger.complete_run(empty), "has 0 of"),
        (lambda: ledger.record_case(case(2), 5, run_id=done, **ME), "is complete"),
        (lambda: ledger.record_case(case(2), 5, run_id=short, composer="x", version="1"), "mine"),
        (lambda: ledger.start_run(suite="other", run_id=done, **ME), "suite"),
    ]:
        with pytest.raises(Conflict, match=words):
            refused()
    with pytest.raises(NotFound):
        ledger.record_case(case(2), 5, run_id="unknown", **ME)
    for fields in ({"cases_total": 0}, {"role": "x"}, {"trust": Trust(0.5, "digest", by="")}):
        with pytest.raises(InvalidInput):
            ledger.start_run(suite="s", **ME, **fields)
    assert ledger.status().head == head


def test_free_text_survives_whatever_it_holds_and_keys_are_refused(ledger):
    attempt = Attempt(5, [Reading(5, [BUYS], unit=ODD)], output=ODD, trace=ODD, reason=ODD)
    odd = Case(ODD, 5, id="line\nbreak", notes=ODD, unit=ODD)
    run_id = run(ledger, [(odd, attempt)], source=ODD)
    assert ledger.record_case(odd, attempt, **ME) == ledger.record_case(odd, attempt, **ME)
    stored = ODD[:-2] + "😀"  # JSON cannot tell two halves of a pair from the whole
    records = ledger.history("line\nbreak")
    assert [(r.case.question, r.attempt.output) for r in records] == [(stored, stored)] * 2
    assert ledger.run(run_id).source == stored
    ledger.correct_gold(ODD, 6, by="ann", reason=ODD)
    assert (ledger.run(run_id).wrong, ledger.composers()[0].wrong) == (1, 1)
    for bad in ("a\0", "\ud800"):
        with pytest.raises(InvalidInput, match="NUL or a lone surrogate"):
            ledger.record_case(case(1), 5, composer=bad, version="1")
        with pytest.raises(InvalidInput, match="NUL or a lone surrogate"):
            ledger.reliabilities(composer="mine", cue=bad)
    assert_sound(ledger, events=5)


def test_text_from_numpy_is_text(ledger):
    question, name = np.array(["How many?", "mine"])
    plain = ledger.record_case(Case("How many?", 5), 5, **ME)
    assert ledger.record_case(Case(question, 5), np.int64(5), composer=name, version="1") == plain
    assert ledger.composers()[0].composer == name


def test_the_longest_names_fit_every_index(ledger):
    chance = random.Random(0)

    def name():  # four bytes a character, and beyond compression
        return "".join(chr(chance.randrange(0x20000, 0x2A000)) for _ in range(200))

    owner, pattern = {"composer": name(), "version": name()}, Pattern(name(), name(), name())
    long = case(1, id=name(), category=name(), template=name(), expected="refuse")
    run(ledger, [(long, says(9, pattern, context=name()))], name(), "probe", **owner)
    assert ledger.reliability(pattern, **owner).vetoed
    assert_sound(ledger)
    with pytest.raises(InvalidInput, match="longer than 200"):
        ledger.record_case(long, 5, composer=name() + "x", version="1")


def test_names_sort_by_their_bytes(ledger):
    for run_id in ("b", "B", "a-2", "a.1", "a_0", "ab"):
        run(ledger, [(case(1), 5)], run_id=run_id)
    assert [ledger.report(name).metrics["cases_total"] for name in ("b", "B")] == [1, 1]
    assert ledger.run("a_").run_id == "a_0"
    assert_sound(ledger)


def test_the_database_itself_refuses_to_change_the_log(ledger, db):
    ledger.record_cases([(case(1), 5), (case(2), 5)], **ME)
    rest = "recorded_us, type, schema_version, key, question, '{}', hash FROM ledger_events"
    statements = ["UPDATE ledger_events SET data = '{}'", "DELETE FROM ledger_events"]
    if "://" in db:
        statements += [
            "TRUNCATE ledger_events",
            "SET LOCAL session_replication_role = replica; DELETE FROM ledger_events",
            f"INSERT INTO ledger_events SELECT position, {rest}"
            " ON CONFLICT (key) DO UPDATE SET data = '{}'",
        ]
    else:
        statements += [
            f"INSERT OR REPLACE INTO ledger_events SELECT {position}, {rest}"
            for position in ("position", "position + 2")
        ]
    for statement in statements:
        with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
            sql(db, statement)
    assert_sound(ledger, events=2)


@direct
def test_more_than_65535_rows_in_a_batch_and_in_a_lookup(ledger):
    count = 66_000
    receipts = ledger.record_cases(((Case("q", n, id="i"), None) for n in range(count)), **ME)
    assert [receipt.position for receipt in receipts] == list(range(1, count + 1))
    row = (None, "mine", "1", "i", "q", "c", None, "refused", "refused", None, None, None, False)
    # Straight to the store: folding this many would be most of the suite's time.
    with ledger._engine.database.writing() as connection:
        rows, keys = StoredRows(connection, 99), range(count)
        rows.write(OUTCOMES, [(key, *row) for key in keys[::10]], replace=False)
        assert len(rows.find(OUTCOMES, {"key": list(keys)})) == count // 10
        rows.delete(OUTCOMES, keys)
        assert rows.count(OUTCOMES, {}) == 0


def test_time_never_runs_backwards_along_the_log(ledger, monkeypatch):
    ledger.record_case(case(1), 5, **ME)
    monkeypatch.setattr(append, "now_us", lambda: 1)
    ledger.record_case(case(2), 5, **ME)
    first, second = ledger.events()
    assert first.recorded == second.recorded


def test_threads_share_one_ledger_and_each_reads_its_own_writes(ledger):
    def work(thread):
        own = Pattern(f"cue {thread}", "add", "same_unit")
        for n in range(6):
            ledger.record_case(case(f"shared {n}"), says(5), **ME)
            ledger.record_case(case(f"{thread}-{n}"), says(5, own), **ME)
            assert ledger.reliability(own, composer="mine").correct == n + 1

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
    assert ledger.reliability(BUYS, composer="mine").correct == 6
    assert_sound(ledger, events=42)


def test_a_server_whose_default_is_not_read_committed(postgres, postgres_url):
    name = postgres_url.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_isolation = 'serializable'")
    with Ledger.open(postgres_url) as ledger, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: ledger.record_case(case(n), says(5), **ME), range(40)))
        assert_sound(ledger, events=40)


def test_the_sql_views_show_the_live_generation(ledger, db):
    run_id = run(ledger, [(case(1, expected="refuse"), says(9)), (case(2), says(5))])
    ledger.record_case(case(3), None, **ME)
    ledger.retract_run(run(ledger, [(case(4), says(9))]), by="ann", reason="bad build")
    for bring_up_to_date in (ledger.catch_up, ledger.rebuild):
        bring_up_to_date()
        assert sql(
            db,
            "SELECT case_id, run_id, suite, outcome FROM ledger_outcomes"
            " WHERE NOT retracted ORDER BY position",
        ) == [
            ("1", run_id, "practice", "wrong"),
            ("2", run_id, "practice", "correct"),
            ("3", None, None, "refused"),
        ]
        columns = "cue, correct, wrong, estimate, vetoed"
        assert sql(db, f"SELECT {columns} FROM ledger_reliabilities") == [("buys", 1, 1, 0.5, True)]
