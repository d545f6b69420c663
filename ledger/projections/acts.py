"""The few events that bear on every case, kept in memory so that a read need not look them up."""

import threading
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import cast

from ledger.domain.erasure import erased
from ledger.domain.events import (
    AnswerServed,
    Logged,
    Policy,
    PolicySet,
    QuestionCorrected,
    TextErased,
)
from ledger.domain.text import question_key


class Acts:
    """The corrections and policies as far as `position`. Many readers may share one."""

    def __init__(self) -> None:
        self.position = 0
        self.corrections: dict[str, list[Logged]] = {}
        self.any_served = False
        self._policies: list[Logged] = []
        self._lock = threading.Lock()

    def learn(self, events: Iterable[Logged], end: int) -> None:
        """`events` must hold every act from `position` to `end`, each type in log order."""
        with self._lock:
            for logged in events:
                position, _, event = logged
                if position <= self.position:
                    continue
                if isinstance(event, AnswerServed):
                    self.any_served = True
                elif isinstance(event, QuestionCorrected):
                    self.corrections.setdefault(question_key(event.question), []).append(logged)
                elif isinstance(event, PolicySet):
                    self._policies.append(logged)
                elif isinstance(event, TextErased):
                    self._forget_text({position for position, _ in event.seals})
            self.position = max(self.position, end)

    def correction(self, question: str, at: int) -> Logged | None:
        """The one in force at that position, for the question with this digest."""
        return _latest(self.corrections.get(question, ()), at)

    def corrections_until(self, question: str, at: int) -> list[QuestionCorrected]:
        """All that the question has had by that position, the newest first."""
        logged = reversed(self.corrections.get(question, ()))
        return [cast(QuestionCorrected, each.event) for each in logged if each.position <= at]

    def policy(self, at: int) -> Policy:
        """The one in force at that position."""
        latest = _latest(self._policies, at)
        return cast(PolicySet, latest.event).policy if latest else Policy()

    def _forget_text(self, positions: set[int]) -> None:
        for corrections in self.corrections.values():
            for index, logged in enumerate(corrections):
                if logged.position in positions:
                    corrections[index] = logged._replace(event=erased(logged.event))


def _latest(events: Sequence[Logged], at: int) -> Logged | None:
    count = bisect_right(events, at, key=lambda logged: logged.position)
    return events[count - 1] if count else None
