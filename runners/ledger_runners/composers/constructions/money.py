"""Prices: "buys a kite for 15 coins" spends 15 coins, whatever the verb says about the kite."""

from ledger_runners.composers.arithmetic.terms import Term, subtract
from ledger_runners.composers.constructions import selection
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Story, Tag

BUYING = frozenset(["buy", "purchase", "order", "rent", "get", "pick_up", "adopt"])
_CURRENCIES = frozenset(["coin", "token", "ticket", "point", "credit", "gem", "star", "chip"])


def is_currency(fact: Fact) -> bool:
    return fact.item.family in ("money", "coin") or fact.item.head in _CURRENCIES


def as_payment(fact: Fact, verb: str) -> None:
    """Make a fact the money side of a purchase or a sale."""
    if verb == "sell":
        fact.verb, fact.kind = "earn", "gain"
        fact.marks |= {"verb-make", "verb-get"}
    else:
        fact.verb, fact.kind = "spend", "loss"
        fact.marks.add("verb-cost")
    fact.to, fact.source = fact.source, fact.to
    fact.role = "object"
    fact.marks -= {"partitive", "more"}
    fact.tags = [tag._replace(slot="for") if tag.slot == "what" else tag for tag in fact.tags]
    fact.tags.append(Tag("aside", frozenset([verb])))


def read_prices(story: Story) -> None:
    question = story.question
    for fact in story.facts:
        is_barter = fact.prep == "for" and fact.verb in ("buy", "sell", "get")
        if not is_currency(fact) and not (is_barter and not fact.item.is_person):
            continue
        if fact.verb == "be" and fact.who and fact.item.family == "money" and not fact.compared:
            fact.verb, fact.kind = "cost", "measure"
        goods = [f for f in fact.siblings if f is not fact and f.role == "object"]
        if (fact.prep == "with" and fact.verb == "pay") or (
            fact.verb in ("pay", "give", "hand") and "size" in fact.marks and fact.prep != "for"
        ):
            fact.kind, fact.role = "tender", "object"
        elif fact.verb == "buy" and fact.role == "object" and fact.item.family == "money":
            as_payment(fact, "buy")
        elif fact.per:
            continue
        elif fact.prep in ("for", "at", "with", "cost") and fact.verb in BUYING | {"sell"}:
            if fact.item.family in ("time", "calendar") or (
                fact.prep == "with" and "size" in fact.marks
            ):
                continue
            if fact.prep == "at" and goods and "soft" not in goods[0].marks:
                raise Refusal("cannot tell whether a price is for one or for all")
            as_payment(fact, fact.verb)
            fact.tags += [Tag("for", good.item.words) for good in goods]
        elif fact.verb == "cost" and fact.who:
            _read_cost(story, fact)
        elif fact.verb in ("spend", "pay"):
            fact.marks.add("verb-cost")
    if question.verb == "be" and question.who and question.item.family == "money":
        question.verb, question.kind = "cost", "measure"
    bought = story.purchases.get(question.who[0].head) if len(question.who) == 1 else None
    is_unpriced = len(story.purchases) == 1 and [fact.kind for fact in story.facts] == ["have"] * 2
    if question.verb == "cost" and bought and is_unpriced:  # it cost what the buyer no longer has
        question.verb, question.kind, question.who = "spend", "loss", bought.who
    if question.verb == "cost" and any(
        fact.verb == "cost" and fact.who and not fact.per for fact in story.facts
    ):
        for fact in story.facts:
            if "price" in fact.marks:
                fact.kind, fact.who, fact.tags = "have", fact.priced, fact.tags[:-1]
        question.kind = "have"
    elif question.verb == "cost":
        goods_named = [who for who in question.who if who.head not in ("", "they")]
        question.tags += [Tag("for", who.words) for who in goods_named]
        question.who = ()


def _read_cost(story: Story, fact: Fact) -> None:
    """ "The kite costs $5" is money spent if somebody buys the kite."""
    fact.tags += [Tag("for", who.words) for who in fact.who]
    buyer = story.purchases.get(fact.who[0].head)
    if fact.compared or len(fact.who) > 1:
        fact.tags.pop()
        fact.kind = "have"
        return
    fact.priced, fact.who = fact.who, ()
    if buyer:
        as_payment(fact, "buy")
        fact.who = buyer.who
        fact.marks |= buyer.marks & {"wish"}
    else:
        fact.marks |= {"verb-spend", "price"}


def change_due(story: Story) -> Term:
    facts = story.counting(story.question.item)
    costs = [fact for fact in facts if fact.verb in ("spend", "cost")]
    if not costs and len(facts) == 2 and any(f.kind in ("tender", "have") for f in facts):
        costs = [
            f
            for f in facts
            if (f.verb, f.kind) == ("pay", "loss")
            and (f.prep == "for" or any(t.slot == "for" for t in f.tags))
        ]
    paid = [fact for fact in facts if fact not in set(costs)]
    if len(paid) != 1 or not costs or paid[0].kind not in ("tender", "give", "loss", "have"):
        raise Refusal("cannot tell what was paid and what was due")
    selection.of_qualifiers(story, story.question.tags, facts)
    story.constructions.add("money")
    return subtract(paid[0].amount, selection.total_of(costs), "change")
