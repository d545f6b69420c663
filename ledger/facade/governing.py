"""People's acts: corrections, retractions and baselines. Each is an event."""

from collections.abc import Iterable
from dataclasses import dataclass

from ledger.domain import keys
from ledger.domain.errors import InvalidInput
from ledger.domain.events import (
    BaselinePinned,
    QuestionCorrected,
    RunRetracted,
)
from ledger.domain.numbers import Number, canonical
from ledger.domain.text import check_name, question_key
from ledger.facade.base import Handle, check_reason, given
from ledger.facade.comparing import usable
from ledger.facade.records import find_question
from ledger.facade.runs import find_run


@dataclass(frozen=True)
class Correction:
    """A new gold for the question, or with `gold=None` its exclusion."""

    question: str
    gold: Number | None
    reason: str


class Governing(Handle):
    def correct_gold(
        self, case: str, gold: Number, *, by: str, reason: str, suite: str | None = None
    ) -> bool:
        """Regrade every attempt at a recorded question, past and future, in any suite.

        `case` is its id or text. It also brings back an excluded one. False if nothing changed.
        """
        return self._correct(case, suite, canonical(gold), by, reason)

    def exclude_case(self, case: str, *, by: str, reason: str, suite: str | None = None) -> bool:
        """Take a broken question out of every figure. Reports count it as excluded."""
        return self._correct(case, suite, None, by, reason)

    def apply_corrections(self, corrections: Iterable[Correction], *, by: str) -> int:
        """All or none, whether or not their questions are recorded yet. Gives how many were new."""
        check_name("by", by)
        wanted: dict[str, QuestionCorrected] = {}
        for each in corrections:
            if not isinstance(each.question, str) or not each.question.strip():
                raise InvalidInput("a correction needs its question's text")
            gold = None if each.gold is None else canonical(each.gold)
            event = QuestionCorrected(each.question, gold, by, check_reason(each.reason))
            if wanted.setdefault(question_key(each.question), event).gold != gold:
                raise InvalidInput(f"two corrections disagree on {each.question[:60]!r}")
        with self._engine.appending() as view:
            new = [
                event
                for question, event in wanted.items()
                if not (known := view.history.correction(question, view.log.end))
                or known.gold != event.gold
            ]
            view.append(*new)
        return len(new)

    def retract_run(self, run: str, *, by: str, reason: str) -> str:
        """It stays readable, and stops counting. Gives its id."""
        with self._engine.appending("runs") as view:
            run_id = find_run(view, run).run_id
            event = RunRetracted(run_id, check_name("by", by), check_reason(reason))
            if not view.log.with_keys([keys.retracted(run_id)]):
                view.append(event)
        return run_id

    def pin_baseline(self, run: str, *, by: str | None = None) -> str:
        """Make it the baseline for its composer and suite. Gives its id."""
        given(by=by)
        with self._engine.appending("runs") as view:
            run_id = usable(find_run(view, run)).run_id
            view.append(BaselinePinned(run_id, by))
        return run_id

    def _correct(
        self, case: str, suite: str | None, gold: str | None, by: str, reason: str
    ) -> bool:
        with self._engine.reading("runs") as view:
            question = find_question(view, case, suite)
        return bool(self.apply_corrections([Correction(question, gold, reason)], by=by))
