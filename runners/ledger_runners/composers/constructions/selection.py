"""Bind the words of a question to facts. A fact is left out only if it says something else."""

from ledger_runners.composers.arithmetic.terms import Term, add
from ledger_runners.composers.language.lexicon import (
    FIRST_NAMES,
    KINDS,
    NOUN_GENDERS,
    OPPOSITES,
    SYNONYMS,
    WORDS,
)
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    DATE_SLOTS,
    NOTHING,
    THEY,
    TIME_SLOTS,
    Fact,
    Story,
    Tag,
    Thing,
)

_SPANS = frozenset(["this", "day", "today", "week", "weekend", "month", "year", "season"])
_PARALLEL = [{"in", "act"}, {"hour", "before"}, {"hour", "after"}]
_SIDES = frozenset(["before", "after", "from", "under", "behind", "outside"])
_OTHER_TIMES = WORDS["past time"] | WORDS["future time"]


class Unbound(Refusal):
    """No fact is about what the question asks."""


def total_of(facts: list[Fact]) -> Term:
    total = facts[0].amount
    for fact in facts[1:]:
        total = add(total, fact.amount, fact.cue)
    return total


def same_verb(left: str, right: str) -> bool:
    return SYNONYMS.get(left, left) == SYNONYMS.get(right, right)


def is_among(thing: Thing | None, group: tuple[Thing, ...]) -> bool:
    return thing is not None and any(thing.is_same(member) for member in group)


def is_other_age(young: Thing, grown: Thing) -> bool:
    """Teachers are not among the pupils."""
    return young.head in WORDS["young"] and grown.head in WORDS["grown"]


def of_variety(story: Story, item: Thing, facts: list[Fact]) -> list[Fact]:
    """The facts about red pens, out of all those about pens."""
    wanted = item.mods - WORDS["idle"]
    if not wanted:
        return facts
    carried = wanted & {word for fact in facts for word in fact.words | {fact.item.head}}
    if not carried and _is_umbrella_variety(story, wanted, facts):
        story.doubts.add("loose-qualifier")
        return facts
    if wanted - carried - story.scene or (not carried and _is_opposed(wanted, facts)):
        raise Unbound(f"nothing says which {item.head} are '{' '.join(sorted(wanted))}'")
    if (
        not carried
        and any(fact.item.mods for fact in facts)
        and wanted - carried
        and (any(wanted & other.item.mods for other in story.facts) or len(facts) == 1)
    ):
        raise Unbound(f"nothing counts '{' '.join(sorted(wanted))}' {item.head}")
    named = [fact for fact in facts if carried <= fact.words | {fact.item.head}]
    if carried and wanted - carried and all(fact.item.mods - wanted for fact in named):
        raise Unbound(f"nothing counts '{' '.join(sorted(wanted))}' {item.head}")
    others = [fact for fact in facts if not carried <= fact.words | {fact.item.head}]
    stocked = {fact.item.mods for fact in others if fact.kind in ("have", "gain", "make")}
    is_mixed = any(mods - wanted for mods in stocked)
    kept = set(named)
    for fact in others:
        is_drawn = fact.kind in ("loss", "consume", "give", "take") and named[:1]
        is_compound = fact.item.head != item.head and fact.item.head.endswith(item.head)
        if fact.item.mods - wanted or (is_compound and not wanted & WORDS["adjective"]):
            if is_drawn and named[0].kind == "have" and fact.item.mods not in stocked:
                raise Refusal(
                    f"cannot tell whether '{fact.cue}' concerns the {item.head} asked about"
                )
            story.dismiss(fact)
        elif (
            is_mixed
            or not named
            or fact.order < named[0].order
            or (fact.kind == "have" and not fact.marks & {"left", "now", "end", "elided"})
        ):
            raise Unbound(f"cannot tell which {item.head} '{fact.cue}' concerns")
        else:
            kept.add(fact)
    if not kept:
        raise Unbound(f"nothing counts '{' '.join(sorted(wanted))}' {item.head}")
    return [fact for fact in facts if fact in kept]


def _is_umbrella_variety(story: Story, wanted: frozenset[str], facts: list[Fact]) -> bool:
    """ "Cups of fruit in all", after cups of figs and cups of plums."""
    if len(facts) < 2 or len({fact.verb for fact in facts}) > 1 or len(wanted) > 1:
        return False
    members = KINDS.get(min(wanted))
    if members:
        return all(members & fact.item.mods for fact in facts)
    return wanted <= WORDS["general"] and "total" in story.question.marks


def _is_opposed(wanted: frozenset[str], facts: list[Fact]) -> bool:
    return any((mod, word) in OPPOSITES for mod in wanted for f in facts for word in f.words)


def of_subject(story: Story, query: Fact, facts: list[Fact]) -> list[Fact]:
    """The facts whose subject the question names."""
    if not query.who or query.who == (THEY,):
        return facts
    if not any(is_among(who, query.who) for fact in facts for who in fact.who):
        if _is_umbrella(story, query.who, facts):
            return facts
        raise Unbound(f"nothing says what {query.who[0].head} did")
    kept = []
    for fact in facts:
        inside = [is_among(who, query.who) for who in fact.who]
        if inside and all(inside):
            kept.append(fact)
        elif NOTHING in (*fact.who, *query.who):
            raise Unbound("cannot tell what 'it' is")
        elif any(inside) or not fact.who or fact.who == (THEY,):
            if len(query.who) == 1 and not (fact.role == "subject" and not fact.who):
                raise Unbound("cannot tell one person's share of what several did")
            kept.append(fact)
        else:
            story.dismiss(fact)
    for who in query.who:
        if not any(is_among(who, fact.who) for fact in kept):
            raise Unbound(f"nothing says what {who.head} did")
    return kept


def _is_umbrella(story: Story, who: tuple[Thing, ...], facts: list[Fact]) -> bool:
    """Whether "the girls" or "the shop" stands for every subject there is."""
    subjects = {subject for fact in facts for subject in fact.who}
    if len(who) > 1:
        return subjects <= {THEY}
    if len(subjects) == 1 and who[0].head in min(subjects).mods and facts[0].kind == "have":
        return not min(subjects).is_person
    if who[0].is_name:
        is_alone = not any(w.is_person for fact in story.facts for w in fact.who)
        return (who[0].head in story.scene or is_alone) and not any(
            s.is_person and s != THEY for s in subjects
        )
    is_group = "plural" in story.question.marks and who[0].head in KINDS["person"]
    if is_group and not who[0].mods - story.scene:
        return all(_may_be_among(subject, who[0]) for subject in subjects)
    if who[0].head == "you":
        return not subjects
    is_known = who[0].words <= story.scene or all(who[0].counts(s) for s in subjects)
    return (
        is_known
        and not any(subject.is_name for subject in subjects)
        and not (
            who[0].is_person and any(subject.is_person and subject != THEY for subject in subjects)
        )
    )


def _may_be_among(person: Thing, group: Thing) -> bool:
    """Mia is not one of her friends, nor one of the boys or the parents."""
    if not person.is_person or is_other_age(group, person):
        return False
    if person.is_name and (person.head in group.mods or group.head in WORDS["grown"]):
        return False
    genders = {
        NOUN_GENDERS.get(group.head),
        NOUN_GENDERS.get(person.head),
        FIRST_NAMES.get(person.head),
    }
    return not genders >= {"male", "female"}


def of_qualifiers(story: Story, tags: list[Tag], facts: list[Fact]) -> list[Fact]:
    """The facts that fit every slot of the question, and any one of a slot's alternatives."""
    slots: dict[str, list[Tag]] = {}
    for tag in tags:
        slots.setdefault(tag.slot, []).append(tag)
    for alternatives in slots.values():
        fitting = {fact for tag in alternatives for fact in _fitting(story, tag, facts)}
        named = {word for tag in alternatives for word in tag.words}
        slots_used = {t.slot for fact in fitting for t in fact.tags if t.words & named}
        latest: Fact | None = None
        for fact in facts:
            if fact not in fitting:
                if _says_otherwise(fact, slots_used or {alternatives[0].slot}, named, fitting):
                    story.dismiss(fact)
                elif (
                    latest and latest in fitting and _continues(fact, latest, alternatives[0].slot)
                ):
                    fitting.add(fact)
                else:
                    raise Unbound(f"cannot tell whether '{fact.cue}' is part of what is asked")
            latest = fact
        facts = [fact for fact in facts if fact in fitting]
    return facts


def _continues(fact: Fact, latest: Fact, slot: str) -> bool:
    """In "9 visited the zoo, then 4 visited" or "then 4 more", the zoo is understood."""
    is_elided = slot in ("what", "to")
    is_elided &= fact.verb == latest.verb and fact.role == "subject"
    return is_elided or ("more" in fact.marks and slot != "date")


def _fitting(story: Story, tag: Tag, facts: list[Fact]) -> list[Fact]:
    words = [fact.words for fact in facts]
    wanted = tag.words - WORDS["idle"]
    carried = {word for word in wanted if any(word in bag for bag in words)}
    rivals = [t for fact in facts for t in fact.tags if t.slot == tag.slot]
    if wanted == {"weekend"} and rivals and all(t.words & {"saturday", "sunday"} for t in rivals):
        return facts
    if tag.slot == "from" and wanted <= WORDS["time"]:
        raise Refusal("no construction reads a span of days")
    times = [t for fact in facts for t in fact.tags if t.slot in TIME_SLOTS]
    if tag.slot == "date" and wanted <= _SPANS and _spans_all(wanted, rivals):
        if any(t.words & _OTHER_TIMES for t in times):
            raise Unbound("one of the counts may be of another day")
        return facts
    slots = {t.slot for fact in facts for t in fact.tags if wanted and wanted <= t.words}
    slots |= {tag.slot} - {"from"} if slots else set()
    if len({slot if slot in _SIDES else "" for slot in slots}) > 1:
        return _on_same_side(tag, facts)
    if carried:
        missing = wanted - carried
        if missing & WORDS["ordinal"] or (missing and tag.slot in DATE_SLOTS):
            raise Unbound(f"nothing is said of '{' '.join(sorted(wanted))}'")
        if missing - story.scene - WORDS["harmless"] and tag.slot != "aside":
            raise Unbound(f"nothing is said of '{' '.join(sorted(missing))}'")
        found = [fact for fact, bag in zip(facts, words, strict=True) if carried <= bag]
        if not found:
            raise Unbound(f"nothing is said of '{' '.join(sorted(wanted))}'")
        return found
    unknown = wanted - story.scene - WORDS["harmless"]
    is_elsewhere = any(wanted & t.words for fact in story.facts for t in fact.tags)
    if (
        unknown
        or (is_elsewhere and tag.slot in DATE_SLOTS)
        or (rivals and (is_elsewhere or tag.slot in ("date", "hour", "to")))
    ):
        raise Unbound(f"nothing is said of '{' '.join(sorted(unknown or wanted))}'")
    if wanted:
        story.doubts.add("loose-qualifier")
    return facts


def _on_same_side(tag: Tag, facts: list[Fact]) -> list[Fact]:
    """ "After lunch" is neither "at lunch" nor "before lunch"."""
    found = [f for f in facts if any(t.slot == tag.slot and tag.words <= t.words for t in f.tags)]
    if not found:
        raise Unbound(f"nothing is said of '{tag.slot} {' '.join(sorted(tag.words))}'")
    return found


def _spans_all(wanted: frozenset[str], rivals: list[Tag]) -> bool:
    """Whether "that day" or "this week" simply covers everything told."""
    words = {word for tag in rivals for word in tag.words}
    if words & _OTHER_TIMES or words & WORDS["ordinal"] & wanted:
        return False
    if len({bool(tag.words & _SPANS - {"this", "day", "today"}) for tag in rivals}) > 1:
        raise Refusal("one count may be part of another")
    is_one_day = "today" in wanted or wanted == {"this", "day"}
    return not (is_one_day and words - {"today", "this", "day"}) and "weekend" not in wanted


def _says_otherwise(fact: Fact, slots: set[str], named: set[str], fitting: set[Fact]) -> bool:
    times = {"date", "before", "after"}
    for tag in fact.tags:
        if tag.slot in slots or (tag.slot in times and slots & times):
            return True
    model = next(iter(fitting))
    for other in fitting if len(fitting) < 4 else ():
        mine, theirs = set(fact.tags) - set(other.tags), set(other.tags) - set(fact.tags)
        kinds = {tag.slot for tag in mine | theirs}
        if other.order == fact.order and len(mine) == len(theirs) == 1 and kinds in _PARALLEL:
            return True  # "20 minutes on math and 45 minutes playing"
    if named & model.item.mods:
        return bool(fact.item.mods - model.item.mods)
    if any(named & who.words for who in model.who):
        return bool(fact.who) and fact.who != model.who
    return model.verb in named and fact.verb != model.verb
