"""Calling a composer, so that whatever it does comes out as an attempt.

Every mode of running calls through here, which is why they all give the same reasons.
"""

import inspect
import os
import re
import threading
import traceback
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec

from ledger.domain.cases import Attempt, Pattern, Reading
from ledger.domain.events import StoredAttempt
from ledger.domain.recording import store_attempt

if TYPE_CHECKING:
    import asyncio

Composer: TypeAlias = Callable[[str], Any]

ASYNC_CALLS_AT_ONCE = 16
_LONGEST_REASON = 1000
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def is_async(composer: object) -> bool:
    return any(map(inspect.iscoroutinefunction, (composer, type(composer).__call__)))


class Caller:
    """Calls one composer, from any thread. All that it awaits runs on one event loop."""

    def __init__(self, composer: Composer, threads: int | None) -> None:
        self.threads = threads or (ASYNC_CALLS_AT_ONCE if is_async(composer) else 1)
        self._composer = composer
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()
        if is_async(composer):
            self._started_loop()  # now, so that no case's time limit pays for it

    def __call__(self, question: str) -> StoredAttempt:
        try:
            result = self._composer(question)
            if inspect.isawaitable(result):
                result = self._await(result)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return failure("crash", describe(error))
        return as_stored(result)

    def close(self) -> None:
        if self._loop is not None:
            self._loop.call_soon_threadsafe(self._loop.stop)

    def _started_loop(self) -> "asyncio.AbstractEventLoop":
        import asyncio  # slow to import, and most composers never need it

        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=_serve, args=(self._loop,), daemon=True).start()
            return self._loop

    def _await(self, pending: Awaitable[Any]) -> Any:
        import asyncio

        async def settle() -> tuple[Any, BaseException | None]:
            try:
                return await pending, None
            except BaseException as error:  # a SystemExit would stop the loop for every case
                return None, error

        result, error = asyncio.run_coroutine_threadsafe(settle(), self._started_loop()).result()
        if error is not None:
            raise error
        return result


def _serve(loop: "asyncio.AbstractEventLoop") -> None:
    import asyncio

    # Leaving the runner cancels the calls under way, which frees the threads that wait for them.
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.get_loop().run_forever()


def as_stored(result: Any) -> StoredAttempt:
    """In plain types only: a subclass of str could be neither stored nor sent between processes."""
    try:
        plain = msgspec.to_builtins(store_attempt(result), enc_hook=str)
        return msgspec.convert(plain, StoredAttempt)
    except Exception as error:
        return failure("answer", f"the {type(result).__name__} cannot be read: {_message(error)}")


def as_attempt(stored: StoredAttempt) -> Attempt:
    """The Attempt that would be stored as this one, with its numbers as text."""
    readings = [
        Reading(each.value, [Pattern(*p) for p in each.patterns], each.context, each.unit)
        for each in stored.readings
    ]
    return Attempt(**msgspec.structs.asdict(stored) | {"readings": readings})


def failure(stage: str, reason: str) -> StoredAttempt:
    return StoredAttempt(None, stage=stage, reason=reason, failed=True)


def describe(error: BaseException) -> str:
    """The error and its line, without what differs from one process or machine to the next."""
    if isinstance(error, RecursionError):  # where it strikes depends on the depth of the caller
        return "RecursionError: maximum recursion depth exceeded"
    text = ": ".join(filter(None, (type(error).__name__, _message(error))))
    places = [
        f" ({os.path.basename(frame.f_code.co_filename)}:{line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith((f"{__package__}.", "importlib"))
    ]
    return text + "".join(places[-1:])


def _message(error: BaseException) -> str:
    try:
        return _ADDRESS.sub("", str(error))[:_LONGEST_REASON]
    except Exception:
        return ""
