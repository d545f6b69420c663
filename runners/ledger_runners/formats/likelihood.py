"""A model's confidence in its answer, from the log-probabilities of its tokens."""

import math
import re
from collections.abc import Sequence
from statistics import fmean
from typing import TypeAlias

Logprobs: TypeAlias = Sequence[tuple[str, float | None]]

_LOWEST_LOGPROB = -100.0  # servers write "impossible" as null, -Infinity or -9999


def likelihood(logprobs: Logprobs, answer: str) -> float:
    """The probability of the tokens where the answer is last written, or else the mean token's."""
    text = "".join(token for token, _ in logprobs)
    spelling = ",?".join(map(re.escape, answer))  # 1250 may be written 1,250
    written = rf"(?<!\w)(?<!\d[.,]){spelling}(?!\w|[.,]\d)"
    places = list(re.finditer(written, text)) or list(re.finditer(written, text, re.IGNORECASE))
    if not places:
        return math.exp(mean_logprob(logprobs))
    total, start = 0.0, 0
    for token, logprob in logprobs:
        end = start + len(token)
        if start < places[-1].end() and end > places[-1].start():
            total += _bounded(logprob)
        start = end
    return math.exp(total)


def mean_logprob(logprobs: Logprobs) -> float:
    """Over at least one token. It is finite, whatever the server sent."""
    return fmean(_bounded(logprob) for _, logprob in logprobs)


def _bounded(logprob: float | None) -> float:
    if logprob is None or math.isnan(logprob):
        return _LOWEST_LOGPROB
    return min(max(logprob, _LOWEST_LOGPROB), 0)
