"""The chat completions API: one request, its retries, and whose fault each error is."""

import json
import os
import re
import time
import weakref
from collections.abc import Mapping
from typing import Any

import httpx
import msgspec

from ledger import InvalidInput, Unavailable
from ledger.inner import clipped
from ledger_runners.retrying import LONGEST_RETRY_AFTER_SECONDS, TryAgain, retry_after, retrying

KEY_VARIABLES = ("CUE_LEDGER_API_KEY", "OPENAI_API_KEY")

_ROUTE = "/chat/completions"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_CONNECT_SECONDS = 5
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.5, 30
_SHORTEST_SECRET = 12  # local servers take any word for a key, and a reply may well hold that word
_WORTH_RETRYING = (408, 409, 425, 429)
_BAD_REQUEST = (400, 413, 422)
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|prompt is too long", re.IGNORECASE)
_FILTERED = re.compile(r"content[ _](?:filter|policy|management)", re.IGNORECASE)
# What servers give as `finish_reason`. Any other, such as `abort`, means that the server gave up.
_ENDINGS = {
    "finished": "stop stop_sequence stopped eos eos_token end end_turn endoftext complete completed"
    " finished normal tool_calls tool_call tool_use function_call",
    "cut_off": "length max_tokens max_length model_length max_output_tokens token_limit repetition"
    " model_context_window_exceeded",
    "filtered": "content_filter content_filtered refusal safety sensitive recitation blocklist"
    " prohibited_content guardrail_intervened",
}


class Token(msgspec.Struct):
    token: str = ""
    logprob: float | None = None


class Logprobs(msgspec.Struct):
    content: list[Token] | None = None


class Message(msgspec.Struct):
    content: str | list[dict[str, Any]] | None = None
    refusal: str | None = None


class Choice(msgspec.Struct):
    message: Message
    finish_reason: str | None = None
    logprobs: Logprobs | None = None

    @property
    def text(self) -> str:
        content = self.message.content or ""
        if isinstance(content, str):
            return content
        return "".join(str(part.get("text") or "") for part in content)

    @property
    def ending(self) -> str | None:
        """`finished`, `cut_off` or `filtered`, or None if the server broke the reply off."""
        reason = (self.finish_reason or "stop").lower()
        return next((name for name, words in _ENDINGS.items() if reason in words.split()), None)


class Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None


class Completion(msgspec.Struct):
    """The server's reply. `seconds` is ours: how long the request that succeeded took."""

    choices: list[Choice]
    usage: Usage | None = None
    seconds: float = 0


class Rejected(Exception):
    """The server is there, but gave no reply to this request.

    Unless `is_about_question`, the cause could as well be the settings, or the server.
    """

    def __init__(
        self, stage: str, reason: str, *, is_about_question: bool = False, is_refusal: bool = False
    ) -> None:
        super().__init__(reason)
        self.stage, self.is_refusal = stage, is_refusal
        self.is_about_question = is_about_question or is_refusal


def check_url(base_url: object) -> httpx.URL:
    """Raises InvalidInput, which does not quote the address, since that may hold a password."""
    try:
        url = httpx.URL(base_url if isinstance(base_url, str) else "")
        if url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) < 1 << 16:
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise InvalidInput("the base URL must be an http:// or https:// address, like http://HOST/v1")


class Server:
    """One server, and what has been learned of it. It can be shared between threads."""

    def __init__(self, base_url: str, timeout: float, retries: int) -> None:
        url = check_url(base_url)
        path = url.path.rstrip("/").removesuffix(_ROUTE) + _ROUTE
        self.name = f"the model's server at {url.scheme}://{url.netloc.decode()}"
        self.last_answered: Mapping[str, Any] | None = None
        self._url = url.copy_with(path=path, userinfo=b"")
        self._timeout, self._retries = timeout, retries
        self._unsupported: set[str] = set()
        self._quiet_until = 0.0
        try:
            self._http = httpx.Client(
                auth=(url.username, url.password) if url.userinfo else None,
                timeout=httpx.Timeout(timeout, connect=_CONNECT_SECONDS),
                limits=httpx.Limits(max_connections=None),
                mounts={"all://" + url.netloc.decode(): None} if url.host in _LOOPBACK else None,
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
            cause = str(error) if isinstance(error, ImportError) else type(error).__name__
            raise Unavailable(f"the proxy or TLS settings cannot be used: {cause}") from None
        weakref.finalize(self, self._http.close)

    def complete(self, request: Mapping[str, Any], wishes: Mapping[str, Any]) -> Completion:
        """At least one choice, and at most `wishes["n"]`. Raises Rejected or Unavailable.

        `wishes` are further fields of the request, each given up if the server objects to it.
        """
        tries = retrying(self._retries, _FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS)
        try:
            completion: Completion = tries(self._try, request, wishes)
        except TryAgain as fault:
            asked = f", and it asks for a wait of {fault.seconds:.0f} s" if fault.seconds else ""
            raise Unavailable(f"{self.name} is unavailable: {fault}{asked}") from None
        self.last_answered = request
        del completion.choices[wishes["n"] :]
        return completion

    def _try(self, request: Mapping[str, Any], wishes: Mapping[str, Any]) -> Completion:
        key, unsupported = _api_key(), set(self._unsupported)
        while True:
            body = _body(request, wishes, unsupported)
            response = self._post(body, key)
            if response.is_success:
                self._unsupported |= unsupported  # only now is it sure that they were the cause
                return _completion(response, key)
            complaint = _complaint(response, key)
            objections = _objections(complaint, (body.keys() & wishes) - request.keys(), body)
            is_bad_request = response.status_code in (*_BAD_REQUEST, 403)
            if not (objections and is_bad_request) or _TOO_LONG.search(complaint):
                raise self._fault(response, complaint)
            unsupported |= objections

    def _post(self, body: Mapping[str, Any], key: str) -> httpx.Response:
        while (wait := self._quiet_until - time.monotonic()) > 0:
            time.sleep(wait)
        headers = {"Content-Type": "application/json"}
        if key:
            headers["Authorization"] = f"Bearer {key}"
        try:
            return self._http.post(self._url, content=json.dumps(body), headers=headers)
        except httpx.ReadTimeout:
            raise Rejected("timeout", f"no answer within {self._timeout:g} s") from None
        except httpx.RequestError as error:
            raise TryAgain(_hidden(str(error), key) or type(error).__name__) from None

    def _fault(self, response: httpx.Response, complaint: str) -> Exception:
        status = response.status_code
        cause = f"HTTP {status}: {clipped(complaint, 300) or response.reason_phrase}"
        if status == 401:  # its message may quote a part of the key
            return Unavailable(f"{self.name} refuses the key (HTTP 401); set {KEY_VARIABLES[0]}")
        if status == 413 or (status in _BAD_REQUEST and _TOO_LONG.search(complaint)):
            return Rejected("model", cause, is_about_question=True)
        if status in _BAD_REQUEST:
            return Rejected("model", cause, is_refusal=bool(_FILTERED.search(complaint)))
        if (status in _WORTH_RETRYING or status >= 500) and "insufficient_quota" not in complaint:
            seconds = retry_after(response.headers)
            if seconds <= LONGEST_RETRY_AFTER_SECONDS:  # the other threads wait too
                self._quiet_until = max(self._quiet_until, time.monotonic() + seconds)
            return TryAgain(cause, seconds)
        hint = "; check the model's name, and the base URL, which often ends in /v1"
        return Unavailable(f"{self.name} answers {cause}{hint if status == 404 else ''}")


def _body(
    request: Mapping[str, Any], wishes: Mapping[str, Any], unsupported: set[str]
) -> dict[str, Any]:
    body = {name: value for name, value in wishes.items() if name not in unsupported}
    if body.get("n") == 1:
        del body["n"]
    body |= request
    if "max_tokens" in unsupported:
        body["max_completion_tokens"] = body.pop("max_tokens", None)
    return {name: value for name, value in body.items() if value is not None}


def _objections(complaint: str, wished: set[str], body: Mapping[str, Any]) -> set[str]:
    """The fields that an error names and that we can do without, or send by another name."""
    words = set(re.findall(r"\w+", complaint))
    if "max_tokens" in body and "max_completion_tokens" in words:
        return {"max_tokens"}
    return words & wished


def _api_key() -> str:
    for variable in KEY_VARIABLES:
        if key := os.environ.get(variable, "").strip():
            if not (key.isascii() and key.isprintable()):  # httpx's own complaint would quote it
                raise Unavailable(f"{variable} holds a character that no key has")
            return key
    return ""


def _completion(response: httpx.Response, key: str) -> Completion:
    text = _hidden(response.text, key) if len(key) >= _SHORTEST_SECRET else response.text
    try:
        completion = msgspec.convert(json.loads(text), Completion)
    except (ValueError, RecursionError, msgspec.ValidationError):
        completion = Completion([])
    if not completion.choices:
        raise TryAgain(
            f"its reply is no chat completion: {clipped(_complaint(response, key), 200)}"
        )
    for choice in completion.choices:
        if choice.ending is None:
            reason = clipped(str(choice.finish_reason), 60)
            raise TryAgain(f"it broke off its reply, with the finish_reason {reason!r}")
    completion.seconds = response.elapsed.total_seconds()
    return completion


def _complaint(response: httpx.Response, key: str) -> str:
    """An error's message, with its code and parameter, or else the whole body."""
    try:
        error = json.loads(response.text)
        error = error.get("error", error)
        tags = [tag for tag in map(error.get, ("code", "param")) if isinstance(tag, str)]
        text = error["message"] + (f" ({', '.join(tags)})" if tags else "")
    except (ValueError, RecursionError, AttributeError, KeyError, TypeError):
        text = response.text.replace("\\n", " ")
    return _hidden(text, key)


def _hidden(text: str, key: str) -> str:
    return (
        re.sub(rf"(?<![A-Za-z0-9]){re.escape(key)}(?![A-Za-z0-9])", "[key]", text) if key else text
    )
