"""Finding the lowest threshold that meets a risk, without paying for each one that is tried.

Thresholds are tested from high to low, in an order that the wrongs have no say in. A test that
passes hands its level on to the next, and one that fails loses it. The level is put in at three
starting points, so that one unlucky stretch does not end the search. This is the fallback
procedure, a form of fixed-sequence testing: the chance that any passing threshold breaks the risk
is at most the sum of the levels put in.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from statistics import NormalDist
from typing import NamedTuple

from ledger.inner import binomial_cdf, clean_answers_needed
from ledger_runners.analysis.counting import Counts, counts_at

# Each start's place and its share of the level. A place runs on a log scale, from 0 at the fewest
# answers that could pass to 1 at all of them.
_STARTS = ((0.2, 0.12), (0.5, 0.82), (0.85, 0.06))
_SHARE_PER_STEP = 0.004  # with many answers, finer steps would add time and no coverage


class Goal(NamedTuple):
    """With `confidence`, at most `risk` of the answers are wrong."""

    risk: float
    confidence: float


class Passed(NamedTuple):
    """A threshold that passed its test, and the bound on its wrong rate."""

    counts: Counts
    bound: float


def lowest_passing(
    counts: Sequence[Counts], goal: Goal, seen: Sequence[Counts] = ()
) -> Passed | None:
    """The threshold with most coverage that is shown to meet the goal, if there is one.

    Args:
        counts: The sweep of the certifying answers.
        goal: What to show.
        seen: The sweep of all the recorded answers. A threshold that breaks the risk there fails.
    """
    sizes = [each.distinct for each in counts]
    alpha = 1 - goal.confidence
    fewest = clean_answers_needed(goal.risk, goal.confidence)
    if not sizes or sizes[-1] < fewest:
        return None
    shares: dict[int, float] = {}
    for place, share in _STARTS:
        size = fewest * (sizes[-1] / fewest) ** place
        # A start is of no use where even a run with no wrong would fail at its level.
        least = min(clean_answers_needed(goal.risk, 1 - alpha * share), sizes[-1])
        steps = _steps(goal.risk, alpha * share, sizes[-1])
        step = steps[max(0, bisect_right(steps, size) - 1)]
        index = max(bisect_right(sizes, step) - 1, bisect_left(sizes, least))
        shares[index] = shares.get(index, 0) + share

    best, level, index = None, 0.0, min(shares)
    while index < len(counts):
        level = round(level + alpha * shares.pop(index, 0), 15)
        here, next_start = counts[index], min(shares, default=len(counts))
        seen_rate = counts_at(seen, here.threshold).wrong_rate
        if here.p_value(goal.risk) <= level and seen_rate <= goal.risk:
            best = here, level, seen_rate
            index = min(_next_index(sizes, index, _steps(goal.risk, level, sizes[-1])), next_start)
        else:
            level, index = 0.0, next_start
    if best is None:
        return None
    here, level, seen_rate = best
    return Passed(here, min(goal.risk, max(here.bound(1 - level), round(seen_rate, 9))))


def forecast(chances_wrong: Sequence[float], answers: int, goal: Goal) -> float:
    """About how many of `answers` new answers would be certified, to compare scores by.

    `chances_wrong` is a sample of other answers, the best-scored first.
    """
    if not chances_wrong:
        return 0.0
    alpha, normal = 1 - goal.confidence, NormalDist()
    totals = list(accumulate(chances_wrong))
    expected, best_chance = 0.0, 0.0
    steps = _steps(goal.risk, alpha, answers)
    for previous, size in reversed(list(pairwise((0, *steps)))):
        sampled = math.ceil(len(totals) * size / answers)
        # Half a wrong is added, since a short clean stretch is no promise.
        rate = (totals[sampled - 1] + 0.5) / (sampled + 1)
        allowed = size * goal.risk + normal.inv_cdf(alpha) * math.sqrt(size * goal.risk)
        spread = math.sqrt(size * rate * (1 - rate) * (1 + size / sampled))
        best_chance = max(best_chance, normal.cdf((allowed - size * rate) / spread))
        expected += best_chance * (size - previous)
    return expected


def _next_index(sizes: Sequence[int], index: int, steps: Sequence[int]) -> int:
    """The next threshold to test. Tied scores move a step back to where their tie begins."""
    if index == len(sizes) - 1:
        return len(sizes)
    step = steps[bisect_left(steps, sizes[index + 1])]
    return bisect_right(sizes, step) - 1


@lru_cache(maxsize=256)
def _steps(risk: float, level: float, most: int) -> tuple[int, ...]:
    """The counts of answers at which one more wrong can be borne, ending with `most`.

    A test at any count between two of them would add a chance to fail, and bear no more wrongs.
    """
    steps: list[int] = []
    wrong, size = 0, 0
    while size < most:
        size += bisect_left(
            range(size, most), True, key=lambda n: binomial_cdf(wrong, n, risk) <= level
        )
        steps.append(size)
        wrong += max(1, int(most * risk * _SHARE_PER_STEP))
    return tuple(steps)
