"""Put back what the text leaves out, and drop mentions that count nothing of interest."""

from ledger_runners.composers.language import lexicon
from ledger_runners.composers.language.lexicon import KINDS, UNITS, WORDS, is_plural
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import DOLLAR, NOTHING, Fact, Story, Thing

_MONEY_VERBS = frozenset("cost spend pay earn charge make save raise".split())
_MEASURES = {"money": "money", "change": "money", "time": "time", "weight": "weight"}
_MEASURES |= {"distance": "length"}
_MOST_ITEMS = 64


def complete(story: Story, asked: Noun) -> None:
    _borrow_heads(story.facts)
    _fill_items(story)
    _fill_question(story, asked)
    _fill_rates(story)
    _drop_idle_mentions(story)


def _is_firm(fact: Fact) -> bool:
    return not fact.marks & {"soft", "bare"}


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
    for at, fact in enumerate(story.facts):
        if not fact.item.head:
            model = _model_for(fact, list(seen.values())) or _model_ahead(story, at)
            if model is None and "bare" in fact.marks:
                continue
            if model is None:
                raise Refusal("cannot tell what a number counts")
            mods = fact.item.mods
            varieties = {known for known in seen if known.head == model.item.head}
            inherited = model.item.mods if len(varieties) <= 1 and not mods else frozenset()
            fact.item = Thing(model.item.head, mods | inherited, model.item.stuff)
            fact.amount.noun = model.amount.noun
            fact.marks.add("elided")
        elif "more" in fact.marks and fact.item.is_person and seen and fact.role == "subject":
            people = [known for known in seen if known.is_person]
            if len(people) == 1 and fact.item.head in KINDS["person"] and not _is_gendered(fact):
                fact.item = people[0] if not _is_gendered(seen[people[0]]) else fact.item
        if fact.item.head and (_is_firm(fact) or not seen):
            seen.pop(fact.item, None)
            seen[fact.item] = fact
            if len(seen) > _MOST_ITEMS:
                raise Refusal("the problem counts too many different things")


def _is_gendered(fact: Fact) -> bool:
    return fact.item.head in lexicon.NOUN_GENDERS


def _model_for(fact: Fact, earlier: list[Fact]) -> Fact | None:
    """The fact whose item is meant. Money, days and containers are passed over if need be."""
    found = [other for other in earlier if not (fact.per and fact.per.head == other.item.head)]
    found = [other for other in found if other not in fact.siblings or fact.per] or found
    for narrow in (
        _is_firm,
        lambda other: other.role != "aside" or other.per is not None,
        lambda other: other.who == fact.who and other.verb == fact.verb,
        lambda other: not other.item.family,
        lambda other: other.who == fact.who or fact.source in other.who,
    ):
        if len({other.item.head for other in found}) > 1:
            found = [other for other in found if narrow(other)] or found
    if len({other.item.head for other in found}) > 1:
        if "bare" in fact.marks:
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
    firm = [fact for fact in story.facts if _is_firm(fact)]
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
        question.item = _by_stuff(item, asked, units)
    question.amount.noun = story.noun or next(
        (f.amount.noun for f in firm if f.item.head == question.item.head), ""
    )
    story.items = _listed_items(question)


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
    found = [f for f in facts if not (question.per and question.per.counts(f.item))]
    for narrow in (
        lambda fact: fact.role != "aside" or fact.per is not None,
        lambda fact: not (question.per and fact.item.is_person),
        lambda fact: fact.verb == question.verb,
    ):
        if len({fact.item.head for fact in found}) > 1:
            found = [fact for fact in found if narrow(fact)] or found
    if len({fact.item.head for fact in found}) != 1:
        raise Refusal("cannot tell what the question counts")
    if any(fact.per and fact.per.head and "in-question" not in fact.marks for fact in found):
        if not any(fact.item.head != found[0].item.head for fact in facts):
            raise Refusal("cannot tell what the question counts")
    return Thing(found[0].item.head)


def _by_stuff(item: Thing, asked: Noun, units: list[Thing]) -> Thing:
    """ "How much flour" asks for the cups that flour comes in; "pieces" for what they are of."""
    heads = {unit.head for unit in units if item.head in unit.mods}
    if asked.asked == "much" and len(heads) == 1:
        return Thing(heads.pop(), item.words, item.head)
    if item.head in WORDS["anything"] or item.head in KINDS:
        return item
    return item


def _listed_items(question: Fact) -> list[Thing]:
    """ "apples and pears", "red and blue pens" """
    item = question.item
    if "and" in item.mods:
        return [item._replace(mods=frozenset([mod])) for mod in sorted(item.mods - {"and"})]
    return [item]


def _fill_rates(story: Story) -> None:
    """A bare "each" means each of the latest other thing; "a box holds 6" is a rate if boxes count."""
    question = story.question
    counted = {f.item.head for f in story.facts if _is_firm(f)} | {question.item.head}
    latest: list[Fact] = []
    for fact in (*story.facts, question):
        if fact.per and not fact.per.head:
            near = [f for f in fact.siblings if _is_firm(f)] + latest[::-1]
            others = [f for f in near if f.item.head != fact.item.head and not f.per]
            if fact.item.family != "money" or fact is question:
                others = [f for f in others if f.item.family != "money"]
            if not others:
                others = [f for f in story.facts if f.item.head != fact.item.head and _is_firm(f)]
            if others:
                fact.per = Thing(others[0].item.head, fact.per.mods)
            elif fact is not question:
                fact.per = NOTHING if question.item.head == fact.item.head else question.item
        is_priced = fact.verb in ("cost", "be", "weigh") and len(fact.who) == 1 and fact.item.family
        unit = fact.unit_of or (fact.who[0] if is_priced and "plural" not in fact.marks else None)
        if unit and not fact.per and fact is not question and _is_firm(fact):
            is_counted = unit.head in counted or any(Thing(h).counts(unit) for h in counted & {"x"})
            is_counted |= bool(unit.family == "time" and counted & {"hour", "day", "week"})
            if is_counted and unit.head != fact.item.head and not fact.compared:
                fact.per = unit
                fact.who = () if unit.head in [who.head for who in fact.who] else fact.who
                fact.marks.add("generic")
                story.doubts.add("generic-rate")
        if _is_firm(fact):
            latest = [*latest[-3:], fact]


def _drop_idle_mentions(story: Story) -> None:
    """ "A kite" or "apples" matters only where the same thing is counted, and after the opening."""
    firm = [fact for fact in (*story.facts, story.question) if _is_firm(fact)]
    things = {Thing(f.item.head) for f in firm} | {Thing(f.per.head) for f in firm if f.per}
    begun: set[str] = set()
    kept = []
    for fact in story.facts:
        matters = any(thing.counts(fact.item) for thing in things)
        if "bare" in fact.marks:
            matters = matters and fact.item.head in begun and len(fact.siblings) == 1
            matters = matters and "in-question" not in fact.marks and "not" not in fact.marks
        elif "soft" in fact.marks and matters:
            matters = not any(f.per == fact.item and "generic" in f.marks and "container"
                              not in fact.marks for f in fact.siblings)  # fmt: skip
        elif fact.is_vague:
            matters = matters and "not" not in fact.marks
        elif "soft" not in fact.marks:
            matters = True
            begun.add(fact.item.head)
        if matters:
            kept.append(fact)
        elif "soft" in fact.marks and fact.verb in ("buy", "get", "order", "purchase"):
            story.purchases[fact.item.head] = fact
    story.facts = kept
