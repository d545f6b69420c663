"""People's acts: corrections, retractions, baselines, policy and decisions. Each is an event."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec

from ledger.domain import keys
from ledger.domain.errors import Conflict, InvalidInput
from ledger.domain.events import (
    BaselinePinned,
    Decision,
    Event,
    Policy,
    PolicySet,
    ProposalDecided,
    QuestionCorrected,
    RunRetracted,
)
from ledger.domain.numbers import Number, canonical
from ledger.domain.text import check_name, check_text, question_key
from ledger.engine.reading import View
from ledger.facade.base import check_reason, given
from ledger.facade.comparing import usable
from ledger.facade.proposals import Proposal, ProposalQueries, find_proposal
from ledger.facade.records import find_question
from ledger.facade.runs import find_run
from ledger.projections.graduation import GRANTED, Status
from ledger.store.append import append_within, draft

_DECIDABLE: dict[Decision, list[Status]] = {
    "accepted": ["proposed"],
    "rejected": ["proposed"],
    "revoked": GRANTED,
}


@dataclass(frozen=True)
class Correction:
    """A new gold for the question, or with `gold=None` its exclusion."""

    question: str
    gold: Number | None
    reason: str


class Governing(ProposalQueries):
    def correct_gold(
        self, case: str, gold: Number, *, by: str, reason: str, suite: str | None = None
    ) -> bool:
        """Regrade every attempt at a recorded question, past and future, in any suite.

        `case` is its id or text. It also brings back an excluded one. False if nothing changed.
        """
        return self._correct(case, suite, canonical(gold), by, reason)

    def exclude_case(self, case: str, *, by: str, reason: str, suite: str | None = None) -> bool:
        """Take a broken question out of every figure. Reports count it as excluded."""
        return self._correct(case, suite, None, by, reason)

    def apply_corrections(self, corrections: Iterable[Correction], *, by: str) -> int:
        """All or none, whether or not their questions are recorded yet. Gives how many were new."""
        check_name("by", by)
        wanted: dict[str, QuestionCorrected] = {}
        for each in corrections:
            if not isinstance(each.question, str) or not each.question.strip():
                raise InvalidInput("a correction needs its question's text")
            gold = None if each.gold is None else canonical(each.gold)
            event = QuestionCorrected(each.question, gold, by, check_reason(each.reason))
            if wanted.setdefault(question_key(each.question), event).gold != gold:
                raise InvalidInput(f"two corrections disagree on {each.question[:60]!r}")
        with self._engine.appending() as view:
            new = [
                event
                for question, event in wanted.items()
                if not (known := view.history.correction(question, view.log.end))
                or known.gold != event.gold
            ]
            _append(view, *new)
        return len(new)

    def retract_run(self, run: str, *, by: str, reason: str) -> str:
        """It stays readable, and stops counting. Gives its id."""
        with self._engine.appending("runs") as view:
            run_id = find_run(view, run).run_id
            event = RunRetracted(run_id, check_name("by", by), check_reason(reason))
            if not view.log.with_keys([keys.retracted(run_id)]):
                _append(view, event)
        return run_id

    def pin_baseline(self, run: str, *, by: str | None = None) -> str:
        """Make it the baseline for its composer and suite. Gives its id."""
        given(by=by)
        with self._engine.appending("runs") as view:
            run_id = usable(find_run(view, run)).run_id
            _append(view, BaselinePinned(run_id, by))
        return run_id

    def set_policy(self, *, by: str, reason: str | None = None, **changes: Any) -> Policy:
        """Change the named fields of Policy. Floors and proposals follow."""
        check_text("reason", reason)
        with self._engine.appending() as view:
            old = view.history.policy(view.log.end)
            event = PolicySet(_changed(old, changes), check_name("by", by), reason)
            if event.policy != old:
                _append(view, event)
        return event.policy

    def accept(self, proposal: str, *, by: str, reason: str | None = None) -> Proposal:
        """The category's confusers count as `solve` in the composer's later runs."""
        return self._decide(proposal, "accepted", by, reason)

    def reject(self, proposal: str, *, by: str, reason: str | None = None) -> Proposal:
        return self._decide(proposal, "rejected", by, reason)

    def revoke(self, proposal: str, *, by: str, reason: str | None = None) -> Proposal:
        """Take an acceptance back."""
        return self._decide(proposal, "revoked", by, reason)

    def _correct(
        self, case: str, suite: str | None, gold: str | None, by: str, reason: str
    ) -> bool:
        with self._engine.reading("runs") as view:
            question = find_question(view, case, suite)
        return bool(self.apply_corrections([Correction(question, gold, reason)], by=by))

    def _decide(self, proposal: str, decision: Decision, by: str, reason: str | None) -> Proposal:
        check_name("by", by)
        check_text("reason", reason)
        # The projection is folded to the head under the lock, which checks the rule again.
        with self._engine.appending("graduation") as view:
            row = find_proposal(view, proposal)
            event = ProposalDecided(
                row.key, row.composer, row.version, row.category, decision, by, reason
            )
            if row.status in _DECIDABLE[decision]:
                _append(view, event)
            elif event not in [e.event for e in view.log.at([row.decided_at or 0])]:  # else a retry
                why = f": {row.unmet}" if row.unmet else ""
                raise Conflict(
                    f"proposal {row.key} cannot be {decision}, as it is {row.status}{why}"
                )
        return self.proposal(row.key)


def _append(view: View, *events: Event) -> None:
    if events:
        drafts = [draft(event, at) for at, event in enumerate(events, view.log.end + 1)]
        append_within(view.connection, drafts)


def _changed(policy: Policy, changes: dict[str, Any]) -> Policy:
    if unknown := changes.keys() - set(Policy.__struct_fields__):
        fields = ", ".join(Policy.__struct_fields__)
        raise InvalidInput(f"policy has no field {min(unknown)!r}; it has {fields}")
    try:
        policy = msgspec.convert(msgspec.structs.asdict(policy) | changes, Policy)
    except msgspec.ValidationError as error:
        raise InvalidInput(f"policy: {error}") from None
    for field, least in (
        ("min_templates", 1),
        ("min_twins", 0),
        ("min_heldout", 0),
        ("min_count", 0),
    ):
        if not least <= getattr(policy, field) <= 10**9:
            raise InvalidInput(f"policy: {field} must be from {least} to 1,000,000,000")
    if not 0 < policy.z <= 10:
        raise InvalidInput("policy: z must be above 0, and at most 10")
    for suite in policy.probe_suites + policy.heldout_suites:
        check_name("suite", suite)
    return policy
