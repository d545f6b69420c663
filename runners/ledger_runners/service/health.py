"""/healthz, /readyz and /metrics."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import anyio.to_thread
from fastapi import FastAPI
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import Metric
from starlette.requests import Request
from starlette.responses import Response

from ledger import Ledger, Status, Unavailable
from ledger.inner import PROJECTORS, ReadOnly
from ledger_runners.service import metrics
from ledger_runners.service.access import Access
from ledger_runners.service.errors import json_response
from ledger_runners.service.scheduler.background import Background
from ledger_runners.service.scheduler.jobs import Trouble

_Found = TypeVar("_Found")
_ANSWER_SECONDS = 4  # twice that is still inside Prometheus's usual 10 s


@dataclass(frozen=True)
class _Health:
    """`status` is None if the database does not answer."""

    status: Status | None
    troubles: list[Trouble]


def mount(
    app: FastAPI,
    ledger: Ledger,
    access: Access,
    background: Background,
    registry: CollectorRegistry,
) -> None:
    """Add the three routes. `registry` holds the figures that this process counts itself."""

    @app.api_route("/healthz", methods=["GET", "HEAD"], include_in_schema=False)
    async def healthz() -> Response:
        return json_response({"alive": True})

    @app.api_route("/readyz", methods=["GET", "HEAD"], include_in_schema=False)
    async def readyz(request: Request) -> Response:
        """A probe has no token, so it learns what is wrong but none of the details."""
        health = await _look(ledger, background)
        problems, details = [trouble.summary for trouble in health.troubles], {}
        if access.caller(request):
            problems = [": ".join(filter(None, trouble)) for trouble in health.troubles]
            details = vars(health.status) if health.status else {}
        verdict = {"ready": not problems, "problems": problems}
        return json_response(verdict | details, 503 if problems else 200)

    @app.get("/metrics", include_in_schema=False)
    async def scrape(request: Request) -> Response:
        access.require(request, "read")
        health = await _look(ledger, background)
        found = list(metrics.of_process(background, health.status, ready=not health.troubles))
        if status := health.status:
            found += metrics.of_status(status)
            found += await _as_far_as_they_come(metrics.of_ledger(ledger))
        text = generate_latest(registry) + metrics.as_text(found)
        return Response(text, media_type=CONTENT_TYPE_LATEST)


async def _look(ledger: Ledger, background: Background) -> _Health:
    try:
        health = await _in_time(lambda: _look_at_database(ledger, background.plan.writes))
    except Unavailable as error:
        health = _Health(None, [Trouble("the database is unavailable", str(error))])
    health.troubles.extend(trouble for job in background.jobs if (trouble := job.trouble))
    return health


def _look_at_database(ledger: Ledger, must_write: bool) -> _Health:
    status = ledger.status()
    troubles = list(_projector_troubles(status))
    if must_write:
        try:
            ledger.check_writable()
        except ReadOnly as error:
            cause = f"{error} (a server for queries alone takes --read-only)"
            troubles.append(Trouble("the database is read-only", cause))
    return _Health(status, troubles)


def _projector_troubles(status: Status) -> Iterator[Trouble]:
    """Lag is no trouble, because a read sees every event whether it is stored or not."""
    for each in status.projectors:
        if each.halted_at is not None:
            yield Trouble(f"projector {each.name} is halted at position {each.halted_at}")
        elif each.lag < 0:
            yield Trouble(f"projector {each.name} is past the end of the log, which was cut short")
        elif each.version > PROJECTORS[each.name].version:
            yield Trouble(f"projector {each.name} was built by a newer release")


async def _as_far_as_they_come(figures: Iterator[Metric]) -> list[Metric]:
    """A halted or slow projector must not cost a scrape the figures that say so."""
    found: list[Metric] = []
    try:
        await _in_time(lambda: found.extend(figures))
    except Unavailable:
        return [*found, metrics.completeness(False)]
    return [*found, metrics.completeness(True)]


async def _in_time(ask: Callable[[], _Found]) -> _Found:
    """A database whose host has vanished is silent for longer than a probe waits."""
    try:
        async with asyncio.timeout(_ANSWER_SECONDS):
            return await anyio.to_thread.run_sync(ask, abandon_on_cancel=True)
    except TimeoutError:
        raise Unavailable(f"it gave no answer in {_ANSWER_SECONDS} s") from None
