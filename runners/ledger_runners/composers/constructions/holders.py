"""Whose count is asked for, and who else holds some of the same things."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger_runners.composers.constructions import selection
from ledger_runners.composers.constructions.working import Unbound, Working
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.lexicon import VERBS, WORDS, Act
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    THEY,
    WORLD,
    Fact,
    Mark,
    Role,
    Standing,
    Thing,
    is_among,
)

_ANYONE = (THEY, WORLD)


class Holder(NamedTuple):
    """`things` are asked about, and keep the item in `places`. `rivals` hold some too."""

    things: tuple[Thing, ...]
    places: tuple[Thing, ...]
    rivals: tuple[Thing, ...]
    asks_left: bool
    first: Fact  # the first fact that counts the holder's things

    @property
    def is_place(self) -> bool:
        """Whether it is no person, so that anyone may add to its count or take from it."""
        return not any(thing.is_person and thing != THEY for thing in self.things)

    def includes(self, thing: Thing | None) -> bool:
        """Whether what that thing holds is part of the count."""
        return is_among(thing, self.things) or is_among(thing, self.places)

    def is_rival(self, *things: Thing | None) -> bool:
        """Whether any of them holds things of their own."""
        return any(is_among(thing, self.rivals) for thing in things)

    def holds(self, state: Fact) -> bool:
        """Whether a stated count is this holder's."""
        inside = [is_among(thing, self.things) for thing in state.holders]
        if any(inside) and not all(inside):
            raise Unbound("cannot tell one person's share of what several have")
        if state.holders[0] in _ANYONE and not self.rivals:
            return True
        return any(inside) or (self.includes(state.place) and (self.is_place or not state.who))


def _distinct(things: Iterable[Thing | None]) -> tuple[Thing, ...]:
    return tuple(thing for thing in dict.fromkeys(things) if thing)


def holder_of(work: Working, query: Fact, facts: list[Fact]) -> Holder:
    """Raises `Unbound` if the query's holder is not among those whom the facts tell of."""
    facts = [fact for fact in facts if fact.standing is not Standing.PART] or facts
    things = _asked_for(work, query, facts)
    mine = [fact for fact in facts if any(is_among(who, things) for who in fact.holders)]
    places = _distinct(fact.place for fact in mine if fact.is_state and fact.who)
    asks_left = any(f.has(Mark.LEFT, Mark.STILL) for f in (query, work.question, *facts))
    return Holder(things, places, _rivals(facts, things + places), asks_left, (mine or facts)[0])


def _stocked(facts: list[Fact]) -> tuple[Thing, ...]:
    return _distinct(thing for fact in facts if fact.is_state for thing in fact.holders)


def _gainers(facts: list[Fact]) -> tuple[Thing, ...]:
    return _distinct(who for fact in filter(_starts_a_count, facts) for who in fact.who)


def _starts_a_count(fact: Fact) -> bool:
    is_gain = fact.act in (Act.GAIN, Act.MAKE) or fact.verb in VERBS["bringing"]
    return is_gain and not fact.has(Mark.PARTITIVE)


def _rivals(facts: list[Fact], mine: tuple[Thing, ...]) -> tuple[Thing, ...]:
    """Others who hold some, but for the people who keep theirs in the place asked about."""
    keepers = {who for f in facts if f.is_state and is_among(f.place, mine) for who in f.who}
    doers = {who for fact in facts for who in fact.who}
    receivers = (fact.to for fact in facts if fact.act is Act.GIVE and fact.to in doers)
    places = (fact.place for fact in facts if fact.is_state and fact.is_by(keepers))
    others = _distinct((*(_stocked(facts) or _gainers(facts)), *receivers, *places))
    return tuple(one for one in others if not is_among(one, (*mine, *keepers, *_ANYONE)))


def _asked_for(work: Working, query: Fact, facts: list[Fact]) -> tuple[Thing, ...]:
    asked, stocked = query.holders, _stocked(facts)
    if len(stocked) == 1 and asked[0].head in stocked[0].mods and not stocked[0].is_person:
        return (*asked, *stocked)  # what is in Mia's jar is Mia's
    actors = set(_distinct(t for f in facts for t in (*f.who, f.to, f.source, f.place)))
    known = {is_among(thing, actors - {THEY}) for thing in asked}
    if len(known) > 1:
        raise Unbound("nothing says how many one of them has")
    if all(known) and not selection.is_group(query, facts):
        return asked
    check = _check_everyone if asked[0] in _ANYONE else _check_other_name
    check(work, query, facts, _everyone(facts))
    return _everyone(facts)


def _everyone(facts: list[Fact]) -> tuple[Thing, ...]:
    stocked = _stocked(facts)
    if stocked and not any(thing.is_person for thing in stocked):
        return stocked
    holding = _distinct((*stocked, *_gainers(facts)))
    return holding or _distinct(who for fact in facts for who in fact.who) or (WORLD,)


def _check_everyone(
    work: Working, query: Fact, facts: list[Fact], everyone: tuple[Thing, ...]
) -> None:
    """ "They" and "there" take in everyone, unless the story has others in view."""
    named = {thing for thing in everyone if thing.is_name}
    if query.who == (THEY,):
        _check_they(named, set(everyone), set(work.story.group), facts)
    elif len(named) > 1 and not query.has(Mark.TOTAL) and not all(f.is_state for f in facts):
        raise Refusal("cannot tell whose count is asked for")


def _check_they(
    named: set[Thing], everyone: set[Thing], group: set[Thing], facts: list[Fact]
) -> None:
    receivers = {fact.to for fact in facts if fact.to and fact.to.is_person} - everyone
    is_short = bool(receivers) or (len(everyone) == 1 and bool(group))
    if named and (is_short or (group and not named <= group)):
        raise Refusal("cannot tell who 'they' are")


def _check_other_name(
    work: Working, query: Fact, facts: list[Fact], everyone: tuple[Thing, ...]
) -> None:
    """The question calls the holder something that no count does: "the farm", "the girls"."""
    asked = query.holders[0]
    if query.who and query.role is not Role.SUBJECT:
        selection.check_stands_for_all(work, query, set(everyone) - {WORLD})
    else:
        is_new = bool(asked.words - work.story.scene - WORDS["harmless"])
        is_elsewhere = any(asked.head in thing.words for f in work.facts for thing in f.holders)
        if (is_elsewhere and not any(f.compared for f in facts)) or (
            is_new and everyone != (WORLD,)
        ):
            raise Unbound(f"nothing says what is in the {asked.head}")
        work.doubts.add(Doubt.NEW_WORD if is_new else Doubt.LOOSE_HOLDER)
    is_one = asked.is_person or not all(fact.is_state for fact in facts)
    if len(everyone) > 1 and is_one and not query.has(Mark.PLURAL):
        raise Unbound(f"cannot tell which of them the {asked.head} is")
