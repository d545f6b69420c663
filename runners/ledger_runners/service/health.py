"""/healthz, /readyz and /metrics. Their figures come from the database, so any process will do."""

from collections.abc import Iterator

from fastapi import FastAPI
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response

from ledger import Ledger, Unavailable
from ledger.facade.upkeep import Status
from ledger.projections import PROJECTORS
from ledger_runners.service.access import Access
from ledger_runners.service.errors import json_response

_REBUILDS_READ = 100


def mount(app: FastAPI, ledger: Ledger, access: Access, registry: CollectorRegistry) -> None:
    registry.register(_Figures(ledger))

    @app.api_route("/healthz", methods=["GET", "HEAD"], include_in_schema=False)
    async def healthz() -> Response:
        return json_response({"alive": True})

    @app.api_route("/readyz", methods=["GET", "HEAD"], include_in_schema=False)
    def readyz(request: Request) -> Response:
        """A probe has no token, so it learns what is wrong but none of the details."""
        known = access.caller(request) is not None
        try:
            status = ledger.status()
        except Unavailable as error:
            problem = str(error) if known else "the database is unavailable"
            return json_response({"ready": False, "problems": [problem]}, 503)
        problems = list(_problems(status))
        verdict = {"ready": not problems, "problems": problems}
        return json_response(verdict | (vars(status) if known else {}), 503 if problems else 200)

    @app.get("/metrics", include_in_schema=False)
    def metrics(request: Request) -> Response:
        access.require(request, "read")
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


def _problems(status: Status) -> Iterator[str]:
    """Lag is not one: a read catches up before it answers."""
    for each in status.projectors:
        if each.halted_at is not None:
            yield f"projector {each.name} is halted at position {each.halted_at}"
        elif each.lag < 0:
            yield f"projector {each.name} is past the end of the log, which was cut short"
        elif each.version > PROJECTORS[each.name].version:
            yield f"projector {each.name} was built by a newer release"


class _Figures(Collector):
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def collect(self) -> Iterator[Metric]:
        try:
            status, rebuilds = self._ledger.status(), self._ledger.rebuilds(limit=_REBUILDS_READ)
        except Unavailable:
            status, rebuilds = None, []
        yield _gauge("database_up", "1 if the database answers.", status is not None)
        yield _gauge("ready", "1 if /readyz passes.", bool(status and not any(_problems(status))))
        if status is None:
            return
        yield _gauge("log_position", "The position of the last event.", status.position)
        for name, meaning, values in (
            ("lag_events", "Events not yet folded.", [p.lag for p in status.projectors]),
            ("halted", "1 if it is halted.", [bool(p.halted_at) for p in status.projectors]),
            (
                "halted_position",
                "The event that it cannot read, or 0.",
                [p.halted_at or 0 for p in status.projectors],
            ),
        ):
            family = GaugeMetricFamily(
                f"cue_ledger_projector_{name}", meaning, labels=["projector"]
            )
            for projector, value in zip(status.projectors, values, strict=True):
                family.add_metric([projector.name], value)
            yield family
        if ended := [each for each in rebuilds if each.status in ("switched", "failed")]:
            failed = ended[0].status == "failed"
            yield _gauge("last_rebuild_failed", "1 if the last one to end failed.", failed)
        good = next((each for each in rebuilds if each.status == "switched"), None)
        if good and good.finished:
            when, took = good.finished.timestamp(), (good.finished - good.started).total_seconds()
            yield _gauge("last_rebuild_timestamp_seconds", "When the last good one ended.", when)
            yield _gauge("last_rebuild_duration_seconds", "How long it took.", took)
            yield _gauge("last_rebuild_drift", "How many tables had drifted.", len(good.drift))
        if running := [each for each in rebuilds if each.status == "running"]:
            since = running[-1].started.timestamp()
            yield _gauge("unfinished_rebuild_timestamp_seconds", "When the oldest began.", since)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"cue_ledger_{name}", meaning, value)
