"""Move what is told out of turn: "she had 9 at first", "she has 4 now; yesterday she ate 2"."""

from ledger_runners.composers.language.frames import Tense
from ledger_runners.composers.language.lexicon import WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    CHANGES,
    DATES,
    LOSSES,
    TIMES,
    Fact,
    Mark,
    Role,
    Slot,
    Story,
    counting,
)

_LATE = (Mark.LEFT, Mark.NOW, Mark.END, Mark.THEN)
_CAUSES = frozenset(["after", "since", "because"])


def put_in_order(story: Story, openers: set[int]) -> Story:
    """Sort the facts by time. `openers` are the clauses that open a sentence."""
    if story.question.is_state and (story.question.has(Mark.EARLIER) or _asks_back(story)):
        story = story.but(question=story.question.marked(Mark.START))
    ranks: dict[Fact, float] = {}
    later: dict[str, list[Fact]] = {}  # the past changes that are told after this fact
    for fact in map(_with_start, reversed(story.facts)):
        changes = later.setdefault(fact.item.head, [])
        ranks[fact] = _rank(story, fact, changes[-3:], openers)
        if (
            fact.act in CHANGES
            and fact.tense is Tense.PAST
            and (story.moment or not fact.has(Mark.THEN))
        ):
            changes.append(fact)
    as_told = reversed(ranks)
    return story.but(facts=sorted(as_told, key=lambda fact: ranks[fact]))


def _rank(story: Story, fact: Fact, changes: list[Fact], openers: set[int]) -> float:
    if fact.is_state and not fact.per and fact.role is not Role.ASIDE:
        return _rank_of_state(story, fact, changes)
    is_cause = fact.lead in _CAUSES and fact.clause not in openers
    return fact.clause - 1.5 if is_cause and not fact.has(Mark.IN_QUESTION) else fact.clause


def _asks_back(story: Story) -> bool:
    """After "had some" or "spent 4", and "has 9", a plain "did she have" asks for the start."""
    question, facts = story.question, story.facts
    is_plain = not (
        story.moment or question.has(*_LATE) or question.compared or question.tagged(*TIMES)
    )
    if question.tense is not Tense.PAST or not is_plain or len(facts) < 2:
        return False
    is_open = (facts[0].is_vague and facts[0].is_state) or facts[0].act in LOSSES
    return is_open and facts[-1].is_state and facts[-1].tense is Tense.PRESENT


def _with_start(fact: Fact) -> Fact:
    is_before = fact.has(Mark.EARLIER) or (fact.tense is Tense.PAST and fact.tagged(Slot.BEFORE))
    return fact.marked(Mark.START) if fact.is_state and is_before else fact


def _rank_of_state(story: Story, state: Fact, changes: list[Fact]) -> float:
    if state.has(Mark.START, Mark.ALREADY) or _is_recalled(story, state):
        return state.clause if state.compared else 0
    if changes and _is_told_early(story, state, changes):
        return story.question.clause + len(story.facts)
    return state.clause


def _is_recalled(story: Story, state: Fact) -> bool:
    """ "She used 3. If she had 9, how many are left?" """
    if len(story.facts) > 8:
        return False
    is_posed = state.lead == "if" or story.question.tense is Tense.PRESENT
    if (
        state.tense is not Tense.PAST
        or not is_posed
        or state.lead == "after"
        or state.has(*_LATE, Mark.TOTAL)
    ):
        return False
    is_only = sum(fact.is_state for fact in counting(story.facts, state.item)) == 1
    return is_only and story.question.has(Mark.LEFT, *[Mark.NOW] * (state.lead == "if"))


def _is_told_early(story: Story, state: Fact, changes: list[Fact]) -> bool:
    """Whether a count holds after the past changes that are told later."""
    if state.tense is Tense.PAST and not state.has(Mark.LEFT):
        return False
    is_now = state.has(Mark.NOW, Mark.LEFT) or "today" in state.tagged(*DATES)
    if story.question.has(Mark.START) or (story.moment and story.moment.lead == "before"):
        return is_now
    is_dated = any(f.has(Mark.EARLIER) or f.tagged(*DATES) & WORDS["past time"] for f in changes)
    if is_now and is_dated:
        return True
    if is_dated or (state.has(Mark.NOW) and story.question.tense is not Tense.FUTURE):
        raise Refusal("cannot tell whether a count comes before or after a change")
    return False
