"""The table of θ: what a gate on a snapshot's floors would do, and the θ that meets a risk."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.inner import ALWAYS, clean_answers_needed, fisher_tail
from ledger_runners.analysis.certifying.choosing import Settings
from ledger_runners.analysis.counting import Counts, Scored, counts_at, sweep
from ledger_runners.analysis.evidence import Family
from ledger_runners.analysis.replay import replay

# Fixed before any data is seen, or the allowance for trying several would not hold.
THETAS = (0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.97, 0.99)


@dataclass(frozen=True)
class Point:
    """One row of the table of θ.

    Attributes:
        theta: The floor that the gate asks for, or None for no gate.
        answered: How many templates it answers.
        wrong: How many of those have a wrong answer.
        coverage: The share of the templates that it answers.
        wrong_rate: The larger of the rates over templates and over distinct questions.
        bound: An upper bound on `wrong_rate` that holds for all the rows at once.
        meets_risk: Whether the bound is within the risk.
    """

    theta: float | None
    answered: int
    wrong: int
    coverage: float
    wrong_rate: float | None
    bound: float
    meets_risk: bool


class ThetaTable:
    """The counts are from the gate given the rest. A claim has to hold in both replays."""

    def __init__(self, families: Sequence[Family], settings: Settings) -> None:
        rows = [row for family in families for row in family]
        self._risk = settings.goal.risk
        # Bonferroni, with no gate as one more row.
        self._alpha = (1 - settings.goal.confidence) / (len(THETAS) + 1)
        self.templates = len({row.identity.template for row in rows})
        self.clean_templates_needed = clean_answers_needed(self._risk, 1 - self._alpha)

        answers = (row for row in rows if row.outcome != "refused")
        everything = sweep(Scored(ALWAYS, row.outcome == "wrong", row.identity) for row in answers)
        self.ungated = self._point(None, [counts_at(everything, 0)])

        replays = replay(families, settings.policy, settings.by, settings.margin)
        sweeps = [sweep(each) for each in replays]
        by_theta = {theta: [counts_at(each, theta) for each in sweeps] for theta in THETAS}
        self.points = tuple(self._point(theta, counts) for theta, counts in by_theta.items())
        meeting = [point for point in self.points if point.meets_risk]
        self.best = max(meeting, key=lambda point: (point.answered, point.theta), default=None)
        self.helps = any(all(map(self._beats_chance, counts)) for counts in by_theta.values())

    def _point(self, theta: float | None, replays: list[Counts]) -> Point:
        # As in a run's report, it is the plain bound, with no allowance for clustering.
        bound = max(each._replace(clustering=1).bound(1 - self._alpha) for each in replays)
        counts = replays[0]
        return Point(
            theta=theta,
            answered=counts.templates,
            wrong=counts.wrong_templates,
            coverage=counts.templates / self.templates,
            wrong_rate=counts.wrong_rate if counts.templates else None,
            bound=bound,
            meets_risk=bound <= self._risk,
        )

    def _beats_chance(self, kept: Counts) -> bool:
        """Whether it keeps more right answers than refusing at random would."""
        answered, wrong = self.ungated.answered, self.ungated.wrong
        if not (0 < wrong < answered and 0 < kept.templates < answered):
            return False
        right_kept = kept.templates - kept.wrong_templates
        return fisher_tail(right_kept, kept.templates, answered - wrong, answered) < self._alpha
