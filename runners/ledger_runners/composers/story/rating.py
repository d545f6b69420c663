"""What each rate is a rate of, where the text says only "each" or "a box holds 6"."""

from ledger_runners.composers.language.frames import Mood, Tense
from ledger_runners.composers.language.lexicon import KINDS, VERBS, WORDS, Act
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Mark, Role, Story, Thing

_NEAREST = 4  # facts


def fill_rates(story: Story) -> Story:
    """Name the thing of every rate. Raises `Refusal` where "each" could be of several."""
    firm = [fact for fact in story.facts if fact.is_firm]
    counted = {fact.item.head for fact in (*story.facts, story.question) if fact.is_firm}
    facts = []
    for at, fact in enumerate(story.facts):
        if fact.per and not fact.per.head:
            earlier = [other for other in story.facts[max(at - _NEAREST, 0) : at] if other.is_firm]
            fact = _of_nearest(fact, earlier, firm, story.question)
        elif fact.is_firm and not fact.per:
            fact = _as_generic(fact, counted, story.question)
        facts.append(fact)
    return _with_seats(story.but(facts=facts, question=_question_rate(story.question, firm)))


def _of_nearest(fact: Fact, earlier: list[Fact], firm: list[Fact], question: Fact) -> Fact:
    """A bare "each" is of the latest other thing that is counted."""
    near = [other for other in earlier[::-1] if _may_be_each(other, fact) and not other.per]
    others = near or [other for other in firm if _may_be_each(other, fact)]
    if not others:
        is_group = question.item.head in WORDS["container"] or question.item.is_person
        return fact.but(per=question.item) if is_group and _may_be_each(question, fact) else fact
    _check_nearest(fact, others[0], near)
    return fact.but(per=Thing(others[0].item.head))


def _check_nearest(rate: Fact, count: Fact, near: list[Fact]) -> None:
    listed = {other.item.head for other in near if other.clause == count.clause < rate.clause}
    if len(listed) > 1 and count.role is not Role.ASIDE:
        raise Refusal("cannot tell what 'each' belongs to")
    if has_host(count) and (rate.who or count.prep == "with"):
        raise Refusal("cannot tell whether the people counted are all the people there are")


def _may_be_each(other: Fact, rate: Fact) -> bool:
    return other.item.head != rate.item.head and not other.item.is_money


def has_host(count: Fact) -> bool:
    """Whether it leaves someone uncounted: "Mia has 3 sisters", "Mia goes with 3 friends"."""
    is_company = count.item.is_person and (count.prep == "with" or count.verb == "have")
    return is_company and any(who.is_name and not who.mods for who in count.who)


def _as_generic(fact: Fact, counted: set[str], question: Fact) -> Fact:
    """ "A box holds 6" is a rate if boxes are counted."""
    unit = _unit_of(fact)
    if unit is None or unit.head == fact.item.head or fact.compared:
        return fact
    if not _is_counted(unit, counted - {fact.item.head}, question) and not _is_recipe(
        fact, question
    ):
        is_load = question.item.head in WORDS["occasion"] and fact.mood is Mood.CAN
        return fact.but(per=Thing("go")) if is_load else fact  # a truck can hold it each time
    if len(fact.who) > 1:
        raise Refusal("no construction reads a joint price")
    who = tuple(thing for thing in fact.who if thing.head != unit.head)
    return fact.but(per=unit, who=who, wrapper="")


def _is_recipe(fact: Fact, question: Fact) -> bool:
    """ "It takes 6 plums to make a tart. How many plums will be left?" """
    is_impersonal = not any(who.is_person for who in fact.who)
    return fact.act is Act.TAKE and is_impersonal and question.has(Mark.LEFT)


def _unit_of(fact: Fact) -> Thing | None:
    if fact.act is Act.PUT and fact.tense is Tense.PAST:
        return None
    is_priced = fact.verb in VERBS["pricing"] | VERBS["about weight"] | {"be"} and fact.item.family
    is_one_thing = (
        len(fact.who) == 1 and not fact.who[0].is_name and not fact.who[0].mods & WORDS["ordinal"]
    )
    if is_priced and is_one_thing and not fact.has(Mark.PLURAL):
        return fact.unit_of or fact.who[0]
    return fact.unit_of


def _is_counted(unit: Thing, counted: set[str], question: Fact) -> bool:
    if unit.is_time:
        return any(Thing(head).family == unit.family for head in counted)
    return unit.head in counted or asks_of_last(question, unit)


def asks_of_last(question: Fact, group: Thing) -> bool:
    """Whether the question is about "the last box"."""
    phrases = [tag.words for tag in question.tags] + [who.words for who in question.who]
    return any({"last", group.head} <= words for words in phrases)


def _question_rate(question: Fact, firm: list[Fact]) -> Fact:
    """ "How much does one box weigh" asks for a rate, if the text counts boxes."""
    if question.per == Thing("go") and not any(fact.per == question.per for fact in firm):
        return question.but(per=None)  # "how many can ride at once"
    if question.per and not question.per.head and not any(len(fact.who) > 1 for fact in firm):
        return _of_nearest(question, firm[-_NEAREST:], firm, question)
    unit = question.unit_of
    if question.per or unit is None:
        return question
    if not any(f.item.head == unit.head and f.amount.value > 1 and not f.per for f in firm):
        return question
    tags = tuple(tag for tag in question.tags if unit.head not in tag.words)
    return question.but(per=unit, place=None, tags=tags, who=())


def _with_seats(story: Story) -> Story:
    """A bus with 40 seats, or a room with 40 chairs, holds 40 of whoever is counted."""
    places = [f for f in (*story.facts, story.question) if f.item.head in WORDS["place for one"]]
    people = [fact for fact in story.facts if fact.item.head in KINDS["person"]]
    if not people and story.question.item.is_person and story.question.mood is Mood.CAN:
        people = [story.question]
    if len(places) != 1 or not places[0].per or not people or any(f.per for f in people):
        return story
    head = people[0].item.head if len(people) == 1 else "person"
    return story.but(facts=[f.but(item=Thing(head)) if f in places else f for f in story.facts])
