"""What corrections and pins cost as versions pile up, and how long their fold stalls a writer."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from time import perf_counter, process_time, sleep

from ledger import Case, Correction, Ledger
from ops.bench.databases import Fresh

HEADERS = ("measure", "30 versions", "300 versions", "ratio", "at most")
_VERSIONS = (30, 300)
_CORRECTIONS = 5000


def measure(fresh: Fresh, events: int = 0) -> Iterator[tuple[object, ...]]:
    """Each act is timed, in this process's CPU, until `proposals` has answered.

    Every version has run a probe and a held-out suite, and is proposed. `events` is not used.
    """
    acts: dict[str, tuple[Callable[[Ledger], object], object]] = {
        f"{_CORRECTIONS:,} corrections to a practice suite": (_correct_practice, 2),
        "100 pins": (_pin, ""),
        "20 corrections to the probe that every version ran": (_correct_probe, ""),
    }
    with fresh() as few, fresh() as many:
        for db, versions in zip((few, many), _VERSIONS, strict=True):
            _fill(db, versions)
        waits = []
        for name, (act, limit) in acts.items():
            (small, small_wait), (large, large_wait) = (_timed(db, act) for db in (few, many))
            yield f"{name}, s", f"{small:.2f}", f"{large:.2f}", f"{large / small:.2f}", limit
            waits.append((small_wait, large_wait))
        longest = (f"{max(each):.2f}" for each in zip(*waits, strict=True))
        yield "the longest that a writer waited meanwhile, s", *longest, "", "1 s"


def _case(name: str, **labels: str) -> Case:
    return Case(f"How many are in story {name}?", 5, id=name, template=name, **labels)


def _record(ledger: Ledger, cases: list[Case], version: str, role: str) -> None:
    owner = {"composer": "bench", "version": version}
    run_id = ledger.start_run(suite=role, role=role, **owner)
    ledger.record_cases([(case, 5) for case in cases], run_id=run_id, **owner)
    ledger.complete_run(run_id)


def _fill(db: str, versions: int) -> None:
    probe = [_case(f"c{n}", expected="refuse", category="K", pair_id=f"t{n}") for n in range(10)]
    probe += [_case(f"t{n}", expected="solve", category="K") for n in range(10)]
    with Ledger.open(db) as ledger:
        for version in map(str, range(versions)):
            _record(ledger, probe, version, "probe")
            _record(ledger, [_case(f"h{n}", category="K") for n in range(3)], version, "heldout")
        _record(ledger, [_case(f"p{n}") for n in range(_CORRECTIONS)], "0", "practice")
        ledger.catch_up()
        assert len(ledger.proposals(status="proposed")) == versions


def _correct_practice(ledger: Ledger) -> None:
    questions = (_case(f"p{n}").question for n in range(_CORRECTIONS))
    ledger.apply_corrections([Correction(each, 6, "misprint") for each in questions], by="bench")


def _pin(ledger: Ledger) -> None:
    for run in ledger.runs(composer="bench", limit=50) * 2:
        ledger.pin_baseline(run.run_id)


def _correct_probe(ledger: Ledger) -> None:
    questions = (_case(f"{side}{n}").question for side in "ct" for n in range(10))
    ledger.apply_corrections([Correction(each, 6, "misprint") for each in questions], by="bench")


def _timed(db: str, act: Callable[[Ledger], object]) -> tuple[float, float]:
    """The CPU seconds of the act and its fold, and the longest write during the fold."""
    with Ledger.open(db) as reader, Ledger.open(db) as writer, ThreadPoolExecutor(1) as pool:
        start, longest = process_time(), 0.0
        act(reader)
        folding = pool.submit(reader.proposals)
        for number in count():
            asked = perf_counter()
            writer.record_case(_case(f"{start}-{number}"), 5, composer="writer", version="1")
            longest = max(longest, perf_counter() - asked)
            if folding.done():
                break
            sleep(0.1)
        folding.result()
        return process_time() - start, longest
