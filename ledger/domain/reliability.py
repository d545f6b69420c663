"""How far a pattern can be trusted, given its distinct evidence."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from ledger.domain.cases import Pattern
from ledger.domain.errors import InvalidInput
from ledger.domain.events import By, Policy, encode
from ledger.domain.statistics import wilson


@dataclass(frozen=True, slots=True)
class Reliability:
    """One pattern's evidence.

    Attributes:
        cue: The pattern's cue, or the context's name when `by` is "context".
        op: Its operation.
        unit_shape: Its unit shape.
        version: The composer's version. None if nothing is recorded for the composer.
        correct: How many distinct templates count for it.
        wrong: How many count against it.
        estimate: (correct + 1) / (correct + wrong + 2).
        floor: The bottom of its Wilson interval, or 0 while it has too few templates.
        vetoed: Whether a confuser has shown it to mislead.
        ceiling: The top of its Wilson interval.
        by: Whether it is tallied by `cue` or by `context`.
        older_versions: The composer's other versions that hold evidence. None is counted here.
    """

    cue: str
    op: str
    unit_shape: str
    version: str | None
    correct: int
    wrong: int
    estimate: float
    floor: float
    vetoed: bool
    ceiling: float = 1.0
    by: By = "cue"
    older_versions: tuple[str, ...] = ()

    @property
    def pattern(self) -> Pattern:
        """The pattern that it is about."""
        return Pattern(self.cue, self.op, self.unit_shape)


def rate(correct: int, wrong: int, policy: Policy) -> tuple[float, float, float]:
    """The estimate, floor and ceiling."""
    total = correct + wrong
    floor, ceiling = wilson(correct, total, policy.z)
    return (correct + 1) / (total + 2), floor if total >= policy.min_count else 0.0, ceiling


def unseen(pattern: Pattern, by: By, version: str | None) -> Reliability:
    """The reliability of a pattern with no evidence."""
    check_by(by)
    return Reliability(
        pattern.cue, pattern.op, pattern.unit_shape, version, 0, 0, 0.5, 0.0, False, by=by
    )


def check_by(by: str) -> None:
    """Raises InvalidInput unless it is `cue` or `context`."""
    if by not in ("cue", "context"):
        raise InvalidInput(f"by must be 'cue' or 'context', not {by!r}")


def check_theta(theta: float) -> None:
    """Raises InvalidInput unless it is from 0 to 1."""
    if not 0 <= theta <= 1:
        raise InvalidInput(f"θ must be between 0 and 1, not {theta}")


def check_margin(margin: float) -> None:
    """Raises InvalidInput unless it is a number from 0 to 1."""
    if not (isinstance(margin, int | float) and 0 <= margin <= 1):
        raise InvalidInput(f"margin must be between 0 and 1, not {margin!r}")


def clean_templates_needed(correct: int, wrong: int, theta: float, policy: Policy) -> int | None:
    """How many more ups would lift the floor to θ. None for θ = 1, which no count reaches."""
    check_theta(theta)
    if theta == 1:
        return None

    def enough(more: int) -> bool:
        return rate(correct + more, wrong, policy)[1] >= theta

    low, high = -1, 1
    while not enough(high):
        high *= 2
    while high - low > 1:
        middle = (low + high) // 2
        if enough(middle):
            high = middle
        else:
            low = middle
    return high


class Snapshot:
    """One composer version's reliabilities, frozen in memory. It can be pickled.

    Args:
        composer: Whose evidence it is.
        version: The composer's version. None if nothing is recorded for the composer.
        position: The length of the log when it was taken.
        rows: The reliabilities, by cue and by context.
    """

    __slots__ = ("_composer", "_digest", "_position", "_rows", "_version")

    def __init__(
        self, composer: str, version: str | None, position: int, rows: Iterable[Reliability]
    ) -> None:
        self._composer, self._version, self._position = composer, version, position
        self._rows = {(row.by, row.cue, row.op, row.unit_shape): row for row in rows}
        figures = sorted((*k, r.correct, r.wrong, r.floor, r.vetoed) for k, r in self._rows.items())
        self._digest = hashlib.sha256(encode(figures).encode()).hexdigest()

    @property
    def composer(self) -> str:
        """Whose evidence it is."""
        return self._composer

    @property
    def version(self) -> str | None:
        """The composer's version. None if nothing is recorded for the composer."""
        return self._version

    @property
    def position(self) -> int:
        """The length of the log when it was taken."""
        return self._position

    @property
    def digest(self) -> str:
        """A hash of the figures alone, so equal evidence gives an equal digest."""
        return self._digest

    def reliability(self, pattern: Pattern, *, by: By = "cue") -> Reliability:
        """A pattern's evidence, whose floor is 0 if unseen. A bad `by` raises InvalidInput."""
        found = self._rows.get((by, pattern.cue, pattern.op, pattern.unit_shape))
        return found or unseen(pattern, by, self._version)

    def reliabilities(self) -> list[Reliability]:
        """Every row, by cue and by context."""
        return list(self._rows.values())
