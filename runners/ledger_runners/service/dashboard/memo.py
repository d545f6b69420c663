"""Slow figures are worked out once, off the request, so that no page waits long for one."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_AT_ONCE = 4


@dataclass
class _Work:
    stamp: Hashable
    future: Future[Any]
    earlier: Any


class Memo:
    """One value for each key, good for as long as its stamp stays the same."""

    def __init__(self, most_kept: int = 128) -> None:
        self._most_kept = most_kept
        self._work: OrderedDict[Hashable, _Work] = OrderedDict()
        self._lock = threading.Lock()
        self._turns = threading.Semaphore(_MOST_AT_ONCE)

    def get(
        self, key: Hashable, stamp: Hashable, compute: Callable[[], T], seconds: float
    ) -> tuple[T | None, bool]:
        """The value, and whether it is current. If time runs out, the last one there was."""
        with self._lock:
            work = self._work.get(key)
            # Work under way is never doubled, or a ledger that keeps growing would pile it up.
            if work is None or (work.future.done() and work.stamp != stamp):
                good = work is not None and not work.future.exception()
                work = _Work(stamp, Future(), work.future.result() if work and good else None)
                threading.Thread(target=self._do, args=(work, compute), daemon=True).start()
            self._work[key] = work
            self._work.move_to_end(key)
            if len(self._work) > self._most_kept:
                self._work.popitem(last=False)
        if not wait([work.future], max(seconds, 0)).done:
            return work.earlier, False
        if work.future.exception():  # it is reported once, and then tried again
            with self._lock:
                self._work.pop(key, None)
        return work.future.result(), work.stamp == stamp

    def _do(self, work: _Work, compute: Callable[[], Any]) -> None:
        try:
            with self._turns:
                work.future.set_result(compute())
            work.earlier = None
        except Exception as error:
            work.future.set_exception(error)


@dataclass(frozen=True)
class Memos:
    """Small figures, such as runs' states, are many and must not queue behind large ones."""

    large: Memo = field(default_factory=Memo)
    small: Memo = field(default_factory=lambda: Memo(most_kept=4096))
