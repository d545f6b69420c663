"""Gains that are losses, and the reverse: "gets a fine of $5", "drops 3 more into her jar".

A verb's class is trusted only when everything around it is of a sort that leaves it alone.
"""

from collections import Counter

from ledger_runners.composers.constructions.selection import is_among
from ledger_runners.composers.language.lexicon import KINDS, VERB_KINDS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Thing

_PARTING = frozenset(["loss", "consume", "give", "take", "leave"])
_NEED_A_RECEIVER = frozenset(["feed", "pass", "offer", "toss", "slip"])
_BETWEEN = [("leave", True, False), ("arrive", False, True), ("put", False, True)]
_WORKING_ON = frozenset(["grill", "fry", "carve", "sew", "print"])
_OUTPUTS = frozenset(["batch", "tray", "pan", "sheet", "set", "row", "box"])
_USING_UP = frozenset(["cook", "prepare", "bake", "brew"])


def check_gain(fact: Fact) -> None:
    """For a holder's own gain, after a count that it would add to."""
    wrapper = fact.unit_of.head if fact.unit_of and "wrapped" in fact.marks else ""
    acts = {word for tag in fact.tags if tag.slot == "act" for word in tag.words}
    is_raw = fact.item.head in KINDS["fruit"] | KINDS["vegetable"] | {"egg"}
    doubts = (
        wrapper and wrapper not in WORDS["container"] | WORDS["windfall"],
        fact.kind == "make"
        and fact.origin
        and not fact.origin.per
        and fact.origin.item.head not in _OUTPUTS,
        wrapper and fact.kind == "make" and fact.item.family,
        "size" in fact.marks and wrapper not in WORDS["container"] | {"bill"},
        any(VERB_KINDS.get(word) in _PARTING for word in acts) and not fact.item.family,
        any(tag.slot in ("what", "against", "as") for tag in fact.tags),
        fact.marks & {"away", "for-someone", "into", "passed-on"} or fact.words & WORDS["spoiled"],
        any(tag.slot == "for" and tag.words & WORDS["future time"] for tag in fact.tags),
        fact.to is not None and fact.to.is_person,
        "partitive" in fact.marks
        and not (fact.source and "owned" in fact.marks)
        and "back" not in fact.verb,
        fact.verb in _USING_UP and "more" not in fact.marks and (is_raw or "elided" in fact.marks),
        fact.verb in _WORKING_ON
        and not (fact.origin or fact.marks & {"more", "wrapped"} or "new" in fact.item.mods),
        fact.verb == "save"
        and fact.place
        and fact.place.head not in WORDS["container"] | {"bank", "account"},
        fact.verb in ("save", "raise", "accept") and fact.item.family not in ("money", "coin"),
        any(tag.slot == "for" and tag.words & {"other", "another"} for tag in fact.tags),
    )
    if any(doubts):
        raise Refusal(f"cannot tell whether '{fact.cue}' is a gain here")


def check_loss(fact: Fact) -> None:
    doubts = (
        "size" in fact.marks
        and fact.item.family == "money"
        and fact.verb not in ("spend", "pay")
        and fact.unit_of != Thing("bill"),
        fact.kind == "give"
        and any(t.slot == "what" and not t.words & KINDS["animal"] for t in fact.tags)
        and fact.to is None,
        "wrapped" in fact.marks
        and fact.unit_of is not None
        and fact.unit_of.head in ("count", "track", "sight"),
        fact.verb in _NEED_A_RECEIVER and fact.to is None,
        fact.kind == "consume"
        and ("into" in fact.marks or any(t.slot == "in" and "piece" in t.words for t in fact.tags)),
        fact.kind == "give"
        and fact.source is not None
        and fact.source.is_person
        and "owned" not in fact.marks,
        "passive" in fact.marks,
    )
    if any(doubts):
        raise Refusal(f"cannot tell whether '{fact.cue}' is a loss here")


def check_namesakes(fact: Fact, first: Fact, rivals: tuple[Thing, ...]) -> None:
    """What happens at "a different pond", or is done by "a nearby shop", may not count at all."""
    homes = [thing for thing in first.who or (first.place,) if thing and not thing.is_name]
    if (
        not 0 < first.order < fact.order
        or not homes
        or any(rival.head == homes[0].head for rival in rivals)
    ):
        return
    known = {word for thing in homes for word in thing.words} | {"first"}
    heads = {thing.head for thing in homes}
    is_own_doing = any(is_among(who, tuple(homes)) for who in fact.who)
    is_new = is_own_doing and fact.unit_of is not None and fact.unit_of.head in heads
    is_elsewhere = any(
        tag.words & heads and tag.words & WORDS["ordinal"] - known for tag in fact.tags
    )
    is_between = (fact.kind, bool(fact.to), bool(fact.source)) in _BETWEEN
    if is_new or (is_elsewhere and not is_own_doing and not is_between):
        raise Refusal(f"cannot tell whether '{fact.cue}' concerns another {homes[0].head}")


def check_history(events: list[Fact], holders: tuple[Thing, ...]) -> None:
    """Two changes may be one: the 5 that Mia eats are among the 10 that she took."""
    carriers: set[Thing] = set()  # others who now have some of the things
    verbs = Counter(fact.verb for fact in events)
    for at, fact in enumerate(events):
        earlier = events[at - 1] if at else None
        is_other = bool(fact.who) and not any(is_among(who, holders) for who in fact.who)
        before = earlier.kind if earlier else ""
        is_around = before in ("put", "take", "leave") or (before == "gain" and bool(carriers))
        doubts = (
            "there" in fact.marks and before,
            earlier
            and earlier.verb == fact.verb
            and "passive" in fact.marks - earlier.marks
            and not fact.marks & {"more", "then"},
            "total" in fact.marks and verbs[fact.verb] > 1,
            fact.kind in _PARTING - {"take"} and carriers.intersection(fact.who),
            is_around and "partitive" in fact.marks and not fact.marks & {"owned", "of-rest"},
            fact.verb == "save" and earlier is not None and earlier.verb != "save",
        )
        if any(doubts):
            raise Refusal(f"cannot tell what '{fact.cue}' does to the count")
        if is_other and fact.kind in ("take", "gain"):
            carriers.update(fact.who)
        elif fact.to and not fact.to.is_name and not is_among(fact.to, holders):
            carriers |= {fact.to, Thing(fact.to.head)}
