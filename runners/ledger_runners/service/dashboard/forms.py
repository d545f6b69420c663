"""Forms that another site cannot send: each carries a token tied to a cookie of the browser's."""

import hmac
import re
import secrets
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import Response

from ledger_runners.service.access import COOKIE, Access, Denied

_NONCE = "cue_ledger_form"
_WELL_FORMED = re.compile("[0-9a-f]{32}")


class FormTokens:
    def __init__(self, access: Access) -> None:
        # Cookies ignore ports, so another local server could plant a nonce; it lacks the key.
        # Where there are tokens the caller's own is the key, and any replica can check a form.
        self._key = secrets.token_hex() if access.open else None

    def issue(self, request: Request) -> tuple[str, str]:
        """The browser's nonce, new if it has none, and the token for its forms."""
        nonce = request.cookies.get(_NONCE, "")
        nonce = nonce if _WELL_FORMED.fullmatch(nonce) else secrets.token_hex(16)
        key = self._key or request.cookies.get(COOKIE, "")
        return nonce, hmac.new(key.encode(), nonce.encode(), "sha256").hexdigest()

    def keep(self, request: Request, response: Response, nonce: str) -> None:
        if request.cookies.get(_NONCE) != nonce:
            secure = request.url.scheme == "https"
            response.set_cookie(_NONCE, nonce, httponly=True, samesite="strict", secure=secure)

    def read(self, request: Request, body: bytes) -> dict[str, str]:
        """The fields of a form that one of our pages gave this browser."""
        fields = dict(parse_qsl(body.decode("utf-8", "replace")))
        sent, expected = fields.get("form_token", ""), self.issue(request)[1]
        if not hmac.compare_digest(sent.encode(), expected.encode()):
            raise Denied(403, "that form is out of date, or not from this site; send it again")
        return fields
