"""An event without its free text. Every count and reliability stays as it was."""

from typing import TypeVar

from msgspec.structs import replace

from ledger.domain.events import (
    AnswerLabelled,
    AnswerServed,
    CaseRecorded,
    Event,
    QuestionCorrected,
    StoredAttempt,
    StoredCase,
)
from ledger.domain.kinds import KINDS, Kind
from ledger.domain.question_keys import loose_question_key, numberless_key
from ledger.domain.stand_ins import stand_in
from ledger.domain.templates import named_template
from ledger.domain.text import question_key

E = TypeVar("E", bound=Event)
_Golds = TypeVar("_Golds", StoredCase, QuestionCorrected, AnswerLabelled)


def can_be_erased(event: Event) -> bool:
    """Whether events of its type hold a question's text, or text that goes with it."""
    return isinstance(event, CaseRecorded | AnswerServed | AnswerLabelled | QuestionCorrected)


def erased(event: E) -> E:
    """The event as an erasure leaves it. Erasing it again changes nothing."""
    if isinstance(event, CaseRecorded | AnswerServed):
        return replace(event, case=_case(event.case), attempt=_attempt(event.attempt, event.case))
    if isinstance(event, QuestionCorrected):
        question = _question(event.question, event.kind)
        return replace(event, question=question, reason="[erased]", **_golds(event))
    if isinstance(event, AnswerLabelled):
        return replace(event, **_golds(event))
    return event


def _question(question: str, kind: Kind) -> str:
    return stand_in(
        question, (question_key, loose_question_key, numberless_key, KINDS[kind].template)
    )


def _golds(holder: _Golds) -> dict[str, object]:
    erase = KINDS[holder.kind].erase
    return {
        "gold": holder.gold and erase(holder.gold),
        "other_golds": tuple(map(erase, holder.other_golds)),
    }


def _case(case: StoredCase) -> StoredCase:
    return replace(
        case,
        question=_question(case.question, case.kind),
        template=case.template and stand_in(case.template, [named_template]),
        source=None,
        surface_trap=None,
        notes=None,
        solution=None,
        **_golds(case),
    )


def _attempt(attempt: StoredAttempt, case: StoredCase) -> StoredAttempt:
    erase = KINDS[case.kind].erase
    signals = {name: v for name, v in (attempt.signals or {}).items() if not isinstance(v, str)}
    return replace(
        attempt,
        answer=attempt.answer and erase(attempt.answer),
        readings=tuple(replace(each, value=erase(each.value)) for each in attempt.readings),
        reason=None,
        trace=None,
        prose=None,
        output=None,
        signals=signals or None,
    )
