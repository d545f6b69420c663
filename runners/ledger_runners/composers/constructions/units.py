"""Unit conversion, and coins as money."""

from ledger_runners.composers.arithmetic.terms import Term, across, constant
from ledger_runners.composers.language.lexicon import UNITS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Story, Thing


def is_convertible(source: Thing, target: Thing) -> bool:
    families = (source.family, target.family)
    return bool(source.family) and (families[0] == families[1] or families == ("coin", "money"))


def converted(story: Story, term: Term, source: Thing, target: Thing) -> Term:
    have, want = UNITS[source.head].size, UNITS[target.head].size
    noun = {"foot": "feet", "inch": "inches"}.get(target.head, f"{target.head}s")
    if source.head != target.head:
        story.constructions.add("conversion")
    if have % want == 0:
        steps = [("multiply", have // want)]
    elif want % have == 0:
        steps = [("divide", want // have)]
    else:
        steps = [("multiply", have), ("divide", want)]
    for op, factor in steps:
        if factor != 1:
            term = across(op, term, constant(factor), source.head, noun)
    return term


def convert_all(story: Story, target: Thing) -> None:
    """Restate in the target's unit every count that can be."""
    _unpair(story, target)
    if not target.family or target.family == "coin":
        return
    for fact in story.scan():
        is_other = not fact.per and fact.item.head != target.head and "counted" not in fact.marks
        if is_other and is_convertible(fact.item, target):
            beside = [f for f in fact.siblings if f is not fact and f in story.facts and not f.per]
            if any(f.item.family == fact.item.family and f.role != "subject" for f in beside):
                raise Refusal("two measures stand side by side, with no rate between them")
            _restate(story, fact, target)


def _restate(story: Story, fact: Fact, target: Thing) -> None:
    unit = fact.item
    fact.marks.add("converted")
    fact.item = unit._replace(head=target.head)
    if unit.family == "coin":
        fact.item = Thing(target.head, frozenset([unit.head]))
    if fact.stated is None:
        fact.amount = converted(story, fact.amount, unit, target)
    elif fact.compared not in ("", "times"):
        fact.stated = converted(story, fact.stated, unit, target)


def _unpair(story: Story, target: Thing) -> None:
    """A pair of socks is 2 socks, but only where single socks are counted too."""
    facts = story.facts
    for fact in facts:
        if fact.item.head == "pair" and fact.item.stuff == target.head and not fact.per:
            if fact.stated or target.head in WORDS["paired"]:
                raise Refusal(f"cannot tell how many {target.head} make a pair")
            fact.item = Thing(target.head, fact.item.mods - {target.head})
            fact.amount = across("multiply", fact.amount, constant(2), "pair", "")
            story.constructions.add("conversion")
