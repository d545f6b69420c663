"""From a caller's Case and Attempt to their stored form."""

from typing import NamedTuple

from ledger.domain.cases import Attempt, Case
from ledger.domain.errors import InvalidInput
from ledger.domain.events import StoredAttempt, StoredCase, StoredReading
from ledger.domain.numbers import Number, canonical


class Receipt(NamedTuple):
    """Where an event is in the log. A retry gets the same one."""

    position: int
    key: str


def store_case(case: Case) -> StoredCase:
    if not isinstance(case, Case):
        raise InvalidInput(f"case must be a Case, not {type(case).__name__}")
    return StoredCase(
        case.id,
        case.question,
        None if case.gold is None else canonical(case.gold),
        case.unit,
        case.expected,
        case.category,
        case.pair_id,
        case.template,
        case.source,
        case.surface_trap,
        case.notes,
    )


def store_attempt(attempt: Attempt | Number | None) -> StoredAttempt:
    """An answer that is no number is kept as a failure: refusing it would hide a wrong."""
    if not isinstance(attempt, Attempt):
        attempt = Attempt(attempt)
    answer, stage, reason, failed = None, attempt.stage, attempt.reason, attempt.failed
    if attempt.answer is not None:
        try:
            answer = canonical(attempt.answer)
        except InvalidInput as error:
            stage, reason, failed = "answer", str(error), True
    readings = [
        StoredReading(
            canonical(reading.value),
            tuple([(p.cue, p.op, p.unit_shape) for p in reading.patterns]),
            reading.context,
            reading.unit,
        )
        for reading in attempt.readings
    ]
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
    )
