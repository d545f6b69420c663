"""Equal groups: how many in each, how many groups, and how many are left over."""

from ledger_runners.composers.arithmetic.terms import Term, across, constant
from ledger_runners.composers.constructions import rates, selection, units
from ledger_runners.composers.constructions.effects import GAINS
from ledger_runners.composers.constructions.pools import pool
from ledger_runners.composers.language.lexicon import KINDS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import DATE_SLOTS, Fact, Story, Thing


def _stock(story: Story, item: Thing, user: Fact) -> Term:
    rates.apply_rates(story, item, (user.per.head,) if user.per else ())
    facts = story.counting(item)
    if not facts:
        facts = rates.counts_for(story, item)
    facts = selection.of_variety(story, item, facts) if facts else facts
    tags = [tag for tag in story.question.tags if tag.slot in DATE_SLOTS]
    if len(facts) > 1 and tags:
        facts = selection.of_qualifiers(story, tags, facts)
    slots = ("act", "in", "for", "hour") if facts and facts[0].kind == "loss" else ("act",)
    purposes = {frozenset(tag for tag in fact.tags if tag.slot in slots) for fact in facts}
    is_income = (
        user is not story.question
        and (user.kind not in GAINS or user.verb == "buy")
        and facts[:1]
        and facts[0].kind in GAINS
        and facts[0].item.family == "money"
    )
    if len(facts) > 1 and len(purposes) > 1 and facts[0].item.family and not is_income:
        raise Refusal("cannot tell which of the counts a rate applies to")
    return pool(story, facts, user)


def check_words(story: Story, allows_not: bool = False) -> None:
    """A division leaves no facts to choose among, so the question may bring in nothing new."""
    question = story.question
    if len(question.who) == 1 and any(set(f.who) > set(question.who) for f in story.facts):
        raise Refusal("cannot tell one person's share of what several did")
    for who in question.who:
        is_rival = any(w.is_name and w.head != who.head for fact in story.facts for w in fact.who)
        if who.is_name and who.head not in story.scene and is_rival:
            raise Refusal(f"nothing is said of {who.head}")
    for tag in question.tags:
        unknown = tag.words - story.scene - WORDS["harmless"] - WORDS["idle"]
        if unknown and (
            tag.slot in ("date", "hour", "before", "after") or unknown & WORDS["ordinal"]
        ):
            raise Refusal(f"nothing is said of '{' '.join(sorted(unknown))}'")
        if unknown:
            story.doubts.add("loose-qualifier")
    if "start" in question.marks or ("not" in question.marks and not allows_not):
        raise Refusal("no construction reads this question about equal groups")


def share(story: Story) -> Term:
    """How many in each."""
    question = story.question
    per = question.per
    assert per is not None
    check_words(story)
    if len(story.counting(question.item)) > 1 and any(
        f.per for f in story.facts if f.item.head == question.item.head
    ):
        raise Refusal("no construction reads this question about each one")
    if question.per_size or question.compared or "left" in question.marks:
        raise Refusal("no construction reads this question about each one")
    if linked := _linked_rates(story, per):
        return linked
    if per.head:
        rates.apply_rates(story, per, (question.item.head,))
    counts = [f for f in rates.counts_for(story, per) if f.item.head != question.item.head]
    counts = (
        selection.of_variety(story, per, counts)
        if per.mods & story.scene - {per.stuff} and counts
        else counts
    )
    own = [fact for fact in counts if any(question.item.counts(who) for who in fact.who)]
    if any(len(fact.who) > 1 for fact in own):
        raise Refusal("cannot tell which of the things are shared out")
    for fact in counts if own else ():
        fact.marks.add("other-lot")
        story.dismiss(fact)
    counts = own or counts
    people = {fact.who for fact in story.counting(question.item)}
    if counts:
        if any(
            f.item.is_person and f.verb == "split" and (f.prep == "with" or "by" in f.marks)
            for f in counts
        ):
            raise Refusal("cannot tell whether the one who shares gets a share")
        is_with = any(f.prep == "with" and f.item.is_person for f in counts)
        if (is_with and per.head != counts[0].item.head) or (not question.who and is_with):
            raise Refusal("cannot tell whether the one who shares gets a share")
        if any(fact.marks & {"self", "listed"} and fact.item.is_person for fact in counts):
            raise Refusal("cannot tell whether the one who shares gets a share")
        count = pool(story, counts, question)
    elif per.head in ("", "person") and len(people) == 1 and len(who := people.pop()) > 1:
        if not all(thing.is_name for thing in who):
            raise Refusal("cannot tell how many people share")
        count = constant(len(who), "people")
    else:
        raise Refusal(f"nothing says how many {per.head or 'shares'} there are")
    is_circular = any(
        f.per and f.per.head == per.head and f.item.head == question.item.head for f in story.facts
    )
    if is_circular or any(
        f.per and f.per.head != per.head and f.item.family == "money" for f in story.facts
    ):
        raise Refusal("no construction reads this question about each one")
    stock = _stock(story, question.item, question)
    story.constructions.add("equal-shares")
    result = across("divide", stock, count, "each", question.amount.noun)
    result.is_whole = not question.item.family
    return result


def rate_for_groups(story: Story, item: Thing) -> Fact | None:
    """The one rate whose groups the question counts."""
    plain = [fact for fact in story.facts if fact.per]
    found = [
        f for f in plain if f.per and (item.counts(f.per) or units.is_convertible(f.per, item))
    ]
    if not found and item.head in KINDS["person"]:
        found = [f for f in plain if f.per and f.per.head in KINDS["person"]]
    if not found and len(plain) == 1 and plain[0].per:
        is_group = plain[0].per.head in ("", "go", "group", "serving")
        found = (
            plain
            if is_group and (item.head in WORDS["container"] or item.head in ("trip", "time"))
            else []
        )
    if not found and item.head == "time":
        found = [f for f in plain if f.per and f.per.head == story.question.verb]
    if len(found) > 1 and item.mods:
        found = [fact for fact in found if fact.per and item.mods & (fact.per.mods | fact.words)]
    if len(found) > 1 and story.question.verb == "last":
        found = [f for f in found if any(f.item.words <= who.words for who in story.question.who)]
    return found[0] if len(found) == 1 else None


def number_of_groups(story: Story, rate: Fact) -> Term:
    question = story.question
    assert rate.per
    check_words(story)
    if question.marks & {"left"} or rate.stated or question.compared:
        raise Refusal("no construction reads this question about groups")
    stock = _stock(story, rate.item, rate)
    goals = [f for f in story.counting(rate.item) if "price" in f.marks or f.kind == "need"]
    if goals and len(story.counting(rate.item)) > len(goals):
        raise Refusal("cannot tell which of the counts a rate applies to")
    led = [f for f in story.counting(rate.item) if f.item.head != "person" and f.role == "object"]
    if rate.item.head == "person" and any(who.is_person for fact in led for who in fact.who):
        raise Refusal("cannot tell whether the people counted are all the people there are")
    noun = question.amount.noun
    if rate.per.head != question.item.head and rate.per.head and question.item.is_person:
        story.doubts.add("loose-holder")
    if any(tag.slot == "with" for tag in question.tags) and question.item.is_person:
        raise Refusal("cannot tell whether the one who shares gets a share")
    if rate.per_size:
        stock = across("multiply", stock, rate.per_size, "each", noun)
    result = across(_rounding(story, rate), stock, rate.amount, "each", noun)
    result.is_whole = not question.item.family or question.item.head in ("day", "week", "month")
    story.constructions.add("equal-groups")
    if units.is_convertible(rate.per, question.item):
        return units.converted(story, result, rate.per, question.item)
    return result


def _rounding(story: Story, rate: Fact) -> str:
    """Down for what a stock can yield, up for what a need takes; else it must come out even."""
    question = story.question
    if question.item.family:
        return "divide"
    if "least" in question.marks:
        return "ceiling"
    is_wanted = any(f.kind == "need" or "price" in f.marks for f in story.counting(rate.item))
    is_yield = question.kind in ("gain", "make", "give", "task") or question.verb == "fill"
    if question.marks & {"can", "whole-only"} or question.verb == "fill":
        is_yield |= "whole-only" in question.marks and question.kind == "have"
        is_capped = is_yield and not is_wanted and "enough" not in question.marks
        return "floor" if is_capped else "divide"
    is_needed = question.verb == "need" or "need" in question.marks
    is_needed |= question.verb == "take" and "to-do" in question.marks
    return "ceiling" if is_needed and (is_wanted or rate.item.family != "money") else "divide"


def read_divisions(story: Story) -> None:
    """After "she splits them into 6 bags", giving 2 bags away gives away 2 sixths of them."""
    item = story.question.item
    for count in [f for f in story.facts if f.kind == "divide" and f.role == "aside" and not f.per]:
        later = [
            f for f in story.counting(count.item) if f.order > count.order and f.role == "object"
        ]
        stock = [fact for fact in story.counting(item) if fact.order <= count.order]
        if item.counts(count.item) and count is story.counting(item)[0] and count.prep == "into":
            count.kind, count.role, count.who = "have", "object", ()  # "cut a pie into 8 slices"
            count.place, count.tags = None, []
        if not later or not stock or item.counts(count.item) or story.question.per:
            continue
        if "equally" not in count.marks or "have" in {f.kind for f in later if f.verb != "keep"}:
            raise Refusal("cannot tell how many each group holds")
        if stock[-1].kind == "divide" and len(stock) == 1:
            stock[-1].kind = "have"
        story.facts.remove(count)
        story.question.marks -= {"needs-division", "shared-out"}
        story.constructions.add("equal-shares")
        if later[0].verb == "keep":
            if later[0].amount.value != 1 or len(later) > 1:
                raise Refusal("no construction reads keeping several of the groups")

            story.numbers = [n for n in story.numbers if n is not later[0].amount]
            later[0].item, later[0].amount = stock[-1].item, count.amount
            later[0].verb, later[0].kind, later[0].marks = "halve", "scale", set()
            continue
        size = across("divide", pool(story, stock, count), count.amount, count.cue, "")
        size.is_whole = not item.family
        story.facts.append(Fact(size, stock[-1].item, per=count.item, order=count.order))


def _linked_rates(story: Story, per: Thing) -> Term | None:
    """From pens in each box and boxes in each crate to pens in each crate, or the other way."""
    item, noun = story.question.item, story.question.amount.noun
    found = [fact for fact in story.facts if fact.per and not fact.per_size and not fact.stated]
    own = [fact for fact in found if fact.item.head == item.head]
    if len(found) != 2 or len(own) != 1 or not own[0].per or item.mods - own[0].words:
        return None
    link = found[found[0] is own[0]]
    assert link.per
    if (link.item.head, link.per.head) == (own[0].per.head, per.head):
        op = "multiply"
    elif (link.item.head, link.per.head) == (per.head, own[0].per.head):
        op = "divide"
    else:
        return None
    story.constructions.add("linked-rates")
    result = across(op, own[0].amount, link.amount, "each", noun)
    result.is_whole = not item.family
    return result
