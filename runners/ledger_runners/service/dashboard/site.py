"""Answering a browser: who may see and do what, and what an error looks like."""

import hashlib
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route, request_response
from starlette.types import ASGIApp, Receive, Scope, Send

from ledger import Conflict, InvalidInput, Ledger, LedgerError, NotFound, ProjectorHalted
from ledger.inner import NoLedgerYet
from ledger_runners.service.access import Access, Denied, is_api
from ledger_runners.service.dashboard.acts import Form, Unconfirmed
from ledger_runners.service.dashboard.forms import FormTokens
from ledger_runners.service.dashboard.memo import Memos
from ledger_runners.service.dashboard.pages.coverage import certificate_file
from ledger_runners.service.dashboard.rendering import render, stylesheet
from ledger_runners.service.dashboard.routes import FORMS, PAGES, Page
from ledger_runners.service.dashboard.visit import Visit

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
_SIGN_IN_FIELDS = ("form_token", "token", "next")
_Handler = Callable[[Request, Visit, Form], Response]


class Site:
    """The dashboard of one ledger."""

    def __init__(self, ledger: Ledger, access: Access) -> None:
        self._ledger, self._access = ledger, access
        self._memos, self._forms = Memos(), FormTokens()
        self._style_version = hashlib.sha256(stylesheet().encode()).hexdigest()[:12]

    def routes(self) -> list[Route]:
        """Every page, form and asset."""
        return [
            *(self._route(path, partial(self._show, page)) for path, page in PAGES.items()),
            *(self._route(path, partial(self._act, path), "POST") for path in FORMS),
            self._route("/coverage/certificate.json", self._send_certificate),
            self._route("/sign-in", self._ask_for_token),
            self._route("/sign-in", self._sign_in, "POST"),
            self._route("/sign-out", self._sign_out, "POST"),
            _asset("/dashboard.css", stylesheet(), "text/css"),
            _asset("/icon.svg", _ICON, "image/svg+xml"),
        ]

    def not_found(self, otherwise: ASGIApp) -> ASGIApp:
        """A browser at an address with no route gets a page, and a program gets `otherwise`."""

        def refuse(request: Request, visit: Visit, form: Form) -> Response:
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
        visit = Visit(self._ledger, self._memos, request.scope["path"], request.query_params)
        form = dict(parse_qsl(body.decode("utf-8", "replace")))
        try:
            return handler(request, visit, form)
        except NoLedgerYet as error:
            return self._page(request, visit, "no_ledger", 200, problem=str(error))
        except (Denied, LedgerError) as error:
            if (status := _status(error)) == 401:
                return self._ask_for_token(request, visit, form | {"next": visit.address}, 401)
            halted = []
            if isinstance(error, ProjectorHalted):
                with suppress(LedgerError):
                    halted = [each for each in self._ledger.status().projectors if each.halted_at]
            context = {"problem": str(error), "halted": halted, "typed": form}
            return self._page(request, visit, "error", status, **context)

    def _show(
        self,
        page: Page,
        request: Request,
        visit: Visit,
        form: Form,
        code: int = 200,
        problem: str | None = None,
    ) -> Response:
        self._access.require(request, "read")
        context = page(visit, **request.path_params)
        context |= {"typed": form, "problem": problem, "kept": visit.kept(context.get("owner"))}
        if visit.path in FORMS:
            context["obstacle"] = self._obstacle(request, visit.path)
        return self._page(request, visit, page.__name__, code, **context)

    def _obstacle(self, request: Request, path: str) -> str | None:
        """Why this caller cannot send the page's form, if there is a reason."""
        caller, scope = self._access.require(request, "read"), FORMS[path][0]
        if self._access.read_only:
            return "is off, since this server was started with --read-only"
        if not caller.may(scope):
            return f"takes a token with the {scope} scope, and yours has {caller.scope}"
        try:
            self._ledger.check_writable()
        except LedgerError as error:
            return f"needs a ledger that can be written ({error})"
        return None

    def _act(self, path: str, request: Request, visit: Visit, form: Form) -> Response:
        """If it is refused, its page comes back with the cause and with what was typed."""
        scope, act = FORMS[path]
        try:
            caller = self._access.require(request, scope)
            self._forms.check(request, form)
            if not (actor := caller.name or form.get("by", "").strip()):
                raise InvalidInput("give your name")
            return RedirectResponse(act(visit, form, actor), 303)
        except Unconfirmed:
            return self._show(PAGES[path], request, visit, form)
        except (Denied, LedgerError) as error:
            return self._show(PAGES[path], request, visit, form, _status(error), str(error))

    def _send_certificate(self, request: Request, visit: Visit, form: Form) -> Response:
        self._access.require(request, "read")
        if (text := certificate_file(visit)) is None:
            return self._page(request, visit, "base", 200)
        headers = _HEADERS | {"Content-Disposition": 'attachment; filename="certificate.json"'}
        return Response(text, headers=headers, media_type="application/json")

    def _ask_for_token(
        self,
        request: Request,
        visit: Visit,
        form: Form,
        code: int = 200,
        problem: str | None = None,
    ) -> Response:
        if self._access.open:
            return RedirectResponse("/", 303)
        context = {"next": _next_page(form), "unsent": _unsent(form), "problem": problem}
        return self._page(request, visit, "sign_in", code, **context)

    def _sign_in(self, request: Request, visit: Visit, form: Form) -> Response:
        try:
            self._forms.check(request, form)
            if not (caller := self._access.look_up(form.get("token", ""))):
                raise Denied(401, "that is not one of this server's tokens")
        except Denied as denied:
            return self._ask_for_token(request, visit, form, denied.status, str(denied))
        # With 307 the browser sends on the form that had to wait for this.
        response = RedirectResponse(_next_page(form), 307 if _unsent(form) else 303)
        self._access.sessions.start(request, response, caller)
        return response

    def _sign_out(self, request: Request, visit: Visit, form: Form) -> Response:
        if self._access.sessions.holder(request):
            self._forms.check(request, form)
        response = RedirectResponse("/sign-in", 303)
        self._access.sessions.end(request, response)
        return response

    def _page(
        self, request: Request, visit: Visit, template: str, code: int, /, **context: object
    ) -> Response:
        nonce, form_token = self._forms.issue(request)
        caller = self._access.caller(request)
        draw = partial(
            render,
            template,
            visit=visit,
            url=visit.url,
            code=code,
            caller=caller,
            signed_in=bool(caller and caller.name),
            form_token=form_token,
            style_version=self._style_version,
            **{"kept": {}, "typed": {}} | context,
        )
        noted = visit.waiting, visit.behind
        html = draw()
        if noted != (visit.waiting, visit.behind):  # a row's figure was not ready, so say that
            html = draw()
        response = HTMLResponse(html, code, _HEADERS)
        self._forms.keep(request, response, nonce)
        return response


def _status(error: Denied | LedgerError) -> int:
    return error.status if isinstance(error, Denied) else _STATUS.get(type(error), 503)


def _next_page(form: Form) -> str:
    return form["next"] if _OWN_PAGE.fullmatch(form.get("next", "")) else "/"


def _unsent(form: Form) -> Form:
    """The fields of a form that was sent by someone who was not signed in."""
    if _next_page(form).partition("?")[0] not in FORMS:
        return {}
    return {name: value for name, value in form.items() if name not in _SIGN_IN_FIELDS}


def _asset(path: str, text: str, media_type: str) -> Route:
    async def endpoint(request: Request) -> Response:
        headers = _HEADERS | {"Cache-Control": "max-age=86400"}
        return Response(text, headers=headers, media_type=media_type)

    return Route(path, endpoint, include_in_schema=False)
