"""What it would take to certify a score that has fallen short."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from ledger.inner import clean_answers_needed
from ledger_runners.analysis.certifying.sequence import Goal, lowest_passing
from ledger_runners.analysis.counting import Counts, counts_at

_RISKS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
_POWER = 0.8
_LEAST_SHARE = 0.1  # of the answers; a shorter stretch may well be clean by luck
_LEAST_GROWTH, _MOST_GROWTH = 1.25, 100_000


def reachable_risk(counts: Sequence[Counts], seen: Sequence[Counts], goal: Goal) -> float | None:
    """The least round risk, above the goal's, that the same answers would certify."""
    for risk in _RISKS:
        if risk > goal.risk and lowest_passing(counts, Goal(risk, goal.confidence), seen=seen):
            return risk
    return None


def needed_cases(
    counts: Sequence[Counts], seen: Sequence[Counts], recorded: int, goal: Goal
) -> int | None:
    """About how many more templates would meet the goal, if the wrong rates stay as they are.

    It is None where no threshold has a wrong rate below the risk.
    """
    risk, normal = goal.risk, NormalDist()
    fewest = clean_answers_needed(risk, goal.confidence)
    risk_spread = normal.inv_cdf(goal.confidence) * math.sqrt(risk * (1 - risk))
    growth = math.inf
    for each in counts:
        rate = max(each.wrong_rate, counts_at(seen, each.threshold).wrong_rate)
        if rate < risk and each.distinct >= _LEAST_SHARE * counts[-1].distinct:
            spread = risk_spread + normal.inv_cdf(_POWER) * math.sqrt(rate * (1 - rate))
            answers = max(fewest, (spread / (risk - rate)) ** 2)
            growth = min(growth, answers / each.distinct)
    if growth > _MOST_GROWTH:
        return None
    more = recorded * (max(growth, _LEAST_GROWTH) - 1)
    unit = 10 ** max(0, math.floor(math.log10(more)) - 1)  # two digits are all that it is good for
    return int(math.ceil(more / unit) * unit)
