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
from ledger_runners.service.scheduler.background import Background
from ledger_runners.service.settings import Settings


def create_app(
    ledger: Ledger, settings: Settings | None = None, background: Background | None = None
) -> FastAPI:
    """The API and the dashboard over an open ledger, which the caller closes."""
    settings, background = settings or Settings(), background or Background(ledger)
    access = Access(settings.tokens, read_only=settings.read_only)
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    # FastAPI's documentation pages load their scripts from the network.
    app = FastAPI(title="cue-ledger", version=version("cue-ledger"), docs_url=None, redoc_url=None)
    app.openapi = cache(lambda: openapi.document(app, OPERATIONS))  # type: ignore[method-assign]
    handle_errors(app)
    app.add_middleware(Guard, access=access)
    app.add_middleware(Observer, registry=registry)
    routing.mount(app, OPERATIONS, ledger, access, background)
    health.mount(app, ledger, access, background, registry)
    dashboard.mount(app, ledger, access)
    return app
