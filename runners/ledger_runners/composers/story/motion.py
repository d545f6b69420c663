"""Whether counted things come, go or stay: "3 birds flew away", "4 got on the bus"."""

from ledger_runners.composers.language.lexicon import VERB_KINDS
from ledger_runners.composers.story.facts import Fact

_OUTWARD = ("_away", "_off", "_out", "_home")
_INWARD = ("_in", "_on", "_over", "_along", "_back")


def orient(fact: Fact) -> None:
    """Settle the class of a verb whose subject is what is counted."""
    if fact.role != "subject":
        if fact.kind in ("arrive", "leave") and fact.role == "object":
            fact.kind = "unknown"
        elif fact.verb.endswith("_back") and fact.verb not in VERB_KINDS:
            fact.kind = "unknown"
        return
    if "passive" in fact.marks:
        return
    is_moving = fact.kind in ("move", "arrive", "leave") or fact.verb.startswith("get")
    if fact.verb.endswith(_OUTWARD) and fact.kind != "arrive":
        fact.kind = "leave"
    elif is_moving and fact.source and not fact.to and fact.kind != "arrive":
        fact.kind = "leave"
    elif fact.kind in ("arrive", "leave"):
        return
    elif fact.verb == "get" and fact.place or (is_moving and fact.verb.endswith(_INWARD)):
        fact.kind = "arrive"
    elif fact.kind in ("consume", "loss") and not any(tag.slot == "what" for tag in fact.tags):
        fact.kind = "leave" if fact.verb not in ("eat", "drink") else "act"
    elif "more" in fact.marks and fact.kind != "have":
        fact.kind = "arrive"
    elif fact.kind == "rest" or "ongoing" in fact.marks:
        fact.marks.add("posture")
        fact.kind = "have"
    elif fact.kind != "have":
        fact.kind = "act"
