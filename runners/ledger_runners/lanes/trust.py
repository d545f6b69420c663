"""The trust gate as a wrapper, for a composer that serves outside any run."""

import inspect
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from ledger.domain.cases import Attempt
from ledger.domain.errors import InvalidInput
from ledger.domain.events import MARGIN, By
from ledger.domain.reliability import Snapshot
from ledger_runners.lanes.calling import Composer, as_attempt, as_stored, is_async
from ledger_runners.lanes.gate import Gate
from ledger_runners.lanes.loading import load


@dataclass(frozen=True)
class Trusted:
    """`named` is the composer as it was given, so that a run records it under the same name."""

    named: str | Composer
    composer: Composer
    gate: Gate

    def __call__(self, question: str) -> Any:
        result = self.composer(question)
        return self._later(result) if inspect.isawaitable(result) else self._gated(result)

    async def _later(self, result: Awaitable[Any]) -> Attempt:
        return self._gated(await result)

    def _gated(self, result: Any) -> Attempt:
        stored = as_stored(result)
        gated = self.gate(stored)
        if gated is stored and isinstance(result, Attempt) and not stored.failed:
            return result
        attempt = as_attempt(gated)
        # Where the gate settled rival readings, the answer is the number as the composer wrote it.
        for reading, its in zip(gated.readings, getattr(result, "readings", ()), strict=False):
            if reading.value == gated.answer:
                return replace(attempt, answer=its.value)
        return attempt


class AsyncTrusted(Trusted):
    async def __call__(self, question: str) -> Attempt:
        return await self._later(self.composer(question))


def trusted(
    composer: str | Composer,
    snapshot: Snapshot,
    theta: float,
    *,
    by: By | None = None,
    margin: float = MARGIN,
) -> Composer:
    """A composer that answers only where every pattern has a floor of θ or more, and no veto.

    It goes by context where a reading names one, unless `by` says otherwise. Of readings that
    disagree, one wins only by `margin`. It is async, or can be pickled, if `composer` is or can.
    """
    gate, function = Gate(snapshot, theta, by, margin), load(composer)
    if isinstance(function, Trusted):
        raise InvalidInput("this composer is behind a trust gate already")
    return (AsyncTrusted if is_async(function) else Trusted)(composer, function, gate)


def unwrap(composer: Composer) -> tuple[Composer, Gate | None]:
    """A lane applies the gate itself, so that a gated run is never taken for evidence."""
    return (composer.composer, composer.gate) if isinstance(composer, Trusted) else (composer, None)
