"""The geometry of one pattern's reliability along the log. Coordinates run from 0 to 1."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger import Mark

_MOST_STEPS = 300
_MOST_DOWNS = 60
_TICKS = 4


@dataclass(frozen=True)
class Trail:
    """`estimate`, `floor` and `band` are SVG points. The lists pair a mark with its x."""

    estimate: str
    floor: str
    band: str
    downs: list[tuple[float, Mark]]
    downs_left_out: int
    ticks: list[tuple[float, Mark]]


def trail(marks: Sequence[Mark], marked: Sequence[Mark]) -> Trail:
    """`marked` are the downs to show. Repeats take no room, or they would squeeze out the rest."""
    positions = {mark.position for mark in marked}
    moved = [mark for mark in marks if mark.counted or mark.position in positions]
    placed = [((at + 0.5) / len(moved), mark) for at, mark in enumerate(moved)]
    steps = _spread(placed, _MOST_STEPS)
    downs = [each for each in placed if each[1].position in positions]
    shown = _spread([each for each in downs if each[1].confuser], _MOST_DOWNS)
    shown += _spread([each for each in downs if not each[1].confuser], _MOST_DOWNS)
    floor = _points(steps, "floor")
    return Trail(
        estimate=" ".join(_points(steps, "estimate")),
        floor=" ".join(floor),
        band=" ".join(_points(steps, "ceiling") + floor[::-1]),
        downs=shown,
        downs_left_out=len(downs) - len(shown),
        ticks=_spread(placed, _TICKS),
    )


def _spread(placed: list[tuple[float, Mark]], most: int) -> list[tuple[float, Mark]]:
    if len(placed) <= most:
        return placed
    return [placed[round(n * (len(placed) - 1) / (most - 1))] for n in range(most)]


def _points(steps: list[tuple[float, Mark]], figure: str) -> list[str]:
    points = [(x, 1 - getattr(mark, figure)) for x, mark in steps]
    ends = [(0.0, points[0][1]), *points, (1.0, points[-1][1])] if points else []
    return [f"{x:.4f},{y:.4f}" for x, y in ends]
