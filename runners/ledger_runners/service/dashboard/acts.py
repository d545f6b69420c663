"""What the forms do. Each function records one act, and gives the address to show next."""

from ledger import Conflict, InvalidInput, NotFound
from ledger_runners.service.dashboard.pages.graduation import fingerprints, proposal_of
from ledger_runners.service.dashboard.pages.live import queue_of
from ledger_runners.service.dashboard.visit import Visit

Form = dict[str, str]


class Unconfirmed(Exception):
    """The act is final, so its page is shown again to ask first."""


def decide(visit: Visit, form: Form, actor: str) -> str:
    """Accept, reject or revoke the proposal that the address names."""
    ledger, decision = visit.ledger, form.get("decision", "")
    if (proposal := proposal_of(visit)) is None:
        raise NotFound("this category has not been proposed")
    if decision not in ("accept", "reject", "revoke"):
        raise InvalidInput("choose to accept, reject or revoke")
    if not (reason := form.get("reason", "").strip()):
        raise InvalidInput("give a reason")
    if decision == "revoke" and "confirmed" not in form:
        raise Unconfirmed
    if decision == "accept":
        shown = form.get("cautions_seen", "").split()
        seen = [caution for name, caution in fingerprints(proposal).items() if name in shown]
        ledger.accept(proposal.id, by=actor, reason=reason, cautions_seen=seen)
    else:
        act = ledger.reject if decision == "reject" else ledger.revoke
        act(proposal.id, by=actor, reason=reason)
    return visit.here()


def watch(visit: Visit, form: Form, actor: str) -> str:
    """Acknowledge a composer's alarm, or else set its risk."""
    composer = visit.need("composer")
    if form.get("decision") == "acknowledge":
        reason = form.get("reason", "").strip() or None
        visit.ledger.acknowledge(composer=composer, by=actor, reason=reason)
        return visit.here()
    try:
        percent = float(form.get("percent", ""))
    except ValueError:
        percent = 0
    if not 0 < percent < 100:
        raise InvalidInput("the risk must be a percentage above 0 and below 100")
    visit.ledger.watch(composer=composer, risk=round(percent / 100, 12), by=actor)
    return visit.here()


def label(visit: Visit, form: Form, actor: str) -> str:
    """Give a pending answer a typed gold, or its own answer, or no gold if it can have none."""
    answer_id, decision = form.get("id", ""), form.get("decision")
    if decision == "unanswerable":
        visit.ledger.label(answer_id, by=actor, degenerate=True)
    elif decision == "right":
        visit.ledger.label(answer_id, _own_answer(visit, answer_id), by=actor)
    elif gold := form.get("gold", "").strip():
        visit.ledger.label(answer_id, gold, by=actor)
    else:
        raise InvalidInput("type the gold")
    return visit.here(name=form.get("by"), done=answer_id)


def _own_answer(visit: Visit, answer_id: str) -> str | None:
    """It is read again, since a page shows a fraction as a decimal and spells out odd text."""
    for pending in queue_of(visit):
        if pending.id == answer_id:
            return pending.attempt.answer
    raise Conflict(f"answer {answer_id!r} is not among the next to label; it may have a gold now")
