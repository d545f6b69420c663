"""The same work done with eventsourcing and Inspect AI. Each gives the seconds that it took.

The peer's projection only counts: unlike ours, it does not tell templates apart.
"""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from time import perf_counter
from typing import Any

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate
from eventsourcing.persistence import Tracking
from psycopg.conninfo import conninfo_to_dict

from ops.bench.workload import OWNER, Item, trivial


class Outcome(Aggregate):
    def __init__(self, facts: Item) -> None:
        self.facts = facts


def application(db: str) -> Any:
    if "://" not in db:
        return Application(
            {
                "PERSISTENCE_MODULE": "eventsourcing.sqlite",
                "SQLITE_DBNAME": db,
                "SQLITE_LOCK_TIMEOUT": "60",
            }
        )
    settings = {f"POSTGRES_{key.upper()}": str(v) for key, v in conninfo_to_dict(db).items()}
    return Application(
        {"PERSISTENCE_MODULE": "eventsourcing.postgres", "POSTGRES_PASSWORD": "unused", **settings}
    )


def append(db: str, items: Sequence[Item], batch: int, ready: Callable[[], object] = int) -> float:
    with closing(application(db)) as app:
        ready()
        start = perf_counter()
        for at in range(0, len(items), batch):
            app.save(*(Outcome(item | OWNER) for item in items[at : at + batch]))
        return perf_counter() - start


def rebuild(db: str, items: Sequence[Item]) -> float:
    """One transaction for each event, with its tracking record, as its docs build a view."""
    append(db, items, 1000)
    with closing(application(db)) as app:
        view, mark = app.factory.tracking_recorder(), "%s" if "://" in db else "?"
        upsert = (
            f"INSERT INTO tallies VALUES ({', '.join([mark] * 5)}) ON CONFLICT (cue, op, shape)"
            " DO UPDATE SET ups = tallies.ups + excluded.ups,"
            " downs = tallies.downs + excluded.downs"
        )
        with view.datastore.transaction(commit=True) as cursor:
            cursor.execute(
                "CREATE TABLE tallies"
                " (cue text, op text, shape text, ups int, downs int, PRIMARY KEY (cue, op, shape))"
            )
        start = perf_counter()
        for position, marks in _marks(app):
            with view.datastore.transaction(commit=True) as cursor:
                view._insert_tracking(cursor, Tracking(app.name, position))
                cursor.executemany(upsert, [(*names, int(up), int(not up)) for names, up in marks])
        seconds = perf_counter() - start
        assert view.max_tracking_id(app.name) == len(items)
    return seconds


def fold_in_memory(db: str, items: Sequence[Item]) -> float:
    append(db, items, 1000)
    with closing(application(db)) as app:
        start = perf_counter()
        assert Counter(mark for _, marks in _marks(app) for mark in marks)
        return perf_counter() - start


def lane(db: str, items: Sequence[Item]) -> float:
    """Inspect AI writes a log file, and has no use for the database."""
    import inspect_ai
    from inspect_ai.dataset import Sample
    from inspect_ai.scorer import match
    from inspect_ai.solver import solver

    @solver
    def answer() -> Any:
        async def solve(state: Any, generate: Any) -> Any:
            state.output.completion = str(trivial(state.input_text))
            return state

        return solve

    with tempfile.TemporaryDirectory() as folder:
        start = perf_counter()
        samples = [
            Sample(item["question"], target=str(item["gold"]), id=item["id"]) for item in items
        ]
        task = inspect_ai.Task(samples, solver=answer(), scorer=match(numeric=True))
        [log] = inspect_ai.eval(task, model="mockllm/model", log_dir=folder, display="none")
        assert log.results and log.results.completed_samples == len(items)
        return perf_counter() - start


def _marks(app: Any) -> Iterator[tuple[int, list[tuple[tuple[str, ...], bool]]]]:
    position = 0
    while page := app.recorder.select_notifications(position + 1, 1000):
        for notification in page:
            facts, position = app.mapper.to_domain_event(notification).facts, notification.id
            yield (
                position,
                [
                    (tuple(names), reading["value"] == facts["gold"])
                    for reading in facts["readings"]
                    for names in reading["patterns"]
                ],
            )
