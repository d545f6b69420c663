"""Answers that are served now, and labelled later or never."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import cast

from ledger.domain.cases import Attempt, Case
from ledger.domain.erasure import erased
from ledger.domain.errors import Conflict, InvalidInput, NotFound
from ledger.domain.events import (
    AnswerLabelled,
    AnswerServed,
    Logged,
    QuestionCorrected,
    StoredAttempt,
)
from ledger.domain.kinds import KINDS, Kind, can_grade, parse_golds
from ledger.domain.numbers import Number
from ledger.domain.recording import Receipt, store_attempt, store_case
from ledger.domain.stand_ins import is_stand_in
from ledger.domain.text import check_name, question_key
from ledger.facade.base import Handle, check_count, validated_filters
from ledger.facade.searching import check_search, pending_positions
from ledger.projections.live import PENDING
from ledger.store.append import KeyTaken, append, draft
from ledger.store.clock import to_time

_PAGE = 500


@dataclass(frozen=True)
class PendingAnswer:
    """A served answer that has no gold yet. `position` is its place in the log."""

    id: str
    position: int
    recorded: datetime
    composer: str
    version: str
    question: str
    kind: Kind
    attempt: StoredAttempt


class PendingQueries(Handle):
    """Queries about the answers that wait for a gold."""

    def next_to_label(self, count: int, *, composer: str | None = None) -> list[PendingAnswer]:
        """A random sample of the pending answers. Labelling these keeps the rates unbiased.

        The same answers come back until they are labelled. No question comes twice, and an erased
        one never does.

        Args:
            count: The most to give.
            composer: Only this composer's.

        Raises:
            InvalidInput: `count` is not a whole number.
        """
        check_count("count", count)
        where, after = validated_filters(composer=composer), ""
        found: dict[str, PendingAnswer] = {}
        with self._engine.reading("live") as view:
            while len(found) < count and (
                page := view.rows("live").find(PENDING, limit=_PAGE, after=after, **where)
            ):
                after = page[-1].key
                events = {e.position: e for e in view.log.at(sorted(row.position for row in page))}
                for row in page:
                    answer = _pending(events[row.position])
                    if not is_stand_in(answer.question):
                        found.setdefault(row.question, answer)
        return list(found.values())[:count]

    def search_pending(self, text: str, *, limit: int = 50) -> list[PendingAnswer]:
        """Find pending answers by their id or by words of their question, newest first.

        Args:
            text: An id, or words, as `search` takes them.
            limit: The most to give.

        Raises:
            InvalidInput: The text is empty, or `limit` is not a whole number.
        """
        check_search(text)
        check_count("limit", limit)
        with self._engine.reading("live", "search") as view:
            oldest_first = pending_positions(view, text, limit)[::-1]
            return list(map(_pending, view.log.at(oldest_first)))[::-1]


class Serving(Handle):
    """Every write is durable when it returns, and harmless to repeat."""

    def record_answer(
        self,
        question: str,
        attempt: Attempt | Number | None,
        *,
        id: str,
        composer: str,
        version: str,
        kind: Kind = "number",
    ) -> Receipt:
        """Record an answer that was served with no gold at hand.

        It is pending, and in no rate, until it is labelled or the ledger has its question's gold.
        From then on it counts like a case recorded outside a run.

        Args:
            question: What was asked.
            attempt: An Attempt, a bare answer, or None for a refusal.
            id: Your name for this answer, such as a request id. It is unique in the ledger.
            composer: Who answered.
            version: Which version of it.
            kind: Whether the answer is a `number`, a `label` or `text`.

        Returns:
            Where it is in the log. A retry gets the same receipt.

        Raises:
            Conflict: The id is taken by an answer with other content.
            InvalidInput: An argument is malformed.

        Example:
            ledger.record_answer("I lost my card", "lost_card", id="req-1", kind="label",
                                 composer="mine", version="1")
        """
        answers = [(id, question, attempt)]
        return self.record_answers(answers, composer=composer, version=version, kind=kind)[0]

    def record_answers(
        self,
        answers: Iterable[tuple[str, str, Attempt | Number | None]],
        *,
        composer: str,
        version: str,
        kind: Kind = "number",
    ) -> list[Receipt]:
        """Record many served answers in one transaction: all of them, or none.

        The other arguments and the errors are those of `record_answer`.

        Args:
            answers: The id, the question and the attempt of each.

        Returns:
            A receipt for each, in the order given.
        """
        owner = check_name("composer", composer), check_name("version", version)
        events = []
        for answer_id, question, attempt in answers:
            if answer_id in ("", None):
                raise InvalidInput("id is empty")
            case = store_case(Case(question, id=answer_id, kind=kind, degenerate=True))
            events.append(AnswerServed(*owner, case, store_attempt(attempt, kind)))
        drafts = list(map(draft, events))
        try:
            positions = append(self._engine.database, drafts) if drafts else []
        except KeyTaken as error:
            taken = events[error.index].case.id
            raise Conflict(f"answer {taken!r} is already recorded, with other content") from None
        return [Receipt(at, each.key) for at, each in zip(positions, drafts, strict=True)]

    def label(
        self,
        id: str,
        gold: Number | Sequence[Number] | None = None,
        *,
        by: str,
        degenerate: bool = False,
    ) -> bool:
        """Give a served answer its gold. Other pending answers to its question get it too.

        Args:
            id: The id that the answer was recorded under.
            gold: The right answer, or a list of them.
            by: Who labels it.
            degenerate: True, with no gold, if the question cannot be answered.

        Returns:
            False if it already had that label.

        Raises:
            NotFound: No answer has that id.
            Conflict: It has another label, or its question was corrected to another gold.
                `correct_gold` changes either.
            InvalidInput: The gold is missing, or is not of the answer's kind.
        """
        if degenerate and gold is None:
            return bool(self.label_answers({}, by=by, degenerate=[id]))
        return bool(self.label_answers({id: gold}, by=by, degenerate=[id] if degenerate else []))

    def label_answers(
        self,
        golds: Mapping[str, Number | Sequence[Number] | None],
        *,
        by: str,
        degenerate: Collection[str] = (),
    ) -> int:
        """Label many answers, all of them or none. The errors are those of `label`.

        Args:
            golds: Each answer's gold, by the answer's id.
            by: Who labels them.
            degenerate: The ids of answers whose questions cannot be answered.

        Returns:
            How many did not have that label already.
        """
        check_name("by", by)
        wanted = {_checked_id(answer_id): gold for answer_id, gold in golds.items()}
        unanswerable = set(map(_checked_id, degenerate))
        for answer_id, gold in wanted.items():
            if gold is None or answer_id in unanswerable:
                raise InvalidInput(f"answer {answer_id!r}: give a gold, or else mark it degenerate")
        wanted |= dict.fromkeys(sorted(unanswerable))
        with self._engine.appending() as view:
            kinds = (AnswerServed, AnswerLabelled)
            known = view.log.with_keys([kind.key_for(each) for each in wanted for kind in kinds])
            new = []
            for answer_id, gold in wanted.items():
                served, earlier = (known.get(kind.key_for(answer_id)) for kind in kinds)
                if served is None:
                    raise NotFound(f"no served answer has the id {answer_id!r}")
                label = _label_for(cast(AnswerServed, served.event), gold, by)
                if earlier is None:
                    _check_not_overruled(
                        label, view.history.correction(label.question, view.log.end)
                    )
                    new.append(label)
                elif not _agree(label, cast(AnswerLabelled, earlier.event)):
                    raise Conflict(
                        f"answer {answer_id!r} already has another label; "
                        "`correct_gold`, or `cue-ledger correct gold`, changes it"
                    )
            view.append(*new)
        return len(new)


def _checked_id(answer_id: object) -> str:
    return check_name("id", str(answer_id) if type(answer_id) is int else answer_id)


def _label_for(served: AnswerServed, gold: object, by: str) -> AnswerLabelled:
    case = served.case
    try:
        first, *others = (None,) if gold is None else parse_golds(gold, case.kind)
    except InvalidInput as error:
        raise InvalidInput(f"the gold of answer {case.id!r}: {error}") from None
    question = question_key(case.question)
    label = AnswerLabelled(case.id, question, case.kind, first, by, tuple(filter(None, others)))
    return erased(label) if is_stand_in(case.question) else label


def _check_not_overruled(label: AnswerLabelled, fix: QuestionCorrected | None) -> None:
    """A correction outranks a label, so one that differs from it would do nothing."""
    if fix and fix.gold is not None and can_grade(fix.kind, label.kind) and not _agree(label, fix):
        raise Conflict(
            f"{fix.actor} corrected the question of answer {label.answer_id!r} to another gold; "
            "`correct_gold`, or `cue-ledger correct gold`, changes it"
        )


def _agree(one: AnswerLabelled, other: AnswerLabelled | QuestionCorrected) -> bool:
    identity = KINDS[one.kind].identity
    ours, theirs = (
        {identity(g) for g in (each.gold, *each.other_golds) if g} for each in (one, other)
    )
    return ours == theirs


def _pending(logged: Logged) -> PendingAnswer:
    position, recorded_us, event = logged
    assert isinstance(event, AnswerServed)
    case, owner = event.case, (event.composer, event.version)
    recorded = to_time(recorded_us)
    return PendingAnswer(
        case.id, position, recorded, *owner, case.question, case.kind, event.attempt
    )
