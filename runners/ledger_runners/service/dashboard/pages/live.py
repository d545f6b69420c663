"""Served answers: their drift against the watched risk, and labelling those that are pending."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ledger import DriftPoint, NotFound, PendingAnswer
from ledger.inner import page_of_cases
from ledger_runners.service.dashboard.pages.lists import amendments_of
from ledger_runners.service.dashboard.visit import Context, Visit

_QUEUE_SHOWN = 5
_QUEUE_READ = 200  # newly served answers may have pushed the one on show back
_MOST_SKIPPED = 1000
_CASES_READ_FOR_LABELS = 500
_AXIS_TOPS = (0.004, 0.02, 0.04, 0.08, 0.12, 0.2, 0.4, 0.6, 0.8, 1.0)  # each has round quarters


class DriftPlot(NamedTuple):
    """`top` is the wrong rate at the top of the axis. `rise` is the first bar of an alarm."""

    points: Sequence[DriftPoint]
    top: float
    rise: int | None


def drift(visit: Visit) -> Context:
    """One composer's served answers over time. By default, one whose alarm is raised."""
    if (name := _composer(visit)) is None:
        return {"drift": None}
    ledger, counts = visit.ledger, visit.drifts.get(name)
    # Explaining an alarm takes a while, and the counts are shown meanwhile.
    found = visit.slow(("drift", name), counts, lambda: ledger.drift(composer=name))
    points = visit.slow(("points", name), counts, lambda: ledger.drift_points(composer=name))
    if not (now := counts or found):
        return {"drift": None}
    versions = visit.composers.get(name)
    return {
        "drift": now,
        "explained": found if now.alarm else None,
        "plot": points and _plot(points, now.risk or 0, now.began_position),
        "version": versions and versions[0],
        "amended": versions and amendments_of(visit, versions[0], run_id=None),
    }


def label(visit: Visit) -> Context:
    """The next pending answer in the random order that keeps the rates unbiased."""
    queue = queue_of(visit)[: 1 + _QUEUE_SHOWN]
    is_label = bool(queue) and queue[0].kind == "label"
    return {
        "drift": visit.drifts.get(_composer(visit) or ""),
        "queue": queue,
        "skipped": visit.count("skip", 0),
        "labels": _labels(visit, queue[0].composer) if is_label else [],
    }


def queue_of(visit: Visit) -> list[PendingAnswer]:
    """The answers that are next in turn, past those that were skipped."""
    skipped = min(visit.count("skip", 0), _MOST_SKIPPED)
    return visit.ledger.next_to_label(skipped + _QUEUE_READ, composer=_composer(visit))[skipped:]


def _composer(visit: Visit) -> str | None:
    if (name := visit.query.get("composer")) is None:
        ranked = sorted(visit.drifts.values(), key=lambda each: (not each.alarm, -each.pending))
        return next((each.composer for each in ranked), next(iter(visit.composers), None))
    if name not in visit.drifts and name not in visit.composers:
        raise NotFound(f"no composer is named {name!r}")
    return name


def _plot(points: Sequence[DriftPoint], risk: float, began: int | None) -> DriftPlot:
    # The first stretch may be a few answers only, and must not flatten the rest.
    rates = [each.wrong / each.answered for each in points[1:] or points]
    highest = min(1.0, max(1.25 * risk, *rates))
    rise = (at for at, each in enumerate(points) if each.position >= (began or math.inf))
    return DriftPlot(points, next(top for top in _AXIS_TOPS if top >= highest), next(rise, None))


def _labels(visit: Visit, composer: str) -> list[str]:
    """Golds that the composer has been given, for the browser to complete what is typed."""

    def read() -> list[str]:
        runs = [run.run_id for run in visit.ledger.runs(composer=composer, limit=1)]
        cases = [
            record.case
            for run_id in (None, *runs)
            for record in page_of_cases(
                visit.ledger, run_id, {"composer": composer}, limit=_CASES_READ_FOR_LABELS
            )
        ]
        return sorted({gold for case in cases if case.kind == "label" for gold in case.golds})

    labelled = visit.drifts[composer].labelled
    return visit.slow(("labels", composer), labelled.bit_length(), read) or []
