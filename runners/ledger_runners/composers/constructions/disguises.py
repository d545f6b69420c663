"""Gains that are losses, and the reverse: "gets a fine of $5", "loses count of 4".

A verb's class is trusted only when everything around it is of a sort that leaves it alone. Each
rule is listed under a sentence that it catches.
"""

from collections.abc import Callable

from ledger_runners.composers.constructions.holders import Holder
from ledger_runners.composers.language import lexicon
from ledger_runners.composers.language.lexicon import KINDS, VERBS, WORDS, Act, act_of
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import LOSSES, Fact, Mark, Slot, Thing

_HOLDING = WORDS["container"] | WORDS["banknote"] | {""}
_PEOPLE = KINDS["person"].union(lexicon.FIRST_NAMES)
_NOT_FOR_NOW = WORDS["future time"] | {"other", "another", "second"}


def _is_odd_wrapper(fact: Fact) -> bool:
    is_windfall = fact.wrapper in WORDS["windfall"] and not fact.has(Mark.SIZE)
    return not (fact.wrapper in _HOLDING or is_windfall)


def _is_made_from(fact: Fact) -> bool:
    is_filling = fact.has(Mark.CONTENT) and fact.tagged(Slot.ASIDE).isdisjoint(WORDS["output"])
    is_worked = fact.verb in VERBS["cooking"] and fact.item.head in WORDS["raw"]
    is_fresh = fact.has(Mark.MORE) or fact.is_derived or "new" in fact.item.mods
    is_used = (is_worked or fact.verb in VERBS["working on"]) and not is_fresh
    return fact.act is Act.MAKE and (
        is_filling or is_used or bool(fact.wrapper and fact.item.family)
    )


def _is_passed_on(fact: Fact) -> bool:
    acts = set(map(act_of, fact.tagged(Slot.ACT, Slot.ASIDE)))
    return fact.verb.endswith("_away") or bool(acts & {*LOSSES, Act.TAKE} and not fact.item.family)


def _is_for_another(fact: Fact) -> bool:
    aims = fact.tagged(Slot.FOR) - {who.head for who in fact.who}
    is_gift = (aims & _PEOPLE and not fact.item.is_money) or (fact.to and fact.to.is_person)
    return bool(is_gift or aims & _NOT_FOR_NOW)


def _is_set_aside(fact: Fact) -> bool:
    is_kept = fact.place is None or fact.place.head in WORDS["container"] | WORDS["savings"]
    is_banked = is_kept and fact.item.family in ("money", "coin")
    return fact.verb in VERBS["gains money"] and not is_banked


def _has_odd_complement(fact: Fact) -> bool:
    slots = [Slot.WHAT] if fact.has(Mark.MORE) else [Slot.WHAT, Slot.NEAR]
    return bool(fact.tagged(*slots) - WORDS["harmless"])


def _is_price_tag(fact: Fact) -> bool:
    is_paid = fact.verb in VERBS["paying"] or fact.wrapper in WORDS["banknote"]
    return fact.has(Mark.SIZE) and fact.item.is_money and not is_paid


def _is_broken_up(fact: Fact) -> bool:
    return fact.act is Act.CONSUME and bool(fact.tagged(Slot.IN) & WORDS["fragment"])


def _has_no_receiver(fact: Fact) -> bool:
    if fact.act is not Act.GIVE or fact.to:
        return False
    others = fact.tagged(Slot.WHAT)
    return bool(others - KINDS["animal"]) or (fact.verb in VERBS["needs a receiver"] and not others)


_FALSE_GAINS: dict[str, Callable[[Fact], object]] = {
    "gets a fine of $5": _is_odd_wrapper,
    "makes 2 tarts with 3 figs each; carves 8 gourds": _is_made_from,
    "picks 3 figs to give away": _is_passed_on,
    "buys 3 figs for her aunt": _is_for_another,
    "saves 3 figs": _is_set_aside,
    "gets 4 corks stolen": _has_odd_complement,
    "finds 4 corks missing": lambda f: f.words & WORDS["spoiled"],
}
_FALSE_LOSSES: dict[str, Callable[[Fact], object]] = {
    "sells an $8 book": _is_price_tag,
    "gives 3 dogs a bath; passes 3 shops": _has_no_receiver,
    "loses count of 4": lambda f: f.wrapper in WORDS["attention"],
    "breaks 2 bars into pieces": _is_broken_up,
    "gives Tom 3 from his aunt": lambda f: f.source and f.source.is_person,
}


def check_gain(fact: Fact, holder: Holder) -> None:
    """Raise `Refusal` if the holder's own gain, after a count that it would add to, may be none."""
    first = holder.first.item
    is_figure = fact.item.head in KINDS["animal"] and fact.item.mods - first.mods - WORDS["alive"]
    is_other_measure = fact.item.family and fact.item.stuff and not first.stuff
    if is_figure or is_other_measure or any(rule(fact) for rule in _FALSE_GAINS.values()):
        raise Refusal(f"cannot tell whether '{fact.cue}' is a gain here")


def check_loss(fact: Fact) -> None:
    """Raise `Refusal` if the holder's own loss may be none."""
    if any(rule(fact) for rule in _FALSE_LOSSES.values()):
        raise Refusal(f"cannot tell whether '{fact.cue}' is a loss here")


def may_be_elsewhere(fact: Fact, holder: Holder) -> bool:
    """What happens at "a different pond", or is done by "a nearby shop", may not count at all."""
    homes = [thing for thing in holder.first.holders if not thing.is_name]
    heads = {thing.head for thing in homes} - {rival.head for rival in holder.rivals}
    if not heads or fact.clause <= max(holder.first.clause, 1):
        return False
    if fact.is_by(homes):
        return fact.unit_of is not None and fact.unit_of.head in heads
    others = WORDS["ordinal"] - holder.first.words - {"first"}
    is_between = fact.to if fact.act is Act.LEAVE else fact.source
    return not is_between and any(tag.words & heads and tag.words & others for tag in fact.tags)


def check_history(line: list[tuple[Fact, int]], holder: Holder) -> None:
    """Raise `Refusal` if two changes may be one, or if a "more" has nothing to be more of."""
    carriers: set[Thing] = set()  # others who now have some of the things
    signs: set[int] = set()
    earlier = None
    for fact, sign in line:
        is_contrary = fact.has(Mark.MORE) and sign not in signs
        is_theirs = fact.act in LOSSES and fact.is_by(carriers)
        is_out_of_turn = fact.has(Mark.EARLIER) and earlier and earlier.act is Act.SCALE
        if is_contrary or is_theirs or is_out_of_turn or (earlier and _is_retold(earlier, fact)):
            raise Refusal(f"cannot tell what '{fact.cue}' does to the count")
        signs.add(sign)
        carriers |= _carriers(fact, holder) if sign < 0 else set()
        earlier = None if fact.is_state else fact


def _carriers(loss: Fact, holder: Holder) -> set[Thing]:
    if loss.act in (Act.TAKE, Act.GAIN):
        return {who for who in loss.who if not holder.includes(who)}
    return {loss.to} if loss.to and not loss.to.is_name else set()


def _is_retold(earlier: Fact, later: Fact) -> bool:
    """ "sold 35; 20 were sold in May", "took 6, and ate 2 of them", "earned $9, and saved $4" """
    if earlier.verb == later.verb:
        is_recast = Mark.PASSIVE in later.marks - earlier.marks and not later.has(Mark.MORE)
        return is_recast or Mark.TOTAL in later.marks | earlier.marks
    is_moved = earlier.act in (Act.PUT, Act.TAKE, Act.LEAVE) and later.verb not in VERBS["removing"]
    is_of_those = later.has(Mark.PARTITIVE) and not (
        later.source or later.has(Mark.OWN, Mark.OF_REST)
    )
    return (is_moved and is_of_those) or later.verb in VERBS["gains money"]
