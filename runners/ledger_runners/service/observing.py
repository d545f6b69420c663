"""An id, a log line and a timing for each request.

The line has the route's pattern, and never the path, query, headers or body: any could hold a
secret.
"""

import logging
import random
import re
import time

from prometheus_client import CollectorRegistry, Histogram
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from structlog.contextvars import bind_contextvars, reset_contextvars

from ledger_runners.service.errors import Refusal, error_response

_log = logging.getLogger("ledger.http")
_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_PROBES = ("/healthz", "/readyz", "/metrics")
_METHODS = ("GET", "HEAD", "POST")


class Observer:
    """The outermost middleware. It also turns a crash into a JSON reply."""

    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        self._seconds = Histogram(
            "cue_ledger_http_request_duration_seconds",
            "Time to answer a request.",
            ["method", "route", "status"],
            buckets=(0.002, 0.01, 0.05, 0.25, 1, 5, 30),
            registry=registry,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = Headers(scope=scope).get("x-request-id", "")
        request_id = given if _REQUEST_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"
        began, status = time.perf_counter(), 0

        async def stamped(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
            await send(message)

        bound = bind_contextvars(request_id=request_id)
        try:
            await self._app(scope, receive, stamped)
        except Exception:
            _log.exception("request failed")
            if not status:
                failure = Refusal(500, f"the server failed; its log has request {request_id}")
                await error_response(failure)(scope, receive, stamped)
        finally:
            self._note(scope, status, time.perf_counter() - began)
            reset_contextvars(**bound)

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        route = scope.get("pattern") or getattr(scope.get("route"), "path", "other")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        self._seconds.labels(method, route, status).observe(seconds)
        level = logging.DEBUG if route in _PROBES else logging.INFO
        level = logging.WARNING if status >= 500 else level
        if _log.isEnabledFor(level):
            fields = {"method": method, "route": route, "status": status}
            fields |= {
                name: scope[name] for name in ("actor", "run_id", "error") if scope.get(name)
            }
            _log.log(level, "request", extra=fields | {"duration_ms": round(seconds * 1000, 2)})
