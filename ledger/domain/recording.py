"""From a caller's Case and Attempt to their stored form."""

from operator import attrgetter
from typing import NamedTuple

from ledger.domain.cases import Attempt, Case
from ledger.domain.errors import InvalidInput
from ledger.domain.events import StoredAttempt, StoredCase, StoredReading
from ledger.domain.kinds import KINDS, Kind, parse_golds
from ledger.domain.numbers import Number

_as_triple = attrgetter("cue", "op", "unit_shape")


class Receipt(NamedTuple):
    """Where an event is in the log. A retry gets the same one."""

    position: int
    key: str


def store_case(case: Case) -> StoredCase:
    """The case with its golds as exact text."""
    if not isinstance(case, Case):
        raise InvalidInput(f"case must be a Case, not {type(case).__name__}")
    golds = () if case.gold is None else parse_golds(case.gold, case.kind)
    return StoredCase(
        case.id,
        case.question,
        golds[0] if golds else None,
        case.unit,
        case.expected,
        case.category,
        case.pair_id,
        case.template,
        case.source,
        case.surface_trap,
        case.notes,
        case.kind,
        golds[1:],
        case.solution,
    )


def store_attempt(
    attempt: Attempt | StoredAttempt | Number | None, kind: Kind = "number"
) -> StoredAttempt:
    """An answer that is not of the kind is kept as a failure: refusing it would hide a wrong.

    A reading whose value is not of the kind is the caller's mistake, and raises InvalidInput.
    """
    parse = KINDS[kind].parse
    if isinstance(attempt, StoredAttempt):
        for value in (attempt.answer, *(reading.value for reading in attempt.readings)):
            if value is not None and parse(value) != value:
                raise InvalidInput(f"{value!r:.40} was not stored as a {kind}; give an Attempt")
        return attempt
    if not isinstance(attempt, Attempt):
        attempt = Attempt(attempt)
    answer, stage, reason, failed = None, attempt.stage, attempt.reason, attempt.failed
    if attempt.answer is not None:
        try:
            answer = parse(attempt.answer)
        except InvalidInput as error:
            stage, reason, failed = "answer", str(error), True
    try:
        readings = [
            StoredReading(
                parse(reading.value),
                tuple(map(_as_triple, reading.patterns)),
                reading.context,
                reading.unit,
            )
            for reading in attempt.readings
        ]
    except InvalidInput as error:
        raise InvalidInput(f"a reading's value: {error}") from None
    return StoredAttempt(
        answer,
        tuple(readings),
        attempt.unit,
        stage,
        reason,
        failed,
        attempt.trace,
        attempt.prose,
        attempt.output,
        attempt.confidence,
        dict(attempt.signals) if attempt.signals else None,
        dict(attempt.cost) if attempt.cost else None,
    )
