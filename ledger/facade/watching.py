"""Holding a composer's served answers to a risk, and saying when and where they left it."""

import numbers
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import cast

from ledger.domain.errors import InvalidInput, NotFound
from ledger.domain.events import AlarmAcknowledged, RiskWatched
from ledger.domain.slices import Observation, Slice, find_slices
from ledger.domain.text import check_name, check_text
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_count
from ledger.projections.live import LABELLED, WATCHES, LabelledRow, WatchRow
from ledger.store.clock import to_time

_MOST_EXPLAINED = 2000
_MOST_PLOTTED = 20_000
_SLICES_SHOWN = 5


@dataclass(frozen=True)
class Drift:
    """How a composer's served answers stand, over all its versions.

    Attributes:
        risk: The wrong rate that it is held to. None if it is not watched.
        alarm: Whether its labelled answers show a higher rate, and nobody has acknowledged that.
        pending: Answers with no gold yet.
        labelled: Answers with a gold, which are `correct`, `wrong` or `refused`.
        began: When the rise seems to have begun: the time at which that answer was served.
        began_position: That answer's place in the log.
        answered_since: How many watched answers there are from that one on.
        wrong_since: How many of those are wrong.
        wrong_slices: The words, cues and signals that go with the wrongs since then.
        new_slices: Those that are commoner since then than before. In these, `wrong` counts the
            answers since then.
        acknowledged: When an alarm was last acknowledged, which started the watch afresh.
        acknowledged_by: Who did that.
    """

    composer: str
    risk: float | None
    alarm: bool
    pending: int
    labelled: int
    correct: int
    wrong: int
    refused: int
    began: datetime | None = None
    began_position: int | None = None
    answered_since: int = 0
    wrong_since: int = 0
    wrong_slices: tuple[Slice, ...] = ()
    new_slices: tuple[Slice, ...] = ()
    acknowledged: datetime | None = None
    acknowledged_by: str | None = None

    @property
    def summary(self) -> str:
        """The state of the watch, in plain words."""
        if self.risk is None:
            return f"{self.composer} is not watched, so no alarm can be raised."
        risk = f"{self.risk * 100:g}%"
        answered = self.correct + self.wrong
        if self.began is None and self.wrong > self.risk * answered:
            earlier = ", and those served before the acknowledgement" if self.acknowledged else ""
            return (
                f"No alarm, though {self.wrong:,} of the {answered:,} labelled answers are wrong, "
                f"which is over {risk}. The watch allows for chance, and leaves out answers that "
                f"only repeat another{earlier}."
            )
        if self.began is None:
            return f"No alarm: the labelled answers do not show a wrong rate above {risk}."
        return (
            f"Alarm: the wrong rate passed {risk}. It began at about "
            f"{self.began:%Y-%m-%d %H:%M} UTC, and {self.wrong_since:,} of the "
            f"{self.answered_since:,} labelled answers since then are wrong."
        )


@dataclass(frozen=True)
class DriftPoint:
    """A stretch of watched answers, named by when and where its last one was served."""

    position: int
    served: datetime
    answered: int
    wrong: int
    alarming: bool


class DriftQueries(Handle):
    """Queries about the watch."""

    def drift(self, *, composer: str) -> Drift:
        """Whether the composer's served answers keep to its risk, and if not, where they left it.

        Args:
            composer: Its name. One that has served nothing has all counts at zero.

        Example:
            if ledger.drift(composer="mine").alarm: ...
        """
        with self._engine.reading("live") as view:
            found = _drift(view, _watch_of(view, composer))
            return _explained(view, found) if found.alarm else found

    def drifts(self) -> list[Drift]:
        """The same for every composer that serves or is watched, without the slices."""
        with self._engine.reading("live") as view:
            return [_drift(view, watch) for watch in view.rows("live").find(WATCHES)]

    def drift_points(self, *, composer: str, count: int = 40) -> list[DriftPoint]:
        """The last 20,000 watched answers in stretches of equal length, oldest first, for a plot.

        Args:
            composer: Its name.
            count: The most stretches. Each has at least 20 answers, but for the first.
        """
        check_count("count", count)
        with self._engine.reading("live") as view:
            rows = _watched(view, check_name("composer", composer), "-key", _MOST_PLOTTED)
            size = max(20, -(-len(rows) // max(count, 1)))
            stretches = [rows[start : start + size] for start in range(0, len(rows), size)][::-1]
            ends = view.log.at([stretch[0].key for stretch in stretches])
            return [
                DriftPoint(
                    end.position,
                    to_time(end.recorded_us),
                    len(stretch),
                    sum(row.wrong for row in stretch),
                    any(row.alarming for row in stretch),
                )
                for end, stretch in zip(ends, stretches, strict=True)
            ]


class Watching(Handle):
    """Setting the watch, and answering its alarm."""

    def watch(self, *, composer: str, risk: float, by: str) -> bool:
        """Hold a composer's served answers to a risk, those already labelled included.

        Args:
            composer: Its name. The watch carries on from one version to the next.
            risk: The highest wrong rate among its answers that you accept, such as 0.05.
            by: Who sets it.

        Returns:
            False if it was already held to that risk.

        Raises:
            InvalidInput: The risk is not between 0 and 1.
        """
        if not isinstance(risk, numbers.Real) or not 0 < risk < 1:
            raise InvalidInput(f"risk must be above 0 and below 1, not {risk!r}")
        event = RiskWatched(composer, float(risk), check_name("by", by))
        with self._engine.appending("live") as view:
            if _watch_of(view, composer).risk == event.risk:
                return False
            view.append(event)
        return True

    def acknowledge(self, *, composer: str, by: str, reason: str | None = None) -> bool:
        """End an alarm. The watch starts afresh with the answers that are served from now on.

        Args:
            composer: Whose alarm it is.
            by: Who has seen it.
            reason: What was done about it.

        Returns:
            False if there was no alarm.

        Raises:
            NotFound: The composer is not watched.
        """
        check_text("reason", reason)
        event = AlarmAcknowledged(composer, check_name("by", by), reason)
        with self._engine.appending("live") as view:
            watch = _watch_of(view, composer)
            if watch.risk is None:
                raise NotFound(f"{composer} is not watched; `cue-ledger watch` sets its risk")
            if not _first_alarming(view, watch):
                return False
            view.append(event)
        return True


def _watch_of(view: View, composer: str) -> WatchRow:
    found = view.rows("live").get(WATCHES, [check_name("composer", composer)])
    return found.get(composer) or WatchRow(composer)


def _first_alarming(view: View, watch: WatchRow) -> list[LabelledRow]:
    rows = view.rows("live")
    return rows.find(LABELLED, limit=1, composer=watch.key, alarming=True, after=watch.acknowledged)


def _watched(view: View, composer: str, order: str, limit: int, **bounds: int) -> list[LabelledRow]:
    rows = view.rows("live")
    return rows.find(LABELLED, order=order, limit=limit, composer=composer, watched=True, **bounds)


def _drift(view: View, watch: WatchRow) -> Drift:
    labelled = watch.correct + watch.wrong + watch.refused
    pending, alarming = watch.served - labelled - watch.excluded, _first_alarming(view, watch)
    counts = (pending, labelled, watch.correct, watch.wrong, watch.refused)
    found = Drift(watch.key, watch.risk, bool(alarming), *counts)
    for _, recorded_us, event in view.log.at([watch.acknowledged] if watch.acknowledged else []):
        actor = cast(AlarmAcknowledged, event).actor
        found = replace(found, acknowledged=to_time(recorded_us), acknowledged_by=actor)
    if not alarming:
        return found
    [start] = view.log.at([_start_of_rise(view, watch, alarming[0])])
    since = {"composer": watch.key, "watched": True, "after": start.position - 1}
    return replace(
        found,
        began=to_time(start.recorded_us),
        began_position=start.position,
        answered_since=view.rows("live").count(LABELLED, **since),
        wrong_since=view.rows("live").count(LABELLED, wrong=True, **since),
    )


def _start_of_rise(view: View, watch: WatchRow, alarming: LabelledRow) -> int:
    """The first answer since the sum that raised the alarm was last at zero."""
    leading, start = alarming.sums.index(max(alarming.sums)), alarming.key
    while page := _watched(view, watch.key, "-key", 500, after=watch.acknowledged, before=start):
        for row in page:
            if not row.sums[leading]:
                return start
            start = row.key
    return start


def _explained(view: View, found: Drift) -> Drift:
    start = found.began_position or 0
    since = _observed(view, _watched(view, found.composer, "key", _MOST_EXPLAINED, after=start - 1))
    before = _observed(view, _watched(view, found.composer, "-key", _MOST_EXPLAINED, before=start))
    by_time = [each._replace(wrong=each.key >= start) for each in (*before, *since)]
    return replace(
        found,
        wrong_slices=tuple(find_slices(since)[:_SLICES_SHOWN]),
        new_slices=tuple(find_slices(by_time)[:_SLICES_SHOWN]),
    )


def _observed(view: View, rows: Sequence[LabelledRow]) -> list[Observation]:
    cases = view.history.cases(view.log.at(sorted(row.key for row in rows)), view.log.end)
    return [
        Observation(
            each.position, step.graded.case, step.graded.attempt, step.graded.outcome == "wrong"
        )
        for each, step in cases
    ]
