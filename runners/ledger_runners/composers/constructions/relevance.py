"""The last guard: every number is used, or shown to be about something else."""

from ledger_runners.composers.arithmetic.terms import Term, walk
from ledger_runners.composers.constructions.units import is_convertible
from ledger_runners.composers.language.lexicon import KINDS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Story, Thing

_CLASSED = frozenset().union(*KINDS.values())


def mark_echoes(story: Story) -> None:
    """ "The 12 chairs" repeats an earlier number, and adds nothing to it."""
    seen = set()
    for fact in story.facts:
        if fact.amount.op != "given" or fact.per:
            continue
        key = (fact.item.head, fact.amount.value)
        if "definite" in fact.marks and key in seen:
            fact.marks.add("echo")
        seen.add(key)


def check(story: Story, owners: dict[Term, Fact], used: set[Term]) -> None:
    """`owners` gives each number's fact as the text told it."""
    unused = [number for number in story.numbers if number not in used]
    if not unused:
        return
    active = [fact for term, fact in owners.items() if term in used] + [story.question]
    dismissed = set(walk(story.dismissed))
    things = {Thing(t.head, stuff=t.stuff) for f in active for t in (f.item, f.per) if t}
    words = {word for fact in active for word in fact.words}
    for number in unused:
        fact = owners.get(number)
        if fact is None:
            raise Refusal(f"cannot tell what {number.value} counts")
        if "echo" in fact.marks or _counts_the_summed(story, fact, words):
            continue
        if number not in dismissed and fact.amount not in dismissed:
            if not _is_apart(story, fact, things, words):
                raise Refusal(f"{number.value} is neither used nor shown to be irrelevant")
        story.doubts.add("skipped-quantity")


def _counts_the_summed(story: Story, fact: Fact, words: set[str]) -> bool:
    """The 2 of "picked 2 pumpkins; the first weighs ..." or of "in those 2 days"."""
    is_named = fact.item.head in words or "in-question" in fact.marks and "definite" in fact.marks
    return is_named and not fact.per and fact.amount.value == story.summed > 1


def _is_apart(story: Story, fact: Fact, things: set[Thing], words: set[str]) -> bool:
    item = fact.item
    if "in-question" in fact.marks or "more" in fact.marks and not fact.who:
        return False
    if item.head in words or item.head in WORDS["collective"] or item.head == "time":
        return False
    for thing in things:
        if thing.counts(item) or item.counts(thing) or is_convertible(item, thing):
            return False
        if thing.head in item.mods or (thing.family and thing.family[-6:] == item.family[-6:]):
            return False
        if thing.head in KINDS and item.head not in _CLASSED and not item.family:
            return False
        if thing.is_person and item.is_person and thing.head in KINDS:
            return False
    if fact.per:
        return not any(thing.counts(fact.per) for thing in things) or bool(item.family)
    return True
