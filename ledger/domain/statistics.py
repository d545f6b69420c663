"""The statistics that the ledger quotes. SciPy checks them in the tests."""

import math


def wilson(correct: int, total: int, z: float) -> tuple[float, float]:
    """The Wilson score interval, rounded to 9 places so that every platform agrees."""
    if not total:
        return 0.0, 1.0
    rate, spread = correct / total, z * z / total
    middle = rate + spread / 2
    half = z * math.sqrt((rate * (1 - rate) + spread / 4) / total)
    low, high = (middle - half) / (1 + spread), (middle + half) / (1 + spread)
    return round(max(0.0, low), 9), round(min(1.0, high), 9)


def binomial_cdf(hits: int, total: int, rate: float) -> float:
    """P(X <= hits), for 0 < rate < 1. Sums outward from `hits`, away from the mode."""
    if hits < 0 or hits >= total:
        return float(hits >= total)
    if hits > total * rate:
        return 1 - binomial_cdf(total - hits - 1, total, 1 - rate)
    ways = _log_choose(total, hits)
    term = tail = math.exp(ways + hits * math.log(rate) + (total - hits) * math.log1p(-rate))
    for k in range(hits, 0, -1):
        term *= k * (1 - rate) / ((total - k + 1) * rate)
        tail += term
        if term < tail * 1e-16:
            break
    return tail


def upper_bound(wrong: int, total: int, confidence: float = 0.95) -> float:
    """The one-sided Clopper-Pearson bound on a rate."""
    if wrong >= total:
        return 1.0
    low, high = 0.0, 1.0
    for _ in range(42):
        middle = (low + high) / 2
        if binomial_cdf(wrong, total, middle) > 1 - confidence:
            low = middle
        else:
            high = middle
    return round(high, 9)


def clean_answers_needed(rate: float, confidence: float = 0.95) -> int:
    """How many answers, none wrong, bound the wrong rate by `rate`."""
    return math.ceil(math.log1p(-confidence) / math.log1p(-rate))


def fisher_tail(hits: int, drawn: int, marked: int, total: int) -> float:
    """P(X >= hits), where X counts the marked among `drawn` taken at random from `total`."""
    if hits <= max(0, drawn + marked - total):
        return 1.0
    if hits > min(drawn, marked):
        return 0.0
    if hits * total < drawn * marked:  # sum outward, away from the mode
        return 1 - fisher_tail(drawn - hits + 1, drawn, total - marked, total)
    unmarked = total - marked
    ways = _log_choose(marked, hits) + _log_choose(unmarked, drawn - hits)
    term = tail = math.exp(ways - _log_choose(total, drawn))
    for k in range(hits, min(drawn, marked)):
        term *= (marked - k) * (drawn - k) / ((k + 1) * (unmarked - drawn + k + 1))
        tail += term
        if term <= tail * 1e-16:
            break
    return min(tail, 1.0)


def mcnemar(lost: int, gained: int) -> float:
    """The exact two-sided p-value for paired changes."""
    return min(1.0, 2 * binomial_cdf(min(lost, gained), lost + gained, 0.5))


def _log_choose(total: int, chosen: int) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)
