import sqlite3
from contextlib import closing
from urllib.parse import parse_qsl, urlsplit

import pytest

from ledger import Ledger
from tests.service.dashboard.site import SCRIPT, Browser, fooled, hostile

CARRIED = {"composer", "version", "theta", "q", "by", "risk"}


def test_every_link_works_and_all_text_stays_text(ledger):
    hostile(ledger)
    site, waiting, seen, texts = Browser(ledger), ["/"], set(), {}
    while waiting:
        address = urlsplit(link := waiting.pop())
        # One visit to each kind of address, since sorts and filters multiply.
        kind = (address.path, frozenset(dict(parse_qsl(address.query))) - CARRIED)
        if not address.path or kind in seen or {"sort", "standing"} <= kind[1]:
            continue
        seen.add(kind)
        page = site.page(link)
        assert page.status == 200, link
        assert not [tag for tag, _ in page.tags if tag in ("script", "style")], link
        assert not [a for _, named in page.tags for a in named if a.startswith(("on", "style"))]
        assert "\0" not in page.html
        waiting += page.links
        texts[address.path] = texts.get(address.path, "") + page.text
    assert {
        "/corrections",
        "/cases",
        "/composer",
        "/cue",
        "/diff",
        "/graduation/category",
    } < texts.keys()
    assert f"One {SCRIPT} \\x00 \\ud800" in texts["/cases/1"]
    assert f"Model output {SCRIPT}" in texts["/cases/1"] and f"“{SCRIPT}”" in texts["/cue"]


@pytest.fixture(scope="module")
def site():
    with Ledger.open(":memory:") as ledger:
        fooled(ledger)
        yield Browser(ledger)


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/runs/nope", 404, "No run is named 'nope'"),
        ("/runs/%00", 400, "NUL"),
        ("/runs/naive?outcome=great", 400, "outcome must be one of wrong, refused"),
        ("/runs/naive?from=-1", 400, "from must be a whole number"),
        ("/runs/naive?category=%00", 400, "NUL"),
        ("/runs/naive?path=x&self=y", 200, "Gate failed"),
        ("/runs?composer=naiv", 404, "No composer is named 'naiv'"),
        ("/runs?suite=trap", 404, "No suite is named 'trap'"),
        ("/search?q=kite&composer=naiv", 404, "No composer is named 'naiv'"),
        ("/runs?page=²", 400, "page must be a whole number"),
        (f"/runs?page={'9' * 5000}", 400, "page must be a whole number"),
        ("/runs?page=999999999999", 200, "No run is here"),
        ("/cues?theta=nan", 400, "θ must be a number from 0 to 1"),
        ("/cues?sort=best", 400, "sort must be one of"),
        ("/cues?page=7", 200, "buys"),
        ("/cues?composer=%ff", 404, "No composer is named"),
        ("/cues?composer=naive&version=9", 404, "has no version '9'"),
        ("/cue?composer=naive", 400, "lacks its cue parameter"),
        ("/cue?composer=naive&cue=a&op=b&unit_shape=c&theta=1", 200, "No case has given"),
        ("/cases/1", 404, "No case is recorded at position 1"),
        ("/cases/one", 400, "a whole number"),
        ("/case?id=nope", 404, "has the id 'nope'"),
        ("/diff?before=nope", 404, "No run is named"),
        ("/coverage?risk=2", 400, "risk must be a number from 0 to 1"),
        ("/coverage?risk=0", 400, "must be above 0"),
        ("/coverage/certificate.json?composer=naive", 404, "no certificate at this risk"),
        ("/graduation/category?composer=naive&category=%00", 400, "NUL"),
        ("/graduation/category?composer=naive&category=polarty", 404, "it has polarity"),
        ("/runs/naive?category=polarty", 404, "has no category 'polarty'"),
        ("/runs/naive?category=polarity&outcome=refused", 200, "No case matches"),
        ("/runs/naive/slices?slice=nope", 404, "has no slice 'nope'"),
        ("/runs/naive/confusions?gold=a&answer=b", 404, "does not confuse those labels"),
        ("/search?q=%00%ff%22%25", 200, "No case matches"),
        ("/search?q=kite&page=999999", 400, "add a word"),
        ("/compare?run=naive&run=nope", 404, "No run is named 'nope'"),
        ("/compare?run=naive&run=naive", 200, "it takes two or more"),
        ("/drift?composer=nope", 404, "No composer is named"),
        ("/label?skip=99999999", 200, "No answer is waiting"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_address_gets_a_page_that_says_why(site, address, status, words):
    page = site.page(address)
    assert page.status == status and words in page.text


def test_an_unknown_address_is_a_page_for_a_browser_and_json_for_a_program(site):
    browser = {"Accept": "text/html,*/*"}
    shown = site.get("/nowhere", headers=browser)
    assert shown.status_code == 404 and "No page has this address" in shown.text
    for response in (site.get("/nowhere"), site.get("/v1/nowhere", headers=browser)):
        assert response.json()["code"] == "not_found"


def test_a_halted_projector_shows_the_event_and_no_figures(tmp_path):
    with Ledger.open(path := tmp_path / "halted.db") as ledger:
        run_id, site = fooled(ledger), Browser(ledger)
        assert site.page(f"/runs/{run_id}").status == 200
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(
                "INSERT INTO ledger_events VALUES (5, 0, 'too_new', 1, 'k', NULL, '{}', 'h')"
            )
        for address in ("/", "/cues", "/graduation", f"/runs/{run_id}", "/cases/2"):
            page = site.page(address)
            assert page.status == 503 and "halted at position 5" in page.text
            assert "too_new" in page.text and "Gate" not in page.text
