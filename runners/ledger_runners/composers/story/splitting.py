"""After "splits them evenly into 6 bags", to keep 1 bag is to keep a sixth of them."""

from ledger_runners.composers.arithmetic.terms import across, unknown
from ledger_runners.composers.language.lexicon import WORDS, Act
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Form, Mark, Role, Slot, Story, Thing


def read_splitting(story: Story) -> Story:
    """Retell a split, and what is then done with some groups, as a share of the things split."""
    if story.question.per:
        return story
    facts: list[Fact] = []
    for fact in story.facts:
        if facts and _is_split(facts[-1], story.question) and _uses_groups(facts[-1], fact):
            split = facts.pop()
            told = facts.pop() if facts and facts[-1].is_beside(split) else None
            facts += _retold(told, split, fact, facts)
        else:
            facts.append(fact)
    return story.but(facts=facts)


def _is_split(fact: Fact, question: Fact) -> bool:
    is_count = fact.form is Form.NUMBER and fact.role is Role.ASIDE and not fact.per
    return is_count and fact.act is Act.DIVIDE and fact.item.head != question.item.head


def _uses_groups(split: Fact, use: Fact) -> bool:
    if use.who != split.who or use.form not in (Form.NUMBER, Form.ONE) or use.per:
        return False
    if not use.item.head:
        return use.act is Act.KEEP and use.amount.value == 1  # "and keeps one"
    return use.item.head == split.item.head or use.item.head in WORDS["share"]


def _retold(told: Fact | None, split: Fact, use: Fact, earlier: list[Fact]) -> list[Fact]:
    """`told` is the "30 plums" of "splits 30 plums", if the clause counts them."""
    if not split.has(Mark.EQUALLY) or (told and earlier and not told.has(Mark.DEFINITE)):
        raise Refusal("cannot tell how many each group holds")
    use = use.but(item=told.item if told else _item_split(split, earlier), marks=frozenset())
    if use.act is Act.KEEP:
        share = use.but(act=Act.SCALE, cue=split.cue, per_size=split.amount, form=Form.NUMBER)
    else:
        part = across("divide", use.amount, split.amount, split.cue, "")
        share = use.but(amount=unknown(), stated=part, form=Form.FRACTION).marked(Mark.OWN)
    opening = [told.but(act=Act.HAVE, marks=frozenset())] if told and not earlier else []
    return [*opening, share]


def _item_split(split: Fact, earlier: list[Fact]) -> Thing:
    named = split.tagged(Slot.WHAT) - WORDS["holding"] - {who.head for who in split.who}
    if len(named) < 2:
        return Thing(min(named, default=""))
    for fact in earlier:
        if fact.item.words == named:  # "her bottle caps"
            return fact.item
    raise Refusal("cannot tell what is split")
