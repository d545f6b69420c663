"""Stopping a process: work under way gets a while to finish, and is then interrupted."""

import logging
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ledger import Unavailable

_log = logging.getLogger("ledger.scheduler")
_TIDYING_SECONDS = 2


class Drain:
    """Once it begins, long jobs get `grace_seconds` to finish, and requests twice that."""

    def __init__(self, grace_seconds: float = 10) -> None:
        self._grace_seconds = grace_seconds
        self.request_seconds = 2 * grace_seconds
        self._began: float | None = None

    @property
    def begun(self) -> bool:
        """Whether the process has been told to stop."""
        return self._began is not None

    def begin(self) -> None:
        """Start to stop. It takes no lock, so a signal handler may call it."""
        self._began = self._began or time.monotonic()

    def check(self, done: int = 0, total: int = 0) -> None:
        """The `progress` of a long job. Raises Unavailable when the job's time is up."""
        if self._began is not None and time.monotonic() >= self._began + self._grace_seconds:
            raise Unavailable("interrupted, because the service was told to stop")

    def wait(self) -> None:
        """Return when it has begun."""
        while not self.begun:
            time.sleep(0.1)

    @contextmanager
    def on_signals(self) -> Iterator[None]:
        """Inside this, SIGINT and SIGTERM begin the drain instead of ending the process."""
        is_main = threading.current_thread() is threading.main_thread()
        numbers = (signal.SIGINT, signal.SIGTERM) if is_main else ()
        before = {number: signal.signal(number, lambda *_: self.begin()) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """End the process if this block outlasts the drain.

        Nothing can interrupt a thread that waits for a silent database. Ending the process loses
        nothing, since only committed writes have been answered.
        """
        left = threading.Event()

        def end_if_overdue() -> None:
            self.wait()
            if not left.wait(self.request_seconds + _TIDYING_SECONDS):
                _log.warning("stopped", extra={"error": "some work did not end, and was abandoned"})
                os._exit(0)

        threading.Thread(target=end_if_overdue, daemon=True).start()
        try:
            yield
        finally:
            left.set()
            self.begin()
