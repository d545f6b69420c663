"""Recorded cases, and corrections to their golds."""

from typing import ClassVar, TypeAlias

from ledger.domain.cases import Expected, Signal
from ledger.domain.events.base import Event, Fact
from ledger.domain.kinds import Kind
from ledger.domain.text import digest, question_key

Triple: TypeAlias = tuple[str, str, str]


class StoredCase(Fact, frozen=True):
    """A Case as it was recorded. Golds are text, and exact. No gold means degenerate."""

    id: str
    question: str
    gold: str | None
    unit: str | None = None
    expected: Expected | None = None
    category: str | None = None
    pair_id: str | None = None
    template: str | None = None
    source: str | None = None
    surface_trap: str | None = None
    notes: str | None = None
    kind: Kind = "number"
    other_golds: tuple[str, ...] = ()
    solution: str | None = None

    @property
    def golds(self) -> tuple[str, ...]:
        """Every answer that is right."""
        return () if self.gold is None else (self.gold, *self.other_golds)


class StoredReading(Fact, frozen=True):
    """A Reading as it was recorded. Each pattern is its cue, op and unit shape."""

    value: str
    patterns: tuple[Triple, ...]
    context: str | None = None
    unit: str | None = None


class StoredAttempt(Fact, frozen=True):
    """An Attempt as it was recorded. The answer is text, and exact."""

    answer: str | None
    readings: tuple[StoredReading, ...] = ()
    unit: str | None = None
    stage: str | None = None
    reason: str | None = None
    failed: bool = False
    trace: str | None = None
    prose: str | None = None
    output: str | None = None
    confidence: float | None = None
    signals: dict[str, Signal] | None = None
    cost: dict[str, int | float] | None = None


class CaseRecorded(Event, frozen=True):
    """`index` is the case's place in its suite, so a report does not depend on arrival order."""

    type: ClassVar[str] = "case_recorded"
    prefix: ClassVar[str] = "case/"
    added_in: ClassVar[dict[str, int]] = {
        "case.kind": 2,
        "case.other_golds": 2,
        "case.solution": 2,
        "attempt.confidence": 2,
        "attempt.signals": 2,
        "attempt.cost": 2,
    }
    composer: str
    version: str
    case: StoredCase
    attempt: StoredAttempt
    run_id: str | None = None
    index: int | None = None

    def key(self, data: str, position: int) -> str:
        """In a run it is keyed by the case's id, and outside one by its content."""
        if self.run_id is None:
            return self.prefix_outside_runs(question_key(self.case.question)) + digest(data)
        return self.prefix_in_run(self.run_id) + digest(self.case.id)

    def question_digest(self) -> str | None:
        return None if self.run_id is None else question_key(self.case.question)

    @staticmethod
    def prefix_in_run(run_id: str) -> str:
        """How the keys of a run's cases start."""
        return f"run/{run_id}/"

    @classmethod
    def prefix_outside_runs(cls, question: str) -> str:
        """How the keys start of the cases with this question's digest that are in no run."""
        return f"{cls.prefix}{question}/"


class QuestionCorrected(Event, frozen=True):
    """A new gold, or with no gold an exclusion. The latest one for a question holds."""

    type: ClassVar[str] = "question_corrected"
    prefix: ClassVar[str] = "correction/"
    revises: ClassVar[bool] = True
    added_in: ClassVar[dict[str, int]] = {"kind": 2, "other_golds": 2}
    question: str
    gold: str | None
    actor: str
    reason: str
    kind: Kind = "number"
    other_golds: tuple[str, ...] = ()

    @property
    def golds(self) -> tuple[str, ...]:
        """Every answer that is right from now on."""
        return () if self.gold is None else (self.gold, *self.other_golds)
