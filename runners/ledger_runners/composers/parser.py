"""The shared parser: a story to the term that its question asks for."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import Problem, Term, add
from ledger_runners.composers.constructions import (
    change,
    comparison,
    events,
    goals,
    groups,
    money,
    parts,
    rates,
    relevance,
    remainders,
    time_scope,
)
from ledger_runners.composers.constructions.amounts import amount
from ledger_runners.composers.constructions.leftovers import DIVISIONS
from ledger_runners.composers.constructions.pools import pool
from ledger_runners.composers.constructions.selection import Unbound
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Story


def parse(story: Story) -> Problem:
    question = story.question
    comparison.settle(story)
    rates.spread(story)
    relevance.mark_echoes(story)
    time_scope.put_in_order(story)
    rates.read_proportions(story)
    money.read_prices(story)
    groups.read_divisions(story)
    rates.drop_definitions(story)
    rates.cancel_per(story)
    parts.mark(story)
    for item in story.items:
        rates.apply_rates(story, item, (question.per.head,) if question.per else ())
    if "rate×count" in story.constructions:
        parts.mark(story)
    change.mark_checkpoints(story)
    parts.mark_sums(story)
    time_scope.open_start(story)
    comparison.tie_twins(story)
    for fact in story.facts[:]:
        if fact.compared:
            comparison.define(story, fact)
        elif fact.marks & {"rest", "fraction"}:
            parts.define(story, fact)
    story.dismissed.clear()
    goal = _goal(story)
    change.tie_checkpoints(story)
    parts.tie_sums(story)
    parts.tie_parts(story)
    _check_question(story)
    noun = question.amount.noun
    unit = story.noun or ("dollars" if question.item.head == "dollar" else None)
    return Problem(
        goal, story.equations, noun, unit, question.cue, story.constructions, story.doubts
    )


def _goal(story: Story) -> Term:
    question = story.question
    if question.per:
        return groups.share(story)
    if "apart" in question.marks:
        return comparison.gap(story)
    if "change" in question.marks:
        return money.change_due(story)
    if not any(
        not fact.is_vague and "soft" not in fact.marks for fact in story.counting(question.item)
    ):
        rate = groups.rate_for_groups(story, question.item)
        if rate:
            return groups.number_of_groups(story, rate)
    goal = remainders.last_group(story) or remainders.top_up(story) or remainders.left_over(story)
    goal = goal or goals.progress(story) or goals.shortfall(story)
    if goal:
        return goal
    goals.backlog(story)
    if "more" in question.marks and not question.compared and "left" not in question.marks:
        raise Refusal("a word of the question is not bound")
    if question.compared and (
        question.than or question.kind == "have" or question.compared != "more"
    ):
        return comparison.difference(story)
    first, *others = story.items
    try:
        goal = amount(story, replace(question, item=first))
    except Unbound:
        story.dismissed.clear()
        goal = None if others else events.open_event(story) or _product(story)
        if goal is None:
            raise
    else:
        if question.compared and not any(f.is_vague and f.amount is goal for f in story.facts):
            story.dismissed.clear()
            return comparison.difference(story)
    for item in others:
        goal = add(goal, amount(story, replace(question, item=item)), "and")
    return goal


def _product(story: Story) -> Term | None:
    """Where every count comes from a rate, the question need not repeat the story's verb."""
    facts = story.counting(story.question.item)
    if not facts or not all("derived" in fact.marks for fact in facts):
        return None
    if story.question.item.mods - story.scene or "left" in story.question.marks:
        return None
    if any(set(fact.who) > set(story.question.who) > set() for fact in facts):
        return None
    groups.check_words(story)
    story.doubts.add("loose-verb")
    return pool(story, facts, story.question)


def _check_question(story: Story) -> None:
    marks = story.question.marks
    is_divided = bool(story.constructions & DIVISIONS)
    if (
        story.anchor
        and "time" not in story.bound
        and not is_divided
        and "gap" not in story.bound
        and ("lead-before" in story.anchor.marks or story.anchor.verb not in story.scene)
    ):
        raise Refusal("cannot place the question's moment in the story")
    if not is_divided and marks & {"needs-division", "equally"}:
        raise Refusal("something is shared equally, and the question does not say how")
    if "things-moved" in marks and not is_divided and "gap" not in story.bound:
        raise Refusal("something happens to the things counted, with no number given")
    if any(f.kind == "scale" and not story.question.item.counts(f.item) for f in story.facts):
        raise Refusal("cannot tell what is multiplied")
    if "least" in marks and "equal-groups" not in story.constructions:
        raise Refusal("a word of the question is not bound")
    if marks & {"again", "subject-each", "each"} and not story.question.per:
        raise Refusal("a word of the question is not bound")
