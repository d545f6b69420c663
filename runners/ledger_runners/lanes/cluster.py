"""Running on a Dask cluster. Each task hands its cases to a worker process, as a local run does."""

import os
import pickle
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any

from ledger import InvalidInput, LedgerError, Unavailable
from ledger.inner import TrustGate
from ledger_runners.lanes.calling import describe
from ledger_runners.lanes.config import LaneConfig
from ledger_runners.lanes.local import TICK_SECONDS, Done, Job
from ledger_runners.lanes.pool import Pool
from ledger_runners.lanes.process import Order, order_for
from ledger_runners.lanes.sources import BUILT_IN_FOLDER
from ledger_runners.lanes.versions import digest_files, files_of

try:
    import distributed
except ImportError:
    raise InvalidInput("--dask needs the extra: pip install 'cue-ledger[dask]'") from None

_WAIT_FOR_WORKERS_SECONDS = 30
_TASK_SECONDS = 0.5
_MOST_CASES_PER_TASK = 1000
_IDLE_SECONDS = 10
_dask: Any = distributed  # its functions have no annotations


@dataclass(frozen=True)
class Parcel:
    """An order, with its files for a machine that lacks them."""

    token: str
    order: Order
    contents: dict[str, bytes]
    timeout: float | None


class Cluster:
    """A Runner on the Dask cluster at `config.dask`. Raises Unavailable if it cannot be used."""

    def __init__(self, config: LaneConfig) -> None:
        order = order_for(config)
        own = [name for name in order.files if not name.startswith(BUILT_IN_FOLDER)]
        contents = {name: order.files[name].read_bytes() for name in own}
        parcel = Parcel(secrets.token_hex(8), order, contents, config.timeout)
        self._token = parcel.token
        with _as_unavailable("cannot reach the Dask scheduler"), ExitStack() as stack:
            self._client = _dask.Client(config.dask, set_as_default=False)
            stack.callback(self.close)
            self._wait_for_workers()
            # A task, not scattered data: Dask can make it again when its worker is lost.
            self._parcel = self._client.submit(pickle.loads, pickle.dumps(parcel), pure=False)
            self.gate: TrustGate | None
            greeting = self._client.submit(_greet, self._parcel).result()
            self.gate, self.settings, self._threads = greeting
            stack.pop_all()

    def attempts(self, jobs: Iterator[Job]) -> Iterator[Done]:
        running: set[Any] = set()
        finished: SimpleQueue[Any] = SimpleQueue()
        size, slots, counted = self._threads, 0, 0.0
        with _as_unavailable("the Dask cluster failed"):
            while True:
                if time.monotonic() > counted + 1:  # workers come and go
                    slots, counted = sum(self._client.nthreads().values()), time.monotonic()
                while len(running) <= 2 * slots and (chunk := list(islice(jobs, size))):
                    task = self._client.submit(_answer, self._parcel, _Jobs(chunk), pure=False)
                    task.add_done_callback(finished.put)
                    running.add(task)
                if not running:
                    return
                try:
                    task = finished.get(timeout=TICK_SECONDS)
                except Empty:
                    yield []
                    continue
                running.remove(task)
                done, seconds = task.result()
                fits = int(len(done) * min(_TASK_SECONDS / seconds, 2))
                size = max(self._threads, min(fits, _MOST_CASES_PER_TASK))
                yield done

    def close(self) -> None:
        with suppress(Exception):  # what is not released now is, once it has been idle a while
            self._client.run(_release, self._token, wait=True, on_error="ignore")
        self._client.close()

    def _wait_for_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS_SECONDS)
        except TimeoutError:
            raise Unavailable("the Dask cluster has no workers") from None


class _Jobs:
    """Opaque to Dask, which would search a list of tuples for tasks and keys."""

    def __init__(self, jobs: list[Job]) -> None:
        self.jobs = jobs


@contextmanager
def _as_unavailable(what: str) -> Iterator[None]:
    try:
        yield
    except LedgerError:
        raise
    except Exception as error:
        raise Unavailable(f"{what}: {describe(error)}") from None


# The rest runs on the cluster.


class IdlePool:
    """A pool that waits for the run's next task, so that the composer is loaded once."""

    def __init__(self, parcel: Parcel) -> None:
        self.token = parcel.token
        self.expiry = threading.Timer(0, self.expire)
        with ExitStack() as stack:
            order = _in_place(parcel.order) or _unpacked(parcel, stack)
            self.pool = stack.enter_context(closing(Pool(order, 1, parcel.timeout)))
            self.close = stack.pop_all().close

    def put_back(self) -> None:
        self.expiry = threading.Timer(_IDLE_SECONDS, self.expire)
        self.expiry.daemon = True
        _idle.append(self)
        self.expiry.start()

    def take(self) -> bool:
        """True for the one thread that gets it."""
        try:
            _idle.remove(self)
        except ValueError:
            return False
        self.expiry.cancel()
        return True

    def expire(self) -> None:
        if self.take():
            self.close()


_idle: list[IdlePool] = []


@contextmanager
def _pool(parcel: Parcel) -> Iterator[Pool]:
    free = (each for each in list(_idle) if each.token == parcel.token and each.take())
    idle = next(free, None) or IdlePool(parcel)
    try:
        yield idle.pool
    except BaseException:
        idle.close()
        raise
    idle.put_back()


def _greet(parcel: Parcel) -> tuple[TrustGate | None, str, int]:
    with _pool(parcel) as pool:
        return pool.gate, pool.settings, pool.threads


def _answer(parcel: Parcel, chunk: _Jobs) -> tuple[Done, float]:
    with _pool(parcel) as pool:
        start = time.monotonic()
        done = [each for some in pool.attempts(iter(chunk.jobs)) for each in some]
        return done, time.monotonic() - start


def _release(token: str) -> None:
    for each in list(_idle):
        if each.token == token:
            each.expire()


def _in_place(order: Order) -> Order | None:
    """Where this machine has the very same files, the composer runs as it would at home."""
    files = _with_own_built_ins(order.files)
    roots = [str(file.parents[name.count("/")]) for name, file in files.items()]
    here = order._replace(files=files, path=[root for root in order.path if root in roots])
    return here if os.path.isdir(order.folder) and here.is_unchanged() else None


def _unpacked(parcel: Parcel, stack: ExitStack) -> Order:
    folder = stack.enter_context(TemporaryDirectory(dir=_dask.get_worker().local_directory))
    files = _with_own_built_ins({name: Path(folder, name) for name in parcel.order.files})
    for name, content in parcel.contents.items():
        files[name].parent.mkdir(parents=True, exist_ok=True)
        files[name].write_bytes(content)
    if digest_files(files) != parcel.order.digest:
        raise Unavailable("a Dask worker has another release of cue-ledger's built-in composers")
    return parcel.order._replace(folder=folder, path=[folder], files=files)


def _with_own_built_ins(files: dict[str, Path]) -> dict[str, Path]:
    others = {name: file for name, file in files.items() if not name.startswith(BUILT_IN_FOLDER)}
    return others if len(others) == len(files) else others | files_of("reader")
