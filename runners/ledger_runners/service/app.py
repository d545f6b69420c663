"""The one place where the web application is put together."""

from functools import cache
from importlib.metadata import version

from fastapi import FastAPI
from prometheus_client import CollectorRegistry, ProcessCollector

from ledger import Ledger
from ledger_runners.service import dashboard, health
from ledger_runners.service.access import Access, Guard
from ledger_runners.service.api import OPERATIONS, openapi, routing
from ledger_runners.service.errors import handle_errors
from ledger_runners.service.observing import Observer
from ledger_runners.service.scheduler.drain import Drain
from ledger_runners.service.settings import Settings


def create_app(
    ledger: Ledger, settings: Settings | None = None, drain: Drain | None = None
) -> FastAPI:
    """The API and the dashboard over an open ledger, which the caller closes."""
    access, registry = Access((settings or Settings()).tokens), CollectorRegistry()
    ProcessCollector(registry=registry)
    # FastAPI's documentation pages load their scripts from the network.
    app = FastAPI(title="cue-ledger", version=version("cue-ledger"), docs_url=None, redoc_url=None)
    app.openapi = cache(lambda: openapi.document(app, OPERATIONS))  # type: ignore[method-assign]
    handle_errors(app)
    app.add_middleware(Guard, access=access)
    app.add_middleware(Observer, registry=registry)
    routing.mount(app, OPERATIONS, ledger, access, drain or Drain())
    health.mount(app, ledger, access, registry)
    dashboard.mount(app, ledger, access)
    return app
