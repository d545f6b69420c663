"""Comparison, stated ("3 more than Mia", "twice as many") or asked ("how many fewer")."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import Term, add, scale, subtract
from ledger_runners.composers.constructions import time_scope
from ledger_runners.composers.constructions.amounts import amount
from ledger_runners.composers.constructions.selection import Unbound, is_among, same_verb
from ledger_runners.composers.language.lexicon import COMPARATIVES, VERB_KINDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story import motion
from ledger_runners.composers.story.facts import Fact, Reference, Story, Tag, Thing


def settle(story: Story) -> None:
    """With no "than", "3 more" is usually just 3, and "twice as many" looks to the fact before."""
    latest: dict[str, Fact] = {}
    for fact in story.facts:
        previous = latest.get(fact.item.head)
        if fact.compared == "more" and fact.than is None:
            is_rival = previous and previous.verb == fact.verb and _is_other_subject(previous, fact)
            is_rival = is_rival or (
                previous and fact.kind == "have" and _is_other_lot(previous, fact)
            )
            if is_rival and fact.kind != "have":
                raise Refusal("cannot tell whether 'more' compares or adds")
            if not is_rival:
                fact.amount, fact.stated, fact.compared = fact.stated or fact.amount, None, ""
        if fact.compared:
            fact.marks.discard("more")
        if not fact.per and "soft" not in fact.marks:
            latest[fact.item.head] = fact


def _is_other_subject(previous: Fact, fact: Fact) -> bool:
    return bool(previous.who and fact.who) and previous.who != fact.who


def _is_other_lot(previous: Fact, fact: Fact) -> bool:
    mine, theirs = fact.item.mods, previous.item.mods
    return previous.kind == "have" and bool(mine - theirs and theirs - mine)


def define(story: Story, fact: Fact) -> None:
    """Tie a stated comparison to the amount that it names."""
    assert fact.stated
    if fact.per:
        raise Refusal("no construction reads a comparison of rates")
    other = _named(story, fact, fact.than) if fact.than else _previous(story, fact)
    if fact.compared == "times":
        value = scale(other, fact.stated, "times")
        value.is_whole = not fact.item.family
        story.constructions.add("compare-times")
    else:
        sign = COMPARATIVES[fact.compared][0]
        value = (add if sign > 0 else subtract)(other, fact.stated, fact.compared)
        story.constructions.add("compare")
    story.equations.append((fact.amount, value))


def _previous(story: Story, fact: Fact) -> Term:
    earlier = [f for f in story.scan() if f.order <= fact.order and f is not fact and not f.per]
    alike = [f for f in earlier if f.item.head == fact.item.head] or earlier
    if len(alike) != 1 or alike[0].is_vague:
        raise Refusal("cannot tell what a comparison is with")
    story.doubts.add("implied-reference")
    return alike[0].amount


def _named(story: Story, fact: Fact, than: Reference) -> Term:
    query = _other_side(story, replace(fact, marks=fact.marks & {"passive", "posture"}), than)
    everything, dismissed = story.facts, set(story.dismissed)
    at = everything.index(fact)
    story.facts = everything[:at] + everything[at + 1 :]
    anchor, story.anchor = story.anchor, None
    try:
        known = [f for f in story.counting(query.item) if _is_about(f, query)]
        if not known:
            unknown = Term("unknown", noun=fact.amount.noun)
            other = replace(query, amount=unknown, compared="", than=None, stated=None)
            everything.insert(at, other)
            return unknown
        if query.kind == "have" and not any(f.kind == "have" for f in known):
            query.kind = "have"
        if query.kind == "have" and any(f.kind != "have" for f in story.counting(query.item)):
            later = [f for f in known if f.order > fact.order]
            story.facts = [f for f in everything[:at]] if len(later) < len(known) else later[:1]
        return amount(story, query)
    finally:
        story.facts, story.dismissed, story.anchor = everything, dismissed, anchor


def _is_about(fact: Fact, query: Fact) -> bool:
    if query.kind != "have" and not same_verb(fact.verb, query.verb) and fact.kind != query.kind:
        return False
    if query.who and not any(is_among(t, query.who) for t in (*fact.who, fact.to, fact.place)):
        return False
    return query.item.mods <= fact.words and all(
        tag.words <= fact.words for tag in query.tags if "named" in query.marks
    )


def _other_side(story: Story, side: Fact, than: Reference) -> Fact:
    """The first side of a comparison, with what follows "than" put in place of its own."""
    other = replace(side, marks=side.marks - {"now", "start", "left"}, tags=side.tags[:])
    other.marks |= than.marks & {"now", "start", "left", "not"}
    other.marks |= {"start"} if "earlier" in than.marks else set()
    if not other.marks & {"start", "now"}:
        other.marks |= side.marks & {"now", "start", "left"}
    if len(than.things) > 1 and "total" not in than.marks and all(t.is_name for t in than.things):
        raise Refusal("cannot tell whether a comparison is with each or with all")
    people: list[Thing] = []
    for thing in than.things:
        if _is_item(story, side, thing):
            if other.item != side.item:
                raise Refusal("no construction reads a comparison with several things")
            other.item = _as_item(story, side, thing)
        elif side.who and not (thing.is_person and side.to and _is_recipient(story, thing)):
            people.append(thing)
        else:
            than.tags.append(Tag("to" if side.to else "what", thing.words))
    other.who = tuple(people) or other.who
    if than.verb and not (than.verb == "have" and side.kind == "have"):
        other.verb, other.cue = than.verb, than.verb
        other.kind = VERB_KINDS.get(than.verb, VERB_KINDS.get(than.verb.split("_")[0], "unknown"))
        motion.orient(other)
    slots = {tag.slot for tag in than.tags}
    if slots & {"date", "hour"} and not slots & {tag.slot for tag in side.tags}:
        slots |= {"date", "hour"}
    if than.tags:
        other.marks.add("named")
        places = [tag for tag in than.tags if tag.slot == "in"]
        other.place = _place(story, places[0]) if places else other.place
    facts = [f for f in story.counting(other.item) if f is not side]
    facts = [f for f in facts if all(tag.words <= f.words for tag in than.tags)]
    facts = [f for f in facts if not people or any(is_among(w, other.who) for w in f.who)]
    facts = [f for f in facts if not than.verb or same_verb(f.verb, other.verb)]
    kept = [tag for tag in side.tags if tag.slot not in slots]
    if facts:
        kept = [tag for tag in kept if any(tag.words & fact.words for fact in facts)]
    other.tags = kept + than.tags
    fields = ("item", "who", "verb", "tags", "marks")
    if all(getattr(other, name) == getattr(side, name) for name in fields):
        raise Refusal("cannot tell what a comparison is with")
    return other


def _place(story: Story, tag: Tag) -> Thing | None:
    places = [f.place for f in (*story.facts, story.question) if f.place]
    places += [who for fact in story.facts for who in fact.who]
    found = next((place for place in places if place.words == tag.words), None)
    if found is None and len(tag.words) == 1:
        return Thing(min(tag.words))
    if found is None:
        raise Unbound(f"nothing is said of '{' '.join(sorted(tag.words))}'")
    return found


def _is_recipient(story: Story, thing: Thing) -> bool:
    is_subject = any(is_among(thing, fact.who) for fact in story.facts)
    return not is_subject and any(fact.to and fact.to.is_same(thing) for fact in story.facts)


def _is_item(story: Story, side: Fact, thing: Thing) -> bool:
    if thing.is_name or any(
        is_among(thing, fact.who) for fact in story.facts if fact.role == "object"
    ):
        return False
    facts = (*story.facts, story.question)
    if not thing.head or any(thing.head == f.item.head or thing.head in f.item.mods for f in facts):
        return True
    if any(thing.head in tag.words for fact in facts for tag in fact.tags):
        return False
    return not side.who or not (
        thing.is_person or side.item.family or is_among(thing, story.question.who)
    )


def _as_item(story: Story, side: Fact, thing: Thing) -> Thing:
    """ "red pens than blue" and "cans of peas than beans" name only what differs."""
    heads = {fact.item.head for fact in (*story.facts, story.question)}
    is_mod = any(
        thing.head in fact.item.mods for fact in story.facts if fact.item.head == side.item.head
    )
    if not thing.head or (is_mod and (side.item.mods or thing.head not in heads)):
        return Thing(side.item.head, thing.words - {""})
    return thing


def difference(story: Story) -> Term:
    """How many more or fewer. The question's own order is kept, so a false premise refuses."""
    question = story.question
    side = replace(question, compared="", than=None, marks=question.marks - {"more"})
    if question.than is None:
        other = _only_other(story, side)
    else:
        other = _other_side(story, side, question.than)
    mine, theirs = amount(story, side), amount(story, other)
    if mine is theirs:
        raise Refusal("both sides of the comparison are one quantity")
    story.constructions.add("compare")
    if COMPARATIVES[question.compared][0] < 0:
        mine, theirs = theirs, mine
    return subtract(mine, theirs, question.compared)


def _only_other(story: Story, side: Fact) -> Fact:
    """ "How many more does Mia have?" compares her with the only other holder."""
    facts = story.counting(side.item)
    others = {fact.who for fact in facts if not any(is_among(w, side.who) for w in fact.who)}
    is_one_verb = len({fact.verb for fact in facts}) == 1
    if len(others) != 1 or not side.who or not is_one_verb or len({f.who for f in facts}) != 2:
        raise Refusal("cannot tell what the question compares")
    if any(tag.slot in time_scope.SLOTS for tag in side.tags):
        raise Refusal("cannot tell what the question compares")
    story.doubts.add("implied-reference")
    return replace(side, who=others.pop())
