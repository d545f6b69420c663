"""Bind the words of a question to facts. A fact is left out only if it says something else."""

from ledger_runners.composers.constructions.working import Unbound, Working
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.lexicon import (
    FIRST_NAMES,
    KINDS,
    NOUN_GENDERS,
    WORDS,
    Act,
    are_opposite,
)
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    DATES,
    LOSSES,
    THEY,
    TIMES,
    Fact,
    Mark,
    Role,
    Slot,
    Tag,
    Thing,
    is_among,
    words_of,
)

_SIDES = frozenset([Slot.BEFORE, Slot.AFTER, Slot.FROM, Slot.OUTSIDE])
_OTHER_TIMES = WORDS["past time"] | WORDS["future time"]
_STOCKED = frozenset([Act.HAVE, Act.GAIN, Act.MAKE])


def _nothing_said(words: frozenset[str] | set[str]) -> Unbound:
    return Unbound(f"nothing is said of '{' '.join(sorted(words))}'")


def of_variety(work: Working, item: Thing, facts: list[Fact]) -> list[Fact]:
    """The facts about red pens, out of all those about pens."""
    wanted = item.mods - WORDS["idle"]
    if not wanted or not facts:
        return facts
    carried = wanted & (words_of(facts) | {fact.item.head for fact in facts})
    if not carried:
        return _of_untold_variety(work, wanted, facts)
    named = [fact for fact in facts if carried <= fact.words | {fact.item.head}]
    if not named or wanted - carried - work.story.scene:
        raise _nothing_said(wanted)
    if wanted - carried and all(fact.item.mods - wanted for fact in named):
        raise _nothing_said(wanted)
    sorts = {fact.item.mods for fact in facts if fact.act in _STOCKED}
    return work.pass_over(facts, [f for f in facts if _is_of_variety(f, named, wanted, sorts)])


def _of_untold_variety(work: Working, wanted: frozenset[str], facts: list[Fact]) -> list[Fact]:
    """No count has the question's modifier, so it must describe all of them."""
    members = frozenset().union(*(KINDS.get(word, ()) for word in wanted))
    is_umbrella = len(facts) > 1 and all(members & fact.item.mods for fact in facts)
    is_umbrella = is_umbrella or (len(facts) > 1 and wanted <= WORDS["general"])
    if not is_umbrella:
        is_opposed = any(are_opposite(mod, word) for mod in wanted for word in words_of(facts))
        is_elsewhere = any(wanted & fact.item.mods for fact in work.facts) or len(facts) == 1
        is_other = is_elsewhere and any(fact.item.mods for fact in facts)
        if wanted - work.story.scene or is_opposed or is_other:
            raise _nothing_said(wanted)
    work.doubts.add(Doubt.LOOSE_QUALIFIER)
    return facts


def _is_of_variety(
    fact: Fact, named: list[Fact], wanted: frozenset[str], sorts: set[frozenset[str]]
) -> bool:
    if fact in named:
        return True
    is_drawn = fact.act in LOSSES | {Act.TAKE} and named[0].is_state
    if fact.item.mods - wanted:
        if is_drawn and fact.item.mods not in sorts:
            raise Refusal(f"cannot tell whether '{fact.cue}' concerns the things asked about")
        return False
    is_new_lot = fact.is_state and not fact.has(Mark.LEFT, Mark.NOW, Mark.END, Mark.ELIDED)
    if is_new_lot or fact.clause < named[0].clause or any(mods - wanted for mods in sorts):
        raise Unbound(f"cannot tell which {fact.item.head} '{fact.cue}' concerns")
    return True


def of_subject(work: Working, query: Fact, facts: list[Fact]) -> list[Fact]:
    """The facts whose subject the question names."""
    if query.who in ((), (THEY,)):
        return facts
    if is_group(query, facts) or not any(_is_by(fact, query.who) for fact in facts):
        check_stands_for_all(work, query, {who for fact in facts for who in fact.who})
        return facts
    kept = [fact for fact in facts if _is_theirs(fact, query.who)]
    for who in query.who:
        if not any(is_among(who, fact.who) for fact in kept):
            raise Unbound(f"nothing says what {who.head} did")
    return work.pass_over(facts, kept)


def is_group(query: Fact, facts: list[Fact]) -> bool:
    """Whether the question has a plural, such as "the brothers", for people told one by one."""
    is_plural = query.has(Mark.PLURAL) and len(query.who) == 1 and query.who[0].is_person
    return is_plural and not any(fact.has(Mark.PLURAL) for fact in facts)


def _is_by(fact: Fact, people: tuple[Thing, ...]) -> bool:
    return any(is_among(who, people) for who in fact.who)


def _is_theirs(fact: Fact, people: tuple[Thing, ...]) -> bool:
    if fact.who and all(is_among(who, people) for who in fact.who):
        return True
    if any(not who.head for who in (*fact.who, *people)):
        raise Unbound("cannot tell what 'it' is")
    if fact.who not in ((), (THEY,)) and not _is_by(fact, people):
        return False
    if len(people) == 1 and (fact.who or fact.role is not Role.SUBJECT):
        raise Unbound("cannot tell one person's share of what several did")
    return True


def check_stands_for_all(work: Working, query: Fact, subjects: set[Thing]) -> None:
    """Raise `Unbound` unless "the girls" or "the shop" can stand for all of these subjects."""
    who = query.who[0]
    if query.has(Mark.PLURAL) and who.is_person and subjects:
        fits = _is_told(work, who) and all(_may_be_among(one, who) for one in subjects)
    else:
        fits = all(_is_other_name(work, one, subjects - {THEY}) for one in query.who)
    if not fits:
        raise Unbound(f"nothing says what {who.head} did")
    work.doubts.add(Doubt.LOOSE_HOLDER)


def _is_other_name(work: Working, who: Thing, subjects: set[Thing]) -> bool:
    is_told = who.words <= work.story.scene or who.head == "you"
    if who.is_person:
        return is_told and not any(subject.is_person for subject in subjects)
    is_kind = bool(subjects) and all(map(who.counts, subjects))
    return (is_told or is_kind) and not _has_namesake(who, subjects)


def _has_namesake(who: Thing, subjects: set[Thing]) -> bool:
    return any(subject.is_name or subject.head == who.head for subject in subjects)


def _is_told(work: Working, group: Thing) -> bool:
    is_known = group.head in work.story.scene or group.head in WORDS["company"]
    return is_known and group.mods <= work.story.scene


def _may_be_among(person: Thing, group: Thing) -> bool:
    """Mia is not one of her friends, nor one of the boys or the parents."""
    if not person.is_person or (group.head in WORDS["young"] and person.head in WORDS["grown"]):
        return False
    if person.is_name and (person.head in group.mods or group.head in WORDS["grown"]):
        return False
    genders = {NOUN_GENDERS.get(group.head), NOUN_GENDERS.get(person.head)}
    return not genders | {FIRST_NAMES.get(person.head)} >= {"male", "female"}


def of_qualifiers(work: Working, tags: tuple[Tag, ...], facts: list[Fact]) -> list[Fact]:
    """The facts that fit every slot of the question, and any one of a slot's alternatives."""
    for slot in dict.fromkeys(tag.slot for tag in tags):
        asked = [tag for tag in tags if tag.slot is slot]
        fitting = {fact for tag in asked for fact in _fitting(work, tag, facts)}
        facts = work.pass_over(facts, _with_continuations(facts, fitting, asked))
    return facts


def _with_continuations(facts: list[Fact], fitting: set[Fact], asked: list[Tag]) -> list[Fact]:
    """A fact that neither fits nor differs must go on from one that fits: "then 4 more"."""
    named = {word for tag in asked for word in tag.words}
    model = min(fitting, key=facts.index)
    slots = {tag.slot for tag in model.tags if tag.words & named} or {asked[0].slot}
    kept = [f for f in facts if f in fitting or not _says_otherwise(f, model, slots, named)]
    for fact in set(kept) - fitting:
        if fact.clause < model.clause or not _goes_on(fact, model, slots):
            raise Unbound("cannot tell whether a count is part of what is asked")
    return kept


def _goes_on(fact: Fact, model: Fact, slots: set[Slot]) -> bool:
    is_alike = fact.role is Role.SUBJECT and fact.verb == model.verb
    is_elided = is_alike and slots <= {Slot.WHAT, Slot.TO}
    return is_elided or (fact.has(Mark.MORE) and slots.isdisjoint(DATES))


def _says_otherwise(fact: Fact, model: Fact, slots: set[Slot], named: set[str]) -> bool:
    if slots & (TIMES - {Slot.HOUR}):
        slots = slots | TIMES - {Slot.HOUR}
    if fact.tagged(*slots):
        return True
    if named & model.item.mods:
        return bool(fact.item.mods - model.item.mods)
    if any(named & who.words for who in model.who):
        return bool(fact.who) and fact.who != model.who
    is_parallel = fact.clause == model.clause and len(set(fact.tags) ^ set(model.tags)) == 2
    return is_parallel or (model.verb in named and fact.verb != model.verb)


def _fitting(work: Working, tag: Tag, facts: list[Fact]) -> list[Fact]:
    wanted = tag.words - WORDS["idle"]
    if tag.slot is Slot.DATE and _spans_all(wanted, facts):
        return facts
    carried = wanted & words_of(facts)
    if not carried:
        return _fitting_loosely(work, tag, facts)
    missing = wanted - carried
    if missing & WORDS["ordinal"] or (missing and tag.slot in DATES):
        raise _nothing_said(wanted)
    if missing - work.story.scene - WORDS["harmless"] and tag.slot is not Slot.ASIDE:
        raise _nothing_said(missing)
    found = [fact for fact in facts if carried <= fact.words and _is_on_same_side(tag, fact)]
    if not found:
        raise _nothing_said(wanted)
    return found


def _is_on_same_side(tag: Tag, fact: Fact) -> bool:
    """ "After lunch" is neither "at lunch" nor "before lunch"."""
    slots = {own.slot for own in fact.tags if own.words & tag.words} - {Slot.ASIDE}
    return not slots or tag.slot in slots or _SIDES.isdisjoint({tag.slot, *slots})


def _fitting_loosely(work: Working, tag: Tag, facts: list[Fact]) -> list[Fact]:
    """No count has the qualifier, so it must hold of all of them."""
    wanted = tag.words - WORDS["idle"]
    new = wanted - work.story.scene - WORDS["harmless"]
    is_elsewhere = any(wanted & own.words for fact in work.facts for own in fact.tags)
    has_rival = any(fact.tagged(tag.slot) for fact in facts)
    is_pointed = (
        tag.slot in TIMES | {Slot.TO}
        or (tag.slot is Slot.WHAT and bool(new))
        or bool(wanted & WORDS["ordinal"])
    )
    is_foreign = bool(new) or is_elsewhere
    if (is_foreign and (has_rival or is_pointed)) or (has_rival and is_pointed):
        raise _nothing_said(wanted)
    if wanted:
        work.doubts.add(Doubt.NEW_WORD if new else Doubt.LOOSE_QUALIFIER)
    return facts


def _spans_all(wanted: frozenset[str], facts: list[Fact]) -> bool:
    """Whether "that day" or "this week" simply covers everything told."""
    dates = [fact.tagged(Slot.DATE) for fact in facts]
    told = set().union(*dates)
    if wanted - {"this"} == {"weekend"}:
        return all(date & WORDS["weekend"] for date in dates)
    if not wanted <= WORDS["whole span"] or any(f.tagged(*TIMES) & _OTHER_TIMES for f in facts):
        return False
    if len({bool(date & WORDS["long span"]) for date in dates if date}) > 1:
        raise Refusal("one count may be part of another")
    return not wanted <= WORDS["present time"] or told <= WORDS["present time"]
