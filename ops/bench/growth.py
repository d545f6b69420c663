"""What ten times the events cost. Two ledgers take turns, so the machine's drift cancels."""

import multiprocessing
import os
import resource
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from statistics import median
from time import perf_counter
from typing import Any

import httpx
import psycopg

from ledger import Ledger, Pattern
from ledger_runners import record_run
from ops.bench.databases import Fresh
from ops.bench.service import serving
from ops.bench.workload import OWNER, as_result, fill, items, patterns

HEADERS = ("measure", "small", "large", "ratio", "at most")
Row = tuple[object, ...]
_PATTERNS = 10_000
_CUE = Pattern(*patterns()[0])
_PAGES = {
    "overview": "/",
    "cues": "/cues?composer=bench",
    "one cue": f"/cue?composer=bench&cue={_CUE.cue}&op={_CUE.op}&unit_shape={_CUE.unit_shape}",
    "one run": "/runs/reader@confusers-v1",
    "one case": "/cases/500",
    "graduation": "/graduation",
}


def measure(fresh: Fresh, events: int) -> Iterator[Row]:
    with fresh() as small, fresh() as large:
        sizes = {small: events, large: 10 * events}
        filling = [fill(db, size, _PATTERNS) / size * 1e6 for db, size in sizes.items()]
        yield _row("record_cases of the whole log, µs for each event", filling, 1.5)
        yield _row(
            "bytes stored for each event, log alone", [_bytes(db) / n for db, n in sizes.items()]
        )
        for work in ("rebuild", "verify", "export"):
            (fast, low), (slow, high) = (_in_new_process(work, db) for db in sizes)
            yield _row(
                f"{work}, µs for each event", [fast / events * 1e6, slow / events * 1e5], 1.5
            )
            yield _row(f"{work}, peak MB", [low, high], 2)
        yield _row("bytes stored for each event, all", [_bytes(db) / n for db, n in sizes.items()])
        with Ledger.open(small) as one, Ledger.open(large) as other:
            yield from _library([one, other], 10 * events)
        with serving(small) as first, serving(large) as second, httpx.Client(timeout=300) as client:
            for name, path in _PAGES.items():
                took = _in_turn(
                    [first, second],
                    lambda url, path=path: client.get(url + path).raise_for_status(),
                    15,
                )
                yield _row(f"dashboard, {name}, ms", took, 1.5)
    yield _snapshot_lookups()
    yield from _serving(fresh, events // 50)


def _library(ledgers: list[Ledger], used: int) -> Iterator[Row]:
    numbers = count(used, 1000)

    def new(how_many: int) -> list[Any]:
        return [as_result(item) for item in items(next(numbers), how_many, _PATTERNS)]

    def read(ledger: Ledger) -> None:
        ledger.reliability(_CUE, composer="bench")

    def graduate(ledger: Ledger) -> None:
        record_run(ledger, "confusers-v1", config={"composer": "reader"})
        assert ledger.proposals()

    batches, singles = [new(1000) for _ in range(22)], [new(1) for _ in range(1000)]
    took = _in_turn(ledgers, lambda ledger: ledger.record_cases(batches.pop(), **OWNER), 10)
    yield _row("record_cases of 10,000 more, µs for each event", took, 1.5)
    took = _in_turn(ledgers, lambda ledger: ledger.record_cases(singles.pop(), **OWNER), 300)
    yield _row("record_case, ms", took, 1.5)
    yield _row("reliability, ms", _in_turn(ledgers, read, 300), 1.5)
    took = _in_turn(
        ledgers, lambda each: (each.record_cases(singles.pop(), **OWNER), read(each)), 100
    )
    yield _row("a record and then a read, ms", took, 1.5)
    for words in ("apples there", "case-500", "nowhere"):
        took = _in_turn(ledgers, lambda each, words=words: each.search(words), 20)
        yield _row(f"search for {words!r}, ms", took, 1.5)
    for ledger in ledgers:
        record_run(ledger, "validation", config={"composer": "reader"}, role="heldout")
    yield _row("a probe run and its graduation update, ms", _in_turn(ledgers, graduate, 5), 1.5)


def _serving(fresh: Fresh, answers: int) -> Iterator[Row]:
    with fresh() as small, fresh() as large, Ledger.open(small) as one, Ledger.open(large) as other:
        for ledger, size in ((one, answers), (other, 10 * answers)):
            ledger.watch(composer="bench", risk=0.2, by="bench")
            work = list(items(0, size))
            served = [(each["id"], each["question"], as_result(each)[1]) for each in work]
            ledger.record_answers(served, **OWNER)
            ledger.label_answers({each["id"]: each["gold"] for each in work}, by="bench")
            ledger.catch_up()
        took = _in_turn([one, other], lambda each: each.drift(composer="bench"), 100)
        yield _row(f"drift, with {answers:,} labelled answers and ten times that, ms", took, 1.5)
        new = list(items(10 * answers, 1204))

        def serve(ledger: Ledger) -> None:
            item = new.pop()
            ledger.record_answer(item["question"], as_result(item)[1], id=item["id"], **OWNER)

        def record(ledger: Ledger) -> None:
            ledger.record_case(*as_result(new.pop()), **OWNER)

        took = _in_turn([record, serve], lambda write: write(other), 600)
        yield _row("record_case, and record_answer, ms", took, 1.5)


def _snapshot_lookups() -> Row:
    snapshots = []
    for pattern_count in (10, _PATTERNS):
        with Ledger.open(":memory:") as ledger:
            ledger.record_cases(map(as_result, items(0, 20_000, pattern_count)), **OWNER)
            snapshots.append(ledger.snapshot(composer="bench"))
    took = _in_turn(snapshots, lambda each: [each.reliability(_CUE) for _ in range(1000)], 200)
    return _row("snapshot lookup among 10 and 10,000 patterns, µs", took, 1.5)


def _in_turn(subjects: list[Any], work: Callable[..., object], rounds: int) -> list[float]:
    """The median milliseconds for each subject, after one round to warm up."""
    times: list[list[float]] = [[] for _ in subjects]
    for _ in range(rounds + 1):
        for subject, own in zip(subjects, times, strict=True):
            start = perf_counter()
            work(subject)
            own.append(perf_counter() - start)
    return [median(own[1:]) * 1000 for own in times]


def _in_new_process(work: str, db: str) -> tuple[float, float]:
    # A fork server, since a process inherits its parent's peak memory.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(_seconds_and_megabytes, work, db).result()


def _seconds_and_megabytes(work: str, db: str) -> tuple[float, float]:
    with Ledger.open(db) as ledger:
        start = perf_counter()
        if work == "rebuild":
            ledger.rebuild()
        elif work == "verify":
            assert ledger.verify().ok
        else:
            assert sum(map(len, ledger.export_events()))
        return perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def _bytes(db: str) -> float:
    if "://" not in db:
        return os.path.getsize(db)
    with psycopg.connect(db) as connection:
        query = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
        return float(connection.execute(query).fetchall()[0][0])


def _row(measure: str, figures: list[float], limit: float | None = None) -> Row:
    small, large = figures
    verdict = f"{limit}×" if limit else ""
    if limit and large / small > limit:
        verdict += " MISSED"
    shown = (round(each) if each >= 100 else f"{each:.3g}" for each in figures)
    return measure, *shown, f"{large / small:.2f}×", verdict
