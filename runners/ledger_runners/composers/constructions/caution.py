"""A budget for risk. Each assumption is bearable alone, in a short problem, and not together.

The points follow how often each feature went with a wrong answer when the other guards were off.
"""

from ledger_runners.composers.constructions.skips import is_parallel
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Story

_WIDE, _AMPLE, _TIGHT = 27, 22, 15
_FEW = 3  # numbers
_PLAIN_CLAUSE, _PLAIN_QUESTION = 7, 10  # tokens
_ADDITIVE = frozenset(["change", "combine", "compare", "part-whole", "goal", "time-scope"])
_MILD = frozenset(["skipped-quantity", "unrelated-quantity", "generic-rate"])
_SCHOOL = _ADDITIVE - {"compare"} | {"rate×count", "equal-groups", "equal-shares"}
# Families of long readings that short problems seldom need, each with what would excuse it.
_ERROR_PRONE = [
    ({"fraction"}, {"change"}),
    ({"rate×count", "equal-groups"}, set()),
    ({"rate×count", "goal"}, set()),
    ({"rate×count", "conversion", "combine"}, set()),
    ({"rate×count", "conversion", "change"}, set()),
    ({"rate×count", "compare"}, {"change"}),
    ({"proportion", "combine"}, set()),
    ({"compare-times", "part-whole"}, set()),
]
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
    "generic-subject": _WIDE,
}
_MARKS = dict.fromkeys(["wrapped", "in-question", "listed", "total"], 2)
_MARKS |= dict.fromkeys(
    ["elided", "definite", "in-proportion", "partitive", "passive", "relative"], 1
)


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
    if risk > _budget(story, used, skipped, steps):
        raise Refusal("too much of the text was matched loosely or left unread")


def _budget(story: Story, used: list[Fact], skipped: list[Fact], steps: int) -> float:
    """Only the kinds of problem with a long clean record get much room."""
    built, numbers = story.constructions, len(story.numbers)
    if steps < 2:
        is_listed = len(skipped) == 1 and is_parallel(skipped[0], used) and not story.clutter
        is_simple = not skipped and not story.doubts - {"implied-event"} and built <= _ADDITIVE
        return _WIDE if steps and (is_listed or is_simple) else _AMPLE
    if any(family <= built and not built & unless for family, unless in _ERROR_PRONE):
        raise Refusal("these constructions are too often misread together")
    if story.doubts - _MILD:
        return _TIGHT
    is_school = built <= _SCHOOL and (bool(built & _ADDITIVE) or not story.stray)
    if numbers <= _FEW and not skipped and (is_school or numbers == 1 or built == {"remainder"}):
        return _WIDE
    is_direct = not any(fact.marks & _INDIRECT for fact in used + skipped) and not story.clutter
    is_terse = story.length <= _PLAIN_CLAUSE * numbers + _PLAIN_QUESTION
    is_terse &= len(story.stray) < (2 if numbers <= _FEW or "change" in built else 1)
    if is_direct and is_terse and built.isdisjoint(["equal-groups", "money", "proportion"]):
        return _AMPLE
    if built <= {"change", "combine"} and not skipped and not story.clutter:
        return _WIDE
    if built <= _ADDITIVE:
        return (_AMPLE + _TIGHT) / 2 if "compare" in built else _AMPLE
    return _TIGHT if numbers <= _FEW and len(built - _ADDITIVE - {"proportion", "money"}) < 2 else 0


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
