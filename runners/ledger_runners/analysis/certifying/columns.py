"""Each group of features as columns of a matrix, and its fitted weights as parts of a score."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from scipy import sparse, special

from ledger.inner import Group, amounts_of, answer_key, flags_of, words_of
from ledger_runners.analysis.evidence import Family

Array: TypeAlias = Any

_LEAST_FAMILIES = 2  # a feature of one family could only memorise it
# These keep a certificate's file small.
_MOST_FLAGS, _MOST_GOLD_PAIRS = 2000, 8000
_TREND_SCALE, _BEND_SCALE = 2.0, 0.5
_KNOTS = special.ndtr(np.linspace(-3, 3, 25))  # as quantiles, closer together in the tails
_BENDS = np.linspace(-2.4, 2.4, 7)
_PRIOR_QUESTIONS = 20  # each gold starts with the words of this many average questions


@dataclass
class Parts:
    """A learned score's weights, while the groups add theirs."""

    curves: dict[str, list[tuple[float, float]]] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    per_word: float = 0.0
    words: dict[str, float] = field(default_factory=dict)
    pairs: dict[tuple[str, str], float] = field(default_factory=lambda: defaultdict(float))


class Columns(Protocol):
    """One group of features, with a row for each answer of the families."""

    def matrix(self, is_training: Array) -> Array:
        """The columns, drawing on the golds of only those families that `is_training` marks."""

    def add_weights(self, weights: Array, parts: Parts) -> None:
        """Put one fitted weight for each column into the score."""


def columns_of(group: Group, families: Sequence[Family]) -> Columns:
    """The group's columns. There may be none."""
    if group == "golds":
        return GoldColumns(families)
    return WordColumns(families) if group == "words" else AttemptColumns(group, families)


class AttemptColumns:
    """What the attempt reports: a few columns for each number, and one for each flag."""

    def __init__(self, group: Group, families: Sequence[Family]) -> None:
        groups = (group,)
        self._flags = _Flags(
            [[flags_of(r.attempt, r.case.kind, groups) for r in f] for f in families]
        )
        rows = [row for family in families for row in family]
        amounts: dict[str, dict[int, float]] = defaultdict(dict)
        for index, row in enumerate(rows):
            for name, value in amounts_of(row.attempt, groups).items():
                amounts[name][index] = value
        self._curves = [
            _curve(name, by_row, len(rows))
            for name, by_row in sorted(amounts.items())
            if len({rows[index].identity.family for index in by_row}) >= _LEAST_FAMILIES
            and (len(by_row) < len(rows) or len(set(by_row.values())) > 1)
        ]
        parts = [*(curve.matrix for curve in self._curves), self._flags.matrix]
        self._matrix = sparse.hstack(parts, format="csr")

    def matrix(self, is_training: Array) -> Array:
        return self._matrix

    def add_weights(self, weights: Array, parts: Parts) -> None:
        for name, knots, basis, _ in self._curves:
            own, weights = np.split(weights, [basis.shape[1]])
            parts.curves[name] = list(zip(knots.tolist(), (basis @ own).tolist(), strict=True))
        parts.weights.update(self._flags.heaviest(weights))


class WordColumns:
    """A column for each word of the questions, and for each word with each answer."""

    def __init__(self, families: Sequence[Family]) -> None:
        def flags(family: Family) -> Iterable[list[tuple[str, ...]]]:
            for case, attempt, *_ in family:
                words, answer = set(words_of(case.question)), answer_key(attempt.answer, case.kind)
                yield [*((word,) for word in words), *((word, answer) for word in words)]

        self._flags = _Flags([list(flags(family)) for family in families])

    def matrix(self, is_training: Array) -> Array:
        return self._flags.matrix

    def add_weights(self, weights: Array, parts: Parts) -> None:
        for flag, weight in self._flags.heaviest(weights).items():
            if len(flag) == 1:
                parts.words[flag[0]] = weight
            else:
                parts.pairs[flag] += weight


class GoldColumns:
    """A second opinion: how typical the words are of other questions whose gold was this answer.

    One column sums a naive Bayes log-ratio over the words, and one counts them. So two weights
    are fitted where WordColumns fits thousands, and every case teaches, right or wrong.
    """

    def __init__(self, families: Sequence[Family]) -> None:
        words, pairs = _Numbering(), _Numbering()
        in_rows, family_words, family_pairs = [], [], []
        row = 0
        for number, family in enumerate(families):
            asked = [sorted(set(words_of(each.case.question))) for each in family]
            golden = {
                (word, answer_key(each.case.gold, each.case.kind))
                for each, own in zip(family, asked, strict=True)
                for word in own
                if each.case.gold is not None
            }
            family_words += [(number, words[word]) for word in sorted(set().union(*asked))]
            family_pairs += [(number, pairs[pair]) for pair in sorted(golden)]
            for each, own in zip(family, asked, strict=True):
                answer = answer_key(each.attempt.answer, each.case.kind)
                in_rows += [
                    (row, number, words[word], pairs[word, answer], (word, answer) in golden)
                    for word in own
                ]
                row += 1
        self._rows, self._families, self._words, self._pairs = row, len(families), words, pairs
        self._in_rows = np.array(in_rows, dtype=int).reshape(-1, 5).T
        self._family_words = np.array(family_words, dtype=int).reshape(-1, 2).T
        self._family_pairs = np.array(family_pairs, dtype=int).reshape(-1, 2).T
        self._unit = math.sqrt(max(1, len(in_rows) / max(1, row)))
        commonest = np.sort(np.bincount(self._family_pairs[1]))[::-1]
        is_cut = len(commonest) > _MOST_GOLD_PAIRS
        self._least_pairs = commonest[_MOST_GOLD_PAIRS] + 1 if is_cut else 1

    def matrix(self, is_training: Array) -> Array:
        row, family, word, pair, is_golden = self._in_rows
        with_word, with_pair = self._counts(is_training)
        own = is_training[family].astype(int)  # a family never vouches for itself
        ratios = self._log_ratio(
            with_word[word] - own, with_pair[pair] - own * is_golden, is_training.sum()
        )
        columns = [np.bincount(row, ratios, self._rows), np.bincount(row, minlength=self._rows)]
        return sparse.csr_matrix(np.column_stack(columns) / self._unit)

    def add_weights(self, weights: Array, parts: Parts) -> None:
        per_ratio, parts.per_word = (weights / self._unit).tolist()
        with_word, with_pair = self._counts(np.ones(self._families, dtype=bool))
        words = np.array([self._words[word] for word, _ in self._pairs], dtype=int)
        ratios = self._log_ratio(with_word[words], with_pair, self._families)
        for pair, ratio in zip(self._pairs, ratios.tolist(), strict=True):
            parts.pairs[pair] += per_ratio * ratio

    def _counts(self, is_training: Array) -> tuple[Array, Array]:
        """How many training families have each word, and each word with each gold."""
        family, word = self._family_words
        with_word = np.bincount(word[is_training[family]], minlength=len(self._words))
        family, pair = self._family_pairs
        return with_word, np.bincount(pair[is_training[family]], minlength=len(self._pairs))

    def _log_ratio(self, with_word: Array, with_pair: Array, families: int) -> Array:
        is_kept = (with_word >= _LEAST_FAMILIES) & (with_pair >= self._least_pairs)
        expected = _PRIOR_QUESTIONS * (with_word + 1) / (families + 1)
        return np.where(is_kept, np.log1p(with_pair / expected), 0.0)


class _Numbering(dict[Any, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return self[key]


class _Flags:
    """A column of ones and zeros for each flag that recurs and that some row lacks."""

    def __init__(self, by_family: Sequence[Sequence[Sequence[Any]]]) -> None:
        rows = [flags for family in by_family for flags in family]
        families: Counter[Any] = Counter()
        for family in by_family:
            families.update(set().union(*family))
        names = sorted(name for name, count in families.items() if count >= _LEAST_FAMILIES)
        numbers = {name: number for number, name in enumerate(names)}
        found = [sorted(numbers[flag] for flag in flags if flag in numbers) for flags in rows]
        indices = np.array([number for each in found for number in each], dtype=np.int32)
        starts = np.cumsum([0, *map(len, found)], dtype=np.int32)
        matrix = sparse.csr_matrix(
            (np.ones(len(indices)), indices, starts), (len(rows), len(names))
        )
        varying = np.flatnonzero(matrix.getnnz(axis=0) < len(rows))
        self.matrix, self._names = matrix[:, varying], [names[number] for number in varying]

    def heaviest(self, weights: Array) -> dict[Any, float]:
        """The weights that move the most rows furthest."""
        effects = np.abs(weights) * np.sqrt(self.matrix.getnnz(axis=0))
        kept = np.argsort(-effects.round(6), kind="stable")[:_MOST_FLAGS]
        return {self._names[number]: float(weights[number]) for number in kept}


class _Curve(NamedTuple):
    """A number's knots, its columns' values at those knots, and their values in the rows."""

    name: str
    knots: Array
    basis: Array
    matrix: Array


def _curve(name: str, by_row: dict[int, float], rows: int) -> _Curve:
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
    matrix = np.nan_to_num(matrix, posinf=0, neginf=0)
    return _Curve(name, knots, np.column_stack(columns), sparse.csr_matrix(matrix))
