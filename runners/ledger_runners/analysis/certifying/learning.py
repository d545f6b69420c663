"""Fitting the learned score: logistic regression on the groups of features that prove useful.

This is the one module that loads scikit-learn.
"""

import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from ledger.inner import CONFIDENCE, GROUPS, Group, LearnedScore
from ledger_runners.analysis.certifying.columns import Array, Columns, Parts, columns_of
from ledger_runners.analysis.evidence import Family, Row

_FOLDS = 4
_PLACES = 3
# What a composer reports is likely to matter, so any gain keeps it. Other groups need a clear one.
_REPORTED: set[Group] = {"signals", "patterns"}
_LEAST_GAIN = 0.01  # as a share of the log loss
# A group's columns are multiplied by a scale, which is the spread of the prior on its weights.
_SCALES: dict[Group, tuple[float, ...]] = {
    "confidence": (1.0,),
    "signals": (0.35, 1.0, 3.0),
    "patterns": (0.7, 2.0),
    "answer": (0.5,),
    "golds": (1.0,),
    "words": (0.2, 0.5, 1.5),
}


class Fitted(NamedTuple):
    """A model, and each answer's chance of being right by a model that did not see its family."""

    model: LearnedScore
    chances: list[float]


class _Block(NamedTuple):
    group: Group
    columns: Columns
    scale: float


def fit(families: Sequence[Family], groups: Collection[Group]) -> Fitted:
    """Add each group in turn, and keep it only if cross-validation shows that it helps."""
    answered = [answers for family in families if (answers := [r for r in family if r.is_answer])]
    problem = _Problem(answered)
    chosen: list[_Block] = []
    # One thread, so that sums are taken in one order and the same log gives the same weights.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        best = problem.cross_validated(chosen)
        for group in (group for group in GROUPS if group in groups):
            columns = columns_of(group, answered)
            if not columns.matrix(problem.everyone).nnz:
                continue
            block, *looser = (_Block(group, columns, scale) for scale in _SCALES[group])
            log_odds = problem.cross_validated([*chosen, block])
            for other in looser:
                its_log_odds = problem.cross_validated([*chosen, other])
                if not problem.is_better(its_log_odds, log_odds, clearly=False):
                    break
                block, log_odds = other, its_log_odds
            if problem.is_better(log_odds, best, clearly=bool(chosen) and group not in _REPORTED):
                best = log_odds
                chosen.append(block)
        return Fitted(problem.model(chosen), special.expit(best).tolist())


class _Problem:
    """Which rows are right. The rows of one family share a fold, and weigh one between them."""

    def __init__(self, families: Sequence[Family]) -> None:
        sizes = np.array([len(family) for family in families], dtype=int)
        self.everyone = np.ones(len(families), dtype=bool)
        self._rows = [row for family in families for row in family]
        self._right = np.array([row.outcome == "correct" for row in self._rows], dtype=bool)
        self._family = np.repeat(np.arange(len(families)), sizes)
        self._weight = 1 / sizes[self._family]

    def cross_validated(self, blocks: list[_Block]) -> Array:
        """Each row's log-odds, from the other folds."""
        log_odds = np.zeros(len(self._rows))
        for fold in range(_FOLDS):
            is_training = np.arange(len(self.everyone)) % _FOLDS != fold
            matrix, held = self._matrix(blocks, is_training), ~is_training[self._family]
            intercept, weights = self._solved(matrix, ~held)
            log_odds[held] = intercept + matrix[held] @ weights
        return log_odds

    def losses(self, log_odds: Array) -> Array:
        """Each family's log loss."""
        losses = np.logaddexp(0, np.where(self._right, -log_odds, log_odds))
        return np.bincount(self._family, losses * self._weight)

    def is_better(self, new: Array, old: Array, *, clearly: bool) -> bool:
        """`clearly` asks for a gain that is worth having, and more than its standard error."""
        gains = self.losses(old) - self.losses(new)
        least = 1e-9
        if clearly:
            error = gains.std() * math.sqrt(len(gains))
            least = max(least, error, _LEAST_GAIN * self.losses(old).sum())
        return bool(gains.sum() > least)

    def model(self, blocks: list[_Block]) -> LearnedScore:
        """The score that these blocks give, fitted to every row."""
        matrix = self._matrix(blocks, self.everyone)
        intercept, weights = self._solved(matrix, self.everyone[self._family])
        parts = Parts()
        for _, columns, scale in blocks:
            own, weights = np.split(weights, [columns.matrix(self.everyone).shape[1]])
            columns.add_weights(own * scale, parts)
        by_answer: dict[str, dict[str, float]] = defaultdict(dict)
        for (word, answer), weight in parts.pairs.items():
            if rounded := _rounded(weight):
                by_answer[answer][word] = rounded
        return LearnedScore(
            groups=tuple(block.group for block in blocks),
            intercept=_rounded(intercept),
            required=_required(self._rows, [*parts.curves, *parts.weights]),
            curves={
                name: tuple((value, _rounded(weight)) for value, weight in curve)
                for name, curve in parts.curves.items()
            },
            weights=_without_zeros(parts.weights),
            per_word=_rounded(parts.per_word),
            words=_without_zeros(parts.words),
            words_by_answer=dict(by_answer),
        )

    def _matrix(self, blocks: list[_Block], is_training: Array) -> Array:
        parts = [block.columns.matrix(is_training) * block.scale for block in blocks]
        return sparse.hstack([sparse.csr_matrix((len(self._rows), 0)), *parts], format="csr")

    def _solved(self, matrix: Array, is_used: Array) -> tuple[float, Array]:
        right, weight = self._right[is_used], self._weight[is_used]
        if right.all() or not right.any() or not matrix.shape[1]:
            odds = (weight[right].sum() + 0.5) / (weight[~right].sum() + 0.5)
            return math.log(odds), np.zeros(matrix.shape[1])
        model = LogisticRegression(solver="newton-cg", tol=1e-4, max_iter=30)
        model.fit(matrix[is_used], right, sample_weight=weight)
        return float(model.intercept_[0]), model.coef_[0]


def _rounded(weight: float) -> float:
    return round(weight, _PLACES) + 0.0  # the sum turns -0.0 into 0.0


def _without_zeros(weights: Mapping[str, float]) -> dict[str, float]:
    return {name: rounded for name, weight in weights.items() if (rounded := _rounded(weight))}


def _required(rows: Sequence[Row], weighed: list[str]) -> tuple[str, ...]:
    """The weighed features that every row has. The model cannot judge an answer without them."""
    names = Counter(f"signal {name}" for row in rows for name in row.attempt.signals or ())
    names[CONFIDENCE] = sum(row.attempt.confidence is not None for row in rows)
    return tuple(
        name
        for name, count in sorted(names.items())
        if count == len(rows) and any(w == name or w.startswith(f"{name} = ") for w in weighed)
    )
