"""Change and transfer: a holder's count over time, with any one unknown in it."""

from functools import reduce

from ledger_runners.composers.arithmetic.terms import Term, add, scale, subtract
from ledger_runners.composers.constructions import disguises, moments, selection
from ledger_runners.composers.constructions.effects import effect
from ledger_runners.composers.constructions.holders import Holder, holder_of
from ledger_runners.composers.constructions.standings import is_same_lot
from ledger_runners.composers.constructions.working import Construction, Unbound, Working, own
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.frames import Mood
from ledger_runners.composers.language.lexicon import VERBS, WORDS, Act
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    TIMES,
    Fact,
    Mark,
    Role,
    Slot,
    Standing,
    is_among,
)

Line = list[tuple[Fact, int]]  # the facts that bear on a count, each with its sign
_NEAREST = 8  # lots
_GUESSABLE = frozenset([Act.UNKNOWN, Act.DIVIDE, Act.OTHER, Act.TASK])


def held(work: Working, query: Fact, facts: list[Fact]) -> Term:
    """How many the query's holder has, at the moment that it asks about."""
    facts = selection.of_variety(work, query.item, own(facts))
    if not facts:
        raise Unbound(f"nothing counts {query.item.head}")
    holder = holder_of(work, query, facts)
    if len(holder.things) == 1 or not any(fact.act is Act.SCALE for fact in facts):
        return _count(work, query, facts, holder)
    each = []  # a doubling is of one person's count, so theirs are worked out apart
    for thing in holder.things:
        own_query = query.but(who=(thing,), role=Role.OBJECT)
        one = holder_of(work, own_query, facts)
        if len(one.things) > 1:
            raise Refusal("cannot tell whose count is scaled")
        each.append(_count(work, own_query, facts, one))
    return reduce(lambda total, count: add(total, count, "and"), each)


def _count(work: Working, query: Fact, facts: list[Fact], holder: Holder) -> Term:
    line = _line(work, query, facts, holder)
    if query.clause == work.question.clause:
        line = line[: moments.end_of(work, query, [fact for fact, _ in line])]
    return _run(work, line)


def _line(work: Working, query: Fact, facts: list[Fact], holder: Holder) -> Line:
    mine = set(_lots(work, query, facts, holder))
    line = []
    for fact in facts:
        if fact.role is Role.ASIDE:
            raise Unbound(f"cannot tell what the {fact.item.head} beside '{fact.cue}' do")
        if fact.standing is Standing.PART or not moments.has_happened(fact, query):
            sign = 0
        else:
            sign = int(fact in mine) if fact.is_state else _sign(work, fact, facts, holder)
        line.append((fact, sign))
    work.passed.update(fact.amount for fact, sign in line if not sign)
    line = [(fact, sign) for fact, sign in line if sign]
    disguises.check_history(line, holder)
    return line


def _lots(work: Working, query: Fact, facts: list[Fact], holder: Holder) -> list[Fact]:
    """The holder's stated counts that fit the query's qualifiers."""
    states = [fact for fact in facts if fact.is_state and holder.holds(fact)]
    unbound = TIMES | {Slot.ACT, Slot.FOR} if holder.asks_left else TIMES
    heads = {thing.head for thing in holder.things}
    tags = tuple(tag for tag in query.tags if tag.slot not in unbound and not tag.words & heads)
    if not tags:
        return states
    kept = selection.of_qualifiers(work, tags, states or facts)
    if len(kept) < len(states) < len(facts) or (not states and len(kept) < len(facts)):
        raise Refusal("cannot tell which lot a change concerns")
    return kept if states else []


def _sign(work: Working, fact: Fact, facts: list[Fact], holder: Holder) -> int:
    if fact.act is Act.SCALE:
        return _sign_of_scaling(fact, holder)
    if _is_mere_work(fact, holder) and not work.question.item.mods - WORDS["idle"]:
        return 0
    sign = effect(fact, holder)
    if sign is None and len(facts) < 6 and (sign := _guess(fact, holder)):
        work.doubts.add(Doubt.GUESSED_VERB)
    if sign is None:
        raise Refusal(f"cannot tell what '{fact.cue}' does to the count")
    return sign


def _sign_of_scaling(fact: Fact, holder: Holder) -> int:
    owners = (fact.source,) if fact.source else fact.who
    if owners != fact.who and (fact.is_by(holder.things) or holder.is_rival(*fact.who)):
        raise Refusal(f"cannot tell whose count '{fact.cue}' concerns")
    if len(owners) == 1 and is_among(owners[0], holder.things):
        return 1
    if len(owners) != 1 or not holder.is_rival(owners[0]):
        raise Refusal(f"cannot tell whose count '{fact.cue}' concerns")
    return 0


def _is_mere_work(fact: Fact, holder: Holder) -> bool:
    """Washing plates leaves their number alone. Writing words does not."""
    is_making = fact.verb in VERBS["authoring"] or fact.has(Mark.MORE)
    is_held = holder.first.is_state and (not holder.is_place or fact.verb in VERBS["perusing"])
    return fact.act is Act.TASK and is_held and not (holder.asks_left or is_making)


def _guess(fact: Fact, holder: Holder) -> int | None:
    """Where a count meets a verb of no known effect, "left" or "more" shows which way it goes."""
    is_open = fact.act in _GUESSABLE and fact.mood is Mood.ACTUAL and fact.is_firm
    if not is_open or holder.rivals or fact is holder.first:
        return None
    is_other = any(who.is_name for who in fact.who) and not fact.is_by(holder.things)
    if fact.has(Mark.MORE):
        return None if _may_be_going(fact, holder) or (is_other and not holder.is_place) else 1
    return -1 if holder.asks_left and fact.role is Role.OBJECT and not is_other else None


def _may_be_going(fact: Fact, holder: Holder) -> bool:
    return bool(fact.to) or holder.asks_left or fact.verb.partition("_")[2] in WORDS["outward"]


def _run(work: Working, line: Line) -> Term:
    """Add the line up, from its last restated count on."""
    line = _since_restated(work, line)
    if not line or not _can_open(*line[0], is_alone=len(line) == 1):
        raise Unbound("nothing says how many there were to begin with")
    (first, _), *others = line
    total, lots = first.amount, [first] if first.is_state else []
    for fact, sign in others:
        if fact.is_state:
            _check_new_lot(fact, lots[-_NEAREST:])
            lots.append(fact)
        work.constructions.add(Construction.COMBINE if fact.is_state else Construction.CHANGE)
        total = _apply(total, fact, sign)
    if Construction.CHANGE in work.constructions:
        work.constructions.discard(Construction.COMBINE)
    return total


def _can_open(fact: Fact, sign: int, is_alone: bool) -> bool:
    if fact.is_state:
        return True
    is_gift = fact.act is Act.GIVE and is_alone
    return sign > 0 and fact.act is not Act.SCALE and not fact.has(Mark.MORE) and not is_gift


def _check_new_lot(fact: Fact, lots: list[Fact]) -> None:
    if any(is_same_lot(lot, fact) for lot in lots) and not fact.has(Mark.MORE):
        raise Refusal("two counts of one thing, and nothing says how they relate")


def _apply(total: Term, fact: Fact, sign: int) -> Term:
    if fact.act is not Act.SCALE:
        return (add if sign > 0 else subtract)(total, fact.amount, fact.cue)
    if fact.per_size:
        total = scale(total, fact.per_size, fact.cue, "divide")
        total.is_whole = not fact.item.family
    if fact.per_size and fact.amount.value == 1:
        return total
    return scale(total, fact.amount, fact.cue)


def _since_restated(work: Working, line: Line) -> Line:
    restated = [at for at, (fact, _) in enumerate(line) if fact.standing is Standing.RESTATED]
    if not restated:
        return line
    point = line[restated[-1]][0]
    for fact, _ in line[: restated[-1]]:
        is_other_sort = point.item.mods - fact.item.mods and fact.item.mods
        if (
            is_other_sort
            or not point.item.counts(fact.item)
            or (fact.is_state and not is_same_lot(fact, point))
        ):
            raise Refusal("a later count covers only part of what is asked")
        work.passed.add(fact.amount)
    return line[restated[-1] :]


def tie_restated(work: Working, point: Fact, earlier: list[Fact]) -> None:
    """A restated count equals the count before it, with the changes between."""
    query = point.but(tags=(), marks=point.marks & {Mark.LEFT}, clause=0)
    facts = selection.of_variety(work, point.item, own(earlier))
    passed = set(work.passed)
    line = _line(work, query, facts, holder_of(work, query, facts)) if facts else []
    has_history = len({fact.is_state for fact, _ in line}) > 1
    if has_history or any(fact.is_vague for fact, _ in line):
        work.equations.append((_run(work, line), point.amount))
    work.passed = passed | work.passed - {fact.amount for fact, _ in line}
