"""Each template's attempts, put through gates that have not seen that template.

One gate knows all the other templates. It is nearly the real gate, where five folds would have
lower floors and hide the wrongs of patterns that the real one lets in. But among many patterns some
are clean by luck, and their templates then vouch for each other. So a second gate knows only the
templates before this one, and evidence that earned trust never also tests it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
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


class Replay(NamedTuple):
    given_the_rest: list[Fate]
    given_the_earlier: list[Fate]


def replay(attempted: Iterable[Attempted], policy: Policy, by: By | None, margin: float) -> Replay:
    def fate(variants: set[Attempted], evidence: _Tallies) -> Fate:
        rows = [_row(key, counts, policy) for key, counts in evidence.items()]
        return _fate(variants, Gate(Snapshot("", None, 0, rows), 0, by, margin))

    templates: dict[str, set[Attempted]] = defaultdict(set)
    for case, attempt in attempted:
        lean = replace(attempt, trace=None, prose=None, output=None, reason=None)
        templates[template_of(case.question, case.template)].add((case, lean))
    # The order of digests is as good as random, and owes nothing to the order of the log.
    ordered = [(variants, _tallies(variants)) for _, variants in sorted(templates.items())]
    seen: _Tallies = defaultdict(Counter)
    given_the_earlier = []
    for variants, own in ordered:
        given_the_earlier.append(fate(variants, {key: seen[key] for key in own}))
        for key, counts in own.items():
            seen[key].update(counts)
    given_the_rest = [
        fate(variants, {key: seen[key] - counts for key, counts in own.items()})
        for variants, own in ordered
    ]
    return Replay(given_the_rest, given_the_earlier)


def _fate(variants: set[Attempted], gate: Gate) -> Fate:
    plain = {outcome_of(case, attempt) for case, attempt in variants}
    rulings = [(case, gate.weigh(attempt)) for case, attempt in variants]
    gated = [(ruling.floor, outcome_of(case, ruling.attempt)) for case, ruling in rulings]
    return Fate(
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
