"""The amount that a description stands for, whether of things held or of things done."""

from ledger_runners.composers.arithmetic.terms import Term
from ledger_runners.composers.constructions import events, holdings, parts
from ledger_runners.composers.constructions.working import Working
from ledger_runners.composers.story.facts import (
    CHANGES,
    DATES,
    Fact,
    Mark,
    Role,
    Standing,
    counting,
)


def amount(work: Working, query: Fact, facts: list[Fact]) -> Term:
    """The term for the query, from these facts. Raises `Unbound` if none of them gives it."""
    if part := parts.asked_part(work, query, facts):
        return part
    facts = counting(facts, query.item)
    if query.is_state and _has_history(query, facts):
        return holdings.held(work, query, facts)
    return events.total(work, query, facts)


def _has_history(query: Fact, facts: list[Fact]) -> bool:
    """Whether there is a holding to follow, as against separate counts to pick from."""
    has_state = any(fact.is_state and fact.role is not Role.ASIDE for fact in facts)
    if query.has(Mark.POSTURE) and not has_state:
        return False
    if any(fact.act in CHANGES or fact.standing is Standing.RESTATED for fact in facts):
        return True
    return has_state and not query.tagged(*DATES)
