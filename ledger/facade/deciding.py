"""Setting the graduation policy, and deciding on proposals. Each act is an event."""

from collections.abc import Collection
from typing import Any

import msgspec

from ledger.domain.errors import Conflict, InvalidInput
from ledger.domain.events import Decision, Policy, PolicySet, ProposalDecided
from ledger.domain.phrases import counted
from ledger.domain.text import check_name, check_text
from ledger.facade.proposals import PROJECTIONS, Proposal, ProposalQueries, find_proposal
from ledger.projections.graduation import Status

_DECIDABLE: dict[Decision, list[Status]] = {
    "accepted": ["proposed"],
    "rejected": ["proposed"],
    "revoked": ["accepted", "regressed"],
}


class Deciding(ProposalQueries):
    def set_policy(self, *, by: str, reason: str | None = None, **changes: Any) -> Policy:
        """Change the policy. Floors and proposals follow.

        Args:
            by: Who is changing it.
            reason: Why.
            **changes: New values for fields of `Policy`.

        Returns:
            The policy now in force.

        Raises:
            InvalidInput: If there is no such field, or a value is out of range.
        """
        check_text("reason", reason)
        with self._engine.appending() as view:
            old = view.history.policy(view.log.end)
            event = PolicySet(_changed(old, changes), check_name("by", by), reason)
            if event.policy != old:
                view.append(event)
        return event.policy

    def accept(
        self,
        proposal: str,
        *,
        by: str,
        reason: str | None = None,
        cautions_seen: Collection[str] | None = None,
    ) -> Proposal:
        """Count the category's confusers as `solve` in the composer's later runs.

        The rule is checked again at that moment, and the cautions are stored with the decision.

        Args:
            proposal: Its id, or a prefix of it.
            by: Who is deciding.
            reason: Why.
            cautions_seen: The cautions that they were shown. If given, any other stops it.

        Returns:
            The proposal as it now stands.

        Raises:
            NotFound: If there is no such proposal.
            Conflict: If its status is not `proposed`, or it has a caution that was not seen.
                Repeating one's own decision is harmless.
        """
        return self._decide(proposal, "accepted", by, reason, cautions_seen)

    def reject(self, proposal: str, *, by: str, reason: str | None = None) -> Proposal:
        """Turn a proposal down for its version. Arguments, result and errors are as in `accept`."""
        return self._decide(proposal, "rejected", by, reason)

    def revoke(self, proposal: str, *, by: str, reason: str | None = None) -> Proposal:
        """End every acceptance of the proposal's category for its composer.

        Arguments and result are as in `accept`.

        Raises:
            NotFound: If there is no such proposal.
            Conflict: If its status is neither `accepted` nor `regressed`.
        """
        return self._decide(proposal, "revoked", by, reason)

    def _decide(
        self,
        name: str,
        decision: Decision,
        by: str,
        reason: str | None,
        seen: Collection[str] | None = None,
    ) -> Proposal:
        check_name("by", by)
        check_text("reason", reason)
        # The projection is folded to the head under the lock, which checks the rule again.
        with self._engine.appending(*PROJECTIONS) as view:
            found = find_proposal(view, name)
            status = "accepted" if found.status == "regressed" else found.status
            if found.status in _DECIDABLE[decision]:
                if seen is not None and (new := [c for c in found.cautions if c not in seen]):
                    raise Conflict(
                        f"proposal {found.id} has {counted(len(new), 'caution')} that you have "
                        f"not seen: {' '.join(new).removesuffix('.')}"
                    )
                names = (found.id, found.composer, found.version, found.category)
                view.append(ProposalDecided(*names, decision, by, reason, found.cautions))
            elif (status, found.actor, found.reason) != (decision, by, reason):  # else a retry
                why = f": {found.reason}" if found.status == "withdrawn" else ""
                raise Conflict(
                    f"proposal {found.id} cannot be {decision}, as it is {found.status}{why}"
                )
        return self.proposal(found.id)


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
    if not 0 <= policy.min_heldout_share <= 1:
        raise InvalidInput("policy: min_heldout_share must be from 0 to 1")
    if not 0 < policy.z <= 10:
        raise InvalidInput("policy: z must be above 0, and at most 10")
    for suite in policy.probe_suites + policy.heldout_suites:
        check_name("suite", suite)
    return policy
