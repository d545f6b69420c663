"""Prices: "buys a kite for 15 coins" spends 15 coins, whatever the verb says about the kite."""

from ledger_runners.composers.language.lexicon import VERBS, WORDS, Act
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Form, Mark, Role, Slot, Story, Tag, Thing

_SPENT = VERBS["paying"] | VERBS["pricing"]
_PRICE_WORDS = frozenset(["for", "at", "with", *VERBS["pricing"]])


def is_currency(item: Thing) -> bool:
    """Whether things are paid for in it."""
    return item.family in ("money", "coin") or item.head in WORDS["currency"]


def is_price(fact: Fact) -> bool:
    """Whether it says what something costs, and not that anyone pays."""
    return fact.act is Act.MEASURE and fact.verb in VERBS["pricing"]


def as_payment(fact: Fact) -> Fact:
    """The money side of a purchase or a sale, from a fact that has the verb of its goods."""
    tags = [Tag(Slot.FOR, tag.words) if tag.slot is Slot.WHAT else tag for tag in fact.tags]
    paid = fact.but(
        to=fact.source,
        source=fact.to,
        role=Role.OBJECT,
        marks=fact.marks - {Mark.PARTITIVE, Mark.MORE},
        tags=(*tags, Tag(Slot.ASIDE, frozenset([fact.verb]))),
    )
    if fact.verb in VERBS["selling"] | VERBS["labour"]:
        return paid.but(verb="earn", act=Act.GAIN, also_verbs=VERBS["earning"])
    return paid.but(verb="spend", act=Act.LOSS, also_verbs=_SPENT)


def read_prices(story: Story) -> Story:
    """Turn each price that someone pays or earns into a loss or a gain of money."""
    bought = {f.item.head: f for f in story.mentions if f.verb in VERBS["buying"]}
    goods = {(f.clause, f.segment): f for f in story.facts if f.role is Role.OBJECT}
    facts = [_priced(f, goods.get((f.clause, f.segment)), bought) for f in story.facts]
    paid = {word for fact in facts if fact.act is Act.LOSS for word in fact.tagged(Slot.FOR)}
    settled = {fact.clause for head, fact in bought.items() if head in paid}
    settled -= {fact.clause for head, fact in bought.items() if head not in paid}
    unnumbered = [clause for clause in story.unnumbered if clause.clause not in settled]
    question = _with_cost_verb(story.question)
    if is_price(question) and not question.per:
        question = _asking_cost(question, facts, bought)
    return story.but(facts=facts, question=question, unnumbered=unnumbered)


def _priced(fact: Fact, goods: Fact | None, bought: dict[str, Fact]) -> Fact:
    is_barter = (
        fact.prep == "for"
        and not fact.item.is_person
        and (fact.verb in VERBS["trading"] or (fact.verb in VERBS["buying"] and not goods))
    )
    if not (is_currency(fact.item) or is_barter) or fact.item.is_time:
        return fact
    if fact.verb == "be" and fact.item.is_money and (fact.who or fact.per):
        fact = fact.but(verb="cost", act=Act.MEASURE)
    if fact.per:
        return fact
    if is_price(fact):
        return _as_cost(fact, bought)
    return fact.but(also_verbs=_SPENT) if fact.verb in VERBS["paying"] else _traded(fact, goods)


def _traded(fact: Fact, goods: Fact | None) -> Fact:
    if fact.verb not in VERBS["buying"] | VERBS["selling"]:
        return fact
    if fact.role is Role.OBJECT:
        return _traded_as_object(fact)
    if fact.prep not in _PRICE_WORDS or is_tender(fact):
        return fact
    if goods and goods.form is not Form.ONE and fact.prep == "at":
        raise Refusal("cannot tell whether a price is for one or for all")
    tags = (Tag(Slot.FOR, goods.item.words),) if goods else ()
    return as_payment(fact.but(tags=fact.tags + tags))


def _traded_as_object(fact: Fact) -> Fact:
    """One buys "a $5 hat" or "$5 worth of figs", and never just dollars."""
    if not fact.item.is_money or fact.verb not in VERBS["trading"] - VERBS["selling"]:
        return fact
    if not (fact.wrapper or fact.tagged(Slot.FOR) or fact.item.stuff):
        raise Refusal("cannot tell what it is to buy money")
    return as_payment(fact.but(tags=(*fact.tags, Tag(Slot.FOR, frozenset([fact.wrapper]) - {""}))))


def is_tender(fact: Fact) -> bool:
    """Whether it is money handed over, from which change may be due."""
    is_handed = fact.verb in VERBS["tendering"] | VERBS["buying"]
    is_note = fact.wrapper in WORDS["banknote"]
    return is_handed and (is_note or (fact.prep == "with" and fact.verb in VERBS["paying"]))


def _as_cost(fact: Fact, bought: dict[str, Fact]) -> Fact:
    """ "The kite costs $5" is money spent if somebody buys the kite."""
    buyer = bought.get(fact.who[0].head) if len(fact.who) == 1 else None
    if buyer is None and (
        payers := [Thing(min(t.words), is_name=True) for t in fact.tags if t.slot is Slot.WHAT]
    ):
        buyer = fact.but(who=tuple(payers), verb="buy")  # "the kite cost her $5"
    if buyer is None or fact.compared or not fact.who:
        return fact
    tags = (*fact.tags, Tag(Slot.FOR, fact.who[0].words))
    return as_payment(fact.but(who=buyer.who, mood=buyer.mood, verb=buyer.verb, tags=tags))


def _asking_cost(question: Fact, facts: list[Fact], bought: dict[str, Fact]) -> Fact:
    """ "How much did the pens cost" asks what was spent on them, unless a price says."""
    goods = [who for who in question.who if who.head not in {"", "they", *WORDS["harmless"]}]
    if goods and any(is_price(fact) and not fact.per for fact in facts):
        return question
    if len(goods) == 1 and goods[0].head in bought and all(fact.is_state for fact in facts):
        return question.but(verb="spend", act=Act.LOSS, who=bought[goods[0].head].who)
    return question.but(who=(), tags=(*question.tags, *(Tag(Slot.FOR, g.words) for g in goods)))


def _with_cost_verb(question: Fact) -> Fact:
    """ "How much is a pen" asks what it costs."""
    is_thing = question.role is Role.OBJECT or (question.cue == "is" and not question.place)
    is_asked = question.verb == "be" and question.item.is_money and is_thing
    is_held = question.has(Mark.LEFT, Mark.THERE)
    return question.but(verb="cost", act=Act.MEASURE) if is_asked and not is_held else question
