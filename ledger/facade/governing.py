"""People's acts: corrections, retractions and baselines. Each is an event."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ledger.domain.errors import InvalidInput
from ledger.domain.events import (
    AnswerLabelled,
    AnswerServed,
    BaselinePinned,
    CaseRecorded,
    QuestionCorrected,
    RunRetracted,
)
from ledger.domain.kinds import Kind, check_kind, parse_golds
from ledger.domain.numbers import Number
from ledger.domain.text import check_name, question_key
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_reason, validated_filters
from ledger.facade.gating import usable
from ledger.facade.records import find_question
from ledger.facade.runs import find_run


@dataclass(frozen=True)
class Correction:
    """A new gold for a question, or its exclusion.

    Args:
        question: The question's text.
        gold: The right answer, or a list of them. None excludes the question.
        reason: Why.
        kind: The gold's kind. By default, that of the question as recorded, or else `number`.
    """

    question: str
    gold: Number | Sequence[Number] | None
    reason: str
    kind: Kind | None = None


class Governing(Handle):
    """Acts that change how recorded cases count. The log keeps who did each, and why."""

    def correct_gold(
        self,
        case: str,
        gold: Number | Sequence[Number],
        *,
        by: str,
        reason: str,
        suite: str | None = None,
    ) -> bool:
        """Regrade every attempt at a recorded question, past and future, in any suite.

        It also brings back an excluded question.

        Args:
            case: The case's id, or its question.
            gold: The right answer, or a list of them, of the case's kind.
            by: Who corrects it.
            reason: Why.
            suite: Where to look, if the id has been used for several questions.

        Returns:
            False if that gold was already in force.

        Raises:
            NotFound: No such case is recorded.
            InvalidInput: The gold is not of the case's kind, or the id is ambiguous.
        """
        if gold is None:
            raise InvalidInput("give a gold, or use exclude_case")
        return self._correct(case, suite, gold, by, reason)

    def exclude_case(self, case: str, *, by: str, reason: str, suite: str | None = None) -> bool:
        """Take a broken question out of every figure. Reports count it as excluded.

        The arguments and errors are those of `correct_gold`. Its text stays in the log.

        Returns:
            False if it was already excluded.
        """
        return self._correct(case, suite, None, by, reason)

    def apply_corrections(self, corrections: Iterable[Correction], *, by: str) -> int:
        """Apply all of them or none, whether or not their questions are recorded yet.

        Args:
            corrections: New golds and exclusions.
            by: Who applies them.

        Returns:
            How many were not already in force.

        Raises:
            InvalidInput: One is malformed, or two disagree on a question.
        """
        check_name("by", by)
        wanted: dict[str, QuestionCorrected] = {}
        with self._engine.reading() as view:
            for each in corrections:
                event = _as_event(view, each, by)
                if wanted.setdefault(question_key(each.question), event).golds != event.golds:
                    raise InvalidInput(f"two corrections disagree on {each.question[:60]!r}")
        with self._engine.appending() as view:
            new = [
                event
                for question, event in wanted.items()
                if not (known := view.history.correction(question, view.log.end))
                or (known.golds, known.kind) != (event.golds, event.kind)
            ]
            view.append(*new)
        return len(new)

    def retract_run(self, run: str, *, by: str, reason: str) -> str:
        """Stop a run from counting. It stays readable.

        Args:
            run: Its id, or any other name that `run` takes.
            by: Who retracts it.
            reason: Why.

        Returns:
            The run's id.

        Raises:
            NotFound: No run has that name.
        """
        with self._engine.appending("runs") as view:
            run_id = find_run(view, run).run_id
            event = RunRetracted(run_id, check_name("by", by), check_reason(reason))
            if not view.log.with_keys([RunRetracted.key_for(run_id)]):
                view.append(event)
        return run_id

    def pin_baseline(self, run: str, *, by: str | None = None) -> str:
        """Make a run the baseline for its composer and suite.

        Args:
            run: Its id, or any other name that `run` takes.
            by: Who pins it.

        Returns:
            The run's id.

        Raises:
            NotFound: No run has that name.
            InvalidInput: The run is unfinished or retracted.
        """
        validated_filters(by=by)
        with self._engine.appending("runs") as view:
            run_id = usable(find_run(view, run)).run_id
            view.append(BaselinePinned(run_id, by))
        return run_id

    def _correct(
        self,
        case: str,
        suite: str | None,
        gold: Number | Sequence[Number] | None,
        by: str,
        reason: str,
    ) -> bool:
        with self._engine.reading("runs") as view:
            question = find_question(view, case, suite)
        return bool(self.apply_corrections([Correction(question, gold, reason)], by=by))


def _as_event(view: View, correction: Correction, by: str) -> QuestionCorrected:
    question, reason = correction.question, check_reason(correction.reason)
    if not isinstance(question, str) or not question.strip():
        raise InvalidInput("a correction needs its question's text")
    if correction.gold is None:
        return QuestionCorrected(question, None, by, reason)
    kind = check_kind(correction.kind or _recorded_kind(view, question))
    gold, *others = parse_golds(correction.gold, kind)
    return QuestionCorrected(question, gold, by, reason, kind, tuple(others))


def _recorded_kind(view: View, question: str) -> Kind:
    key = question_key(question)
    positions = view.log.positions_about(key) or view.log.positions_about(AnswerServed.prefix + key)
    for logged in view.log.at(positions[-1:]):
        event = logged.event
        if isinstance(event, CaseRecorded | AnswerServed):
            return event.case.kind
        if isinstance(event, AnswerLabelled):
            return event.kind
    return "number"
