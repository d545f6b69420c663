"""Cases and answers that arrive while one commit is under way share the next one.

Appends take turns at one lock and one flush, so this is what lets many clients go faster than one.
Nobody waits for company, and nobody is answered before their commit.
"""

import asyncio
from collections import deque
from contextvars import Context
from dataclasses import dataclass
from typing import Any, NamedTuple

from starlette.concurrency import run_in_threadpool

from ledger import Ledger, Receipt, Unavailable
from ledger.inner import Kind


@dataclass(frozen=True, slots=True)
class CaseGroup:
    """What cases must have in common to be written together."""

    composer: str
    version: str
    run_id: str | None

    def write(self, ledger: Ledger, items: list[Any]) -> list[Receipt]:
        """Record pairs of a case and an attempt."""
        return ledger.record_cases(
            items, composer=self.composer, version=self.version, run_id=self.run_id
        )


@dataclass(frozen=True, slots=True)
class AnswerGroup:
    """What served answers must have in common to be written together."""

    composer: str
    version: str
    kind: Kind

    def write(self, ledger: Ledger, items: list[Any]) -> list[Receipt]:
        """Record triples of an id, a question and an attempt."""
        return ledger.record_answers(
            items, composer=self.composer, version=self.version, kind=self.kind
        )


Group = CaseGroup | AnswerGroup


class _Waiter(NamedTuple):
    item: object
    future: asyncio.Future[Receipt]


class GroupCommit:
    """Gathers single writes into batches. It is used from the event loop only."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._waiting: dict[Group, list[_Waiter]] = {}
        self._writer: asyncio.Task[None] | None = None

    async def record(self, group: Group, item: object) -> Receipt:
        """Returns when the item is durable, or raises what writing it alone would raise."""
        waiter = _Waiter(item, asyncio.get_running_loop().create_future())
        self._waiting.setdefault(group, []).append(waiter)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all(), context=Context())
        return await waiter.future

    async def _write_all(self) -> None:
        while self._waiting:
            groups, self._waiting = self._waiting, {}
            for waiter, outcome in await run_in_threadpool(self._write_groups, groups):
                if waiter.future.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    waiter.future.set_exception(outcome)
                else:
                    waiter.future.set_result(outcome)

    def _write_groups(
        self, groups: dict[Group, list[_Waiter]]
    ) -> list[tuple[_Waiter, Receipt | Exception]]:
        outcomes: list[tuple[_Waiter, Receipt | Exception]] = []
        pending = deque(groups.items())
        while pending:
            group, waiters = pending.popleft()
            try:
                receipts = group.write(self._ledger, [waiter.item for waiter in waiters])
                outcomes += zip(waiters, receipts, strict=True)
            except Unavailable as error:  # the rest would each wait out the same time limit
                rest = waiters + [waiter for _, others in pending for waiter in others]
                return outcomes + [(waiter, Unavailable(str(error))) for waiter in rest]
            except Exception as error:
                if len(waiters) == 1:
                    outcomes.append((waiters[0], error))
                else:  # one caller's conflict must not fail the others
                    pending += [(group, [waiter]) for waiter in waiters]
        return outcomes
