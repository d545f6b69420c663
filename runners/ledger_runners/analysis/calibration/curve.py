"""Coverage against wrongs for each θ, and the θ that meets a risk."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.domain.events import By
from ledger.domain.statistics import binomial_cdf, clean_answers_needed, upper_bound
from ledger_runners.analysis.calibration.replay import Fate, Replay

# Fixed before any data is seen, or the allowance for trying several would not hold.
THETAS = (0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.97, 0.99)


@dataclass(frozen=True)
class Point:
    """The counts are of templates. `theta` is None for no gate.

    `bound` is an upper bound on `wrong_rate` that holds for all the points at once.
    """

    theta: float | None
    answered: int
    wrong: int
    coverage: float
    wrong_rate: float | None
    bound: float
    meets_risk: bool


@dataclass(frozen=True)
class Calibration:
    """`theta` is the one with most coverage among those that meet the risk, if any does.

    `gate_helps` says whether the gate, at some θ, beats refusing as many answers at random.
    """

    composer: str
    version: str
    by: By | None
    margin: float
    risk: float
    confidence: float
    templates: int
    ungated: Point
    points: tuple[Point, ...]
    theta: float | None
    gate_helps: bool
    summary: str


class Curve:
    """The counts are from the gate given the rest. A claim has to hold in both replays."""

    def __init__(self, replay: Replay, risk: float, confidence: float) -> None:
        self._replay, self._risk, self._confidence = replay, risk, confidence
        self._alpha = (1 - confidence) / (len(THETAS) + 1)  # Bonferroni, with no gate as one more
        self.ungated = self._point(None)
        self.points = tuple(map(self._point, THETAS))
        meeting = [point for point in self.points if point.meets_risk]
        self.best = max(meeting, key=lambda point: (point.answered, point.theta), default=None)
        self.gate_helps = any(
            all(self._beats_chance(*_count(fates, theta)) for fates in replay) for theta in THETAS
        )

    @property
    def summary(self) -> str:
        return f"{self._choice()} {self._worth()}"

    def _point(self, theta: float | None) -> Point:
        counts = [_count(fates, theta) for fates in self._replay]
        bound = max(upper_bound(wrong, answered, 1 - self._alpha) for wrong, answered in counts)
        wrong, answered = counts[0]
        coverage = answered / len(self._replay.given_the_rest)
        rate = wrong / answered if answered else None
        return Point(theta, answered, wrong, coverage, rate, bound, bound <= self._risk)

    def _beats_chance(self, wrong_kept: int, kept: int) -> bool:
        """Refusing at random keeps a hypergeometric count of wrongs. Two binomials bound it."""
        answered, wrong = self.ungated.answered, self.ungated.wrong
        if not (0 < wrong < answered and 0 < kept < answered):
            return False
        chance = min(
            binomial_cdf(wrong_kept, kept, wrong / answered),
            binomial_cdf(wrong_kept, wrong, kept / answered),
        )
        return chance < self._alpha

    def _choice(self) -> str:
        risk, confidence = percent(self._risk), percent(self._confidence)
        goal = f"a wrong rate of at most {risk} at {confidence} confidence"
        if self.ungated.meets_risk:
            return f"No gate is needed for {goal}: without one it {_gives(self.ungated)}."
        if self.best:
            return (
                f"θ = {self.best.theta:g} meets {goal}: it {_gives(self.best)}. "
                f"With no gate it {_gives(self.ungated)}."
            )
        words = f"No θ meets {goal}."
        closest = min(self.points, key=lambda point: (point.bound, -(point.theta or 0)))
        if closest.answered:
            words += f" The closest is θ = {closest.theta:g}, which {_gives(closest)}."
        needed = clean_answers_needed(self._risk, 1 - self._alpha)
        if closest.answered >= needed and not closest.wrong:
            return (
                f"{words} The bound allows for the templates that it takes to earn trust, "
                "so more cases may show it."
            )
        return f"{words} To show it takes at least {needed:,} templates answered, with none wrong."

    def _worth(self) -> str:
        if not any(point.answered for point in self.points):
            return (
                "The gate does not help: no answer rests on patterns that have earned trust, "
                "so it would refuse everything."
            )
        if not self.ungated.wrong:
            return "The gate does not help here: there is no wrong for it to remove."
        if not self.gate_helps:
            return (
                "The gate does not help, as far as this evidence shows: refusing as many answers "
                "at random could do as well."
            )
        return "The gate helps: it removes more wrongs than refusing at random would."


def _count(fates: Sequence[Fate], theta: float | None) -> tuple[int, int]:
    """How many templates are wrong, and how many answered."""
    if theta is None:
        return sum(fate.wrong for fate in fates), sum(fate.answered for fate in fates)
    wrong = sum(fate.wrong_up_to >= theta for fate in fates)
    return wrong, sum(fate.answered_up_to >= theta for fate in fates)


def percent(share: float) -> str:
    return f"{share * 100:.6g}%"


def _gives(point: Point) -> str:
    return (
        f"answers {point.coverage:.1%} of templates, with {point.wrong:,} wrong in "
        f"{point.answered:,} (bound {point.bound:.2%})"
    )
