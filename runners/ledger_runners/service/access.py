"""Who may do what.

`Guard` runs before every route, and turns away what another site could make a browser send.
It does not ask for a token: each route calls `Access.require` for the scope that it needs.

A program sends `Authorization: Bearer SECRET`. A browser cannot, so outside /v1 a session's
cookie counts too: check a typed token with `Access.look_up`, then start one in `Access.sessions`.
Same-origin form posts pass the guard outside /v1; inside it, a body must be JSON.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Send
from starlette.types import Scope as Connection

from ledger_runners.service.errors import Refusal, error_response
from ledger_runners.service.limits import MAX_BODY_BYTES
from ledger_runners.service.sessions import Sessions
from ledger_runners.service.settings import SCOPES, Scope, Token, is_loopback

_JSON, _FORM = "application/json", "application/x-www-form-urlencoded"
_USUAL_PORTS = {"http": 80, "https": 443}


class Denied(Refusal):
    """`status` is 401 for no valid token, and 403 for one whose scope is too small."""


@dataclass(frozen=True)
class Caller:
    """`name` is the token's. With no tokens set it is None, and the scope is admin."""

    name: str | None
    scope: Scope

    def may(self, scope: Scope) -> bool:
        """Whether its scope includes that one."""
        return SCOPES.index(self.scope) >= SCOPES.index(scope)

    def actor(self, claimed: str | None = None) -> str:
        """The name for the log. What a request claims counts only when there are no tokens."""
        return self.name or claimed or "local"


class Access:
    """`open` is true when there are no tokens: whoever reaches loopback may then do anything.

    With `read_only`, nobody has more than the read scope.
    """

    def __init__(self, tokens: Iterable[Token] = (), *, read_only: bool = False) -> None:
        self.read_only = read_only
        self._callers = {
            _digest(t.secret): Caller(t.name, "read" if read_only else t.scope) for t in tokens
        }
        self.open = not self._callers
        self.sessions: Sessions[Caller] = Sessions()

    def look_up(self, secret: str) -> Caller | None:
        """The owner of a token. Digests are compared, so timing tells nothing of a secret."""
        return self._callers.get(_digest(secret.strip()))

    def caller(self, request: Request) -> Caller | None:
        """Who sent it, by bearer header or, outside /v1, by cookie. None if nobody known."""
        if self.open:
            return Caller(None, "read" if self.read_only else "admin")
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self.look_up(secret)
        if is_api(request.scope["path"]):
            return None
        return self.sessions.holder(request)

    def require(self, request: Request, scope: Scope) -> Caller:
        """The caller, or `Denied`. Uncaught, that becomes a JSON error with its status."""
        caller = self.caller(request)
        if caller is None:
            raise Denied(401, "send a valid token, as `Authorization: Bearer SECRET`")
        if self.read_only and scope != "read":
            raise Denied(403, "this server was started with --read-only")
        if not caller.may(scope):
            raise Denied(403, f"this needs the {scope} scope, and the token has {caller.scope}")
        request.scope["actor"] = caller.name  # for the log line
        return caller


class Guard:
    """Checks Host, Origin, content type and body size, for every route."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Connection, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, api = Headers(scope=scope), is_api(scope["path"])
        try:
            if self._access.open:  # a rebound DNS name gets no cookie, so tokens need no such check
                _check_host(headers.get("host", ""))
            _check_origin(headers, may_be_link=scope["method"] == "GET" and not api)
            if scope["method"] not in ("GET", "HEAD"):
                _check_body(headers, (_JSON,) if api else (_JSON, _FORM))
        except Refusal as refusal:
            return await error_response(refusal)(scope, receive, send)
        await self._app(scope, _bounded(receive), send)


def is_api(path: str) -> bool:
    """Whether the path is the API's, which takes no cookie and no form."""
    return path == "/v1" or path.startswith("/v1/")


@lru_cache(maxsize=16)
def _check_host(host: str) -> None:
    try:
        name = urlsplit(f"//{host}").hostname
    except ValueError:
        name = None
    if not is_loopback(name or ""):
        raise Refusal(403, "with no tokens, Host must be localhost or a loopback address", "Host")


def _check_origin(headers: Headers, *, may_be_link: bool) -> None:
    origin, site = headers.get("origin"), headers.get("sec-fetch-site")
    if origin is not None:
        # Under `Referrer-Policy: no-referrer`, a page's own forms are sent with a null origin.
        hidden = origin == "null" and site == "same-origin"
        allowed = hidden or _is_own_origin(origin, headers.get("host", ""), site)
    else:
        followed_link = may_be_link and headers.get("sec-fetch-dest") == "document"
        allowed = site in (None, "none", "same-origin") or followed_link
    if not allowed:
        raise Refusal(403, "requests from another site's pages are refused", "Origin")


def _is_own_origin(origin: str, host: str, site: str | None) -> bool:
    """A proxy may drop the port from Host, as nginx's `$host` does, or put its own there."""
    try:
        page, server = urlsplit(origin), urlsplit(f"//{host}")
        page_port, server_port = page.port or _USUAL_PORTS.get(page.scheme), server.port
    except ValueError:
        return False
    if not page.hostname or page.hostname != server.hostname:
        return False
    if site is not None:  # the browser has compared the ports as it sees them
        return site == "same-origin"
    return server_port in (None, page_port)


def _check_body(headers: Headers, types: tuple[str, ...]) -> None:
    length = headers.get("content-length", "0")
    if not length.isdecimal() or len(length) > 18 or int(length) > MAX_BODY_BYTES:
        raise _too_large()
    kind = headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind not in types and (kind or int(length) or "transfer-encoding" in headers):
        raise Refusal(415, f"Content-Type must be {' or '.join(types)}", "Content-Type")


def _bounded(receive: Receive) -> Receive:
    """A chunked body states no length, so it is counted as it arrives."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > MAX_BODY_BYTES:
            raise _too_large()
        return message

    return counted


def _too_large() -> Refusal:
    return Refusal(413, f"a body may have at most {MAX_BODY_BYTES:,} bytes", "body")


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode("utf-8", "replace")).digest()
