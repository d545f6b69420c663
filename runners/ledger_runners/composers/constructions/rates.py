"""Rates: "6 in each box" turns a count of boxes into a count of what they hold."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import Term, across
from ledger_runners.composers.constructions import money, units
from ledger_runners.composers.constructions.pools import pool
from ledger_runners.composers.language.lexicon import KINDS, NOUN_GENDERS, UNITS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Story, Tag, Thing

_MOST_RATES = 32  # each is weighed against all the others
_STATIC = frozenset(["have", "measure", "need", "rest"])


def spread(story: Story) -> None:
    """ "Mia and Tom each have 3" is one fact for each of them."""
    facts = []
    for fact in story.facts:
        if "each-of-them" in fact.marks:
            facts += [replace(fact, who=(who,), marks=set(fact.marks)) for who in fact.who]
        else:
            facts.append(fact)
    story.facts = facts


def read_proportions(story: Story) -> None:
    """ "3 pens cost $6" is a rate when the question brings another number of pens or dollars."""
    question = story.question
    posed = [f for f in story.facts if "in-question" in f.marks and not f.per and f.role == "aside"]
    for fact in story.facts:
        pair = [f for f in fact.siblings if not f.is_vague and "in-question" not in f.marks]
        if len(pair) != 2 or fact not in pair or any(f.per or f.stated for f in pair):
            continue
        other = pair[pair[0] is fact]
        if not question.item.counts(fact.item) and not units.is_convertible(
            fact.item, question.item
        ):
            continue
        if other.item.head == fact.item.head or fact.role == other.role == "object":
            continue
        is_posed = [f for f in posed if _is_count_of(other.item, f.item)]
        if is_posed and not (
            "definite" in is_posed[0].marks and is_posed[0].amount.value == other.amount.value
        ):
            is_crew = "agent" in other.marks or other.item.is_person or other.role == "subject"
            if is_crew and fact.item.family in ("time", "calendar"):
                raise Refusal("more hands may take less time")
            fact.per, fact.per_size = other.item, other.amount
            fact.who = () if "agent" in other.marks else fact.who
            if "soft" in other.marks:
                fact.per_size = None
            story.facts = [f for f in story.facts if f is not other]
            story.constructions.add("proportion")


def _is_count_of(per: Thing, item: Thing) -> bool:
    return per.counts(item) or (units.is_convertible(item, per) and item.family != "coin")


def counts_for(story: Story, per: Thing) -> list[Fact]:
    """The facts that count what a rate is a rate of, under that name or a near one."""
    units.convert_all(story, per)
    plain = [fact for fact in story.scan() if not fact.per]
    found = [fact for fact in plain if per.counts(fact.item)]
    if not found:
        found = [fact for fact in plain if fact.item.counts(per) and not per.mods]
        found = found if per.head not in NOUN_GENDERS else []
    if not found and per.head in KINDS["person"] and per.head not in NOUN_GENDERS:
        found = [fact for fact in plain if fact.item.head in KINDS["person"]]
        found = found if len({fact.item.head for fact in found}) == 1 else []
    if per.is_person and any(_leaves_someone_out(per, fact) for fact in found):
        raise Refusal("cannot tell whether the people counted are all the people there are")
    if not found:
        found = [f for f in plain if f.item.head == "time" and per.head in (f.verb, "go")]

    return found


def _leaves_someone_out(per: Thing, count: Fact) -> bool:
    """After "Mia goes with 3 friends", "each person" takes in Mia too."""
    if per.head == count.item.head:
        return False
    host = count.who[0] if count.who and count.prep in ("", "with") else None
    if per.head != "person":
        is_titled = (
            host is not None and bool(host.mods & WORDS["title"]) and per.head in WORDS["young"]
        )
        return host is not None and host.is_name and count.verb == "have" and not is_titled
    return bool(host and host.is_person) or any(tag.slot == "with" for tag in count.tags)


def apply_rates(story: Story, item: Thing, chain: tuple[str, ...] = ()) -> None:
    """Replace each rate of this item by the counts that follow from it."""
    rates = [f for f in story.scan() if f.per and _gives(f, item) and f.per.head not in chain]
    if len(rates) > _MOST_RATES:
        raise Refusal("the problem has too many rates")
    for per in dict.fromkeys(rate.per.head for rate in rates if rate.per):
        if per and per != item.head:
            apply_rates(story, Thing(per), (*chain, item.head, per))
    for rate in rates:
        assert rate.per
        counts = _own_counts(story, rate, rates)
        if not counts or rate not in story.facts:
            continue
        after = {fact.origin: fact for fact in _derive(story, rate, counts)}
        facts = (found for fact in story.facts for found in (fact, after.get(fact)))
        story.facts = [fact for fact in facts if fact and fact is not rate]
        for count in counts:
            count.marks.add("counted")
        story.constructions.add("rate×count")
    units.convert_all(story, item)


def _gives(rate: Fact, item: Thing) -> bool:
    return item.counts(rate.item) or units.is_convertible(rate.item, item)


def _own_counts(story: Story, rate: Fact, rates: list[Fact]) -> list[Fact]:
    assert rate.per
    per = rate.per
    counts = [
        f for f in counts_for(story, per) if "echo" not in f.marks and f.item.head != rate.item.head
    ]
    firm = [fact for fact in counts if not fact.is_vague]
    counts = firm if all("bare" in f.marks for f in counts if f.is_vague) else counts
    beside = [f for f in counts if f in rate.siblings or f.origin in rate.siblings]
    rivals = [r for r in rates if r is not rate and r.per and r.per.head == per.head]
    rivals = [r for r in rivals if r.item.head == rate.item.head]
    posed = [fact for fact in counts if "in-question" in fact.marks]
    if not beside and "relative" in rate.marks:
        beside = [fact for fact in counts if fact.order == rate.order - 1]
    if beside:
        others = [f for f in counts if f not in beside and not any(f in r.siblings for r in rivals)]
        is_generic = not rivals and rate.kind in _STATIC and not rate.item.family
        return counts if others and is_generic and beside[0].kind == "have" else beside
    if len(rate.who) > 1 and "generic" not in rate.marks and rate.kind == "measure":
        raise Refusal("cannot tell which count goes with which rate")
    is_plain = (
        per.mods == {per.stuff}
        and all(r.per == per for r in rivals)
        and not any(f.item.mods for f in counts)
    )
    if per.mods and not is_plain:
        named = [fact for fact in counts if per.mods & fact.words]
        if named or rivals or any(fact.item.mods for fact in counts):
            return [fact for fact in named if per.mods & _all_words(counts) <= fact.words]
    if any(_is_alternative(rate, rival) for rival in rivals):
        raise Refusal("two rates of one thing, and nothing says which applies")
    counts = [fact for fact in counts if not any(fact in rival.siblings for rival in rivals)]
    if rivals and len(counts) > 1:
        raise Refusal("cannot tell which count goes with which rate")
    if posed and len(posed) < len(counts):
        raise Refusal("cannot tell which of the counts a rate applies to")
    return counts


def _is_alternative(rate: Fact, rival: Fact) -> bool:
    """ "$8 for adults and $5 for children" exclude each other; morning and evening rates add up."""
    if (rate.item, rate.who, rate.verb) != (rival.item, rival.who, rival.verb):
        return False
    return not {tag.slot for tag in set(rate.tags) ^ set(rival.tags)} & {"hour", "act"}


def _all_words(facts: list[Fact]) -> set[str]:
    return {word for fact in facts for word in fact.words}


def _product(rate: Fact, count: Term) -> Term:
    if rate.stated:
        raise Refusal("no construction reads a comparison or a fraction of a rate")
    noun, cue = rate.amount.noun, "each"
    if rate.per_size:
        product = across("multiply", count, rate.amount, cue, noun)
        product = across("divide", product, rate.per_size, cue, noun)
        product.is_whole = not rate.item.family
        return product
    return across("multiply", count, rate.amount, cue, noun)


def _derive(story: Story, rate: Fact, counts: list[Fact]) -> list[Fact]:
    """What a box holds follows each box; what is done each day is done on all the days."""
    assert rate.per
    is_static = rate.kind in _STATIC or "static" in rate.marks or rate.role == "aside"
    is_static |= rate.verb in ("take", "sell") and not rate.per.is_person
    if len(counts) > 1 and any(count.marks & {"left", "now", "total"} for count in counts):
        raise Refusal("cannot tell which of the counts a rate applies to")
    if any(count.item.mods & (WORDS["spoiled"] | {"empty"}) - rate.per.mods for count in counts):
        raise Refusal("cannot tell which of the counts a rate applies to")
    is_rest = "of-rest" in story.question.marks or any(count.kind == "task" for count in counts[1:])
    is_static &= not is_rest or len(counts) == 1
    is_static &= not any("not" in count.marks for count in counts)
    if not is_static or (rate.per.family in ("time", "calendar") and rate.role != "aside"):
        fact = replace(
            rate, amount=_product(rate, pool(story, counts, rate)), per=None, per_size=None
        )
        fact.marks = rate.marks - {"total", "left", "can"} | {"derived"}
        fact.tags = [*rate.tags, Tag("aside", frozenset(_all_words(counts) | rate.per.words))]
        fact.origin = rate
        is_worked = any(count.kind == "task" for count in counts[1:])
        is_worked &= counts[0].kind != "task" or "wish" in counts[0].marks
        if is_worked and story.question.compared in ("more", "longer") and not story.question.than:
            story.question.compared = ""  # "how many more does he need" asks about the rest
            story.question.marks.add("of-rest")
        if fact.who and fact.who[0].head in (rate.per.head, ""):
            fact.who = ()
        return [fact]
    derived = []
    is_named = any(count.item.stuff == rate.item.head for count in counts)
    for count in counts:
        if is_named and count.item.stuff not in ("", rate.item.head):
            count.marks.add("other-lot")
            story.dismiss(count)
            continue
        mods = rate.item.mods | (count.item.mods if not rate.item.family else frozenset())
        fact = replace(
            count, amount=_product(rate, count.amount), item=rate.item._replace(mods=mods)
        )
        fact.stated, fact.compared, fact.than, fact.origin = None, "", None, count
        fact.marks = count.marks - {"soft", "rest", "fraction", "total", "definite", "vague"}
        fact.marks |= {"derived", f"verb-{rate.verb}"}
        words = count.item.words | rate.words - {rate.verb}
        fact.tags = [*count.tags, Tag("for" if money.is_currency(rate) else "aside", words)]
        if count.kind == "part" or ("fraction" in count.marks and count.role == "aside"):
            raise Refusal("no construction reads a rate of a part")
        if count.verb == rate.verb == "work" and rate.item.family == "money":
            money.as_payment(fact, "sell")  # "works 8 hours at $12 an hour"
        elif money.is_currency(rate) and rate.kind != "have":
            verb = "sell" if rate.verb == "sell" and count.verb not in money.BUYING else count.verb
            if verb in money.BUYING | {"sell", "pay", "spend"}:
                money.as_payment(fact, verb)
            elif "static" not in rate.marks and count.item.family != "coin":
                fact.marks.add("valued")  # what the things are worth is not money held
        elif rate.kind in ("need", "measure", "take") and count.kind not in ("have", rate.kind):
            fact.marks.add("valued")
        derived.append(fact)
    return derived


def drop_definitions(story: Story) -> None:
    """ "There are 7 days in a week" only repeats what the table of units knows."""
    for fact in story.facts[:]:
        if fact.per and not fact.per_size and units.is_convertible(fact.item, fact.per):
            if UNITS[fact.item.head].size >= UNITS[fact.per.head].size:
                raise Refusal(f"cannot read {fact.item.head}s for each {fact.per.head}")
            if fact.amount.value * UNITS[fact.item.head].size == UNITS[fact.per.head].size:
                story.facts.remove(fact)
                story.numbers = [number for number in story.numbers if number is not fact.amount]


def cancel_per(story: Story) -> None:
    """If the question and every count are for each day, "each day" can be left out of all."""
    question = story.question
    facts = [fact for fact in story.facts if question.item.counts(fact.item)]
    per = question.per or (facts[0].per if facts and question.than else None)
    if (
        per
        and len(facts) > 1
        and all(f.per and f.per.head == per.head and not f.per_size for f in facts)
    ):
        if any(f.per and f.per.mods for f in facts) or per.mods or counts_for(story, per):
            return
        for fact in (*facts, question):
            fact.per = None
            fact.who = () if fact.who and fact.who[0].head == per.head else fact.who
