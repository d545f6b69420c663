"""Clauses and nouns with no number may still bear on the answer, and then there is none."""

from ledger_runners.composers.arithmetic.terms import walk
from ledger_runners.composers.constructions.units import is_convertible
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.frames import Tense
from ledger_runners.composers.language.lexicon import KINDS, VERBS, WORDS, Act, same_verb
from ledger_runners.composers.review.reading import Solved
from ledger_runners.composers.story import facts
from ledger_runners.composers.story.facts import THEY, Fact, Form, Mark, Slot, Standing

_GOING = facts.LOSSES - {Act.GIVE} | {Act.TAKE}
_CHANGING = facts.CHANGES - {Act.ARRIVE, Act.LEAVE} | {Act.UNKNOWN, Act.DIVIDE}


def later_clauses(reading: Solved) -> list[Fact]:
    """The clauses with no number that follow the first count, and do not just share it out."""
    first = min(fact.clause for fact in (*reading.used, *reading.skipped, reading.question))
    later = [clause for clause in reading.story.unnumbered if clause.clause > first]
    return [c for c in later if not (_shares_out(reading, c) or c.has(Mark.EQUALLY, Mark.MOST))]


def _shares_out(reading: Solved, clause: Fact) -> bool:
    return clause.act is Act.DIVIDE and (reading.is_divided or not clause.to)


def has_uncounted_item(reading: Solved) -> bool:
    """ "4 cakes and a pie" """
    places = {(fact.clause, fact.segment) for fact in reading.used}
    ones = {(f.clause, f.segment) for f in reading.story.mentions if f.form is Form.ONE}
    return any(clause in dict(places) for clause, _ in ones - places)


def uncounted_change(reading: Solved) -> str | None:
    """The guard on clauses with no number."""
    for clause in later_clauses(reading):
        if _hides_step(reading, clause) or not _is_idle(reading, clause):
            return f"'{clause.cue}' has no number, and may change the answer"
    for clause in reading.story.unnumbered:
        if _is_another_occasion(reading, clause):
            return f"'{clause.cue}' has no number for one of the times that are told of"
    is_open = reading.is_divided or reading.question.item.head in KINDS
    if is_open and has_uncounted_item(reading):
        return "something with no number is listed beside what is counted"
    return None


def _is_another_occasion(reading: Solved, clause: Fact) -> bool:
    """ "She swam on Monday", before "she swam 3 laps on Tuesday and 4 on Friday"."""
    dates = clause.tagged(*facts.DATES) - facts.words_of(reading.story.facts)
    if not dates or clause.has(Mark.NOT) or reading.question.tagged(*facts.DATES):
        return False
    return all(f.verb == clause.verb and f.tagged(*facts.DATES) for f in reading.used)


def _hides_step(reading: Solved, clause: Fact) -> bool:
    if reading.question.is_state and clause.act is Act.MOVE:
        return False
    is_repeated = clause.per or clause.has(Mark.AGAIN, Mark.BACK) or clause.tagged(Slot.SPAN)
    is_step = clause.act is Act.SCALE or clause.verb in VERBS["repeating"] | VERBS["undoing"]
    return bool(is_repeated) or is_step


def _is_idle(reading: Solved, clause: Fact) -> bool:
    told = reading.work.facts
    if clause.has(Mark.NOT):
        return clause.lead != "if" and clause.verb not in facts.words_of(told)
    is_reporting = any((f.clause - 1, f.lead) == (clause.clause, "that") for f in told)
    if clause.is_wanted or is_reporting or _is_measured(reading, clause):
        return True
    if reading.is_divided:
        return clause.act not in _GOING or same_verb(clause.verb, reading.question.verb)
    return not (_brings_someone(reading, clause) or _may_count(reading, clause))


def _is_measured(reading: Solved, clause: Fact) -> bool:
    """Whether the clause is the change that the counts around it measure."""
    if reading.work.doubts & {Doubt.IMPLIED_EVENT, Doubt.GUESSED_VERB}:
        return True
    restated = [f.clause for f in reading.work.facts if f.standing is Standing.RESTATED]
    return max(restated, default=-1) >= clause.clause - 1 and not reading.question.has(Mark.START)


def _brings_someone(reading: Solved, clause: Fact) -> bool:
    if clause.act in (Act.ARRIVE, Act.LEAVE):
        return any(f.item.is_person or f.item.head in KINDS["animal"] for f in reading.used)
    parties = {party for fact in reading.work.facts for party in (*fact.who, fact.to, fact.source)}
    return reading.question.who == (THEY,) and any(w.is_name for w in set(clause.who) - parties)


def _may_count(reading: Solved, clause: Fact) -> bool:
    question = reading.question
    if question.is_state:
        is_changing = clause.act in _CHANGING
        is_work = clause.act is Act.TASK and question.has(Mark.LEFT)
        return is_changing or is_work or clause.has(Mark.ALSO)
    verbs = {question.verb, *(f.verb for f in reading.used if not (f.per or f.is_state))}
    is_alike = clause.verb in verbs or clause.act is question.act
    return (is_alike and clause.lead != "if") or (clause.act is Act.GAIN and question.item.is_money)


def missing_number(reading: Solved) -> str | None:
    """The guard on "some roses" or "cups of milk", where roses or cups count towards the answer."""
    settled = {*reading.solution.unknowns, *walk(reading.work.passed)}
    for fact in (*reading.story.facts, *reading.story.mentions):
        if fact.is_vague and fact.amount not in settled and _needs_number(reading, fact):
            return f"nothing says how many {fact.item.head} '{fact.cue}' concerns"
    counted = {fact.item for fact in reading.used if fact.item.is_time and not fact.per}
    counted -= {fact.per for fact in reading.used}
    if any(c.per in counted and not c.has(Mark.EQUALLY) for c in reading.story.unnumbered):
        return "something is done each time, with no number given"
    return None


def _needs_number(reading: Solved, fact: Fact) -> bool:
    if fact.form is Form.SOME and (fact.words & WORDS["spoiled"] or fact.has(Mark.IN_QUESTION)):
        return True
    if fact.has(Mark.DEFINITE, Mark.EQUALLY, Mark.NOT, Mark.MOST):
        return False
    if _is_several_units(reading, fact):
        return True
    if not any(one.counts(fact.item) or is_convertible(fact.item, one) for one in reading.things):
        return False
    is_told_alike = any(_is_in_a_row(fact, other) for other in reading.used)
    return bool(fact.per) or is_told_alike or _moves_the_stock(reading, fact)


def _is_several_units(reading: Solved, fact: Fact) -> bool:
    """The pies of "buys pies; a pie has 8 slices", where those 8 were taken just once."""
    units = {f.unit_of.head for f in reading.used if f.unit_of and not f.per}
    return fact.item.head in units


def _moves_the_stock(reading: Solved, fact: Fact) -> bool:
    """A change with no number, where the answer rests on how many there were."""
    if fact.act not in facts.CHANGES:
        return False
    if reading.question.is_state and not reading.is_divided:
        return fact.lead == "if" or (reading.question.has(Mark.START) and fact.tense is Tense.PAST)
    counts = [
        other for other in reading.used if other.item.head == fact.item.head and not other.per
    ]
    return reading.is_divided and bool(counts) and counts[0].has(Mark.MORE, Mark.PARTITIVE)


def _is_in_a_row(fact: Fact, counted: Fact) -> bool:
    """Whether it is told like a count that is used. A first clause may only set the topic."""
    if fact.clause == counted.clause:
        return fact.role is counted.role
    is_same_item = fact.item.head == counted.item.head or is_convertible(fact.item, counted.item)
    if counted.per or fact.verb != counted.verb or not is_same_item:
        return fact.clause > counted.clause and fact.is_state
    is_others = not set(counted.who) <= set(fact.who) and THEY not in (*counted.who, *fact.who)
    is_set_apart = bool(fact.tagged(*facts.DATES) - counted.words) or fact.clause > counted.clause
    return is_others or is_set_apart
