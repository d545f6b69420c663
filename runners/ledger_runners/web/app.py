"""The one place where the web application is put together."""

from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec

from fastapi import FastAPI

from ledger import Ledger
from ledger_runners.settings import Settings
from ledger_runners.web.access import Access, Guard
from ledger_runners.web.errors import handle_errors


def create_app(ledger: Ledger, settings: Settings | None = None) -> FastAPI:
    """The API and the dashboard over an open ledger, which the caller closes."""
    access = Access((settings or Settings()).tokens)
    # FastAPI's documentation pages load their scripts from the network.
    app = FastAPI(title="cue-ledger", version=version("cue-ledger"), docs_url=None, redoc_url=None)
    handle_errors(app)
    app.add_middleware(Guard, access=access)
    if find_spec("ledger_runners.web.dashboard"):
        import_module("ledger_runners.web.dashboard").mount(app, ledger, access)
    return app
