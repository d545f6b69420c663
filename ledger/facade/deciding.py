"""Setting the graduation policy, and deciding on proposals. Each act is an event."""

from typing import Any

import msgspec

from ledger.domain.errors import Conflict, InvalidInput
from ledger.domain.events import (
    Decision,
    Policy,
    PolicySet,
    ProposalDecided,
)
from ledger.domain.text import check_name, check_text
from ledger.facade.proposals import Proposal, ProposalQueries, find_proposal
from ledger.projections.graduation import GRANTED, Status

_DECIDABLE: dict[Decision, list[Status]] = {
    "accepted": ["proposed"],
    "rejected": ["proposed"],
    "revoked": GRANTED,
}


class Deciding(ProposalQueries):
    def set_policy(self, *, by: str, reason: str | None = None, **changes: Any) -> Policy:
        """Change the named fields of Policy. Floors and proposals follow."""
        check_text("reason", reason)
        with self._engine.appending() as view:
            old = view.history.policy(view.log.end)
            event = PolicySet(_changed(old, changes), check_name("by", by), reason)
            if event.policy != old:
                view.append(event)
        return event.policy

    def accept(self, proposal: str, *, by: str, reason: str | None = None) -> Proposal:
        """The category's confusers count as `solve` in the composer's later runs."""
        return self._decide(proposal, "accepted", by, reason)

    def reject(self, proposal: str, *, by: str, reason: str | None = None) -> Proposal:
        return self._decide(proposal, "rejected", by, reason)

    def revoke(self, proposal: str, *, by: str, reason: str | None = None) -> Proposal:
        """Take an acceptance back."""
        return self._decide(proposal, "revoked", by, reason)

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
                view.append(event)
            elif event not in [e.event for e in view.log.at([row.decided_at or 0])]:  # else a retry
                why = f": {row.unmet}" if row.unmet else ""
                raise Conflict(
                    f"proposal {row.key} cannot be {decision}, as it is {row.status}{why}"
                )
        return self.proposal(row.key)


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
