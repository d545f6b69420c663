"""The second side of a comparison: the first, with what follows "than" put in place of its own."""

from ledger_runners.composers.constructions.working import Working
from ledger_runners.composers.language.lexicon import act_of, same_verb
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    DATES,
    Fact,
    Mark,
    Reference,
    Role,
    Slot,
    Tag,
    Thing,
    counting,
    is_among,
)
from ledger_runners.composers.story.senses import with_sense

_MOMENTS = frozenset([Mark.NOW, Mark.START, Mark.LEFT])


def other_side(work: Working, side: Fact, than: Reference) -> Fact:
    """The description of what `side` is compared with. Raises `Refusal` if it is the same."""

    other = side.but(marks=_marks(side, than), compared="", than=None)
    people, tags = [], list(than.tags)
    for thing in than.things:
        if _is_deed(work, thing):
            than = than._replace(verb=thing.head)
        elif _is_item(work, side, thing):
            other = _with_item(work, side, other, thing)
        elif slot := _slot_of(work, side, thing):
            tags.append(Tag(slot, thing.words))
        else:
            people.append(_holder(work, side, thing))
    if len(people) > 1 and Mark.TOTAL not in than.marks:
        raise Refusal("cannot tell whether a comparison is with each or with all")
    other = other.but(who=tuple(people) or side.who)
    if than.verb and not (than.verb == "have" and side.is_state):
        other = with_sense(
            other.but(verb=than.verb, cue=than.verb, act=act_of(than.verb), also_verbs=frozenset())
        )
    other = _with_tags(work, other, tags)
    if all(
        getattr(other, name) == getattr(side, name)
        for name in ("item", "who", "verb", "tags", "marks")
    ):
        raise Refusal("cannot tell what a comparison is with")
    return other


def _marks(side: Fact, than: Reference) -> frozenset[Mark]:
    own = than.marks & (_MOMENTS | {Mark.NOT}) | (
        {Mark.START} if Mark.EARLIER in than.marks else set()
    )
    return side.marks - _MOMENTS | own if own & {Mark.NOW, Mark.START} else side.marks | own


def _holder(work: Working, side: Fact, thing: Thing) -> Thing:
    return thing if thing.head else thing._replace(head=side.who[0].head)


def _is_deed(work: Working, thing: Thing) -> bool:
    """The "walk" of "how much farther did she run than walk"."""
    is_item = thing.is_name or any(thing.head in fact.item.words for fact in work.facts)
    return not is_item and any(thing.head == fact.verb for fact in work.facts)


def _is_item(work: Working, side: Fact, thing: Thing) -> bool:
    """Whether "than pears" names other things counted, as against another holder or place."""
    facts = (*work.facts, work.question)
    if thing.is_name or any(is_among(thing, f.who) for f in facts if f.role is Role.OBJECT):
        return False
    if not thing.head:
        return not (side.who and side.who[0].mods and not side.item.mods)
    if any(thing.head in fact.item.words for fact in facts):
        return True
    if any(thing.head in fact.tagged(*Slot) for fact in facts):
        return False
    return not side.who or not (thing.is_person or side.item.family)


def _with_item(work: Working, side: Fact, other: Fact, thing: Thing) -> Fact:
    """ "red pens than blue" and "cans of peas than beans" name only what differs."""
    if other.item != side.item:
        raise Refusal("no construction reads a comparison with several things")
    is_counted = any(fact.item.head == thing.head for fact in (*work.facts, work.question))
    is_mod = any(thing.head in fact.item.mods for fact in counting(work.facts, side.item))
    if not thing.head or (is_mod and (side.item.mods or not is_counted)):
        thing = Thing(side.item.head, thing.words - {""})
    return other.but(item=thing)


def _slot_of(work: Working, side: Fact, thing: Thing) -> Slot | None:
    """ "more on the hat than the scarf" leaves out the preposition."""
    if any(is_among(thing, fact.who) for fact in work.facts) and side.who:
        return None
    slots = {tag.slot for tag in side.tags}
    tags = (tag for fact in work.facts for tag in fact.tags if thing.head in tag.words)
    if slot := next((tag.slot for tag in tags if tag.slot in slots), None):
        return slot
    return None if side.who else next(iter(sorted(slots)), Slot.WHAT)


def _with_tags(work: Working, other: Fact, tags: list[Tag]) -> Fact:
    """Keep those of the first side's qualifiers that the second side's facts share."""
    slots = {tag.slot for tag in tags}
    if slots & DATES and not other.tagged(*slots):
        slots |= DATES
    kept = [tag for tag in other.tags if tag.slot not in slots]
    if facts := [fact for fact in counting(work.facts, other.item) if _fits(fact, other, tags)]:
        kept = [tag for tag in kept if any(tag.words & fact.words for fact in facts)]
    places = [_place(work, tag) for tag in tags if tag.slot is Slot.IN]
    return other.but(tags=(*kept, *tags), place=places[0] if places else other.place)


def _fits(fact: Fact, other: Fact, tags: list[Tag]) -> bool:
    is_theirs = not other.who or any(is_among(who, other.who) for who in fact.who)
    is_alike = same_verb(fact.verb, other.verb) or fact.act is other.act
    return is_theirs and is_alike and all(tag.words <= fact.words for tag in tags)


def _place(work: Working, tag: Tag) -> Thing:
    places = (thing for f in (*work.facts, work.question) for thing in (f.place, *f.who) if thing)
    head = min(tag.words)
    return next((p for p in places if p.words == tag.words), Thing(head, tag.words - {head}))
