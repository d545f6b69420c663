"""Worker processes that can be stopped and replaced, so that a hang or a crash costs one case.

A case is blamed only for what happened while it had its process to itself. Any other suspect is
run again, alone. Pebble and loky cannot take this module's place: docs/running.md says why.
"""

import selectors
import signal
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Any

from ledger import Conflict, InvalidInput, StoredAttempt, Unavailable
from ledger.inner import TrustGate
from ledger_runners.lanes.answers import failure
from ledger_runners.lanes.local import TICK_SECONDS, Done, Job
from ledger_runners.lanes.process import Order, Process, ending

_MOST_QUEUED = 512
_EXIT_SECONDS = 2  # for a composer's own clean-up, such as saving a cache
_KILLED_FROM_OUTSIDE = (-signal.SIGKILL, -signal.SIGTERM)


class _Worker:
    """`jobs` maps an index to its job and when its clock started, in the order sent."""

    def __init__(self, order: Order) -> None:
        self.process = Process(order)
        self.jobs: dict[int, tuple[Job, float]] = {}
        self.is_ready = self.has_suspect = False

    def start_clocks(self, jobs: list[Job]) -> None:
        now = time.monotonic()
        self.jobs |= {job[0]: (job, now) for job in jobs}


class Pool:
    """A Runner with up to `size` workers. Making one waits until the first has its composer."""

    def __init__(self, order: Order, size: int, timeout: float | None) -> None:
        self.gate: TrustGate | None = None
        self.settings, self.threads = "", 1
        self._order, self._size, self._timeout = order, size, timeout
        self._timed_out = failure("timeout", f"no answer within {timeout or 0:g} s")
        self._queue: deque[Job] = deque()
        self._suspects: deque[Job] = deque()
        self._killed_once: set[int] = set()
        self._answered, self._seconds = 0, 0.0
        self._workers = [_Worker(order)]
        try:
            while not self._workers[0].is_ready:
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
                self._start_worker()
            yield self._collect()

    def close(self) -> None:
        with ExitStack() as stops:
            while self._workers:
                worker = self._workers.pop()
                worker.process.hang_up()
                is_idle = worker.is_ready and not worker.jobs
                stops.callback(worker.process.stop, _EXIT_SECONDS if is_idle else 0)

    def _start_worker(self) -> None:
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
        answers_per_tick = TICK_SECONDS * self._answered / (self._seconds or 1)
        return 1 + int(min(answers_per_tick, self._answered / self._size, _MOST_QUEUED))

    def _feed(self, worker: _Worker) -> None:
        must_empty_first = worker.has_suspect or self._suspects or self._count_overdue(worker)
        if not worker.is_ready or (worker.jobs and must_empty_first):
            return
        worker.has_suspect = bool(self._suspects)
        if worker.has_suspect:
            jobs = [self._suspects.popleft()]
        else:
            room = min(self._room() - len(worker.jobs), len(self._queue))
            jobs = [self._queue.popleft() for _ in range(room)]
        if jobs:
            worker.start_clocks(jobs)
            worker.process.send(jobs)

    def _collect(self) -> Done:
        with selectors.PollSelector() as selector:
            for worker in self._workers:
                writing = selectors.EVENT_WRITE if worker.process.unsent else 0
                selector.register(worker.process, selectors.EVENT_READ | writing)
            selector.select(TICK_SECONDS)
        done: Done = []
        for worker in list(self._workers):
            status = worker.process.status  # read first: all that a dead one sent has then come
            for message in worker.process.receive():
                done += self._take(worker, message)
            if status is not None and not worker.is_ready:
                raise InvalidInput(f"cannot import the composer: {ending(status)}")
            if status is not None:
                is_sure = status not in _KILLED_FROM_OUTSIDE
                done += self._drop(worker, failure("crash", ending(status)), is_sure=is_sure)
            elif worker.jobs and self._count_overdue(worker) == min(len(worker.jobs), self.threads):
                done += self._drop(worker, self._timed_out, is_sure=True)
        return done

    def _take(self, worker: _Worker, message: Any) -> Done:
        if isinstance(message, BaseException):
            raise message
        if not worker.is_ready:
            worker.is_ready = True
            self.gate, self.settings, self.threads = message
            return []
        index, reply, seconds = message
        job, _ = worker.jobs.pop(index)
        self._answered += 1
        self._seconds += seconds
        if self._timeout is None:
            return [(index, reply)]
        if self.threads == 1:  # the next job in its queue starts only now
            worker.start_clocks([job for job, _ in islice(worker.jobs.values(), 1)])
        if seconds <= self._timeout or isinstance(reply, Unavailable):
            return [(index, reply)]
        if self.threads == 1 or worker.has_suspect:
            return [(index, self._timed_out)]
        self._suspects.append(job)  # a neighbour may have held it up
        return []

    def _count_overdue(self, worker: _Worker) -> int:
        if self._timeout is None:
            return 0
        limit = time.monotonic() - self._timeout - TICK_SECONDS
        return sum(started < limit for _, started in islice(worker.jobs.values(), self.threads))

    def _drop(self, worker: _Worker, fault: StoredAttempt, *, is_sure: bool) -> Done:
        """`is_sure` is false for a death that may have come from outside, unless it recurs."""
        self._workers.remove(worker)
        worker.process.stop()
        jobs = [job for job, _ in worker.jobs.values()]
        running, unstarted = jobs[: self.threads], jobs[self.threads :]
        self._queue.extendleft(reversed(unstarted))
        indexes = [job[0] for job in running]
        if len(indexes) == 1 and (is_sure or indexes[0] in self._killed_once):
            return [(indexes[0], fault)]
        if not is_sure:
            self._killed_once.update(indexes)
        self._suspects += running
        return []
