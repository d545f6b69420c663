"""The last guard: every number is used, or shown to be about something else."""

from ledger_runners.composers.arithmetic.terms import Term, walk
from ledger_runners.composers.constructions.selection import is_other_age
from ledger_runners.composers.constructions.units import is_convertible
from ledger_runners.composers.language.lexicon import KINDS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import DATE_SLOTS, Fact, Story, Thing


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


def check(story: Story, owners: dict[Term, Fact], used: set[Term], steps: int) -> list[Fact]:
    """The facts that the answer passes over. `owners` gives each number's fact as it was told."""
    unused = [number for number in story.numbers if number not in used]
    if not steps and not unused and not any("dozen" in number.cue for number in used):
        raise Refusal("the question only repeats a number, so something was not understood")
    if not unused:
        return []
    if not steps and any(owners[term].role == "aside" for term in used if term in owners):
        raise Refusal("the question only repeats a number, so something was not understood")
    if story.question.item.head == "person" and any(f.item.head != "person" for f in story.facts):
        story.doubts.add("loose-holder")
    active = [fact for term, fact in owners.items() if term in used] + [story.question]
    dismissed = set(walk(story.dismissed))
    things = {Thing(t.head, stuff=t.stuff) for f in active for t in (f.item, f.per) if t}
    words = {word for fact in active for word in fact.words}
    skipped = []
    for number in unused:
        fact = owners.get(number)
        if fact is None:
            raise Refusal(f"cannot tell what {number.value} counts")
        if ("echo" in fact.marks and not fact.compared) or _counts_the_summed(story, fact, words):
            continue
        skipped.append(fact)
        if "other-lot" in fact.marks:
            story.doubts.add("skipped-quantity")
        elif number in dismissed or fact.amount in dismissed:
            is_parallel = any(
                (f.role, f.prep, f.verb) == (fact.role, fact.prep, fact.verb) for f in active
            )
            is_parallel &= any(tag.slot in DATE_SLOTS for tag in fact.tags)
            if (
                fact.role == "aside"
                and not is_parallel
                and not (fact.per or fact.marks & {"counted", "partitive"} == {"counted"})
            ):
                raise Refusal(f"{number.value} is neither used nor shown to be irrelevant")
            if fact.per and not any("counted" in sibling.marks for sibling in fact.siblings):
                story.doubts.add("skipped-rate")
            story.doubts.add("skipped-quantity")
        elif _is_apart(story, fact, things, words) and _is_harmless(story, fact, active, steps):
            story.doubts.add("unrelated-quantity")
        else:
            raise Refusal(f"{number.value} is neither used nor shown to be irrelevant")
    return skipped


def _is_harmless(story: Story, fact: Fact, active: list[Fact], steps: int) -> bool:
    """A measure or a rate may scale what is asked, so it is idle only beside plain counting."""
    is_additive = not any(other.per or other.stated for other in active)
    is_beside = any(other in fact.siblings for other in active)
    if "agent" in fact.marks and is_beside and fact.kind != "have":
        return False
    if (
        fact.item.head in WORDS["filled"]
        and not fact.item.stuff
        and not fact.per
        and not fact.item.mods
    ):
        return False
    if fact.stated and not fact.compared:
        return False
    if fact.per:
        is_link = any(other.per and other.per.counts(fact.item) for other in active)
        if (
            steps == 1
            and len(story.numbers) == 3
            and not is_link
            and fact.item.family not in ("time", "calendar")
            and fact.item.head not in WORDS["container"]
            and any(fact.per.head in (o.item.head, o.per and o.per.head) for o in active)
        ):
            return True  # a second rate of the same things, which gives something else
        is_measure = bool(fact.item.family) and len(active) <= 3
        is_measure |= any(other.per == fact.per and other.order == fact.order for other in active)
        return (is_additive or is_measure) and not any(other.item.family for other in active)
    if active[-1].verb == "cost" and fact.item.family != "money" and is_beside and is_additive:
        return False
    if (
        steps
        and any((o.verb, o.role, o.prep) == (fact.verb, fact.role, fact.prep) for o in active[:-1])
        and fact.kind in ("divide", "unknown")
        and not fact.item.family
    ):
        return True
    if fact.kind in ("divide", "unknown", "scale") or (not steps and fact.role == "aside"):
        return fact.role == "aside" and bool(steps) and fact.kind != "divide"
    if (
        fact.item.family in ("time", "calendar")
        and fact.prep in ("for", "on")
        and any(other in fact.siblings for other in active)
    ):
        return False
    if fact.item.family and fact.item.family != "coin":
        if "equal-shares" in story.constructions and fact.item.family == "time" and not is_beside:
            return steps == 1 and not any(other.item.family for other in active)
        is_other_stuff = bool(fact.item.stuff and active[-1].item.stuff)
        return is_additive and (bool(steps) or is_other_stuff or fact.verb == "be")
    return True


def _counts_the_summed(story: Story, fact: Fact, words: set[str]) -> bool:
    """The 2 of "picked 2 pumpkins; the first weighs ..." or of "in those 2 days"."""
    is_named = fact.item.head in words or ("in-question" in fact.marks and "definite" in fact.marks)
    holders = {f.who for f in story.scan() if f.who and f.who[0].head == fact.item.head}
    counted = len(holders) if story.question.than else story.summed
    return is_named and not fact.per and fact.amount.value == counted > 1


def _is_apart(story: Story, fact: Fact, things: set[Thing], words: set[str]) -> bool:
    item = fact.item
    is_new = "more" in fact.marks and not fact.who and story.counting(item)[:1] in ([], [fact])
    if "in-question" in fact.marks or is_new:
        return False
    is_recipient = fact.prep == "to" and item.is_person and not any(f.per for f in fact.siblings)
    is_recipient &= any("total" in sibling.marks for sibling in fact.siblings)
    if is_recipient:
        return True
    is_open = item.head in WORDS["collective"] and item.stuff not in WORDS["paired"]
    if item.head in words or is_open or item.head == "time":
        return False
    for thing in things:
        if thing.counts(item) or item.counts(thing):
            return False
        if is_convertible(item, thing) and thing.family != "coin":
            return False
        is_like = thing.family not in ("", "coin") and thing.family[-6:] == item.family[-6:]
        if thing.head in item.mods or is_like:
            return False
        if is_other_age(thing, item):
            continue
        if thing.head in KINDS and not item.family and _may_belong(story, item, thing.head):
            return False
        if thing.head in WORDS["general"] and not item.family:
            return False
        if (
            thing.is_person
            and item.is_person
            and (thing.head in KINDS or {thing.head, item.head} <= WORDS["crowd"])
        ):
            return False
    if fact.per:
        return not any(thing.counts(fact.per) for thing in things) or fact.kind != "unknown"
    return True


def _may_belong(story: Story, item: Thing, kind: str) -> bool:
    """Whether a word that the lists lack may be one more sort of fruit, where sorts are counted."""
    heads = {fact.item.head for fact in story.facts}
    if kind in heads and not heads & KINDS[kind] - {kind}:
        return False
    if kind == "bird" and item.head in KINDS["animal"]:
        return False  # every bird among the listed animals is listed as one
    homes = [members for members in KINDS.values() if item.head in members]
    return all(members & KINDS[kind] for members in homes)
