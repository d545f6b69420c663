"""Every page on a ledger that cannot be written."""

import pytest

from ledger import Ledger
from ledger.facade.following import FollowedLedger
from tests.engine.test_read_only import read_only_copy, select_only
from tests.service.dashboard.site import Browser
from tests.stories import ME, earn_proposal

CATEGORY = "/graduation/category?composer=mine&category=polarity"
PAGES = ("/", "/runs", "/runs/mine", "/search?q=story", "/cases/2", "/cues", "/drift", "/label")


def fill(db):
    with Ledger.open(db) as ledger:
        earn_proposal(ledger)
        ledger.record_answer("How many now?", 5, id="served", **ME)
        # Modules are imported here, since the reader may be a user who cannot read them.
        visit_all(Browser(ledger))


def visit_all(site):
    assert {site.page(address).status for address in (*PAGES, CATEGORY)} == {200}


@pytest.mark.parametrize("backend", ["sqlite", "postgres"])
def test_pages_are_shown_and_forms_say_why_they_are_not(backend, request, tmp_path):
    def check(address):
        with FollowedLedger(str(address)) as ledger:
            visit_all(site := Browser(ledger))
            page = site.page(CATEGORY)
            assert "Deciding needs a ledger that can be written" in page.text
            assert "reason" not in {named.get("name") for _, named in page.tags}

    if backend == "postgres":
        fill(url := request.getfixturevalue("postgres_url"))
        return check(select_only(url))
    fill(tmp_path / "ledger.db")
    with read_only_copy(tmp_path / "ledger.db") as copy:
        check(copy)
