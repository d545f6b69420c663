"""The real command, in a real browser."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from ledger import Ledger
from ledger_runners.service.dashboard.report import report_html
from tests.service.dashboard.site import CONFUSER, SCRIPT, TWIN, fooled, hostile
from tests.stories import case, earn_proposal, run

SECRET = "a-made-up-secret-for-tests"


@contextmanager
def viewing(folder, **settings):
    command = [sys.executable, "-m", "ledger_runners", "view", "--port", "0"]
    env = {name: value for name, value in os.environ.items() if "CUE_LEDGER_" not in name}
    options = {"stdout": subprocess.PIPE, "text": True, "env": env | settings, "cwd": folder}
    with subprocess.Popen(command, **options) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


@pytest.fixture(scope="module")
def served(chromium, tmp_path_factory):
    db = tmp_path_factory.mktemp("view") / "ledger.db"
    with Ledger.open(db) as ledger:
        odd = hostile(ledger)
        earn_proposal(ledger)
        fooled(ledger)
        with viewing(db.parent, CUE_LEDGER_TOKENS=f"maintainer:admin:{SECRET}") as url:
            yield SimpleNamespace(url=url, ledger=ledger, odd=odd)


@pytest.fixture
def page(chromium, served):
    """Signed in, at the overview. A breach of the content policy fails the test."""
    with chromium.new_context(base_url=served.url) as context:
        page, complaints = context.new_page(), []
        page.goto("/sign-in")
        page.on("console", lambda message: complaints.append(message.text))
        page.get_by_label("Token").fill(SECRET)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text("Overview")
        yield page
        assert complaints == []


def test_from_a_failed_gate_to_the_confuser_that_caused_it(page):
    card = page.locator("section", has=page.get_by_role("heading", name="naive gate failed"))
    card.get_by_role("link", name="failed").click()
    gate = page.get_by_role("region", name="Gate")
    expect(gate).to_contain_text("1 on a confuser whose twin was solved")
    gate.get_by_role("link", name="kite").click()
    questions = page.locator(".question")
    expect(questions).to_have_text([CONFUSER, TWIN])
    expect(questions.first.locator("mark")).to_have_text("buys")
    expect(questions.first.locator("u")).to_have_text("a kite for")
    left, right = (each.bounding_box() for each in questions.all())
    assert left["y"] == right["y"] and left["x"] < right["x"]
    page.get_by_role("link", name="buys → add").first.click()
    expect(page.locator(".banner")).to_contain_text("Vetoed")
    page.locator(".plot .confuser").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("kite")


def test_a_proposal_is_accepted_with_the_keyboard_alone(page, served):
    def tab_to(target):
        for _ in range(40):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {target}")

    tab_to(page.get_by_role("link", name="polarity"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Status")).to_contain_text("Proposed")
    tab_to(page.get_by_label("Reason"))
    page.keyboard.type("it reads prices")
    tab_to(page.get_by_role("button", name="Accept"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Status")).to_contain_text("Accepted")
    (proposal,) = served.ledger.proposals()
    assert (proposal.actor, proposal.reason) == ("maintainer", "it reads prices")


def test_pages_fit_a_phone_in_the_dark(page, served):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    for address in (
        *("/", "/runs", f"/runs/{served.odd}", "/cases/1", "/cues", "/coverage", "/graduation"),
        f"/runs/{served.odd}/pairs",
        *(f"/diff?after={served.odd}", f"/compare?run={served.odd}&run=naive", "/search?q=script"),
        *(f"/corrections?run={served.odd}", "/cases/1/why", "/drift"),
        "/cue?composer=naive&cue=buys&op=add&unit_shape=same_unit",
        "/graduation/category?composer=mine&category=polarity",
    ):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 20, 23)")


def test_scripts_stay_text_in_a_page_and_in_a_report(page, served, tmp_path):
    report = tmp_path / "report.html"
    report.write_text(report_html(served.ledger, served.odd, max_cases=10), "utf-8")
    for address in (report.as_uri(), "/cases/1"):
        response = page.goto(address)
        expect(page.locator(".question").first).to_contain_text(SCRIPT)
        expect(page.locator(".card").first).to_have_css("border-top-width", "1px")
        assert page.title() != "run"
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_view_waits_for_a_ledger_and_follows_one_that_is_made_again(tab, tmp_path):
    def make(composer, answer):
        with Ledger.open(tmp_path / "ledger.db") as ledger:
            run(ledger, [(case(1), answer)], composer=composer, run_id="same")

    with viewing(tmp_path) as url:
        for path in ("/", "/runs", "/cues"):
            assert tab.goto(url + path).status == 200
            expect(tab.locator("main")).to_contain_text("cue-ledger demo")
        assert list(tmp_path.iterdir()) == []
        for composer, answer, heading in (("old", 5, "Gate passed"), ("new", 9, "Gate failed")):
            make(composer, answer)
            tab.goto(f"{url}/runs/same")
            expect(tab.get_by_role("heading", level=1)).to_contain_text(composer)
            expect(tab.get_by_role("region", name="Gate")).to_contain_text(heading)
            (tmp_path / "ledger.db").unlink()
            tab.goto(url)
            expect(tab.locator("main")).to_contain_text("There is no ledger at ledger.db")
