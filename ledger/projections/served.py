"""Where a served answer's gold comes from.

It is the answer's own label. Failing that, it is the first gold that the log has for its question:
another answer's label, a recorded case's gold, or a correction.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from ledger.domain.events import (
    AnswerLabelled,
    AnswerServed,
    CaseRecorded,
    Logged,
    QuestionCorrected,
    StoredCase,
)
from ledger.domain.kinds import can_grade
from ledger.domain.text import question_key


class Log(Protocol):
    """What this module asks of the log."""

    def with_keys(self, keys: Collection[str]) -> dict[str, Logged]: ...

    def at(self, positions: Sequence[int]) -> Iterator[Logged]: ...

    def positions_about(self, question: str) -> list[int]: ...


class Labelled(NamedTuple):
    """A served answer as a case. `inherited` is false if the label is its own."""

    event: CaseRecorded
    inherited: bool


class Golds:
    """Looks up the golds of served answers, and remembers what it has found."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._labels: dict[str, Logged | None] = {}
        self._first: dict[tuple[str, str], Logged | None] = {}

    def load_labels(self, answer_ids: Collection[str]) -> None:
        """Look up many answers' labels at once."""
        keys = {AnswerLabelled.key_for(id_): id_ for id_ in answer_ids if id_ not in self._labels}
        found = self._log.with_keys(keys) if keys else {}
        self._labels |= {answer_id: found.get(key) for key, answer_id in keys.items()}

    def first_gold(self, question: str, kind: str) -> Logged | None:
        """The first label or recorded case that can grade answers of this kind to the question."""
        if (question, kind) not in self._first:
            positions = self._log.positions_about(question)
            # The first nearly always serves, and a popular question has thousands.
            events = (
                each for part in (positions[:1], positions[1:]) for each in self._log.at(part)
            )
            fitting = (each for each in events if can_grade(_holder(each).kind, kind))
            self._first[question, kind] = next(fitting, None)
        return self._first[question, kind]

    def as_case(
        self, served: AnswerServed, at: int, fix: QuestionCorrected | None
    ) -> Labelled | None:
        """The answer with the gold that it had at that position, before `fix`. None if pending."""
        case = served.case
        self.load_labels([case.id])
        own = self._labels[case.id]
        inherited = own is None or own.position > at
        source = self.first_gold(question_key(case.question), case.kind) if inherited else own
        holder: StoredCase | AnswerLabelled | QuestionCorrected
        if source and source.position <= at:
            holder = _holder(source)
        elif fix and (fix.gold is None or can_grade(fix.kind, case.kind)):
            holder = fix
        else:
            return None
        unit = holder.unit if isinstance(holder, StoredCase) else None
        case = replace(case, gold=holder.gold, other_golds=holder.other_golds, unit=unit)
        return Labelled(
            CaseRecorded(served.composer, served.version, case, served.attempt), inherited
        )


def _holder(logged: Logged) -> StoredCase | AnswerLabelled:
    event = logged.event
    assert isinstance(event, CaseRecorded | AnswerLabelled)
    return event.case if isinstance(event, CaseRecorded) else event
