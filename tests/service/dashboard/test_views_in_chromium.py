"""Finding a case, and the views of a classifier, on either database."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ledger import Attempt, Case, Certificate
from tests.stories import case, earn_proposal, probe, run, says

INSPECT_LOG = Path(__file__).parents[2] / "formats/importers/fixtures/inspect.eval"


@pytest.fixture
def ledger(dashboard):
    return dashboard.ledger


@pytest.fixture
def page(dashboard):
    return dashboard.page


def routed(number, tokens=10):
    """Every fifth request is about a refund, which the router takes for billing, unsurely."""
    topic, gold = ("refund", "returns") if number % 5 == 0 else ("invoice", "billing")
    asked = Case(f"about my {topic} {number}", gold, id=f"r{number}", kind="label")
    sureness = (0.3 if topic == "refund" else 0.8) + number / 10_000
    return asked, Attempt("billing", confidence=sureness, cost={"tokens": tokens})


@pytest.fixture(scope="module")
def router(dashboard):
    return run(dashboard.ledger, [routed(n) for n in range(400)], "requests", composer="router")


def test_a_run_is_paged_both_ways_and_searched(page, router):
    page.goto(f"/runs/{router}")
    page.get_by_role("link", name="Last", exact=True).click()
    page.get_by_role("link", name="Previous").click()
    expect(page.locator(".pager")).to_contain_text("301–350 of 400 · page 7 of 8")
    page.get_by_label("Search this run").fill("REFUND 35")
    page.keyboard.press("Enter")
    expect(page.locator("#cases .snippet")).to_have_text(["about my refund 35"])
    page.locator(".tabs").get_by_role("link", name="Correct").click()
    expect(page.locator("#cases")).to_contain_text("No case matches")
    page.get_by_label("Find a case").fill("r7")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="r7", exact=True).first.click()
    expect(page.locator(".question")).to_have_text("about my invoice 7")


def test_slices_and_confusions_lead_to_their_cases(page, router):
    page.goto(f"/runs/{router}")
    page.get_by_role("link", name="Slices").click()
    page.locator("tbody tr").first.get_by_role("link").click()
    expect(page.locator("#cases .snippet").first).to_contain_text("refund")
    expect(page.locator(".pager")).to_contain_text("of 80")
    page.goto(f"/runs/{router}")
    page.get_by_role("link", name="All 1 confusion").click()
    page.locator(".heat").get_by_role("link", name="80 of returns taken for billing").click()
    expect(page.locator(".pager")).to_contain_text("of 80")
    expect(page.locator("#cases td.given").nth(1)).to_have_text("returns")


def test_a_certificate_is_plotted_downloaded_and_explained(page, router):
    page.goto("/coverage?composer=router&risk=0.05")
    expect(page.locator(".drawing")).to_contain_text("Certified:")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the certificate").click()
    certificate = Certificate.load(download.value.path())
    assert (certificate.composer, certificate.risk) == ("router", 0.05)
    for number, ruling in ((0, "refused"), (9, "allowed")):
        asked, attempt = routed(number)
        page.goto("/coverage?composer=router&risk=0.05")
        page.locator("#answers tbody tr").nth(number).get_by_role("link", name=ruling).click()
        reason = certificate.allows(asked.question, attempt).reason
        expect(page.get_by_role("region", name="Certificate")).to_contain_text(reason[1:])


def test_runs_are_compared_with_their_cost(ledger, page, router):
    results = [
        (c, a if c.gold == "billing" else None) for c, a in (routed(n, 30) for n in range(99))
    ]
    careful = run(ledger, results, "other", composer="careful")
    page.goto(f"/compare?run={careful}")
    page.get_by_label(router).check()
    page.get_by_role("button", name="Compare").click()
    rows = page.locator("tbody tr")
    expect(rows.nth(0)).to_contain_text(re.compile("careful.*79.8%.*2,370 in all", re.S))
    expect(rows.nth(1)).to_contain_text(re.compile(r"router.*80.0%.*10 tokens \(4,000", re.S))
    expect(rows.nth(2)).to_contain_text(re.compile("20 new, 0 mended.*worse", re.S))


def test_pending_answers_are_labelled_by_keyboard(ledger, page):
    owner = {"composer": "desk", "version": "1", "kind": "label"}
    for number in range(4):
        ledger.record_answer(f"help with {number}", "billing", id=f"d{number}", **owner)
    ids = [each.id for each in ledger.next_to_label(4, composer="desk")]
    page.goto("/drift?composer=desk")
    page.get_by_role("link", name="Label pending answers").click()
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("ana")
    page.keyboard.press("Tab")
    for at, (typed, tabs) in enumerate([("returns", 0), ("", 1), ("", 2), ("", 3)]):
        expect(page.get_by_role("heading", name=ids[at])).to_be_visible()
        expect(page.get_by_label("Gold")).to_be_focused()
        page.keyboard.type(typed)
        for key in ["Tab"] * tabs + ["Enter"]:
            page.keyboard.press(key)
    expect(page.locator("main")).to_contain_text("the 1 that you skipped")
    assert [ledger.history(each)[0].case.gold for each in ids[:3]] == ["returns", "billing", None]
    assert ledger.drift(composer="desk").pending == 1


def test_an_alarm_is_plotted_and_acknowledged(ledger, page):
    owner = {"composer": "live", "version": "1", "kind": "label"}
    ledger.watch(composer="live", risk=0.05, by="ana")
    for number in range(80):
        ledger.record_answer(f"served {number}", "yes", id=f"s{number}", **owner)
    ledger.label_answers({f"s{n}": "yes" if n < 60 else "no" for n in range(80)}, by="ana")
    page.goto("/")
    expect(page.locator(".composer h2").first).to_contain_text("drift alarm")
    page.locator(".composer").first.get_by_role("link", name="See the drift").click()
    expect(page.locator(".plot .stretch")).to_have_count(3)
    expect(page.locator(".plot .wrong")).to_contain_text("20 wrong of 20")
    page.get_by_label("Your name").first.fill("ben")
    page.get_by_role("button", name="Acknowledge").click()
    expect(page.get_by_role("region", name="Watch")).to_contain_text("ben acknowledged")


def test_cautions_are_beside_accept_and_revoking_asks_first(ledger, page):
    unlucky = run(ledger, probe(c0=says(9)), "probe", "probe", composer="lucky")
    ledger.retract_run(unlucky, by="ana", reason="flaky")
    (caution,) = earn_proposal(ledger, composer="lucky").cautions
    decision = page.get_by_role("region", name="Decision")
    for address in ("/", "/graduation", "/graduation/category?composer=lucky&category=polarity"):
        page.goto(address)
        expect(page.locator(".cautions")).to_contain_text(caution)
    expect(decision).to_contain_text(re.compile("retracted.*Accept", re.S))
    for name, button in (("ana", "Accept"), ("ben", "Revoke")):
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Reason").fill(f"{name} thinks so")
        page.get_by_role("button", name=button).click()
    expect(decision).to_contain_text("Revoke it for good?")
    assert ledger.proposals(composer="lucky")[0].status == "accepted"
    page.get_by_role("button", name="Yes, revoke").click()
    status = page.get_by_role("region", name="Status")
    expect(status).to_contain_text(re.compile("ben thinks so.*accepted by ana", re.S))


def test_version_theta_and_search_go_along_between_tabs(ledger, page):
    for version in "12":
        run(ledger, [(case(1), says(5))], composer="twice", version=version)
    page.goto("/cues?composer=twice&version=1&theta=0.6&q=buy")
    for name in ("Coverage", "Graduation", "Runs", "Drift", "Overview", "Cues"):
        page.get_by_role("navigation", name="Sections").get_by_role("link", name=name).click()
    expect(page.locator("summary", has_text="Version")).to_have_text("Version 1")
    expect(page.get_by_label("Search the cues")).to_have_value("buy")
    expect(page.get_by_label("θ")).to_have_value("0.6")


def test_a_case_shows_the_sources_solution(ledger, page):
    solved = case("worked", solution="Two and three make five.")
    position = ledger.record_case(solved, 5, composer="pupil", version="1").position
    page.goto(f"/cases/{position}")
    expect(page.locator(".card", has_text="source’s worked")).to_contain_text("make five")


def test_an_imported_inspect_log_is_read_down_to_the_models_output(dashboard, page, cli):
    report, _ = cli("import", INSPECT_LOG, "--db", dashboard.db, "--json").json
    page.goto(f"/runs/{report['run_id']}")
    counts = [str(report["metrics"][name]) for name in ("correct", "refused", "wrong")]
    expect(page.locator(".stat .value")).to_contain_text(counts)
    page.locator("#cases tbody").get_by_role("link").first.click()
    first = next(dashboard.ledger.outcomes(run=report["run_id"]))
    expect(page.locator("details", has_text="Model output")).to_contain_text(first.attempt.output)


def test_nothing_is_clipped_on_a_phone_or_a_small_laptop(page, router):
    clipped = """[document.documentElement, ...document.querySelectorAll(".card, .scroll")]
        .filter(each => each.scrollWidth > each.clientWidth + 1).length"""
    page.goto("/coverage?composer=router&risk=0.05")
    why = page.locator("#answers .bare").first.get_attribute("href")
    for address in (
        *(f"/runs/{router}{part}" for part in ("", "/slices", "/confusions")),
        *("/coverage?composer=router&risk=0.05", why, "/drift", "/label", "/compare"),
    ):
        page.goto(address)
        for width in (360, 900, 1280):
            page.set_viewport_size({"width": width, "height": 720})
            assert page.evaluate(clipped) == 0, (address, width)
