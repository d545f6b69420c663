"""How every HTTP client here tries again: with growing waits, or as long as the server asks."""

import time
from collections.abc import Mapping
from datetime import UTC
from email.utils import parsedate_to_datetime

import tenacity

from ledger import Unavailable

LONGEST_RETRY_AFTER_SECONDS = 120


class TryAgain(Unavailable):
    """A fault that may pass. `seconds` is how long the server asked us to wait."""

    def __init__(self, cause: str, seconds: float = 0) -> None:
        super().__init__(cause)
        self.seconds = seconds


def retrying(retries: int, first_wait: float, longest_wait: float) -> tenacity.Retrying:
    """Call the result with a function and its arguments, to repeat it while it raises TryAgain.

    The last TryAgain is raised after `retries` more tries, or at once if the server asks for a
    wait of over two minutes. The waits double from `first_wait` to `longest_wait` seconds.
    """
    doubling = tenacity.wait_exponential(first_wait, longest_wait)
    jitter = tenacity.wait_random(0, first_wait)
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(_is_worth_waiting_for),
        stop=tenacity.stop_after_attempt(retries + 1),
        wait=lambda state: max(doubling(state), _asked_wait(state)) + jitter(state),
        reraise=True,
    )


def retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that a Retry-After header asks for, as a count or as a date. 0 without one."""
    text = headers.get("retry-after", "")
    try:
        seconds = float(text)
    except ValueError:
        try:
            date = parsedate_to_datetime(text)
        except (ValueError, OverflowError):
            return 0
        seconds = date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time()
    return seconds if seconds > 0 else 0


def _is_worth_waiting_for(error: BaseException) -> bool:
    return isinstance(error, TryAgain) and error.seconds <= LONGEST_RETRY_AFTER_SECONDS


def _asked_wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return error.seconds if isinstance(error, TryAgain) else 0
