"""Time: which facts have happened, and how much of a history lies before the moment asked about."""

from itertools import pairwise

from ledger_runners.composers.constructions.working import Construction, Unbound, Working
from ledger_runners.composers.language.frames import Mood, Tense
from ledger_runners.composers.language.lexicon import (
    DAYS,
    EVENT_NOUNS,
    VERBS,
    WORDS,
    Act,
    same_verb,
)
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    DATES,
    THEY,
    TIMES,
    Fact,
    Mark,
    Role,
    Slot,
    Standing,
)

_LATE = (Mark.LEFT, Mark.END, Mark.TOTAL, Mark.THEN, Mark.NOW)
_UNPLACED = "cannot place the question's moment in the story"


def has_happened(fact: Fact, query: Fact) -> bool:
    """Whether an event counts at the time of the question. A plan counts only for the future."""
    if fact.has(Mark.NOT):
        if fact.has(Mark.PARTITIVE, Mark.ELIDED) or fact.role is not Role.OBJECT:
            raise Refusal(f"no construction reads 'not' with '{fact.cue}' here")
        return False
    looks_ahead = query.tense is Tense.FUTURE or query.mood is not Mood.ACTUAL
    return looks_ahead or query.act is Act.NEED or not _lies_ahead(fact) or _is_reached(fact, query)


def _is_reached(plan: Fact, query: Fact) -> bool:
    is_now = query.has(Mark.NOW) or "today" in query.tagged(*DATES)
    is_later = plan.mood is Mood.WISH or plan.tagged(*DATES) & WORDS["future time"]
    if is_later and query.is_state and (is_now or not (query.has(*_LATE) or query.tags)):
        return False
    if is_now or not query.tagged(*TIMES):
        raise Refusal(f"cannot tell whether '{plan.cue}' has happened")
    return True


def _lies_ahead(fact: Fact) -> bool:
    if fact.mood is Mood.ACTUAL:
        return fact.tense is Tense.FUTURE or "tomorrow" in fact.tagged(*DATES)
    was_done = fact.mood is Mood.NEED and fact.tense is Tense.PAST  # "had to throw 3 away"
    return not (fact.is_state or was_done or fact.lead == "if")


def end_of(work: Working, query: Fact, facts: list[Fact]) -> int:
    """How many facts of a holder's history lie before the moment that the question asks about."""
    if not facts:
        return 0
    if query.has(Mark.START):
        end = _at_start(query, facts)
    elif work.story.moment:
        end = _at_event(work, work.story.moment, facts)
    else:
        end = _at_date(work, query, facts)
    work.has_read_moment = True
    if end < len(facts):
        _check_order(facts if not query.has(Mark.START) else [])
        work.constructions.add(Construction.TIME_SCOPE)
        work.pass_over(facts, facts[:end])
    return end


def _changes(facts: list[Fact]) -> list[int]:
    return [at for at, fact in enumerate(facts) if not fact.is_state]


def _first_event(facts: list[Fact]) -> int:
    events = (n for n, f in enumerate(facts) if not f.is_state or f.standing is Standing.RESTATED)
    return next(events, len(facts))


def _at_start(query: Fact, facts: list[Fact]) -> int:
    if query.tagged(*TIMES) - WORDS["whole span"] - facts[0].words:
        raise Refusal("cannot tell which beginning is asked about")
    return _first_event(facts)


def _at_event(work: Working, moment: Fact, facts: list[Fact]) -> int:
    """ "before she gave any away", "after he buys the pens" """
    changes, is_before = _changes(facts), moment.lead == "before"
    if posed := [at for at in changes if facts[at].clause == moment.clause]:
        return posed[0] if is_before else len(facts)
    if named := _named_by(moment, facts):
        return named[0] if is_before else named[-1] + 1
    is_told = any(same_verb(fact.verb, moment.verb) for fact in work.facts if not fact.is_state)
    is_only = len(changes) <= 1 and moment.verb.partition("_")[0] in work.story.scene
    if is_told or not (is_only or (moment.verb in VERBS["ending"] and not is_before)):
        raise Refusal(_UNPLACED)
    return _first_event(facts) if is_before else len(facts)


def _named_by(moment: Fact, facts: list[Fact]) -> list[int]:
    named = [at for at in _changes(facts) if same_verb(facts[at].verb, moment.verb)]
    named = named or [at for at in _changes(facts) if moment.verb in facts[at].words]
    if len(named) > 1:
        told = {word for at in named for word in facts[at].words}
        if moment.words & WORDS["ordinal"] - told:
            raise Refusal(_UNPLACED)
        named = [at for at in named if moment.words & told - {moment.verb} <= facts[at].words]
    if named and named[-1] - named[0] >= len(named):
        raise Refusal("the question's moment fits several events")
    if named and len({facts[named[0]].who, moment.who} - {(), (THEY,)}) > 1:
        raise Refusal("the question's moment is someone else's doing")
    return named


def _at_date(work: Working, query: Fact, facts: list[Fact]) -> int:
    """ "before lunch", "on Monday", "at the end of the day" """
    words = query.tagged(*TIMES)
    if not words:
        return _at_last(query, facts)
    if words == {"today"} and not any(f.tagged(*DATES) & WORDS["future time"] for f in facts):
        return len(facts)
    if _first_event(facts) == len(facts):
        raise Unbound("the question dates a count that never changes")
    hits = [at for at, fact in enumerate(facts) if _is_dated(fact, words)]
    if any(
        facts[at].tagged(Slot.BEFORE, Slot.AFTER) & words - query.tagged(Slot.AFTER) for at in hits
    ):
        return _at_same_side(query, facts, hits)
    if query.tagged(Slot.BEFORE):
        return _before(work, words, facts, hits)
    return _on_or_after(work, query, facts, hits)


def _is_dated(fact: Fact, words: set[str]) -> bool:
    return words <= fact.words or any(EVENT_NOUNS.get(word) == fact.verb for word in words)


def _at_last(query: Fact, facts: list[Fact]) -> int:
    is_open = query.tense is Tense.PAST and not query.has(*_LATE)
    is_present = any(fact.is_state and fact.tense is Tense.PRESENT for fact in facts)
    if is_open and is_present and _first_event(facts) < len(facts):
        raise Refusal("cannot tell which moment is asked about")
    return len(facts)


def _at_same_side(query: Fact, facts: list[Fact], hits: list[int]) -> int:
    if (
        hits == [0]
        and facts[0].is_state
        and query.tagged(Slot.BEFORE) == facts[0].tagged(Slot.BEFORE)
    ):
        return 1
    raise Refusal(_UNPLACED)


def _before(work: Working, words: set[str], facts: list[Fact], hits: list[int]) -> int:
    changes = _changes(facts)
    hits = [at for at in hits if at in changes]
    if not hits and not (len(changes) == 1 and words <= work.story.scene):
        raise Refusal(_UNPLACED)
    return (hits or changes)[0]


def _on_or_after(work: Working, query: Fact, facts: list[Fact], hits: list[int]) -> int:
    words = query.tagged(*TIMES)
    is_after = query.has(Mark.END) or bool(query.tagged(Slot.AFTER))
    if query.has(Mark.END) and words <= WORDS["whole span"]:
        return len(facts)
    if hits:
        last, following = hits[-1], facts[hits[-1] + 1 : hits[-1] + 2]
        if all(fact.tagged(*TIMES) and (is_after or facts[last].is_state) for fact in following):
            return last + 1
    elif is_after and words <= work.story.scene - WORDS["ordinal"] | WORDS["whole span"]:
        return len(facts)
    raise Refusal(_UNPLACED)


def _check_order(facts: list[Fact]) -> None:
    """A moment in the middle can be found only if the events are told as they happened."""
    days = [DAYS.index(word) for fact in facts for word in fact.tagged(Slot.DATE) if word in DAYS]
    if days != sorted(days) or any(_goes_back(*pair) for pair in pairwise(facts)):
        raise Refusal("the events are not told in their order")


def _goes_back(before: Fact, fact: Fact) -> bool:
    is_past, was_past = (bool(f.tagged(*DATES) & WORDS["past time"]) for f in (fact, before))
    return fact.has(Mark.EARLIER) or (is_past and not was_past and not before.is_state)
