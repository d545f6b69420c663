"""The three scores that a trust gate can go by: floors, confidence and a learned score."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from operator import itemgetter
from typing import ClassVar, Literal, NamedTuple, Protocol, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain.events import MARGIN, By, StoredAttempt, StoredReading
from ledger.domain.features import (
    CONFIDENCE,
    Group,
    amounts_of,
    answer_key,
    flags_of,
    pattern_name,
    words_of,
)
from ledger.domain.grading import PatternKey, committed
from ledger.domain.kinds import KINDS, Kind
from ledger.domain.units import same_unit

ScoreName: TypeAlias = Literal["floor", "confidence", "learned"]
Cue: TypeAlias = tuple[str, float]

NEVER = -math.inf  # below every threshold
ALWAYS = math.inf
_CUES_IN_A_REASON = 3


class Ruling(NamedTuple):
    """A score's word on one attempt, for every threshold at once.

    Attributes:
        attempt: What stands at any threshold up to `score`.
        score: NEVER if no threshold lets it through.
        finding: The score in words, or why there is none.
        cues: What went into the score, heaviest first.
    """

    attempt: StoredAttempt
    score: float
    finding: str
    cues: tuple[Cue, ...] = ()


class Score(Protocol):
    """Ranks answers, so that a higher one is likelier to be right."""

    name: ClassVar[ScoreName]

    def weigh(self, question: str, attempt: StoredAttempt, kind: Kind) -> Ruling:
        """The ruling on an attempt that did not fail."""


class Evidence(Protocol):
    """What the floor score reads of a pattern. A Reliability has it all."""

    @property
    def correct(self) -> int: ...
    @property
    def wrong(self) -> int: ...
    @property
    def floor(self) -> float: ...
    @property
    def vetoed(self) -> bool: ...


def passes(evidence: Evidence, theta: float) -> bool:
    """Whether the gate lets a pattern with this evidence through at θ."""
    return _floor(evidence) >= theta


def describe(key: PatternKey, evidence: Evidence | None) -> str:
    """A pattern's evidence, in the words of the gate's reasons."""
    name = pattern_name(key)
    if evidence and evidence.vetoed:
        return f"{name} is vetoed"
    if not (evidence and evidence.correct + evidence.wrong):
        return f"{name} has no evidence"
    if not evidence.correct:
        return f"{name} has never been right, with {evidence.wrong} wrong"
    floor = int(evidence.floor * 1000) / 1000  # rounding up could show a floor that meets θ
    counts = f"{evidence.correct} correct and {evidence.wrong} wrong"
    return f"{name} has floor {floor:.3f} from {counts}"


def judged_by(reading: StoredReading, by: By | None) -> list[PatternKey]:
    """The patterns that decide for a reading: its context's where it names one, unless told."""
    if by == "cue" or (by is None and reading.context is None):
        return [("cue", *pattern) for pattern in reading.patterns]
    if reading.context is None:
        return []
    return [("context", reading.context, op, shape) for _, op, shape in reading.patterns]


class _Support(NamedTuple):
    floor: float
    finding: str
    reading: StoredReading
    cues: tuple[Cue, ...] = ()


@dataclass(frozen=True)
class FloorScore:
    """The floor of the weakest pattern behind an answer, if it leads its rivals by `margin`."""

    name: ClassVar[ScoreName] = "floor"
    evidence: Mapping[PatternKey, Evidence]
    by: By | None = None
    margin: float = MARGIN

    def weigh(self, question: str, attempt: StoredAttempt, kind: Kind) -> Ruling:
        """A refusal between readings that disagree becomes the strongest one's answer."""
        refused, readings = attempt.answer is None, attempt.readings
        if refused and all(_agree(each, readings[0], kind) for each in readings):
            return Ruling(attempt, ALWAYS, "the composer refused")
        # The gate may take the composer's answer away, but never swaps it for another.
        candidates = readings if refused else committed(attempt, kind)
        if not candidates:
            return Ruling(attempt, NEVER, "the answer names no pattern")
        best = max(map(self._support, candidates), key=itemgetter(0))
        rivals = [self._support(each) for each in readings if not _agree(each, best.reading, kind)]
        if rivals and best.floor != NEVER:
            rival = max(rivals, key=itemgetter(0))
            lead = round(best.floor - max(rival.floor, 0), 9)
            if lead <= 0 or lead < self.margin:
                finding = (
                    f"the reading {best.reading.value} does not lead {rival.reading.value} by "
                    f"{self.margin:g}: {best.finding}, and {rival.finding}"
                )
                return Ruling(attempt, NEVER, finding)
        if refused:
            value, unit = best.reading.value, best.reading.unit
            attempt = replace(attempt, answer=value, unit=unit, stage=None, reason=None, prose=None)
        return Ruling(attempt, best.floor, best.finding, best.cues)

    def _support(self, reading: StoredReading) -> _Support:
        """A reading is as strong as its weakest pattern."""
        keys = judged_by(reading, self.by)
        if not keys:
            lacking = "context" if reading.patterns else "pattern"
            return _Support(NEVER, f"the reading {reading.value} names no {lacking}", reading)
        weakest = min(keys, key=lambda key: _floor(self.evidence.get(key)))
        evidence = self.evidence.get(weakest)
        floor = _floor(evidence)
        cues = () if floor == NEVER else ((pattern_name(weakest), floor),)
        return _Support(floor, describe(weakest, evidence), reading, cues)


@dataclass(frozen=True)
class ConfidenceScore:
    """The confidence that the composer reports."""

    name: ClassVar[ScoreName] = "confidence"

    def weigh(self, question: str, attempt: StoredAttempt, kind: Kind) -> Ruling:
        """An answer with no confidence is never let through."""
        value = attempt.confidence
        if value is None:
            return Ruling(attempt, NEVER, "the attempt has no confidence")
        return Ruling(attempt, value, f"the confidence is {value:.10g}", ((CONFIDENCE, value),))


class LearnedScore(Struct, frozen=True, forbid_unknown_fields=True):
    """A logistic model's estimate of the chance that an answer is right.

    Attributes:
        groups: The groups of features that it reads.
        intercept: The log-odds of an answer with no feature.
        required: The numbers and signals that it has never seen an answer lack.
        curves: For a feature that is a number, points (value, weight) joined by straight lines.
        weights: What each signal, pattern and answer adds to the log-odds.
        per_word: What every distinct word of the question adds.
        words: What a word adds to that.
        words_by_answer: What a word adds to that, given the answer.
    """

    name: ClassVar[ScoreName] = "learned"
    groups: tuple[Group, ...]
    intercept: float
    required: tuple[str, ...]
    curves: dict[str, tuple[tuple[float, float], ...]]
    weights: dict[str, float]
    per_word: float = 0.0
    words: dict[str, float] = {}
    words_by_answer: dict[str, dict[str, float]] = {}

    def weigh(self, question: str, attempt: StoredAttempt, kind: Kind) -> Ruling:
        """An answer that lacks a required feature is never let through."""
        for name in self.required:
            if not _has(attempt, name):
                return Ruling(attempt, NEVER, f"the attempt has no {name}")
        weights, curves = self.weights, self.curves
        flags = flags_of(attempt, kind, self.groups)
        cues = [(flag, weights[flag]) for flag in flags if flag in weights]
        for name, value in amounts_of(attempt, self.groups).items():
            if name in curves:
                cues.append((f"{name} = {value:.6g}", _along(curves[name], value)))
        if "golds" in self.groups or "words" in self.groups:
            cues += self._word_cues(question, answer_key(attempt.answer, kind))
        log_odds = self.intercept + math.fsum(map(itemgetter(1), cues))
        # Rounded, so that every platform agrees on which side of a threshold it is.
        chance = round((1 + math.tanh(log_odds / 2)) / 2, 9)
        cues.sort(key=lambda cue: -abs(cue[1]))
        finding = f"the learned score is {chance:.6g}{_weighed_most(cues)}"
        return Ruling(attempt, chance, finding, tuple(cues))

    def _word_cues(self, question: str, answer: str) -> list[Cue]:
        """A cue for each word that has a weight of its own, and one for all the others."""
        words, given = self.words, self.words_by_answer.get(answer, {})
        cues, others = [], []
        for word in dict.fromkeys(words_of(question)):
            if word in words or word in given:
                weight = self.per_word + words.get(word, 0) + given.get(word, 0)
                cues.append((f'word "{word}"', weight))
            else:
                others.append(word)
        if others and self.per_word:
            some = '", "'.join(others[:_CUES_IN_A_REASON])
            cues.append((f'words new to this answer such as "{some}"', self.per_word * len(others)))
        return cues


def _floor(evidence: Evidence | None) -> float:
    """Not even θ = 0 lets through a veto, or a pattern that has never been right."""
    if evidence is None or evidence.vetoed or not evidence.correct:
        return NEVER
    return evidence.floor


def _agree(one: StoredReading, other: StoredReading, kind: Kind) -> bool:
    return KINDS[kind].equal(one.value, other.value) and same_unit(one.unit, other.unit)


def _has(attempt: StoredAttempt, name: str) -> bool:
    if name == CONFIDENCE:
        return attempt.confidence is not None
    return name.removeprefix("signal ") in (attempt.signals or ())


def _along(curve: tuple[tuple[float, float], ...], value: float) -> float:
    """The curve's height at a value. It is level beyond its ends."""
    after = bisect_right(curve, value, key=itemgetter(0))
    if after == 0:
        return curve[0][1]
    if after == len(curve):
        return curve[-1][1]
    (left, low), (right, high) = curve[after - 1], curve[after]
    # Halved, so that the distance between two huge values is still finite.
    width = right / 2 - left / 2
    return low + (high - low) * ((value / 2 - left / 2) / width) if width else low


def _weighed_most(cues: list[Cue]) -> str:
    against = [name for name, weight in cues if weight < 0][:_CUES_IN_A_REASON]
    in_favour = [name for name, weight in cues if weight > 0][:_CUES_IN_A_REASON]
    sides = []
    if against:
        sides.append(f"against: {', '.join(against)}")
    if in_favour:
        sides.append(f"in favour: {', '.join(in_favour)}")
    return f" ({'; '.join(sides)})" if sides else ""
