"""The recipes in CONTRIBUTING.md work, with the very code that it shows."""

import runpy

import pytest

from ledger import Ledger, ProjectorHalted
from ledger.domain.events import EVENT_TYPES
from ledger.projections import PROJECTORS
from ledger.store.append import append, draft
from ledger.store.chain import Draft
from tests.store.backends import assert_sound, sql
from tests.stories import ME, case
from tests.test_docs import ROOT, examples


def module(name, folder):
    [text] = [text for info, text in examples(ROOT / "CONTRIBUTING.md") if name in info]
    (folder / name).write_text(text, encoding="utf-8")
    return runpy.run_path(folder / name)


def test_a_projector_is_one_file_and_a_registration(db, tmp_path, monkeypatch):
    with Ledger.open(db) as ledger:
        ledger.record_cases([(case(n), 9) for n in range(3)], **ME)
    with monkeypatch.context() as patch:
        patch.setitem(PROJECTORS, "wrongs", module("wrongs.py", tmp_path)["PROJECTOR"])
        with Ledger.open(db) as ledger:
            ledger.correct_gold("0", 9, by="ann", reason="a slip")
            assert_sound(ledger)
            assert sql(db, "SELECT key, wrongs FROM ledger_wrongs_rows") == [("mine", 2)]
    with Ledger.open(db) as ledger:
        ledger.rebuild()
        assert_sound(ledger)
    with pytest.raises(Exception, match="ledger_wrongs_rows"):
        sql(db, "SELECT * FROM ledger_wrongs_rows")


def test_an_event_version_is_one_class(ledger, db, tmp_path, monkeypatch):
    database = ledger._engine.database
    with monkeypatch.context() as patch:
        patch.setitem(EVENT_TYPES, "remarked", None)  # so that it is taken out again
        remarked = module("remarks.py", tmp_path)["Remarked"]
        old = Draft("remarked", 1, remarked.key_at(1), None, '{"text":"old"}')
        append(database, [old, draft(remarked("new"), 2), draft(remarked("now", urgent=True), 3)])
        assert [entry.schema_version for entry in ledger.events()] == [1, 2, 3]
        with ledger._engine.reading() as view:
            assert [each.event.remark for each in view.log.after(0)] == ["old", "new", "now"]
        assert_sound(ledger)
    with pytest.raises(ProjectorHalted, match="knows no event 'remarked'"):
        ledger.rebuild()
