"""How the credit that one run gives each cue differs from another's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ledger.domain.grading import DOWN, PatternKey, credit, evidence_unit
from ledger.domain.report import Graded


@dataclass(frozen=True)
class CueMove:
    """Counts of distinct templates within each run."""

    cue: str
    op: str
    unit_shape: str
    correct_before: int
    wrong_before: int
    correct_after: int
    wrong_after: int


def cues_moved(before: Iterable[Graded], after: Iterable[Graded]) -> list[CueMove]:
    """Those with the most new downs first."""
    old, new = _counts(before), _counts(after)
    moves = [
        CueMove(*key[1:], old[key, False], old[key, True], new[key, False], new[key, True])
        for key in sorted({key for key, _ in (old - new) + (new - old)})
    ]
    return sorted(moves, key=lambda move: move.wrong_before - move.wrong_after)


def _counts(results: Iterable[Graded]) -> Counter[tuple[PatternKey, bool]]:
    is_down: dict[tuple[PatternKey, str], bool] = {}
    for case, attempt, _, excluded in results:
        unit = evidence_unit(case)
        for key, mark in credit(case, attempt).items():
            if key[0] == "cue" and not excluded:
                is_down[key, unit] = is_down.get((key, unit), False) or bool(mark & DOWN)
    return Counter((key, down) for (key, _), down in is_down.items())
