"""The log as folds see it: every case graded under the corrections in force at the time.

A correction or a retraction becomes, for each case that it touches, one step that takes the old
grading out and one that puts the new one in. So folds regrade with no code of their own for it.
"""

import threading
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Protocol, TypeAlias, cast

from ledger.domain.errors import UnreadableEvent
from ledger.domain.events import (
    CaseRecorded,
    Event,
    Logged,
    Policy,
    PolicySet,
    ProposalDecided,
    QuestionCorrected,
    RunRetracted,
    RunStarted,
)
from ledger.domain.grading import PatternKey, credit, evidence_unit
from ledger.domain.report import Graded, corrected
from ledger.domain.text import question_key


class Log(Protocol):
    """Earlier events, in log order. They never change, so reading them keeps a fold pure."""

    end: int

    def acts(self, kind: type[Event], after: int = 0) -> Iterator[Logged]: ...

    def with_keys(self, keys: Collection[str]) -> dict[str, Logged]: ...

    def with_prefix(self, prefix: str) -> Iterator[Logged]: ...

    def about(self, question: str) -> Iterator[Logged]: ...


@dataclass(slots=True)
class CaseStep:
    """Put a graded case in (`sign` 1) or take it out (-1), because of the event at `position`."""

    position: int
    sign: int
    recorded_at: int
    event: CaseRecorded
    run: RunStarted | None
    graded: Graded
    retracted: bool
    _credit: tuple[str, dict[PatternKey, int]] | None = None

    @property
    def ends_event(self) -> bool:
        """Whether it is the last step of its event, so that a checkpoint can follow it."""
        return self.position == self.recorded_at

    @property
    def counts(self) -> bool:
        """Whether it is evidence about the composer itself."""
        return not (self.retracted or self.graded.excluded or (self.run and self.run.trust))

    def credit(self) -> tuple[str, dict[PatternKey, int]]:
        """The unit of evidence that it belongs to, and its marks."""
        if self._credit is None:
            case, feeds = self.graded.case, not self.run or self.run.role != "heldout"
            marks = credit(case, self.graded.attempt) if feeds and self.counts else {}
            self._credit = (evidence_unit(case) if marks else "", marks)
        return self._credit


@dataclass(slots=True)
class EventStep:
    """Any other event. It follows the steps that it caused, whose composers are `regraded`."""

    position: int
    recorded_us: int
    event: Event
    run: RunStarted | None = None
    regraded: tuple[str, ...] = ()
    ends_event: ClassVar[bool] = True


Step: TypeAlias = CaseStep | EventStep


class Acts:
    """The corrections and policies as far as `position`. Many readers may share one."""

    def __init__(self) -> None:
        self.position = 0
        self.corrections: dict[str, list[Logged]] = {}
        self.policies: list[Logged] = []
        self._lock = threading.Lock()

    def learn(self, events: Iterable[Logged], end: int) -> None:
        """`events` must hold every act from `position` to `end`, each type in log order."""
        events = list(events)  # reading them may fail, which must leave nothing half learnt
        with self._lock:
            for logged in events:
                if logged.position <= self.position:
                    continue
                if isinstance(logged.event, QuestionCorrected):
                    question = question_key(logged.event.question)
                    self.corrections.setdefault(question, []).append(logged)
                elif isinstance(logged.event, PolicySet):
                    self.policies.append(logged)
            self.position = max(self.position, end)


class History:
    """What a fold or a query may know of the log, up to the end of `log`."""

    def __init__(self, log: Log, acts: Acts | None = None) -> None:
        self._log, self._known_acts = log, acts or Acts()
        self._runs: dict[str, tuple[RunStarted, int | None]] = {}

    def steps(self, events: Sequence[Logged]) -> Iterator[Step]:
        """The steps of events that follow one another in the log."""
        if events and events[0].position <= self._known_acts.position + 1:
            self._known_acts.learn(events, events[-1].position)
        for logged in events:
            position, recorded_us, event = logged
            if isinstance(event, CaseRecorded):
                yield self._case_step(logged, position, 1, position)
                continue
            regraded = set()
            for earlier in self._touched_by(event):
                if earlier.position < position:
                    yield self._case_step(earlier, position, -1, position - 1)
                    yield (step := self._case_step(earlier, position, 1, position))
                    regraded.add(step.event.composer)
            run_id = getattr(event, "run_id", None)
            run = self._run(run_id, position)[0] if run_id else None
            yield EventStep(position, recorded_us, event, run, tuple(sorted(regraded)))

    def grade(self, event: CaseRecorded, at: int) -> Graded:
        """The case under the correction that was in force at the position `at`."""
        fix = (
            self.correction(question_key(event.case.question), at)
            if self._acts.corrections
            else None
        )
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
        return cast(QuestionCorrected | None, _latest(self._acts.corrections.get(question, ()), at))

    def policy(self, at: int) -> Policy:
        latest = _latest(self._acts.policies, at)
        return cast(PolicySet, latest).policy if latest else Policy()

    def graduated(self, composer: str) -> tuple[str, ...]:
        """The categories with an acceptance that stands."""
        decisions = (
            cast(ProposalDecided, e.event) for e in self._log.with_prefix(ProposalDecided.prefix)
        )
        last = {d.proposal_id: d for d in decisions if d.composer == composer}
        return tuple(sorted({d.category for d in last.values() if d.decision == "accepted"}))

    @cached_property
    def _acts(self) -> Acts:
        acts, log = self._known_acts, self._log
        if (known := acts.position) < log.end:
            acts.learn([*log.acts(QuestionCorrected, known), *log.acts(PolicySet, known)], log.end)
        return acts

    def _touched_by(self, event: Event) -> Iterator[Logged]:
        if isinstance(event, QuestionCorrected):
            yield from self._log.about(question_key(event.question))
        elif isinstance(event, RunRetracted):
            yield from self._log.with_prefix(CaseRecorded.prefix_in_run(event.run_id))

    def _case_step(self, logged: Logged, position: int, sign: int, at: int) -> CaseStep:
        event = cast(CaseRecorded, logged.event)
        run, retracted_at = (
            self._run(event.run_id, logged.position) if event.run_id else (None, None)
        )
        retracted = retracted_at is not None and retracted_at <= at
        graded = self.grade(event, at)
        return CaseStep(position, sign, logged.position, event, run, graded, retracted)

    def _run(self, run_id: str, needed_at: int) -> tuple[RunStarted, int | None]:
        """Its start, and the position of its retraction."""
        if run_id not in self._runs:
            found = self._log.with_keys([RunStarted.key_for(run_id), RunRetracted.key_for(run_id)])
            first = found.get(RunStarted.key_for(run_id))
            if first is None or first.position > needed_at:
                raise UnreadableEvent(needed_at, f"its run, {run_id}, was never started")
            start = cast(RunStarted, first.event)
            retraction = found.get(RunRetracted.key_for(run_id))
            self._runs[run_id] = (start, retraction.position if retraction else None)
        return self._runs[run_id]


def _latest(events: Sequence[Logged], at: int) -> Event | None:
    count = bisect_right(events, at, key=lambda logged: logged.position)
    return events[count - 1].event if count else None
