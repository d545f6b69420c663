"""Every failure as JSON: what went wrong, its kind, and the field at fault."""

from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from ledger import Conflict, InvalidInput, LedgerError, NotFound, ProjectorHalted, Unavailable
from ledger.inner import encode

_KINDS: tuple[tuple[type[LedgerError], int, str], ...] = (
    (InvalidInput, 422, "invalid"),
    (NotFound, 404, "not_found"),
    (Conflict, 409, "conflict"),
    (ProjectorHalted, 503, "halted"),
    (Unavailable, 503, "unavailable"),
)
_CODES = {
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    413: "too_large",
    500: "internal",
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


class Problem(msgspec.Struct):
    """`field` is the part of the request at fault, such as `cases[2].case.gold`."""

    error: str
    code: str
    field: str | None


class Refusal(Exception):
    """A request that is turned away, with its HTTP status."""

    def __init__(self, status: int, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.status, self.field = status, field


def json_response(value: Any, status: int = 200) -> Response:
    """In the log's own encoding, which carries NULs and lone surrogates."""
    return Response(encode(value), status, _HEADERS.get(status), "application/json")


def error_response(error: Refusal) -> Response:
    """The JSON reply to a request that is turned away."""
    code = _CODES.get(error.status, "invalid")
    return json_response(Problem(str(error), code, error.field), error.status)


def handle_errors(app: FastAPI) -> None:
    """Make the application answer the library's errors, and its own, as a Problem."""
    for kind in (Refusal, LedgerError, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _respond)


async def _respond(request: Request, error: Exception) -> Response:
    for kind, status, code in _KINDS:
        if isinstance(error, kind):
            request.scope["error"] = str(error) if status == 503 else None
            return json_response(Problem(str(error), code, None), status)
    if isinstance(error, Refusal):
        return error_response(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = str(first["loc"][1])
        return error_response(Refusal(422, f"{field}: {first['msg']}", field))
    if isinstance(error, HTTPException):
        cause = f"{error.detail.lower()}; /openapi.json lists the routes and their methods"
        response = error_response(Refusal(error.status_code, cause))
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, ClientDisconnect):
        return error_response(Refusal(400, "the body was cut short", "body"))
    raise error
