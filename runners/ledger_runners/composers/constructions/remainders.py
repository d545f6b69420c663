"""What equal groups leave over, and what the last group lacks."""

from ledger_runners.composers.arithmetic.terms import Term, across, subtract
from ledger_runners.composers.constructions import rates
from ledger_runners.composers.constructions.groups import check_words
from ledger_runners.composers.constructions.pools import pool
from ledger_runners.composers.refusal import Unsolvable
from ledger_runners.composers.story.facts import Story


def left_over(story: Story) -> Term | None:
    """What remains after making as many equal groups as can be made."""
    question = story.question
    is_spare = "not" in question.marks or ("more" in question.marks and question.kind == "have")
    if not ("left" in question.marks or is_spare) or question.compared:
        return None
    facts = story.counting(question.item)
    sized = [f for f in story.facts if f.per and question.item.counts(f.item)]
    is_shared = "shared-out" in question.marks or any(fact.kind == "divide" for fact in facts)
    is_shared |= any({"into", "equally"} <= fact.marks for fact in story.facts)
    counts = [f for f in story.facts if not f.per and not question.item.counts(f.item)]
    if any(fact.kind == "need" for fact in facts):
        return None  # what is left of the last pack is the other side of the remainder
    if len(sized) == 1 and sized[0].per and not rates.counts_for(story, sized[0].per):
        if sized[0].per.family or sized[0].per_size or not facts:
            return None
        if question.item.family == "money" and "greedy" not in question.marks:
            return None
        if not sized[0].per.head or (sized[0].per.is_person and not is_shared):
            return None
        size = sized[0].amount
    elif not sized and is_shared and len(counts) == 1 and not question.item.family:
        if (
            counts[0].prep == "with"
            or counts[0].marks & {"self", "listed", "counted"}
            or counts[0].item.family
        ):
            return None
        size = counts[0].amount
    else:
        return None
    if "not" in question.marks and not (
        sized and sized[0].per and sized[0].per.head in question.words
    ):
        return None
    check_words(story, allows_not=True)
    story.constructions.add("remainder")
    return across("remainder", pool(story, facts, question), size, "left", question.amount.noun)


def last_group(story: Story) -> Term | None:
    """How many are in the last box, or how many more would fill it."""
    question = story.question
    sized = [fact for fact in story.facts if fact.per and not fact.per_size]
    stock = [fact for fact in story.facts if not fact.per]
    if len(sized) != 1 or len(stock) != 1 or question.than or "not" in question.marks:
        return None
    size, per = sized[0].amount, sized[0].per
    if not per or per.family or not {"last", per.head} <= question.words:
        return None
    if not all(question.item.counts(f.item) and f.amount.op == "given" for f in story.facts):
        return None
    is_needed = question.kind == "need" or "need" in question.marks
    if (question.compared or is_needed) and not (question.compared == "more" and is_needed):
        return None
    story.constructions.add("remainder")
    over = _spare(story, stock[0].amount, size)
    return subtract(size, over, "more") if is_needed else over


def top_up(story: Story) -> Term | None:
    """How many more would let the shares come out equal."""
    question, facts = story.question, story.facts
    is_asked = question.compared == "more" and question.kind == "need" and not question.than
    if not is_asked or "equally" not in question.marks or len(facts) != 2:
        return None
    stock, count = facts
    if not question.item.counts(stock.item) or count.prep not in ("into", "among", "between"):
        return None
    if any(
        fact.per or fact.amount.op != "given" or fact.marks & {"self", "listed"} for fact in facts
    ):
        return None
    story.constructions.add("remainder")
    return subtract(count.amount, _spare(story, stock.amount, count.amount), "more")


def _spare(story: Story, stock: Term, size: Term) -> Term:
    if not size.value or not stock.value % size.value:
        raise Unsolvable("the groups come out even, so none is short")
    return across("remainder", stock, size, "left", story.question.amount.noun)
