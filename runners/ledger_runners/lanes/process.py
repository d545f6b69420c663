"""A worker process, as its parent sees it. Nothing here waits on a worker that may be hung."""

import os
import pickle
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ledger import InvalidInput
from ledger_runners.lanes.calling import describe
from ledger_runners.lanes.config import LaneConfig
from ledger_runners.lanes.loading import search_path
from ledger_runners.lanes.versions import digest_files, files_of
from ledger_runners.lanes.worker import HEADER_BYTES, frame

# A fresh interpreter, not a fork: a fork would inherit the golds, the database and dead threads.
_PROGRAM = (
    "import sys; sys.path += sys.argv[3:]; from ledger_runners.lanes.worker import main; "
    "main(int(sys.argv[1]), int(sys.argv[2]))"
)
_PACKAGES = ("ledger", "ledger_runners")
_READ_BYTES = 1 << 16


class Order(NamedTuple):
    """What a worker is to run: a name or a pickled callable, and the files that it came from."""

    composer: str | bytes
    threads: int | None
    folder: str
    path: list[str]
    files: dict[str, Path]
    digest: str
    may_change: bool

    def is_unchanged(self) -> bool:
        try:
            return digest_files(self.files) == self.digest
        except OSError:
            return False


def order_for(config: LaneConfig) -> Order:
    """Raises InvalidInput for a callable that cannot be pickled."""
    files = files_of(config.composer)
    return Order(
        composer=config.composer if isinstance(config.composer, str) else _pickled(config.composer),
        threads=config.threads,
        folder=os.getcwd(),
        path=search_path(),
        files=files,
        digest=digest_files(files),
        may_change=config.version is not None,
    )


def _pickled(composer: object) -> bytes:
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return bytes(cloudpickle.dumps(composer))
    except Exception as error:
        raise InvalidInput(
            f"the composer cannot be sent to a worker ({describe(error)}); "
            "name it as module:function, or use threads"
        ) from None


class Process:
    """A worker in a process group of its own, and the channel to it."""

    def __init__(self, order: Order) -> None:
        self._channel, theirs = socket.socketpair()
        watched, self._lifeline = os.pipe()
        fds = (theirs.fileno(), watched)
        homes = [str(Path(sys.modules[name].__path__[0]).parent) for name in _PACKAGES]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-c", _PROGRAM, *map(str, fds), *homes],
                stdin=subprocess.DEVNULL,
                stdout=2,  # what a composer prints is no result
                cwd=order.folder,
                pass_fds=fds,
                start_new_session=True,  # Ctrl-C is for the parent, and a kill is for the group
            )
        finally:
            theirs.close()
            os.close(watched)
        self._channel.setblocking(False)
        self._received, self.unsent = bytearray(), bytearray()
        self.send((order.composer, order.path, order.threads))

    def fileno(self) -> int:
        return self._channel.fileno()

    @property
    def status(self) -> int | None:
        return self._process.poll()

    def send(self, message: object) -> None:
        self.unsent += frame(message)
        self._flush()

    def receive(self) -> list[Any]:
        """The whole messages that have come."""
        self._flush()
        with suppress(OSError):
            while chunk := self._channel.recv(_READ_BYTES):
                self._received += chunk
            self._wait(0.05)  # it hung up, so it is on its way out
        messages, data = [], self._received
        while len(data) >= (end := HEADER_BYTES + int.from_bytes(data[:HEADER_BYTES])):
            messages.append(pickle.loads(data[HEADER_BYTES:end]))
            del data[:end]
        return messages

    def hang_up(self) -> None:
        with suppress(OSError):
            self._channel.shutdown(socket.SHUT_WR)

    def stop(self, grace_seconds: float = 0) -> None:
        """Ends it, and whatever it started."""
        try:
            self._wait(grace_seconds)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._channel.close()
            os.close(self._lifeline)

    def _wait(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def _flush(self) -> None:
        with suppress(OSError):  # full for now, or dead, which `status` will tell
            while self.unsent:
                del self.unsent[: self._channel.send(self.unsent)]


def ending(status: int) -> str:
    """An exit status in words."""
    if status >= 0:
        return f"its process exited with status {status}"
    names = {each.value: each.name for each in signal.Signals}
    return f"its process was killed by {names.get(-status, f'signal {-status}')}"
