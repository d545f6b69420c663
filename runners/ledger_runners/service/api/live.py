"""Routes for live use: answers that are served now and labelled later, drift, and erasure."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, cast

from msgspec import Meta

from ledger import Drift, DriftPoint, InvalidInput, PendingAnswer
from ledger.inner import Kind, check_kind, check_name
from ledger_runners.service.api.admin import Changed
from ledger_runners.service.api.bodies import (
    Act,
    AttemptBody,
    Body,
    Decision,
    KindName,
    Name,
    Question,
    Reasoned,
    attempt_of,
)
from ledger_runners.service.api.group_commit import AnswerGroup
from ledger_runners.service.api.queries import Limit
from ledger_runners.service.api.recording import Receipt
from ledger_runners.service.api.routing import Call, Items, Routes
from ledger_runners.service.api.values import Golds, Real
from ledger_runners.service.limits import MAX_BATCH_CASES

routes = Routes()


class Served(Body, kw_only=True):
    """Who answered, and the kind of answer."""

    composer: Name
    version: Name
    kind: KindName = "number"

    def check(self) -> None:
        check_name("composer", self.composer)
        check_name("version", self.version)
        check_kind(self.kind)
        self.group = AnswerGroup(self.composer, self.version, cast(Kind, self.kind))


class Answer(Body):
    """`id` is the caller's own name for it, such as a request id. It is unique in the ledger."""

    id: Name | int
    question: Question
    attempt: AttemptBody | None

    def check(self) -> None:
        _check_answer(self.id, self.question)


class OneAnswer(Served, kw_only=True):
    """`id` is the caller's own name for it, such as a request id. It is unique in the ledger."""

    id: Name | int
    question: Question
    attempt: AttemptBody | None

    def check(self) -> None:
        super().check()
        _check_answer(self.id, self.question)
        self.made = (self.id, self.question, attempt_of(self.attempt, self.kind))


class AnswerBatch(Served, kw_only=True):
    """Answers of one composer version and one kind."""

    answers: Annotated[list[Answer], Meta(max_length=MAX_BATCH_CASES)]

    def check(self) -> None:
        super().check()
        self.made = [
            (each.id, each.question, attempt_of(each.attempt, self.kind, f"answers[{n}].attempt"))
            for n, each in enumerate(self.answers)
        ]


class Label(Act, kw_only=True):
    """Give a `gold`, or `degenerate: true` if the question cannot be answered."""

    id: Name | int
    gold: Golds | None = None
    degenerate: bool = False


class LabelBatch(Act, kw_only=True):
    """`golds` is by answer id. `degenerate` lists the ids whose questions cannot be answered."""

    golds: Annotated[dict[str, Golds], Meta(max_length=MAX_BATCH_CASES)] = {}  # noqa: RUF012
    degenerate: Annotated[tuple[Name | int, ...], Meta(max_length=MAX_BATCH_CASES)] = ()


class Watch(Act, kw_only=True):
    """`risk` is the highest wrong rate among its answers that you accept, such as 0.05."""

    composer: Name
    risk: Real


class Acknowledgement(Decision, kw_only=True):
    """Whose alarm it is."""

    composer: Name


class Erasure(Reasoned, kw_only=True):
    """Give `case`, an id or a question, or else `before`, an ISO date or time (UTC by default)."""

    case: Question | None = None
    before: Name | None = None
    suite: Name | None = None

    def check(self) -> None:
        super().check()
        try:
            self.moment = datetime.fromisoformat(self.before) if self.before else None
        except ValueError:
            raise InvalidInput("before must be a date or a time, such as 2031-01-31") from None


@dataclass
class Labelled:
    """How many did not have their label already."""

    labelled: int


@dataclass
class Erased:
    """How many events lost their text. 0 for a retry."""

    erased: int


def _check_answer(answer_id: str | int, question: str) -> None:
    check_name("id", str(answer_id))
    if not question.strip():
        raise InvalidInput("question is empty")


@routes.post("/answers", "write")
async def record_answer(call: Call, body: OneAnswer) -> Receipt:
    """An answer with no gold yet. It is pending, and in no rate, until it is labelled."""
    return Receipt(*await call.commits.record(body.group, body.made))


@routes.post("/answers/batch", "write")
def record_answers(call: Call, body: AnswerBatch) -> Items[Receipt]:
    """All of them, in one transaction, or none."""
    return Items([Receipt(*receipt) for receipt in body.group.write(call.ledger, body.made)])


@routes.get("/answers/next")
def next_to_label(call: Call, count: Limit, composer: str | None = None) -> Items[PendingAnswer]:
    """A random sample of the pending answers. The same ones come back until they are labelled."""
    return Items(call.ledger.next_to_label(count, composer=composer))


@routes.get("/answers/search")
def search_pending(call: Call, text: str, limit: Limit = 50) -> Items[PendingAnswer]:
    """Pending answers by their id or words of their question, newest first."""
    return Items(call.ledger.search_pending(text, limit=limit))


@routes.post("/labels", "write")
def label_answer(call: Call, body: Label) -> Changed:
    """Give a served answer its gold. Changing a label is a correction, which needs admin."""
    gold, by = body.gold.given if body.gold else None, call.caller.actor(body.by)
    return Changed(call.ledger.label(str(body.id), gold, by=by, degenerate=body.degenerate))


@routes.post("/labels/batch", "write")
def label_answers(call: Call, body: LabelBatch) -> Labelled:
    """All of them, in one transaction, or none."""
    golds = {answer_id: gold.given for answer_id, gold in body.golds.items()}
    by, degenerate = call.caller.actor(body.by), list(map(str, body.degenerate))
    return Labelled(call.ledger.label_answers(golds, by=by, degenerate=degenerate))


@routes.get("/drift")
def get_drift(call: Call, composer: str) -> Drift:
    """Whether its served answers keep to its risk, and if not, when and where they left it."""
    return call.ledger.drift(composer=composer)


@routes.get("/drift/points")
def list_drift_points(call: Call, composer: str, count: Limit = 40) -> Items[DriftPoint]:
    """Its watched answers in stretches of equal length, oldest first, for a plot."""
    return Items(call.ledger.drift_points(composer=composer, count=count))


@routes.get("/drifts")
def list_drifts(call: Call) -> Items[Drift]:
    """Every composer that serves or is watched, without the slices."""
    return Items(call.ledger.drifts())


@routes.post("/watches", "admin")
def watch_composer(call: Call, body: Watch) -> Changed:
    """Hold a composer's served answers to a risk."""
    by = call.caller.actor(body.by)
    return Changed(call.ledger.watch(composer=body.composer, risk=body.risk.given, by=by))


@routes.post("/drift/acknowledge", "admin")
def acknowledge_alarm(call: Call, body: Acknowledgement) -> Changed:
    """End an alarm. The watch starts afresh with the answers that are served from now on."""
    by = call.caller.actor(body.by)
    return Changed(call.ledger.acknowledge(composer=body.composer, by=by, reason=body.reason))


@routes.post("/erasures", "admin")
def erase(call: Call, body: Erasure) -> Erased:
    """Remove a question's text and all free text recorded with it. It cannot be undone."""
    by = call.caller.actor(body.by)
    return Erased(
        call.ledger.erase(
            body.case, by=by, reason=body.reason, before=body.moment, suite=body.suite
        )
    )
