"""The policy, and people's decisions on proposals."""

from typing import Any, ClassVar, Literal, TypeAlias

import msgspec

from ledger.domain.events.base import Event

Decision: TypeAlias = Literal["accepted", "rejected", "revoked"]


# It is stored with every field, so that a change of a default does not change old events.
class Policy(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The tunable parts of the rules. Where suites are not named, all of them count."""

    min_templates: int = 8
    min_twins: int = 8
    min_heldout: int = 3
    z: float = 2.576
    min_count: int = 10
    probe_suites: tuple[str, ...] = ()
    heldout_suites: tuple[str, ...] = ()
    min_heldout_share: float = 0.5


class PolicySet(Event, frozen=True):
    """The policy from here on."""

    type: ClassVar[str] = "policy_set"
    prefix: ClassVar[str] = "policy/"
    revises: ClassVar[bool] = True
    schema_version: ClassVar[int] = 2
    policy: Policy
    actor: str
    reason: str | None = None

    @classmethod
    def upgrade(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        """Version 1 had no share. A policy that asked for no held-out solve still asks for none."""
        policy = fields["policy"]
        share = 0.5 if policy["min_heldout"] else 0.0
        return fields | {"policy": policy | {"min_heldout_share": share}}


class ProposalDecided(Event, frozen=True):
    """A named person's decision, with the cautions that they were shown."""

    type: ClassVar[str] = "proposal_decided"
    prefix: ClassVar[str] = "decision/"
    revises: ClassVar[bool] = True
    added_in: ClassVar[dict[str, int]] = {"cautions": 2}
    proposal_id: str
    composer: str
    version: str
    category: str
    decision: Decision
    actor: str
    reason: str | None = None
    cautions: tuple[str, ...] = ()
