"""The stock on hand: what a rate multiplies, or a division shares out."""

from ledger_runners.composers.arithmetic.terms import Term, add, subtract
from ledger_runners.composers.constructions import holdings, selection
from ledger_runners.composers.constructions.standings import is_same_lot
from ledger_runners.composers.constructions.working import Construction, Working, own
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.frames import Mood
from ledger_runners.composers.language.lexicon import Act, same_verb
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    DATES,
    GAINS,
    LOSSES,
    Fact,
    Form,
    Mark,
    Role,
    Standing,
    Thing,
    is_among,
)

_WHICH = "cannot tell which of the counts a rate applies to"
_SET_ASIDE = frozenset([Act.TASK, Act.PUT, Act.TAKE, Act.KEEP, Act.OTHER, Act.UNKNOWN])


def stock(work: Working, facts: list[Fact], user: Fact) -> Term:
    """The number that these counts come to, for the rate or the question that needs it."""
    facts = [fact for fact in own(facts) if not _only_repeats(fact, facts)]
    if not facts:
        raise Refusal("a rate has nothing to apply to")
    if facts[-1].form is Form.REST or len(facts) == 1:
        if facts[-1].has(Mark.NOT):
            raise Refusal(f"no construction reads 'not' with '{facts[-1].cue}' here")
        return facts[-1].amount
    if any(fact.act is Act.SCALE or fact.stated for fact in facts):
        return _held_by_sharer(work, facts)
    facts = _singled_out(work, _of_holder(work, facts), user)
    _check_all_apply(work, facts, user)
    return _net(work, facts)


def _only_repeats(fact: Fact, facts: list[Fact]) -> bool:
    """ "She shares them" and "all of the figs" add nothing to the counts before them."""
    is_all = fact.stated is not None and fact.stated.op == "constant" and fact is not facts[0]
    return (is_all and fact.act not in LOSSES - {Act.GIVE}) or (
        fact.form is Form.BARE and len(facts) > 1
    )


def sharer(work: Working) -> Fact | None:
    """The clause in which somebody shares things out."""
    clauses = (*work.story.unnumbered, *work.story.facts)
    return next((f for f in clauses if f.act is Act.DIVIDE or f.has(Mark.EQUALLY)), None)


def is_shared_last(work: Working, facts: list[Fact]) -> bool:
    """Whether the story shares out what all these counts and changes have come to."""
    clause = sharer(work)
    return clause is not None and clause.clause > facts[-1].clause


def _held_by_sharer(work: Working, facts: list[Fact]) -> Term:
    """After fractions, comparisons or doublings, the stock is what the sharer holds."""
    clause = sharer(work)
    if clause is None or clause.clause < facts[-1].clause or not clause.who:
        raise Refusal(_WHICH)
    query = clause.but(item=Thing(facts[-1].item.head), act=Act.HAVE, role=Role.OBJECT, clause=0)
    return holdings.held(work, query.but(tags=(), marks=frozenset(), mood=Mood.ACTUAL), facts)


def asks_rest(work: Working) -> bool:
    """Whether a word says that the story goes on with what remains."""
    clauses = (work.question, *work.story.facts, *work.story.unnumbered)
    has_word = any(f.form is Form.REST or f.has(Mark.OF_REST, Mark.STILL) for f in clauses)
    return has_word or work.question.has(Mark.LEFT) or bool(work.question.compared)


def _of_holder(work: Working, facts: list[Fact]) -> list[Fact]:
    people = {
        fact.who
        for fact in facts
        if fact.who and (fact.act in GAINS or fact.is_state or fact.verb == facts[0].verb)
    }
    if len(people) < 2:
        return facts
    clause = sharer(work)
    if not any(is_among(one, work.question.who) for who in people for one in who):
        if clause and clause.who in people and len(clause.who) == 1 and clause.who[0].is_name:
            raise Refusal("cannot tell whose things are shared")
        return facts
    if len({fact.act for fact in facts}) > 1:
        raise Refusal("cannot tell whose things a rate applies to")
    return selection.of_subject(work, work.question, facts)


def _singled_out(work: Working, facts: list[Fact], user: Fact) -> list[Fact]:
    """In "puts the red pens in boxes" or "how many did it make today", only some counts apply."""
    speakers = [work.question, user, sharer(work) or user]
    spoken = {
        word for fact in speakers for word in (*fact.words, *(fact.per.mods if fact.per else ()))
    }
    labels = [fact.tagged(*DATES) | fact.item.mods for fact in facts]
    if any(who.head == fact.item.head for who in work.question.who for fact in facts):
        labels = [label | {fact.item.head} for fact, label in zip(facts, labels, strict=True)]
    telling = spoken & set().union(*labels) - set.intersection(*labels)
    if not telling or not all(labels):
        return facts
    if len({fact.verb for fact in facts}) > 1:
        raise Refusal(_WHICH)
    return work.pass_over(facts, [f for f, own in zip(facts, labels, strict=True) if own & telling])


def _check_all_apply(work: Working, facts: list[Fact], user: Fact) -> None:
    """A rate or a question that has the verb of a later count may be about that count alone."""
    if (
        asks_rest(work)
        or len({fact.verb for fact in facts}) == 1
        or any(f.has(Mark.NOT) for f in facts)
    ):
        return
    verbs = (user.verb, work.question.verb)
    later = [fact for fact in facts[1:] if not fact.is_state and fact.verb != facts[0].verb]
    if (
        any(same_verb(fact.verb, verb) for fact in later for verb in verbs)
        and work.question.mood is not Mood.CAN
    ):
        raise Refusal(_WHICH)
    if any(fact.act in LOSSES for fact in later) and not is_shared_last(work, facts):
        work.doubts.add(Doubt.NETTED_STOCK)


def _net(work: Working, facts: list[Fact]) -> Term:
    first, *others = facts
    total = first.amount
    for fact in others:
        if fact.has(Mark.TOTAL, Mark.LEFT) or fact.standing is Standing.RESTATED:
            raise Refusal("one count may be part of another")
        sign = _sign(work, first, fact)
        if (
            sign is None
            or (sign > 0 and first.has(Mark.TOTAL))
            or (sign < 0 and fact.has(Mark.MORE) and fact is others[0])
        ):
            raise Refusal(f"cannot tell what '{fact.cue}' does to the count")
        total = (add if sign > 0 else subtract)(total, fact.amount, fact.cue)
        work.constructions.add(Construction.COMBINE if sign > 0 else Construction.CHANGE)
    return total


def _sign(work: Working, first: Fact, fact: Fact) -> int | None:
    if fact.has(Mark.NOT) or (fact.has(Mark.ALREADY) and first.is_wanted):
        return None if first.has(Mark.NOT) else -1
    if (fact.role is Role.ASIDE) != (first.role is Role.ASIDE):
        return None
    if fact.standing is Standing.PART:
        return -1 if asks_rest(work) else None
    if (fact.verb, fact.is_wanted) == (first.verb, first.is_wanted) and not fact.has(
        Mark.PARTITIVE
    ):
        is_retold = fact.is_state and is_same_lot(first, fact) and not fact.has(Mark.MORE)
        return None if is_retold else 1
    return _sign_of_change(work, first, fact)


def _sign_of_change(work: Working, first: Fact, fact: Fact) -> int | None:
    if first.act in LOSSES:
        return None
    if fact.act is Act.GIVE and is_among(fact.to, first.who):
        return 1
    if fact.act is Act.GIVE and first.who and fact.who not in (first.who, ()):
        return None
    if fact.act in LOSSES or (fact.act in _SET_ASIDE and asks_rest(work)):
        return -1
    is_fresh = not fact.has(Mark.PARTITIVE) and (fact.who == first.who or not fact.source)
    return 1 if fact.act in GAINS - {Act.TAKE} and is_fresh and not first.is_wanted else None
