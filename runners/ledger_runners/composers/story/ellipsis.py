"""Put back what the text leaves out, and drop mentions that count nothing of interest."""

from dataclasses import replace

from ledger_runners.composers.language.lexicon import (
    DENOMINATORS,
    KINDS,
    WORDS,
    is_plural,
)
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.asking import count_span, fill_question
from ledger_runners.composers.story.facts import (
    DOLLAR,
    NOTHING,
    THEY,
    Fact,
    Story,
    Thing,
    is_hard,
)

_MOST_ITEMS = 64


def complete(story: Story, asked: Noun, pieces: set[str]) -> None:
    _name_alike(story, pieces)
    _borrow_heads(story.facts)
    _fill_items(story)
    _shorten_names(story)
    fill_question(story, asked)
    count_span(story)
    _fill_rates(story)
    _seat_people(story)
    _drop_idle_mentions(story)


def _name_alike(story: Story, pieces: set[str]) -> None:
    """ "Money" is the dollars or cents of the text, and bare "pieces" its pieces of gum."""
    heads = {fact.item.head for fact in story.facts}
    for fact in (*story.facts, story.question):
        if fact.item.head == "piece" and len(pieces) == 1:
            fact.item = fact.item._replace(head=min(pieces))
        elif fact.item.head in ("money", "amount") and fact is not story.question:
            fact.item = Thing("cent") if "cent" in heads and "dollar" not in heads else DOLLAR


def _borrow_heads(facts: list[Fact]) -> None:
    """In "3 red and 4 blue pens" or "3 lemon and 4 plum pies", the noun comes once, at the end."""
    for fact, following in zip(reversed(facts[:-1]), reversed(facts), strict=False):
        item, model = fact.item, following.item
        if fact.order != following.order or not model.mods or fact.role != following.role:
            continue
        noun = fact.amount.noun
        is_bare_mod = item.head and noun and not is_plural(noun) and fact.amount.value > 1
        if (not item.head and item.mods) or (is_bare_mod and not item.stuff and not item.family):
            fact.item = Thing(model.head, item.words - {""})
            fact.amount.noun = following.amount.noun


def _fill_items(story: Story) -> None:
    seen: dict[Thing, Fact] = {}
    aliases: dict[str, str] = {}
    units = {fact.per.head for fact in story.facts if fact.per and "static" in fact.marks}
    units |= {f.per.head for f in story.facts if f.per and f.item.head and not f.item.family}
    for at, fact in enumerate(story.facts):
        if not fact.item.head and "kind-of-thing" in fact.marks and "passive" in fact.marks:
            fact.item, fact.who = fact.who[0], ()  # "pens are sold in packs of 6"
        elif not fact.item.head:
            model = _model_for(fact, list(seen.values()), units) or _model_ahead(story, at)
            if model is None and "bare" in fact.marks:
                continue
            if model is None:
                raise Refusal("cannot tell what a number counts")
            if model.item.family == "money" and fact.verb == "buy" and fact.role == "object":
                raise Refusal("cannot tell what a number counts")
            rivals = {item.head for item, f in seen.items() if not (item.family or f.per)} - {
                model.item.head
            }
            if rivals - units and is_hard(fact) and not (fact.per or model.item.family):
                story.doubts.add("implied-item")
            mods = fact.item.mods
            varieties = {known for known in seen if known.head == model.item.head}
            inherited = model.item.mods if len(varieties) <= 1 else frozenset()
            if mods or (fact.per and model.order > fact.order):
                is_sort = model.item.mods & WORDS["adjective"] or mods - WORDS["adjective"]
                inherited = frozenset() if is_sort or fact.per else inherited
            fact.item = Thing(model.item.head, mods | inherited, model.item.stuff)
            fact.amount.noun = model.amount.noun
            fact.marks.add("elided")
        elif fact.item.head in WORDS["crowd"] and fact.role == "subject" and _moves(fact):
            people = [known for known in seen if known.is_person]
            is_alike = (
                "more" in fact.marks
                or fact.kind == "leave"
                or "person"
                in (
                    fact.item.head,
                    *(p.head for p in people),
                )
            )
            if len(people) == 1 and people[0].head in WORDS["crowd"] and is_alike:
                aliases[fact.item.head] = people[0].head
                fact.item = fact.item._replace(head=people[0].head)
        if fact.per and fact.per.head in aliases:
            fact.per = fact.per._replace(head=aliases[fact.per.head])
        if fact.item.head and (is_hard(fact) or not seen):
            seen.pop(fact.item, None)
            seen[fact.item] = fact
            if len(seen) > _MOST_ITEMS:
                raise Refusal("the problem counts too many different things")


def _shorten_names(story: Story) -> None:
    """In a comparison with something else, "paper cranes" go on as plain "cranes"."""
    for compared in [fact for fact in story.facts[:4] if fact.than and fact.than.things]:
        head = compared.item.head
        facts = [fact for fact in story.facts if fact.item.head == head]
        if (
            len(facts) != 2
            or not compared.than
            or any(t.head in (head, "") for t in compared.than.things)
        ):
            continue
        first, second = facts
        if second.item == Thing(head) and not first.item.mods & WORDS["adjective"]:
            second.item = first.item


def _seat_people(story: Story) -> None:
    """A bus with 40 seats holds 40 of whoever is counted."""
    everything = (*story.facts, story.question)
    seats = [fact for fact in everything if fact.item.head == "seat"]
    people = [f for f in everything if f.item.head in KINDS["person"] and is_hard(f)]
    if len(seats) == 1 and seats[0].per and people and not any(fact.per for fact in people):
        heads = {fact.item.head for fact in people}
        if story.question not in people or (len(people) == 1 and "can" in story.question.marks):
            seats[0].item = Thing(heads.pop() if len(heads) == 1 else "person")


def _moves(fact: Fact) -> bool:
    return "more" in fact.marks or fact.kind in ("arrive", "leave")


def _model_for(fact: Fact, earlier: list[Fact], units: set[str]) -> Fact | None:
    """The fact whose item is meant. Money, days and containers are passed over if need be."""
    found = [other for other in earlier if not (fact.per and fact.per.head == other.item.head)]
    found = [
        other for other in found if other not in fact.siblings or fact.per or "whole" in other.marks
    ] or found
    for narrow in (
        is_hard,
        lambda other: other.role != "aside" or other.per is not None,
        lambda other: other.who == fact.who and other.verb == fact.verb,
        lambda other: "joined" in fact.marks and other.verb == fact.verb,
        lambda other: not other.is_vague,
        lambda other: not other.item.family,
        lambda other: not other.per or "rest" in fact.marks,
        lambda other: "rest" not in fact.marks or other.item.head not in units,
        lambda other: other.who == fact.who or fact.source in other.who,
    ):
        if len({other.item.head for other in found}) > 1:
            found = [other for other in found if narrow(other)] or found
    if len({other.item.head for other in found}) > 1:
        if fact.per and all(other.item.head in KINDS["person"] for other in found):
            return replace(found[-1], item=Thing("person"))
        if "bare" in fact.marks or ("partitive" in fact.marks and _is_alone(found[-1], found)):
            return found[-1]
        raise Refusal("a number could count any of several things")
    return found[-1] if found else None


def _model_ahead(story: Story, at: int) -> Fact | None:
    """With nothing before it, as in "packs of 6", the item is the next one that fits."""
    fact = story.facts[at]
    later = (*story.facts[at + 1 : at + 4], story.question)
    fitting = (f for f in later if f.item.head and not (fact.per and f.item.head == fact.per.head))
    return next(fitting, None) if "bare" not in fact.marks else None


def _fill_rates(story: Story) -> None:
    """A bare "each" is of the latest other thing; "a box holds 6" is a rate if boxes count."""
    question = story.question
    counted = {f.item.head for f in story.facts if is_hard(f)} | {question.item.head}
    latest: list[Fact] = []
    for fact in (*story.facts, question):
        if fact.per and not fact.per.head:
            near = [f for f in fact.siblings if is_hard(f)] + latest[::-1]
            others = [f for f in near if f.item.head != fact.item.head and not f.per]
            if fact.item.family != "money" or fact is question:
                others = [f for f in others if f.item.family != "money"]
            if not others:
                others = [f for f in story.facts if f.item.head != fact.item.head and is_hard(f)]
            if fact is question and any(len(f.who) > 1 for f in others[:1]):
                raise Refusal("cannot tell what 'each' belongs to")  # it may be each of the two
            is_tied = len({f.item.head for f in others if f.order == others[0].order}) > 1
            if is_tied and others[0].order < fact.order and others[0].role != "aside":
                raise Refusal("cannot tell what 'each' belongs to")
            if (
                others
                and _has_host(others[0])
                and (fact.who == (THEY,) or (fact is question and others[0].prep == "with"))
            ):
                raise Refusal("cannot tell whether the people counted are all the people there are")
            if others:
                fact.per = Thing(others[0].item.head, fact.per.mods)
            elif fact is not question:
                fact.per = NOTHING if question.item.head == fact.item.head else question.item
        if (
            "shared-per" in fact.marks
            and fact.per
            and fact.item.is_person
            and question.item.counts(fact.per)
            and not any(f.item.head == fact.item.head and not f.per for f in story.facts)
        ):
            fact.per = None  # "180 pupils and 60 seats on each bus"
        is_priced = fact.verb in ("cost", "be", "weigh") and len(fact.who) == 1 and fact.item.family
        unit = fact.unit_of or (fact.who[0] if is_priced and "plural" not in fact.marks else None)
        if unit and len(fact.who) > 1 and fact.kind == "measure":
            raise Refusal("no construction reads a joint price")
        if (
            fact is question
            and fact.unit_of
            and fact.who
            and fact.unit_of.head == fact.who[0].head
            and any(f.item.head == fact.unit_of.head and is_hard(f) for f in story.facts)
        ):
            fact.per = fact.per or fact.unit_of  # "how much does one box weigh"
        if fact is question and not fact.per and _is_one_of_many(story, fact.unit_of):
            assert fact.unit_of
            fact.per, fact.place = fact.unit_of, None
            fact.tags = [tag for tag in fact.tags if fact.per.head not in tag.words]
        if unit and fact is not question and question.item.head == "trip" and "can" in fact.marks:
            fact.per = fact.per or Thing("go")  # what a truck can hold, it holds each time
        if unit and not fact.per and fact is not question and is_hard(fact):
            is_counted = unit.head in counted and not (fact.kind == "put" and fact.tense == "past")
            is_asked = "left" in question.marks or {"last", unit.head} <= question.words
            is_counted |= fact.cue == "takes" and is_asked and fact.item.head == question.item.head
            if unit.family in ("time", "calendar"):
                is_counted = any(Thing(h).family == unit.family for h in counted - {fact.item.head})
            if is_counted and unit.head != fact.item.head and not fact.compared:
                fact.per = unit
                fact.who = () if unit.head in [who.head for who in fact.who] else fact.who
                fact.marks.add("generic")
                story.doubts.add("generic-rate")
        if (
            "kind-of-thing" in fact.marks
            and not fact.per
            and fact.kind in ("have", "measure")
            and fact is not question
            and fact.who
            and fact.tense == "present"
        ):
            story.doubts.add("generic-subject")
        if is_hard(fact):
            latest = [*latest[-3:], fact]


def _has_host(count: Fact) -> bool:
    """ "Mia has 3 sisters" and "Mia goes with 3 friends" leave Mia uncounted."""
    is_company = count.item.is_person and (count.prep == "with" or count.verb == "have")
    return is_company and any(who.is_name for who in count.who)


def _is_one_of_many(story: Story, unit: Thing | None) -> bool:
    """ "The cost of one ticket", where the text has only a number of tickets and one total."""
    hard = [fact for fact in story.facts if is_hard(fact) and not fact.is_vague]
    if unit is None or len(hard) != 2 or any(fact.per for fact in hard):
        return False
    return any(fact.item.head == unit.head and fact.amount.value > 1 for fact in hard)


def _drop_idle_mentions(story: Story) -> None:
    """ "A kite" or "apples" matters only where the same thing is counted, and after the opening."""
    firm = [fact for fact in (*story.facts, story.question) if is_hard(fact)]
    things = {Thing(f.item.head) for f in firm} | {Thing(f.per.head) for f in firm if f.per}
    begun: set[str] = set()
    kept, listed = [], 0
    asked = story.question.item  # in "2 figs, a guava and 3 plums", the guava may be a fruit too
    sorts = {f.order for f in firm if f.item.head != asked.head and asked.counts(f.item)}
    for fact in story.facts:
        matters = any(thing.counts(fact.item) for thing in things)
        if "soft" in fact.marks and fact.item.family:
            wanted = story.question.item.family
            matters |= wanted == fact.item.family or (wanted, fact.item.family) == ("money", "coin")
        if ("greedy" in fact.marks and not is_hard(fact)) or {"equally", "bare"} <= fact.marks:
            matters = False
        elif "bare" in fact.marks:
            matters = matters and fact.item.head in begun and len(fact.siblings) == 1
            matters = matters and not any(f.per and f.per.head == fact.item.head for f in firm[:40])
            matters = matters and "in-question" not in fact.marks and "not" not in fact.marks
        elif "soft" in fact.marks and matters:
            matters = not any(f.per == fact.item and "generic" in f.marks and "container"
                              not in fact.marks for f in fact.siblings)  # fmt: skip
        elif fact.is_vague:
            alike = [f for f in firm[:40] if f.item.head == fact.item.head and f is not fact]
            matters &= not (len(alike) == 2 and alike[0].per and alike[1] is story.question)
            if not matters and fact.words & WORDS["spoiled"]:
                raise Refusal("some are spoiled, with no number given")
            if {"not", "lead-if"} <= fact.marks:
                raise Refusal("no construction reads what might have been")
            matters = matters and "not" not in fact.marks
            begun.add(fact.item.head)

        elif "soft" not in fact.marks:
            matters = True
            begun.add(fact.item.head)
        if not matters and "soft" in fact.marks and fact.item.head in DENOMINATORS:
            raise Refusal(f"cannot tell what 'a {fact.item.head}' is of")
        if not matters and "soft" in fact.marks and fact.order in sorts:
            raise Refusal(f"cannot tell whether the {fact.item.head} is among those asked about")
        if (
            not matters
            and "soft" in fact.marks
            and fact.role == "object"
            and len(fact.siblings) == 1
            and listed == fact.order
        ):
            story.doubts.add("uncounted-item")  # "4 cakes and a pie"
        listed = fact.order if is_hard(fact) and fact.role == "object" else listed
        if matters:
            kept.append(fact)
        elif "soft" in fact.marks and fact.verb in ("buy", "get", "order", "purchase"):
            story.purchases[fact.item.head] = fact
    story.facts = kept


def _is_alone(latest: Fact, facts: list[Fact]) -> bool:
    """Whether "of them" has only this count in the clause before it."""
    return all(fact.order < latest.order for fact in facts if fact.item.head != latest.item.head)
