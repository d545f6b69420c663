"""Routes that need the admin scope. The actor in the log is the token's name."""

from dataclasses import dataclass
from functools import partial

from ledger import Ledger, Policy, Proposal, Rebuild
from ledger_runners.service.api.bodies import (
    Decision,
    Exclusion,
    NewGold,
    Pin,
    PolicyChange,
    Reasoned,
    RebuildRequest,
)
from ledger_runners.service.api.recording import RunId
from ledger_runners.service.api.routing import Call, Routes

routes = Routes()


@dataclass
class Changed:
    """False for a retry."""

    changed: bool


class Acceptance(Decision, kw_only=True):
    """With `cautions_seen`, a caution that is not among them is a conflict."""

    cautions_seen: list[str] | None = None


@routes.post("/proposals/{proposal}/accept", "admin")
def accept_proposal(call: Call, body: Acceptance, proposal: str) -> Proposal:
    """The rule is checked again first. If it no longer holds, that is a conflict."""
    by = call.caller.actor(body.by)
    return call.ledger.accept(proposal, by=by, reason=body.reason, cautions_seen=body.cautions_seen)


@routes.post("/proposals/{proposal}/reject", "admin")
def reject_proposal(call: Call, body: Decision, proposal: str) -> Proposal:
    """Turn a proposal down."""
    return call.ledger.reject(proposal, by=call.caller.actor(body.by), reason=body.reason)


@routes.post("/proposals/{proposal}/revoke", "admin")
def revoke_proposal(call: Call, body: Decision, proposal: str) -> Proposal:
    """Take an acceptance back."""
    return call.ledger.revoke(proposal, by=call.caller.actor(body.by), reason=body.reason)


@routes.post("/corrections", "admin")
def correct_gold(call: Call, body: NewGold) -> Changed:
    """Regrade every attempt at a question, past and future, in any suite."""
    by = call.caller.actor(body.by)
    return Changed(
        call.ledger.correct_gold(
            body.case, body.gold.given, by=by, reason=body.reason, suite=body.suite
        )
    )


@routes.post("/exclusions", "admin")
def exclude_case(call: Call, body: Exclusion) -> Changed:
    """Take a broken question out of every figure."""
    by = call.caller.actor(body.by)
    return Changed(call.ledger.exclude_case(body.case, by=by, reason=body.reason, suite=body.suite))


@routes.post("/runs/{run}/retract", "admin")
def retract_run(call: Call, body: Reasoned, run: str) -> RunId:
    """It stays readable, and stops counting. Name it by id, so that a retry means the same run."""
    return RunId(call.ledger.retract_run(run, by=call.caller.actor(body.by), reason=body.reason))


@routes.post("/baselines", "admin")
def pin_baseline(call: Call, body: Pin) -> RunId:
    """Make a run the baseline for its composer and suite."""
    return RunId(call.ledger.pin_baseline(body.run, by=call.caller.actor(body.by)))


@routes.post("/policy", "admin")
def change_policy(call: Call, body: PolicyChange) -> Policy:
    """Fields that are left out keep their values."""
    changes = body.arguments() | {"by": call.caller.actor(body.by)}
    return call.ledger.set_policy(**changes)


@routes.post("/rebuilds", "admin")
def rebuild(call: Call, body: RebuildRequest) -> Rebuild:
    """Answers when the new generation is live. Writes and reads go on meanwhile."""
    work = partial(Ledger.rebuild, projectors=body.projectors)
    return call.background.rebuilder.run(work, call.background.drain.check)
