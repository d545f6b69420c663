"""What remains to be done: "needs 20 and has 12", "120 pages, and has read 30"."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import Term, subtract
from ledger_runners.composers.constructions import change, selection
from ledger_runners.composers.constructions.effects import GAINS, LOSSES
from ledger_runners.composers.constructions.groups import check_words
from ledger_runners.composers.constructions.selection import same_verb
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import DATE_SLOTS, Fact, Story

_WORK = frozenset(["task", "move", "act", "put", "unknown"])


def _is_goal(fact: Fact) -> bool:
    if fact.kind == "need" or "wish" in fact.marks or "price" in fact.marks:
        return "more" not in fact.marks
    return ("in-question" in fact.marks and "to-do" in fact.marks) or "lead-so" in fact.marks


def shortfall(story: Story) -> Term | None:
    question = story.question
    is_needed = question.kind == "need" or bool(question.marks & {"need", "wish"})
    is_more = question.compared in ("more", "longer", "farther", "further") and not question.than
    if not (is_more or is_needed or question.marks & {"left", "still"}) or question.than:
        return None
    if question.tense == "past" and not (is_more or question.marks & {"left", "still"}):
        return None  # "how many did he have to eat" asks for no shortfall
    facts = [fact for fact in story.counting(question.item) if "echo" not in fact.marks]
    if question.item.mods and all(fact.item.mods for fact in facts) and any(map(_is_goal, facts)):
        facts = selection.of_variety(story, question.item, facts)
    goals = [fact for fact in facts if _is_goal(fact)]
    if not goals and facts and facts[-1].kind == "have" and _is_worked(question, facts[::-1]):
        facts.reverse()  # the whole is told after the work on it
    others = [fact for fact in facts if not _is_goal(fact)]
    if not goals and len(facts) > 1 and ((is_more and is_needed) or _is_worked(question, facts)):
        goals = [fact for fact in facts if fact.order == facts[0].order]
        others = facts[len(goals) :]
        if not _is_worked(question, facts):
            return None
    if not goals or not others or question.item.mods - {w for f in facts for w in f.words}:
        return None
    if any(
        fact.marks & {"not", "checkpoint", "sum"}
        or {"left", "to-do"} <= fact.marks
        or fact.kind == "part"
        for fact in others
    ):
        return None
    is_task = all(_does(fact, goals[0], question) for fact in others)
    if not (is_more or is_needed or is_task):
        return None
    if len({(fact.verb, fact.who) for fact in goals}) > 1 and not all(map(_is_cost, goals)):
        raise Refusal("cannot tell which of several goals is meant")
    if len({fact.item.mods for fact in facts if fact.item.mods}) > 1 and question.item.mods:
        raise Refusal("cannot tell which of several goals is meant")
    named = [any(t.head in question.words for t in fact.priced) for fact in goals]
    if any(named) and not all(named):
        raise Refusal("cannot tell which of several goals is meant")
    doers = {who for fact in others for who in fact.who if who.is_name}
    is_shared = is_task and len(doers) > 1 and doers.intersection(question.who)
    if is_shared:
        raise Refusal("cannot tell what counts towards the goal")
    check_words(story)
    if any(tag.slot in DATE_SLOTS for tag in question.tags) and len(others) > 1:
        raise Refusal("cannot tell which days count towards the goal")
    goal = selection.total_of(goals)
    story.constructions.add("goal")
    if is_task:
        return subtract(goal, selection.total_of(others), "left" if not is_more else "more")
    if goals[0].kind in LOSSES and not _is_cost(goals[0]) and goals[0].prep != "have":
        raise Refusal("cannot tell what counts towards the goal")
    everything, story.facts = story.facts, others
    try:
        query = replace(question, kind="have", tags=[], marks=set(), tense="present")
        anchor, story.anchor = story.anchor, None
        have = change.held(story, query)
    finally:
        story.facts, story.anchor = everything, anchor
    if question.kind in LOSSES and not _is_cost(goals[0]):
        return subtract(have, goal, question.cue)
    return subtract(goal, have, "need")


def progress(story: Story) -> Term | None:
    """ "Has 89 pages left to read": what is done is the whole, less that."""
    question = story.question
    facts = story.counting(question.item)
    if (
        len(facts) != 2
        or question.compared
        or question.marks & {"left", "still", "need", "not", "wish"}
    ):
        return None
    whole, rest = facts
    is_undone = (
        "left" in rest.marks and "to-do" in rest.marks and bool({question.verb, "do"} & rest.words)
    )
    if not is_undone or rest.kind != "have" or not (whole.kind == "have" or _is_goal(whole)):
        return None
    check_words(story)
    rest.marks.discard("checkpoint")
    story.constructions.add("goal")
    return subtract(whole.amount, rest.amount, "left")


def backlog(story: Story) -> None:
    """With a pile of work and some of it done, "has to grade" asks what is left of the pile."""
    question = story.question
    facts = story.counting(question.item)
    if question.kind != "task" or "need" not in question.marks or question.compared or not facts:
        return
    later = [fact for fact in facts if fact.order > facts[0].order]
    is_pile = all(fact.kind == "have" for fact in facts[: len(facts) - len(later)])
    is_worked = {"task"} <= {fact.kind for fact in later} <= {"task", "arrive"}
    if is_pile and is_worked and (question.tense != "past" or "lead-if" in later[0].marks):
        for fact in later:
            fact.kind = "consume" if fact.kind == "task" else fact.kind
        question.kind, question.verb = "have", "have"
        question.marks = question.marks - {"need", "wish"} | {"left"}


def _is_cost(fact: Fact) -> bool:
    return "price" in fact.marks or "verb-cost" in fact.marks


def _does(fact: Fact, goal: Fact, question: Fact) -> bool:
    """Whether the fact is work done towards the goal."""
    if fact.kind == "have":
        return False
    if same_verb(fact.verb, goal.verb) or fact.verb in goal.words or fact.verb in question.words:
        return True
    return fact.kind in _WORK - {"unknown", "act"} and (
        goal.kind not in GAINS or fact.kind == "task"
    )


def _is_worked(question: Fact, facts: list[Fact]) -> bool:
    """A whole that is there from the start, and then only work on it."""
    whole = facts[0]
    work = [fact for fact in facts if fact.order != whole.order]
    if whole.kind not in ("have", "gain", "measure") or not work:
        return False
    is_named = all(fact.verb in question.words | whole.words for fact in work)
    is_named &= whole.verb != work[0].verb
    return is_named or all(fact.kind in ("task", "move") for fact in work)
