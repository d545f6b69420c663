"""The log as folds see it: every case graded under the corrections in force at the time.

An event that changes a case's grading becomes one step that takes the old grading out, and one
that puts the new one in. So folds regrade with no code of their own for it.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Protocol, cast

from ledger.domain.errors import UnreadableEvent
from ledger.domain.events import (
    AnswerLabelled,
    AnswerServed,
    CaseRecorded,
    Event,
    Logged,
    Policy,
    PolicySet,
    ProposalDecided,
    QuestionCorrected,
    RunRetracted,
    RunStarted,
    TextErased,
)
from ledger.domain.graduation import graduated
from ledger.domain.report import Graded, corrected
from ledger.domain.text import question_key
from ledger.projections import served
from ledger.projections.acts import Acts
from ledger.projections.steps import CaseStep, EventStep, Step

__all__ = ["CaseStep", "EventStep", "History", "Step"]


class Log(served.Log, Protocol):
    """Earlier events, in log order. Their facts never change, so reading them keeps a fold pure."""

    end: int

    def acts(self, kind: type[Event], after: int = 0) -> Iterator[Logged]: ...

    def with_prefix(self, prefix: str) -> Iterator[Logged]: ...

    def has_prefix(self, prefix: str) -> bool: ...

    def about(self, question: str) -> Iterator[Logged]: ...

    def first_positions(self, questions: Collection[str]) -> dict[str, int]: ...


class History:
    """What a fold or a query may know of the log, up to the end of `log`."""

    def __init__(self, log: Log, acts: Acts | None = None) -> None:
        self._log, self._known_acts = log, acts or Acts()
        self._runs: dict[str, tuple[RunStarted, int | None]] = {}
        self._golds = served.Golds(log)

    def steps(self, events: Sequence[Logged]) -> Iterator[Step]:
        """The steps of events that follow one another in the log."""
        if events and events[0].position <= self._known_acts.position + 1:
            self._known_acts.learn(events, events[-1].position)
        first_served = self._prepare_for_served(events) if self._acts.any_served else {}
        for logged in events:
            position, recorded_us, event = logged
            regraded: Collection[str] = ()
            if first_served or not isinstance(event, CaseRecorded):
                regraded = set()
                for step in self._regrading(logged, first_served):
                    regraded.add(step.event.composer)
                    yield step
            if own := self.case_step(logged, position):
                yield own
            else:
                run_id = getattr(event, "run_id", None)
                run = self._run(run_id, position)[0] if run_id else None
                yield EventStep(position, recorded_us, event, run, tuple(sorted(regraded)))

    def case_step(self, logged: Logged, at: int) -> CaseStep | None:
        """The event as a case, graded as of `at`. None for a pending answer, or another event."""
        recorded_at, _, event = logged
        if isinstance(event, CaseRecorded):
            run, ended = self._run(event.run_id, recorded_at) if event.run_id else (None, None)
            retracted = ended is not None and ended <= at
            return CaseStep(at, 1, recorded_at, event, run, self.grade(event, at), retracted)
        if isinstance(event, AnswerServed):
            fix = self.correction(question_key(event.case.question), at)
            if found := self._golds.as_case(event, at, fix):
                graded = self.grade(found.event, at)
                return CaseStep(
                    at,
                    1,
                    recorded_at,
                    found.event,
                    None,
                    graded,
                    retracted=False,
                    served=True,
                    inherited=found.inherited,
                )
        return None

    def cases(self, events: Iterable[Logged], at: int) -> list[tuple[Logged, CaseStep]]:
        """Those of the events that are cases as of `at`, each with its grading."""
        events = list(events)
        self._golds.load_labels(_answer_ids(events))
        return [(logged, step) for logged in events if (step := self.case_step(logged, at))]

    def grade(self, event: CaseRecorded, at: int) -> Graded:
        """The case under the correction that was in force at the position `at`."""
        if not self._acts.corrections:
            return Graded(event.case, event.attempt)
        fix = self.correction(question_key(event.case.question), at)
        return corrected(event.case, event.attempt, fix)

    def graded_run(self, run_id: str, at: int, *, ordered: bool = True) -> Iterator[Graded]:
        """`ordered` gives the order of the suite, which takes holding the whole run in memory."""
        events: Iterable[CaseRecorded] = (
            cast(CaseRecorded, logged.event)
            for logged in self._log.with_prefix(CaseRecorded.prefix_in_run(run_id))
            if logged.position <= at
        )
        if ordered:
            events = sorted(events, key=lambda event: event.index or 0)
        return (self.grade(event, at) for event in events)

    def correction(self, question: str, at: int) -> QuestionCorrected | None:
        """The one in force at that position, for the question with this digest."""
        latest = self._acts.correction(question, at)
        return cast(QuestionCorrected, latest.event) if latest else None

    def correction_event(self, question: str, at: int) -> Logged | None:
        """The same, with its place and time."""
        return self._acts.correction(question, at)

    def policy(self, at: int) -> Policy:
        """The one in force at that position."""
        return self._acts.policy(at)

    def graduated(self, composer: str) -> tuple[str, ...]:
        """The categories with an acceptance that stands."""
        decisions = self._log.acts(ProposalDecided)
        return graduated((cast(ProposalDecided, each.event) for each in decisions), composer)

    @cached_property
    def _acts(self) -> Acts:
        acts, log = self._known_acts, self._log
        if (known := acts.position) < log.end:
            kinds: list[type[Event]] = [QuestionCorrected, PolicySet]
            if acts.corrections:  # those that are read for the first time lack any erased text
                kinds.append(TextErased)
            events = [logged for kind in kinds for logged in log.acts(kind, known)]
            if not acts.any_served and log.has_prefix(AnswerServed.prefix):
                acts.any_served = True
            acts.learn(events, log.end)
        return acts

    def _prepare_for_served(self, events: Sequence[Logged]) -> dict[str, int]:
        """Gives where each question that these events give a gold to was first served."""
        self._golds.load_labels(_answer_ids(events))
        questions = {AnswerServed.prefix + q for each in events if (q := _gold_for(each.event))}
        return self._log.first_positions(questions)

    def _regrading(self, cause: Logged, first_served: dict[str, int]) -> Iterator[CaseStep]:
        position = cause.position
        earlier = (
            each for each in self._touched_by(cause, first_served) if each.position < position
        )
        for logged in earlier:
            if old := self.case_step(logged, position - 1):
                old.position, old.sign = position, -1
                yield old
            if new := self.case_step(logged, position):
                yield new

    def _touched_by(self, cause: Logged, first_served: dict[str, int]) -> Iterable[Logged]:
        event = cause.event
        if isinstance(event, RunRetracted):
            return self._log.with_prefix(CaseRecorded.prefix_in_run(event.run_id))
        if isinstance(event, TextErased):
            return self._log.at([position for position, _ in event.seals])
        question = _gold_for(event)
        if question is None:
            return ()
        found = list(self._log.about(question)) if isinstance(event, QuestionCorrected) else []
        if first_served.get(AnswerServed.prefix + question, cause.position) < cause.position:
            found += self._answers_touched_by(cause, question)
        return found

    def _answers_touched_by(self, cause: Logged, question: str) -> list[Logged]:
        """A correction and a question's first gold reach all its answers. A later label, one."""
        event = cause.event
        if isinstance(event, CaseRecorded | AnswerLabelled):
            kind = event.case.kind if isinstance(event, CaseRecorded) else event.kind
            if self._golds.first_gold(question, kind) != cause:
                if isinstance(event, CaseRecorded):
                    return []
                return list(self._log.with_keys([AnswerServed.key_for(event.answer_id)]).values())
        answers = list(self._log.about(AnswerServed.prefix + question))
        self._golds.load_labels(_answer_ids(answers))
        return answers

    def _run(self, run_id: str, needed_at: int) -> tuple[RunStarted, int | None]:
        """Its start, and the position of its retraction."""
        if run_id not in self._runs:
            start_key, retraction_key = RunStarted.key_for(run_id), RunRetracted.key_for(run_id)
            found = self._log.with_keys([start_key, retraction_key])
            start, retraction = found.get(start_key), found.get(retraction_key)
            if start is None or start.position > needed_at:
                raise UnreadableEvent(needed_at, f"its run, {run_id}, was never started")
            retracted_at = retraction.position if retraction else None
            self._runs[run_id] = (cast(RunStarted, start.event), retracted_at)
        return self._runs[run_id]


def _gold_for(event: Event) -> str | None:
    """The digest of the question that the event gives a gold to, if it does."""
    if isinstance(event, CaseRecorded):
        return question_key(event.case.question)
    if isinstance(event, QuestionCorrected):
        return question_key(event.question)
    return event.question if isinstance(event, AnswerLabelled) else None


def _answer_ids(events: Iterable[Logged]) -> list[str]:
    return [each.event.case.id for each in events if isinstance(each.event, AnswerServed)]
