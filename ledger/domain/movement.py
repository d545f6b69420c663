"""How the credit that one run gives each cue differs from another's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ledger.domain.grading import DOWN, PatternKey, credit, evidence_unit
from ledger.domain.report import Graded


@dataclass(frozen=True)
class CueMove:
    """One pattern's counts of distinct templates, within each of two runs."""

    cue: str
    op: str
    unit_shape: str
    correct_before: int
    wrong_before: int
    correct_after: int
    wrong_after: int


def cues_moved(before: Iterable[Graded], after: Iterable[Graded]) -> list[CueMove]:
    """The patterns whose counts differ, those with the most new downs first."""
    old, new = _counts(before), _counts(after)
    moves = []
    for pattern in sorted({pattern for pattern, _ in (old - new) + (new - old)}):
        _, cue, op, unit_shape = pattern
        counts = (old[pattern, False], old[pattern, True], new[pattern, False], new[pattern, True])
        moves.append(CueMove(cue, op, unit_shape, *counts))
    return sorted(moves, key=lambda move: move.wrong_before - move.wrong_after)


def _counts(results: Iterable[Graded]) -> Counter[tuple[PatternKey, bool]]:
    """For a pattern and whether it is down, the number of templates."""
    is_down: dict[tuple[PatternKey, str], bool] = {}
    for case, attempt, _, excluded in results:
        unit = evidence_unit(case)
        for key, mark in credit(case, attempt).items():
            if key[0] == "cue" and not excluded:
                is_down[key, unit] = is_down.get((key, unit), False) or bool(mark & DOWN)
    return Counter((key, down) for (key, _), down in is_down.items())
