"""Rebuilds, drift, projector versions and halting."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import pytest

from ledger import InvalidInput, Ledger, ProjectorHalted, Unavailable
from ledger.domain.events import RunCompleted
from ledger.projections import PROJECTORS
from ledger.store.append import append, draft
from ledger.store.database import Database
from tests.store.backends import assert_sound, connect, direct, sql, tamper
from tests.stories import BUYS, ME, case, earn_proposal, heldout, probe, run, says


def record(ledger, count, start=0):
    ledger.record_cases([(case(n), says(5)) for n in range(start, start + count)], **ME)


def ups(ledger):
    return ledger.reliability(BUYS, composer="mine").correct


def interrupt(*_):
    raise KeyboardInterrupt


def test_a_rebuild_changes_no_figure_appends_nothing_and_leaves_no_old_rows(ledger, db):
    def figures():
        return ledger.runs(), ledger.proposals(), ledger.explain(BUYS, **ME), ledger.status().head

    ledger.accept(earn_proposal(ledger).id, by="ann")
    ledger.correct_gold("t0", 6, by="ann", reason="misprint")
    before = figures()
    done = ledger.rebuild()
    assert (done.status, done.drift, done.position) == ("switched", (), ledger.status().position)
    assert figures() == before
    assert ledger.rebuilds() == [done]
    assert sql(db, "SELECT count(*) FROM ledger_generations") == [(len(PROJECTORS),)]
    assert sql(db, "SELECT count(DISTINCT generation) FROM ledger_outcome_rows") == [(1,)]
    with pytest.raises(InvalidInput, match="no projector is named"):
        ledger.rebuild(["nonsense"])


@pytest.mark.parametrize(
    "damage",
    [
        "INSERT INTO ledger_template_rows SELECT 'extra', '{}', max(generation)"
        " FROM ledger_template_rows",
        "UPDATE ledger_outcome_rows SET category = 'was null' WHERE key = 1",
    ],
)
def test_a_row_too_many_and_a_filled_null_are_drift(ledger, db, damage):
    record(ledger, 3)
    ledger.catch_up()
    sql(db, damage)
    [found] = ledger.rebuild().drift
    assert "differs from a replay in 1 of its rows" in found


def test_drift_is_found_reported_and_mended(ledger, db):
    earn_proposal(ledger)
    ledger.catch_up()
    sql(db, "UPDATE ledger_tally_rows SET correct = 657 WHERE cue = 'buys'")
    sql(db, "DELETE FROM ledger_outcome_rows WHERE key = 3")
    sql(db, "UPDATE ledger_proposal_rows SET status = 'accepted'")
    found = ledger.verify()
    assert not found.ok
    assert sorted(line.split(":")[0] for line in found.problems) == ["cues", "graduation", "runs"]
    assert sorted(ledger.rebuild().drift) == sorted(found.problems)
    assert ups(ledger) == 8
    assert_sound(ledger)


def test_readers_never_see_empty_or_partial_figures(ledger, db, monkeypatch):
    record(ledger, 40)
    ledger.catch_up()
    monkeypatch.setattr(Database, "batch_events", 10)
    seen, stop = set(), threading.Event()

    def look(*_):
        seen.update([ups(ledger), *sql(db, "SELECT count(*) FROM ledger_outcomes")[0]])

    def keep_looking():
        while not stop.wait(0.005):
            look()

    with ThreadPoolExecutor() as pool, connect(db) as early:
        early.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if "://" in db else "BEGIN")
        early.execute("SELECT count(*) FROM ledger_events").fetchall()
        reader = pool.submit(keep_looking)
        try:
            ledger.rebuild(progress=look)
        finally:
            stop.set()
        reader.result()
        seen.update(early.execute("SELECT correct FROM ledger_reliabilities").fetchone())
    assert seen == {40}


def test_writes_go_on_during_a_rebuild(ledger):
    record(ledger, 5)
    ledger.catch_up()

    def write(*_):
        record(ledger, 1, start=ups(ledger))

    assert ledger.rebuild(progress=write).drift == ()
    assert ups(ledger) == ledger.status().position > 5
    assert_sound(ledger)


def test_a_batch_is_folded_with_no_lock_held(ledger, db, monkeypatch):
    record(ledger, 6)
    ledger.catch_up()
    cues, written = PROJECTORS["cues"], []

    def another_writer_gets_through(*arguments):
        cues.fold(*arguments)
        if not written:
            with Ledger.open(db) as other:
                written.append(other.record_case(case(6), says(5), **ME))

    monkeypatch.setitem(PROJECTORS, "cues", replace(cues, fold=another_writer_gets_through))
    assert ledger.rebuild().drift == ()
    assert written
    assert ups(ledger) == 7
    assert_sound(ledger)


@direct
def test_a_live_projection_that_trails_the_replay_is_not_drift(ledger, monkeypatch):
    record(ledger, 6)
    monkeypatch.setattr(Database, "batch_events", 2)

    def a_reader_gets_part_way(done, _):
        if done == 2:
            with suppress(KeyboardInterrupt):
                ledger.catch_up(progress=interrupt)

    assert ledger.rebuild(progress=a_reader_gets_part_way).drift == ()


def test_an_overtaken_or_interrupted_rebuild_changes_nothing(ledger, db):
    record(ledger, 5)
    assert ledger.rebuild(progress=lambda *_: ledger.rebuild()).status == "superseded"
    with pytest.raises(KeyboardInterrupt):
        ledger.rebuild(progress=interrupt)
    assert [each.status for each in ledger.rebuilds()] == ["failed", "switched", "superseded"]
    assert sql(db, "SELECT count(*) FROM ledger_outcome_rows") == [(5,)]
    assert_sound(ledger)


def test_one_rebuild_for_each_tick(ledger):
    record(ledger, 5)
    with ThreadPoolExecutor(4) as pool:
        done = list(pool.map(ledger.rebuild_once, [datetime(2030, 1, 1)] * 4))
    assert [each.status for each in done if each] == ["switched"]


def test_a_new_projector_version_rebuilds_itself_and_an_older_one_will_not_read_it(
    ledger, monkeypatch
):
    record(ledger, 5)
    ledger.catch_up()
    old = PROJECTORS["cues"]
    with monkeypatch.context() as patch:
        patch.setitem(PROJECTORS, "cues", replace(old, version=old.version + 1))
        assert (ups(ledger), ups(ledger)) == (5, 5)
    assert [each.cause for each in ledger.rebuilds()] == ["new projector version"]
    with pytest.raises(Unavailable, match="newer release"):
        ups(ledger)
    assert "cannot be compared" in ledger.verify().problems[0]
    ledger.rebuild()
    assert ups(ledger) == 5


@pytest.mark.parametrize("damage", ["schema_version = 99", "data = '{\"composer\": 1}'"])
def test_an_unreadable_event_halts_projection_in_plain_sight(ledger, db, damage):
    record(ledger, 5)
    ((data,),) = sql(db, "SELECT data FROM ledger_events WHERE position = 3")
    tamper(db, f"UPDATE ledger_events SET {damage} WHERE position = 3")
    for read in (lambda: ups(ledger), ledger.runs, ledger.catch_up, ledger.rebuild):
        with pytest.raises(ProjectorHalted, match="position 3"):
            read()
    assert {(p.position, p.lag, p.halted_at) for p in ledger.status().projectors} == {(2, 3, 3)}
    assert sql(db, "SELECT * FROM ledger_reliabilities") == []
    assert len(ledger.events()) == 5
    record(ledger, 1, start=5)
    sql(db, f"UPDATE ledger_events SET schema_version = 1, data = '{data}' WHERE position = 3")
    assert ups(ledger) == 6
    ledger.rebuild()  # which puts the log's guards back
    assert_sound(ledger)
    assert {p.halted_at for p in ledger.status().projectors} == {None}


@direct
def test_an_earlier_event_that_has_become_unreadable_halts_it_too(ledger, db):
    ledger.set_policy(by="ann", min_count=2)
    ledger.catch_up()
    tamper(db, "UPDATE ledger_events SET data = 'rot'")
    record(ledger, 1)
    with Ledger.open(db) as other, pytest.raises(ProjectorHalted, match=r"\(cues\).*position 1"):
        ups(other)
    assert [p.name for p in ledger.status().projectors if p.halted_at == 1] == ["cues"]


@direct
def test_verify_fails_while_a_projector_is_halted_on_a_sound_chain(ledger):
    record(ledger, 2)
    append(ledger._engine.database, [draft(RunCompleted("never-started"))])
    found = ledger.verify()
    assert (found.ok, found.first_bad_position) == (False, 3)
    assert "never started" in found.problems[0]


@direct
def test_the_reason_for_a_withdrawal_does_not_depend_on_where_batches_end(ledger):
    earn_proposal(ledger)
    ledger.pin_baseline(run(ledger, heldout(count=4), "held", "heldout", version="0"))
    ledger.retract_run("mine@probe", by="ann", reason="bad build")
    run(ledger, probe(), "probe", "probe", complete=False)
    assert "condition 5" in ledger.proposals()[0].reason
    ledger.exclude_case("h3", by="ann", reason="broken")
    assert "condition 5" not in ledger.proposals()[0].reason
    assert_sound(ledger)
