"""A budget for risk. Each assumption is bearable alone, in a short problem, and not together.

The points follow how often each feature went with a wrong answer when the other guards were off.
"""

from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Story

_BUDGET = 22
_STEP, _MOST_STEPS = 3, 4  # a long chain of plain steps is no riskier than a short one
_TOKEN = 0.75  # for each token per number: wordy text leaves room for what was not seen
_READINGS = {
    "compare": -2,
    "combine": 1,
    "compare-times": 1,
    "fraction": 2,
    "generic-rate": 1,
    "implied-reference": 1,
    "guessed-verb": 2,
    "implied-event": 2,
    "loose-holder": 2,
    "loose-qualifier": 2,
    "loose-verb": 2,
    "skipped-rate": 2,
    "unread-clause": 2,
    "generic-subject": _BUDGET,
}
_MARKS = dict.fromkeys(["wrapped", "in-question", "listed", "total"], 2)
_MARKS |= dict.fromkeys(["elided", "definite", "in-proportion", "partitive", "passive"], 1)
_MARKS |= {"relative": 1}


def check(story: Story, used: list[Fact], skipped: list[Fact], steps: int) -> None:
    wordiness = _TOKEN * story.length / max(len(story.numbers), 1)
    risk = _STEP * min(max(steps, 1), _MOST_STEPS) + wordiness + len(story.stray) + story.clutter
    risk += sum(_READINGS.get(name, 0) for name in story.constructions | story.doubts)
    risk += _of_facts(used + skipped)
    risk += min(len(story.question.tags), 2) - (story.question.kind == "have")
    if skipped:
        risk += wordiness / 2 + _of_skipping(story, used, skipped) + 3 * (not steps)
    if risk > _BUDGET:
        raise Refusal("too much of the text was matched loosely or left unread")


def _of_facts(facts: list[Fact]) -> int:
    marks = {mark for fact in facts for mark in fact.marks}
    risk = sum(_MARKS.get(mark, 0) for mark in marks)
    risk += 2 * _has_aside(facts) + any(fact.kind == "move" for fact in facts)
    rates = [fact for fact in facts if fact.per]
    risk += 2 * any(rate.per and rate.per.family for rate in rates)
    return risk + sum(all(other.per for other in rate.siblings) for rate in rates)


def _of_skipping(story: Story, used: list[Fact], skipped: list[Fact]) -> int:
    """A measure, a rate or a comparison is seldom idle. A question with "than" names its two."""
    risk = 1 + min(len(skipped), 3) + len(story.stray) + 2 * _has_aside(used + skipped)
    risk += 3 * any(fact.item.family for fact in skipped)
    risk += 2 * any(fact.per or fact.stated for fact in skipped)
    return risk + 2 * (story.question.item.family == "money") - 3 * bool(story.question.than)


def _has_aside(facts: list[Fact]) -> bool:
    return any(fact.role == "aside" and not fact.per for fact in facts)
