"""Browsers that have signed in. A cookie holds a random name for a session, never a token."""

import secrets
import threading
import time
from typing import Generic, TypeVar

from starlette.requests import Request
from starlette.responses import Response

Holder = TypeVar("Holder")
_LIFETIME_SECONDS = 7 * 24 * 3600
_MOST_SESSIONS = 10_000


class Sessions(Generic[Holder]):
    """They are kept in this process's memory, so they end with it."""

    def __init__(self) -> None:
        # Cookies ignore ports, so two servers on one host must not share a name.
        self._cookie = f"cue_ledger_session_{secrets.token_hex(4)}"
        self._open: dict[str, tuple[Holder, float]] = {}
        self._lock = threading.Lock()

    def holder(self, request: Request) -> Holder | None:
        """Whose session the request belongs to, or None if it has none that is still open."""
        holder, ends = self._open.get(request.cookies.get(self._cookie, ""), (None, 0))
        return holder if time.time() < ends else None

    def start(self, request: Request, response: Response, holder: Holder) -> None:
        """Give the browser a new session, in place of any that it had."""
        name = secrets.token_urlsafe(32)
        with self._lock:
            self._open.pop(request.cookies.get(self._cookie, ""), None)
            self._open[name] = holder, time.time() + _LIFETIME_SECONDS
            if len(self._open) > _MOST_SESSIONS:
                del self._open[next(iter(self._open))]
        set_cookie(request, response, self._cookie, name)

    def end(self, request: Request, response: Response) -> None:
        """End the browser's session, so that no copy of its cookie works."""
        with self._lock:
            self._open.pop(request.cookies.get(self._cookie, ""), None)
        response.delete_cookie(self._cookie, httponly=True)


def set_cookie(request: Request, response: Response, name: str, value: str) -> None:
    """Until the browser closes. It comes with a link from another site, but not with its forms."""
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, httponly=True, samesite="lax", secure=secure)
