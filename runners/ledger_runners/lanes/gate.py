"""The trust gate: an answer stands only on patterns that have earned it."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from ledger.domain.cases import Pattern
from ledger.domain.errors import InvalidInput
from ledger.domain.events import MARGIN, By, StoredAttempt, StoredReading, Trust
from ledger.domain.grading import committed
from ledger.domain.numbers import equal
from ledger.domain.reliability import Reliability, Snapshot, check_by, check_margin, check_theta
from ledger.domain.units import same_unit

_NEVER = -1.0


def check_gate(theta: float, by: By | None, margin: float) -> None:
    if not isinstance(theta, int | float) or isinstance(theta, bool):
        raise InvalidInput(f"θ must be a number between 0 and 1, not {theta!r}")
    check_theta(theta)
    if by is not None:
        check_by(by)
    check_margin(margin)


class Ruling(NamedTuple):
    """`attempt` passes at any θ up to `floor`. `weakest` is what keeps it from a higher one."""

    attempt: StoredAttempt
    floor: float
    weakest: str

    def at(self, theta: float) -> StoredAttempt:
        if self.floor >= theta:
            return self.attempt
        reason = self.weakest + (f", below θ = {theta:g}" if self.floor != _NEVER else "")
        return StoredAttempt(
            None, self.attempt.readings, stage="trust", reason=reason, output=self.attempt.output
        )


class _Support(NamedTuple):
    floor: float
    weakest: str
    reading: StoredReading


@dataclass(frozen=True)
class Gate:
    snapshot: Snapshot
    theta: float
    by: By | None = None
    margin: float = MARGIN

    def __post_init__(self) -> None:
        if not isinstance(self.snapshot, Snapshot):
            raise InvalidInput("the trust gate needs a snapshot, which Ledger.snapshot gives")
        check_gate(self.theta, self.by, self.margin)

    def __call__(self, attempt: StoredAttempt) -> StoredAttempt:
        return self.weigh(attempt).at(self.theta)

    @property
    def record(self) -> Trust:
        """What a run notes of its gate."""
        return Trust(float(self.theta), self.snapshot.digest, self.by, float(self.margin))

    def weigh(self, attempt: StoredAttempt) -> Ruling:
        """The ruling for every θ at once."""
        refused = attempt.answer is None
        readings = attempt.readings
        if attempt.failed or (refused and all(_agree(each, readings[0]) for each in readings)):
            return Ruling(attempt, 1.0, "")  # a failure stays wrong, and a plain refusal stands
        # The gate may take the composer's answer away, but never swaps it for another.
        candidates = readings if refused else committed(attempt)
        if not candidates:
            return Ruling(attempt, _NEVER, "the answer names no pattern")
        best = max(map(self._support, candidates), key=lambda each: each.floor)
        rivals = [self._support(each) for each in readings if not _agree(each, best.reading)]
        if rivals and best.floor != _NEVER:
            rival = max(rivals, key=lambda each: each.floor)
            lead = round(best.floor - max(rival.floor, 0), 9)
            if lead <= 0 or lead < self.margin:
                reason = (
                    f"the reading {best.reading.value} does not lead {rival.reading.value} by "
                    f"{self.margin:g}: {best.weakest}, and {rival.weakest}"
                )
                return Ruling(attempt, _NEVER, reason)
        if refused:
            value, unit = best.reading.value, best.reading.unit
            attempt = replace(attempt, answer=value, unit=unit, stage=None, reason=None, prose=None)
        return Ruling(attempt, best.floor, best.weakest)

    def _support(self, reading: StoredReading) -> _Support:
        """A reading is as strong as its weakest pattern."""
        if not reading.patterns:
            return _Support(_NEVER, f"the reading {reading.value} names no pattern", reading)
        if self.by == "context" and reading.context is None:
            return _Support(_NEVER, f"the reading {reading.value} names no context", reading)
        context = None if self.by == "cue" else reading.context
        by: By = "context" if context else "cue"
        rows = [
            self.snapshot.reliability(Pattern(context or cue, op, shape), by=by)
            for cue, op, shape in reading.patterns
        ]
        weakest = min(rows, key=_floor)
        return _Support(_floor(weakest), _standing(weakest), reading)


def _floor(row: Reliability) -> float:
    """Not even θ = 0 lets through a veto, or a pattern that has never been right."""
    return _NEVER if row.vetoed or not row.correct else row.floor


def _standing(row: Reliability) -> str:
    name = f"{row.by} ({row.cue}, {row.op}, {row.unit_shape})"
    if row.vetoed:
        return f"{name} is vetoed"
    if not row.correct + row.wrong:
        return f"{name} has no evidence"
    floor = int(row.floor * 1000) / 1000  # rounding up could show a floor that meets θ
    return f"{name} has floor {floor:.3f} from {row.correct} correct and {row.wrong} wrong"


def _agree(one: StoredReading, other: StoredReading) -> bool:
    return equal(one.value, other.value) and same_unit(one.unit, other.unit)
