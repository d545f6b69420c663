"""Erasure: the one act that changes what the log already holds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time

from ledger.domain.erasure import erased
from ledger.domain.errors import InvalidInput, NotFound
from ledger.domain.events import AnswerLabelled, AnswerServed, CaseRecorded, QuestionCorrected
from ledger.domain.text import check_name, question_key
from ledger.engine.erasing import erase
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_reason
from ledger.facade.records import find_question
from ledger.projections import PROJECTORS
from ledger.store.clock import to_us
from ledger.store.log import LogReader


class Erasing(Handle):
    """Removing text for good, while every count stays."""

    def erase(
        self,
        case: str | None = None,
        *,
        by: str,
        reason: str,
        before: datetime | date | None = None,
        suite: str | None = None,
    ) -> int:
        """Remove a question's text, and all free text recorded with it. It cannot be undone.

        Counts, reliabilities and head hashes stay as they were. On SQLite the whole file is
        rewritten, so that the old bytes leave it, and writers wait meanwhile.

        Args:
            case: The question, or the id of a case or a served answer that has it.
            by: Who erases it.
            reason: Why. It is stored, so it should not quote the text.
            before: In place of `case`, erase all that was recorded before this date or time, which
                is UTC unless it has a zone.
            suite: Where to look, if the id has been used for several questions.

        Returns:
            How many events lost their text. 0 if it was all erased already.

        Raises:
            NotFound: The log has no such question.
            InvalidInput: Neither `case` nor `before` is given, or both are, or `before`
                comes with a `suite`.
        """
        check_name("by", by)
        check_reason(reason)
        if (case is None) == (before is None):
            raise InvalidInput("give either a case to erase, or a date to erase before")
        if case is None and suite is not None:
            raise InvalidInput("erasing before a date covers every suite, so name none")
        self._engine.catch_up(PROJECTORS)  # so that little is left to fold under the lock
        if case is None:
            with self._engine.reading() as view:
                old = _with_text_before(view.log, _moment_us(before))
            return erase(self._engine.database, old.with_later_copies, by, reason)
        with self._engine.reading("runs") as view:
            question = _digest_of(view, case, suite)
        return erase(self._engine.database, lambda log: _about(log, question), by, reason)


def _moment_us(moment: datetime | date | None) -> int:
    if not isinstance(moment, date):
        raise InvalidInput(f"before must be a date or a datetime, not {moment!r}")
    return to_us(moment if isinstance(moment, datetime) else datetime.combine(moment, time(), UTC))


def _digest_of(view: View, case: str, suite: str | None) -> str:
    try:
        return question_key(find_question(view, case, suite))
    except NotFound:
        if view.history.correction(question_key(case), view.log.end):  # and never recorded
            return question_key(case)
        raise


def _about(log: LogReader, question: str) -> Iterator[int]:
    yield from log.positions_about(question)
    yield from log.positions_about(AnswerServed.prefix + question)
    yield from _corrections(log, {question})


def _corrections(log: LogReader, questions: set[str]) -> Iterator[int]:
    for position, _, event in log.acts(QuestionCorrected):
        if isinstance(event, QuestionCorrected) and question_key(event.question) in questions:
            yield position


@dataclass
class _OldText:
    """The positions of old events that have text, with their questions and their labels' keys."""

    positions: list[int] = field(default_factory=list)
    questions: set[str] = field(default_factory=set)
    label_keys: list[str] = field(default_factory=list)

    def with_later_copies(self, log: LogReader) -> list[int]:
        """Labels and corrections hold text too. Ask under the append lock, to miss none."""
        labels = [each.position for each in log.with_keys(self.label_keys).values()]
        return [*self.positions, *labels, *_corrections(log, self.questions)]


def _with_text_before(log: LogReader, time_us: int) -> _OldText:
    old = _OldText()
    for position, _, event in log.at(range(1, log.position_at(time_us - 1) + 1)):
        if erased(event) == event:
            continue
        old.positions.append(position)
        if isinstance(event, CaseRecorded | AnswerServed):
            old.questions.add(question_key(event.case.question))
        if isinstance(event, AnswerServed):
            old.label_keys.append(AnswerLabelled.key_for(event.case.id))
    return old
