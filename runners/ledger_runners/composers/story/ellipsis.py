"""Put back the nouns that the text leaves out, and set aside mentions that count nothing."""

from collections.abc import Callable, Iterable

from ledger_runners.composers.language.lexicon import KINDS, WORDS, Act, is_plural, singular
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    CHANGES,
    NOTHING,
    Fact,
    Form,
    Mark,
    Role,
    Story,
    Thing,
)

_MOST_ITEMS = 64


def narrowed(facts: list[Fact], tests: Iterable[Callable[[Fact], object]]) -> list[Fact]:
    """Apply each test that leaves some fact, until those left count one thing."""
    for test in tests:
        if len({fact.item.head for fact in facts}) < 2:
            break
        facts = [fact for fact in facts if test(fact)] or facts
    return facts


def fill_items(story: Story) -> Story:
    """Give every number its noun. Raises `Refusal` where it could be any of several."""
    *told, question = _named_alike([*story.facts, story.question])
    told = _with_listed_heads(told)
    story = story.but(question=question)
    seen: dict[Thing, Fact] = {}
    facts = []
    for at, fact in enumerate(told):
        if not fact.item.head:
            fact = _filled(fact, list(seen.values()), [*told[at + 1 : at + 4], story.question])
        elif fact.item.head in WORDS["crowd"] and fact.role is Role.SUBJECT:
            fact = _as_same_crowd(fact, list(seen))
        facts.append(fact)
        if fact.item.head and (fact.is_firm or not seen):
            seen.pop(fact.item, None)
            seen[fact.item] = fact
        if len(seen) > _MOST_ITEMS:
            raise Refusal("the problem counts too many different things")
    return story.but(facts=facts)


def _named_alike(facts: list[Fact]) -> list[Fact]:
    """ "Money" is the dollars or cents of the text, and bare "pieces" its pieces of gum."""
    heads = {fact.item.head for fact in facts}
    names = dict.fromkeys(
        WORDS["money"], "cent" if heads & {"cent", "dollar"} == {"cent"} else "dollar"
    )
    cut = {fact.item.head for fact in facts if singular(fact.amount.noun) in WORDS["portion"]}
    if len(stuffs := cut - WORDS["portion"]) == 1:
        names |= dict.fromkeys(WORDS["portion"], min(stuffs))
    return [_renamed(fact, names) for fact in facts]


def _renamed(fact: Fact, names: dict[str, str]) -> Fact:
    item = fact.item
    if fact.act is Act.SCALE and item.head in WORDS["holding"] | WORDS["container"]:
        return fact.but(item=NOTHING)  # "doubles her collection"
    if fact.form is Form.ASKED and item.head not in WORDS["portion"]:
        return fact
    if "and" in item.mods:
        return fact.but(item=Thing(item.head)).marked(Mark.TOTAL)  # "50 red and blue pens"
    return fact.but(item=item._replace(head=names[item.head])) if item.head in names else fact


def _with_listed_heads(facts: list[Fact]) -> list[Fact]:
    """In "3 red and 4 blue pens" or "3 lemon and 4 plum pies", the noun comes once, at the end."""
    facts = facts[:]
    for at in reversed(range(len(facts) - 1)):
        fact, model = facts[at], facts[at + 1]
        is_listed = (fact.clause, fact.role) == (model.clause, model.role) and model.item.mods
        if is_listed and _lacks_head(fact):
            facts[at] = fact.but(item=Thing(model.item.head, fact.item.words - {""}))
    return facts


def _lacks_head(fact: Fact) -> bool:
    item, noun = fact.item, fact.amount.noun
    if not item.head:
        return bool(item.mods)
    is_singular = bool(noun) and not is_plural(noun) and fact.amount.value > 1
    return is_singular and not (item.stuff or item.family or item.mods)


def _filled(fact: Fact, earlier: list[Fact], later: list[Fact]) -> Fact:
    if fact.has(Mark.CONTENT, Mark.PASSIVE) and fact.has(Mark.PLURAL) and not earlier:
        return fact.but(item=fact.who[0], who=())  # "pens are sold in packs of 6"
    earlier, later = (
        [f for f in side if f.item.head not in ("", _per_head(fact))] for side in (earlier, later)
    )
    models = _models(fact, earlier)[-1:] or (later[:1] if fact.form is not Form.BARE else [])
    if not models and fact.form is not Form.BARE:
        raise Refusal("cannot tell what a number counts")
    return _like(fact, models[0], earlier) if models else fact


def _like(fact: Fact, model: Fact, earlier: list[Fact]) -> Fact:
    """ "3 old ones" after "5 bottle caps" are old bottle caps, but after "5 new caps" just old."""
    mods, item = fact.item.mods, model.item
    is_only = sum(other.item.head == item.head for other in earlier) == 1
    is_sort = mods - WORDS["adjective"] or (mods and item.mods & WORDS["adjective"])
    fact.amount.noun = model.amount.noun
    item = item._replace(mods=mods | item.mods if is_only and not is_sort else mods)
    return fact.but(item=item).marked(Mark.ELIDED)


def _per_head(fact: Fact) -> str:
    return fact.per.head if fact.per else ""


def _models(
    fact: Fact, earlier: list[Fact], containers: frozenset[str] = WORDS["container"]
) -> list[Fact]:
    """The facts whose item is meant. Money, days and containers are passed over if need be."""
    containers = containers | set(map(_per_head, earlier))
    found = narrowed(
        earlier,
        (
            lambda other: other.has(Mark.WHOLE) or fact.per or not other.is_beside(fact),
            lambda other: other.is_firm,
            lambda other: other.role is not Role.ASIDE or other.per,
            lambda other: fact.form is not Form.REST or other.item.head not in containers,
            lambda other: (other.who, other.verb) == (fact.who, fact.verb),
            lambda other: not other.is_vague,
            lambda other: not other.item.family,
            lambda other: not other.per or other.has(Mark.CONTENT),
            lambda other: other.who == fact.who or fact.source in other.who,
            lambda other: fact.has(Mark.PARTITIVE) and other.clause == earlier[-1].clause,
        ),
    )
    if len({other.item.head for other in found}) < 2 or fact.form is Form.BARE:
        return found
    if fact.per and all(other.item.head in KINDS["person"] for other in found):
        return [found[-1].but(item=Thing("person"))]
    raise Refusal("a number could count any of several things")


def _as_same_crowd(fact: Fact, seen: list[Thing]) -> Fact:
    """The "3 more people" who join 8 children are counted with them."""
    people = [thing for thing in seen if thing.is_person]
    if len(people) != 1 or people[0].head not in WORDS["crowd"]:
        return fact
    is_more = fact.has(Mark.MORE) or fact.compared == "more" or fact.act is Act.LEAVE
    is_general = fact.act is Act.ARRIVE and "person" in (fact.item.head, people[0].head)
    return fact.but(item=fact.item._replace(head=people[0].head)) if is_more or is_general else fact


def set_mentions_aside(story: Story) -> Story:
    """ "A kite" or "apples" is a fact only where the same thing is counted, and not as a topic."""
    firm = [fact for fact in (*story.facts, story.question) if fact.is_firm and not fact.is_vague]
    begun: set[str] = set()
    facts, mentions = [], []
    for fact in story.facts:
        if _is_counted(fact, firm, begun):
            facts.append(fact)
            begun.add(fact.item.head)
        else:
            mentions.append(fact)
    told = {fact.clause for fact in facts}
    unnumbered = [clause for clause in story.unnumbered if clause.clause not in told]
    return story.but(facts=facts, mentions=mentions, unnumbered=unnumbered)


def _is_counted(fact: Fact, firm: list[Fact], begun: set[str]) -> bool:
    head = fact.item.head
    if fact.form is Form.BARE:
        is_group = any(_per_head(other) == head for other in firm)
        return (
            _may_be_a_change(fact) and not is_group if head in begun else _opens_history(fact, firm)
        )
    if fact.form not in (Form.ONE, Form.SOME):
        return bool(begun) or fact.form is not Form.REST
    if fact.is_vague and fact.is_wanted and begun:
        return False
    things = (thing for other in firm for thing in (other.item, other.per) if thing)
    is_akin = any(thing.counts(fact.item) for thing in things)
    return is_akin or _is_convertible(fact.item, firm[-1].item)


def _opens_history(fact: Fact, firm: list[Fact]) -> bool:
    """ "Tim had kittens. He gave 3 away" starts with an unknown number of them."""
    following = next((other for other in firm if other.item.head == fact.item.head), None)
    return (
        fact.is_state
        and following is not None
        and following.act in CHANGES
        and following.form is not Form.ASKED
        and not following.per
    )


def _may_be_a_change(fact: Fact) -> bool:
    is_plain = not fact.has(Mark.IN_QUESTION, Mark.NOT, Mark.EQUALLY, Mark.MOST)
    return fact.act is Act.SCALE or (is_plain and fact.act in CHANGES | {Act.UNKNOWN, Act.DIVIDE})


def _is_convertible(item: Thing, asked: Thing) -> bool:
    return bool(item.family) and asked.family == item.family.replace("coin", "money")
