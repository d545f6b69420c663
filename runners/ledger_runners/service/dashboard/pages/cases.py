"""One recorded case, beside its twin."""

from dataclasses import dataclass

from ledger import InvalidInput, NotFound, Record, Run, StoredReading
from ledger.inner import (
    KINDS,
    UP,
    VETO,
    Triple,
    committed,
    contrast_pairs,
    credit,
    pair_status,
    question_key,
    readable,
)
from ledger_runners.service.dashboard.marking import Span, spans
from ledger_runners.service.dashboard.pages.lists import OUTCOMES
from ledger_runners.service.dashboard.pages.runs import summary
from ledger_runners.service.dashboard.visit import PAGE_SIZE, Context, Visit


@dataclass(frozen=True)
class ShownReading:
    """`effects` gives each pattern's credit from the case: up, down, veto, or None."""

    reading: StoredReading
    committed: bool
    right: bool
    effects: list[tuple[Triple, str | None]]


@dataclass(frozen=True)
class ShownCase:
    """A case as a page or a report sets it out."""

    record: Record
    question: list[Span]
    readings: list[ShownReading]


def case(visit: Visit, name: str | None = None) -> Context:
    """The case at a log position, or else the one that the address names by its id."""
    record = _named(visit) if name is None else case_at(visit, name)
    twin = _twin(visit, record)
    pair = None
    if twin and "refuse" in (record.case.expected, twin.case.expected):
        confuser, plain = (record, twin) if record.case.expected == "refuse" else (twin, record)
        pair = pair_status(confuser.result.outcome, plain.result.outcome)
    question = question_key(record.case.question)
    return {
        "owner": record,
        "this": shown(record, twin),
        "twin": twin and shown(twin, record),
        "pair": pair,
        "next": _next(visit, record),
        "history": visit.fetched(
            lambda offset, limit: visit.ledger.history(question, limit=offset + limit)[offset:], 20
        ),
    }


def shown(record: Record, twin: Record | None) -> ShownCase:
    """A case with its cue words marked, and the credit that each of its patterns got."""
    case, attempt, run = record.case, record.attempt, record.run
    counts = not (
        record.excluded or (run and (run.role == "heldout" or run.trust or run.retracted))
    )
    marks = credit(case, attempt) if counts else {}
    readings = [
        ShownReading(
            reading,
            reading in committed(attempt, case.kind),
            any(KINDS[case.kind].equal(reading.value, gold) for gold in case.golds),
            [(pattern, _effect(marks.get(("cue", *pattern)))) for pattern in reading.patterns],
        )
        for reading in attempt.readings[:PAGE_SIZE]
    ]
    cues = [cue for each in readings for cue, _, _ in each.reading.patterns]
    other = readable(twin.case.question) if twin else None
    return ShownCase(record, spans(readable(case.question), cues, other), readings)


def _effect(mark: int | None) -> str | None:
    return None if not mark else "veto" if mark & VETO else "up" if mark & UP else "down"


def case_at(visit: Visit, position: str) -> Record:
    """The case whose log position is in the address."""
    if not (position.isascii() and position.isdigit() and len(position) < 16):
        raise InvalidInput("a case's address ends in its position in the log, a whole number")
    for record in visit.ledger.records([int(position)]):
        return record
    raise NotFound(f"no case is recorded at position {position} of the log")


def _named(visit: Visit) -> Record:
    """By its id, in a run or else in a composer version."""
    case_id = visit.need("id")
    found = visit.ledger.outcomes(
        case_id=case_id,
        run=visit.query.get("run"),
        composer=visit.query.get("composer"),
        version=visit.query.get("version"),
        outcome=visit.choice("outcome", OUTCOMES, None),
        limit=1,
    )
    for record in found:
        return record
    raise NotFound(f"no case there has the id {case_id!r}")


def _next(visit: Visit, record: Record) -> Record | None:
    """In its run. A wrong leads to the next wrong, so that they can be gone through in turn."""
    if record.run is None:
        return None
    outcome = "wrong" if record.result.outcome == "wrong" else None
    found = visit.ledger.outcomes(
        run=record.run.run_id, outcome=outcome, after=record.position, limit=1
    )
    return next(found, None)


def _twin(visit: Visit, record: Record) -> Record | None:
    case, run, other = record.case, record.run, record.case.pair_id
    if run and (case.expected or other) and (report := summary(visit, run)):
        # Either of a pair may name the other, or both may share a label.
        ids = [(pair["confuser"], pair["twin"]) for pair in report.pairs]
        ids += _contrasts(visit, run) if report.contrasts else []
        other = next((b if a == case.id else a for a, b in ids if case.id in (a, b)), None)
    if other is None:
        return None
    found = visit.ledger.outcomes(
        run=run.run_id if run else None,
        composer=record.composer,
        version=record.version,
        case_id=other,
        limit=PAGE_SIZE,
    )
    if run:
        return next(found, None)
    unlike = [r for r in found if (r.case.expected == "refuse") != (case.expected == "refuse")]
    return min(unlike, key=lambda each: abs(each.position - record.position), default=None)


def _contrasts(visit: Visit, run: Run) -> list[tuple[str, str]]:
    def find() -> list[tuple[str, str]]:
        return contrast_pairs([record.case for record in visit.ledger.outcomes(run=run.run_id)])

    return visit.slow(("contrasts", run.run_id), run, find) or []
