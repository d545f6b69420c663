"""The amount that a description stands for, whether of things held or of things done."""

from ledger_runners.composers.arithmetic.terms import Term
from ledger_runners.composers.constructions import change, events, parts
from ledger_runners.composers.constructions.effects import GAINS, LOSSES
from ledger_runners.composers.story.facts import DATE_SLOTS, Fact, Story

_CHANGES = GAINS | LOSSES | {"put", "scale"}


def amount(story: Story, query: Fact, before: Fact | None = None) -> Term:
    """`before` is the fact at whose moment a holding is wanted."""
    part = parts.asked_part(story, query)
    if part is not None:
        return part
    if query.kind != "have":
        return events.total(story, query)
    facts = story.counting(query.item)
    is_still = not any(f.kind in _CHANGES or "checkpoint" in f.marks for f in facts)
    is_still &= not any(f.kind == "unknown" and f.role == "object" for f in facts[1:])
    is_dated = any(tag.slot in DATE_SLOTS for tag in query.tags)
    has_state = any(fact.kind == "have" and fact.role != "aside" for fact in facts)
    if is_still and (is_dated or not has_state):
        return events.total(story, query)
    if "posture" in query.marks and not has_state:
        return events.total(story, query)
    return change.held(story, query, before)
