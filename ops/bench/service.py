"""The HTTP service with 32 clients, while it rebuilds."""

import json
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from statistics import quantiles
from time import perf_counter, sleep

import httpx

from ledger import Ledger
from ops.bench.databases import Fresh
from ops.bench.workload import OWNER, Item, fill, items
from tests.postgres import free_port

HEADERS = (
    "32 clients, 1 read to 9 writes",
    "seconds",
    "requests /s",
    "median ms",
    "p99 ms",
    "errors",
)
_CLIENTS = 32


@contextmanager
def serving(db: str) -> Iterator[str]:
    port = free_port()
    options = ["--db", db, "--port", str(port), "--log-level", "warning"]
    with subprocess.Popen(
        [sys.executable, "-m", "ledger_runners", "serve", *options], stdout=subprocess.DEVNULL
    ) as server:
        try:
            while server.poll() is None:
                with suppress(httpx.HTTPError):
                    httpx.get(f"http://127.0.0.1:{port}/readyz").raise_for_status()
                    break
                sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def measure(fresh: Fresh, events: int) -> Iterator[tuple[object, ...]]:
    with fresh() as db:
        fill(db, events)
        with Ledger.open(db) as ledger:
            ledger.catch_up()
            with serving(db) as url:
                yield _under_load("no rebuild", url, 10**7, lambda: sleep(10))
                yield _under_load("during a rebuild", url, 10**8, lambda: _rebuild(url, ledger))
            assert ledger.verify().ok


def _rebuild(url: str, ledger: Ledger) -> None:
    httpx.post(f"{url}/v1/rebuilds", json={}, timeout=None).raise_for_status()
    while not (done := ledger.rebuilds(limit=1)) or done[0].status == "running":
        sleep(0.2)
    assert done[0].status == "switched" and not done[0].drift


def _under_load(
    label: str, url: str, first: int, meanwhile: Callable[[], None]
) -> tuple[object, ...]:
    stop = threading.Event()

    def client(number: int) -> list[tuple[float, bool]]:
        seen = []
        with closing(HTTPConnection(url.removeprefix("http://"))) as connection:
            for sent, item in enumerate(items(first + number * 10**5, 10**5), number):
                if stop.is_set():
                    break
                start = perf_counter()
                if sent % 10:
                    connection.request(
                        "POST", "/v1/cases", _body(item), {"Content-Type": "application/json"}
                    )
                else:
                    connection.request("GET", "/v1/reliabilities?composer=bench&cue=cue-1")
                response = connection.getresponse()
                response.read()
                seen.append((perf_counter() - start, response.status >= 300))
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
    return label, *map(round, figures)


def _body(item: Item) -> bytes:
    fields = ("cue", "op", "unit_shape")
    readings = [
        {
            "value": r["value"],
            "patterns": [dict(zip(fields, p, strict=True)) for p in r["patterns"]],
        }
        for r in item["readings"]
    ]
    case = {name: item[name] for name in ("id", "question", "gold")}
    attempt = {"answer": item["answer"], "readings": readings, "trace": item["trace"]}
    return json.dumps({**OWNER, "case": case, "attempt": attempt}).encode()
