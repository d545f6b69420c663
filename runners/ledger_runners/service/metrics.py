"""The figures for Prometheus. Most come from the database, so any server reports the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from ledger import ComposerVersion, Drift, Ledger, Rebuild, Run, Status
from ledger_runners.service.scheduler.background import Background

Counted = ComposerVersion | Drift | Run
_REBUILDS_READ = 100


def of_process(background: Background, status: Status | None, *, ready: bool) -> Iterator[Metric]:
    """What differs between servers: readiness, jobs and certificates."""
    yield _gauge("database_up", "1 if the database answers.", status is not None)
    yield _gauge("ready", "1 if /readyz passes.", ready)
    healthy = {job.name: job.trouble is None for job in background.jobs}
    yield _gauges("job_up", "0 if the job is failing or stalled.", "job_name", healthy)
    renewed = background.certificates.renewed
    coverage = {
        composer: each.certificate.coverage if each.certificate else 0
        for composer, each in renewed.items()
    }
    yield _gauges("certificate_coverage", "0 if none could be had.", "composer", coverage)
    times = {composer: each.when.timestamp() for composer, each in renewed.items()}
    yield _gauges("certificate_timestamp_seconds", "The last renewal.", "composer", times)


def of_status(status: Status) -> Iterator[Metric]:
    """The log's length, and how far each projector has come."""
    yield _gauge("log_position", "The position of the last event.", status.position)
    lags = {each.name: each.lag for each in status.projectors}
    yield _gauges("projector_lag_events", "Events not yet stored as rows.", "projector", lags)
    halts = {each.name: each.halted_at or 0 for each in status.projectors}
    halted = {name: position > 0 for name, position in halts.items()}
    yield _gauges("projector_halted", "1 if it is halted.", "projector", halted)
    yield _gauges("projector_halted_position", "The event that halted it.", "projector", halts)


def of_ledger(ledger: Ledger) -> Iterator[Metric]:
    """What needs further queries. Those that need no projection come first."""
    yield from _of_rebuilds(ledger.rebuilds(limit=_REBUILDS_READ))
    yield from _of_drifts(ledger.drifts())
    yield _of_outcomes(ledger)


def completeness(complete: bool) -> Metric:
    """Says whether all of `of_ledger` could be read, since a missing alarm looks like none."""
    return _gauge("metrics_complete", "0 if some figures could not be read.", complete)


def as_text(figures: Sequence[Metric]) -> bytes:
    """In Prometheus's text format."""

    class Listed(Collector):
        def collect(self) -> Iterable[Metric]:
            return figures

    registry = CollectorRegistry()
    registry.register(Listed())
    return generate_latest(registry)


def _of_rebuilds(rebuilds: Sequence[Rebuild]) -> Iterator[Metric]:
    if ended := [each for each in rebuilds if each.status in ("switched", "failed")]:
        failed = ended[0].status == "failed"
        yield _gauge("last_rebuild_failed", "1 if the last one to end failed.", failed)
    good = next((each for each in rebuilds if each.status == "switched"), None)
    if good and good.finished:
        when, took = good.finished.timestamp(), (good.finished - good.started).total_seconds()
        yield _gauge("last_rebuild_timestamp_seconds", "When the last good one ended.", when)
        yield _gauge("last_rebuild_duration_seconds", "How long it took.", took)
        yield _gauge("last_rebuild_drift", "Tables that differed from a replay.", len(good.drift))
    if running := [each for each in rebuilds if each.status == "running"]:
        since = running[-1].started.timestamp()
        yield _gauge("unfinished_rebuild_timestamp_seconds", "When the oldest began.", since)


def _of_drifts(drifts: Sequence[Drift]) -> Iterator[Metric]:
    watched = [each for each in drifts if each.risk is not None]
    alarms = {each.composer: each.alarm for each in watched}
    yield _gauges("drift_alarm", "1 until the alarm is acknowledged.", "composer", alarms)
    risks = {each.composer: each.risk or 0 for each in watched}
    yield _gauges("watched_risk", "The wrong rate that it is held to.", "composer", risks)
    pending = {each.composer: each.pending for each in drifts}
    yield _gauges("answers_pending", "Served answers with no gold yet.", "composer", pending)
    labelled = {each.composer: _by_outcome([each]) for each in drifts}
    yield _outcome_gauges("answers_labelled", "Served answers that have a gold.", labelled)


def _of_outcomes(ledger: Ledger) -> Metric:
    counted: defaultdict[str, list[Counted]] = defaultdict(list)
    for version in ledger.composers():
        counted[version.composer].append(version)
    for run in ledger.runs(limit=None):
        if not run.retracted:
            counted[run.composer].append(run)
    counts = {composer: _by_outcome(parts) for composer, parts in counted.items()}
    return _outcome_gauges("outcomes", "Graded attempts, in runs or not.", counts)


def _by_outcome(parts: Sequence[Counted]) -> dict[str, int]:
    outcomes = ("correct", "wrong", "refused")
    return {outcome: sum(getattr(part, outcome) for part in parts) for outcome in outcomes}


def _outcome_gauges(name: str, meaning: str, counts: Mapping[str, Mapping[str, int]]) -> Metric:
    """Gauges and not counters, because a correction can lower a count."""
    family = GaugeMetricFamily(f"cue_ledger_{name}", meaning, labels=["composer", "outcome"])
    for composer, by_outcome in counts.items():
        for outcome, count in by_outcome.items():
            family.add_metric([composer, outcome], count)
    return family


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"cue_ledger_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"cue_ledger_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
