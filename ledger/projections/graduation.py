"""Proposals and their status.

Recording a case can only count against a category. So a proposal is made only at some other event,
and cases merely bring the status of open proposals up to date. That keeps the rows the same
wherever a batch happens to end.
"""

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from ledger.domain.events import (
    BaselinePinned,
    PolicySet,
    ProposalDecided,
    RunCompleted,
    encode,
)
from ledger.domain.grading import is_confuser
from ledger.domain.graduation import conditions, proposal_id
from ledger.projections import trials
from ledger.projections.base import Projector, Rows, Table
from ledger.projections.history import CaseStep, EventStep, History, Step

Status: TypeAlias = Literal["proposed", "withdrawn", "accepted", "rejected", "regressed", "revoked"]
OPEN: list[Status] = ["proposed", "withdrawn"]
GRANTED: list[Status] = ["accepted", "regressed"]


class ProposalRow(NamedTuple):
    """`proposed_at` and `decided_at` are log positions.

    `regressions` is JSON: the position of each miss to its [version, run id, case id].
    """

    key: str
    composer: str
    version: str
    category: str
    status: Status
    proposed_at: int
    unmet: str | None = None
    decided_at: int | None = None
    regressions: str = "{}"


PROPOSALS = Table("ledger_proposal_rows", ProposalRow)


def fold(rows: Rows, steps: Sequence[Step], history: History) -> None:
    cases: list[CaseStep] = []
    for step in steps:
        if isinstance(step, CaseStep):
            cases.append(step)
        else:
            _fold_cases(rows, cases, history)
            cases = []
            _fold_event(rows, step, history)
    _fold_cases(rows, cases, history)


def _fold_cases(rows: Rows, steps: list[CaseStep], history: History) -> None:
    _fold_regressions(rows, steps)
    if on_trial := list(filter(trials.is_trial, steps)):
        trials.fold_cases(rows, on_trial)
    for composer, version in sorted({(s.event.composer, s.event.version) for s in on_trial}):
        _judge(rows, history, composer, version, steps[-1].position, propose=False)


def _fold_event(rows: Rows, step: EventStep, history: History) -> None:
    trials.fold_run(rows, step)
    event, run = step.event, step.run
    if isinstance(event, ProposalDecided):
        names = (event.proposal_id, event.composer, event.version, event.category)
        # A person's decision stands even if a later rule would not have made the proposal.
        row = rows.get(PROPOSALS, names[:1]).get(event.proposal_id)
        proposed_at = row.proposed_at if row else step.position
        decided = ProposalRow(*names, event.decision, proposed_at, decided_at=step.position)
        rows.save(PROPOSALS, [decided])
        return
    if isinstance(event, RunCompleted) and run:
        owners = set() if run.trust or run.role == "practice" else {(run.composer, run.version)}
    else:
        composers = [run.composer] if isinstance(event, BaselinePinned) and run else step.regraded
        whose: dict[str, Any] = {} if isinstance(event, PolicySet) else {"composer": [*composers]}
        owners = {(t.composer, t.version) for t in rows.find(trials.TRIALS, role="probe", **whose)}
        # A proposal outlives its probe runs, and must still say which conditions fail.
        owners |= {(p.composer, p.version) for p in rows.find(PROPOSALS, status=OPEN, **whose)}
    for composer, version in sorted(owners):
        _judge(rows, history, composer, version, step.position, propose=True)


def _judge(
    rows: Rows, history: History, composer: str, version: str, at: int, *, propose: bool
) -> None:
    policy = history.policy(at)
    known = {row.category: row for row in rows.find(PROPOSALS, composer=composer, version=version)}
    any_open = any(row.status in OPEN for row in known.values())
    if not any_open and (not propose or trials.wrongs_of(rows, composer, version, policy)):
        return
    evidence = trials.evidence_of(rows, history, composer, version, at)
    changed = []
    for category in sorted({*known, *evidence.confusers}):
        failed = [c for c in conditions(category, evidence, policy) if not c.met]
        unmet = "; ".join(f"condition {c.number} fails ({c.title.lower()})" for c in failed) or None
        row = known.get(category)
        if row and row.status in OPEN:
            changed.append(row._replace(status="withdrawn" if failed else "proposed", unmet=unmet))
        elif not row and propose and not failed:
            key = proposal_id(composer, version, category)
            changed.append(ProposalRow(key, composer, version, category, "proposed", at))
    rows.save(PROPOSALS, changed)


def _fold_regressions(rows: Rows, steps: list[CaseStep]) -> None:
    misses = [
        step
        for step in steps
        if is_confuser(step.graded.case) and step.counts and step.graded.outcome != "correct"
    ]
    composers = list({step.event.composer for step in misses})
    for row in rows.find(PROPOSALS, composer=composers, status=GRANTED):
        found = json.loads(row.regressions)
        for step in misses:
            event = step.event
            if (event.composer, event.case.category) != (row.composer, row.category):
                continue
            later = step.recorded_at > (row.decided_at or 0)
            # A corrected gold can show that the very answers it was accepted on were wrong.
            exposed = event.version == row.version and step.graded.outcome == "wrong"
            if step.sign < 0:
                found.pop(str(step.recorded_at), None)
            elif later or (exposed and step.graded.corrected):
                found[str(step.recorded_at)] = [event.version, event.run_id, event.case.id]
        regressions = encode(dict(sorted(found.items(), key=lambda item: int(item[0]))))
        status: Status = "regressed" if found else "accepted"
        rows.save(PROPOSALS, [row._replace(status=status, regressions=regressions)])


PROJECTOR = Projector(
    "graduation", 1, (PROPOSALS, trials.TRIALS, trials.WRONGS, trials.ANSWERS), fold
)
