"""Comparison, stated ("3 more than Mia", "twice as many") or asked ("how many fewer")."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import Term, add, scale, subtract
from ledger_runners.composers.constructions.amounts import amount
from ledger_runners.composers.constructions.selection import Unbound, is_among, same_verb
from ledger_runners.composers.language.lexicon import COMPARATIVES, VERB_KINDS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story import motion
from ledger_runners.composers.story.facts import THEY, Fact, Reference, Story, Tag, Thing


def settle(story: Story) -> None:
    """With no "than", "3 more" is usually just 3, and "twice as many" looks to the fact before."""
    latest: dict[str, Fact] = {}
    begun: set[tuple[tuple[Thing, ...], str]] = set()
    for fact in story.facts:
        previous = latest.get(fact.item.head)
        is_growth = fact.verb == "grow" and fact.compared in ("taller", "longer")
        if (fact.compared == "more" or is_growth) and fact.than is None:
            is_rival = previous and previous.verb == fact.verb and _is_other_subject(previous, fact)
            is_rival = is_rival or (
                previous and fact.kind == "have" and _is_other_lot(previous, fact)
            )
            if fact.kind != "have" and ((fact.who, fact.verb) in begun or fact.to):
                is_rival = False
            if is_rival and (fact.kind != "have" or "in-proportion" in fact.marks):
                raise Refusal("cannot tell whether 'more' compares or adds")
            if "in-proportion" in fact.marks or (
                not is_rival and _may_compare(story, previous, fact)
            ):
                raise Refusal("cannot tell whether 'more' compares or adds")
            if not is_rival:
                fact.amount, fact.stated, fact.compared = fact.stated or fact.amount, None, ""
        if (
            fact.than
            and "there" in fact.marks
            and not fact.place
            and not fact.than.tags
            and story.facts[0].item in fact.than.things
        ):
            fact.place = story.facts[0].place
        if fact.compared:
            fact.marks.discard("more")
        if not fact.per and "soft" not in fact.marks:
            latest[fact.item.head] = fact
            begun.add((fact.who, fact.verb))


def _is_other_subject(previous: Fact, fact: Fact) -> bool:
    if not previous.who or not fact.who or THEY in (*previous.who, *fact.who):
        return False
    return not is_among(previous.who[0], fact.who)


def _may_compare(story: Story, previous: Fact | None, fact: Fact) -> bool:
    """ "30 on Monday and 5 more on Tuesday" may be 5 on Tuesday, or 35."""
    if previous is None:
        return fact.kind == "have" and "posture" not in fact.marks and fact is not story.facts[0]
    if fact.role == "aside" and fact.item.family:
        return True
    if previous.verb != fact.verb or "then" in fact.marks:
        return False
    if previous.item.mods - fact.item.mods and fact.item.mods - previous.item.mods:
        return True
    is_stocking = story.question.kind == "have" and fact.kind in ("gain", "arrive", "put")
    mine, theirs = ({tag for tag in f.tags if tag.slot != "aside"} for f in (fact, previous))
    return bool(mine - theirs and theirs - mine) and not is_stocking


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
        if fact.item.head == "time":
            raise Refusal("cannot tell whether 'times' counts or multiplies")
        value = scale(other, fact.stated, "times")
        value.is_whole = not fact.item.family
        story.constructions.add("compare-times")
    else:
        sign = COMPARATIVES[fact.compared][0]
        step = scale(other, fact.stated, "of") if "in-proportion" in fact.marks else fact.stated
        value = (add if sign > 0 else subtract)(other, step, fact.compared)
        value.is_whole = "in-proportion" in fact.marks and not fact.item.family
        story.constructions.add("compare")
    story.equations.append((fact.amount, value))


def tie_twins(story: Story) -> None:
    for fact in story.facts:
        if fact.than:
            _tie_to_twin(story, fact)


def _tie_to_twin(story: Story, fact: Fact) -> None:
    """In "Mia has 9. She has 4 more than Tom", both sentences speak of one count."""
    facts = [other for other in story.counting(fact.item) if "echo" not in other.marks]
    twins = [
        other
        for other in facts
        if other is not fact
        and (other.who, other.verb, other.item.head) == (fact.who, fact.verb, fact.item.head)
        and (other.item.mods == fact.item.mods or fact.marks & {"elided", "restated"})
        and (set(other.tags) == set(fact.tags) or (not fact.tags and fact.who))
        and not other.marks & {"checkpoint", "sum", "more"}
        and not fact.marks & {"then", "also"}
    ]
    if not twins or not fact.than:
        return
    if not (fact.than.things or fact.than.tags) or (fact.than.tags and not fact.tags):
        return
    if len(twins) > 1 or any(other.verb != fact.verb for other in facts):
        raise Refusal("cannot tell which count a comparison restates")
    fact.marks.add("echo")
    story.equations.append((fact.amount, twins[0].amount))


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
        known = [other for other in known if "sum" not in other.marks]
        if not known:
            unknown = Term("unknown", noun=fact.amount.noun)
            other = replace(query, amount=unknown, compared="", than=None, stated=None)
            everything.insert(at, other)
            return unknown

        if query.kind == "have" and any(f.kind != "have" for f in story.counting(query.item)):
            if "past" in than.marks and fact.tense != "past":
                raise Refusal("cannot tell which moment a comparison is with")
            later = [f for f in known if f.order > fact.order]
            story.facts = list(everything[:at]) if len(later) < len(known) else later[:1]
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
        if (
            thing.head in WORDS["adjective"]
            and side.who
            and side.who[0].mods
            and thing.head not in {mod for fact in story.facts for mod in fact.item.mods}
        ):
            thing = Thing(side.who[0].head, thing.words)  # "than the first"
        is_deed = any(thing.head == fact.verb for fact in story.facts)
        is_deed &= not any(thing.head in fact.item.words for fact in story.facts)
        if not is_deed and _is_item(story, side, thing):
            if other.item != side.item:
                raise Refusal("no construction reads a comparison with several things")
            other.item = _as_item(story, side, thing)
        elif is_deed and not thing.is_name:
            than.verb = thing.head
        elif slot := _slot_of(story, side, thing):
            than.tags.append(Tag(slot, thing.words))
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


def _slot_of(story: Story, side: Fact, thing: Thing) -> str:
    """ "more on the hat than the scarf" leaves out the preposition."""
    if thing.is_person or any(is_among(thing, fact.who) for fact in story.facts):
        return ""
    slots = {tag.slot for tag in side.tags}
    tags = (tag for fact in story.facts for tag in fact.tags)
    return next((tag.slot for tag in tags if thing.head in tag.words and tag.slot in slots), "")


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
    if len(story.items) > 1:
        raise Refusal("no construction reads a comparison with several things")
    side = replace(question, compared="", than=None, marks=question.marks - {"more"})
    if question.than is None:
        mine = amount(story, side)
        theirs = _only_other(story, mine)
    else:
        other = _other_side(story, side, question.than)
        mine, theirs = amount(story, side), amount(story, other)
    if mine is theirs or (
        {mine, theirs} & {mine.left, mine.right, theirs.left, theirs.right}
        and not ({"start", "now"} & (side.marks | other.marks if question.than else set()))
    ):
        raise Refusal("both sides of the comparison are one quantity")
    story.constructions.add("compare")
    if COMPARATIVES[question.compared][0] < 0:
        mine, theirs = theirs, mine
    return subtract(mine, theirs, question.compared)


def gap(story: Story) -> Term:
    """ "What is the difference" and "by how many", between the only two counts there are."""
    question = story.question
    facts = story.counting(Thing(question.item.head))
    words = {word for tag in question.tags for word in tag.words} - WORDS["dimension"]
    is_plain = all(fact.amount.op == "given" and fact.role != "aside" for fact in facts)
    if len(facts) != 2 or not is_plain or facts[0].kind != facts[1].kind or words - story.scene:
        raise Refusal("cannot tell what the question compares")
    story.constructions.add("compare")
    story.doubts.add("implied-reference")
    more, less = sorted((fact.amount for fact in facts), key=lambda term: -term.value)
    return subtract(more, less, "difference")


def _only_other(story: Story, mine: Term) -> Term:
    """With no "than", the comparison is with the only other count of its kind."""
    question = story.question
    facts = story.counting(Thing(question.item.head))
    amounts = [fact.amount for fact in facts]
    is_plain = len(facts) == 2 and mine in amounts and facts[0].kind == facts[1].kind
    if not is_plain or question.marks & {"need", "wish", "can", "would"}:
        raise Refusal("cannot tell what the question compares")
    story.doubts.add("implied-reference")
    return amounts[amounts[0] is mine]
