"""How each count stands to the others of the same thing: an echo, a part, a sum or a restating."""

from ledger_runners.composers.language.frames import Tense
from ledger_runners.composers.language.lexicon import WORDS, Act, act_of, are_opposite, same_verb
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    CHANGES,
    DATES,
    LOSSES,
    THEY,
    WORLD,
    Fact,
    Form,
    Mark,
    Role,
    Slot,
    Standing,
    is_among,
)

_NEAREST = 8  # facts
_LATER = (Mark.NOW, Mark.LEFT, Mark.END, Mark.STILL)
_DESCRIBING = frozenset(
    [Act.HAVE, Act.OTHER, Act.MEASURE, Act.SEE, Act.TASK, Act.UNKNOWN, Act.NEED]
)


def with_echoes(facts: list[Fact]) -> list[Fact]:
    """ "The 12 chairs" repeats an earlier number, and adds nothing to it."""
    seen = set()
    found = []
    for fact in facts:
        key = (fact.item.head, fact.amount.value) if fact.amount.op == "given" else None
        is_echo = key in seen and fact.has(Mark.DEFINITE) and not fact.per
        found.append(fact.but(standing=Standing.ECHO) if key and is_echo else fact)
        seen.add(key)
    return found


def with_standings(facts: list[Fact], question: Fact) -> list[Fact]:
    """Give each count its standing. Raises `Refusal` if it may come before or after a change."""
    found: list[Fact] = []
    counts: list[Fact] = []
    for fact in facts:
        if not fact.per and fact.standing is Standing.OWN:
            earlier = [
                other
                for other in counts[-_NEAREST:]
                if other.item.counts(fact.item) or fact.item.counts(other.item)
            ]
            fact = _placed(fact, earlier, question)
            counts.append(fact)
        found.append(fact)
    return _with_sum(found)


def _placed(fact: Fact, earlier: list[Fact], question: Fact) -> Fact:
    if fact.has(Mark.WHOLE):
        who = (fact.source,) if fact.source else fact.who
        return fact.but(
            verb="have",
            act=Act.HAVE,
            who=who,
            tags=(),
            to=None,
            source=None,
            place=None,
            role=Role.OBJECT if who else Role.SUBJECT,
        )
    earlier = [other for other in earlier if other.role is not Role.ASIDE]
    if not earlier or fact.role is Role.ASIDE:
        return fact
    if _goes_away(fact, earlier[0], question):
        return fact.but(act=Act.LEAVE)
    if _is_part(fact, earlier[0], question):
        return fact.but(standing=Standing.PART)
    if twin_of(fact, earlier):
        return fact.but(standing=Standing.ECHO)
    if fact.is_state and not fact.has(Mark.MORE) and _is_restated(fact, earlier, question):
        return fact.but(standing=Standing.RESTATED)
    return fact


def _goes_away(fact: Fact, whole: Fact, question: Fact) -> bool:
    """ "5 of them fly to a tree. How many are left?" """
    is_going = (
        fact.role is Role.SUBJECT
        and fact.act is Act.OTHER
        and act_of(fact.verb) is Act.MOVE
        and bool(fact.to or (fact.place and whole.place and not fact.place.is_same(whole.place)))
    )
    return is_going and question.has(Mark.LEFT, Mark.STILL)


def is_described(fact: Fact) -> bool:
    """Whether it is like "5 kittens are awake"."""
    return fact.verb == "be" and fact.role is Role.SUBJECT and bool(fact.tagged(Slot.WHAT))


def _is_part(fact: Fact, whole: Fact, question: Fact) -> bool:
    if (
        fact.has(*_LATER, Mark.MORE, Mark.TOTAL)
        or fact.compared
        or not whole.item.counts(fact.item)
    ):
        return False
    own = {*fact.words, fact.item.head} - whole.words - {whole.item.head}
    asked = {*question.words, question.item.head}
    is_whole_plain = not any(
        are_opposite(a, b) for a in asked | own for b in whole.words | {whole.item.head}
    )
    if is_whole_plain and any(are_opposite(a, b) for a in asked for b in own):
        return True
    is_describing = (
        fact.act in _DESCRIBING
        or fact.has(Mark.NOT)
        or (whole.has(Mark.WHOLE) and whole.clause == fact.clause)
    )
    if fact.role is not Role.SUBJECT or not is_describing:
        return False
    return _is_drawn(fact, whole)


def _is_drawn(fact: Fact, whole: Fact) -> bool:
    """Whether a subject is some of the whole, as against more things of the same sort."""
    if fact.has(Mark.PARTITIVE, Mark.NOT, Mark.OF_REST) or fact.form in (Form.REST, Form.FRACTION):
        return True
    is_parallel = (
        whole.role is Role.SUBJECT and whole.verb == fact.verb and not whole.has(Mark.THERE)
    )
    if fact.has(Mark.ELIDED) and not is_parallel:
        return True
    return is_described(fact) and not is_described(whole)


def twin_of(fact: Fact, earlier: list[Fact]) -> Fact | None:
    """In "Mia has 9. She has 4 more than Tom", both sentences speak of one count."""
    twins = [other for other in earlier if _are_twins(other, fact)]
    if twins and any(other.verb != fact.verb for other in earlier):
        raise Refusal("cannot tell which count a comparison restates")
    return twins[0] if twins else None


def _are_twins(first: Fact, second: Fact) -> bool:
    compared = [fact for fact in (first, second) if fact.than]
    if not compared or second.has(Mark.THEN, Mark.ALSO, Mark.MORE, *_LATER):
        return False
    if (first.who, first.verb, first.item.head) != (second.who, second.verb, second.item.head):
        return False
    if first.item != second.item and not second.has(Mark.ELIDED):
        return False
    tags = [{tag for tag in fact.tags if tag.slot is not Slot.EXTENT} for fact in (first, second)]
    return tags[0] == tags[1] or (
        not all(tags) and not any(f.than and f.than.tags for f in compared)
    )


def _is_restated(fact: Fact, earlier: list[Fact], question: Fact) -> bool:
    same = [lot for lot in earlier if lot.is_state and is_same_lot(lot, fact)]
    events = [other for other in earlier if _is_change(other) and _concerns(other, fact)]
    if fact.compared:
        if events and (not same or fact.has(*_LATER)):
            raise Refusal("cannot tell whether a comparison comes before or after a change")
        return False
    if same:
        return bool(events) or _is_later(same[0], fact)
    return (
        _follows_changes(fact, events, question) if events else _is_redated(fact, earlier, question)
    )


def _follows_changes(fact: Fact, events: list[Fact], question: Fact) -> bool:
    if fact.has(*_LATER, Mark.THEN, Mark.TOTAL):
        return True
    if fact.place or fact.has(Mark.ALSO) or fact.is_derived:
        return False
    if not (question.has(Mark.START) or any(f.is_vague or f.lead == "after" for f in events)):
        raise Refusal("cannot tell whether a count comes before or after a change")
    return True


def _is_redated(fact: Fact, earlier: list[Fact], question: Fact) -> bool:
    """ "It weighed 9 pounds in March and 28 in August. How many did it gain?" """
    first = earlier[0]
    is_pair = len(earlier) == 1 and first.is_state and first.who == fact.who != ()
    return (
        is_pair and question.act in CHANGES and bool(first.tagged(*DATES) and fact.tagged(*DATES))
    )


def _is_change(fact: Fact) -> bool:
    is_changing = fact.act in CHANGES or fact.act is Act.UNKNOWN or fact.is_vague
    return is_changing and not fact.is_state and not fact.is_wanted


def _is_later(first: Fact, fact: Fact) -> bool:
    is_now = (first.tense, fact.tense) == (Tense.PAST, Tense.PRESENT) or first.has(Mark.START)
    return (
        is_now
        or fact.has(*_LATER, Mark.THEN)
        or bool(fact.tagged(Slot.AFTER))
        or fact.lead == "after"
    )


def _concerns(event: Fact, state: Fact) -> bool:
    if event.item.is_other_sort(state.item):
        return False
    if not state.holders[0].is_person or event.role is Role.SUBJECT or state.holders == (THEY,):
        return state.has(*_LATER, Mark.THEN, Mark.TOTAL) or not state.place
    return any(is_among(party, state.holders) for party in (*event.who, event.to, event.source))


def is_same_lot(earlier: Fact, later: Fact) -> bool:
    """Whether two counts may be of the same things, so that adding them would count twice."""
    first, second = earlier.item, later.item
    if not (first.counts(second) or second.counts(first)) or first.is_other_sort(second):
        return False
    if earlier.clause == later.clause and (
        first != second or earlier.is_derived or later.is_derived
    ):
        return False
    if not _may_share_holder(earlier, later):
        return is_among(earlier.place, later.holders) or is_among(later.place, earlier.holders)
    if earlier.place and later.place and not earlier.place.is_same(later.place):
        return False
    return _is_later(earlier, later) or not _are_set_apart(earlier, later)


def _may_share_holder(earlier: Fact, later: Fact) -> bool:
    holders = (*earlier.holders, *later.holders)
    return (
        WORLD in holders
        or THEY in holders
        or any(is_among(t, later.holders) for t in earlier.holders)
    )


def _are_set_apart(earlier: Fact, later: Fact) -> bool:
    if earlier.has(Mark.POSTURE) and later.has(Mark.POSTURE) and earlier.verb != later.verb:
        return True
    if later.has(Mark.ALSO) and (earlier.is_derived or later.is_derived):
        return True
    where = [fact.tagged(Slot.IN, Slot.NEAR, Slot.OUTSIDE) for fact in (earlier, later)]
    if all(where) and where[0].isdisjoint(where[1]):
        return True
    slots = dict(earlier.tags)
    return any(slots.get(slot, words) != words for slot, words in later.tags)


def _with_sum(facts: list[Fact]) -> list[Fact]:
    """A count "in all", or of several people at once, is the sum of the counts that it covers."""
    counts = [fact for fact in facts if not fact.per and fact.standing is Standing.OWN]
    for fact in counts if len(counts) <= _NEAREST else ():
        others = [other for other in counts if other is not fact and fact.item.counts(other.item)]
        if others and all(_is_summed(other, fact) for other in others):
            return [f.but(standing=Standing.SUM) if f is fact else f for f in facts]
    return facts


def _is_summed(part: Fact, whole: Fact) -> bool:
    is_alike = same_verb(part.verb, whole.verb) or part.is_state == whole.is_state is True
    is_alike = is_alike or (
        part.clause < whole.clause and not {part.act, whole.act} & (LOSSES | {Act.PUT})
    )
    if not is_alike or part.has(Mark.TOTAL) or (part.has(Mark.MORE) and part.clause > whole.clause):
        return False
    if len(whole.who) > 1:
        return len(part.who) == 1 and part.who[0] in whole.who
    if any(who.is_name for who in whole.who) and part.who != whole.who:
        return False
    return whole.has(Mark.TOTAL) or _spans(whole, part)


def _spans(whole: Fact, part: Fact) -> bool:
    """A day takes in its morning, and a weekend its Saturday."""
    span, date = whole.tagged(*DATES) - {"this"}, part.tagged(*DATES) - {"this"}
    if not span or not date or whole.is_state or whole.who != part.who:
        return False
    if span == {"weekend"}:
        return date <= WORDS["weekend"]
    return span <= WORDS["present time"] and date <= WORDS["time of day"]
