"""Answers served before their golds are known, the watch on them, and erasure."""

from typing import ClassVar

from ledger.domain.events.base import Event
from ledger.domain.events.cases import StoredAttempt, StoredCase
from ledger.domain.kinds import Kind
from ledger.domain.text import digest, question_key


class AnswerServed(Event, frozen=True):
    """An answer that went out. Its case has the caller's id, and no gold."""

    type: ClassVar[str] = "answer_served"
    prefix: ClassVar[str] = "answer/"
    composer: str
    version: str
    case: StoredCase
    attempt: StoredAttempt

    def key(self, data: str, position: int) -> str:
        return self.key_for(self.case.id)

    def question_digest(self) -> str:
        return self.prefix + question_key(self.case.question)  # apart from what gives it a gold

    @classmethod
    def key_for(cls, answer_id: str) -> str:
        """The key of the answer with this id."""
        return cls.prefix + digest(answer_id)


class AnswerLabelled(Event, frozen=True):
    """A served answer's gold. With none, its question cannot be answered.

    `question` is the question's digest.
    """

    type: ClassVar[str] = "answer_labelled"
    prefix: ClassVar[str] = "label/"
    answer_id: str
    question: str
    kind: Kind
    gold: str | None
    actor: str
    other_golds: tuple[str, ...] = ()

    def key(self, data: str, position: int) -> str:
        return self.key_for(self.answer_id)

    def question_digest(self) -> str:
        return self.question

    @classmethod
    def key_for(cls, answer_id: str) -> str:
        """The key of the label of the answer with this id."""
        return cls.prefix + digest(answer_id)


class RiskWatched(Event, frozen=True):
    """The wrong rate that a composer's served answers are held to from here on."""

    type: ClassVar[str] = "risk_watched"
    prefix: ClassVar[str] = "watch/"
    composer: str
    risk: float
    actor: str


class AlarmAcknowledged(Event, frozen=True):
    """The watch starts afresh, with the answers that are served after this."""

    type: ClassVar[str] = "alarm_acknowledged"
    prefix: ClassVar[str] = "acknowledge/"
    composer: str
    actor: str
    reason: str | None = None


class TextErased(Event, frozen=True):
    """The position of each row whose text was erased, with the seal of what now stands there."""

    type: ClassVar[str] = "text_erased"
    prefix: ClassVar[str] = "erasure/"
    revises: ClassVar[bool] = True
    seals: tuple[tuple[int, str], ...]  # first, where PostgreSQL's `ledger_erase` looks for it
    actor: str
    reason: str
