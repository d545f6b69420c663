"""Confusers and their twins, and other pairs of cases that differ by a small edit."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Literal, TypeAlias

from ledger.domain.events import StoredCase
from ledger.domain.grading import Outcome

PairStatus: TypeAlias = Literal["tell", "discriminated", "cautious", "inconclusive"]

_WITH_TWIN_SOLVED: dict[Outcome, PairStatus] = {
    "wrong": "tell",
    "correct": "discriminated",
    "refused": "cautious",
}


def pair_status(confuser: Outcome, twin: Outcome) -> PairStatus:
    return _WITH_TWIN_SOLVED[confuser] if twin == "correct" else "inconclusive"


def twins(cases: Iterable[StoredCase]) -> dict[str, str]:
    """Each confuser's id to its twin's. Either may name the other, or both share one label."""
    confusers, others, pointing = [], {}, {}
    for case in cases:
        if case.expected == "refuse":
            confusers.append(case)
        else:
            others[case.id] = case.pair_id
            if case.pair_id is not None:
                pointing[case.pair_id] = case.id

    def twin_of(case: StoredCase) -> str | None:
        named = case.pair_id or ""
        if others.get(named) == case.id:
            return named
        # A label comes next: where ids and labels are both numbers, it is also some case's id.
        return pointing.get(named) or (named if named in others else pointing.get(case.id))

    return {case.id: twin for case in confusers if (twin := twin_of(case))}


def contrast_pairs(cases: Collection[StoredCase]) -> list[tuple[str, str]]:
    """The ids of each pair that has no confuser. Both share a label, or one names the other."""
    taken = set(twins(cases).values())
    free = {c.id: c.pair_id for c in cases if c.expected != "refuse" and c.id not in taken}
    by_label = defaultdict(list)
    for case_id, label in free.items():
        if label is not None:
            by_label[label].append(case_id)
    pairs = set()
    for label, ids in by_label.items():
        members = ids if len(ids) == 2 or label not in free else [*ids, label]
        if len(set(members)) == 2:
            pairs.add((min(members), max(members)))
    return sorted(pairs)
