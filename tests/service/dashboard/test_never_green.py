"""No page is plain green over a failure, a regression or a floor that is too high."""

import pytest

from ledger_runners.service.dashboard.report import report_html
from tests.service.dashboard.site import Browser, Page
from tests.stories import BUYS, case, earn_proposal, probe, run, says


def is_green(page):
    return "banner good" in page.html or "badge good" in page.html.partition('id="cases"')[0]


def pages_of(ledger, run_id):
    site = Browser(ledger)
    report = Page(report_html(ledger, run_id, max_cases=0))
    return site.page("/"), site.page(f"/runs/{run_id}"), report


def test_a_run_that_regresses_a_graduation(ledger):
    ledger.accept(earn_proposal(ledger).id, by="ann")
    later = run(ledger, probe(c0=None), "probe", "probe", version="2")
    overview, *others = pages_of(ledger, later)
    assert "a graduation regressed" in overview.text and "gate passed" not in overview.text
    for page in others:
        assert "banner bad" in page.html and "missed 1 case (c0) of a graduated" in page.text


def test_a_case_outside_any_run_that_regresses_a_graduation(ledger):
    ledger.accept(earn_proposal(ledger).id, by="ann")
    ledger.record_case(case("c0"), None, composer="mine", version="2")
    assert "a graduation regressed" in Browser(ledger).page("/").text


@pytest.mark.parametrize("size", [3, 9])
def test_a_short_or_lucky_rerun(ledger, size):
    failed = run(ledger, [(case(n), 5 if n < 4 else 9) for n in range(9)])
    later = run(ledger, [(case(n), 5) for n in range(size)])
    site = Browser(ledger)
    lists = [site.page(path) for path in ("/runs", "/composer?composer=mine", "/diff")]
    for page in (*pages_of(ledger, later), *lists):
        assert failed in page.html and "banner good" not in page.html
    assert not any(map(is_green, (site.page("/"), *lists[:2])))
    run(ledger, [(case(n), 5) for n in range(9)], version="2")
    assert "gate passed" in site.page("/").text


def test_a_cue_that_is_trusted_on_one_question(ledger):
    run(ledger, [(case("one", id=str(n), template=str(n)), says(5)) for n in range(50)])
    site, cue = Browser(ledger), {"composer": "mine", "cue": BUYS.cue, "op": BUYS.op}
    page = site.page("/cue", **cue, unit_shape=BUYS.unit_shape)
    assert "At least 49 of its 50" in page.text and "banner good" not in page.html
    found = site.get("/v1/explanation", params=cue | {"unit_shape": BUYS.unit_shape}).json()
    assert len(found["warnings"]) == 1
