"""Our side of each comparison, through the public API. Each gives the seconds that it took."""

from collections.abc import Callable, Sequence
from time import perf_counter

from ledger import Case, Ledger, Pattern
from ledger_runners import record_run
from ops.bench.workload import OWNER, Item, as_result, trivial


def append(db: str, items: Sequence[Item], batch: int, ready: Callable[[], object] = int) -> float:
    with Ledger.open(db) as ledger:
        ready()
        start = perf_counter()
        if batch == 1:
            for item in items:
                ledger.record_case(*as_result(item), **OWNER)
        else:
            for at in range(0, len(items), batch):
                ledger.record_cases(map(as_result, items[at : at + batch]), **OWNER)
        return perf_counter() - start


def append_and_read(db: str, items: Sequence[Item]) -> float:
    cue = Pattern(*items[0]["readings"][0]["patterns"][0])
    with Ledger.open(db) as ledger:
        start = perf_counter()
        for item in items:
            ledger.record_case(*as_result(item), **OWNER)
            assert ledger.reliability(cue, composer="bench").version
        return perf_counter() - start


def rebuild(db: str, items: Sequence[Item], projectors: Sequence[str] | None = ("cues",)) -> float:
    append(db, items, 1000)
    with Ledger.open(db) as ledger:
        start = perf_counter()
        done = ledger.rebuild(projectors)
        seconds = perf_counter() - start
        assert done.position == len(items) and ledger.reliabilities(composer="bench")
    return seconds


def lane(db: str, items: Sequence[Item]) -> float:
    with Ledger.open(db) as ledger:
        start = perf_counter()
        cases = [Case(item["question"], item["gold"], id=item["id"]) for item in items]
        run_id = record_run(ledger, cases, config={"composer": trivial}, suite="bench")
        assert ledger.report(run_id).metrics["cases_total"] == len(items)
        return perf_counter() - start
