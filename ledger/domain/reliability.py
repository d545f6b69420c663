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
    """One pattern's evidence. When `by` is "context", `cue` holds the context's name.

    `floor` and `ceiling` are the Wilson interval. `older_versions` names the composer's other
    versions that hold evidence, none of which is counted here.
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
        return Pattern(self.cue, self.op, self.unit_shape)


def rate(correct: int, wrong: int, policy: Policy) -> tuple[float, float, float]:
    """The estimate, floor and ceiling."""
    total = correct + wrong
    floor, ceiling = wilson(correct, total, policy.z)
    return (correct + 1) / (total + 2), floor if total >= policy.min_count else 0.0, ceiling


def unseen(pattern: Pattern, by: By, version: str | None) -> Reliability:
    check_by(by)
    return Reliability(
        pattern.cue, pattern.op, pattern.unit_shape, version, 0, 0, 0.5, 0.0, False, by=by
    )


def check_by(by: str) -> None:
    if by not in ("cue", "context"):
        raise InvalidInput(f"by must be 'cue' or 'context', not {by!r}")


def check_theta(theta: float) -> None:
    if not 0 <= theta <= 1:
        raise InvalidInput(f"θ must be between 0 and 1, not {theta}")


def check_margin(margin: float) -> None:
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
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


class Snapshot:
    """One composer version's reliabilities, frozen in memory. It can be pickled.

    `digest` covers the figures alone, so equal evidence gives an equal digest.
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
        return self._composer

    @property
    def version(self) -> str | None:
        return self._version

    @property
    def position(self) -> int:
        return self._position

    @property
    def digest(self) -> str:
        return self._digest

    def reliability(self, pattern: Pattern, *, by: By = "cue") -> Reliability:
        found = self._rows.get((by, pattern.cue, pattern.op, pattern.unit_shape))
        return found or unseen(pattern, by, self._version)

    def reliabilities(self) -> list[Reliability]:
        """Every row, by cue and by context."""
        return list(self._rows.values())
