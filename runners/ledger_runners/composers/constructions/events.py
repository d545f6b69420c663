"""How much was done: the sum of the events that the question describes."""

from ledger_runners.composers.arithmetic.terms import Term
from ledger_runners.composers.constructions import moments, selection
from ledger_runners.composers.constructions.working import Unbound, Working, own
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.frames import Mood
from ledger_runners.composers.language.lexicon import GENERAL_VERBS, VERBS, WORDS, Act, same_verb
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    GAINS,
    LOSSES,
    THEY,
    Fact,
    Mark,
    Role,
    Slot,
    Standing,
    Tag,
    is_among,
)
from ledger_runners.composers.story.prices import is_price

_FURTHER = (Mark.MORE, Mark.ALSO, Mark.THEN)
_OUTGOING = LOSSES | {Act.PUT, Act.TAKE, Act.DIVIDE, Act.MEASURE}


def total(work: Working, query: Fact, facts: list[Fact]) -> Term:
    """The sum of the facts that fit the query's verb, item, subject and qualifiers."""
    facts = [_as_received(f, query) for f in own(facts) if f.has(Mark.NOT) == query.has(Mark.NOT)]
    facts = _of_verb(work, query, facts)
    if not facts:
        raise Unbound(f"nothing says how many {query.item.head} anyone '{query.cue}'")
    facts = selection.of_subject(work, query, selection.of_variety(work, query.item, facts))
    facts = selection.of_qualifiers(work, query.tags, facts)
    if query.has(Mark.LEFT) or (query.has(Mark.STILL) and not query.is_state):
        raise Refusal("the question asks what is left, and nothing has gone")
    if query.mood in (Mood.ACTUAL, Mood.WOULD) and not query.has(Mark.NOT):
        _check_happened(query, facts)
    if len(facts) > 1:
        _check_distinct(query, facts)
    return work.total(facts)


def _check_happened(query: Fact, facts: list[Fact]) -> None:
    for fact in facts:
        if not moments.has_happened(fact, query):
            raise Refusal(f"cannot tell whether '{fact.cue}' has happened")


def _check_distinct(query: Fact, facts: list[Fact]) -> None:
    if query.has(Mark.START, Mark.EARLIER, Mark.THEN):
        raise Refusal("cannot tell which of the events is asked about")
    is_of_several = query.who or query.has(Mark.TOTAL)
    if not is_of_several and any(fact.is_vague for fact in facts):
        raise Refusal("cannot tell which side of a comparison is asked about")
    if len(set(map(is_price, facts))) > 1:
        raise Refusal("a price may be part of what was spent")
    firsts = {fact.clause: fact for fact in reversed(facts) if not fact.is_derived}
    if len({fact.role is Role.ASIDE and fact.prep for fact in firsts.values()}) > 1:
        raise Refusal("the numbers to be added play different parts")
    if any(_may_be_within(facts[0], fact) for fact in facts[1:]):
        raise Refusal("one count may be part of another")


def _may_be_within(first: Fact, fact: Fact) -> bool:
    if fact.has(Mark.PARTITIVE) and not first.has(Mark.PARTITIVE):
        return True
    if fact.clause == first.clause:
        return False
    if fact.has(Mark.TOTAL) or first.has(Mark.TOTAL):
        return True
    return not fact.has(*_FURTHER) and (_is_narrower(first, fact) or _takes_in(first, fact))


def _is_narrower(wide: Fact, fact: Fact) -> bool:
    is_sort = fact.item.mods > wide.item.mods or fact.item.head != wide.item.head
    return is_sort and wide.item.counts(fact.item) and not wide.tags and fact.who == wide.who


def _takes_in(wide: Fact, fact: Fact) -> bool:
    """A team's goals take in a player's, and this year's sales those of May."""
    is_body = any(who == THEY or who.head in WORDS["body of people"] for who in wide.who)
    if is_body and any(who.is_person and who != THEY for who in fact.who):
        return True
    span, date = wide.tagged(Slot.DATE, Slot.SPAN), fact.tagged(Slot.DATE, Slot.SPAN)
    is_shorter = bool(date) and date.isdisjoint(WORDS["long span"])
    return is_shorter and bool(span & WORDS["long span"]) and not span & WORDS["past time"]


def _as_received(fact: Fact, query: Fact) -> Fact:
    """ "Tom gave Mia 3" answers "how many did Mia get"."""
    if not (same_verb(query.verb, "get") and fact.act is Act.GIVE and is_among(fact.to, query.who)):
        return fact
    tags = [tag for tag in fact.tags if tag.slot is not Slot.TO]
    tags += [Tag(Slot.FROM, who.words) for who in fact.who]
    return fact.but(who=(fact.to,), verb="get", act=Act.GAIN, tags=tuple(tags), to=None)


def is_named(fact: Fact, verb: str) -> bool:
    """Whether this verb describes the fact."""
    return same_verb(fact.verb, verb) or verb in fact.also_verbs or verb in fact.tagged(Slot.ACT)


def _of_verb(work: Working, query: Fact, facts: list[Fact]) -> list[Fact]:
    general = GENERAL_VERBS.get(query.verb)
    verbs = {
        query.verb,
        *(query.tagged(Slot.ACT) if query.has(Mark.LISTED) and not query.has(Mark.TO_DO) else ()),
    }
    chosen = [f for f in facts if f.act is general or any(is_named(f, verb) for verb in verbs)]
    if not chosen:
        return _of_other_verb(work, query, facts)
    if len({fact.is_state for fact in chosen}) > 1:
        raise Refusal("cannot tell what is done from what is to be done")
    is_mixed = len({is_named(fact, query.verb) for fact in chosen}) > 1
    if is_mixed and general not in (Act.MOVE, None) and query.verb != "get":
        raise Refusal(f"cannot tell which of the deeds count as '{query.cue}'")
    others = set(facts) - set(chosen)
    work.passed.update(fact.amount for fact in others if _is_plainly_other(fact, query))
    return chosen


def _is_plainly_other(fact: Fact, query: Fact) -> bool:
    """Whether the fact's verb cannot be another word for the question's."""
    acts = {fact.act, query.act}
    if fact.role is Role.ASIDE or (Act.UNKNOWN in acts and not fact.is_state):
        return False
    if fact.is_state:
        return query.act not in (Act.ARRIVE, Act.OTHER) or fact.standing is Standing.RESTATED
    if len(acts) == 1:
        return not _may_be_same_deed(fact, query)
    is_spending = query.verb in VERBS["light"] | VERBS["paying"] and acts <= _OUTGOING
    return not (is_spending or (acts <= GAINS and fact.item.family))


def _may_be_same_deed(fact: Fact, query: Fact) -> bool:
    is_general = fact.verb in GENERAL_VERBS or fact.act in (Act.GIVE, Act.ARRIVE, Act.LEAVE)
    is_further = fact.has(Mark.MORE) or query.has(Mark.TOTAL) or fact.is_derived
    return is_general or is_further or fact.verb.partition("_")[0] == query.verb


def _of_other_verb(work: Working, query: Fact, facts: list[Fact]) -> list[Fact]:
    """The question has a verb of its own. It may stand for the story's, if they agree in kind."""
    if not facts or any(fact.standing is Standing.RESTATED for fact in facts):
        return []
    is_worked = len(facts) > 1 or facts[0].is_derived or facts[0].amount.op == "unknown"
    if not (_stands_for(work, query, facts) and (is_worked or query.is_state)):
        return []
    work.doubts.add(Doubt.LOOSE_VERB)
    return facts


def _stands_for(work: Working, query: Fact, facts: list[Fact]) -> bool:
    acts = {fact.act for fact in facts}
    if query.is_state:
        is_still = acts <= {Act.HAVE, Act.OTHER, Act.MOVE, Act.MEASURE}
        return is_still or (
            len(acts) == 1 and (query.verb == "be" or all(f.mood is Mood.NEED for f in facts))
        )
    is_rival = any(same_verb(fact.verb, query.verb) for fact in work.facts)
    if _pull_apart(acts | {query.act}) or (is_rival and query.act not in (Act.MEASURE, Act.OTHER)):
        return False
    if Act.HAVE in acts:
        return len(acts) == 1 and _describes_states(query, facts)
    is_light = query.verb in VERBS["light"] or query.verb in work.story.scene
    return acts == {query.act} - {Act.TASK, Act.OTHER} or (is_light and len(acts) == 1)


def _pull_apart(acts: set[Act]) -> bool:
    return bool(acts & GAINS - {Act.TAKE} and acts & LOSSES)


def _describes_states(query: Fact, facts: list[Fact]) -> bool:
    """ "How many did she see" or "how many came" may ask for what there is."""
    if any(fact.has(Mark.LEFT, Mark.NOW, Mark.START) for fact in facts):
        return False
    is_derived = all(fact.is_derived for fact in facts)
    return is_derived or query.act in (Act.REST, Act.SEE, Act.ARRIVE, Act.NEED, Act.MOVE)
