"""A story to its equations, and to the term that its question asks for."""

from collections.abc import Callable
from functools import reduce

from ledger_runners.composers.arithmetic.terms import Problem, Term, add
from ledger_runners.composers.constructions import (
    comparison,
    goals,
    groups,
    holdings,
    missing,
    parts,
    rates,
    standings,
)
from ledger_runners.composers.constructions.amounts import amount
from ledger_runners.composers.constructions.stock import stock
from ledger_runners.composers.constructions.working import Construction, Unbound, Working
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.lexicon import Act
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    DOLLAR,
    LOSSES,
    Fact,
    Form,
    Mark,
    Standing,
    Story,
    counting,
)

_MOST_LINKED = 32  # rates, comparisons and the like, each of which is weighed against every fact


def model(story: Story) -> tuple[Problem, Working]:
    """The problem to solve, and how it was come by. Raises `Refusal` if no construction fits."""
    if sum(bool(fact.per or fact.amount.op == "unknown") for fact in story.facts) > _MOST_LINKED:
        raise Refusal("the problem refers back too often")
    work = Working(story, standings.with_echoes(story.facts))
    _expand_rates(work)
    work.facts = standings.with_standings(work.facts, work.question)
    missing.add_start(work)
    _define_relative_amounts(work)
    goal = next(filter(None, (construction(work) for construction in _QUESTIONS)))
    _tie_totals(work)
    question = work.question
    unit = story.unit or ("dollars" if question.item.head == DOLLAR.head else None)
    return Problem(goal, work.equations, question.amount.noun, unit, question.cue), work


def _expand_rates(work: Working) -> None:
    rates.read_proportions(work)

    rates.cancel_common_rate(work)
    per = work.question.per
    for item in work.story.items:
        rates.apply_rates(work, item, (per.head,) if per else ())


def _define_relative_amounts(work: Working) -> None:
    """Comparisons, fractions and rests each get an equation."""
    passed = set(work.passed)
    for fact in [
        fact
        for fact in work.facts
        if fact.stated or fact.form is Form.REST or fact.standing is Standing.ECHO
    ]:
        earlier = work.facts[: work.facts.index(fact)]
        if fact.standing is Standing.ECHO and (
            twin := standings.twin_of(fact, counting(earlier, fact.item))
        ):
            work.equations.append((fact.amount, twin.amount))
        elif fact.standing is Standing.ECHO and fact.compared:
            raise Refusal("cannot tell which count a comparison restates")
        if fact.compared:
            comparison.define(work, fact)
        elif fact.stated or fact.form is Form.REST:
            parts.define(work, fact, earlier)
    work.passed = passed


def _tie_totals(work: Working) -> None:
    """Each restated count, and each sum, equals the counts that it covers."""
    asked = [fact for fact in work.facts if fact.standing in (Standing.RESTATED, Standing.SUM)]
    for fact in asked[:_MOST_LINKED]:
        if fact.standing is Standing.SUM:
            parts.tie_sum(work, fact)
        elif any(item.counts(fact.item) for item in work.story.items):
            earlier = counting(work.facts[: work.facts.index(fact)], fact.item)
            holdings.tie_restated(work, fact, earlier)
    if work.facts:
        parts.tie_listed_parts(work)


def _gap(work: Working) -> Term | None:
    return comparison.gap(work) if work.question.has(Mark.APART) else None


def _difference(work: Working) -> Term | None:
    """ "How many more did she buy" may ask for a change, and compare nothing."""
    question = work.question
    if not question.compared:
        return None
    facts = counting(work.facts, question.item)
    is_change = any(fact.is_vague or fact.standing is Standing.RESTATED for fact in facts)
    if question.compared == "more" and is_change and not (question.than or question.is_state):
        return None
    if (
        not question.than
        and len(facts) == 1
        and facts[0].is_derived
        and Construction.CHANGE in work.constructions
    ):
        return None  # "how much longer will the rest take"
    return comparison.difference(work)


def _count(work: Working) -> Term:
    question, items = work.question, work.story.items
    facts = counting(work.facts, question.item)
    if (
        len(facts) > 1
        and facts[0].is_vague
        and not items[1:]
        and (not facts[0].is_state or all(f.act in (Act.DIVIDE, Act.PUT, Act.HAVE) for f in facts))
        and (goal := _product(work, question, facts[1:]))
    ):
        work.passed.add(facts[0].amount)  # "bought some pens" only sets the topic
        return goal
    try:
        each = [amount(work, question.but(item=item), work.facts) for item in items]
    except Unbound:
        work.passed.clear()
        goal = None if items[1:] else missing.untold(work) or _product(work, question, facts)
        if goal is None:
            raise
        return goal
    return reduce(lambda total, one: add(total, one, "and"), each)


def _product(work: Working, question: Fact, facts: list[Fact]) -> Term | None:
    """Where every count comes from a rate, the question need not repeat the story's verb."""

    if (
        not facts
        or not all(fact.is_derived for fact in facts)
        or question.has(Mark.LEFT, Mark.NOT, Mark.NOW, Mark.STILL)
    ):
        return None
    if question.item.mods - work.story.scene or (
        question.is_state and any(f.act in LOSSES for f in facts)
    ):
        return None
    groups.check_words(work)
    work.doubts.add(Doubt.LOOSE_VERB)
    return stock(work, facts, question)


# The first of these that finds its kind of question answers it.
_QUESTIONS: tuple[Callable[[Working], Term | None], ...] = (
    groups.share,
    _gap,
    goals.change_due,
    groups.number_of_groups,
    groups.remainder,
    goals.progress,
    goals.shortfall,
    missing.plain_gap,
    _difference,
    _count,
)
