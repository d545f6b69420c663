"""Turning a typed function into a route.

A handler may take `call` and `body`; its other parameters come from the path and the query, by
way of FastAPI. Bodies and results go through msgspec, which keeps numbers and odd text exact.
"""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from fastapi import Depends, FastAPI
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from ledger import Certificate, InvalidInput, Ledger
from ledger_runners.service.access import Access, Caller
from ledger_runners.service.api.decoding import decode
from ledger_runners.service.api.group_commit import GroupCommit
from ledger_runners.service.errors import Refusal, json_response
from ledger_runners.service.scheduler.background import Background
from ledger_runners.service.settings import Scope

Handler = TypeVar("Handler", bound=Callable[..., Any])
Item = TypeVar("Item")
_INLINE_BYTES = 16_384  # a larger body is decoded in a thread, so that others are not held up


class Items(msgspec.Struct, Generic[Item]):
    """A list."""

    items: list[Item]


class Page(Items[Item]):
    """Send `next` as `after` to go on. An empty page is the end, for now."""

    next: int


@dataclass(slots=True)
class Call:
    """What a handler works with."""

    ledger: Ledger
    commits: GroupCommit
    background: Background
    caller: Caller


@dataclass(frozen=True)
class Operation:
    """One route, and the scope that it needs."""

    method: str
    path: str
    scope: Scope
    handler: Callable[..., Any]

    @property
    def body(self) -> Any:
        """The type of its request's body, or None."""
        return self.handler.__annotations__.get("body")

    @property
    def result(self) -> Any:
        """The type of its response."""
        return self.handler.__annotations__["return"]


class Routes(list[Operation]):
    """A module's operations, which its decorators collect."""

    def get(self, path: str) -> Callable[[Handler], Handler]:
        """A query, which needs the read scope."""
        return self._add("GET", path, "read")

    def post(self, path: str, scope: Scope) -> Callable[[Handler], Handler]:
        """A request with a body."""
        return self._add("POST", path, scope)

    def _add(self, method: str, path: str, scope: Scope) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Operation(method, f"/v1{path}", scope, handler))
            return handler

        return add


def mount(
    app: FastAPI,
    operations: Iterable[Operation],
    ledger: Ledger,
    access: Access,
    background: Background,
) -> None:
    """Add the operations to the application."""
    commits = GroupCommit(ledger)
    for operation in operations:
        _mount(app, operation, access, lambda caller: Call(ledger, commits, background, caller))


def _mount(
    app: FastAPI, operation: Operation, access: Access, call_of: Callable[[Caller], Call]
) -> None:
    handler, kind = operation.handler, operation.body
    parameters = inspect.signature(handler).parameters
    asked = {name: each for name, each in parameters.items() if name not in ("call", "body")}
    is_async = inspect.iscoroutinefunction(handler)

    async def admit(request: Request) -> Caller:
        caller = access.require(request, operation.scope)
        if request.scope["query_string"]:  # a mistyped filter must not read as no filter
            for name in request.query_params.keys() - asked.keys():
                raise Refusal(422, f"{name[:80]}: unknown parameter", name[:80])
        return caller

    async def endpoint(request: Request, **arguments: Any) -> Response:
        request.scope["pattern"] = operation.path
        call = call_of(await admit(request))
        if kind:
            raw = await request.body()
            small = len(raw) <= _INLINE_BYTES
            body = decode(raw, kind) if small else await run_in_threadpool(decode, raw, kind)
            arguments["body"], request.scope["run_id"] = body, getattr(body, "run_id", None)

        def respond(result: object) -> Response:
            if run_id := getattr(result, "run_id", None):
                request.scope["run_id"] = run_id
            if isinstance(result, Certificate):  # the very bytes of its file, for their digest
                return Response(result.to_json(), media_type="application/json")
            return json_response(result)

        try:
            if is_async:
                return respond(await handler(call, **arguments))
            return await run_in_threadpool(lambda: respond(handler(call, **arguments)))
        except InvalidInput as error:
            word = str(error).partition(" ")[0].rstrip(":")  # the library starts with the argument
            known = word in asked or word in getattr(kind, "__struct_fields__", ())
            raise Refusal(422, str(error), word if known else None) from None

    if not asked:  # with nothing for FastAPI to parse, a plain route is much cheaper
        app.add_route(operation.path, endpoint, [operation.method])
        return
    own = inspect.signature(endpoint).parameters["request"]
    endpoint.__signature__ = inspect.Signature([own, *asked.values()])  # type: ignore[attr-defined]
    # As a dependency too, so that a stranger hears 401 before any word on the parameters.
    app.add_api_route(
        operation.path, endpoint, methods=[operation.method], dependencies=[Depends(admit)]
    )
