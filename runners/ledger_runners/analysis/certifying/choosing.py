"""Fitting the scores and choosing one, on the first families. The rest are kept to certify it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from ledger import Policy
from ledger.inner import (
    NEVER,
    By,
    ConfidenceScore,
    FloorScore,
    Group,
    PatternFloor,
    Score,
    ScoreName,
    clean_answers_needed,
    words_of,
)
from ledger_runners.analysis.certifying.sequence import Goal, forecast
from ledger_runners.analysis.counting import Scored
from ledger_runners.analysis.evidence import Family, floors_from, tallies_of, with_text
from ledger_runners.analysis.replay import replay

Wanted: TypeAlias = Literal["auto", "floor", "confidence", "learned"]

# Shares of the families. A glance shows whether words add anything to a confidence, a look fits
# a few signals, and words and patterns take more.
_GLANCE, _LOOK, _LONGEST_LOOK = 0.2, 0.35, 0.5
_MOST_FITTED = 20_000  # more families would add much time and little coverage
# A low risk needs many answers to certify it: this many times the shortest run that could.
_CLEAN_RUNS_TO_LEAVE = 16
# A learned score that reads nothing new must promise this much more than the simpler one.
_READ_BY_SIMPLER_SCORES: set[Group] = {"confidence", "patterns"}
_LEAD_OVER_SIMPLER_SCORES = 1.02
_FEW_WEIGHTS: set[Group] = {"confidence", "signals", "answer"}


@dataclass(frozen=True)
class Settings:
    """What to certify, and what a score may be made of."""

    goal: Goal
    groups: Collection[Group]
    policy: Policy
    by: By | None
    margin: float


class Choice(NamedTuple):
    """The scores, best first, and how many families were used up on them."""

    scores: list[Score]
    used: int


class _Candidate(NamedTuple):
    score: Score
    forecast: float
    wants_more_rows: bool


def choose(families: Sequence[Family], wanted: Wanted, settings: Settings) -> Choice:
    """Take a first look at a few families, and a second at more only if the best score needs it.

    Every family that a look has not seen is left to certify, so stopping early adds coverage.
    """
    names = _possible(families) if wanted == "auto" else [wanted]
    if names == ["confidence"]:
        return Choice([ConfidenceScore()], 0)
    for share in _looks(families, settings.goal):
        used = min(round(len(families) * share), _MOST_FITTED)
        candidates = _candidates(families[:used], len(families) - used, names, settings)
        # On a tie the simpler score wins, which comes first.
        candidates.sort(key=lambda each: -round(each.forecast, 3))
        if not candidates[0].wants_more_rows or used == _MOST_FITTED:
            break
    return Choice([each.score for each in candidates], used)


def _looks(families: Sequence[Family], goal: Goal) -> list[float]:
    """The shares of the families to look at in turn. No outcome is read."""
    spare = 1 - _CLEAN_RUNS_TO_LEAVE * clean_answers_needed(*goal) / max(1, len(families))
    longest = min(max(spare, _LOOK), _LONGEST_LOOK)
    if any(row.attempt.signals for family in families for row in family):
        return sorted({_LOOK, longest})
    return [_GLANCE, longest] if _has_confidence(families) else [longest]


def _possible(families: Sequence[Family]) -> list[ScoreName]:
    """The scores that have anything to go on. No outcome is read, so this uses up no family."""
    answers = [row for family in families for row in family if row.is_answer]
    has_patterns = any(each.patterns for row in answers for each in row.attempt.readings)
    names: list[ScoreName] = []
    if _has_confidence(families):
        names.append("confidence")
    if has_patterns:
        names.append("floor")
    has_more = any(row.attempt.readings or row.attempt.signals for row in answers)
    if has_more or not names or _has_telling_words(families):
        names.append("learned")
    return names


def _has_confidence(families: Sequence[Family]) -> bool:
    return any(row.attempt.confidence is not None for family in families for row in family)


def _has_telling_words(families: Sequence[Family]) -> bool:
    """Whether questions are text, and not names such as `item 17`."""
    sample = families[:2000]
    counts = Counter(word for family in sample for word in set(words_of(family[0].case.question)))
    return any(1 < count < len(sample) and not word.isdigit() for word, count in counts.items())


def _candidates(
    families: Sequence[Family], left: int, names: Sequence[ScoreName], settings: Settings
) -> list[_Candidate]:
    def expect(answers: Sequence[Scored], chances: Sequence[float] = ()) -> float:
        """A model's own chances, where there are some, steady the few wrongs that were seen."""
        best: dict[str, tuple[float, float]] = {}
        for at, (score, wrong, identity) in enumerate(answers):
            if score != NEVER:
                chance_wrong = (wrong + 1 - chances[at]) / 2 if chances else wrong
                best.setdefault(identity.family, (score, chance_wrong))
        ranked = sorted(best.values(), key=lambda each: -each[0])
        size = round(left * len(ranked) / max(1, len(families)))
        return forecast([chance for _, chance in ranked], size, settings.goal)

    rows = [row for family in families for row in family if row.is_answer]
    candidates = []
    chances: list[float] = []
    if "learned" in names:
        from ledger_runners.analysis.certifying.learning import fit  # slow to load

        model, chances = fit(with_text(families), settings.groups)
    if "confidence" in names:
        score = ConfidenceScore()
        answers = [
            Scored(score.weigh("", r.attempt, r.case.kind).score, r.outcome == "wrong", r.identity)
            for r in rows
        ]
        expected = expect(answers, chances if len(chances) == len(rows) else ())
        candidates.append(_Candidate(score, expected, False))
    if "floor" in names:
        answered = [[row for row in family if row.is_answer] for family in families]
        answers = replay(answered, settings.policy, settings.by, settings.margin).given_the_rest
        candidates.append(_Candidate(_floor_score(families, settings), expect(answers), True))
    if "learned" in names:
        answers = [
            Scored(chance, row.outcome == "wrong", row.identity)
            for row, chance in zip((r for r in rows if not r.is_erased), chances, strict=True)
        ]
        expected = expect(answers, chances)
        if _READ_BY_SIMPLER_SCORES.issuperset(model.groups):
            expected /= _LEAD_OVER_SIMPLER_SCORES
        is_small = bool(model.groups) and _FEW_WEIGHTS.issuperset(model.groups)
        candidates.append(_Candidate(model, expected, not is_small))
    return candidates


def _floor_score(families: Sequence[Family], settings: Settings) -> FloorScore:
    floors = floors_from(tallies_of(row for family in families for row in family), settings.policy)
    evidence = {
        key: PatternFloor(key, each.correct, each.wrong, each.floor)
        for key, each in sorted(floors.items())
        if not each.vetoed
    }
    return FloorScore(evidence, settings.by, settings.margin)
