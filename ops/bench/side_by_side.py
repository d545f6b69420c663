"""Us and a peer in turn, several rounds, each on an empty database."""

import gc
import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from ops.bench import limits, ours, peers
from ops.bench.databases import Fresh
from ops.bench.workload import Item, items

Side = Callable[[str, Sequence[Item]], float]
HEADERS = ("work", "against", "ours /s", "theirs /s", "ratio", "target")


class Contest(NamedTuple):
    """A slow peer gets fewer events. `targets` are for PostgreSQL and for SQLite."""

    work: str
    against: str
    ours: Side
    theirs: Side
    events: int
    their_events: int = 0
    targets: tuple[float, float] | None = None


def in_four_processes(append: Any, db: str, work: Sequence[Item]) -> float:
    context = multiprocessing.get_context("fork")
    opened, go = context.Semaphore(0), context.Event()
    took: Any = context.Queue()

    def write(share: Sequence[Item]) -> None:
        def ready() -> None:
            opened.release()
            go.wait()
            start[0] = perf_counter()

        start = [0.0]
        seconds = append(db, share, 1, ready)
        took.put((start[0], start[0] + seconds))

    writers = [context.Process(target=write, args=(work[n::4],)) for n in range(4)]
    for writer in writers:  # one at a time, since the peer cannot open twice at once
        writer.start()
        opened.acquire(timeout=60)
    go.set()
    starts, ends = zip(*(took.get(timeout=300) for _ in writers), strict=True)
    for writer in writers:
        writer.join()
    return float(max(ends) - min(starts))


_ONE, _BATCH = partial(ours.append, batch=1), partial(ours.append, batch=1000)
_PEER = "eventsourcing"
CONTESTS = {
    "single": Contest(
        "record_case, one writer",
        _PEER,
        _ONE,
        partial(peers.append, batch=1),
        2000,
        targets=(2.5, 1),
    ),
    "four": Contest(
        "record_case, four processes",
        _PEER,
        partial(in_four_processes, ours.append),
        partial(in_four_processes, peers.append),
        6000,
        targets=(2, 1),
    ),
    "batch": Contest(
        "record_cases, 1,000 at a time",
        _PEER,
        _BATCH,
        partial(peers.append, batch=1000),
        20_000,
        targets=(3, 1.7),
    ),
    "rebuild": Contest(
        "rebuild of cues, stored", _PEER, ours.rebuild, peers.rebuild, 50_000, 3000, (25, 11)
    ),
    "lane": Contest(
        "recorded run of 1,319 cases", "Inspect AI", ours.lane, peers.lane, 1319, targets=(50, 50)
    ),
    "read": Contest(
        "record_case, then reliability",
        "record_case alone",
        ours.append_and_read,
        _ONE,
        1000,
        targets=(0.2, 0.2),
    ),
    "fold": Contest(
        "rebuild of cues, stored", "its fold in memory", ours.rebuild, peers.fold_in_memory, 50_000
    ),
    "all": Contest(
        "rebuild of all projections",
        _PEER,
        partial(ours.rebuild, projectors=None),
        peers.rebuild,
        50_000,
        3000,
    ),
    "insert": Contest(
        "record_case, one writer", "bare INSERT", _ONE, partial(limits.append, batch=1), 2000
    ),
    "copy": Contest(
        "record_cases, 1,000 at a time",
        "COPY, executemany",
        _BATCH,
        partial(limits.append, batch=1000),
        20_000,
    ),
}
QUICK = ("single", "batch", "rebuild", "lane", "read")


def compare(
    kind: str, fresh: Fresh, names: Sequence[str], rounds: int, share: float = 1
) -> Iterator[tuple[object, ...]]:
    def rate(side: Side, work: Sequence[Item]) -> float:
        with fresh() as db:
            return len(work) / side(db, work)

    for name in names:
        contest = CONTESTS[name]
        part = share if contest.events > 2000 else 1  # a small one would be mostly its set-up
        work = list(items(0, round(contest.events * part)))
        gc.freeze()  # or each side would pay for scanning the benchmark's own data
        theirs = work[: round(contest.their_events * part) or None]
        rate(contest.ours, work[:20]), rate(contest.theirs, work[:20])  # imports are not the work
        rates = [(rate(contest.ours, work), rate(contest.theirs, theirs)) for _ in range(rounds)]
        ratio = median(a / b for a, b in rates)
        target = contest.targets and contest.targets[kind == "sqlite"]
        verdict = f"{target}×" if target else ""
        if target and ratio < target:
            verdict += " MISSED"
        medians = (round(median(side)) for side in zip(*rates, strict=True))
        yield contest.work, contest.against, *medians, f"{ratio:.2f}×", verdict
