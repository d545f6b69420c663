"""The graduation projector's evidence: probe and held-out runs, their wrongs and their answers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger.domain.events import (
    BaselinePinned,
    Policy,
    RunCompleted,
    RunRetracted,
    encode,
)
from ledger.domain.graduation import MAX_CASES_SHOWN, CaseRef, Evidence
from ledger.domain.numbers import equal
from ledger.domain.report import Graded
from ledger.domain.text import digest, question_key
from ledger.projections.base import Rows, Table
from ledger.projections.history import CaseStep, EventStep, History


class TrialRow(NamedTuple):
    """A complete, ungated, unretracted run. `completed` and `pinned` are positions, or 0."""

    key: str
    composer: str
    version: str
    role: str
    suite: str
    completed: int
    pinned: int = 0


class WrongRow(NamedTuple):
    """Keyed by log position. A labelled case outside any run has the role `loose`."""

    key: int
    composer: str
    version: str
    role: str
    suite: str
    run_id: str | None
    case_id: str


class AnswerRow(NamedTuple):
    """How often an answer was given. Reruns add no rows, so judging does not slow with them."""

    key: str
    composer: str
    version: str
    role: str
    suite: str
    question: str
    case_id: str
    answer: str
    times: int


TRIALS = Table("ledger_trial_rows", TrialRow)
WRONGS = Table("ledger_wrong_rows", WrongRow)
ANSWERS = Table("ledger_answer_rows", AnswerRow)


def is_trial(step: CaseStep) -> bool:
    if step.run:
        return step.counts and step.run.role != "practice"
    case = step.graded.case
    labelled = case.expected is not None or case.category is not None
    return step.counts and labelled and step.graded.outcome == "wrong"


def fold_cases(rows: Rows, steps: Sequence[CaseStep]) -> None:
    wrongs: dict[int, WrongRow | None] = {}
    answers: Counter[tuple[str, str, str, str, str, str, str]] = Counter()
    for step in steps:
        event, run, outcome = step.event, step.run, step.graded.outcome
        place = (event.composer, event.version, *((run.role, run.suite) if run else ("loose", "")))
        if outcome == "wrong":
            row = WrongRow(step.recorded_at, *place, event.run_id, event.case.id)
            wrongs[row.key] = row if step.sign > 0 else None
        if run:
            answer = "failed" if event.attempt.failed else event.attempt.answer or "refused"
            answers[*place, question_key(event.case.question), event.case.id, answer] += step.sign
    rows.save(WRONGS, filter(None, wrongs.values()))
    rows.drop(WRONGS, [key for key, row in wrongs.items() if row is None])
    keyed = {digest(encode(fields)): fields for fields, change in answers.items() if change}
    stored = rows.get(ANSWERS, keyed)
    counted = [
        AnswerRow(key, *fields, answers[fields] + (stored[key].times if key in stored else 0))
        for key, fields in keyed.items()
    ]
    rows.save(ANSWERS, [row for row in counted if row.times])
    rows.drop(ANSWERS, [row.key for row in counted if not row.times])


def fold_run(rows: Rows, step: EventStep) -> None:
    run = step.run
    if run is None or run.trust:
        return
    if isinstance(step.event, RunCompleted):
        names = (run.composer, run.version, run.role, run.suite)
        rows.save(TRIALS, [TrialRow(run.run_id, *names, step.position)])
    elif isinstance(step.event, BaselinePinned):
        pinned = rows.get(TRIALS, [run.run_id]).values()
        rows.save(TRIALS, [row._replace(pinned=step.position) for row in pinned])
    elif isinstance(step.event, RunRetracted):
        rows.drop(TRIALS, [run.run_id])


def wrongs_of(rows: Rows, composer: str, version: str, policy: Policy) -> list[CaseRef]:
    places = [*_counted(policy), {"role": "loose"}]
    found = [
        CaseRef(row.run_id, row.case_id)
        for place in places
        for row in rows.find(
            WRONGS, limit=MAX_CASES_SHOWN, composer=composer, version=version, **place
        )
    ]
    return found[:MAX_CASES_SHOWN]


def evidence_of(rows: Rows, history: History, composer: str, version: str, at: int) -> Evidence:
    def graded(run: TrialRow) -> list[Graded]:
        return [result for result in history.graded_run(run.key, at) if not result.excluded]

    policy, owner = history.policy(at), dict[str, Any](composer=composer, version=version)
    probe, heldout = (
        {run.suite: run for run in rows.find(TRIALS, order="completed", **owner, **place)}.values()
        for place in _counted(policy)
    )
    baselines = {
        run.key: graded(pinned)
        for run in heldout
        for pinned in rows.find(
            TRIALS, order="-pinned", limit=1, composer=composer, suite=run.suite
        )
        if pinned.pinned
    }
    answers = [row for place in _counted(policy) for row in rows.find(ANSWERS, **owner, **place)]
    return Evidence(
        probe={run.key: graded(run) for run in probe},
        heldout={run.key: graded(run) for run in heldout},
        baselines=baselines,
        wrongs=wrongs_of(rows, composer, version, policy),
        disagreements=_disagreements(answers),
    )


def _counted(policy: Policy) -> list[dict[str, Any]]:
    named = {"probe": policy.probe_suites, "heldout": policy.heldout_suites}
    return [{"role": r, "suite": list(s)} if s else {"role": r} for r, s in named.items()]


def _disagreements(answers: Sequence[AnswerRow]) -> list[CaseRef]:
    """A refusal and an answer differ too."""
    by_question = defaultdict(list)
    for row in answers:
        by_question[row.question].append(row)
    return sorted(
        CaseRef(None, first.case_id)
        for first, *others in by_question.values()
        if not all(_same(first.answer, other.answer) for other in others)
    )


def _same(one: str, other: str) -> bool:
    return one == other if one.isalpha() or other.isalpha() else equal(one, other)
