"""Whether a wrong rate has passed a risk: Page's cumulative sum, against three higher rates.

Each sum gains at a wrong answer and loses at a right one, by the log of how much likelier the
higher rate makes that. It never falls below zero, so a clean past earns no credit. It is judged
after every answer, so looking often adds no false alarm.
"""

import math
from functools import lru_cache
from typing import TypeAlias

Sums: TypeAlias = tuple[int, int, int]  # in thousandths, so that every platform agrees

CALM: Sums = (0, 0, 0)
_ODDS_RATIOS = (1.5, 3, 8)  # a slight rise, a clear one, and a collapse
_THRESHOLD = 10_000
# Two histories that reach this are the same from then on, which bounds what a late label costs.
_CEILING = 2 * _THRESHOLD


def next_sums(sums: Sums, wrong: bool, risk: float) -> Sums:
    """The sums after one more answer."""
    steps = _steps(risk, wrong)
    slight, clear, collapse = (
        min(max(old + step, 0), _CEILING) for old, step in zip(sums, steps, strict=True)
    )
    return slight, clear, collapse


def is_alarming(sums: Sums) -> bool:
    """Whether the evidence for a higher rate is now strong."""
    return max(sums) >= _THRESHOLD


@lru_cache(maxsize=256)
def _steps(risk: float, wrong: bool) -> list[int]:
    higher = [ratio * risk / (1 - risk + ratio * risk) for ratio in _ODDS_RATIOS]
    likelier = [rate / risk if wrong else (1 - rate) / (1 - risk) for rate in higher]
    return [math.floor(1000 * math.log(each)) for each in likelier]
