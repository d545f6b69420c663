"""The dashboard: server-rendered pages with no script, and nothing loaded from the network."""

from fastapi import FastAPI

from ledger import Ledger
from ledger_runners.service.access import Access
from ledger_runners.service.dashboard.site import Site

__all__ = ["mount"]


def mount(app: FastAPI, ledger: Ledger, access: Access) -> None:
    """Add the pages to an application that has the access guard, from `/` down."""
    site = Site(ledger, access)
    app.router.routes.extend(site.routes())
    app.router.default = site.not_found(app.router.default)
