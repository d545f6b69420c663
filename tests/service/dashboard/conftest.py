import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from ledger import Ledger
from tests.needs import missing
from tests.service.web.serving import serving

QUIET = "--disable-background-networking --disable-component-update --disable-sync --no-first-run"
expect.set_options(timeout=30_000)


# Playwright holds an event loop, so it must end before a module that runs its own.
@pytest.fixture(scope="module")
def chromium():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (path := next(found, None)):
        missing("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET.split())


@pytest.fixture
def tab(chromium):
    """A page in a browser with no cookies. It accepts the tests' own TLS certificate."""
    with chromium.new_context(ignore_https_errors=True) as context:
        yield context.new_page()


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def dashboard(request, chromium, tmp_path_factory):
    """A served ledger and a page. A module's tests share them, each with composers of its own."""
    if request.param == "sqlite":
        db = str(tmp_path_factory.mktemp("dashboard") / "ledger.db")
    else:
        postgres = request.getfixturevalue("postgres")
        db = postgres.new_database()
        request.addfinalizer(lambda: postgres.drop_database(db))
    with (
        Ledger.open(db) as ledger,
        serving(ledger) as http,
        chromium.new_context(base_url=str(http.base_url)) as context,
    ):
        yield SimpleNamespace(db=db, ledger=ledger, page=context.new_page())
