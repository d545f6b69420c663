"""Worker processes that can be stopped and replaced, so that a hang or a crash costs one case.

A case is blamed only for what happened while it had its process to itself. Any other suspect is
run again, alone.
"""

import selectors
import signal
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Any

from ledger.domain.errors import Conflict, InvalidInput
from ledger.domain.events import StoredAttempt
from ledger_runners.lanes.calling import failure
from ledger_runners.lanes.gate import Gate
from ledger_runners.lanes.local import TICK_SECONDS, Done, Job
from ledger_runners.lanes.process import Order, Process, ending

_MOST_QUEUED = 512
_EXIT_SECONDS = 2  # for a composer's own clean-up, such as saving a cache
_FROM_OUTSIDE = (-signal.SIGKILL, -signal.SIGTERM)


class _Worker:
    """`jobs` maps an index to its question and when its clock started, in the order sent."""

    def __init__(self, order: Order) -> None:
        self.process = Process(order)
        self.jobs: dict[int, tuple[str, float]] = {}
        self.ready = self.alone = False


class Pool:
    def __init__(self, order: Order, size: int, timeout: float | None) -> None:
        self.gate: Gate | None = None
        self.threads = 1
        self._order, self._size, self._timeout = order, size, timeout
        self._late = failure("timeout", f"no answer within {timeout or 0:g} s")
        self._queue: deque[Job] = deque()
        self._suspects: deque[Job] = deque()
        self._killed: set[int] = set()
        self._answered, self._seconds = 0, 0.0
        self._workers = [_Worker(order)]
        try:
            while not self._workers[0].ready:
                self._collect()
        except BaseException:
            self.close()
            raise

    def attempts(self, jobs: Iterator[Job]) -> Iterator[Done]:
        while True:
            self._queue += islice(jobs, max(self._size * self._room() - len(self._queue), 0))
            waiting = len(self._queue) + len(self._suspects)
            if not waiting and not any(worker.jobs for worker in self._workers):
                return
            for worker in self._workers:
                self._feed(worker)
            for _ in range(min(self._size - len(self._workers), waiting)):
                self._start()
            yield self._collect()

    def close(self) -> None:
        with ExitStack() as stops:
            while self._workers:
                worker = self._workers.pop()
                worker.process.hang_up()
                is_idle = worker.ready and not worker.jobs
                stops.callback(worker.process.stop, _EXIT_SECONDS * is_idle)

    def _start(self) -> None:
        if not (self._order.may_change or self._order.is_unchanged()):
            raise Conflict(
                "the composer's source changed during the run, and a new worker would mix two "
                "versions; undo the edit and resume, or start a new run"
            )
        self._workers.append(_Worker(self._order))

    def _room(self) -> int:
        """How many jobs a worker may hold: a tick's worth, so that slow ones are shared out."""
        if self.threads > 1:
            return self.threads
        quick = TICK_SECONDS * self._answered / (self._seconds or 1)
        return 1 + int(min(quick, self._answered / self._size, _MOST_QUEUED))

    def _feed(self, worker: _Worker) -> None:
        if not worker.ready or (worker.jobs and (worker.alone or self._suspects)):
            return
        worker.alone = bool(self._suspects)
        if worker.alone:
            jobs = [self._suspects.popleft()]
        elif self._overdue(worker):
            return
        else:
            room = min(self._room() - len(worker.jobs), len(self._queue))
            jobs = [self._queue.popleft() for _ in range(room)]
        if jobs:
            worker.jobs |= {index: (question, time.monotonic()) for index, question in jobs}
            worker.process.send(jobs)

    def _collect(self) -> Done:
        with selectors.PollSelector() as selector:
            for worker in self._workers:
                writing = selectors.EVENT_WRITE * bool(worker.process.unsent)
                selector.register(worker.process, selectors.EVENT_READ | writing)
            selector.select(TICK_SECONDS)
        done: Done = []
        for worker in list(self._workers):
            status = worker.process.status  # read first: all that a dead one sent has then come
            for message in worker.process.receive():
                done += self._take(worker, message)
            if status is not None and not worker.ready:
                raise InvalidInput(f"cannot import the composer: {ending(status)}")
            if status is not None:
                is_sure = status not in _FROM_OUTSIDE
                done += self._drop(worker, failure("crash", ending(status)), is_sure=is_sure)
            elif worker.jobs and self._overdue(worker) == len(self._running(worker)):
                done += self._drop(worker, self._late, is_sure=True)
        return done

    def _take(self, worker: _Worker, message: Any) -> Done:
        if isinstance(message, BaseException):
            raise message
        if not worker.ready:
            worker.ready, (self.gate, self.threads) = True, message
            return []
        index, attempt, seconds = message
        question, _ = worker.jobs.pop(index)
        self._answered, self._seconds = self._answered + 1, self._seconds + seconds
        if self.threads == 1:
            worker.jobs |= {at: (text, time.monotonic()) for at, text in self._running(worker)}
        if self._timeout is None or seconds <= self._timeout:
            return [(index, attempt)]
        if self.threads == 1 or worker.alone:
            return [(index, self._late)]
        self._suspects.append((index, question))  # a neighbour may have held it up
        return []

    def _running(self, worker: _Worker) -> list[Job]:
        return [(at, text) for at, (text, _) in islice(worker.jobs.items(), self.threads)]

    def _overdue(self, worker: _Worker) -> int:
        if self._timeout is None:
            return 0
        limit = time.monotonic() - self._timeout - TICK_SECONDS
        return sum(worker.jobs[index][1] < limit for index, _ in self._running(worker))

    def _drop(self, worker: _Worker, fault: StoredAttempt, *, is_sure: bool) -> Done:
        """`is_sure` is false for a death that may have come from outside, unless it recurs."""
        self._workers.remove(worker)
        worker.process.stop()
        running = self._running(worker)
        unstarted = [(at, text) for at, (text, _) in worker.jobs.items()][len(running) :]
        self._queue.extendleft(reversed(unstarted))
        if len(running) == 1 and (is_sure or running[0][0] in self._killed):
            return [(running[0][0], fault)]
        if not is_sure:
            self._killed.update(index for index, _ in running)
        self._suspects += running
        return []
