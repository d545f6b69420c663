"""Where a served answer's gold comes from.

It is the answer's own label. Failing that, it is the first gold that the log has for its question:
another answer's label, a recorded case's gold, or a correction.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from ledger.domain.events import (
    AnswerLabelled,
    AnswerServed,
    CaseRecorded,
    Event,
    Logged,
    QuestionCorrected,
    StoredCase,
)
from ledger.domain.kinds import can_grade
from ledger.domain.stand_ins import is_stand_in
from ledger.domain.text import question_key


class Log(Protocol):
    """What this module asks of the log."""

    def with_keys(self, keys: Collection[str]) -> dict[str, Logged]: ...

    def at(self, positions: Sequence[int]) -> Iterator[Logged]: ...

    def positions_about(self, question: str) -> list[int]: ...

    def spans(self, questions: Collection[str]) -> dict[str, tuple[int, int]]: ...


class Labelled(NamedTuple):
    """A served answer as a case. `inherited` is false if the label is its own."""

    event: CaseRecorded
    inherited: bool
    correction: QuestionCorrected | None


class Golds:
    """Looks up served answers and their golds, and remembers what it has found.

    Each method finds what it needs, and `load` saves them a query for each event.
    """

    def __init__(self, log: Log) -> None:
        self._log = log
        self._by_key: dict[str, Logged | None] = {}
        # The first event about a question, and whether there are more.
        self._first: dict[str, tuple[Logged | None, bool]] = {}
        self._first_golds: dict[tuple[str, str], Logged | None] = {}

    def load(self, events: Iterable[Logged]) -> None:
        """Look up at once the golds of these events that are served answers."""
        cases = [each.event.case for each in events if isinstance(each.event, AnswerServed)]
        self._load_keys(AnswerLabelled.key_for(case.id) for case in cases)
        self._load_first(question_key(case.question) for case in cases)

    def load_answers(self, events: Sequence[Logged]) -> None:
        """Look up at once the served answers that these events may give a gold to."""
        questions = {AnswerServed.prefix + q for each in events if (q := gold_for(each.event))}
        labels = (each.event for each in events if isinstance(each.event, AnswerLabelled))
        keys = [AnswerServed.key_for(label.answer_id) for label in labels]
        self._load_first(questions)
        self._load_keys(keys)
        answers = [*(self._first[each][0] for each in questions), *map(self._by_key.get, keys)]
        self.load(filter(None, answers))

    def answers_graded_by(self, source: Logged, before: int) -> list[Logged]:
        """The answers served before a position whose gold may come from this event.

        A correction and a question's first gold reach all its answers, and a later label one.
        """
        event, question = source.event, gold_for(source.event)
        if question is None:
            return []
        first, has_more = self._first_about(AnswerServed.prefix + question)
        if first is None or first.position >= before:
            return []
        is_correction = isinstance(event, QuestionCorrected)
        if is_correction or self.first_gold(question, _holder(source).kind) == source:
            if not has_more:
                return [first]
            answers = list(self._log.at(self._log.positions_about(AnswerServed.prefix + question)))
            self.load(answers)
            return answers
        if isinstance(event, AnswerLabelled):
            own = self._with_key(AnswerServed.key_for(event.answer_id))
            return [own] if own else []
        return []

    def first_gold(self, question: str, kind: str) -> Logged | None:
        """The first label or recorded case that can grade answers of this kind to the question."""
        first, _ = self._first_about(question)
        if first is None or can_grade(_holder(first).kind, kind):
            return first
        if (question, kind) not in self._first_golds:
            events = self._log.at(self._log.positions_about(question))
            fitting = (each for each in events if can_grade(_holder(each).kind, kind))
            self._first_golds[question, kind] = next(fitting, None)
        return self._first_golds[question, kind]

    def as_case(
        self, served: AnswerServed, at: int, corrections: Sequence[QuestionCorrected]
    ) -> Labelled | None:
        """The answer with the gold that it had at that position, or None if it was pending.

        `corrections` are its question's, the newest first. One that cannot grade an answer of this
        kind is passed over, so an answer never goes back to being pending.
        """
        case = served.case
        own = self._with_key(AnswerLabelled.key_for(case.id))
        inherited = own is None or own.position > at
        source = self.first_gold(question_key(case.question), case.kind) if inherited else own
        fitting = (c for c in corrections if c.gold is None or can_grade(c.kind, case.kind))
        fix = next(fitting, None)
        holder: StoredCase | AnswerLabelled | QuestionCorrected
        if source and source.position <= at:
            holder = _holder(source)
        elif fix:
            holder = fix
        else:
            return None
        unit = holder.unit if isinstance(holder, StoredCase) else None
        case = replace(case, gold=holder.gold, other_golds=holder.other_golds, unit=unit)
        recorded = CaseRecorded(served.composer, served.version, case, served.attempt)
        return Labelled(recorded, inherited, fix)

    def _with_key(self, key: str) -> Logged | None:
        if key not in self._by_key:
            self._load_keys([key])
        return self._by_key[key]

    def _first_about(self, question: str) -> tuple[Logged | None, bool]:
        if question not in self._first:
            self._load_first([question])
        return self._first[question]

    def _load_keys(self, keys: Iterable[str]) -> None:
        if new := [key for key in keys if key not in self._by_key]:
            self._by_key |= dict.fromkeys(new) | self._log.with_keys(new)

    def _load_first(self, questions: Iterable[str]) -> None:
        if new := {question for question in questions if question not in self._first}:
            spans = self._log.spans(new)
            events = self._log.at(sorted(first for first, _ in spans.values()))
            by_position = {each.position: each for each in events}
            for question in new:
                first, last = spans.get(question, (0, 0))
                self._first[question] = (by_position.get(first), last > first)


def gold_for(event: Event) -> str | None:
    """The digest of the question that the event gives a gold to, if it does."""
    if isinstance(event, CaseRecorded):
        return question_key(event.case.question)
    if isinstance(event, QuestionCorrected):
        return question_key(event.question)
    return event.question if isinstance(event, AnswerLabelled) else None


def has_erased_gold(event: Event) -> bool:
    """Whether the event gives a gold whose text is erased."""
    holder = event.case if isinstance(event, CaseRecorded) else event
    if not isinstance(holder, StoredCase | AnswerLabelled | QuestionCorrected):
        return False
    return any(is_stand_in(gold) for gold in (holder.gold, *holder.other_golds) if gold)


def _holder(logged: Logged) -> StoredCase | AnswerLabelled:
    event = logged.event
    assert isinstance(event, CaseRecorded | AnswerLabelled)
    return event.case if isinstance(event, CaseRecorded) else event
