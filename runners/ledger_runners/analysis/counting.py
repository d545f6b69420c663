"""How many answers, and how many wrongs, each threshold on a score lets through."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from statistics import NormalDist
from typing import NamedTuple

from ledger.inner import NEVER, Identity, binomial_cdf, upper_bound

# Without a limit, one template with hundreds of right variants would rule out any certificate.
_MOST_ASSUMED_TOGETHER = 30


class Scored(NamedTuple):
    """One answer, which stands at any threshold up to `score`."""

    score: float
    wrong: bool
    identity: Identity


class Counts(NamedTuple):
    """What one threshold lets through. A template or a question is wrong if any answer to it is.

    `clustering` is the design effect: how many times fewer independent questions these are worth,
    because the variants of a template go wrong together.
    """

    threshold: float
    templates: int = 0
    wrong_templates: int = 0
    questions: int = 0
    wrong_questions: int = 0
    clustering: float = 1.0

    @property
    def distinct(self) -> int:
        """The smaller of its two counts of answers."""
        return min(self.templates, self.questions)

    @property
    def wrong_rate(self) -> float:
        """The larger of the rates over templates and over questions."""
        if not self.templates:
            return 0.0
        return max(self.wrong_templates / self.templates, self.wrong_questions / self.questions)

    def bound(self, confidence: float) -> float:
        """The larger of the upper bounds over templates and over questions."""
        return max(upper_bound(*sample, confidence) for sample in self._samples())

    def p_value(self, risk: float) -> float:
        """The chance of so few wrongs, if their true rate were `risk`."""
        return max(binomial_cdf(*sample, risk) for sample in self._samples())

    def _samples(self) -> set[tuple[int, int]]:
        questions = math.floor(self.questions / self.clustering)
        wrong = math.ceil(self.wrong_questions / self.clustering)
        return {(self.wrong_templates, self.templates), (wrong, questions)}


def sweep(answers: Iterable[Scored]) -> list[Counts]:
    """The counts at each score that occurs, from the highest down."""
    templates: set[str] = set()
    wrong_templates: set[str] = set()
    questions: set[str] = set()
    wrong_questions: set[str] = set()
    spread, counts = _Spread(), []
    by_score = attrgetter("score")
    ranked = sorted((each for each in answers if each.score != NEVER), key=by_score, reverse=True)
    for score, tied in groupby(ranked, by_score):
        for _, wrong, (family, template, question) in tied:
            spread.add(family, question not in questions, wrong and question not in wrong_questions)
            templates.add(template)
            questions.add(question)
            if wrong:
                wrong_templates.add(template)
                wrong_questions.add(question)
        asked, failed = len(questions), len(wrong_questions)
        clustering = spread.design_effect(asked, failed)
        counts.append(
            Counts(score, len(templates), len(wrong_templates), asked, failed, clustering)
        )
    return counts


def counts_at(counts: Sequence[Counts], threshold: float) -> Counts:
    """What a sweep lets through at any threshold."""
    reached = bisect_right(counts, -threshold, key=lambda each: -each.threshold)
    return counts[reached - 1] if reached else Counts(threshold)


def chance_of_ranking(answers: Iterable[Scored]) -> float:
    """The chance that a useless score would rank the wrongs so low: a Mann-Whitney test.

    The first answer of each family stands for it.
    """
    firsts: dict[str, Scored] = {}
    for answer in answers:
        firsts.setdefault(answer.identity.family, answer)
    total, wrong = len(firsts), sum(answer.wrong for answer in firsts.values())
    below, wrong_ranks, squares = 0, 0.0, 0.0
    for _, same in groupby(sorted(firsts.values()), attrgetter("score")):
        tied = [answer.wrong for answer in same]
        rank = below + (len(tied) - total) / 2  # from the middle rank
        wrong_ranks += rank * sum(tied)
        squares += rank * rank * len(tied)
        below += len(tied)
    if not (0 < wrong < total and squares):
        return 1.0
    variance = squares * wrong * (total - wrong) / (total * (total - 1))
    return NormalDist().cdf(wrong_ranks / math.sqrt(variance))


class _Spread:
    """Running sums over the families' counts of questions and of wrong questions."""

    def __init__(self) -> None:
        self._families: dict[str, tuple[int, int]] = {}
        self._asked_squares = self._products = self._wrong_squares = 0
        self._capped = self._capped_squares = 0

    def add(self, family: str, is_new: bool, is_newly_wrong: bool) -> None:
        old_asked, old_wrong = self._families.get(family, (0, 0))
        asked, wrong = self._families[family] = old_asked + is_new, old_wrong + is_newly_wrong
        self._asked_squares += asked * asked - old_asked * old_asked
        self._products += asked * wrong - old_asked * old_wrong
        self._wrong_squares += wrong * wrong - old_wrong * old_wrong
        if is_new and asked <= _MOST_ASSUMED_TOGETHER:
            self._capped += 1
            self._capped_squares += asked * asked - old_asked * old_asked

    def design_effect(self, asked: int, wrong: int) -> float:
        """The variance of the wrong rate among families, over that of independent questions.

        A sample with few large families wrong shows too little of it. So it is at least what it
        would be if variants always went wrong together, which is Kish's formula.
        """
        if len(self._families) == asked:
            return 1.0
        assumed = self._capped_squares / self._capped
        if not 0 < wrong < asked:
            return assumed
        rate = wrong / asked
        residuals = self._wrong_squares - 2 * rate * self._products + rate**2 * self._asked_squares
        return max(assumed, round(residuals / (asked * rate * (1 - rate)), 6))
