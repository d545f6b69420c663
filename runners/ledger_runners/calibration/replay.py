"""Each template's attempts, put through a gate that knows every template but that one.

Leaving out just one keeps that gate close to the real one. With five folds, each would have a fifth
less evidence and lower floors, and would hide the wrongs of patterns that the real gate lets in.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ledger.domain.events import By, Policy, StoredAttempt, StoredCase
from ledger.domain.grading import DOWN, VETO, PatternKey, credit, evidence_unit, outcome_of
from ledger.domain.reliability import Reliability, Snapshot, rate
from ledger.domain.templates import template_of
from ledger_runners.lanes.gate import Gate

Attempted: TypeAlias = tuple[StoredCase, StoredAttempt]
_Tallies: TypeAlias = dict[PatternKey, Counter[str]]


class Fate(NamedTuple):
    """One template, which is answered if any variant is, and wrong if any variant is.

    The last two are the highest θ at which that is so behind the gate, or negative if none.
    """

    answered: bool
    wrong: bool
    answered_up_to: float
    wrong_up_to: float


def fates(
    attempted: Iterable[Attempted], policy: Policy, by: By | None, margin: float
) -> Iterator[Fate]:
    templates: dict[str, set[Attempted]] = defaultdict(set)
    for case, attempt in attempted:
        lean = replace(attempt, trace=None, prose=None, output=None, reason=None)
        templates[template_of(case.question, case.template)].add((case, lean))
    everything: _Tallies = defaultdict(Counter)
    for variants in templates.values():
        for key, counts in _tallies(variants).items():
            everything[key].update(counts)
    for variants in templates.values():
        rows = [_row(key, everything[key] - own, policy) for key, own in _tallies(variants).items()]
        gate = Gate(Snapshot("", None, 0, rows), 0, by, margin)
        plain = {outcome_of(case, attempt) for case, attempt in variants}
        rulings = [(case, gate.weigh(attempt)) for case, attempt in variants]
        gated = [(ruling.floor, outcome_of(case, ruling.attempt)) for case, ruling in rulings]
        yield Fate(
            plain != {"refused"},
            "wrong" in plain,
            max((floor for floor, outcome in gated if outcome != "refused"), default=-1),
            max((floor for floor, outcome in gated if outcome == "wrong"), default=-1),
        )


def _tallies(variants: Iterable[Attempted]) -> _Tallies:
    """One count for each unit of evidence, and a down on any variant makes it a down."""
    marks: dict[tuple[str, PatternKey], int] = defaultdict(int)
    for case, attempt in variants:
        unit = evidence_unit(case)
        for key, mark in credit(case, attempt).items():
            marks[unit, key] |= mark
    tallies: _Tallies = defaultdict(Counter)
    for (_, key), mark in marks.items():
        tallies[key]["wrong" if mark & DOWN else "correct"] += 1
        tallies[key]["vetoes"] += bool(mark & VETO)
    return tallies


def _row(key: PatternKey, counts: Counter[str], policy: Policy) -> Reliability:
    by, cue, op, shape = key
    correct, wrong = counts["correct"], counts["wrong"]
    estimate, floor, ceiling = rate(correct, wrong, policy)
    return Reliability(
        cue, op, shape, None, correct, wrong, estimate, floor, counts["vetoes"] > 0, ceiling, by
    )
