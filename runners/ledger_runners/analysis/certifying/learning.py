"""Fitting the learned score: logistic regression on the groups of features that prove useful.

This is the one module that loads scikit-learn.
"""

import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from scipy import sparse, special
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from ledger.domain.features import CONFIDENCE, GROUPS, Group, amounts_of, flags_of
from ledger.domain.scores import LearnedScore
from ledger_runners.analysis.evidence import Family, Row

Array: TypeAlias = Any

_FOLDS = 4
_LEAST_FAMILIES = 2  # a feature of one family could only memorise it
_MOST_WEIGHTS = 2500
_PLACES = 4
# A group's columns are multiplied by a scale, which is the spread of the prior on its weights.
_SCALES: dict[Group, tuple[float, ...]] = {
    "confidence": (1.0,),
    "signals": (0.5, 1.5),
    "patterns": (0.7, 2.0),
    "answer": (0.5,),
    "words": (0.2, 0.5),
}
_TREND_SCALE, _BEND_SCALE = 2.0, 0.5
_KNOTS = special.ndtr(np.linspace(-3, 3, 25))  # as quantiles, closer together in the tails
_BENDS = np.linspace(-2.4, 2.4, 7)


class Fitted(NamedTuple):
    """A model, and each row's chance of being right by a model that did not see its family."""

    model: LearnedScore
    rows: list[Row]
    chances: list[float]


class _Curve(NamedTuple):
    """A number's knots, and the value of each of its columns at each knot."""

    name: str
    knots: Array
    basis: Array


class _Block(NamedTuple):
    """One group's columns: those of its curves, then one for each flag."""

    group: Group
    curves: list[_Curve]
    flags: list[str]
    matrix: Array


def fit(families: Sequence[Family], groups: Collection[Group]) -> Fitted:
    """Add each group in turn, and keep it only if cross-validation shows that it helps."""
    answered = [answers for family in families if (answers := [r for r in family if r.is_answer])]
    rows = [row for family in answered for row in family]
    right = np.array([row.outcome == "correct" for row in rows], dtype=bool)
    sizes = np.array([len(family) for family in answered], dtype=int)
    family_of = np.repeat(np.arange(len(answered)), sizes)
    problem = _Problem(right, family_of, 1 / sizes[family_of])
    chosen: list[tuple[_Block, float]] = []
    # One thread, so that sums are taken in one order and the same log gives the same weights.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        best = problem.cross_validated(chosen)
        for group in GROUPS:
            block = _block(group, answered) if group in groups else None
            if block is None:
                continue
            trials = {s: problem.cross_validated([*chosen, (block, s)]) for s in _SCALES[group]}
            scale = min(trials, key=lambda each: problem.losses(trials[each]).sum())
            if problem.is_better(trials[scale], best, clearly=bool(chosen)):
                best = trials[scale]
                chosen.append((block, scale))
        intercept, weights = problem.solved(_joined(chosen, len(rows)), np.arange(len(rows)))
    return Fitted(_model(chosen, intercept, weights, rows), rows, special.expit(best).tolist())


class _Problem(NamedTuple):
    """Which rows are right. The rows of one family share a fold, and weigh one between them."""

    right: Array
    family_of: Array
    weight: Array

    def solved(self, matrix: Array, rows: Array) -> tuple[float, Array]:
        right, weight = self.right[rows], self.weight[rows]
        if right.all() or not right.any() or not matrix.shape[1]:
            odds = (weight[right].sum() + 0.5) / (weight[~right].sum() + 0.5)
            return math.log(odds), np.zeros(matrix.shape[1])
        model = LogisticRegression(solver="newton-cg", tol=0.02 / len(rows), max_iter=30)
        model.fit(matrix[rows], right, sample_weight=weight)
        return float(model.intercept_[0]), model.coef_[0]

    def cross_validated(self, blocks: list[tuple[_Block, float]]) -> Array:
        """Each row's log-odds, from the other folds."""
        matrix, log_odds = _joined(blocks, len(self.right)), np.zeros(len(self.right))
        for fold in range(_FOLDS):
            held = self.family_of % _FOLDS == fold
            intercept, weights = self.solved(matrix, np.flatnonzero(~held))
            log_odds[held] = intercept + matrix[held] @ weights
        return log_odds

    def losses(self, log_odds: Array) -> Array:
        """Each family's log loss."""
        losses = np.logaddexp(0, np.where(self.right, -log_odds, log_odds))
        return np.bincount(self.family_of, losses * self.weight)

    def is_better(self, new: Array, old: Array, *, clearly: bool) -> bool:
        """`clearly` asks for a gain of more than its standard error."""
        gains = self.losses(old) - self.losses(new)
        error = gains.std() * math.sqrt(len(gains)) if clearly else 0
        return bool(gains.sum() > error + 1e-9)


def _block(group: Group, families: Sequence[Family]) -> _Block | None:
    """None if no feature of the group both recurs and varies."""
    row_flags, amounts = [], defaultdict[str, dict[int, float]](dict)
    support: Counter[str] = Counter()
    for family in families:
        names: set[str] = set()
        for row in family:
            flags = flags_of(row.case.question, row.attempt, row.case.kind, (group,))
            names.update(flags)
            for name, value in amounts_of(row.attempt, (group,)).items():
                amounts[name][len(row_flags)] = value
                names.add(name)
            row_flags.append(flags)
        support.update(names)
    recurring = {name for name, count in support.items() if count >= _LEAST_FAMILIES}
    flags = sorted(recurring - amounts.keys())
    columns = {flag: column for column, flag in enumerate(flags)}
    found = [[columns[flag] for flag in each if flag in columns] for each in row_flags]
    indices = np.array([column for each in found for column in each], dtype=np.int32)
    starts = np.cumsum([0, *map(len, found)], dtype=np.int32)
    matrix = sparse.csr_matrix((np.ones(len(indices)), indices, starts), (len(found), len(flags)))
    varies = matrix.getnnz(axis=0) < len(found)
    flags = [flag for flag, keep in zip(flags, varies, strict=True) if keep]
    curves, parts = [], []
    for name in sorted(recurring & amounts.keys()):
        if len(amounts[name]) < len(found) or len(set(amounts[name].values())) > 1:
            curve, part = _curve(name, amounts[name], len(found))
            curves.append(curve)
            parts.append(part)
    if not (curves or flags):
        return None
    return _Block(group, curves, flags, sparse.hstack([*parts, matrix[:, varies]], format="csr"))


def _curve(name: str, by_row: dict[int, float], rows: int) -> tuple[_Curve, Array]:
    """A number is read by its rank, so that its scale and its outliers do not matter.

    Its columns are a trend, some bends that let the trend curve, and whether it is there at all.
    """
    values = np.array(list(by_row.values()), dtype=float)
    ordered = np.sort(values)
    knots = np.unique([ordered[0], *np.quantile(ordered, _KNOTS, method="lower"), ordered[-1]])
    ranks = (np.searchsorted(ordered, knots) + np.searchsorted(ordered, knots, "right")) / 2
    trend = special.ndtri(ranks / len(ordered))
    columns = [_TREND_SCALE * trend]
    if len(knots) > 2:
        columns += [_BEND_SCALE * np.interp(trend, _BENDS, peak) for peak in np.eye(len(_BENDS))]
    if len(values) < rows:
        columns.append(np.ones(len(knots)))
    matrix = np.zeros((rows, len(columns)))
    # Halved, so that the distance between two huge values is still finite.
    matrix[list(by_row)] = np.column_stack([np.interp(values / 2, knots / 2, c) for c in columns])
    return _Curve(name, knots, np.column_stack(columns)), sparse.csr_matrix(np.nan_to_num(matrix))


def _joined(blocks: list[tuple[_Block, float]], rows: int) -> Array:
    parts = [block.matrix * scale for block, scale in blocks]
    return sparse.hstack([sparse.csr_matrix((rows, 0)), *parts], format="csr")


def _model(
    chosen: list[tuple[_Block, float]], intercept: float, weights: Array, rows: Sequence[Row]
) -> LearnedScore:
    curves, flags, first = {}, [], 0
    for block, scale in chosen:
        own = weights[first : first + block.matrix.shape[1]] * scale
        first += len(own)
        for name, knots, basis in block.curves:
            heights = np.round(basis @ own[: basis.shape[1]], _PLACES) + 0.0  # never -0.0
            curves[name] = tuple(zip(knots.tolist(), heights.tolist(), strict=True))
            own = own[basis.shape[1] :]
        uses = block.matrix.getnnz(axis=0)[block.matrix.shape[1] - len(own) :]
        rounded = np.round(own, _PLACES)
        effects = np.abs(rounded) * np.sqrt(uses)
        flags += zip((-effects).tolist(), block.flags, rounded.tolist(), strict=True)
    kept = {flag: weight for _, flag, weight in sorted(flags)[:_MOST_WEIGHTS] if weight}
    groups = tuple(block.group for block, _ in chosen)
    return LearnedScore(
        groups, round(intercept, _PLACES), _required(rows, groups, [*curves, *kept]), curves, kept
    )


def _required(rows: Sequence[Row], groups: Collection[Group], used: list[str]) -> tuple[str, ...]:
    """The weighed features that every row has. The model cannot judge an answer without them."""
    required = []
    if CONFIDENCE in used and all(row.attempt.confidence is not None for row in rows):
        required.append(CONFIDENCE)
    if "signals" in groups:
        for name, count in Counter(n for row in rows for n in row.attempt.signals or ()).items():
            signal = f"signal {name}"
            if count == len(rows) and any(
                u == signal or u.startswith(f"{signal} = ") for u in used
            ):
                required.append(signal)
    return tuple(sorted(required))
