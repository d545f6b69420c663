"""A second process for heavy work, which in a thread would hold up every request.

The service sends a function down the process's stdin. Log records, progress and the outcome come
back on its stdout. It ends when its stdin closes, so it never outlives the service.
"""

import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from logging.handlers import QueueHandler
from typing import IO, Any, Protocol, TypeVar, cast

from ledger import Conflict, InvalidInput, Ledger, NotFound, ProjectorHalted, Unavailable
from ledger.inner import Progress, database_of

Result_co = TypeVar("Result_co", covariant=True)
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import main; main()"
_ERRORS = (InvalidInput, NotFound, Conflict, ProjectorHalted, Unavailable)
_IDLE_SECONDS = 60  # after that its memory is given back


class Work(Protocol[Result_co]):
    """A function that can be pickled, such as a `partial` of a method of Ledger."""

    def __call__(self, ledger: Ledger, /, *, progress: Progress) -> Result_co: ...


class SideProcess:
    """Does one piece of work at a time on the same ledger. It starts when it is first needed."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()
        self._idle: threading.Timer | None = None

    def run(self, work: Work[Result_co], progress: Progress) -> Result_co:
        """Give the work's result, or raise its error.

        An error that `progress` raises here is raised inside the work. If the process dies, that
        is Unavailable.
        """
        while not self._turn.acquire(timeout=1):
            progress(0, 0)
        try:
            if self._idle:
                self._idle.cancel()
            return cast(Result_co, self._converse(work, progress))
        finally:
            self._idle = threading.Timer(_IDLE_SECONDS, self.close)
            self._idle.daemon = True
            self._idle.start()
            self._turn.release()

    def ask(self, question: Callable[[Ledger], Result_co], progress: Progress) -> Result_co:
        """The same for work that reports no progress. `progress` is called while it queues."""
        return self.run(partial(_without_progress, question), progress)

    def close(self) -> None:
        """End the process, unless it is at work."""
        if self._turn.acquire(blocking=False):
            try:
                if self._idle:
                    self._idle.cancel()
                self._stop()
            finally:
                self._turn.release()

    def _converse(self, work: Work[object], progress: Progress) -> object:
        process = self._started()
        assert process.stdin and process.stdout
        try:
            _send(process.stdin, (database_of(self._ledger).address, work))
            while True:
                kind, content = pickle.load(process.stdout)
                if kind == "log":
                    _log_here(content)
                elif kind == "progress":
                    _send(process.stdin, _error_from(progress, *content))
                else:
                    break
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop()
            raise Unavailable(f"the work's process died, with status {process.wait()}") from None
        if kind == "error":
            raise content
        return content

    def _started(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self._stop()
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the service
            )
        return self._process

    def _stop(self) -> None:
        if self._process:
            with suppress(BrokenPipeError), self._process:  # leaving it closes the pipes, and waits
                self._process.kill()
            self._process = None


def _without_progress(
    question: Callable[[Ledger], Result_co], ledger: Ledger, *, progress: Progress
) -> Result_co:
    progress(0, 0)
    return question(ledger)


def _error_from(progress: Progress, done: int, total: int) -> Exception | None:
    try:
        progress(done, total)
    except Exception as error:
        return _portable(error)
    return None


def _log_here(record: logging.LogRecord) -> None:
    logger = logging.getLogger(record.name)
    if logger.isEnabledFor(record.levelno):
        logger.handle(record)


def _portable(error: Exception) -> Exception:
    """The same error as one that is sure to be unpickled."""
    for kind in _ERRORS:
        if isinstance(error, kind):
            return kind(str(error))
    return RuntimeError("".join(traceback.format_exception(error)))


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


class _Service(QueueHandler):
    """The service as the side process sees it, and the handler of that process's log."""

    def __init__(self) -> None:
        self.received: queue.Queue[Any] = queue.Queue()
        super().__init__(self.received)
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # a stray print must not get into the messages
        self._sending = threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()

    def tell(self, kind: str, content: object) -> None:
        with self._sending, suppress(BrokenPipeError):
            _send(self._pipe, (kind, content))

    def enqueue(self, record: logging.LogRecord) -> None:
        self.tell("log", record)

    def progress(self, done: int, total: int) -> None:
        self.tell("progress", (done, total))
        if error := self.received.get():
            raise error

    def _listen(self) -> None:
        try:
            with open(0, "rb", closefd=False) as pipe:
                while True:
                    self.received.put(pickle.load(pipe))
        finally:
            os._exit(0)


def main() -> None:
    """The side process's program."""
    # systemd signals every process of a unit, and it is the service that decides when to stop.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    service = _Service()
    logging.getLogger().addHandler(service)
    logging.getLogger("ledger").setLevel(logging.DEBUG)
    logging.captureWarnings(True)
    while True:
        address, work = service.received.get()
        try:
            with Ledger.open(address, create=False) as ledger:
                database_of(ledger).give_way_to_other_writers()
                result = work(ledger, progress=service.progress)
            service.tell("result", result)
        except Exception as error:
            service.tell("error", _portable(error))
