"""A budget for risk. Each assumption is bearable alone, in a short problem, and not together.

The points follow how often each feature went with a wrong answer when the other guards were off.
"""

from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Story

_AMPLE, _TIGHT = 22, 15
_PLAIN_CLAUSE, _PLAIN_QUESTION = 7, 10  # tokens
_EXACTING = frozenset(["fraction", "conversion", "compare-times", "proportion"])
_ADDITIVE = frozenset(["change", "combine", "compare", "part-whole", "goal", "time-scope"])
_MILD = frozenset(["skipped-quantity", "unrelated-quantity", "generic-rate"])
_INVOLVED = frozenset(["passive", "relative", "definite", "listed", "wrapped", "agent", "sum"])
_INDIRECT = frozenset(["lead-if", "in-question", "passive", "relative", "wish", "can"])
_STEP, _MOST_STEPS = 3, 4  # a long chain of plain steps is no riskier than a short one
_TOKEN = 0.75  # for each token per number: wordy text leaves room for what was not seen
_NAMED_SIDES = 6  # "how many more ... than" leaves little doubt about which two counts are meant
_READINGS = {
    "compare": -2,
    "combine": 1,
    "compare-times": 1,
    "fraction": 2,
    "generic-rate": 1,
    "implied-reference": 1,
    "guessed-verb": 2,
    "implied-event": 2,
    "implied-item": 1,
    "loose-holder": 2,
    "loose-qualifier": 2,
    "loose-verb": 2,
    "skipped-rate": 2,
    "unread-clause": 2,
    "generic-subject": _AMPLE,
}
_MARKS = dict.fromkeys(["wrapped", "in-question", "listed", "total"], 2)
_MARKS |= dict.fromkeys(["elided", "definite", "in-proportion", "partitive", "passive"], 1)
_MARKS |= {"relative": 1}


def check(story: Story, used: list[Fact], skipped: list[Fact], steps: int) -> None:
    question = story.question
    length = story.length - (story.setting if steps == 1 else 0)
    wordiness = _TOKEN * length / max(len(story.numbers), 1)
    stray = len(story.stray - _bound_words(story, used)) if steps == 1 else len(story.stray)
    risk = _STEP * min(max(steps, 1), _MOST_STEPS) + wordiness + stray + story.clutter
    risk += sum(_READINGS.get(name, 0) for name in story.constructions | story.doubts)
    risk += _of_facts(used + skipped)
    risk += min(len(question.tags), 2) - (question.kind == "have")
    if skipped:
        risk += wordiness / 2 + stray + _of_skipping(story, skipped) + 3 * (not steps)
    if question.than and steps == 1:
        risk -= _NAMED_SIDES
    if risk > _budget(story, used + skipped, steps):
        raise Refusal("too much of the text was matched loosely or left unread")


def _budget(story: Story, facts: list[Fact], steps: int) -> float:
    """Only the kinds of problem with a long clean record get much room."""
    if steps < 2:
        return _AMPLE
    if story.doubts - _MILD:
        return _TIGHT
    is_direct = not any(fact.marks & _INDIRECT for fact in facts) and not story.clutter
    room = _PLAIN_CLAUSE * len(story.numbers) + _PLAIN_QUESTION
    is_terse = len(story.stray) < 2 and story.length <= room
    is_usual = story.constructions.isdisjoint(["equal-groups", "goal", "money", "proportion"])
    is_short = steps == 2 and len(story.numbers) == 3 and not story.constructions & _EXACTING
    is_short &= "compare" not in story.constructions
    is_short &= not any(fact.marks & _INVOLVED for fact in facts)
    if (is_direct and is_terse and is_usual) or is_short:
        return _AMPLE
    return (_AMPLE + _TIGHT) / 2 if story.constructions <= _ADDITIVE else _TIGHT


def _of_facts(facts: list[Fact]) -> int:
    marks = {mark for fact in facts for mark in fact.marks}
    risk = sum(_MARKS.get(mark, 0) for mark in marks)
    risk += 2 * _has_aside(facts) + any(fact.kind == "move" for fact in facts)
    rates = [fact for fact in facts if fact.per]
    risk += 2 * any(rate.per and rate.per.family for rate in rates)
    return risk + sum(all(other.per for other in rate.siblings) for rate in rates)


def _bound_words(story: Story, used: list[Fact]) -> set[str]:
    """The qualifiers that the question repeats from the facts that answer it."""
    question = story.question
    asked = [*question.tags, *(question.than.tags if question.than else [])]
    return {word for tag in asked for word in tag.words} & {w for f in used for w in f.words}


def _of_skipping(story: Story, skipped: list[Fact]) -> int:
    """A measure, a rate or a comparison is seldom idle."""
    risk = 1 + min(len(skipped), 3) + 2 * _has_aside(skipped)
    risk += 3 * any(fact.item.family for fact in skipped)
    risk += 2 * any(fact.per or fact.stated for fact in skipped)
    return risk + 2 * (story.question.item.family == "money")


def _has_aside(facts: list[Fact]) -> bool:
    return any(fact.role == "aside" and not fact.per for fact in facts)
