"""A ledger over HTTP, for a composer that should hold no database credentials."""

import json
import os
import random
import secrets
import time
from collections.abc import Iterable, Sequence
from typing import Any, Self

import httpx
import msgspec

from ledger.domain.cases import Attempt, Case, Pattern
from ledger.domain.errors import (
    Conflict,
    InvalidInput,
    LedgerError,
    NotFound,
    ProjectorHalted,
    Unavailable,
)
from ledger.domain.events import By, Role, Trust, check_run_id, encode
from ledger.domain.numbers import Number
from ledger.domain.recording import Receipt, store_attempt, store_case
from ledger.domain.reliability import Reliability, Snapshot
from ledger.domain.text import check_name

__all__ = ["AccessDenied", "Client"]

_WORTH_RETRYING = (429, 502, 503, 504)
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.1, 5


class AccessDenied(LedgerError):
    """The token is missing or unknown, or its scope is too small."""


_ERRORS: dict[str, type[LedgerError]] = {
    "invalid": InvalidInput,
    "too_large": InvalidInput,
    "unauthorized": AccessDenied,
    "forbidden": AccessDenied,
    "not_found": NotFound,
    "conflict": Conflict,
    "halted": ProjectorHalted,
}


class Client:
    """Its methods are Ledger's, with the same results and errors. Safe to share between threads.

    `token` defaults to CUE_LEDGER_TOKEN. Every call is harmless to repeat, so one that cannot get
    through is tried `retries` more times, and then raises Unavailable. `timeout` is in seconds.
    """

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
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._http = httpx.Client(base_url=address, headers=headers, timeout=timeout)
        self._name, self._retries = f"{address.scheme}://{address.netloc.decode()}", retries

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def record_case(
        self,
        case: Case,
        attempt: Attempt | Number | None,
        *,
        composer: str,
        version: str,
        run_id: str | None = None,
    ) -> Receipt:
        owner = {"composer": composer, "version": version, "run_id": run_id}
        return _receipt(self._post("cases", owner | _result(case, attempt)))

    def record_cases(
        self,
        results: Iterable[tuple[Case, Attempt | Number | None]],
        *,
        composer: str,
        version: str,
        run_id: str | None = None,
        indexes: Sequence[int] | None = None,
    ) -> list[Receipt]:
        """All of them, in one transaction, or none. The server takes 10,000 at a time."""
        body = {
            "composer": composer,
            "version": version,
            "run_id": run_id,
            "cases": [_result(*each) for each in results],
            "indexes": None if indexes is None else list(indexes),
        }
        return [_receipt(each) for each in self._post("cases/batch", body)["items"]]

    def start_run(
        self,
        *,
        composer: str,
        version: str,
        suite: str,
        role: Role = "practice",
        run_id: str | None = None,
        cases_total: int | None = None,
        suite_digest: str | None = None,
        git_commit: str | None = None,
        source: str | None = None,
        skipped_rows: int = 0,
        trust: Trust | None = None,
    ) -> str:
        # The id is made here, so that a retry cannot start a second run.
        run_id = secrets.token_hex(6) if run_id is None else run_id
        body = {
            "composer": composer,
            "version": version,
            "suite": suite,
            "role": role,
            "run_id": run_id,
            "cases_total": cases_total,
            "suite_digest": suite_digest,
            "git_commit": git_commit,
            "source": source,
            "skipped_rows": skipped_rows,
            "trust": trust,
        }
        self._post("runs", body)
        return run_id

    def complete_run(self, run_id: str) -> None:
        self._post(f"runs/{check_run_id(run_id)}/complete", {})

    def reliability(
        self, pattern: Pattern, *, composer: str, version: str | None = None, by: By = "cue"
    ) -> Reliability:
        asked = {"cue": pattern.cue, "op": pattern.op, "unit_shape": pattern.unit_shape, "by": by}
        found = self._get("reliability", composer=composer, version=version, **asked)
        return msgspec.convert(found, Reliability)

    def reliabilities(
        self,
        *,
        composer: str,
        version: str | None = None,
        cue: str | None = None,
        op: str | None = None,
        unit_shape: str | None = None,
        context: str | None = None,
        by: By = "cue",
    ) -> list[Reliability]:
        asked = {"cue": cue, "op": op, "unit_shape": unit_shape, "context": context, "by": by}
        found = self._get("reliabilities", composer=composer, version=version, **asked)
        return msgspec.convert(found["items"], list[Reliability])

    def snapshot(self, *, composer: str, version: str | None = None) -> Snapshot:
        found = self._get("snapshot", composer=composer, version=version)
        rows = msgspec.convert(found["items"], list[Reliability])
        return Snapshot(composer, found["version"], found["position"], rows)

    def _get(self, path: str, **query: str | None) -> Any:
        given = {name: check_name(name, text) for name, text in query.items() if text is not None}
        return self._send(self._http.build_request("GET", f"v1/{path}", params=given))

    def _post(self, path: str, body: object) -> Any:
        headers = {"Content-Type": "application/json"}
        return self._send(
            self._http.build_request("POST", f"v1/{path}", content=encode(body), headers=headers)
        )

    def _send(self, request: httpx.Request) -> Any:
        for tried in range(self._retries + 1):
            if tried:
                wait = min(_FIRST_WAIT_SECONDS * 2 ** min(tried - 1, 16), _LONGEST_WAIT_SECONDS)
                time.sleep(wait * random.uniform(1, 1.5))
            try:
                response = self._http.send(request)
            except httpx.RequestError as error:
                cause = str(error) or type(error).__name__
                continue
            try:
                found = json.loads(response.content)
                if response.is_success:
                    return found
                cause, kind = found["error"], _ERRORS.get(found["code"])
            except (ValueError, KeyError, TypeError):
                cause, kind = f"status {response.status_code}, and not from a ledger", None
            if kind:
                raise kind(cause)
            if response.status_code not in _WORTH_RETRYING:
                break
        raise Unavailable(f"{self._name}: {cause} (tries: {tried + 1})")


def _receipt(found: dict[str, Any]) -> Receipt:
    return Receipt(found["position"], found["key"])


def _result(case: Case, attempt: Attempt | Number | None) -> dict[str, Any]:
    """By way of the stored form, so that it is the event that Ledger would record."""
    sent_case = msgspec.to_builtins(store_case(case)) | {"degenerate": case.degenerate}
    sent = msgspec.to_builtins(store_attempt(attempt))
    for reading in sent.get("readings", ()):
        reading["patterns"] = [Pattern(*triple) for triple in reading["patterns"]]
    return {"case": sent_case, "attempt": sent}
