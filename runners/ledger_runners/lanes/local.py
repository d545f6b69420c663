"""Calling the composer in this process, and what every way to run one has in common."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Protocol, TypeAlias

from ledger import Unavailable
from ledger.inner import Kind, TrustGate
from ledger_runners.lanes.answers import Reply
from ledger_runners.lanes.calling import Caller, Composer
from ledger_runners.lanes.loading import load
from ledger_runners.lanes.trust import unwrap
from ledger_runners.lanes.versions import settings_of

Job: TypeAlias = tuple[int, str, Kind]  # a case's place in the suite, its question and its kind
Done: TypeAlias = list[tuple[int, Reply | Unavailable]]

TICK_SECONDS = 0.1


class Runner(Protocol):
    """A loaded composer."""

    gate: TrustGate | None  # the one that it came wrapped in, which is not applied
    settings: str  # the part of its version that only loading it shows

    def attempts(self, jobs: Iterator[Job]) -> Iterator[Done]:
        """One reply or outage for each job, in any order, reading only a little ahead.

        While it waits it yields an empty list now and then, so that the caller can save its work.
        """

    def close(self) -> None:
        """Ends its threads and processes."""


class Local:
    """A Runner in this process."""

    def __init__(self, composer: str | Composer, threads: int | None) -> None:
        function, self.gate = unwrap(load(composer))
        self.settings = settings_of(composer, function)
        self._call = Caller(function, threads)

    def attempts(self, jobs: Iterator[Job]) -> Iterator[Done]:
        if self._call.threads > 1:
            return self._in_threads(jobs)
        return ([(index, self._call(question, kind))] for index, question, kind in jobs)

    def close(self) -> None:
        self._call.close()

    def _in_threads(self, jobs: Iterator[Job]) -> Iterator[Done]:
        running: dict[Future[Reply | Unavailable], int] = {}
        threads = ThreadPoolExecutor(self._call.threads)
        try:
            while True:
                for index, question, kind in islice(jobs, self._call.threads - len(running)):
                    running[threads.submit(self._call, question, kind)] = index
                if not running:
                    return
                finished = wait(running, TICK_SECONDS, FIRST_COMPLETED).done
                yield [(running.pop(each), each.result()) for each in finished]
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
