"""Put back what the text leaves out, and drop mentions that count nothing of interest."""

from collections.abc import Callable
from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import constant
from ledger_runners.composers.language import lexicon
from ledger_runners.composers.language.lexicon import KINDS, UNITS, WORDS, is_plural
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    ANYTHING,
    DOLLAR,
    NOTHING,
    Fact,
    Story,
    Thing,
    is_hard,
)

_MONEY_VERBS = frozenset(["cost", "spend", "pay", "earn", "charge", "make", "save", "raise"])
_MEASURES = {"money": "money", "change": "money", "time": "time", "weight": "weight"}
_MEASURES |= {"distance": "length"}
_MOST_ITEMS = 64


def complete(story: Story, asked: Noun, pieces: set[str]) -> None:
    _name_alike(story, pieces)
    _borrow_heads(story.facts)
    _fill_items(story)
    _fill_question(story, asked)
    _count_span(story)
    _fill_rates(story)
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
            is_alike = "more" in fact.marks or "person" in (
                fact.item.head,
                *(p.head for p in people),
            )
            if len(people) == 1 and people[0].head in WORDS["crowd"] and is_alike:
                fact.item = fact.item._replace(head=people[0].head)
        if fact.item.head and (is_hard(fact) or not seen):
            seen.pop(fact.item, None)
            seen[fact.item] = fact
            if len(seen) > _MOST_ITEMS:
                raise Refusal("the problem counts too many different things")


def _moves(fact: Fact) -> bool:
    return "more" in fact.marks or fact.kind in ("arrive", "leave")


def _model_for(fact: Fact, earlier: list[Fact], units: set[str]) -> Fact | None:
    """The fact whose item is meant. Money, days and containers are passed over if need be."""
    found = [other for other in earlier if not (fact.per and fact.per.head == other.item.head)]
    found = [other for other in found if other not in fact.siblings or fact.per] or found
    for narrow in (
        is_hard,
        lambda other: other.role != "aside" or other.per is not None,
        lambda other: other.who == fact.who and other.verb == fact.verb,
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


def _fill_question(story: Story, asked: Noun) -> None:
    question, item = story.question, story.question.item
    firm = [fact for fact in story.facts if is_hard(fact)]
    measured = lexicon.EXTENTS.get(asked.asked) or _MEASURES.get(item.head, "")
    measured = measured or lexicon.COMPARATIVES.get(asked.compared, (0, ""))[1]
    if item.head == "time" and asked.asked == "many":
        measured = ""
    units = [f.item for f in firm] + [f.per for f in firm if f.per]
    if "long" in asked.asked or asked.compared in ("longer", "shorter"):
        is_length = question.verb == "be" and any("length" in unit.family for unit in units)
        has_time = any(unit.family in ("time", "calendar") for unit in units)
        measured = "time" if has_time and not is_length else "length"
    elif asked.asked == "much" and not item.head and not measured:
        if question.verb in _MONEY_VERBS and any(unit.family == "money" for unit in units):
            measured = "money"
        elif question.verb == "weigh":
            measured = "weight"
    if item.head == "change":
        question.marks.add("change")
    if item.head in UNITS:
        pass
    elif measured:
        question.item = _unit_for(measured, units, question)
    elif not item.head:
        question.item = _sole_item(question, firm)._replace(mods=item.mods)
    elif not any(item.counts(unit) for unit in units):
        question.item = _by_other_name(story, asked, units)
    question.amount.noun = story.noun or next(
        (f.amount.noun for f in firm if f.item.head == question.item.head), ""
    )
    story.items[:0] = _listed_items(question)
    _part_kinds(story)


def _unit_for(measured: str, units: list[Thing], question: Fact) -> Thing:
    """The unit of an answer that the question leaves open, if the text allows only one."""
    families = {"time": ("time", "calendar"), "age": ("calendar",)}.get(measured, (measured,))
    heads = {unit.head for unit in units if unit.family.endswith(families) and unit.family}
    if question.per:
        heads.discard(question.per.head)
    named = [tag for tag in question.tags if tag.slot in ("in", "date") and tag.words <= set(UNITS)]
    if named and UNITS[min(named[0].words)].family.endswith(families):
        question.tags.remove(named[0])
        return Thing(min(named[0].words))
    if measured == "money" and "dollar" in heads:
        return DOLLAR
    if len(heads) != 1:
        raise Refusal(f"cannot tell which unit of {measured} is asked for")
    return Thing(heads.pop())


def _sole_item(question: Fact, facts: list[Fact]) -> Thing:
    if question.per and any(fact.item.head == question.per.stuff for fact in facts):
        return Thing(question.per.stuff)  # "how big is each group of pears"
    found = [f for f in facts if not (question.per and question.per.counts(f.item))]
    divided = {who.head for fact in facts if fact.kind == "divide" for who in fact.who}
    tests: tuple[Callable[[Fact], bool], ...] = (
        lambda fact: fact.item.head in divided,
        lambda fact: fact.role != "aside" or fact.per is not None,
        lambda fact: not (question.per and fact.item.is_person),
        lambda fact: fact.verb == question.verb,
    )
    for narrow in tests:
        if len({fact.item.head for fact in found}) > 1:
            found = [fact for fact in found if narrow(fact)] or found
    if len({fact.item.head for fact in found}) != 1:
        raise Refusal("cannot tell what the question counts")
    if any(
        fact.per and fact.per.head and "in-question" not in fact.marks for fact in found
    ) and not any(fact.item.head != found[0].item.head for fact in facts):
        raise Refusal("cannot tell what the question counts")
    return Thing(found[0].item.head)


def _listed_items(question: Fact) -> list[Thing]:
    """ "apples and pears", "red and blue pens" """
    item = question.item
    if "and" in item.mods:
        return [item._replace(mods=frozenset([mod])) for mod in sorted(item.mods - {"and"})]
    return [item]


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
            is_tied = len({f.item.head for f in others if f.order == others[0].order}) > 1
            if is_tied and others[0].order < fact.order and others[0].role == "object":
                raise Refusal("cannot tell what 'each' belongs to")
            if others:
                fact.per = Thing(others[0].item.head, fact.per.mods)
            elif fact is not question:
                fact.per = NOTHING if question.item.head == fact.item.head else question.item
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
        if unit and not fact.per and fact is not question and is_hard(fact):
            is_counted = unit.head in counted and not (fact.kind == "put" and fact.tense == "past")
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


def _drop_idle_mentions(story: Story) -> None:
    """ "A kite" or "apples" matters only where the same thing is counted, and after the opening."""
    firm = [fact for fact in (*story.facts, story.question) if is_hard(fact)]
    things = {Thing(f.item.head) for f in firm} | {Thing(f.per.head) for f in firm if f.per}
    begun: set[str] = set()
    kept = []
    asked = story.question.item  # in "2 figs, a guava and 3 plums", the guava may be a fruit too
    sorts = {f.order for f in firm if f.item.head != asked.head and asked.counts(f.item)}
    for fact in story.facts:
        matters = any(thing.counts(fact.item) for thing in things)
        if "soft" in fact.marks and fact.item.family:
            wanted = story.question.item.family
            matters |= wanted == fact.item.family or (wanted, fact.item.family) == ("money", "coin")
        if "greedy" in fact.marks and not is_hard(fact):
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
            if {"not", "lead-if"} <= fact.marks:
                raise Refusal("no construction reads what might have been")
            matters = matters and "not" not in fact.marks
            begun.add(fact.item.head)

        elif "soft" not in fact.marks:
            matters = True
            begun.add(fact.item.head)
        if not matters and "soft" in fact.marks and fact.order in sorts:
            raise Refusal(f"cannot tell whether the {fact.item.head} is among those asked about")
        if matters:
            kept.append(fact)
        elif "soft" in fact.marks and fact.verb in ("buy", "get", "order", "purchase"):
            story.purchases[fact.item.head] = fact
    story.facts = kept


def _is_alone(latest: Fact, facts: list[Fact]) -> bool:
    """Whether "of them" has only this count in the clause before it."""
    return all(fact.order < latest.order for fact in facts if fact.item.head != latest.item.head)


def _by_other_name(story: Story, asked: Noun, units: list[Thing]) -> Thing:
    """ "How much flour" asks for cups of it; "customers" for the men and women of the text."""
    item, marks = story.question.item, story.question.marks
    heads = {unit.head for unit in units if item.head in unit.mods}
    is_loose = asked.asked == "much" or asked.words[-1:] == ["pieces"]
    if is_loose and len(heads) == 1:
        return Thing(heads.pop(), item.words, item.head)
    counted = {unit.head for unit in units if unit.head not in UNITS}
    if item.head in WORDS["crowd"] and counted & KINDS["person"]:
        people = counted & KINDS["person"]
        if people <= WORDS["crowd"] and len(people) == 1:
            return item._replace(head=people.pop())
        if people <= {"man", "woman", "boy", "girl", "adult", "child"} and item.head != "child":
            return item._replace(head="person") if len(people) > 1 else item
    is_general = item.head in WORDS["general"] or (is_loose and item.head in story.scene)
    is_general &= "total" in marks or item.head in story.scene
    is_general |= item.head in WORDS["anything"]
    is_plain = not counted & WORDS["container"] and not any(fact.per for fact in story.facts)
    is_plain &= not counted & KINDS["person"] and not story.question.compared
    if is_general and is_plain and len(counted) > 1 and asked.asked == "many":
        return ANYTHING
    if (
        asked.asked == "much"
        and item.head in WORDS["general"] | set(KINDS) | story.scene
        and len({unit.head for unit in units}) == 1
    ):
        return Thing(units[0].head, item.words, item.head)
    return item


def _count_span(story: Story) -> None:
    """The "in a week" or "per week" of a question counts one week, if the text has another span."""
    question = story.question
    spans = [Thing(min(tag.words)) for tag in question.tags if tag.slot == "span"]
    span = spans[0] if spans else question.per
    if span is None or span.family not in ("time", "calendar"):
        return
    rated = {unit.head for f in story.facts for unit in (f.per, f.unit_of) if unit and unit.family}
    is_counted = any(
        f.item.family == span.family and not f.per and f.item != question.item for f in story.facts
    )
    if rated and not is_counted:
        question.per = None if question.per == span else question.per
        question.tags = [tag for tag in question.tags if tag.slot != "span"]
        marks = {"in-question", "span"}
        story.facts.append(Fact(constant(1), span, role="aside", order=question.order, marks=marks))
    elif spans and is_counted and not rated and not question.per:
        question.per = span
        question.tags = [tag for tag in question.tags if tag.slot != "span"]


def _part_kinds(story: Story) -> None:
    """With "4 birds and 3 storks", the text may not count its storks as birds."""
    question = story.question
    asked = [*story.items, *(question.than.things if question.than else [])]
    for kind in {item.head for item in asked if item.head in KINDS} - {"person"}:
        orders = {f.order for f in story.facts if f.item == Thing(kind) and is_hard(f)}
        for fact in story.facts if orders else ():
            is_member = fact.item.head in KINDS[kind] - {kind}
            if (
                is_member
                and (fact.order in orders or fact.kind == "arrive" or len(asked) > 1)
                and "rest" not in fact.marks
            ):
                raise Refusal(f"cannot tell whether a {fact.item.head} counts as a {kind} here")
