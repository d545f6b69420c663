"""The stock on hand: what a rate multiplies, or a division shares out."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import Term, add, subtract
from ledger_runners.composers.constructions import change, selection
from ledger_runners.composers.constructions.effects import GAINS, LOSSES
from ledger_runners.composers.constructions.selection import is_among, same_verb
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import DATE_SLOTS, Fact, Story, Thing


def pool(story: Story, facts: list[Fact], user: Fact) -> Term:
    """`user` is the rate or the question that needs the number."""
    facts = [fact for fact in facts if "echo" not in fact.marks]
    if any(not fact.is_vague for fact in facts):
        facts = [fact for fact in facts if "bare" not in fact.marks]
    if not facts:
        raise Refusal("a rate has nothing to apply to")
    if any(fact.kind == "tender" for fact in facts):
        raise Refusal("cannot tell what was paid and what was due")
    if len(facts) == 1:
        if "not" in facts[0].marks:
            raise Refusal(f"no construction reads 'not' with '{facts[0].cue}' here")
        return facts[0].amount
    last = facts[-1]
    if "rest" in last.marks or ("fraction" in last.marks and last.kind in ("divide", "put")):
        return last.amount
    if last.kind == "divide" and last.amount.op == "unknown":
        facts = facts[:-1]
    if any(f.kind == "scale" or f.stated or (f.to and f.who != facts[0].who) for f in facts):
        return _held(story, facts, last)
    facts = _singled_out(story, _of_holder(story, facts), user)
    linked = [
        fact for fact in facts if fact.kind not in GAINS | {"have"} and _is_linked(fact, user)
    ]
    linked = [fact for fact in linked if fact.kind != "leave"]
    linked = [fact for fact in linked if not fact.marks & {"not", "wish"} or fact is not facts[0]]
    if linked and len(linked) < len(facts) and not _asks_rest(story) and linked[0] is not facts[0]:
        if any("not" in fact.marks for fact in linked):
            return _net(story, facts)
        raise Refusal("cannot tell which of the counts a rate applies to")
    named = [fact for fact in facts if same_verb(fact.verb, story.question.verb)]
    is_singled = bool(named) and named[0].kind in GAINS and facts[0].kind == "have"
    is_singled |= any(f.kind == "arrive" and "more" not in f.marks for f in facts[1:]) and (
        facts[0].kind not in ("have", "arrive")
    )
    is_priced = user.item.family == "money" and len({fact.kind for fact in facts}) > 1
    is_drawn = any(fact.kind in LOSSES - {"leave"} for fact in facts[1:])
    is_drawn &= facts[0].kind not in LOSSES
    if (
        (is_singled or is_priced or is_drawn)
        and not _asks_rest(story)
        and not _is_spare(story, facts)
    ):
        raise Refusal("cannot tell which of the counts a rate applies to")
    return _net(story, facts)


def _is_spare(story: Story, facts: list[Fact]) -> bool:
    """Whether the story goes on with what remains, though no word says "the rest"."""
    is_later = story.sharer is not None and story.sharer.order > facts[-1].order
    return is_later or "can" in story.question.marks or any("not" in f.marks for f in facts)


def _singled_out(story: Story, facts: list[Fact], user: Fact) -> list[Fact]:
    """In "puts the red pens in boxes" or "how many did it make today", only some counts apply."""
    speakers = [story.question, user, *([story.sharer] if story.sharer else [])]
    spoken = {
        word for fact in speakers for word in fact.words | (fact.per.mods if fact.per else set())
    }
    marks = [_distinguishing(fact) for fact in facts]
    telling = spoken & set().union(*marks) - set.intersection(*marks)
    named = [fact for fact, own in zip(facts, marks, strict=True) if own & telling]
    if not telling or len(named) == len(facts) or not all(marks):
        return facts
    if len({fact.verb for fact in facts}) > 1:
        raise Refusal("cannot tell which of the counts a rate applies to")
    for fact in set(facts) - set(named):
        story.dismiss(fact)
    return named


def _distinguishing(fact: Fact) -> set[str]:
    tags = (tag for tag in fact.tags if tag.slot in DATE_SLOTS)
    return {word for tag in tags for word in tag.words} | fact.item.mods


def _held(story: Story, facts: list[Fact], last: Fact) -> Term:
    """Where shares, transfers or doublings come first, the stock is what the sharer holds."""
    sharer = story.sharer
    if sharer is None or sharer.order < last.order:
        if any(fact.kind == "scale" or fact.stated for fact in facts):
            raise Refusal("cannot tell which of the counts a rate applies to")
        return _net(story, facts)
    query = replace(sharer, item=Thing(last.item.head), kind="have", role="object", tags=[])
    return change.held(story, replace(query, marks=set(), place=None), story.question)


def _asks_rest(story: Story) -> bool:
    question = story.question
    is_rest = any("rest" in fact.marks or "of-rest" in fact.marks for fact in story.facts)
    is_rest |= any("still" in fact.marks for fact in story.facts)
    return is_rest or bool(question.marks & {"left", "still", "of-rest"}) or bool(question.compared)


def _is_linked(fact: Fact, user: Fact) -> bool:
    return same_verb(fact.verb, user.verb) or bool(user.per and user.per.head in fact.words)


def _of_holder(story: Story, facts: list[Fact]) -> list[Fact]:
    asked = story.question.who
    people = {fact.who for fact in facts if fact.who and fact.kind in GAINS | {"have"}}
    if len(people) > 1 and any(is_among(w, asked) for who in people for w in who):
        if any(fact.kind not in GAINS | {"have"} for fact in facts):
            raise Refusal("cannot tell whose things a rate applies to")
        return selection.of_subject(story, story.question, facts)
    doers = {fact.who for fact in facts}
    if len(doers) > 1 and asked in doers and len({fact.verb for fact in facts}) == 1:
        return selection.of_subject(story, story.question, facts)
    sharers = story.sharer.who if story.sharer else ()
    if len(people) > 1 and len(sharers) == 1 and sharers[0].is_name and sharers in people:
        raise Refusal("cannot tell whose things are shared")
    return facts


def _net(story: Story, facts: list[Fact]) -> Term:
    first, *others = facts
    total = first.amount
    for fact in others:
        is_alike = fact.verb == first.verb and fact.marks & {"wish"} == first.marks & {"wish"}
        if fact.marks & {"checkpoint", "sum", "total", "left"} or (
            first.marks & {"total", "not"} and is_alike
        ):
            raise Refusal("one count may be part of another")
        if "not" in fact.marks or ("already" in fact.marks and "wish" in first.marks):
            is_taken = True
        elif fact.kind in ("part", "scale") or (fact.role == "aside") != (first.role == "aside"):
            raise Refusal(f"cannot tell what '{fact.cue}' does to the count")
        elif is_alike and "partitive" not in fact.marks:
            if fact.kind == "have" and fact.order != first.order and not _is_apart(first, fact):
                raise Refusal("two counts of one thing, and nothing says how they relate")
            is_taken = False
        elif fact.kind == "give" and fact.to and is_among(fact.to, first.who):
            is_taken = False
        elif fact.kind in LOSSES and first.kind not in LOSSES:
            is_taken = True
        elif fact.kind in GAINS - {"take"} and not {"partitive"} & fact.marks and not fact.source:
            if first.kind in LOSSES | {"need"} or "wish" in first.marks:
                raise Refusal(f"cannot tell what '{fact.cue}' does to the count")
            is_taken = False
        elif fact.kind == "gain" and fact.who == first.who and "partitive" not in fact.marks:
            is_taken = False
        elif _asks_rest(story) and fact.kind in ("task", "put", "take", "keep"):
            is_taken = True
        else:
            raise Refusal(f"cannot tell what '{fact.cue}' does to the count")
        total = (subtract if is_taken else add)(total, fact.amount, fact.cue)
        story.constructions.add("change" if is_taken else "combine")
    return total


def _is_apart(first: Fact, second: Fact) -> bool:
    if "more" in second.marks or first.who != second.who or first.item.head != second.item.head:
        return (
            not (second.role == "aside" or (first.item.counts(second.item) and not second.who))
            or "more" in second.marks
        )
    is_other_kind = bool(first.item.mods - second.item.mods and second.item.mods - first.item.mods)
    return is_other_kind or bool(first.tags and second.tags and first.tags != second.tags)
