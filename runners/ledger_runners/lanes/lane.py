"""A lane: one suite put to one composer."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from ledger import Case, Certificate, InvalidInput, LaneReport, Snapshot, StoredAttempt, Unavailable
from ledger.inner import Graded, TrustGate, build_report, store_case
from ledger_runners.formats import Suite
from ledger_runners.lanes import has_workers
from ledger_runners.lanes.answers import Reply, read_reply, refusal_if_marked, with_letters
from ledger_runners.lanes.calling import is_model
from ledger_runners.lanes.config import LaneConfig, as_config
from ledger_runners.lanes.local import Job, Local, Runner
from ledger_runners.lanes.suites import Cases, as_suite, first_cases
from ledger_runners.lanes.versions import name_of, version_of


class Result(NamedTuple):
    """A case, its place in the suite, and the attempt at it once the gate has ruled."""

    place: int
    case: Case
    attempt: StoredAttempt


class Lane:
    """Making one loads the composer, so all bad input is found before a ledger is touched."""

    def __init__(self, suite: Suite, config: LaneConfig) -> None:
        self.suite, self.config = first_cases(suite, config.limit), config
        self._labels = frozenset(suite.labels)  # of all its cases, so a limit changes no answer
        self._refusal = re.compile(config.refusal, re.IGNORECASE) if config.refusal else None
        self._certificate = _certificate(config)
        self._runner = _runner(config)
        try:
            self._check_gate()
        except BaseException:
            self.close()
            raise

    @cached_property
    def version(self) -> str:
        return self.config.version or version_of(self.config.composer, self._runner.settings)

    def gate(self, snapshot: Callable[[], Snapshot]) -> TrustGate | None:
        """`snapshot` is called only if there is a θ and the config brings none."""
        config = self.config
        if self._certificate:
            return self._certificate.gate
        if config.trust is None:
            return self._runner.gate
        evidence = config.snapshot or snapshot()
        return TrustGate.on_floors(evidence, config.trust, config.trust_by, config.margin)

    def results(
        self, gate: TrustGate | None, wanted: Callable[[Case], bool] = lambda case: True
    ) -> Iterator[list[Result]]:
        """In the order that they come. A list is empty when only time has passed.

        After an outage it starts no case, yields those that were under way, and raises Unavailable.
        """
        waiting: dict[int, Case] = {}
        outage: Unavailable | None = None

        def jobs() -> Iterator[Job]:
            for place, case in enumerate(self.suite):
                if outage:
                    return
                if wanted(case):
                    waiting[place] = case
                    yield place, case.question, case.kind  # never the gold

        for done in self._runner.attempts(jobs()):
            results = []
            for place, reply in done:
                case = waiting.pop(place)
                if isinstance(reply, Unavailable):
                    outage = outage or reply
                else:
                    results.append(Result(place, case, self._attempt(case, reply, gate)))
            yield results
        if outage:
            raise Unavailable(f"an outage stopped the run: {str(outage) or 'no cause was given'}")

    def close(self) -> None:
        """Ends the composer's threads and processes."""
        self._runner.close()

    def _check_gate(self) -> None:
        config = self.config
        if self._runner.gate and (config.trust is not None or self._certificate):
            raise InvalidInput(
                "this composer is behind a trust gate already, so set no other θ or certificate"
            )
        if self._certificate and not config.any_version:
            self._certificate.check_composer(config.name or name_of(config.composer), self.version)

    def _attempt(self, case: Case, reply: Reply, gate: TrustGate | None) -> StoredAttempt:
        attempt = read_reply(reply, case.question, case.kind, self._labels, self._refusal)
        if self.config.unanswerable:
            attempt = refusal_if_marked(attempt, self.config.unanswerable)
        if case.kind == "label":
            attempt = with_letters(attempt, case.question, self._labels)
        return gate(case.question, attempt, case.kind) if gate else attempt


def run_lane(cases: Cases, *, config: LaneConfig | Mapping[str, Any] | None = None) -> LaneReport:
    """Grade a composer on a suite. It needs no database.

    Args:
        cases: Case objects, rows, a DataFrame, or the path of a case file.
        config: A LaneConfig, or a mapping of its settings. By default the built-in reader runs.

    Returns:
        The report, with every case in the suite's order.

    Raises:
        InvalidInput: A case or a setting is bad, or the composer cannot be loaded.
        Unavailable: The composer raised it, or the Dask cluster failed.
    """
    config = as_config(config)
    with closing(Lane(as_suite(cases, config.unanswerable), config)) as lane:
        results = [each for some in lane.results(lane.gate(_no_snapshot)) for each in some]
    results.sort(key=lambda each: each.place)
    return build_report(Graded(store_case(each.case), each.attempt) for each in results)


def _no_snapshot() -> Snapshot:
    raise InvalidInput("with no ledger, trust needs a snapshot in the config too")


def _certificate(config: LaneConfig) -> Certificate | None:
    given = config.certificate
    return given if isinstance(given, Certificate | None) else Certificate.load(given)


def _runner(config: LaneConfig) -> Runner:
    if config.timeout:
        config = _with_timeout_in_model(config, config.timeout)
    if not (config.dask or config.workers or config.timeout):
        return Local(config.composer, config.threads)
    if not has_workers():
        raise InvalidInput("workers, timeout and dask need a POSIX system; use threads here")
    if config.dask:
        from ledger_runners.lanes.cluster import Cluster

        return Cluster(config)
    from ledger_runners.lanes.pool import Pool
    from ledger_runners.lanes.process import order_for

    return Pool(order_for(config), config.workers or 1, config.timeout)


def _with_timeout_in_model(config: LaneConfig, timeout: float) -> LaneConfig:
    """A model times each request itself, so that waiting out an outage is never its time-out."""
    if not is_model(config.composer):
        return config
    return replace(config, composer=replace(config.composer, timeout=timeout), timeout=None)
