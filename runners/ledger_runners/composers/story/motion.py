"""Whether counted things come, go or stay: "3 birds flew away", "4 got on the bus"."""

from ledger_runners.composers.language.lexicon import VERB_KINDS
from ledger_runners.composers.story.facts import Fact, Thing

_OUTWARD = ("_away", "_off", "_out", "_home")
_INWARD = ("_in", "_on", "_over", "_along", "_back")


def orient(fact: Fact) -> None:
    """Settle the class of a verb whose subject is what is counted."""
    if fact.verb == "remain":
        fact.marks.add("left")
    if fact.verb == "store" and fact.role == "object" and not any(w.is_person for w in fact.who):
        fact.kind = "have"
    if fact.verb in ("keep", "stay") and ("asked" in fact.marks or fact.verb == "keep"):
        fact.kind = "have"
        if "asked" in fact.marks or not fact.place:
            fact.marks.add("left")
    elif fact.role != "subject":
        if "passive" in fact.marks and fact.role == "object" and fact.receiver:
            _receive(fact, fact.receiver)
        elif fact.verb in ("bring", "bring_in") and fact.who and fact.who[0].is_person:
            fact.kind = "give" if fact.to and fact.to.is_person else fact.kind
        elif fact.verb == "share" and fact.to and not fact.per and "equally" not in fact.marks:
            fact.kind = "give" if fact.to.is_name else fact.kind
        elif fact.verb == "take" and fact.who and not fact.who[0].is_person and not fact.source:
            if fact.per or fact.who[0].head == "" or fact.item.family in ("time", "calendar"):
                fact.kind = "measure"
        elif fact.verb == "weigh" or (
            fact.verb == "carry"
            and ("ongoing" in fact.marks or (fact.cue == "carries" and not fact.per))
        ):
            fact.kind = "have"
        elif fact.verb == "take" and fact.item.head in ("picture", "shot", "step"):
            fact.kind = "make"
        elif fact.verb in ("cut", "cut_out") and fact.item.family and "into" not in fact.marks:
            fact.kind = "consume"
        if fact.kind in ("arrive", "leave") and fact.role == "object":
            fact.kind = "unknown"
        elif fact.kind == "move" and fact.item.family:
            fact.verb = fact.verb.partition("_")[0]  # "walked 2 miles back"
        elif fact.verb.endswith("_back") and fact.verb not in VERB_KINDS:
            fact.kind = "unknown"
        return
    if "asked" in fact.marks and fact.cue in ("sold", "made", "collected", "picked", "baked"):
        fact.marks |= set() if fact.item.is_person else {"passive"}  # "the number of pies sold"
    if "passive" in fact.marks or ("left" in fact.marks and fact.kind == "have"):
        return
    if fact.verb == "get" and (fact.source or fact.place):
        fact.verb = "get_off" if fact.source else "get_on"
    is_moving = fact.kind in ("move", "arrive", "leave") or fact.verb.startswith("get")
    if (fact.verb.endswith(_OUTWARD) and fact.kind != "arrive") or (
        is_moving and fact.source and not fact.to and fact.kind != "arrive"
    ):
        fact.kind = "leave"
    elif fact.kind in ("arrive", "leave"):
        return
    elif is_moving and fact.verb.endswith(_INWARD):
        fact.kind = "arrive"
    elif fact.kind in ("consume", "loss") and not any(tag.slot == "what" for tag in fact.tags):
        fact.kind = "leave" if fact.verb not in ("eat", "drink") else "act"
    elif (
        ("more" in fact.marks or fact.compared == "more") and fact.kind != "have" and not fact.than
    ):
        fact.kind = "arrive"
    elif fact.kind == "rest" or "ongoing" in fact.marks:
        fact.marks.add("posture")
        fact.kind = "have"
    elif fact.kind != "have":
        fact.kind = "act"


def _receive(fact: Fact, receiver: Thing) -> None:
    """ "Mia was given 3 by Tom" """
    if fact.kind != "give" and fact.verb != "pay":
        fact.kind = "unknown"
        return
    fact.source = fact.who[0] if "by" in fact.marks else fact.source
    fact.who, fact.kind = (receiver,), "gain"
    fact.marks = fact.marks - {"passive"} | {f"verb-{fact.verb}", "verb-earn", "verb-make"}
    fact.verb = "get"
