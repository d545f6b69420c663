"""Stopping a process: work under way gets a while to finish, and is then interrupted."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ledger import Unavailable

GRACE_SECONDS = 10


class Drain:
    def __init__(self, grace_seconds: float = GRACE_SECONDS) -> None:
        self._grace_seconds = grace_seconds
        self._deadline: float | None = None

    @property
    def begun(self) -> bool:
        return self._deadline is not None

    def begin(self) -> None:
        """Takes no lock, so a signal handler may call it."""
        self._deadline = self._deadline or time.monotonic() + self._grace_seconds

    def check(self, done: int = 0, total: int = 0) -> None:
        """The `progress` of a long job, which it ends between two batches."""
        if self._deadline is not None and time.monotonic() >= self._deadline:
            raise Unavailable("interrupted, because the service was told to stop")

    def wait(self) -> None:
        while not self.begun:
            time.sleep(0.1)

    @contextmanager
    def on_signals(self) -> Iterator[None]:
        """Meanwhile SIGINT and SIGTERM begin the drain, and no longer end the process."""
        is_main = threading.current_thread() is threading.main_thread()
        numbers = (signal.SIGINT, signal.SIGTERM) if is_main else ()
        before = {number: signal.signal(number, lambda *_: self.begin()) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
