"""The log as folds see it: every case graded under the corrections in force at the time.

An event that changes a case's grading becomes one step that takes the old grading out, and one
that puts the new one in. So folds regrade with no code of their own for it.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Protocol, cast

from ledger.domain.errors import UnreadableEvent
from ledger.domain.events import (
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
        if any_served := self._acts.any_served:
            self._golds.load(events)
            self._golds.load_answers(events)
        for logged in events:
            position, recorded_us, event = logged
            regraded: Collection[str] = ()
            if any_served or not isinstance(event, CaseRecorded):
                regraded = set()
                for step in self._regrading(logged):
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
            fixes = self._acts.corrections_until(question_key(event.case.question), at)
            if found := self._golds.as_case(event, at, fixes):
                graded = corrected(found.event.case, event.attempt, found.correction)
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
        self._golds.load(events)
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

    def _regrading(self, cause: Logged) -> Iterator[CaseStep]:
        position = cause.position
        for logged in self._touched_by(cause):
            if logged.position >= position:
                continue
            if old := self.case_step(logged, position - 1):
                old.position, old.sign = position, -1
                yield old
            if new := self.case_step(logged, position):
                yield new

    def _touched_by(self, cause: Logged) -> Iterable[Logged]:
        event = cause.event
        if isinstance(event, RunRetracted):
            return self._log.with_prefix(CaseRecorded.prefix_in_run(event.run_id))
        if isinstance(event, TextErased):
            return self._touched_by_erasure(event, cause.position)
        return self._graded_by(cause, cause.position)

    def _touched_by_erasure(self, erasure: TextErased, at: int) -> list[Logged]:
        """The events that it erased, and the cases whose rows hold a gold from one of those."""
        erased = list(self._log.at([position for position, _ in erasure.seals]))
        sources = [each for each in erased if served.has_erased_gold(each.event)]
        self._golds.load(erased)
        self._golds.load_answers(sources)
        graded = (each for source in sources for each in self._graded_by(source, at))
        touched = {each.position: each for each in (*erased, *graded)}
        return [touched[position] for position in sorted(touched)]

    def _graded_by(self, source: Logged, before: int) -> list[Logged]:
        """The other cases and answers whose gold may come from this event."""
        found = self._golds.answers_graded_by(source, before) if self._acts.any_served else []
        if isinstance(source.event, QuestionCorrected):
            return [*self._log.about(question_key(source.event.question)), *found]
        return found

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
