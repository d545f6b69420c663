"""A row for each run with its counts, and a row for each recorded case with its outcome."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.domain.events import BaselinePinned, RunCompleted, RunRetracted, RunStarted, encode
from ledger.domain.grading import UNCATEGORISED, is_error, verdict_of
from ledger.domain.text import question_key, storable
from ledger.projections.base import Projector, Rows, Table
from ledger.projections.history import CaseStep, EventStep, History, Step


class RunRow(NamedTuple):
    """`completed` and `pinned` are log positions. `start` is the start event's JSON."""

    key: str
    position: int
    started_us: int
    composer: str
    version: str
    suite: str
    role: str
    gated: bool
    start: str
    completed: int | None = None
    pinned: int | None = None
    retracted: bool = False
    solved: int = 0
    spurious: int = 0
    refused: int = 0
    wrong: int = 0
    excluded: int = 0
    errors: int = 0
    corrections: int = 0


class OutcomeRow(NamedTuple):
    """Keyed by the case's log position. An excluded case has `excluded` as outcome and verdict."""

    key: int
    run_id: str | None
    composer: str
    version: str
    case_id: str
    question: str
    category: str
    expected: str | None
    outcome: str
    verdict: str
    answer: str | None
    gold: str | None
    stage: str | None
    corrected: bool


RUNS = Table(
    "ledger_run_rows", RunRow, [["position"], ["composer", "position"], ["suite", "position"]]
)
OUTCOMES = Table("ledger_outcome_rows", OutcomeRow, [["run_id", "key"], ["question"], ["case_id"]])
_OUTCOMES_VIEW = """
    SELECT o.key AS position, o.run_id, r.suite, r.role, o.composer, o.version, o.case_id,
        o.question AS question_digest, o.category, o.expected, o.outcome, o.verdict, o.answer,
        o.gold, o.stage, o.corrected, coalesce(r.gated, FALSE) AS gated,
        coalesce(r.retracted, FALSE) AS retracted
    FROM ledger_outcome_rows o
    JOIN ledger_generations g ON g.id = o.generation AND g.state = 'live' AND g.halted_at IS NULL
    LEFT JOIN ledger_run_rows r ON r.key = o.run_id AND r.generation = o.generation"""


def fold(rows: Rows, steps: Sequence[Step], history: History) -> None:
    known = rows.get(RUNS, {step.run.run_id for step in steps if step.run})
    runs = {key: row._asdict() for key, row in known.items()}
    new: dict[int, OutcomeRow] = {}
    regraded: dict[int, OutcomeRow] = {}
    for step in steps:
        if isinstance(step, CaseStep):
            row = _outcome_row(step)
            if step.sign > 0:
                (new if step.position == row.key else regraded)[row.key] = row
            if step.run:
                run = runs[step.run.run_id]
                run[row.verdict] += step.sign
                run["corrections"] += step.sign * row.corrected
                run["errors"] += step.sign * (
                    row.outcome == "wrong" and is_error(step.event.attempt)
                )
        elif isinstance(step.event, RunStarted):
            runs[step.event.run_id] = _run_row(step, step.event)._asdict()
        elif isinstance(step.event, RunCompleted):
            runs[step.event.run_id]["completed"] = step.position
        elif isinstance(step.event, BaselinePinned):
            runs[step.event.run_id]["pinned"] = step.position
        elif isinstance(step.event, RunRetracted):
            runs[step.event.run_id]["retracted"] = True
    rows.save(RUNS, [RunRow(**run) for run in runs.values()])
    rows.add(OUTCOMES, new.values())
    rows.save(OUTCOMES, regraded.values())


def _run_row(step: EventStep, run: RunStarted) -> RunRow:
    names = (run.composer, run.version, run.suite, run.role)
    return RunRow(run.run_id, step.position, step.recorded_us, *names, bool(run.trust), encode(run))


def _outcome_row(step: CaseStep) -> OutcomeRow:
    event, (case, attempt, corrected, excluded) = step.event, step.graded
    outcome = step.graded.outcome
    return OutcomeRow(
        step.recorded_at,
        event.run_id,
        event.composer,
        event.version,
        case.id,
        question_key(case.question),
        case.category or UNCATEGORISED,
        case.expected,
        "excluded" if excluded else outcome,
        "excluded"
        if excluded
        else verdict_of(case, outcome, step.run.graduated if step.run else ()),
        storable(attempt.answer),
        storable(case.gold),
        attempt.stage,
        corrected,
    )


PROJECTOR = Projector("runs", 1, (RUNS, OUTCOMES), fold, {"ledger_outcomes": _OUTCOMES_VIEW})
