"""What the question counts, where it says only "how much", "how long" or "customers"."""

from ledger_runners.composers.arithmetic.terms import constant
from ledger_runners.composers.language.frames import Mood
from ledger_runners.composers.language.lexicon import (
    COMPARATIVES,
    EXTENTS,
    KINDS,
    MEASURES,
    UNITS,
    VERBS,
    WORDS,
    Act,
)
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.ellipsis import narrowed
from ledger_runners.composers.story.facts import (
    ANYTHING,
    DOLLAR,
    Fact,
    Form,
    Mark,
    Role,
    Slot,
    Story,
    Thing,
)
from ledger_runners.composers.story.referents import item_of

_FAMILIES = {"time": ("time", "calendar"), "age": ("calendar",)}


def fill_question(story: Story, asked: Noun) -> Story:
    """Settle the item that is asked for. Raises `Refusal` if the text allows several."""
    question = _with_item(story, asked)
    if story.question.item.head in WORDS["change due"]:
        question = question.marked(Mark.BACK)
    unit = asked.words[0] if len(asked.words) == 1 and asked.is_plural else ""
    nouns = (fact.amount.noun for fact in story.facts if fact.item.head == question.item.head)
    question.amount.noun = unit or next(nouns, "")
    items = [*_varieties(question.item), *map(item_of, asked.listed)]
    return story.but(question=question, items=items, unit="" if asked.of or asked.listed else unit)


def _with_item(story: Story, asked: Noun) -> Fact:
    question, item = story.question, story.question.item
    firm = [fact for fact in story.facts if fact.is_firm]
    units = [thing for fact in firm for thing in (fact.item, fact.per) if thing and thing.head]
    if measure := _measure(question, asked, units):
        return _in_unit(question, measure, units)
    if not item.head:
        return question.but(item=_sole_item(question, firm)._replace(mods=item.mods))
    is_counted = item.family or any(map(item.counts, units))
    return question if is_counted else question.but(item=_by_other_name(story, asked, units))


def _measure(question: Fact, asked: Noun, units: list[Thing]) -> str:
    """The kind of unit that the question leaves open: money, time, length, weight or age."""
    if question.item.family or asked.asked == "many":
        return ""
    if asked.asked == "long" or asked.compared in ("longer", "shorter"):
        is_length = question.verb == "be" and any("length" in unit.family for unit in units)
        return "time" if any(unit.is_time for unit in units) and not is_length else "length"
    named = EXTENTS.get(asked.asked) or MEASURES.get(question.item.head)
    if named := named or COMPARATIVES.get(asked.compared):
        return named
    return "" if question.item.head else _measure_of_verb(question.verb, units)


def _measure_of_verb(verb: str, units: list[Thing]) -> str:
    if verb in VERBS["about money"] and any(unit.is_money for unit in units):
        return "money"
    return "weight" if verb in VERBS["about weight"] else ""


def _in_unit(question: Fact, measure: str, units: list[Thing]) -> Fact:
    """Take the unit that the question names ("in hours"), or the only one that the text has."""
    families = _FAMILIES.get(measure, (measure,))
    for tag in question.tags:
        unit = Thing(min(tag.words, default=""))
        if len(tag.words) == 1 and tag.slot is not Slot.SPAN and unit.family.endswith(families):
            return question.but(item=unit, tags=tuple(t for t in question.tags if t is not tag))
    heads = {unit.head for unit in units if unit.family.endswith(families) and unit != question.per}
    if measure == "money" and DOLLAR.head in heads:
        return question.but(item=DOLLAR)
    if len(heads) != 1:
        raise Refusal(f"cannot tell which unit of {measure} is asked for")
    return question.but(item=Thing(heads.pop()))


def _sole_item(question: Fact, facts: list[Fact]) -> Thing:
    per = question.per
    if per and any(fact.item.head == per.stuff for fact in facts):
        return Thing(per.stuff)  # "how big is each group of pears"
    if goods := _priced_goods(question, facts):
        return goods
    shared = {who.head for fact in facts if fact.act is Act.DIVIDE for who in fact.who}
    found = narrowed(
        [fact for fact in facts if not (per and per.counts(fact.item))],
        (
            lambda fact: fact.item.head in shared,
            lambda fact: fact.role is not Role.ASIDE or fact.per,
            lambda fact: not (per and fact.item.is_person),
            lambda fact: fact.verb == question.verb,
        ),
    )
    if len({fact.item.head for fact in found}) != 1:
        raise Refusal("cannot tell what the question counts")
    return Thing(found[0].item.head)


def _priced_goods(question: Fact, facts: list[Fact]) -> Thing | None:
    """What "how many can she buy" asks for."""
    goods = [fact.per for fact in facts if fact.per and fact.per.head]
    is_buying = question.verb in VERBS["buying"] and question.mood is Mood.CAN
    is_all_money = len({fact.item.head for fact in facts}) == 1
    return goods[0] if is_buying and is_all_money and len(goods) == 1 else None


def _varieties(item: Thing) -> list[Thing]:
    """ "red and blue pens" """
    if "and" not in item.mods:
        return [item]
    return [item._replace(mods=frozenset([mod])) for mod in sorted(item.mods - {"and"})]


def _by_other_name(story: Story, asked: Noun, units: list[Thing]) -> Thing:
    """ "How much flour" asks for cups of it; "customers" for the men and women of the text."""
    item = story.question.item
    if asked.asked == "much":
        heads = {unit.head for unit in units if item.head in unit.mods}
        if not heads and item.head in {*story.scene, *WORDS["general"], *KINDS}:
            heads = {unit.head for unit in units if unit.family}
        if len(heads) == 1:
            return Thing(heads.pop(), item.words, item.head)
    counted = {unit.head for unit in units if unit.head not in UNITS}
    if item.head in WORDS["crowd"] and counted & KINDS["person"]:
        return _as_crowd(item, counted & KINDS["person"])
    return ANYTHING if asked.asked == "many" and _covers_all(story, counted) else item


def _as_crowd(item: Thing, people: set[str]) -> Thing:
    if len(people) == 1 and people <= WORDS["crowd"]:
        return item._replace(head=min(people))
    is_anyone = len(people) > 1 and people <= WORDS["anyone"] and item.head not in KINDS
    return item._replace(head="person") if is_anyone else item


def _covers_all(story: Story, counted: set[str]) -> bool:
    """Whether "items" or "supplies" stands for all the different things that are counted."""
    head = story.question.item.head
    is_named = story.question.has(Mark.TOTAL) or head in story.scene
    if not (head in WORDS["anything"] or (head in WORDS["general"] and is_named)):
        return False
    groups = {fact.per.head for fact in story.facts if fact.per}
    is_mixed = counted & WORDS["container"] or counted & KINDS["person"] or groups
    return len(counted) > 1 and not is_mixed and not story.question.compared


def part_kinds(story: Story) -> Story:
    """A text with "4 birds and 3 storks" may not count its storks as birds.

    If the question names both, it does not, and the kind goes on under its plural.
    """
    than = story.question.than
    asked = {thing.head for thing in (*story.items, *(than.things if than else ()))}
    for kind in sorted(
        asked & {fact.item.head for fact in story.facts} & KINDS.keys() - {"person"}
    ):
        if asked & KINDS[kind] - {kind}:
            return _with_head(story, kind, f"{kind}s")
        _check_members(story.facts, kind)
    return story


def _check_members(facts: list[Fact], kind: str) -> None:
    clauses = {fact.clause for fact in facts if fact.item == Thing(kind) and fact.is_firm}
    for fact in facts if clauses else ():
        is_beside = fact.clause in clauses or fact.act is Act.ARRIVE or fact.has(Mark.ALSO)
        if is_beside and fact.item.head in KINDS[kind] - {kind}:
            raise Refusal(f"cannot tell whether a {fact.item.head} counts as a {kind} here")


def _with_head(story: Story, old: str, new: str) -> Story:
    def renamed(thing: Thing) -> Thing:
        return thing._replace(head=new) if thing.head == old else thing

    def retold(fact: Fact) -> Fact:
        than = fact.than and fact.than._replace(things=tuple(map(renamed, fact.than.things)))
        return fact.but(item=renamed(fact.item), than=than)

    facts, items = list(map(retold, story.facts)), list(map(renamed, story.items))
    return story.but(facts=facts, question=retold(story.question), items=items)


def count_span(story: Story) -> Story:
    """The "in a week" or "per week" of a question counts one week, if the text has a rate."""
    question = story.question
    span = next(map(Thing, question.tagged(Slot.SPAN)), question.per)
    if span is None or not span.is_time:
        return story
    plain = question.but(tags=tuple(tag for tag in question.tags if tag.slot is not Slot.SPAN))
    is_rated = any(t and t.is_time for f in story.facts for t in (f.per, f.also_per, f.unit_of))
    if any(map(_counts_time, (fact for fact in story.facts if fact.item != question.item))):
        return story if is_rated else story.but(question=plain.but(per=span))
    return _with_one(story, plain, span) if is_rated else story


def _counts_time(fact: Fact) -> bool:
    return fact.item.is_time and not fact.per


def _with_one(story: Story, question: Fact, span: Thing) -> Story:
    one = question.but(amount=constant(1), item=span, form=Form.NUMBER, role=Role.ASIDE, per=None)
    one = one.but(tags=(), compared="", than=None, marks=frozenset([Mark.IN_QUESTION]))
    question = question.but(per=None) if question.per == span else question
    return story.but(facts=[*story.facts, one], question=question)
