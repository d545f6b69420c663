"""Unit conversion, coins as money, and pairs."""

from ledger_runners.composers.arithmetic.terms import Term, across, constant
from ledger_runners.composers.constructions.working import Construction, Working
from ledger_runners.composers.language.lexicon import UNITS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Mark, Role, Thing
from ledger_runners.composers.story.senses import is_share


def is_convertible(source: Thing, target: Thing) -> bool:
    """Whether an amount in the one unit can be restated in the other."""
    if source.family == "coin":
        return target.is_money
    return bool(source.family) and source.family == target.family


def converted(work: Working, term: Term, source: Thing, target: Thing) -> Term:
    """The term, restated in the target's unit."""
    have, want = UNITS[source.head].size, UNITS[target.head].size
    if have % want == 0:
        have, want = have // want, 1
    elif want % have == 0:
        have, want = 1, want // have
    for op, factor in (("multiply", have), ("divide", want)):
        if factor != 1:
            term = across(op, term, constant(factor), source.head, "")
            work.constructions.add(Construction.CONVERSION)
    return term


def convert_all(work: Working, target: Thing) -> None:
    """Restate in the target's unit every count that can be, unless a rate has taken it."""
    for at, fact in enumerate(work.facts):
        if (
            fact.per
            or fact.item.head == target.head
            or fact.amount in work.rated
            or (
                fact.has(Mark.IN_QUESTION)
                and fact.amount.op == "constant"
                and fact.item.is_time
                and any(f.per for f in work.story.facts)
            )
        ):
            continue
        if is_convertible(fact.item, target):
            _check_alone(work, fact)
            work.facts[at] = _restated(work, fact, target)
        elif fact.item.head in WORDS["pair"] and fact.item.stuff == target.head:
            work.facts[at] = _unpaired(work, fact, target)


def _check_alone(work: Working, fact: Fact) -> None:
    for other in work.facts:
        is_beside = other is not fact and other.is_beside(fact) and other.role is not Role.SUBJECT
        if is_beside and not other.per and other.item.family == fact.item.family:
            raise Refusal("two measures stand side by side, with no rate between them")


def _restated(work: Working, fact: Fact, target: Thing) -> Fact:
    unit = fact.item
    mods = unit.mods | ({unit.head} if unit.family == "coin" else set())
    fact = fact.but(item=unit._replace(head=target.head, mods=mods))
    if fact.stated is None:
        return fact.but(amount=converted(work, fact.amount, unit, target))
    if fact.compared in ("", "times") or is_share(fact):
        if unit.family == "coin":
            raise Refusal("no construction reads a comparison of coins as money")
        return fact
    if unit.family == "coin":
        raise Refusal("no construction reads a comparison of coins as money")
    return fact.but(stated=converted(work, fact.stated, unit, target))


def _unpaired(work: Working, fact: Fact, target: Thing) -> Fact:
    """A pair of socks is 2 socks, but a pair of jeans is one thing."""
    if fact.stated or target.head in WORDS["paired"]:
        raise Refusal(f"cannot tell how many {target.head} make a pair")
    work.constructions.add(Construction.CONVERSION)
    amount = across("multiply", fact.amount, constant(2), fact.item.head, "")
    return fact.but(item=Thing(target.head, fact.item.mods - {target.head}), amount=amount)
