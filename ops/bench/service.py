"""The HTTP service under 32 clients: with and without a rebuild, and cases against answers."""

import json
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import quantiles
from time import perf_counter, sleep
from typing import Any, NamedTuple

import httpx

from ledger import Ledger
from ops.bench.databases import Fresh
from ops.bench.workload import OWNER, Item, fill, items

HEADERS = (
    "32 clients",
    "seconds",
    "requests /s",
    "median ms",
    "p99 ms",
    "errors",
    "against the row above",
)
_CLIENTS = 32
_ITEMS_FOR_EACH_CLIENT = 10**5
_Request = tuple[str, dict[str, Any] | None]  # a path, and the body if it is a POST


class _Figures(NamedTuple):
    seconds: int
    per_second: int
    median_ms: int
    p99_ms: int
    errors: int


@contextmanager
def serving(db: str) -> Iterator[str]:
    """A server in a process of its own. Yields its URL."""
    options = ["--db", db, "--port", "0", "--log-level", "warning"]
    command = [sys.executable, "-m", "ledger_runners", "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = server.stdout.readline().split()[-1]
            httpx.get(f"{url}/readyz", timeout=60).raise_for_status()
            yield url
        finally:
            server.terminate()


def measure(fresh: Fresh, events: int) -> Iterator[tuple[object, ...]]:
    """The table's rows, on a ledger that starts with that many events."""
    pause = partial(sleep, min(10, max(3, events / 2000)))
    with fresh() as db:
        fill(db, events)
        with Ledger.open(db) as ledger:
            ledger.catch_up()
            with serving(db) as url:
                quiet = _under_load(url, _mixed, 10**7, pause)
                yield "1 read to 9 cases", *quiet, ""
                busy = _under_load(url, _mixed, 2 * 10**7, partial(_rebuild, url))
                yield "the same, during a rebuild", *busy, f"p99 {busy.p99_ms / quiet.p99_ms:.2f}×"
                ledger.catch_up()
                cases = _under_load(url, _case, 3 * 10**7, pause)
                yield "cases alone", *cases, ""
                ledger.catch_up()
                answers = _under_load(url, _answer, 4 * 10**7, pause)
                ratio = answers.per_second / cases.per_second
                yield "served answers alone", *answers, f"requests /s {ratio:.2f}×"
            assert ledger.verify().ok


def _rebuild(url: str) -> None:
    done = httpx.post(f"{url}/v1/rebuilds", json={}, timeout=None).raise_for_status().json()
    assert done["status"] == "switched" and not done["drift"]


def _under_load(
    url: str,
    request_for: Callable[[int, Item], _Request],
    first_item: int,
    meanwhile: Callable[[], None],
) -> _Figures:
    stop = threading.Event()

    def client(number: int) -> list[tuple[float, bool]]:
        seen = []
        work = items(first_item + number * _ITEMS_FOR_EACH_CLIENT, _ITEMS_FOR_EACH_CLIENT)
        with closing(HTTPConnection(url.removeprefix("http://"))) as connection:
            for count, item in enumerate(work, number):
                if stop.is_set():
                    break
                seen.append(_time(connection, *request_for(count, item)))
        return seen

    with ThreadPoolExecutor(_CLIENTS) as pool:
        start, clients = perf_counter(), pool.map(client, range(_CLIENTS))
        try:
            meanwhile()
        finally:
            stop.set()
        times, failed = zip(*(each for seen in clients for each in seen), strict=True)
    seconds, cuts = perf_counter() - start, quantiles(times, n=100)
    figures = (seconds, len(times) / seconds, cuts[49] * 1000, cuts[98] * 1000, sum(failed))
    return _Figures(*map(round, figures))


def _time(connection: HTTPConnection, path: str, body: dict[str, Any] | None) -> tuple[float, bool]:
    """The seconds that a request took, and whether it failed."""
    start = perf_counter()
    if body is None:
        connection.request("GET", path)
    else:
        content = json.dumps(body).encode()
        connection.request("POST", path, content, {"Content-Type": "application/json"})
    response = connection.getresponse()
    response.read()
    return perf_counter() - start, response.status != 200


def _mixed(count: int, item: Item) -> _Request:
    if count % 10 == 0:
        return "/v1/reliabilities?composer=bench&cue=cue-1", None
    return _case(count, item)


def _case(count: int, item: Item) -> _Request:
    case = {name: item[name] for name in ("id", "question", "gold")}
    return "/v1/cases", {**OWNER, "case": case, "attempt": _attempt(item)}


def _answer(count: int, item: Item) -> _Request:
    served = {"id": item["id"], "question": item["question"], "attempt": _attempt(item)}
    return "/v1/answers", OWNER | served


def _attempt(item: Item) -> dict[str, Any]:
    fields = ("cue", "op", "unit_shape")
    readings = [
        {
            "value": reading["value"],
            "patterns": [dict(zip(fields, names, strict=True)) for names in reading["patterns"]],
        }
        for reading in item["readings"]
    ]
    return {"answer": item["answer"], "readings": readings, "trace": item["trace"]}
