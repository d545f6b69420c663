"""A lane: one suite put to one composer."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from typing import Any, NamedTuple

from ledger.domain.cases import Case
from ledger.domain.errors import InvalidInput
from ledger.domain.events import StoredAttempt
from ledger.domain.recording import store_case
from ledger.domain.reliability import Snapshot
from ledger.domain.report import Graded, LaneReport, build_report
from ledger_runners.formats import Suite
from ledger_runners.lanes.config import LaneConfig, as_config
from ledger_runners.lanes.gate import Gate
from ledger_runners.lanes.local import Job, Local, Runner
from ledger_runners.lanes.suites import Cases, as_suite


class Result(NamedTuple):
    place: int
    case: Case
    attempt: StoredAttempt


class Lane:
    """Making one loads the composer, so all bad input is found before a ledger is touched."""

    def __init__(self, suite: Suite, config: LaneConfig) -> None:
        self.suite, self.config = suite, config
        self._runner = _runner(config)
        if self._runner.gate and config.trust is not None:
            self.close()
            raise InvalidInput("this composer is behind a trust gate already, so set no other θ")

    def gate(self, snapshot: Callable[[], Snapshot]) -> Gate | None:
        """`snapshot` is called only if there is a θ and the config brings none."""
        config = self.config
        if config.trust is None:
            return self._runner.gate
        return Gate(config.snapshot or snapshot(), config.trust, config.trust_by, config.margin)

    def results(
        self, gate: Gate | None, wanted: Callable[[Case], bool] = lambda case: True
    ) -> Iterator[list[Result]]:
        """In the order that they come. A list is empty when only time has passed."""
        waiting: dict[int, Case] = {}

        def jobs() -> Iterator[Job]:
            for place, case in enumerate(self.suite):
                if wanted(case):
                    waiting[place] = case
                    yield place, case.question  # all that a composer ever gets

        for done in self._runner.attempts(jobs()):
            yield [Result(at, waiting.pop(at), gate(each) if gate else each) for at, each in done]

    def close(self) -> None:
        self._runner.close()


def run_lane(cases: Cases, *, config: LaneConfig | Mapping[str, Any] | None = None) -> LaneReport:
    """Grade a composer on Case objects, rows or a case file. It needs no database."""
    config = as_config(config)
    with closing(Lane(as_suite(cases), config)) as lane:
        results = [each for some in lane.results(lane.gate(_no_snapshot)) for each in some]
    results.sort(key=lambda each: each.place)
    return build_report(Graded(store_case(each.case), each.attempt) for each in results)


def _no_snapshot() -> Snapshot:
    raise InvalidInput("with no ledger, trust needs a snapshot in the config too")


def _runner(config: LaneConfig) -> Runner:
    if config.dask:
        from ledger_runners.lanes.cluster import Cluster

        return Cluster(config)
    if config.workers or config.timeout:
        from ledger_runners.lanes.pool import Pool
        from ledger_runners.lanes.process import order_for

        return Pool(order_for(config), config.workers or 1, config.timeout)
    return Local(config.composer, config.threads)
