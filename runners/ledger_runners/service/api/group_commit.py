"""Cases that arrive while one commit is under way share the next one.

Appends take turns at one lock and one flush, so this is what lets many clients go faster than one.
Nobody waits for company, and nobody is answered before their commit.
"""

import asyncio
from collections import deque
from contextvars import Context
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool

from ledger import Attempt, Case, Ledger, Unavailable
from ledger.domain.recording import Receipt


class Owner(NamedTuple):
    composer: str
    version: str
    run_id: str | None


class _Waiter(NamedTuple):
    result: tuple[Case, Attempt | None]
    future: asyncio.Future[Receipt]


class GroupCommit:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._waiting: dict[Owner, list[_Waiter]] = {}
        self._writer: asyncio.Task[None] | None = None

    async def record(self, owner: Owner, case: Case, attempt: Attempt | None) -> Receipt:
        waiter = _Waiter((case, attempt), asyncio.get_running_loop().create_future())
        self._waiting.setdefault(owner, []).append(waiter)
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
        self, groups: dict[Owner, list[_Waiter]]
    ) -> list[tuple[_Waiter, Receipt | Exception]]:
        outcomes: list[tuple[_Waiter, Receipt | Exception]] = []
        pending = deque(groups.items())
        while pending:
            owner, group = pending.popleft()
            try:
                receipts = self._ledger.record_cases([w.result for w in group], **owner._asdict())
                outcomes += zip(group, receipts, strict=True)
            except Unavailable as error:  # the rest would each wait out the same time limit
                rest = group + [waiter for _, each in pending for waiter in each]
                return outcomes + [(waiter, Unavailable(str(error))) for waiter in rest]
            except Exception as error:
                if len(group) == 1:
                    outcomes.append((group[0], error))
                else:  # one caller's conflict must not fail the others
                    pending += [(owner, [waiter]) for waiter in group]
        return outcomes
