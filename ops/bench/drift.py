"""How often the drift alarm is false, and how soon it is true, by simulation at a risk of 5%."""

import random
from collections.abc import Iterable, Iterator
from statistics import median

from ledger.domain.cusum import CALM, is_alarming, next_sums

HEADERS = ("stream", "result")


def labels_until_alarm(wrongs: Iterable[bool]) -> int | None:
    """None if there is no alarm."""
    sums = CALM
    for count, wrong in enumerate(wrongs, 1):
        sums = next_sums(sums, wrong, 0.05)
        if is_alarming(sums):
            return count
    return None


def simulate(streams: int) -> tuple[int, float, int]:
    """The false alarms, the median delay after a rise, and the delay when all are wrong."""
    chance = random.Random(0).random

    def alarm(*stretches: tuple[int, float]) -> int:
        wrongs = (chance() < rate for count, rate in stretches for _ in range(count))
        return labels_until_alarm(wrongs) or 0

    false_alarms = sum(alarm((10_000, 0.05)) > 0 for _ in range(streams))
    delay = median(alarm((2000, 0.03), (10_000, 0.15)) - 2000 for _ in range(streams))
    return false_alarms, delay, alarm((1500, 0), (100, 1)) - 1500


def measure() -> Iterator[tuple[str, str]]:
    false_alarms, delay, all_wrong = simulate(1000)
    yield "10,000 answers at 5%", f"{false_alarms} of 1,000 streams alarm"
    yield "2,000 at 3%, and then 15%", f"caught after a median of {delay:g} labels"
    yield "1,500 right, and then all wrong", f"caught after {all_wrong} labels"
