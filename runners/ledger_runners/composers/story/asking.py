"""What the question counts, where it says only "how much", "how long" or "customers"."""

from collections.abc import Callable

from ledger_runners.composers.arithmetic.terms import constant
from ledger_runners.composers.language import lexicon
from ledger_runners.composers.language.lexicon import KINDS, UNITS, WORDS
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    ANYTHING,
    DOLLAR,
    Fact,
    Story,
    Thing,
    is_hard,
)

_MONEY_VERBS = frozenset(["cost", "spend", "pay", "earn", "charge", "make", "save", "raise"])
_MEASURES = {"money": "money", "change": "money", "time": "time", "weight": "weight"}
_MEASURES |= {"distance": "length"}


def fill_question(story: Story, asked: Noun) -> None:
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
    prices = [fact.per for fact in facts if fact.per and fact.per.head]
    if (
        question.verb == "buy"
        and "can" in question.marks
        and len(prices) == 1
        and len({fact.item.head for fact in facts}) == 1
    ):
        return prices[0]  # "how many can she buy"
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


def count_span(story: Story) -> None:
    """The "in a week" or "per week" of a question counts one week, if the text has another span."""
    question = story.question
    if question.per == Thing("go") and not any(f.per == question.per for f in story.facts):
        question.per = None  # "how many can ride at once"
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
                and (
                    fact.order in orders
                    or fact.kind == "arrive"
                    or len(asked) > 1
                    or "also" in fact.marks
                )
                and "rest" not in fact.marks
            ):
                raise Refusal(f"cannot tell whether a {fact.item.head} counts as a {kind} here")
