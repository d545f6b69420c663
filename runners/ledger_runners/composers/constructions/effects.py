"""What one event does to one holder's count: add to it, take from it, or leave it alone.

Each function returns 1, -1 or 0, or None where the text allows more than one of them.
"""

from ledger_runners.composers.constructions import disguises
from ledger_runners.composers.constructions.holders import Holder
from ledger_runners.composers.language.lexicon import VERBS, WORDS, Act, same_verb
from ledger_runners.composers.story.facts import (
    CHANGES,
    LOSSES,
    THEY,
    Fact,
    Mark,
    Role,
    Slot,
    is_among,
)


def effect(fact: Fact, holder: Holder) -> int | None:
    """The sign of an event in the holder's count."""
    if fact.act is Act.SEE:
        return 0
    is_mine = _is_mine(fact, holder)
    if fact.act not in CHANGES or is_mine is None or disguises.may_be_elsewhere(fact, holder):
        return None
    if fact.role is Role.SUBJECT:
        return _of_moving(fact, holder, is_mine)
    if fact.act is Act.PUT:
        return _of_putting(fact, holder, is_mine)
    if not is_mine:
        return _of_another(fact, holder)
    return _of_own_loss(fact, holder) if fact.act in LOSSES else _of_own_gain(fact, holder)


def _is_mine(fact: Fact, holder: Holder) -> bool | None:
    inside = {is_among(who, holder.things) for who in fact.who}
    if fact.who == (THEY,) and inside == {False}:
        return None if holder.rivals else True
    return None if len(inside) > 1 else True in inside


def _of_own_loss(fact: Fact, holder: Holder) -> int | None:
    if holder.is_rival(fact.source) or (
        fact.to != fact.who[0] and is_among(fact.to, holder.things)
    ):
        return 0
    where = fact.to or fact.place
    owners = {thing.head for thing in holder.things}
    is_kept = where is not None and not where.is_person and bool(where.mods & owners)
    if (is_kept or is_among(where, holder.places)) and fact.verb not in VERBS["ingesting"]:
        return 1 if fact.has(Mark.MORE) else None  # "drops 3 more into her jar"
    disguises.check_loss(fact)
    return -1


def _of_own_gain(fact: Fact, holder: Holder) -> int | None:
    if is_among(fact.source, holder.things) and len(holder.things) > 1:
        return 0
    if fact.act is Act.TAKE:
        return _of_own_taking(fact, holder)
    is_drawn = fact.has(Mark.PARTITIVE) and not (fact.source or holder.rivals)
    if holder.includes(fact.source) or (is_drawn and fact.verb.partition("_")[2] != "back"):
        return None
    if (
        fact.verb in VERBS["harvesting"]
        and holder.places
        and not (fact.source or fact.has(Mark.MORE))
    ):
        return None
    if fact is not holder.first:
        disguises.check_gain(fact, holder)
    return 1


def _of_own_taking(fact: Fact, holder: Holder) -> int | None:
    if holder.is_rival(fact.source) or (fact.source and fact.source.is_person):
        return 1
    if holder.includes(fact.source) or (fact.verb in VERBS["removing"] and not fact.source):
        return -1
    if fact.verb in VERBS["removing"] or fact.to:
        return -1 if holder.asks_left or fact.has(Mark.OWN) else None
    is_fresh = fact.source or fact.has(Mark.MORE) or fact.verb in VERBS["obtaining"]
    return 1 if is_fresh and not holder.asks_left and not fact.item.is_money else None


def _of_another(fact: Fact, holder: Holder) -> int | None:
    """Someone else acts."""
    if holder.includes(fact.source):
        return -1
    if holder.includes(fact.to):
        return 1 if _is_handed_over(fact, holder) else None
    if holder.is_rival(*fact.who):
        return None if _may_receive(fact, holder) else _of_rival(fact)
    if holder.is_rival(fact.source) or (fact.has(Mark.OWN) and fact.act in LOSSES):
        return 0
    if holder.is_place:
        return (
            _of_visitor(fact, holder) if holder.includes(fact.place) or not holder.rivals else None
        )
    return _of_stranger(fact, holder)


def _is_handed_over(fact: Fact, holder: Holder) -> bool:
    """ "Tom gave her 3 of them" may be of her own things."""
    is_given = fact.act in (Act.GIVE, Act.GAIN, Act.MAKE) or fact.verb in VERBS["handing over"]
    return is_given and bool(holder.rivals or fact.has(Mark.OWN) or not fact.has(Mark.PARTITIVE))


def _may_receive(fact: Fact, holder: Holder) -> bool:
    """In "she gave 6 away, and her son got 4", the 4 may come from her."""
    is_received = same_verb(fact.verb, "get") and not fact.source
    return is_received and holder.asks_left and not any(who.is_name for who in fact.who)


def _of_rival(fact: Fact) -> int | None:
    """What a rival gives or takes, with no word of the other party, may be the holder's."""
    is_aimless = fact.act is Act.GIVE and not fact.to and fact.verb in VERBS["to someone"]
    is_taken = fact.act is Act.TAKE and not fact.source and fact.verb not in VERBS["removing"]
    return None if is_aimless or is_taken else 0


def _of_visitor(fact: Fact, holder: Holder) -> int | None:
    """Someone acts at the place that is asked about."""
    is_drawn = holder.asks_left or fact.has(Mark.PARTITIVE)
    if fact.act in LOSSES or fact.act is Act.TAKE:
        may_bring = fact.act is Act.GIVE or fact.verb in VERBS["either way"]
        return None if may_bring and not is_drawn else -1
    if fact.has(Mark.MORE) or fact.act is Act.MAKE:
        return None if is_drawn else 1
    return -1 if is_drawn and not fact.source and fact.verb not in VERBS["for oneself"] else None


def _of_stranger(fact: Fact, holder: Holder) -> int | None:
    """Someone who holds none acts, and the text does not say that it is on the holder's things."""
    if fact.act in (Act.TAKE, Act.CONSUME) or fact.has(Mark.PARTITIVE):
        return -1 if _is_drawn(fact, holder) and not (fact.source or holder.rivals) else None
    if fact.act is Act.GIVE and not fact.to:
        return 1 if fact.has(Mark.MORE) and not holder.rivals else None
    return 0 if _is_someone_else(fact, holder) and not _may_be_mine(fact, holder) else None


def _is_drawn(fact: Fact, holder: Holder) -> bool:
    if fact.act not in (Act.TAKE, Act.CONSUME):
        return fact.verb in VERBS["trading"] - VERBS["selling"]  # "Tom buys 3 of them"
    is_theirs = fact.has(Mark.PARTITIVE, Mark.ELIDED) or fact.verb in VERBS["obtaining"]
    return is_theirs or _is_unnamed(fact, holder)


def _may_be_mine(fact: Fact, holder: Holder) -> bool:
    is_traded = holder.asks_left and fact.verb in VERBS["trading"]
    return not holder.rivals and (fact.has(Mark.MORE) or is_traded or _may_receive(fact, holder))


def _is_unnamed(fact: Fact, holder: Holder) -> bool:
    if not any(who.is_person for who in fact.who):
        return True
    return holder.asks_left and (fact.act is Act.TAKE or not any(w.is_name for w in fact.who))


def _is_someone_else(fact: Fact, holder: Holder) -> bool:
    """ "The older boy" may be the holder under another name; "Tom" and "her brother" are not."""
    owners = {thing.head for thing in holder.things}
    return bool(fact.who) and all(who.is_name or who.mods & owners for who in fact.who)


def _of_moving(fact: Fact, holder: Holder, is_mine: bool) -> int | None:
    """The counted things are the subject: "3 flew away", "4 were eaten"."""
    if holder.includes(fact.to) and not fact.has(Mark.PARTITIVE):
        return 1
    if holder.includes(fact.source):
        return -1
    if holder.rivals and not holder.includes(fact.place):
        return 0 if holder.is_rival(fact.source, fact.place) else None
    if fact.act in LOSSES:
        return _of_going(fact, holder)
    if fact.act is Act.ARRIVE:
        return _of_arriving(fact, holder)
    return _of_being_handled(fact, holder, is_mine)


def _of_going(fact: Fact, holder: Holder) -> int | None:
    """ "3 were delivered" may be coming or going."""
    is_aimed = fact.source or fact.has(Mark.PARTITIVE) or holder.asks_left
    return -1 if is_aimed or fact.verb not in VERBS["either way"] else None


def _of_arriving(fact: Fact, holder: Holder) -> int | None:
    """Those who board a bus leave the stop, and planes that land leave the sky."""
    if fact.has(Mark.PARTITIVE):
        return None
    goals = fact.tagged(Slot.WHAT, Slot.IN, Slot.TO)
    known = holder.first.words.union(*(thing.words for thing in holder.things + holder.places))
    if (
        fact.has(Mark.MORE)
        or goals & known
        or fact is holder.first
        or fact.item.mods & WORDS["alive"]
    ):
        return 1
    return (
        None
        if goals - WORDS["stop"] - WORDS["ordinal"] or fact.verb in VERBS["changing state"]
        else 1
    )


def _of_being_handled(fact: Fact, holder: Holder, is_mine: bool) -> int | None:
    """ "3 were taken", "4 more were made", "5 were put in the jar" """
    if fact.act is Act.TAKE:
        return -1
    is_away = fact.act is Act.PUT and fact.place and not holder.includes(fact.place)
    is_away = is_away or (fact.act is Act.GAIN and fact.verb not in VERBS["for oneself"])
    if fact.has(Mark.MORE) or is_mine or not (is_away or fact.has(Mark.PARTITIVE)):
        return 1
    return -1 if holder.asks_left else None


def _of_putting(fact: Fact, holder: Holder, is_mine: bool) -> int | None:
    where = fact.to or fact.place
    if holder.includes(where):
        return None if fact.has(Mark.PARTITIVE) and not holder.is_place else 1
    if holder.includes(fact.source):
        return -1
    if not is_mine and holder.is_rival(where, *fact.who):
        return 0
    if _is_stocking(fact, holder, is_mine) or (
        fact is holder.first and fact.verb in VERBS["bringing"]
    ):
        return 1
    return _of_putting_away(fact, holder, is_mine)


def _of_putting_away(fact: Fact, holder: Holder, is_mine: bool) -> int | None:
    is_away = is_mine or (holder.is_place and fact.place and not holder.rivals)
    return -1 if is_away and holder.asks_left and not fact.has(Mark.MORE) else None


def _is_stocking(fact: Fact, holder: Holder, is_mine: bool) -> bool:
    """Planting trees adds to one's trees, and planting seeds takes from one's seeds."""
    where = fact.to or fact.place
    is_here = where is None or any(thing.head in where.mods for thing in holder.things)
    if not is_here or fact.has(Mark.PARTITIVE) or (holder.rivals and not is_mine):
        return False
    is_grown = fact.verb in VERBS["stocking"] and (holder.is_place or not is_mine)
    return (
        fact.has(Mark.MORE) or fact.verb in VERBS["adding"] or (is_grown and not holder.asks_left)
    )
