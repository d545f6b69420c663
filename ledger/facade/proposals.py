"""Queries about graduation."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from typing import Any, cast

from ledger.domain.errors import InvalidInput, NotFound
from ledger.domain.events import Logged, Policy, ProposalDecided
from ledger.domain.evidence import Answer, CaseRef, questions_of
from ledger.domain.graduation import Condition, conditions, regressions
from ledger.domain.text import check_name
from ledger.engine.reading import View
from ledger.facade.base import Handle, validated_filters
from ledger.facade.proposal_cautions import ComposerRecord, cautions_since, corrected_since
from ledger.projections.graduation import OPEN, PROPOSALS, ProposalRow, Status
from ledger.projections.trials import ANSWERS, TRIALS, baseline_solves, evidence_of
from ledger.store.clock import to_time

PROJECTIONS = ("graduation", "runs")


@dataclass(frozen=True)
class Proposal:
    """That one composer version may solve a category that it used to refuse.

    Attributes:
        position: Where in the log it was first proposed.
        reason: The last decider's reason, or for a withdrawn proposal the conditions that fail.
        actor: Who made the last decision, if anyone has.
        decided: When they made it.
        regressions: The attempts that go against its acceptance, oldest first.
        cautions: Sentences on what weakens its evidence. Once it is decided, they are the ones
            that were stored with the decision. While an acceptance stands, any that start
            "Since the acceptance" follow them.
        accepted_by: Who accepted it. This and the next two outlast a revocation.
        accepted: When they did.
        accepted_reason: Why they did.
    """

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
    cautions: tuple[str, ...] = ()
    accepted_by: str | None = None
    accepted: datetime | None = None
    accepted_reason: str | None = None


@dataclass(frozen=True)
class Readiness:
    """How one category stands against the six conditions, for one composer version.

    Attributes:
        met: Whether all six hold.
        proposal: This version's proposal, if it ever had one.
        graduated_on: The version whose acceptance of the category stands, if there is one. No
            further version is proposed meanwhile.
    """

    composer: str
    version: str
    category: str
    met: bool
    conditions: tuple[Condition, ...]
    proposal: Proposal | None
    graduated_on: str | None = None


class ProposalQueries(Handle):
    def proposals(
        self, *, composer: str | None = None, status: Status | None = None
    ) -> list[Proposal]:
        """The proposals, newest first.

        Args:
            composer: Only this composer's.
            status: Only those with this status.

        Raises:
            InvalidInput: If there is no such status.
        """
        where = validated_filters(composer=composer, status=status)
        if status == "regressed":
            where["status"] = "accepted"
        with self._engine.reading(*PROJECTIONS) as view:
            rows = view.rows("graduation").find(PROPOSALS, **where)
            found = proposals_of(view, sorted(rows, key=lambda r: (-r.proposed_at, r.category)))
        return [proposal for proposal in found if status in (None, proposal.status)]

    def proposal(self, proposal: str) -> Proposal:
        """One proposal, by its id or a prefix of it.

        Args:
            proposal: Its id, or the start of that.

        Raises:
            NotFound: If no id starts so.
            InvalidInput: If several do.
        """
        with self._engine.reading(*PROJECTIONS) as view:
            return find_proposal(view, proposal)

    def readiness(
        self, *, composer: str, version: str | None = None, category: str | None = None
    ) -> list[Readiness]:
        """How categories stand against the six conditions.

        Args:
            composer: The composer's name.
            version: By default, that of its last complete probe run. With none, the list is empty.
            category: By default, each that has confusers in the probe or has a proposal.

        Raises:
            InvalidInput: If a name is empty or too long.
        """
        check_name("composer", composer)
        validated_filters(version=version, category=category)
        with self._engine.reading(*PROJECTIONS) as view:
            rows, policy = view.rows("graduation"), view.history.policy(view.log.end)
            if version is None:
                last = rows.find(
                    TRIALS, order="-completed", limit=1, composer=composer, role="probe"
                )
                if not last:
                    return []
                version = last[0].version
            evidence = evidence_of(rows, composer, version, policy, baseline_solves(rows, composer))
            own = proposals_of(view, rows.find(PROPOSALS, composer=composer, version=version))
            accepted = rows.find(
                PROPOSALS, order="decided_at", composer=composer, status="accepted"
            )
        proposals = {proposal.category: proposal for proposal in own}
        graduated_on = {row.category: row.version for row in accepted}
        found = []
        for name in [category] if category else sorted({*evidence.categories, *proposals}):
            six = tuple(conditions(name, evidence))
            met, standing = all(each.met for each in six), graduated_on.get(name)
            found.append(
                Readiness(composer, version, name, met, six, proposals.get(name), standing)
            )
        return found

    def policy(self) -> Policy:
        """The thresholds in force, for graduation and for floors."""
        with self._engine.reading() as view:
            return view.history.policy(view.log.end)


def find_proposal(view: View, name: str) -> Proposal:
    """The one proposal whose id starts with `name`."""
    rows = view.rows("graduation").find(PROPOSALS, key_prefix=check_name("proposal", name), limit=2)
    if len(rows) > 1:
        raise InvalidInput(f"more than one proposal starts with {name!r}; give more of its id")
    if not rows:
        raise NotFound(f"no proposal has the id {name!r}; `cue-ledger graduation list` shows them")
    return proposals_of(view, rows)[0]


def proposals_of(view: View, rows: list[ProposalRow]) -> list[Proposal]:
    """The rows with their decisions, cautions and regressions."""
    positions = {at for row in rows for at in (row.decided_at, row.accepted_at) if at}
    logged: dict[int | None, Logged] = {e.position: e for e in view.log.at(sorted(positions))}
    record_of = cache(partial(ComposerRecord, view))
    found = []
    for row in rows:
        decision, decided = _decision(logged.get(row.decided_at))
        acceptance, accepted = _decision(logged.get(row.accepted_at))
        if row.status in OPEN:
            cautions = record_of(row.composer).cautions(row.version, row.category)
        else:
            cautions = cast(ProposalDecided, acceptance or decision).cautions
        misses: tuple[CaseRef, ...] = ()
        if row.status == "accepted":
            tagged = tagged_answers(view, row)
            misses = tuple(ref for _, ref in regressions_of(view, row, tagged))
            cautions += tuple(cautions_since(view, row, tagged))
        found.append(
            Proposal(
                id=row.key,
                composer=row.composer,
                version=row.version,
                category=row.category,
                status="regressed" if misses else row.status,
                position=row.proposed_at,
                reason=decision.reason if decision else row.unmet,
                actor=decision.actor if decision else None,
                decided=decided,
                regressions=misses,
                cautions=cautions,
                accepted_by=acceptance.actor if acceptance else None,
                accepted=accepted,
                accepted_reason=acceptance.reason if acceptance else None,
            )
        )
    return found


def tagged_answers(view: View, row: ProposalRow) -> list[Answer]:
    """The composer's answers to cases of the proposal's category, in any version."""
    rows = view.rows("graduation")
    return rows.find(ANSWERS, composer=row.composer, direct=True, category=row.category)


def regressions_of(
    view: View, accepted: ProposalRow, tagged: list[Answer]
) -> list[tuple[str, CaseRef]]:
    """The attempts that go against an acceptance, each with its version."""
    questions = sorted(questions_of(answer for answer in tagged if answer.is_watched))
    misses = view.rows("graduation").find(
        ANSWERS, question=questions, composer=accepted.composer, outcome=["wrong", "refused"]
    )
    answers = list({*tagged, *misses})
    return regressions(
        accepted.category,
        accepted.version,
        accepted.accepted_at or 0,
        answers,
        partial(corrected_since, view, accepted),
    )


def regressed_cases(view: View, composer: str, version: str) -> list[str]:
    """The ids of this version's own regressions, so that the version that mends them can pass."""
    rows = view.rows("graduation")
    accepted = rows.find(PROPOSALS, composer=composer, status="accepted")
    if not accepted:
        return []
    # A list of runs asks this for each, so only the questions that it missed are read in full.
    categories = [row.category for row in accepted]
    tagged: dict[str, Any] = {"composer": composer, "direct": True, "category": categories}
    asked = [question for (question,) in rows.distinct(ANSWERS, "question", **tagged)]
    misses = rows.find(
        ANSWERS, question=asked, composer=composer, version=version, outcome=["wrong", "refused"]
    )
    answers = rows.find(ANSWERS, question=sorted(questions_of(misses)), **tagged)
    found = set()
    for row in accepted:
        own = [answer for answer in answers if answer.category == row.category]
        found |= {ref.case_id for by, ref in regressions_of(view, row, own) if by == version}
    return sorted(found)


def _decision(logged: Logged | None) -> tuple[ProposalDecided | None, datetime | None]:
    if logged is None:
        return None, None
    return cast(ProposalDecided, logged.event), to_time(logged.recorded_us)
