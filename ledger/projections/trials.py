"""The graduation projector's evidence: probe and held-out runs, and the answers that matter."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.domain.events import Policy, encode
from ledger.domain.evidence import (
    NO_RUN,
    TRIAL_ROLES,
    Answer,
    Evidence,
    given_in_run,
    questions_of,
    suite_counts,
)
from ledger.domain.grading import template_of_case
from ledger.domain.kinds import KINDS
from ledger.domain.question_keys import loose_question_key, numberless_key
from ledger.domain.templates import template_of
from ledger.domain.text import digest, question_key
from ledger.projections.base import Rows, Table
from ledger.projections.history import CaseStep


class TrialRow(NamedTuple):
    """A complete, ungated, unretracted probe or held-out run.

    `completed` and `pinned` are log positions. `pinned` is 0 if it never was.
    """

    key: str
    composer: str
    version: str
    role: str
    suite: str
    completed: int
    pinned: int = 0


TRIALS = Table("ledger_trial_rows", TrialRow, [["composer", "version"]])
ANSWERS = Table(
    "ledger_answer_rows",
    Answer,
    [["composer", "direct", "version"], ["question", "composer", "version"]],
)


def answer_of(step: CaseStep) -> Answer | None:
    """The step as evidence. None if it is no evidence, as most correct practice answers are not."""
    run, event, graded = step.run, step.event, step.graded
    if step.retracted or (run and run.trust):
        return None
    case, attempt, outcome = graded.case, graded.attempt, graded.outcome
    role, suite = (run.role, run.suite) if run else (NO_RUN, "")
    labelled = case.expected is not None or (role == NO_RUN and case.category is not None)
    direct = role in TRIAL_ROLES or labelled
    # A direct one that is regraded is kept, so that the correction's own step finds its version.
    regraded = direct and step.position != step.recorded_at
    if outcome == "correct" and not (role in TRIAL_ROLES or case.expected or regraded):
        return None
    kind = KINDS[case.kind]
    golds = encode([sorted(_gold_identity(gold, case.kind) for gold in case.golds), case.unit])
    answered = None if attempt.failed else attempt.answer
    answer = Answer(
        key="",
        composer=event.composer,
        version=event.version,
        role=role,
        suite=suite,
        question=loose_question_key(case.question),
        exact=question_key(case.question),
        case_id=case.id,
        category=case.category,
        expected=case.expected,
        pair_id=case.pair_id,
        kind=case.kind,
        gold=None if case.gold is None else digest(golds),
        given=encode(None if answered is None else kind.identity(answered)),
        outcome="excluded" if graded.excluded else outcome,
        corrected=graded.corrected,
        served=step.served,
        direct=direct,
        template=case.template and template_of_case(case),
        skeleton=template_of(case.question, None, kind.template) if role in TRIAL_ROLES else "",
        numberless=numberless_key(case.question) if role in TRIAL_ROLES else "",
    )
    return answer._replace(key=digest(encode(answer)))


def _gold_identity(gold: str, kind: str) -> str:
    """The same after any erasure, even for a short label whose gold was given as text."""
    return KINDS[kind].identity(gold if kind == "number" else KINDS["text"].erase(gold))


def store_answers(rows: Rows, changes: Sequence[tuple[CaseStep, Answer]]) -> None:
    """Add each step's attempt to its answer's row, or take it out. Reruns add no rows."""
    stored = rows.get(ANSWERS, {answer.key for _, answer in changes})
    current = dict(stored)
    for step, answer in changes:
        row = current.pop(answer.key, answer)
        entry = f"{step.recorded_at}:{step.event.run_id or ''} "
        if step.sign < 0:
            row = row._replace(attempts=f" {row.attempts}".replace(f" {entry}", " ")[1:])
        else:
            row = row._replace(attempts=row.attempts + entry)
        if row.attempts:
            current[row.key] = row
    rows.save(ANSWERS, current.values())
    rows.drop(ANSWERS, stored.keys() - current.keys())


def latest_runs(trials: Sequence[TrialRow], role: str, policy: Policy) -> dict[str, str]:
    """The id of the last to complete, for each suite of that role that counts."""
    return {
        trial.suite: trial.key
        for trial in sorted(trials, key=lambda trial: trial.completed)
        if trial.role == role and suite_counts(policy, role, trial.suite)
    }


def baseline_solves(rows: Rows, composer: str) -> list[Answer]:
    """What is correct in the composer's last pinned run of each held-out suite."""
    heldout = rows.find(TRIALS, order="pinned", composer=composer, role="heldout")
    solves = []
    for run in {trial.suite: trial for trial in heldout if trial.pinned}.values():
        correct = rows.find(
            ANSWERS, composer=composer, direct=True, version=run.version, outcome="correct"
        )
        solves += given_in_run(correct, run.key)
    return solves


def evidence_of(
    rows: Rows, composer: str, version: str, policy: Policy, to_keep: Sequence[Answer]
) -> Evidence:
    """All that the rule needs of one version. `to_keep` is the composer's `baseline_solves`."""
    trials = rows.find(TRIALS, composer=composer, version=version)
    answers = rows.find(ANSWERS, composer=composer, direct=True, version=version)
    questions = sorted(questions_of(answers))
    answers += rows.find(
        ANSWERS, question=questions, composer=composer, version=version, direct=False
    )
    probe, heldout = (latest_runs(trials, role, policy) for role in TRIAL_ROLES)
    return Evidence(policy, answers, probe, heldout, to_keep)
