"""Sending a request to a server, trying again, and turning its errors into the library's."""

import ipaddress
import json
import os
import urllib.request
from typing import Any, Self, TypeVar

import httpx
import msgspec

from ledger import Conflict, InvalidInput, LedgerError, NotFound, ProjectorHalted, Unavailable
from ledger.inner import encode
from ledger_runners.retrying import TryAgain, retry_after, retrying

_Result = TypeVar("_Result")
_WORTH_RETRYING = (429, 502, 503, 504)
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.1, 5


class AccessDenied(LedgerError):
    """The token is missing or unknown, or its scope is too small."""

    __module__ = "ledger_runners.client"


_ERRORS_BY_CODE: dict[str, type[LedgerError]] = {
    "invalid": InvalidInput,
    "too_large": InvalidInput,
    "unauthorized": AccessDenied,
    "forbidden": AccessDenied,
    "not_found": NotFound,
    "conflict": Conflict,
    "halted": ProjectorHalted,
}
_TOO_LARGE = "the request is larger than a proxy allows"
_REFUSALS_BY_A_PROXY: dict[int, tuple[type[LedgerError], str]] = {
    401: (AccessDenied, "a proxy asks for credentials"),
    403: (AccessDenied, "a proxy refuses the request"),
    407: (AccessDenied, "a proxy asks for credentials"),
    413: (InvalidInput, f"{_TOO_LARGE}; send less at a time, or raise client_max_body_size"),
    414: (InvalidInput, _TOO_LARGE),
    431: (InvalidInput, _TOO_LARGE),
}


class Connection:
    """What the parts of Client share."""

    def __init__(
        self, url: str, token: str | None = None, *, retries: int = 6, timeout: float = 30
    ) -> None:
        token = (token or os.environ.get("CUE_LEDGER_TOKEN", "")).strip()
        if not (token.isascii() and token.isprintable()):  # httpx's own complaint would quote it
            raise InvalidInput("the token holds a character that no token has")
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise InvalidInput("the server's address is an http:// or https:// URL")
        if retries < 0:
            raise InvalidInput("retries must be 0 or more")
        self._name = f"{address.scheme}://{address.netloc.decode()}"
        self._retrying = retrying(retries, _FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS)
        try:
            self._http = httpx.Client(
                base_url=address,
                headers={"Authorization": f"Bearer {token}"} if token else {},
                timeout=timeout,
                # Given a transport, httpx does not read the proxy settings.
                transport=httpx.HTTPTransport() if _needs_no_proxy(address.host) else None,
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
            # The others' messages may quote a proxy's password.
            cause = str(error) if isinstance(error, ImportError) else type(error).__name__
            raise Unavailable(
                f"the proxy or TLS settings cannot be used ({cause}); "
                "see ALL_PROXY, HTTP_PROXY, HTTPS_PROXY and SSL_CERT_FILE"
            ) from None

    def close(self) -> None:
        """Close its connections. Leaving a `with` block does this."""
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _get(self, path: str, result: type[_Result], /, **query: Any) -> _Result:
        given = {name: value for name, value in query.items() if value is not None}
        try:
            request = self._http.build_request("GET", f"v1/{path}", params=given)
        except (UnicodeError, httpx.InvalidURL) as error:
            raise InvalidInput(f"the query cannot be put in a URL: {error}") from None
        return self._send(request, result)

    def _get_items(self, path: str, item: type[_Result], /, **query: Any) -> list[_Result]:
        found = self._get(path, dict[str, Any], **query)
        return [self._read(each, item) for each in found["items"]]

    def _post(self, path: str, result: type[_Result], /, **body: object) -> _Result:
        try:
            content = encode(body)
        except (TypeError, ValueError) as error:
            raise InvalidInput(f"an argument cannot be sent as JSON: {error}") from None
        headers = {"Content-Type": "application/json"}
        request = self._http.build_request("POST", f"v1/{path}", content=content, headers=headers)
        return self._send(request, result)

    def _send(self, request: httpx.Request, result: type[_Result]) -> _Result:
        tries = 0

        def send_once() -> Any:
            nonlocal tries
            tries += 1
            try:
                return _content(self._http.send(request))
            except httpx.RequestError as error:
                raise TryAgain(str(error) or type(error).__name__) from None

        try:
            found = self._retrying(send_once)
        except ProjectorHalted:
            raise
        except Unavailable as error:
            raise Unavailable(f"{self._name}: {error} (tries: {tries})") from None
        return self._read(found, result)

    def _read(self, found: Any, result: type[_Result]) -> _Result:
        try:
            return msgspec.convert(found, result)
        except msgspec.ValidationError as error:
            raise Unavailable(f"{self._name}: the reply is not understood: {error}") from None


def _content(response: httpx.Response) -> Any:
    """The JSON of a success. Raises TryAgain if another try may succeed."""
    status = response.status_code
    try:
        found = json.loads(response.content)
        if response.is_success:
            return found
        kind, cause = _ERRORS_BY_CODE.get(found["code"], Unavailable), found["error"]
    except (ValueError, KeyError, TypeError):
        kind, cause = _REFUSALS_BY_A_PROXY.get(status, (Unavailable, "not from a ledger"))
        cause = f"status {status}: {cause}"
    if kind is Unavailable and status in _WORTH_RETRYING:
        raise TryAgain(cause, retry_after(response.headers))
    raise kind(cause)


def _needs_no_proxy(host: str) -> bool:
    """A proxy elsewhere cannot reach this machine's loopback."""
    try:
        is_loopback = ipaddress.ip_address(host).is_loopback
    except ValueError:
        is_loopback = host == "localhost"
    return is_loopback or bool(urllib.request.proxy_bypass(host))
