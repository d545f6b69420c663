"""Forms that another site cannot send: each carries a token tied to a cookie of the browser's."""

import hmac
import re
import secrets

from starlette.requests import Request
from starlette.responses import Response

from ledger_runners.service.access import Denied
from ledger_runners.service.sessions import set_cookie

_WELL_FORMED = re.compile("[0-9a-f]{32}")


class FormTokens:
    """A token does not depend on who is signed in, so signing in spoils no other tab's form."""

    def __init__(self) -> None:
        # Cookies ignore ports, so another local server could plant a nonce; it lacks the key.
        self._key = secrets.token_bytes()

    def issue(self, request: Request) -> tuple[str, str]:
        """The browser's nonce, new if it has none, and the token for its forms."""
        nonce = request.cookies.get(_cookie_name(request), "")
        nonce = nonce if _WELL_FORMED.fullmatch(nonce) else secrets.token_hex(16)
        return nonce, hmac.new(self._key, nonce.encode(), "sha256").hexdigest()

    def keep(self, request: Request, response: Response, nonce: str) -> None:
        """Give the browser its nonce, unless it has it."""
        if request.cookies.get(_cookie_name(request)) != nonce:
            set_cookie(request, response, _cookie_name(request), nonce)

    def check(self, request: Request, form: dict[str, str]) -> None:
        """Raise Denied unless one of our pages gave the form to this browser."""
        sent, expected = form.get("form_token", ""), self.issue(request)[1]
        if not hmac.compare_digest(sent.encode(), expected.encode()):
            raise Denied(403, "that form is out of date, or not from this site; send it again")


def _cookie_name(request: Request) -> str:
    """A plain server could neither read nor replace the cookie of a TLS one on the same host."""
    return "__Host-cue_ledger_form" if request.url.scheme == "https" else "cue_ledger_form"
