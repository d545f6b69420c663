"""What one event does to one holder's count: add to it, take from it, or leave it alone."""

from typing import NamedTuple

from ledger_runners.composers.constructions import disguises
from ledger_runners.composers.constructions.selection import is_among
from ledger_runners.composers.language.lexicon import KINDS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import THEY, Fact, Thing

GAINS = frozenset(["gain", "make", "take", "arrive", "rise"])
LOSSES = frozenset(["loss", "consume", "give", "leave", "sink"])
_STOCKING = frozenset(["add", "plant", "stock", "deposit", "load", "install", "upload", "bring"])
_CHANGING_STATE = frozenset(["land", "hatch", "bloom", "sprout"])
_EITHER_WAY = frozenset(["return", "deliver", "ship", "send", "donate", "transfer", "order"])
_ALIVE = frozenset(["new", "baby", "young"])
_RECEIVERS = KINDS["animal"] | WORDS["body of people"]
_ONLY_FOR_ONESELF = frozenset(
    ["find", "win", "earn", "receive", "get", "score", "collect", "save", "inherit"]
)


class Holder(NamedTuple):
    """`things` are the holders asked about, `places` where they keep the item, and `rivals`
    everyone else known to hold some."""

    things: tuple[Thing, ...]
    places: tuple[Thing, ...]
    rivals: tuple[Thing, ...]
    asks_left: bool
    first: Fact  # the first fact that counts the item

    @property
    def is_place(self) -> bool:
        return not any(thing.is_person and thing != THEY for thing in self.things)

    def includes(self, thing: Thing | None) -> bool:
        return is_among(thing, self.things) or is_among(thing, self.places)


def effect(fact: Fact, holder: Holder) -> int:
    """1, -1 or 0. Raises a refusal where the text allows more than one of them."""
    kind = fact.kind
    if kind in ("see", "part"):
        return 0
    if kind not in GAINS | LOSSES | {"put"} or "several" in fact.marks:
        raise _unclear(fact)
    if (
        fact.role == "subject"
        and fact.kind not in LOSSES
        and "partitive" in fact.marks
        and fact.kind != "take"
        and not holder.asks_left
    ):
        raise _unclear(fact)  # "3 of them were found in the park" may only describe them
    inside = [is_among(who, holder.things) for who in fact.who]
    if any(inside) and not all(inside):
        raise _unclear(fact)
    is_mine = any(inside)
    if fact.who == (THEY,) and not is_mine:
        if holder.rivals:
            raise _unclear(fact)
        is_mine = True
    disguises.check_namesakes(fact, holder.first, holder.rivals)
    is_from_me, is_to_me = holder.includes(fact.source), holder.includes(fact.to)
    if fact.role == "subject":
        return _effect_of_moving(fact, holder, is_mine)
    if kind == "put":
        return _effect_of_putting(fact, holder, is_mine)
    if kind in LOSSES:
        if is_mine and fact.source and is_among(fact.source, holder.rivals):
            return 0
        where = fact.to or fact.place
        is_own = where is not None and not where.is_person and _names(where.mods, holder)
        is_kept = is_own or (where is not None and is_among(where, holder.places))
        if is_mine and is_kept and fact.kind != "consume" and fact.verb not in ("lose", "spend"):
            if where and where.head in WORDS["container"] | {"collection"} and "more" in fact.marks:
                return 1
            if where and (where.head not in _RECEIVERS or fact.verb not in ("give", "donate")):
                raise _unclear(fact)
        if is_mine:
            disguises.check_loss(fact)
        is_recalled = (
            "partitive" in fact.marks and not fact.marks & {"owned", "own"} and not holder.rivals
        )
        if is_to_me and not is_mine and is_recalled and holder.first.kind == "have":
            raise _unclear(fact)  # "Mia has 9. Tom gave her 4 of them"
        if is_mine or is_from_me or is_to_me:
            return is_to_me - (is_mine or is_from_me)
    elif is_mine:
        return _effect_of_getting(fact, holder, is_from_me)
    elif is_from_me:
        return -1
    elif is_to_me or any(tag.slot == "for" and _names(tag.words, holder) for tag in fact.tags):
        if (kind == "take" and fact.to) or fact.verb in ("buy", "get"):
            return 1
        raise _unclear(fact)
    return _effect_of_stranger(fact, holder)


def _unclear(fact: Fact) -> Refusal:
    return Refusal(f"cannot tell what '{fact.cue}' does to the count")


def _names(words: frozenset[str], holder: Holder) -> bool:
    return any(thing.head in words for thing in holder.things)


def _effect_of_getting(fact: Fact, holder: Holder, is_from_me: bool) -> int:
    if fact.source and is_among(fact.source, holder.things):
        return 0 if len(holder.things) > 1 else -1
    if fact.kind == "take":
        if is_from_me or (fact.verb != "take" and not fact.source and "_" in fact.verb):
            return -1
        if fact.verb in ("remove", "unload") and not is_among(fact.source, holder.rivals):
            return -1
        if holder.asks_left and fact.to and fact.to.is_person and not fact.source:
            return -1
        if holder.asks_left and "more" in fact.marks and not fact.source:
            raise _unclear(fact)
        if fact.to or not (fact.source or "more" in fact.marks or fact.verb in ("borrow", "steal")):
            raise _unclear(fact)
        if (
            fact.source
            and not fact.source.is_person
            and not is_among(fact.source, holder.rivals)
            and (fact.verb == "withdraw" or holder.asks_left)
        ):
            raise _unclear(fact)
    elif is_from_me or ("partitive" in fact.marks and not fact.source and not holder.rivals):
        raise _unclear(fact)
    if fact is not holder.first:
        disguises.check_gain(fact)
        is_figure = fact.item.head in KINDS["animal"] and not holder.first.item.mods
        if is_figure and fact.item.mods - _ALIVE:
            raise _unclear(fact)  # horses, then rocking horses
        if fact.item.head == "pound" and fact.item.stuff and not holder.first.item.stuff:
            raise _unclear(fact)  # pounds of money, then pounds of weight
    return 1


def _effect_of_moving(fact: Fact, holder: Holder, is_mine: bool) -> int:
    """The counted things are the subject: "3 flew away", "4 were eaten"."""
    where = fact.source or fact.to or fact.place
    if fact.kind in ("gain", "take") and "passive" in fact.marks:
        if "partitive" in fact.marks and not is_mine and fact.kind == "gain" and fact.stated:
            raise _unclear(fact)
        if is_mine or fact.verb in ("find", "collect", "receive"):
            return 1
        sign = -1 if fact.kind == "take" or holder.asks_left else 0
    else:
        sign = -1 if fact.kind in LOSSES else 1
    if fact.kind == "give" and holder.includes(fact.to):
        if "partitive" in fact.marks:
            raise _unclear(fact)
        return 1
    is_aimed = fact.source is not None or "partitive" in fact.marks or "_out" in fact.verb
    is_aimed |= fact.verb == "send" and fact.to is not None and holder.asks_left
    if fact.verb.partition("_")[0] in _EITHER_WAY and "passive" in fact.marks and not is_aimed:
        raise _unclear(fact)
    if fact.kind == "put" and where and not holder.includes(where) and "more" not in fact.marks:
        sign = -1 if holder.asks_left else 0
    if is_among(where, holder.rivals):
        if fact.source and holder.includes(fact.to):
            return 1
        if fact.to and holder.includes(fact.source):
            return -1
        if where is not fact.to or fact.kind == "arrive":
            return 0
    if not sign or (holder.rivals and not holder.includes(where)):
        raise _unclear(fact)
    if sign > 0 and holder.asks_left and "partitive" in fact.marks:
        raise _unclear(fact)
    if fact.kind == "arrive" and "more" not in fact.marks and _may_go_elsewhere(fact, holder):
        raise _unclear(fact)
    return sign


def _may_go_elsewhere(fact: Fact, holder: Holder) -> bool:
    """Those who board a bus leave the stop, and planes that land leave the sky."""
    goals = {word for tag in fact.tags if tag.slot in ("what", "in", "to") for word in tag.words}
    known = holder.first.words.union(*(thing.words for thing in holder.things + holder.places))
    if goals & known or fact is holder.first or "new" in fact.item.mods:
        return False
    return (
        bool(goals - {"stop", "station", "next", "first", "second"}) or fact.verb in _CHANGING_STATE
    )


def _effect_of_putting(fact: Fact, holder: Holder, is_mine: bool) -> int:
    where = fact.to or fact.place
    is_opening = fact.verb == "bring" or (holder.asks_left and "partitive" not in fact.marks)
    if is_opening and fact is holder.first and is_mine:
        return 1
    if (
        fact.verb == "bring"
        and not is_mine
        and is_among(fact.who[0] if fact.who else None, holder.rivals)
    ):
        return 0
    if holder.includes(where):
        if is_mine and "partitive" in fact.marks and not holder.is_place:
            raise _unclear(fact)
        return 1
    if holder.includes(fact.source):
        return -1
    if is_among(where, holder.rivals) and not is_mine:
        return 0
    if (
        holder.is_place
        and not holder.rivals
        and where
        and "more" not in fact.marks
        and holder.asks_left
        and not where.words & {w for t in holder.things for w in t.words}
    ):
        return -1
    is_stocking = fact.verb in _STOCKING and "partitive" not in fact.marks
    if is_mine and not holder.is_place and fact.verb not in ("add", "bring"):
        # Planting trees adds to one's trees, and planting seeds takes from one's seeds.
        is_stocking &= "more" in fact.marks
    is_own = where is not None and any(thing.head in where.mods for thing in holder.things)
    if is_mine and holder.asks_left and not (fact.verb == "add" or "more" in fact.marks):
        return -1
    if (
        (is_stocking or "more" in fact.marks)
        and (where is None or (is_own and not holder.places))
        and (is_mine or not holder.rivals)
    ):
        return 1
    raise _unclear(fact)


def _effect_of_stranger(fact: Fact, holder: Holder) -> int:
    """Someone else acts, and the text does not say that it is on this holder's things."""
    is_theirs = fact.source is None and "partitive" in fact.marks
    if "own" in fact.marks and fact.kind in LOSSES:
        return 0
    if (
        "maybe-own" in fact.marks
        and fact.kind in LOSSES
        and any(who.is_name for who in fact.who)
        and not any(is_among(who, holder.rivals) for who in fact.who)
    ):
        raise _unclear(fact)
    if any(is_among(who, holder.rivals) for who in fact.who):
        if fact.kind == "give" and not (fact.to or "_" in fact.verb or fact.verb == "donate"):
            raise _unclear(fact)
        if fact.kind == "take" and not fact.source:
            raise _unclear(fact)
        return 0
    if is_among(fact.source, holder.rivals) or (fact.source and fact.source.is_name):
        return 0
    if holder.rivals and (holder.is_place or is_theirs or fact.kind in ("take", "consume")):
        if holder.includes(fact.place) and fact.kind in ("consume", "take"):
            return -1
        raise _unclear(fact)
    is_named = any(who.is_person for who in fact.who)
    if holder.is_place:
        if fact.kind in LOSSES or fact.kind == "take":
            may_bring = fact.kind == "give" or fact.verb in ("drop", "release", "spill")
            is_keeper = holder.first.kind == "have" and fact.who == holder.first.who != ()
            if (fact.verb in _EITHER_WAY and not (is_keeper and holder.asks_left)) or (
                may_bring and ("more" in fact.marks or not (holder.asks_left or is_theirs))
            ):
                raise _unclear(fact)
            return -1
        if fact.kind in ("make", "rise") and not (holder.asks_left or is_theirs):
            return 1
        if (
            fact.kind == "gain"
            and (holder.asks_left or is_theirs)
            and not fact.source
            and fact.verb not in _ONLY_FOR_ONESELF
            and "more" not in fact.marks
        ):
            return -1
        if fact.kind == "gain" and "more" in fact.marks and not holder.asks_left:
            return 1
    elif fact.kind in ("take", "consume"):
        is_drawn = "elided" in fact.marks or not is_named
        is_drawn |= holder.asks_left and (
            fact.kind == "take" or not any(w.is_name for w in fact.who)
        )
        if is_theirs or (not fact.source and (is_drawn or fact.verb == "borrow")):
            return -1
    elif is_theirs:
        if fact.verb == "buy":
            return -1
    elif fact.kind in ("gain", "make") and is_named and "more" not in fact.marks:
        if not holder.asks_left or fact.verb != "buy" or fact.source:
            return 0
    elif (fact.kind == "loss" and is_named) or (fact.kind == "give" and fact.to):
        # "The older boy" may be the holder under another name.
        if all(who.is_name or who.mods & {t.head for t in holder.things} for who in fact.who):
            return 0
    elif fact.verb == "give" and "more" in fact.marks and not holder.rivals:
        return 1
    raise _unclear(fact)
