"""The program of a worker process: load the composer, then answer questions until told to stop.

It reads an order and then lists of jobs. It writes a greeting, and then each attempt as soon as it
is made, so that the parent knows which case a dead worker was on.
"""

import fcntl
import os
import pickle
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ledger import InvalidInput
from ledger.inner import Kind
from ledger_runners.lanes.calling import Caller, describe
from ledger_runners.lanes.loading import load
from ledger_runners.lanes.trust import unwrap
from ledger_runners.lanes.versions import settings_of

HEADER_BYTES = 8


def frame(message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(HEADER_BYTES) + body


def main(channel_fd: int, lifeline_fd: int) -> None:
    for fd in (channel_fd, lifeline_fd):
        os.set_inheritable(fd, False)
    _die_with_parent(lifeline_fd)
    channel, lock = socket.socket(fileno=channel_fd), threading.Lock()

    def send(message: object) -> None:
        with lock:
            channel.sendall(frame(message))

    def answer(index: int, question: str, kind: Kind) -> None:
        start = time.monotonic()
        try:
            send((index, call(question, kind), time.monotonic() - start))
        except KeyboardInterrupt as interrupt:
            send(KeyboardInterrupt(*map(str, interrupt.args)))

    with channel:
        messages = _messages(channel)
        composer, path, threads = next(messages)
        sys.path[:] = dict.fromkeys([*path, *sys.path])
        del sys.argv[1:]  # a composer may parse them when it is imported
        try:
            function, gate = unwrap(load(_unpickled(composer)))
        except InvalidInput as error:
            return send(error)
        call = Caller(function, threads)
        send((gate, settings_of(composer, function), call.threads))
        with ThreadPoolExecutor(call.threads) as pool:
            for job in (job for jobs in messages for job in jobs):
                if call.threads > 1:
                    pool.submit(answer, *job)
                else:
                    answer(*job)


def _messages(channel: socket.socket) -> Iterator[Any]:
    with channel.makefile("rb") as stream:
        while header := stream.read(HEADER_BYTES):
            yield pickle.loads(stream.read(int.from_bytes(header)))


def _unpickled(composer: str | bytes) -> Any:
    try:
        return composer if isinstance(composer, str) else pickle.loads(composer)
    except Exception as error:
        raise InvalidInput(f"a worker cannot load the composer: {describe(error)}") from None


def _die_with_parent(lifeline: int) -> None:
    """The pipe closes when the parent ends, however it ends. Then so does this process group."""

    def watch() -> None:
        os.read(lifeline, 1)
        os.killpg(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
    if sys.platform == "linux":  # the kernel can do it even while a composer holds the GIL
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
