"""What remains to be done or paid back: "needs 20 and has 12", "120 pages, and has read 30"."""

from ledger_runners.composers.arithmetic.terms import Term, subtract
from ledger_runners.composers.constructions import holdings, selection
from ledger_runners.composers.constructions.groups import check_words
from ledger_runners.composers.constructions.working import Construction, Working, own
from ledger_runners.composers.language.frames import Mood, Tense
from ledger_runners.composers.language.lexicon import VERBS, WORDS, Act, same_verb
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    DATES,
    GAINS,
    LOSSES,
    Fact,
    Mark,
    Slot,
    Standing,
    counting,
    words_of,
)
from ledger_runners.composers.story.prices import is_price, is_tender

_WORK = frozenset([Act.TASK, Act.MOVE])
_TOWARDS = "cannot tell what counts towards the goal"


def _is_goal(fact: Fact) -> bool:
    if fact.is_wanted or is_price(fact):
        return not fact.has(Mark.MORE)
    return fact.lead == "so" or {Mark.IN_QUESTION, Mark.TO_DO} <= fact.marks


def _asks_more(question: Fact) -> bool:
    return question.compared in WORDS["further"] or question.has(Mark.MORE)


def shortfall(work: Working) -> Term | None:
    """A goal, less what is done or held towards it."""
    question = work.question
    goals, others = _goals_and_progress(work) if _asks_shortfall(work) else ([], [])
    if not (goals and others and all(map(_is_plain, others))):
        return None
    is_work = all(_does(fact, goals[0], question) for fact in others)
    if not (is_work or question.is_wanted or _asks_more(question)):
        return None
    _check_goals(question, goals)
    _check_progress(work, others)
    work.constructions.add(Construction.GOAL)
    if is_work:
        return subtract(work.total(goals), work.total(others), question.compared or "left")
    return _less_held(work, goals, others)


def _asks_shortfall(work: Working) -> bool:
    question = work.question
    is_ahead = question.tense is not Tense.PAST or any(fact.lead == "if" for fact in work.facts)
    is_open = _asks_more(question) or question.has(Mark.LEFT, Mark.STILL)
    return not question.than and (is_open or (question.is_wanted and is_ahead))


def _goals_and_progress(work: Working) -> tuple[list[Fact], list[Fact]]:
    question = work.question
    facts = [f for f in counting(work.facts, question.item) if f.standing is not Standing.ECHO]
    if question.item.mods - words_of(facts) - work.story.scene:
        return [], []
    if question.item.mods and all(fact.item.mods for fact in facts) and any(map(_is_goal, facts)):
        facts = selection.of_variety(work, question.item, facts)
    goals = (
        list(filter(_is_goal, facts))
        or _whole_job(question, facts)
        or _whole_job(question, facts[::-1])
    )
    return goals, [fact for fact in facts if fact not in goals]


def _whole_job(question: Fact, facts: list[Fact]) -> list[Fact]:
    """A whole that is there from the start, where all else is work on it."""
    whole = [fact for fact in facts if fact.clause == facts[0].clause]
    done = facts[len(whole) :]
    if not done or whole[0].act not in (Act.HAVE, Act.GAIN, Act.MEASURE):
        return []
    verbs = (question.words | whole[0].words) - {whole[0].verb, "have", "be"}
    return whole if all(fact.act in _WORK or fact.verb in verbs for fact in done) else []


def _is_plain(fact: Fact) -> bool:
    is_undone = fact.has(Mark.NOT) or {Mark.LEFT, Mark.TO_DO} <= fact.marks
    return fact.standing is Standing.OWN and not is_undone


def _does(fact: Fact, goal: Fact, question: Fact) -> bool:
    """Whether the fact is work done towards the goal."""
    if fact.is_state:
        return False
    if same_verb(fact.verb, goal.verb) or fact.verb in goal.words | question.words:
        return True
    return fact.act is Act.TASK or (fact.act in (Act.MOVE, Act.PUT) and goal.act not in GAINS)


def _is_cost(fact: Fact) -> bool:
    return is_price(fact) or not fact.also_verbs.isdisjoint(VERBS["pricing"])


def _check_goals(question: Fact, goals: list[Fact]) -> None:
    deeds = {(fact.verb, fact.who) for fact in goals if not _is_cost(fact)}
    are_named = {any(who.head in question.words for who in fact.who) for fact in goals}
    if len(deeds) > 1 or len(are_named) > 1:
        raise Refusal("cannot tell which of several goals is meant")


def _check_progress(work: Working, others: list[Fact]) -> None:
    question = work.question
    doers = {who for fact in others if fact.act in _WORK for who in fact.who if who.is_name}
    if (len(doers) > 1 and doers & set(question.who)) or (question.tagged(*DATES) and others[1:]):
        raise Refusal(_TOWARDS)
    check_words(work)


def _less_held(work: Working, goals: list[Fact], others: list[Fact]) -> Term:
    question, goal = work.question, goals[0]
    if goal.act in LOSSES and not _is_cost(goal):
        raise Refusal(_TOWARDS)
    query = question.but(act=Act.HAVE, tags=(), marks=frozenset(), clause=0, mood=Mood.ACTUAL)
    held = holdings.held(work, query.but(tense=Tense.PRESENT), others)
    if question.act in LOSSES and not _is_cost(goal):
        return subtract(held, work.total(goals), question.cue)  # "how many must he give away"
    return subtract(work.total(goals), held, "need")


def progress(work: Working) -> Term | None:
    """ "Has 89 pages left to read": what is done is the whole, less that."""
    question = work.question
    facts = counting(work.facts, question.item)
    is_plain = not (question.compared or question.is_wanted or question.has(Mark.LEFT, Mark.NOT))
    if len(facts) != 2 or not is_plain:
        return None
    whole, rest = facts
    is_undone = {Mark.LEFT, Mark.TO_DO} <= rest.marks and bool(
        {question.verb, "do", "go"} & rest.words
    )
    if not (is_undone and rest.is_state and (whole.is_state or _is_goal(whole))):
        return None
    check_words(work)
    work.facts.remove(rest)
    work.constructions.add(Construction.GOAL)
    return subtract(whole.amount, rest.amount, "left")


def change_due(work: Working) -> Term | None:
    """What was handed over, less what it paid for."""
    question = work.question
    if not (question.has(Mark.BACK) and question.item.is_money):
        return None
    facts = own(counting(work.facts, question.item))
    paid = [fact for fact in facts if is_tender(fact) or not _is_cost(fact)]
    paid = paid or [
        fact for fact in facts if fact.cue in ("paid", "pays") and not fact.tagged(Slot.FOR)
    ]
    costs = [fact for fact in facts if fact not in paid]
    if (
        len(paid) != 1
        or not costs
        or not (is_tender(paid[0]) or paid[0].act in (Act.GIVE, Act.LOSS, Act.HAVE))
    ):
        raise Refusal("cannot tell what was paid and what was due")
    check_words(work)
    work.constructions.add(Construction.MONEY)
    return subtract(paid[0].amount, work.total(costs), "change")
