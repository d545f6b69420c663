"""Slices: the words, word pairs, patterns, signals and categories that go with wrongs.

Each feature gets Fisher's exact test against the other cases, and weighted Benjamini-Hochberg
holds the false discovery rate. One case stands for each template, so variants count once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, pairwise
from math import sqrt
from sys import intern
from typing import NamedTuple, TypeAlias

from ledger.domain.errors import InvalidInput
from ledger.domain.events import StoredAttempt, StoredCase
from ledger.domain.families import identities
from ledger.domain.features import Group, amounts_of, flags_of, words_of
from ledger.domain.stand_ins import readable
from ledger.domain.statistics import fisher_tail


class Observation(NamedTuple):
    """One attempt at one case. `key` is the caller's name for it, such as its log position."""

    key: int
    case: StoredCase
    attempt: StoredAttempt
    wrong: bool


@dataclass(frozen=True)
class Example:
    """One wrong case of a slice."""

    case_id: str
    question: str
    gold: str | None
    answer: str | None


@dataclass(frozen=True)
class Slice:
    """Cases that share a feature, and that are wrong more often than chance explains.

    Attributes:
        slice: What they share, such as `word "refund"` or `signal topic = cards`.
        cases: How many distinct templates have it.
        wrong: How many of those have a wrong answer.
        wrong_rate: `wrong` over `cases`.
        rest_wrong_rate: The same rate among the other templates.
        p_value: The chance of so many wrongs, if the feature had nothing to do with them.
        q_value: The least false discovery rate at which it is reported.
        also: The weaker slices that were merged into it, because it explains their wrongs.
        examples: A few of its wrong cases.
        keys: The key of each of its observations, the wrong ones first.
    """

    slice: str
    cases: int
    wrong: int
    wrong_rate: float
    rest_wrong_rate: float
    p_value: float
    q_value: float
    also: tuple[str, ...]
    examples: tuple[Example, ...]
    keys: tuple[int, ...]


class _Label(NamedTuple):
    """A feature that is not in the question. Those of one `source` are ranges of one number."""

    text: str
    source: str = ""
    is_label: bool = True  # keeps it from being equal to a pair of words


_Feature: TypeAlias = str | tuple[str, str] | _Label

_SIGNALS: tuple[Group, ...] = ("signals",)
_LEAST_TEMPLATES = 4
_COMMONEST_WORD = 0.7  # a word in a larger share of the questions picks nothing out
_MOST_CANDIDATES = 400
_EXAMPLES, _NAMES = 3, 3
# How the false discovery rate is shared out, so that the many pairs do not drown the rest.
_SHARES: dict[type, float] = {str: 0.5, tuple: 0.15, _Label: 0.35}
_FULL_WEIGHT_TEMPLATES = 50  # a rarer feature has less power, and gets less of the share
_CUTS = (0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95)
_NEARLY_THE_SAME, _OVERLAPPING = 0.8, 0.5
_UNEXPLAINED_P = 0.01


@dataclass
class _Candidate:
    """A tested feature. `members` has a bit for each template whose tested case has it.

    `excess` grows with the z-score of its wrongs, and ranks p-values too small for a float.
    """

    feature: _Feature
    p_value: float
    weighted_p: float
    excess: float
    observations: list[int] = field(default_factory=list)
    members: int = 0
    same: list[_Feature] = field(default_factory=list)
    merged: list[_Feature] = field(default_factory=list)


def find_slices(
    observations: Iterable[Observation], *, false_discovery_rate: float = 0.05
) -> list[Slice]:
    """The slices of these observations, strongest first.

    Args:
        observations: The answers to compare. Leave refusals out.
        false_discovery_rate: The share of the reported slices that may be flukes, on average.

    Raises:
        InvalidInput: The rate is not between 0 and 1.
    """
    if not (isinstance(false_discovery_rate, int | float) and 0 < false_discovery_rate < 1):
        raise InvalidInput(
            f"the false discovery rate must be above 0 and below 1, not {false_discovery_rate!r}"
        )
    table = _Table(list(observations))
    candidates = _discoveries(sorted(_tested(table), key=_strength), false_discovery_rate)
    strongest = [candidate for candidate, _ in candidates[:_MOST_CANDIDATES]]
    table.find_members(strongest)
    # Again after merging, since one real slice under twenty names must not carry flukes in.
    found = _discoveries(_merged(strongest, table), false_discovery_rate)
    return [table.slice_of(candidate, q_value) for candidate, q_value in found]


class _Table:
    """The observations, their features, and the one that is tested for each template."""

    def __init__(self, observations: list[Observation]) -> None:
        self.observations = observations
        numbers: dict[tuple[str, bool], int] = {}
        tested: dict[int, tuple[str, int]] = {}
        self.template_of: list[int] = []
        for index, identity in enumerate(identities(each.case for each in observations)):
            # A confuser often shares its twin's template, and is counted apart from it.
            unit = identity.family, observations[index].case.expected == "refuse"
            number = numbers.setdefault(unit, len(numbers))
            self.template_of.append(number)
            # The least digest is as good as a random choice, and owes nothing to the outcome.
            if number not in tested or identity.question < tested[number][0]:
                tested[number] = identity.question, index
        self.tested = [index for _, index in tested.values()]
        self.wrong = _bits(n for n, index in enumerate(self.tested) if observations[index].wrong)
        self._wrong_templates = {
            number
            for number, each in zip(self.template_of, observations, strict=True)
            if each.wrong
        }
        self._words = [tuple(map(intern, words_of(each.case.question))) for each in observations]
        self._ranges = _ranges(observations[index].attempt for index in self.tested)

    def features(self, index: int) -> set[_Feature]:
        _, case, attempt, _ = self.observations[index]
        words = self._words[index]
        features: set[_Feature] = {*words, *pairwise(words)}
        features.update(map(_Label, flags_of(attempt, case.kind, ("signals", "patterns"))))
        for name, value in amounts_of(attempt, _SIGNALS).items():
            for cut, at_most, above in self._ranges.get(name, ()):
                features.add(at_most if value <= cut else above)
        if case.category is not None:
            features.add(_Label(f"category {case.category}"))
        return features

    def find_members(self, candidates: Sequence[_Candidate]) -> None:
        by_feature = {candidate.feature: candidate for candidate in candidates}
        wanted = set(by_feature)
        for index in range(len(self.observations)) if wanted else ():
            for feature in wanted & self.features(index):
                by_feature[feature].observations.append(index)
        numbers = {index: number for number, index in enumerate(self.tested)}
        for candidate in candidates:
            candidate.members = _bits(numbers[i] for i in candidate.observations if i in numbers)

    def slice_of(self, candidate: _Candidate, q_value: float) -> Slice:
        wrongs = [index for index in candidate.observations if self.observations[index].wrong]
        rights = [index for index in candidate.observations if not self.observations[index].wrong]
        templates = {self.template_of[index] for index in candidate.observations}
        one_wrong_each = {self.template_of[index]: index for index in wrongs}
        rest = len(self.tested) - len(templates)
        rest_wrong = len(self._wrong_templates) - len(self._wrong_templates & templates)
        # A pair adds nothing to a name that has its words.
        same = [each for each in candidate.same if type(each) is not tuple]
        named = [candidate.feature, *same][:_NAMES]
        shortest = sorted(one_wrong_each.values(), key=lambda index: len(self._words[index]))
        return Slice(
            slice=" / ".join(map(_name, named)),
            cases=len(templates),
            wrong=len(one_wrong_each),
            wrong_rate=len(one_wrong_each) / len(templates),
            rest_wrong_rate=rest_wrong / rest if rest else 0.0,
            p_value=candidate.p_value,
            q_value=q_value,
            also=tuple(_name(each) for each in candidate.merged if each not in named),
            examples=tuple(_example(self.observations[index]) for index in shortest[:_EXAMPLES]),
            keys=tuple(self.observations[index].key for index in (*wrongs, *rights)),
        )


def _tested(table: _Table) -> Iterator[_Candidate]:
    """The features with more than their share of wrongs. The weights of all tests sum to one."""
    sizes: Counter[_Feature] = Counter()
    wrongs: Counter[_Feature] = Counter()
    for index in table.tested:
        features = table.features(index)
        sizes.update(features)
        if table.observations[index].wrong:
            wrongs.update(features)
    total, total_wrong = len(table.tested), table.wrong.bit_count()
    testable = {
        feature: size
        for feature, size in sizes.items()
        if _LEAST_TEMPLATES <= size < total * (1 if type(feature) is _Label else _COMMONEST_WORD)
    }
    weights: Counter[type] = Counter()
    for feature, size in testable.items():
        weights[type(feature)] += min(size, _FULL_WEIGHT_TEMPLATES)
    shares = sum(share for sort, share in _SHARES.items() if sort in weights)
    p_value_of = cache(fisher_tail)
    for feature, size in testable.items():
        if wrongs[feature] * total > size * total_wrong:
            p_value = p_value_of(wrongs[feature], size, total_wrong, total)
            weight = min(size, _FULL_WEIGHT_TEMPLATES) / weights[type(feature)]
            weighted_p = p_value * shares / (weight * _SHARES[type(feature)])
            surplus = wrongs[feature] - size * total_wrong / total
            yield _Candidate(feature, p_value, weighted_p, surplus / sqrt(size * (total - size)))


def _strength(candidate: _Candidate) -> tuple[float, float, bool, str]:
    is_pair = type(candidate.feature) is tuple
    return candidate.weighted_p, -candidate.excess, is_pair, _name(candidate.feature)


def _discoveries(ranked: Sequence[_Candidate], rate: float) -> list[tuple[_Candidate, float]]:
    """Benjamini-Hochberg: those that are discoveries at the rate, each with its q-value."""
    ratios = [candidate.weighted_p / rank for rank, candidate in enumerate(ranked, 1)]
    q_values = list(accumulate(reversed(ratios), min))[::-1]
    return [(each, q) for each, q in zip(ranked, q_values, strict=True) if q <= rate]


def _merged(ranked: Sequence[_Candidate], table: _Table) -> list[_Candidate]:
    """Each candidate joins the first stronger one that accounts for it, or else is kept."""
    kept: list[_Candidate] = []
    for weaker in ranked:
        size = weaker.members.bit_count()
        for stronger in kept:
            shared = (weaker.members & stronger.members).bit_count()
            its_size = stronger.members.bit_count()
            is_same = shared >= _NEARLY_THE_SAME * (size + its_size - shared)
            overlaps = shared >= _OVERLAPPING * min(size, its_size)
            is_same_number = _source(weaker) and _source(weaker) == _source(stronger)
            if is_same or (overlaps and (is_same_number or _explains(stronger, weaker, table))):
                stronger.merged.append(weaker.feature)
                if is_same and not is_same_number:
                    stronger.same.append(weaker.feature)
                break
        else:
            kept.append(weaker)
    return kept


def _explains(stronger: _Candidate, weaker: _Candidate, table: _Table) -> bool:
    """Whether the weaker slice has no clear excess of wrongs outside the stronger one."""
    own, wrong = weaker.members & ~stronger.members, table.wrong & ~stronger.members
    total = len(table.tested) - stronger.members.bit_count()
    p_value = fisher_tail((own & wrong).bit_count(), own.bit_count(), wrong.bit_count(), total)
    return p_value > _UNEXPLAINED_P


def _ranges(attempts: Iterable[StoredAttempt]) -> dict[str, list[tuple[float, _Label, _Label]]]:
    """For each signal that is a number, some cuts and the names of the two sides of each."""
    values = defaultdict(list)
    for attempt in attempts:
        for name, value in amounts_of(attempt, _SIGNALS).items():
            values[name].append(value)
    ranges = {}
    for name, seen in values.items():
        seen.sort()
        cuts = set(seen)
        if len(cuts) > len(_CUTS):
            cuts = {seen[int(share * len(seen))] for share in _CUTS}
        ranges[name] = [
            (cut, _Label(f"{name} ≤ {cut:.6g}", name), _Label(f"{name} > {cut:.6g}", name))
            for cut in cuts
        ]
    return ranges


def _bits(numbers: Iterable[int]) -> int:
    """A set of small numbers as the bits of one, which is far quicker to intersect."""
    members = list(numbers)
    digits = bytearray(b"0" * (max(members, default=0) + 1))
    for number in members:
        digits[number] = ord("1")
    return int(digits[::-1], 2)


def _source(candidate: _Candidate) -> str:
    return candidate.feature.source if isinstance(candidate.feature, _Label) else ""


def _name(feature: _Feature) -> str:
    if isinstance(feature, _Label):
        return feature.text
    return f'word "{feature}"' if isinstance(feature, str) else f'words "{" ".join(feature)}"'


def _example(observation: Observation) -> Example:
    _, case, attempt, _ = observation
    gold, answer = (text and readable(text) for text in (case.gold, attempt.answer))
    return Example(case.id, readable(case.question), gold, answer)
