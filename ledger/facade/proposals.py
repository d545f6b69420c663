"""Queries about graduation."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import cast

from ledger.domain.errors import InvalidInput, NotFound
from ledger.domain.events import Policy, ProposalDecided
from ledger.domain.graduation import CaseRef, Condition, conditions, proposal_id
from ledger.domain.text import check_name
from ledger.engine.reading import View
from ledger.facade.base import Handle, given
from ledger.projections.graduation import PROPOSALS, ProposalRow, Status
from ledger.projections.trials import TRIALS, evidence_of
from ledger.store.clock import to_time


@dataclass(frozen=True)
class Proposal:
    """`reason` is the decider's, or for a withdrawn proposal the conditions that fail."""

    id: str
    composer: str
    version: str
    category: str
    status: Status
    position: int
    reason: str | None
    actor: str | None
    decided: datetime | None
    regressions: tuple[CaseRef, ...]


@dataclass(frozen=True)
class Readiness:
    """How one category stands against the six conditions, for one composer version."""

    composer: str
    version: str
    category: str
    met: bool
    conditions: tuple[Condition, ...]
    proposal: Proposal | None


class ProposalQueries(Handle):
    def proposals(
        self, *, composer: str | None = None, status: Status | None = None
    ) -> list[Proposal]:
        """Newest first."""
        with self._engine.reading("graduation") as view:
            rows = view.rows("graduation").find(
                PROPOSALS, **given(composer=composer, status=status)
            )
            return proposals_of(view, sorted(rows, key=lambda r: (-r.proposed_at, r.category)))

    def proposal(self, proposal: str) -> Proposal:
        """By id, or a prefix of it."""
        with self._engine.reading("graduation") as view:
            return proposals_of(view, [find_proposal(view, proposal)])[0]

    def readiness(
        self, *, composer: str, version: str | None = None, category: str | None = None
    ) -> list[Readiness]:
        """For one category, or for each that has confusers.

        The version defaults to that of the composer's last complete probe run.
        """
        given(version=version, category=category)
        with self._engine.reading("graduation") as view:
            rows, end = view.rows("graduation"), view.log.end
            where = given(composer=composer or "", role="probe")
            last = rows.find(TRIALS, order="-completed", limit=1, **where)
            if not (version := version or (last[0].version if last else None)):
                return []
            evidence = evidence_of(rows, view.history, composer, version, end)
            known = proposals_of(view, rows.find(PROPOSALS, composer=composer, version=version))
            policy = view.history.policy(end)
        by_id, found = {proposal.id: proposal for proposal in known}, []
        for name in [category] if category else sorted(evidence.confusers):
            six = tuple(conditions(name, evidence, policy))
            proposal = by_id.get(proposal_id(composer, version, name))
            found.append(Readiness(composer, version, name, all(c.met for c in six), six, proposal))
        return found

    def policy(self) -> Policy:
        with self._engine.reading() as view:
            return view.history.policy(view.log.end)


def find_proposal(view: View, name: str) -> ProposalRow:
    rows = view.rows("graduation").find(PROPOSALS, key_prefix=check_name("proposal", name), limit=2)
    if len(rows) > 1:
        raise InvalidInput(f"more than one proposal starts with {name!r}; give more of its id")
    if not rows:
        raise NotFound(f"no proposal has the id {name!r}; `cue-ledger graduation list` shows them")
    return rows[0]


def proposals_of(view: View, rows: list[ProposalRow]) -> list[Proposal]:
    decisions = {
        e.position: e for e in view.log.at(sorted(filter(None, (r.decided_at for r in rows))))
    }
    found = []
    for row in rows:
        logged = decisions.get(row.decided_at or 0)
        decision = cast(ProposalDecided, logged.event) if logged else None
        found.append(
            Proposal(
                id=row.key,
                composer=row.composer,
                version=row.version,
                category=row.category,
                status=row.status,
                position=row.proposed_at,
                reason=decision.reason if decision else row.unmet,
                actor=decision.actor if decision else None,
                decided=to_time(logged.recorded_us) if logged else None,
                regressions=tuple(
                    CaseRef(*miss[1:]) for miss in json.loads(row.regressions).values()
                ),
            )
        )
    return found
