"""No page says what is not so, on either database."""

import re

import pytest
from playwright.sync_api import expect

from ledger import Attempt, Case, Pattern, Trust
from ledger_runners.service.dashboard.report import report_html
from tests.stories import case, earn_proposal, probe, run, says

GREEN = re.compile(r"\bgood\b")


@pytest.fixture
def ledger(dashboard):
    return dashboard.ledger


@pytest.fixture
def page(dashboard):
    return dashboard.page


def card_of(page, composer):
    return page.locator(".composer", has=page.get_by_role("link", name=composer, exact=True))


def show_report(page, ledger, run_id, folder):
    (folder / "report.html").write_text(report_html(ledger, run_id, max_cases=10), "utf-8")
    page.goto((folder / "report.html").as_uri())


def test_an_old_failure_leads_the_overview_past_newer_runs_and_composers(ledger, page):
    run(ledger, [(case("old"), 9)], "forgotten", composer="busy")
    for _ in range(201):
        ledger.start_run(suite="daily", composer="busy", version="1")
    run(ledger, [(case("daily"), 5)], "daily", composer="busy")
    for number in range(11):
        ledger.record_case(case("fine"), 5, composer=f"fine-{number}", version="1")
    page.goto("/")
    expect(card_of(page, "busy").get_by_role("heading")).to_contain_text("gate failed")
    expect(card_of(page, "busy").locator("tbody tr").first).to_contain_text("forgotten")
    run(ledger, [(case("daily"), 5)], "daily", composer="busy", version="2")
    page.reload()
    expect(card_of(page, "busy").get_by_role("heading")).to_contain_text("was not rerun")


def test_a_run_below_its_baseline_is_so_everywhere(ledger, page, tmp_path):
    first = run(ledger, [(case(1), 5), (case(2), 5)], composer="sliding")
    ledger.pin_baseline(first)
    later = run(ledger, [(case(1), 5), (case(2), None)], composer="sliding", version="2")
    for address in (
        *("/", "/composer?composer=sliding", "/runs?composer=sliding"),
        *(f"/diff?after={later}", f"/compare?run={first}&run={later}"),
    ):
        page.goto(address)
        expect(page.locator(f'.state a[href="/runs/{later}"]')).to_contain_text("below baseline")
    page.goto(f"/runs/{later}")
    expect(page.locator(".banner")).to_contain_text("below its pinned baseline")
    show_report(page, ledger, later, tmp_path)
    expect(page.locator(".banner")).to_contain_text("below its pinned baseline")


def test_the_run_before_is_complete_and_gated_alike(ledger, page):
    owner = {"composer": "steady"}
    first = run(ledger, [(case(1), 5), (case(2), 5)], **owner)
    run(ledger, [(case(1), 5)], complete=False, **owner)
    run(ledger, [(case(1), 5), (case(2), None)], trust=Trust(0.9, "digest"), **owner)
    version = "a-long-name-that-differs-at-its-end-2"
    page.goto(f"/runs/{run(ledger, [(case(1), 5), (case(2), None)], version=version, **owner)}")
    page.get_by_role("link", name="Compare with the run before").click()
    before = page.locator("select[name=before]")
    expect(before).to_have_value(first)
    expect(page.locator(".banner")).to_contain_text("1 correct answer lost")
    expect(page.locator(".banner")).not_to_have_class(GREEN)
    expect(before.locator("option").first).to_contain_text(re.compile(rf"\d\d:\d\d.*{version}"))
    expect(before.locator("option").nth(1)).to_contain_text("gated at θ 0.9")
    expect(before.locator("option").nth(2)).to_contain_text("unfinished")


def test_a_diff_blames_nobody_for_an_edited_gold_or_an_absent_case(ledger, page):
    run(ledger, [(case("edited"), 5), (case("dropped"), 5)], composer="same")
    page.goto(f"/diff?after={run(ledger, [(case('edited', 6), 5)], composer='same')}")
    banner = page.get_by_role("region", name="Changes")
    expect(banner).to_contain_text("No new wrong")
    expect(banner).to_contain_text("gold was edited")
    expect(banner).not_to_have_class(GREEN)
    expect(page.locator(".tabs")).to_contain_text(re.compile("Other losses 0.*Only before 1", re.S))


def test_a_correction_is_named_beside_every_figure(ledger, page, tmp_path):
    results = [(case("misprint", 4), says(5)), (case("broken"), says(9))]
    run_id = run(ledger, results, composer="mended")
    page.goto(f"/runs/{run_id}")
    ledger.correct_gold("misprint", 5, by="ana", reason="a misprint")
    ledger.exclude_case("broken", by="ben", reason="two readings")
    for address in (
        *(f"/{name}?composer=mended" for name in ("composer", "runs", "cues", "coverage")),
        *("/graduation?composer=mended", f"/runs/{run_id}/slices", f"/runs/{run_id}"),
    ):
        page.goto(address)
        expect(page.locator("main")).to_contain_text("1 correction, 1 exclusion")
    story = re.compile(r"ana corrected the gold from 4 to 5, [-\d :]+UTC: a misprint")
    page.get_by_role("link", name="See which").click()
    expect(page.locator("#cases")).to_contain_text("ben excluded this question")
    page.get_by_role("link", name="misprint").click()
    expect(page.locator(".notice")).to_contain_text(story)
    show_report(page, ledger, run_id, tmp_path)
    expect(page.locator(".banner")).to_contain_text("after 1 correction, 1 exclusion")
    expect(page.locator("details[open]")).to_contain_text(story)


def test_a_miss_leads_to_the_attempt_that_missed(ledger, page):
    owner = {"composer": "forgetful", "version": "1"}
    ledger.accept(earn_proposal(ledger, **owner).id, by="ana", reason="sound")
    run(ledger, probe(c0=None), "probe", "probe", **owner)
    for evidence in (".banner .evidence", "#condition-4 .evidence"):
        page.goto("/graduation/category?composer=forgetful&category=polarity")
        page.locator(evidence).get_by_role("link").first.click()
        expect(page.locator(".side .badge").first).to_contain_text("refused")
    assert page.goto("/graduation/category?composer=forgetful&category=polarty").status == 404


def test_reruns_do_not_multiply_a_cues_confusers(ledger, page):
    for _ in range(3):
        run(ledger, probe(c0=says(9), c1=says(9)), "probe", "probe", composer="rerun")
    page.goto("/cue?composer=rerun&cue=buys&op=add&unit_shape=same_unit")
    expect(page.locator(".stat .value").nth(1)).to_have_text("2")
    expect(page.locator(".tabs")).to_contain_text(re.compile(r"Confusers down 2\s+Down 2\s+Up 8"))
    expect(page.locator(".plot .confuser")).to_have_count(2)


def test_a_cues_standing_is_the_gates(ledger, page):
    never, within = Pattern("never", "add", "x"), Pattern("within", "multiply", "x")
    results = [(case("never"), says(9, never)), (case("within"), says(5, within, context="rate"))]
    ledger.record_cases(results, composer="judged", version="1")
    page.goto("/cues?composer=judged&theta=0")
    expect(page.locator("tbody .badge")).to_contain_text(["too few", "by context"])
    page.get_by_role("link", name="within").click()
    expect(page.locator(".banner")).to_contain_text("At θ = 0 it lets through")


def test_answers_keep_their_units_and_their_kinds(ledger, page):
    sure = {"confidence": 0.93, "signals": {"votes": 4}, "cost": {"tokens": 1200}}
    results = [
        (Case("How far is it?", 5, unit="km"), Attempt(5, unit="m")),
        (Case("Which share?", ["1/2", "half"], id="share", kind="label"), Attempt("1/4", **sure)),
        (Case("Who lives at the mill?", "the miller", id="secret", kind="text"), "the miller"),
    ]
    run_id = run(ledger, results, composer="kinds")
    page.goto(f"/runs/{run_id}")
    given = ["5 m", "5 km", "1/4 confidence 0.93", "1/2 or half", "the miller", "the miller"]
    expect(page.locator("#cases td.given")).to_have_text(given)
    ledger.erase("secret", by="ana", reason="asked to")
    page.reload()
    expect(page.locator("#cases td.given")).to_have_text([*given[:4], "[erased]", "[erased]"])
    assert "mill" not in page.content() and "[erased " not in page.content()
    page.locator("#cases").get_by_role("link", name="share").click()
    expect(page.locator(".answers")).to_contain_text(re.compile("votes 4.*tokens 1,200", re.S))


def test_a_watched_model_is_shown_against_its_own_risk(ledger, page):
    results = [(case(f"m{n}"), 9 if n < 2 else 5) for n in range(100)]
    run_id = run(ledger, results, composer="model")
    for percent, heading in (
        ("1", "Above its risk"),
        ("3", "Not shown to be within"),
        ("10", "Within its risk"),
    ):
        page.goto("/drift?composer=model")
        page.get_by_label("Your name").fill("ana")
        page.get_by_label("Wrong answers allowed").fill(percent)
        page.get_by_role("button", name="Set the risk").click()
        page.goto(f"/runs/{run_id}")
        expect(page.get_by_role("region", name="Gate")).to_contain_text(heading)
    page.goto("/composer?composer=model")
    expect(page.locator("td.state")).to_contain_text(re.compile(r"passed\s+at a risk of 10%"))
