"""Guards. Each gives the reason why a solved reading is unsound, or nothing if it finds none."""

from collections.abc import Callable
from itertools import islice, pairwise

from ledger_runners.composers.arithmetic.terms import walk
from ledger_runners.composers.constructions.working import Construction
from ledger_runners.composers.language import lexicon
from ledger_runners.composers.language.frames import Mood
from ledger_runners.composers.language.lexicon import VERBS, WORDS, Act
from ledger_runners.composers.review import skips, unnumbered
from ledger_runners.composers.review.reading import Solved, is_bare_holding
from ledger_runners.composers.story.facts import (
    DATES,
    LOSSES,
    THEY,
    Fact,
    Form,
    Mark,
    Slot,
    Standing,
    words_of,
)


def _odd_value(reading: Solved) -> str | None:
    value, item = reading.solution.value, reading.question.item
    if not value and reading.work.constructions - {Construction.CHANGE}:
        return "an answer of nothing is more likely a misreading"
    is_round = not (1000 if reading.steps < 2 or item.is_money else 1) % value.denominator
    broken = [fact for fact in reading.used if fact.amount.value.denominator > 1]
    if any(fact.item.is_person for fact in broken):
        return "the number of people is not whole"
    if not (is_round or broken or (item.family and any(fact.stated for fact in reading.used))):
        return "whole numbers that give no round answer are more likely a misreading"
    return None


def _stranger(reading: Solved) -> str | None:
    """Someone whom only the question names, in a story that is about somebody else."""
    question, story = reading.question, reading.story
    clauses = [f for f in (*story.facts, *story.unnumbered) if not f.has(Mark.IN_QUESTION)]
    actors = [who for fact in clauses for who in fact.who]
    for thing in filter(None, (*question.who, question.to, question.source)):
        if thing.head in story.scene or thing.head in WORDS["anybody"] or not thing.head:
            continue
        if any((who.is_person or not thing.is_name) and not thing.counts(who) for who in actors):
            return f"nothing is said of '{thing.head}'"
    return None


def _wrong_moment(reading: Solved) -> str | None:
    question, moment = reading.question, reading.story.moment
    is_before = moment is not None and moment.lead == "before"
    is_new = moment is not None and moment.verb.partition("_")[0] not in reading.story.scene
    if (is_before or is_new) and not (reading.work.has_read_moment or reading.is_divided):
        return "cannot place the question's moment in the story"
    is_late = not reading.steps and any(f.has(Mark.NOW, Mark.LEFT) for f in reading.used)
    if is_late and (is_before or question.has(Mark.START)):
        return "the question asks about an earlier moment than the count is of"
    return None


def _unbound_question(reading: Solved) -> str | None:
    """Each of these words of a question is read by some constructions, and by no others."""
    built, divides = reading.work.constructions, reading.is_divided
    is_read = dict.fromkeys([Mark.AGAIN, Mark.EACH], False)
    is_read |= dict.fromkeys([Mark.LEAST, Mark.MOST], divides)
    is_read[Mark.OF_REST] = "subtract" in (step.term.op for step in reading.solution.steps)
    is_read[Mark.BACK] = Construction.MONEY in built
    is_read[Mark.MORE] = divides or Construction.GOAL in built
    if unread := [mark for mark in reading.question.marks if not is_read.get(mark, True)]:
        return f"the question's '{min(unread)}' is not bound"
    spans = [f for f in reading.story.facts if f.has(Mark.IN_QUESTION) and f.item.is_time]
    question = reading.question
    tags = (*question.tags, *(question.than.tags if question.than else ()))
    asked = {word for tag in tags if tag.slot is Slot.SPAN for word in tag.words}
    if asked - words_of(reading.used) or set(spans) - {*reading.used, *reading.skipped}:
        return "the question's span of time is not bound"
    return None


def _nothing_gone(reading: Solved) -> str | None:
    """A question about what is left, where nothing is lost, has most likely missed a loss."""
    if not reading.question.has(Mark.LEFT, Mark.STILL) or reading.is_divided:
        return None
    has_gone = any(f.act in LOSSES or f.has(Mark.LEFT, Mark.STILL) for f in reading.used)
    subtractions = sum(step.term.op == "subtract" for step in reading.solution.steps)
    if has_gone or subtractions > bool(reading.question.compared):
        return None
    is_others = not reading.steps and any(
        f.act in LOSSES and f.has(Mark.OWN) for f in reading.skipped
    )
    is_bare = is_others or all(map(is_bare_holding, reading.story.facts))
    return None if is_bare else "the question asks what is left, and nothing has gone"


def _unshared(reading: Solved) -> str | None:
    clauses = (reading.question, *reading.story.unnumbered, *(f for f in reading.used if not f.per))
    is_split = reading.question.item.is_money and any(f.act is Act.DIVIDE for f in clauses)
    if not reading.is_divided and (is_split or any(fact.has(Mark.EQUALLY) for fact in clauses)):
        return "something is shared equally, and the question does not say how"
    return None


def _weighty_word(reading: Solved) -> str | None:
    bound = reading.question.words & words_of(reading.used)
    weighty = reading.stray & (WORDS["weighty"] - bound - {reading.question.amount.noun})
    if Construction.MONEY in reading.work.constructions:
        weighty -= WORDS["change due"]
    for fact in (*reading.used, reading.question):
        weighty |= (fact.tagged(*Slot) | fact.item.mods) & lexicon.COMPARATIVES.keys()
    unread = [f.item for f in reading.story.mentions] + [w for f in reading.used for w in f.who]
    weighty |= {thing.head for thing in unread} & lexicon.DENOMINATORS.keys()  # "the other half"
    return f"no construction reads '{min(weighty)}' here" if weighty else None


def _is_for_several(fact: Fact) -> bool:
    """ "On Monday and Tuesday", "to Mia and Tom", "and roses": the number may be for each."""
    slots = [tag.slot for tag in fact.tags if tag.slot not in (Slot.ASIDE, Slot.ACT)]
    is_listed = fact.has(Mark.LISTED) and not (fact.has(Mark.TOTAL) or fact.is_vague)
    return is_listed and (len(slots) > len(set(slots)) or Slot.WHAT in slots)


# Words beside a number that hide a step.
_HIDDEN_STEPS: dict[str, Callable[[Fact], object]] = {
    "and": lambda f: _is_for_several(f) or (f.who[1:] and f.wrapper and not f.is_state),
    "both": lambda f: f.has(Mark.BOTH) and not f.has(Mark.TOTAL),
    "back": lambda f: f.has(Mark.BACK) and not f.source,
    "from": lambda f: f.has(Mark.ELIDED) and f.prep in ("from", "to"),
    "a week": lambda f: f.per and f.tagged(Slot.SPAN) - {f.per.head},
    "years": lambda f: f.item.family == "calendar" and (f.tagged(*DATES) or f.has(Mark.EARLIER)),
}


def _hidden_step(reading: Solved) -> str | None:
    for word, rule in _HIDDEN_STEPS.items():
        if fact := next(filter(rule, reading.used), None):
            return f"no construction reads '{word}' beside '{fact.cue}' here"
    return None


def _untold_holding(reading: Solved) -> str | None:
    """Someone gives more than they have, or gets "more" of what they were never said to have."""
    facts, question = reading.story.facts, reading.question
    for fact in reading.used if question.is_state else ():
        if not (fact.act is Act.GIVE or fact.has(Mark.MORE)) or not fact.who or fact.per:
            continue
        giver = fact.who[0]
        earlier = (f for f in facts if f.clause < fact.clause)
        told = list(islice((f for f in earlier if giver in (*f.who, f.to, f.source)), 2))
        if fact.act is Act.GAIN and not told and giver.is_name and question.who == (THEY,):
            return f"nothing says how many {giver.head} had"
        is_known = len(told) == 1 and told[0].is_state and told[0].item == fact.item
        if fact.act is Act.GIVE and is_known and _is_less(told[0], fact):
            return "someone gives more than they have"
    return None


def _is_less(held: Fact, given: Fact) -> bool:
    return held.form is given.form is Form.NUMBER and held.amount.value < given.amount.value


def _capacity(reading: Solved) -> str | None:
    if reading.is_divided:
        return None
    is_limit = any(f.verb.endswith("_up") and f.prep == "to" for f in reading.used)
    if is_limit and reading.question.mood is not Mood.CAN:
        return "'up to' gives no exact number"
    if Construction.CHANGE not in reading.work.constructions:
        return None
    for fact in (fact for fact in reading.used if fact.is_state and not fact.per):
        if fact.mood is Mood.CAN or (fact.verb in VERBS["capacity"] and fact.item.is_person):
            return "what something can hold is not what it holds"
    return None


def _mixed_counts(reading: Solved) -> str | None:
    """Counts that stand side by side are added by default, so look for a reason not to."""
    question, states = reading.question, [fact for fact in reading.used if fact.is_state]
    dated = [fact.who for fact in states if fact.tagged(*DATES)]
    is_summed = reading.work.constructions == {Construction.COMBINE} and not question.tags
    if is_summed and len(set(dated)) < len(dated) and not question.has(Mark.TOTAL):
        return "counts of different times may be of the same things"
    return None


def _mixed_kinds(reading: Solved) -> str | None:
    question, used = reading.question, reading.used
    doing = {
        question.verb in f.words
        for f in used
        if f.is_state and (f.has(Mark.POSTURE) or f.tagged(Slot.ACT))
    }
    if question.has(Mark.POSTURE) and len(doing) > 1:
        return f"cannot tell which of them are '{question.cue}'"
    extents = {word for fact in used for word in fact.tagged(Slot.EXTENT)}
    return "the measures are of different dimensions" if len(extents) > 1 else None


def _itemized(reading: Solved) -> str | None:
    """ "sold 35 hats, 20 to men and 15 to women" """
    for (first, second), third in zip(pairwise(reading.used), reading.used[2:], strict=False):
        is_sum = first.amount.value == second.amount.value + third.amount.value
        if is_sum and first.clause == third.clause and second.has(Mark.ELIDED):
            return "one count may be part of another"
    return None


def _reach_of_each(reading: Solved) -> str | None:
    """ "walks 3 miles and runs 2 miles each day", "works 4 hours a day; how many in a week" """
    timed = [fact for fact in reading.used if fact.per and fact.per.is_time]
    for pair in pairwise(reading.used if timed else ()):
        is_alike = len({(fact.act, fact.item.head) for fact in pair}) == 1
        if is_alike and pair[1].has(Mark.JOINED) and len({fact in timed for fact in pair}) > 1:
            return "cannot tell how far 'each' reaches"
    is_some_days = any(fact.verb in VERBS["labour"] or fact.tagged(Slot.DATE) for fact in timed)
    if is_some_days and Construction.CONVERSION in reading.work.constructions:
        return "cannot tell on how many days of a week it is done"
    return None


def _operand_left_out(reading: Solved) -> str | None:
    """What a comparison starts from is used, but leaving it out of a total still needs a reason."""
    question, work = reading.question, reading.work
    is_total = question.has(Mark.TOTAL) or question.item.head in lexicon.KINDS
    if not is_total or question.compared or work.passed or not any(f.compared for f in work.facts):
        return None
    counts = {
        f.amount
        for f in work.facts
        if f.standing is Standing.OWN and not (f.per or f.clause == question.clause)
    }
    if counts - {*walk([reading.problem.goal]), *work.rated}:
        return "the question asks for a total, and a count does not fit it"
    return None


GUARDS: tuple[Callable[[Solved], str | None], ...] = (
    _odd_value,
    _stranger,
    _wrong_moment,
    _unbound_question,
    _nothing_gone,
    _unshared,
    skips.unexplained_number,
    skips.unsafe_look_up,
    _operand_left_out,
    _weighty_word,
    _hidden_step,
    _capacity,
    _untold_holding,
    _mixed_counts,
    _mixed_kinds,
    _itemized,
    _reach_of_each,
    unnumbered.uncounted_change,
    unnumbered.missing_number,
)
