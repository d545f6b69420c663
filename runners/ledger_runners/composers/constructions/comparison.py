"""Comparison, stated ("3 more than Mia", "twice as many") or asked ("how many fewer")."""

from ledger_runners.composers.arithmetic.terms import Term, add, scale, subtract, unknown
from ledger_runners.composers.constructions.amounts import amount
from ledger_runners.composers.constructions.events import is_named
from ledger_runners.composers.constructions.sides import other_side
from ledger_runners.composers.constructions.working import Construction, Working, own
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.frames import Mood
from ledger_runners.composers.language.lexicon import DIMENSIONS, LESSER, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    Fact,
    Form,
    Mark,
    Reference,
    Role,
    Slot,
    Standing,
    Thing,
    counting,
    is_among,
)
from ledger_runners.composers.story.senses import is_share


def define(work: Working, fact: Fact) -> None:
    """Tie a stated comparison to the amount that it names."""
    if (
        fact.per
        or fact.stated is None
        or (fact.item.head in WORDS["occasion"] and fact.compared == "times")
    ):
        raise Refusal("no construction reads this comparison")
    other = _named(work, fact, fact.than) if fact.than else _previous(work, fact)
    if fact.compared == "times":
        value = scale(other, fact.stated, "times")
    else:
        step = scale(other, fact.stated, "of") if is_share(fact) else fact.stated
        value = (subtract if fact.compared in LESSER else add)(other, step, fact.compared)
    is_scaled = fact.compared == "times" or is_share(fact)
    value.is_whole = is_scaled and not fact.item.family
    work.constructions.add(Construction.COMPARE_TIMES if is_scaled else Construction.COMPARE)
    work.equations.append((fact.amount, value))


def _previous(work: Working, fact: Fact) -> Term:
    """With no "than", it is with the only count before it."""
    earlier = [other for other in work.facts[: work.facts.index(fact)] if not other.per]
    alike = counting(earlier, fact.item) or earlier
    if len(alike) != 1 or alike[0].is_vague:
        raise Refusal("cannot tell what a comparison is with")
    work.doubts.add(Doubt.IMPLIED_REFERENCE)
    return alike[0].amount


def _named(work: Working, fact: Fact, than: Reference) -> Term:
    side = fact.but(marks=fact.marks & {Mark.PASSIVE, Mark.POSTURE, Mark.THERE}, clause=0)
    query = other_side(work, side, than)
    at = work.facts.index(fact)
    before, after = (own(counting(f, query.item)) for f in (work.facts[:at], work.facts[at + 1 :]))
    known = [other for other in before + after if _is_about(other, query, than)]
    if not known:
        implied = query.but(amount=unknown(fact.amount.noun), form=Form.SOME, clause=fact.clause)
        work.facts.insert(at, implied.but(stated=None, standing=Standing.OWN))
        return implied.amount
    facts = before + after
    if query.is_state and not all(other.is_state for other in facts):
        facts = before if known[0] in before else known[:1]
    passed = set(work.passed)
    found = amount(work, query, facts)
    work.passed = passed
    return found


def _is_about(fact: Fact, query: Fact, than: Reference) -> bool:
    if not (query.is_state or fact.act is query.act or is_named(fact, query.verb)):
        return False
    if query.who and not any(is_among(t, query.who) for t in (*fact.who, fact.to, fact.place)):
        return False
    tags = query.tags if than.tags or (len(query.tags) == 1 and not query.who) else ()
    return query.item.mods <= fact.words and all(tag.words <= fact.words for tag in tags)


def difference(work: Working) -> Term:
    """How many more or fewer. The question's own order is kept, so a false premise refuses."""
    question = work.question
    if len(work.story.items) > 1:
        raise Refusal("no construction reads a comparison with several things")
    side = question.but(compared="", than=None)
    other = other_side(work, side, question.than) if question.than else None
    mine = amount(work, side, work.facts)
    theirs = amount(work, other, work.facts) if other else _only_other(work, mine)
    is_over_time = other is not None and any(f.has(Mark.START, Mark.NOW) for f in (side, other))
    is_nested = {mine, theirs} & {mine.left, mine.right, theirs.left, theirs.right}
    if mine is theirs or (
        is_nested and not is_over_time and "multiply" not in (mine.op, theirs.op)
    ):
        raise Refusal("both sides of the comparison are one quantity")
    work.constructions.add(Construction.COMPARE)
    if question.compared in LESSER:
        mine, theirs = theirs, mine
    return subtract(mine, theirs, question.compared)


def _pair(work: Working) -> list[Term]:
    """The only two counts there are, if they are alike."""
    facts = counting(work.facts, Thing(work.question.item.head))
    is_pair = len(facts) == 2 and facts[0].act is facts[1].act
    if not is_pair or work.question.mood is not Mood.ACTUAL or facts[1].role is Role.ASIDE:
        raise Refusal("cannot tell what the question compares")
    work.doubts.add(Doubt.IMPLIED_REFERENCE)
    return [fact.amount for fact in facts]


def _only_other(work: Working, mine: Term) -> Term:
    others = [term for term in _pair(work) if term is not mine]
    if len(others) != 1:
        raise Refusal("cannot tell what the question compares")
    return others[0]


def gap(work: Working) -> Term:
    """ "What is the difference" and "by how many", between the only two counts there are."""
    more, less = sorted(_pair(work), key=lambda term: -term.value)
    new = work.question.tagged(*Slot) - work.story.scene - WORDS["harmless"] - DIMENSIONS.keys()
    if new or not more.op == less.op == "given":
        raise Refusal("cannot tell what the question compares")
    work.constructions.add(Construction.COMPARE)
    return subtract(more, less, "difference")
