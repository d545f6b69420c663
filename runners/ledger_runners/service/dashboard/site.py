"""The routes, who may use them, and what an error looks like."""

import hashlib
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route, request_response
from starlette.types import ASGIApp, Receive, Scope, Send

from ledger import Conflict, InvalidInput, Ledger, LedgerError, NotFound, ProjectorHalted
from ledger_runners.service.access import Access, Denied, is_api
from ledger_runners.service.dashboard.forms import FormTokens
from ledger_runners.service.dashboard.memo import Memo
from ledger_runners.service.dashboard.pages import (
    cases,
    coverage,
    cues,
    diff,
    graduation,
    overview,
    pairs,
    runs,
)
from ledger_runners.service.dashboard.rendering import render, stylesheet
from ledger_runners.service.dashboard.visit import Context, Visit

_PAGES: dict[str, Callable[..., Context]] = {
    "/": overview.overview,
    "/composer": overview.composer,
    "/runs": runs.runs,
    "/runs/{name}": runs.run,
    "/runs/{name}/pairs": pairs.pairs,
    "/cases": cases.cases,
    "/cases/{name}": cases.case,
    "/case": cases.case,
    "/cues": cues.cues,
    "/cue": cues.cue,
    "/diff": diff.diff,
    "/coverage": coverage.coverage,
    "/graduation": graduation.graduation,
    "/graduation/category": graduation.category,
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
    '<rect width="24" height="24" rx="6" fill="#2f5fd0"/>'
    '<path d="M5 12h14M5 8v8M19 8v8" stroke="#fff" stroke-width="2"/>'
    '<circle cx="14" cy="12" r="3" fill="#fff"/></svg>'
)
# One slash and then no other, so that signing in can lead only to a page of this site.
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")
_STATUS = {NotFound: 404, InvalidInput: 400, Conflict: 409}
_Handler = Callable[[Request, Visit, bytes], Response]


class Site:
    def __init__(self, ledger: Ledger, access: Access) -> None:
        self._ledger, self._access = ledger, access
        self._memo, self._forms = Memo(), FormTokens(access)
        self._style_version = hashlib.sha256(stylesheet().encode()).hexdigest()[:12]

    def routes(self) -> list[Route]:
        return [
            *(self._route(path, partial(self._show, page)) for path, page in _PAGES.items()),
            self._route("/graduation/category", self._decide, "POST"),
            self._route("/sign-in", self._ask_for_token),
            self._route("/sign-in", self._sign_in, "POST"),
            self._route("/sign-out", self._sign_out, "POST"),
            _asset("/dashboard.css", stylesheet(), "text/css"),
            _asset("/icon.svg", _ICON, "image/svg+xml"),
        ]

    def not_found(self, otherwise: ASGIApp) -> ASGIApp:
        """A browser at an address with no route gets a page, and a program gets `otherwise`."""

        def refuse(request: Request, visit: Visit, body: bytes) -> Response:
            raise NotFound("no page has this address")

        page = request_response(self._endpoint("other", refuse))

        async def answer(scope: Scope, receive: Receive, send: Send) -> None:
            is_browser = "text/html" in Headers(scope=scope).get("accept", "")
            app = page if is_browser and not is_api(scope["path"]) else otherwise
            await app(scope, receive, send)

        return answer

    def _route(self, path: str, handler: _Handler, method: str = "GET") -> Route:
        endpoint = self._endpoint(path, handler)
        return Route(path, endpoint, methods=[method], include_in_schema=False)

    def _endpoint(self, path: str, handler: _Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            request.scope["pattern"] = path  # for the log line and the metrics
            return await run_in_threadpool(self._answer, handler, request, await request.body())

        return endpoint

    def _answer(self, handler: _Handler, request: Request, body: bytes) -> Response:
        visit = Visit(self._ledger, self._memo, request.scope["path"], request.query_params)
        try:
            return handler(request, visit, body)
        except Denied as denied:
            if denied.status == 401:
                back = visit.url(visit.path, **visit.query)
                return self._page(request, visit, "sign_in", 401, next=back, problem=None)
            return self._page(request, visit, "error", 403, problem=str(denied), halted=[])
        except LedgerError as error:
            halted = []
            if isinstance(error, ProjectorHalted):
                with suppress(LedgerError):
                    halted = [each for each in self._ledger.status().projectors if each.halted_at]
            status = _STATUS.get(type(error), 503)
            return self._page(request, visit, "error", status, problem=str(error), halted=halted)

    def _show(
        self, page: Callable[..., Context], request: Request, visit: Visit, body: bytes
    ) -> Response:
        self._access.require(request, "read")
        context = page(visit, **request.path_params)
        return self._page(request, visit, page.__name__, 200, **context)

    def _decide(self, request: Request, visit: Visit, body: bytes) -> Response:
        caller, ledger = self._access.require(request, "admin"), self._ledger
        form = self._forms.read(request, body)
        acts = {"accept": ledger.accept, "reject": ledger.reject, "revoke": ledger.revoke}
        name, reason = caller.name or form.get("by", "").strip(), form.get("reason", "").strip()
        proposal = graduation.category(visit)["proposal"]
        try:
            if proposal is None:
                raise NotFound("this category has not been proposed")
            if form.get("decision") not in acts:
                raise InvalidInput("choose to accept, reject or revoke")
            if not name or not reason:
                raise InvalidInput("give a reason" if name else "give your name")
            acts[form["decision"]](proposal.id, by=name, reason=reason)
        except (NotFound, InvalidInput, Conflict) as error:
            context = graduation.category(visit) | {"problem": str(error), "typed": form}
            return self._page(request, visit, "category", _STATUS.get(type(error), 400), **context)
        return RedirectResponse(visit.here(), 303)

    def _ask_for_token(self, request: Request, visit: Visit, body: bytes) -> Response:
        if self._access.open:
            return RedirectResponse(visit.url("/"), 303)
        return self._page(request, visit, "sign_in", 200, next=visit.url("/"), problem=None)

    def _sign_in(self, request: Request, visit: Visit, body: bytes) -> Response:
        form = self._forms.read(request, body)
        target, secret = form.get("next", ""), form.get("token", "")
        target = target if _OWN_PAGE.fullmatch(target) else visit.url("/")
        if not self._access.look_up(secret):
            problem = "That is not one of this server's tokens."
            return self._page(request, visit, "sign_in", 401, next=target, problem=problem)
        response = RedirectResponse(target, 303)
        self._access.sign_in(request, response, secret)
        return response

    def _sign_out(self, request: Request, visit: Visit, body: bytes) -> Response:
        self._forms.read(request, body)
        response = RedirectResponse(visit.url("/sign-in"), 303)
        self._access.sign_out(response)
        return response

    def _page(
        self, request: Request, visit: Visit, template: str, code: int, /, **context: object
    ) -> Response:
        nonce, form_token = self._forms.issue(request)
        html = render(
            template,
            visit=visit,
            url=visit.url,
            code=code,
            caller=self._access.caller(request),
            form_token=form_token,
            style_version=self._style_version,
            **context,
        )
        response = HTMLResponse(html, code, _HEADERS)
        self._forms.keep(request, response, nonce)
        return response


def _asset(path: str, text: str, media_type: str) -> Route:
    async def endpoint(request: Request) -> Response:
        headers = _HEADERS | {"Cache-Control": "max-age=86400"}
        return Response(text, headers=headers, media_type=media_type)

    return Route(path, endpoint, include_in_schema=False)
