"""Draft confusers from a run's wrongs, each with a similar case that was answered correctly."""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from ledger import Slice, StoredCase
from ledger.inner import (
    KINDS,
    Identity,
    Observation,
    clipped,
    find_slices,
    identities,
    is_error,
    is_stand_in,
    words_of,
)
from ledger_runners.analysis.slices import observations_of

if TYPE_CHECKING:
    from ledger import LedgerView, Run

UNSLICED = "unsliced"

_LONGEST_CATEGORY_CHARS = 60
_MOST_VISITS = 5000  # in the search for one twin, so that common words cost little
_SHORTLIST = 30


class Drafts(NamedTuple):
    """Rows for a case file, and how many more wrong templates there are than were drafted."""

    rows: list[dict[str, Any]]
    left_out: int


def draft_confusers(ledger: LedgerView, run: str, per_slice: int | None = None) -> Drafts:
    """One confuser for each wrong template, grouped by slice, and each followed by its twin.

    Args:
        ledger: Where the run is recorded.
        run: Its id, a prefix of that, or `COMPOSER[@SUITE][~N]`.
        per_slice: The most confusers for one slice, and for the wrongs that are in none.

    Raises:
        NotFound: There is no such run.
    """
    source = ledger.run(run)
    # An error says nothing about the question, and an erased text cannot be asked again.
    answers = [
        each
        for each in observations_of(ledger.outcomes(run=source.run_id))
        if not is_error(each.attempt) and not is_stand_in(each.case.question)
    ]
    keys = (each.key for each in answers)
    identity = dict(zip(keys, identities(each.case for each in answers), strict=True))
    twins = _Twins(answers, identity)
    rows: list[dict[str, Any]] = []
    numbers, left_out = count(1), 0
    for category, found, wrongs in _grouped(answers, identity):
        left_out += len(wrongs) - len(wrongs[:per_slice])
        for wrong in wrongs[:per_slice]:
            name = f"draft-{next(numbers):04}"
            rows += _pair(name, category, found, wrong, twins.take(wrong.case), source)
    return Drafts(rows, left_out)


def _grouped(
    answers: Sequence[Observation], identity: dict[int, Identity]
) -> Iterator[tuple[str, Slice | None, list[Observation]]]:
    """Each wrong template goes to the strongest slice that has it."""
    wrongs = {each.key: each for each in answers if each.wrong}
    families: set[str] = set()
    categories: Counter[str] = Counter()
    for found in (*find_slices(answers), None):
        own = []
        for key in found.keys if found else wrongs:
            if key in wrongs and identity[key].family not in families:
                families.add(identity[key].family)
                own.append(wrongs[key])
        category = "-".join(words_of(found.slice))[:_LONGEST_CATEGORY_CHARS] if found else UNSLICED
        categories[category] += 1
        if categories[category] > 1:
            category += f"-{categories[category]}"
        yield category, found, own


class _Twins:
    """The correct cases, searched by the cosine of their words, with rare words weighing most."""

    def __init__(self, answers: Sequence[Observation], identity: dict[int, Identity]) -> None:
        wrong = {identity[each.key].question for each in answers if each.wrong}
        right = {identity[each.key].question: each.case for each in answers if not each.wrong}
        self._cases = [case for question, case in right.items() if question not in wrong]
        self._words = [frozenset(words_of(case.question)) for case in self._cases]
        self._having: dict[str, list[int]] = defaultdict(list)
        for number, words in enumerate(self._words):
            for word in words:
                self._having[word].append(number)
        self._weights = {
            word: math.log(1 + len(self._cases) / len(numbers)) ** 2
            for word, numbers in self._having.items()
        }
        self._lengths = [math.sqrt(self._weight(words)) or 1.0 for words in self._words]
        self._taken: set[int] = set()

    def take(self, case: StoredCase) -> StoredCase | None:
        """The most similar one that is not a twin yet, since each confuser needs its own."""
        words = frozenset(words_of(case.question)) & self._weights.keys()
        shared: dict[int, float] = defaultdict(float)
        visits = 0
        for word in sorted(words, key=lambda word: (-self._weights[word], word)):
            for number in self._having[word][: _MOST_VISITS - visits]:
                visits += 1
                if number not in self._taken:
                    shared[number] += self._weights[word] / self._lengths[number]
        best = max(
            heapq.nlargest(_SHORTLIST, shared, key=shared.__getitem__),
            key=lambda number: self._weight(self._words[number] & words) / self._lengths[number],
            default=None,
        )
        if best is None:
            return None
        self._taken.add(best)
        return self._cases[best]

    def _weight(self, words: frozenset[str] | set[str]) -> float:
        return math.fsum(map(self._weights.__getitem__, words))


def _pair(
    name: str,
    category: str,
    found: Slice | None,
    wrong: Observation,
    twin: StoredCase | None,
    run: Run,
) -> list[dict[str, Any]]:
    notes = f"{run.composer} answered {clipped(wrong.attempt.answer or 'nothing', 80)}."
    confuser = _row(name, wrong.case, "refuse", category, run)
    if found:
        confuser["surface_trap"] = found.slice
        notes += f" {found.wrong:,} of the {found.cases:,} templates in this slice went wrong."
    if twin is None:
        return [confuser | {"notes": f"{notes} No similar case was right, so write a twin."}]
    return [
        confuser | {"pair_id": f"{name}-twin", "notes": notes},
        _row(f"{name}-twin", twin, "solve", category, run)
        | {"pair_id": name, "notes": "Edit it until only the trap tells it from its confuser."},
    ]


def _row(name: str, case: StoredCase, expected: str, category: str, run: Run) -> dict[str, Any]:
    row: dict[str, Any] = {"id": name, "draft": True, "question": case.question}
    golds = [_as_written(gold, case) for gold in case.golds]
    if golds:
        row["gold"] = golds if case.other_golds else golds[0]
    else:
        row |= {"gold": None, "degenerate": True}
    if case.unit:
        row["unit"] = case.unit
    source = f"{run.suite}, case {case.id}, in run {run.run_id}"
    if case.source:
        source += f"; from {case.source}"
    return row | {"kind": case.kind, "expected": expected, "category": category, "source": source}


def _as_written(gold: str, case: StoredCase) -> int | str:
    """A whole number as a number. Any other stays text, which is exact."""
    value = KINDS[case.kind].as_json(gold)
    return value if isinstance(value, int) else gold
