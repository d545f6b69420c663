import threading

import pytest

from ledger import Ledger, Unavailable
from ledger_runners.service.dashboard.memo import Memo
from ledger_runners.service.dashboard.pages import coverage, cues, runs
from tests.service.dashboard.site import Browser, fooled
from tests.stories import BUYS, ME, case, run, says


def test_a_value_is_kept_until_its_stamp_changes():
    memo, values = Memo(), iter([1, 2])
    found = [memo.get("key", stamp, lambda: next(values), 60) for stamp in "aab"]
    assert found == [(1, True), (1, True), (2, True)]


def test_work_under_way_is_not_doubled_and_an_old_value_is_never_called_current():
    memo, go = Memo(), threading.Event()
    memo.get("key", 1, lambda: "old", 60)
    assert memo.get("key", 2, lambda: go.wait() and "new", 0) == ("old", False)
    assert memo.get("key", 3, lambda: "doubled", 0) == ("old", False)
    go.set()
    assert memo.get("key", 2, lambda: "doubled", 60) == ("new", True)


def test_a_failure_is_raised_and_not_kept():
    def fail():
        raise Unavailable("down")

    memo = Memo()
    with pytest.raises(Unavailable):
        memo.get("key", 1, fail, 60)
    assert memo.get("key", 1, lambda: "up", 60) == ("up", True)


def test_pages_show_what_they_have_while_the_rest_is_worked_out(monkeypatch):
    monkeypatch.setattr(Memo, "get", lambda *_: (None, False))
    with Ledger.open(":memory:") as ledger:
        fooled(ledger)
        fooled(ledger)
        site = Browser(ledger)
        for address in (
            *("/runs/naive/pairs", "/cases/3", "/cases?composer=naive", "/cues", "/coverage"),
            *("/diff", "/graduation", "/graduation/category?composer=naive&category=polarity"),
            *("/cue?composer=naive&cue=buys&op=add&unit_shape=same_unit", "/runs/naive"),
        ):
            response = site.get(address)
            assert response.status_code == 200 and 'http-equiv="refresh"' in response.text
            assert " matches." not in response.text, address
        assert "Gate failed: 1 wrong answer" in response.text


def test_a_failure_after_the_page_gave_up_waiting_reaches_the_next_visit():
    def fail():
        go.wait()
        raise Unavailable("down")

    memo, go = Memo(), threading.Event()
    assert memo.get("key", 1, fail, 0) == (None, False)
    go.set()
    memo._work["key"].future.exception()
    with pytest.raises(Unavailable):
        memo.get("key", 1, lambda: "tried again", 0)


def test_work_that_grows_with_the_log_waits_to_be_asked_for(monkeypatch):
    monkeypatch.setattr(runs, "_MOST_CHECKED_UNASKED", 1)
    monkeypatch.setattr(coverage, "_MOST_UNASKED", 1)
    with Ledger.open(":memory:") as ledger:
        run(ledger, [(case(1), 5)])
        run(ledger, [(case(1), 6)])
        site = Browser(ledger)
        for address, words in (("/runs/mine", "Non-determinism:"), ("/coverage", "no gate")):
            page = site.page(address)
            assert words not in page.text
            assert words in site.page(next(a for a in page.links if a.endswith("=yes"))).text


def test_a_busy_cue_shows_its_first_cases_until_asked_for_all(ledger, monkeypatch):
    monkeypatch.setattr(cues, "_MOST_UNASKED", 12)
    monkeypatch.setattr("ledger.projections.trails._WINDOW", 1)
    ledger.record_cases([(case(n), says(5)) for n in range(20)], **ME)
    ledger.record_case(case("trap", expected="refuse"), says(9), **ME)
    whole, site = ledger.explain(BUYS, **ME), Browser(ledger)
    assert [mark.position for mark in whole.marks] == list(range(1, 22))
    assert ledger.explain(BUYS, **ME, limit=12).marks == whole.marks[:12]
    page = site.page("/cue?composer=mine&cue=buys&op=add&unit_shape=same_unit")
    assert "Vetoed" in page.text and "Correct 20" in page.text and "first 12 cases" in page.text
    assert page.text.count("in story") == 12
    for ending, listed in (("all=yes", 21), ("show=confusers#cases", 1)):
        more = site.page(next(link for link in page.links if link.endswith(ending)))
        assert "position 21 vetoed it" in more.text and more.text.count("in story") == listed
