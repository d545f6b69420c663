"""Calling a composer, so that whatever it does comes out as a reply or as an outage.

Every mode of running calls through here, which is why they all give the same reasons.
"""

import inspect
import os
import sys
import threading
import traceback
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard

from ledger import Unavailable
from ledger.inner import Kind
from ledger_runners.lanes.answers import Reply, as_reply, failure, message_of

if TYPE_CHECKING:
    import asyncio

    from ledger_runners.composers.endpoint import ChatModel

Composer: TypeAlias = Callable[[str], Any]

ASYNC_CALLS_AT_ONCE = 16
_MODEL_MODULE = "ledger_runners.composers.endpoint.model"


def is_model(composer: object) -> "TypeGuard[ChatModel]":
    """It does not import the class, which would load an HTTP library for every other composer."""
    return type(composer) is getattr(sys.modules.get(_MODEL_MODULE), "ChatModel", None)


def is_async(composer: object) -> bool:
    """Whether it is known, before any call, that its results must be awaited."""
    return any(map(inspect.iscoroutinefunction, (composer, type(composer).__call__)))


class Caller:
    """Calls one composer, from any thread. All that it awaits runs on one event loop."""

    def __init__(self, composer: Composer, threads: int | None) -> None:
        self.threads = threads or (ASYNC_CALLS_AT_ONCE if is_async(composer) else 1)
        self._composer = composer
        self._model = composer if is_model(composer) else None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()
        self._outage: Unavailable | None = None
        if is_async(composer):
            self._started_loop()  # now, so that no case's time limit pays for it

    def __call__(self, question: str, kind: Kind) -> Reply | Unavailable:
        """An outage is returned, and so is the same one for every later question, with no call."""
        if self._outage:
            return self._outage
        try:
            if self._model:
                return self._model.ask(question)
            result = self._composer(question)
            if inspect.isawaitable(result):
                result = self._await(result)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if outage := _outage_in(error):
                self._outage = outage
            return outage or failure("crash", describe(error))
        return as_reply(result, kind)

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


def _outage_in(error: BaseException) -> Unavailable | None:
    """A plain copy, which any process can unpickle. A TaskGroup wraps what its tasks raise."""
    while isinstance(error, BaseExceptionGroup) and (found := error.subgroup(Unavailable)):
        error = found.exceptions[0]
    return Unavailable(message_of(error)) if isinstance(error, Unavailable) else None


def _serve(loop: "asyncio.AbstractEventLoop") -> None:
    import asyncio

    # Leaving the runner cancels the calls under way, which frees the threads that wait for them.
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.get_loop().run_forever()


def describe(error: BaseException) -> str:
    """The error and its line, without what differs from one process or machine to the next."""
    if isinstance(error, RecursionError):  # where it strikes depends on the depth of the caller
        return "RecursionError: maximum recursion depth exceeded"
    text = ": ".join(filter(None, (type(error).__name__, message_of(error))))
    places = [
        f" ({os.path.basename(frame.f_code.co_filename)}:{line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith((f"{__package__}.", "importlib"))
    ]
    return text + "".join(places[-1:])
