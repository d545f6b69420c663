"""Whether a rebuild is owed, judged from the history that all processes share.

A tick is claimed by writing its time to a unique column. A retry claims that time plus one
microsecond for each try before it, so exactly one process makes each retry too.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from ledger.store.rebuilds import Rebuild

_NEXT_TRY = timedelta(microseconds=1)
_SAME_TICK = timedelta(seconds=1)  # no schedule is finer
_SLOWEST_EVENT = timedelta(milliseconds=1)
_MOST_DOUBLINGS = 7


def owed(
    tick: datetime, now: datetime, history: Iterable[Rebuild], events: int, retry: timedelta
) -> datetime | None:
    """The time to claim for `tick`, or None if it is done, or not yet to be tried again.

    A killed rebuild cannot say so. It counts as dead after `retry` and a millisecond for each
    event. If it was only slow, the cost is one needless rebuild.
    """
    tries = {r.tick: r for r in history if r.tick and tick <= r.tick < tick + _SAME_TICK}
    if not tries:
        return tick
    if any(each.status in ("switched", "superseded") for each in tries.values()):
        return None
    claimed = max(tries)
    last = tries[claimed]
    wait = retry if last.finished else retry + events * _SLOWEST_EVENT
    wait *= 2 ** min((claimed - tick) // _NEXT_TRY, _MOST_DOUBLINGS)
    if now < (last.finished or last.started) + wait:
        return None
    return claimed + _NEXT_TRY
