"""Quantities that only the question mentions: an untold start, an untold change, an untold part."""

from ledger_runners.composers.arithmetic.terms import Term, subtract, unknown
from ledger_runners.composers.constructions.working import Construction, Working
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.frames import Mood, Tense
from ledger_runners.composers.language.lexicon import WORDS, Act, are_opposite, same_verb
from ledger_runners.composers.story.facts import (
    CHANGES,
    GAINS,
    LOSSES,
    THEY,
    Fact,
    Form,
    Mark,
    Slot,
    Standing,
    counting,
    words_of,
)

_UNDIRECTED = frozenset([Act.UNKNOWN, Act.DIVIDE, Act.TASK, Act.OTHER, Act.PUT])
_DIRECTIONS = (GAINS | {Act.PUT}, LOSSES | {Act.TAKE})


def add_start(work: Working) -> None:
    """A question about the start, with no count given for it, makes that count an unknown."""
    question, moment = work.question, work.story.moment
    is_before = question.tagged(Slot.BEFORE) or (moment and moment.lead == "before")
    facts = counting(work.facts, question.item)
    point = next((fact for fact in facts if fact.standing is Standing.RESTATED), None)
    if point is None or not question.is_state or not (question.has(Mark.START) or is_before):
        return
    earlier = facts[: facts.index(point)]
    if not any(
        fact.is_state and (fact.who == point.who or not fact.who or not point.who)
        for fact in earlier
    ):
        start = point.but(amount=unknown(point.amount.noun), form=Form.SOME, clause=0, tags=())
        work.facts.insert(0, start.but(marks=frozenset([Mark.START]), standing=Standing.OWN))


def untold(work: Working) -> Term | None:
    """The change between two counts, or the part that a sum lacks, if the question can be it."""
    question = work.question
    counts = [fact for fact in work.facts if not fact.per and fact.item.counts(question.item)]
    points = [fact for fact in counts if fact.standing in (Standing.RESTATED, Standing.SUM)]
    points = [fact for fact in points if fact.who == question.who] or points
    point = points[-1] if points else None
    if point is None or question.has(Mark.NOT, Mark.LEFT) or question.mood is not Mood.ACTUAL:
        return None
    facts = counting(work.facts, point.item)
    if point.standing is Standing.SUM:
        return _untold_part(work, point, facts)
    return _untold_change(work, point, facts)


def _insert(work: Working, point: Fact, doubt: Doubt) -> Term:
    question = work.question
    fact = question.but(amount=unknown(question.amount.noun), form=Form.SOME, compared="")
    marks = question.marks & {Mark.PASSIVE, Mark.MORE}
    work.facts.insert(
        work.facts.index(point), fact.but(marks=marks, clause=point.clause, tense=Tense.PAST)
    )
    work.doubts.add(doubt)
    work.has_read_moment = True
    return fact.amount


def _own_words(work: Working) -> set[str]:
    question = work.question
    return (question.words | {question.item.head}) - {question.verb, "they"} - WORDS["harmless"]


def _untold_part(work: Working, total: Fact, facts: list[Fact]) -> Term | None:
    parts = [fact for fact in facts if fact is not total]
    told = words_of(parts) | {fact.item.head for fact in parts}
    wanted = _own_words(work) - total.words - {total.item.head}
    new = wanted - work.story.scene - WORDS["ordinal"] - WORDS["time"]
    if any(not any(are_opposite(word, other) for other in told) for word in new):
        return None
    is_alike = same_verb(work.question.verb, total.verb) or work.question.act is total.act
    if not is_alike or any(fact.is_vague for fact in parts) or not _own_words(work) - told:
        return None
    return _insert(work, total, Doubt.IMPLIED_PART)


def _untold_change(work: Working, point: Fact, facts: list[Fact]) -> Term | None:
    question = work.question
    if question.act not in CHANGES or _own_words(work) - work.story.scene - WORDS["time"]:
        return None
    if vague := [fact for fact in facts if fact.is_vague]:
        is_alike = any({vague[0].act, question.act} <= acts for acts in _DIRECTIONS)
        is_theirs = len({vague[0].who, question.who} - {()}) < 2
        return vague[0].amount if len(vague) == 1 and is_alike and is_theirs else None
    asked = question.tagged(*Slot)
    if any(asked and asked | {question.verb} <= fact.words for fact in facts):
        return None  # the event is told, so there is no gap to fill
    return _insert(work, point, Doubt.IMPLIED_EVENT)


def plain_gap(work: Working) -> Term | None:
    """Between two counts and nothing else, a verb of no known effect did what the counts show."""
    question, facts = work.question, counting(work.facts, work.question.item)
    counts = [fact for fact in facts if not (fact.is_vague and same_verb(fact.verb, question.verb))]
    if question.act not in _UNDIRECTED or question.has(Mark.NOT, Mark.LEFT) or len(counts) != 2:
        return None
    if not _are_before_and_after(question, *counts) or _own_words(work) - work.story.scene:
        return None
    work.facts.remove(counts[1])
    work.passed.update(fact.amount for fact in facts)
    work.doubts.add(Doubt.GUESSED_VERB)
    work.constructions.add(Construction.CHANGE)
    work.has_read_moment = True
    more, less = sorted((fact.amount for fact in counts), key=lambda term: -term.value)
    return subtract(more, less, question.cue)


def _are_before_and_after(question: Fact, first: Fact, last: Fact) -> bool:
    is_one_holder = len({first.who, last.who, question.who} - {(), (THEY,)}) < 2
    are_counts = first.form is last.form is Form.NUMBER and first.act not in LOSSES
    is_restated = last.standing is Standing.RESTATED and last.item.mods <= first.item.mods
    return is_one_holder and are_counts and is_restated
