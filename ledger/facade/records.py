"""Queries about single recorded cases."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast

from ledger.domain.errors import InvalidInput, NotFound
from ledger.domain.events import AnswerServed, QuestionCorrected, StoredAttempt, StoredCase
from ledger.domain.report import CaseOutcome, case_outcome
from ledger.domain.text import is_storable, question_key
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_count, validated_filters
from ledger.facade.runs import Run, find_run, run_of
from ledger.facade.searching import check_search, found_positions
from ledger.projections.runs import OUTCOMES, RUNS
from ledger.store.clock import to_time

_PAGE = 2000


@dataclass(frozen=True)
class Record:
    """One recorded attempt, as it is graded now.

    Attributes:
        position: Its place in the log.
        run: Its run, if it was in one.
        case: The case, with the gold now in force. Numbers in it are exact text.
        result: Its outcome and verdict, as a report has them.
        excluded: Whether its question is excluded from every figure.
        correction: The correction that changed or excluded it, with its actor and reason.
        recorded_gold: The gold before any correction.
        corrected_at: When that correction was made.
        served: Whether it is a served answer, whose gold came later.
    """

    position: int
    recorded: datetime
    composer: str
    version: str
    run: Run | None
    case: StoredCase
    attempt: StoredAttempt
    result: CaseOutcome
    excluded: bool
    correction: QuestionCorrected | None
    recorded_gold: str | None = None
    corrected_at: datetime | None = None
    served: bool = False


class RecordQueries(Handle):
    """Queries about single recorded attempts."""

    def outcomes(
        self,
        *,
        run: str | None = None,
        composer: str | None = None,
        version: str | None = None,
        case_id: str | None = None,
        category: str | None = None,
        outcome: str | None = None,
        verdict: str | None = None,
        after: int = 0,
        limit: int | None = None,
    ) -> Iterator[Record]:
        """The recorded attempts that match every filter given, in log order, read as they are used.

        Args:
            run: Only this run's.
            composer: Only this composer's.
            version: Only this version's.
            case_id: Only those at the case with this id.
            category: Only this category's.
            outcome: Only `correct`, `wrong`, `refused` or `excluded` ones.
            verdict: Only `solved`, `spurious`, `wrong`, `refused` or `excluded` ones.
            after: Only past this log position.
            limit: The most to give.

        Raises:
            NotFound: No run has that name.
            InvalidInput: A filter is malformed.
        """
        check_count("after", after)
        check_count("limit", limit)
        where = validated_filters(
            composer=composer, version=version, case_id=case_id, category=category
        )
        where |= validated_filters(outcome=outcome, verdict=verdict)
        if run is not None:
            with self._engine.reading("runs") as view:
                where["run_id"] = find_run(view, run).run_id
        return self._pages(where, after, limit)

    def cases_outside_runs(
        self,
        *,
        composer: str,
        version: str,
        outcome: str | None = None,
        before: int | None = None,
        limit: int = 100,
    ) -> list[Record]:
        """The attempts that are in no run, labelled served answers among them, newest first.

        Args:
            composer: Whose they are.
            version: Which version's.
            outcome: Only `correct`, `wrong`, `refused` or `excluded` ones.
            before: Only below this log position.
            limit: The most to give.

        Raises:
            InvalidInput: A filter is malformed.
        """
        check_count("before", before)
        check_count("limit", limit)
        where = validated_filters(composer=composer, version=version, outcome=outcome)
        where["run_id"] = None
        with self._engine.reading("runs") as view:
            rows = view.rows("runs").find(
                OUTCOMES, order="-key", before=before, limit=limit, **where
            )
            return _records(view, [row.key for row in reversed(rows)])[::-1]

    def records(self, positions: Iterable[int]) -> list[Record]:
        """The attempts at some log positions, in log order.

        Args:
            positions: Any positions. Those of other events, or of pending answers, are passed over.

        Raises:
            InvalidInput: One is not a whole number.
        """
        wanted = sorted(set(positions))
        for position in wanted:
            check_count("position", position)
        with self._engine.reading("runs") as view:
            return _records(view, wanted)

    def history(
        self, case: str, *, suite: str | None = None, limit: int | None = None
    ) -> list[Record]:
        """The attempts at one question, by any composer and in any suite, newest first.

        Pending answers are not among them, so the list may be empty.

        Args:
            case: The case's id, or its question.
            suite: Where to look, if the id has been used for several questions.
            limit: The most to give.

        Raises:
            NotFound: No such case is recorded.
            InvalidInput: The id is ambiguous.
        """
        check_count("limit", limit)
        with self._engine.reading("runs") as view:
            question = question_key(find_question(view, case, suite))
            rows = view.rows("runs").find(OUTCOMES, order="-key", limit=limit, question=question)
            return _records(view, [row.key for row in reversed(rows)])[::-1]

    def search(
        self,
        text: str,
        *,
        run: str | None = None,
        composer: str | None = None,
        outcome: str | None = None,
        before: int | None = None,
        limit: int = 50,
    ) -> list[Record]:
        """Find recorded attempts by their case's id or by words of their question, newest first.

        `search_pending` finds the served answers that have no gold yet.

        Args:
            text: An id, or words. A question must have them all, in any order and any case. One of
                three letters or more also finds the words that start with it.
            run: Only this run's.
            composer: Only this composer's.
            outcome: Only those that are `correct`, `wrong`, `refused` or `excluded`.
            before: Only below this log position, to go on from an earlier page.
            limit: The most to give.

        Raises:
            NotFound: No run has that name.
            InvalidInput: The text is empty, or a filter is malformed.
        """
        check_search(text)
        check_count("before", before)
        check_count("limit", limit)
        where = validated_filters(composer=composer, outcome=outcome)
        with self._engine.reading("runs", "search") as view:
            if run is not None:
                where["run_id"] = find_run(view, run).run_id
            newest = found_positions(view, text, where, before, limit)
            return _records(view, newest[::-1])[::-1]

    def _pages(self, where: dict[str, Any], after: int, limit: int | None) -> Iterator[Record]:
        while size := _PAGE if limit is None else min(limit, _PAGE):
            with self._engine.reading("runs") as view:
                rows = view.rows("runs").find(OUTCOMES, after=after, limit=size, **where)
                page = _records(view, [row.key for row in rows])
            yield from page
            if len(rows) < size:
                return
            after, limit = rows[-1].key, None if limit is None else limit - size


def find_question(view: View, case: str, suite: str | None = None) -> str:
    """The text of the recorded question that an id, a text or a digest names."""
    if not isinstance(case, str):
        raise InvalidInput(f"a case is named by its id or its text, not by {type(case).__name__}")
    rows, where = view.rows("runs"), dict[str, Any]()
    if suite is not None:
        where["run_id"] = [run.key for run in rows.find(RUNS, **validated_filters(suite=suite))]
    served = view.log.with_keys([AnswerServed.key_for(case)]) if suite is None else {}
    served_texts = [cast(AnswerServed, each.event).case.question for each in served.values()]
    questions = [question_key(case)]
    if is_storable(case):
        with_id = {each for (each,) in rows.distinct(OUTCOMES, "question", case_id=case, **where)}
        with_id.update(map(question_key, served_texts))
        questions = list(with_id) or [*questions, case]
        if len(with_id) > 1:
            raise InvalidInput(
                f"the id {case!r} has been used for {len(with_id)} different questions; "
                "name the suite too, or give the question's text"
            )
    for row in rows.find(OUTCOMES, limit=1, question=questions, **where):
        return _records(view, [row.key])[0].case.question
    if served_texts:
        return served_texts[0]
    if suite is None:
        positions = view.log.positions_about(AnswerServed.prefix + question_key(case))
        for pending in view.log.at(positions[:1]):
            return cast(AnswerServed, pending.event).case.question
    raise NotFound(f"no recorded case has the id or the text {case[:80]!r}")


def _records(view: View, positions: Sequence[int]) -> list[Record]:
    end, history = view.log.end, view.history
    events = view.log.at([position for position in positions if position <= end])
    cases = history.cases(events, end)
    rows = view.rows("runs").get(RUNS, {step.run.run_id for _, step in cases if step.run})
    runs = {run_id: run_of(row) for run_id, row in rows.items()}
    records = []
    for (position, recorded_us, _), step in cases:
        event, graded, run = step.event, step.graded, runs.get(step.event.run_id or "")
        question = question_key(event.case.question)
        fix = history.correction_event(question, end) if graded.corrected else None
        records.append(
            Record(
                position=position,
                recorded=to_time(recorded_us),
                composer=event.composer,
                version=event.version,
                run=run,
                case=graded.case,
                attempt=graded.attempt,
                result=case_outcome(graded, run.graduated if run else ()),
                excluded=graded.excluded,
                correction=cast(QuestionCorrected, fix.event) if fix else None,
                recorded_gold=event.case.gold,
                corrected_at=to_time(fix.recorded_us) if fix else None,
                served=step.served,
            )
        )
    return records
