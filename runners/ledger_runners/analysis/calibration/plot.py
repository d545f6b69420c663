"""A calibration as SVG, in the colour of the text around it and with no style or script."""

import math
from collections.abc import Iterator
from html import escape
from itertools import groupby, pairwise

from ledger_runners.analysis.calibration.curve import Point
from ledger_runners.analysis.calibration.result import Calibration
from ledger_runners.analysis.calibration.summary import percent

_WIDTH, _HEIGHT = 720, 460
_LEFT, _RIGHT, _TOP, _BOTTOM = 68, 690, 98, 406
_CHAR_WIDTH = 7.2
_STEADY_ANSWERS = 20
_INK = 'stroke="currentColor" fill="none"'
_GATE = f'{_INK} stroke-width="2"'
_NO_GATE = f'{_INK} stroke-width="1.5" stroke-dasharray="8 5"'
_RISK = f'{_INK} stroke-width="2" stroke-dasharray="0.1 5" stroke-linecap="round"'
_BOUND = f'{_INK} stroke-opacity="0.5"'
_GRID = f'{_INK} stroke-opacity="0.13"'
_CURVES = {
    "learned": f'{_INK} stroke-width="2.5" stroke-linejoin="round"',
    "confidence": f'{_INK} stroke-width="2.5" stroke-linejoin="round" stroke-opacity="0.4"',
    "floor": f'{_INK} stroke-width="1.5" stroke-dasharray="3 3"',
}


def svg(result: Calibration) -> str:
    """Wrong rate against coverage: a line for each score, and a diamond for the certificate.

    Where floors let answers through there is a dot for each θ. A square stands for no gate.
    """
    title = _safe(f"{result.composer[:48]}: the trust gate on {result.templates:,} templates")
    plot = _Plot(result)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" role="img" fill="currentColor" '
        'font-family="system-ui, sans-serif" font-size="13">',
        f"<title>{title}</title><desc>{_safe(result.summary)}</desc>",
        _text(_LEFT, 22, title, "start", 'font-size="15" font-weight="600"'),
        *plot.legend(),
        *plot.axes(),
        *plot.series(),
        *plot.labels(),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


class _Plot:
    def __init__(self, result: Calibration) -> None:
        self._result = result
        answering = (point for point in result.points if point.answered)
        # Several θ often give one point, which gets one dot.
        self._dots = [list(same) for _, same in groupby(answering, lambda p: (p.answered, p.wrong))]
        shown = [result.ungated, *(same[0] for same in self._dots)]
        # A rate from a handful of answers would flatten the rest, so it may be pinned to the top.
        steady = [result.ungated, *(point for point in shown if point.answered >= _STEADY_ANSWERS)]
        rates = [point.wrong_rate or 0 for point in steady]
        bounds = [point.bound for point in steady if point.answered]
        self._curves = [curve for curve in result.curves if curve.points]
        ends = [curve.points[-1] for curve in self._curves]
        rates += [end.wrong_rate for end in ends if end.answered >= _STEADY_ANSWERS]
        coverages = [point.coverage for point in shown] + [end.coverage for end in ends]
        self._xs = _ticks(max(coverages) or 1)
        self._ys = _ticks(min(1.12 * max(result.risk, min(bounds, default=0), *rates), 1))

    def axes(self) -> Iterator[str]:
        for tick in self._xs:
            yield _line(self._x(tick), _TOP, self._x(tick), _BOTTOM, _GRID)
            yield _text(self._x(tick), _BOTTOM + 21, percent(tick), "middle")
        for tick in self._ys:
            yield _line(_LEFT, self._y(tick), _RIGHT, self._y(tick), _GRID)
            yield _text(_LEFT - 10, self._y(tick) + 4, percent(tick), "end")
        yield f'<path d="M{_LEFT} {_TOP}V{_BOTTOM}H{_RIGHT}" {_BOUND}/>'
        yield _text(
            (_LEFT + _RIGHT) / 2, _HEIGHT - 10, "Coverage: the share that is answered", "middle"
        )
        turned = 'transform="rotate(-90)"'
        yield _text(-(_TOP + _BOTTOM) / 2, 16, "Wrong, of those answered", "middle", turned)

    def series(self) -> Iterator[str]:
        result = self._result
        yield _line(_LEFT, self._y(result.risk), _RIGHT, self._y(result.risk), _RISK)
        if result.ungated.answered:
            x, y = self._at(result.ungated)
            yield _line(_LEFT, y, x, y, _NO_GATE) + self._whisker(result.ungated) + _square(x, y)
        yield from self._scores()
        if self._dots:
            yield from self._thetas()
        elif not self._curves:
            middle = ((_LEFT + _RIGHT) / 2, (_TOP + _BOTTOM) / 2)
            yield _text(*middle, "The gate refuses everything, at every θ", "middle")

    def legend(self) -> Iterator[str]:
        result = self._result
        entries = [(_line(0, 0, 28, 0, _CURVES[c.score]), str(c.score)) for c in self._curves]
        if result.certificate:
            entries.append((_diamond(14, 0), "certified"))
        if self._dots:
            entries.append((_line(0, 0, 28, 0, _GATE) + _dot(14, 0), "snapshot, by θ"))
        if result.theta is not None:
            entries.append((f'<circle cx="18" r="8.5" {_GATE}/>' + _dot(18, 0), "best θ"))
        bound = _line(14, -7, 14, 7, _BOUND) + _line(10, -7, 18, -7, _BOUND)
        entries += [
            (_line(0, 0, 24, 0, _NO_GATE) + _square(23, 0), "no gate"),
            (_line(0, 0, 28, 0, _RISK), f"risk {percent(result.risk)}"),
            (bound, f"{percent(result.confidence)} bound"),
        ]
        x, y = float(_LEFT), 48
        for sample, name in entries:
            width = 35 + len(name) * _CHAR_WIDTH
            if x + width > _WIDTH:
                x, y = _LEFT, y + 24
            label = _text(35, 4, name, "start")
            yield f'<g transform="translate({x:.0f} {y})">{sample}{label}</g>'
            x += width + 18

    def _scores(self) -> Iterator[str]:
        for curve in self._curves:
            # A point above the axis is left out: drawn at its top, it would read as that rate.
            shown = [point for point in curve.points if point.wrong_rate <= self._ys[-1]]
            places = [(self._x(point.coverage), self._y(point.wrong_rate)) for point in shown]
            # A curve of one point is a short dash, since a line would not show.
            if len(places) == 1:
                places = [(places[0][0] - 8, places[0][1]), (places[0][0] + 8, places[0][1])]
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
            yield f'<polyline points="{path}" {_CURVES[curve.score]}/>'
        if found := self._result.certificate:
            x, y = self._x(found.coverage), self._y(found.wrong / found.answered)
            top = self._y(found.bound)
            tip = (
                f"<title>Certified: {found.score} at least {found.threshold:.6g}, "
                f"{found.wrong:,} wrong in {found.answered:,}</title>"
            )
            whisker = _line(x, y, x, top, _BOUND) + _line(x - 4, top, x + 4, top, _BOUND)
            yield f"<g>{tip}{whisker}{_diamond(x, y)}</g>"

    def _thetas(self) -> Iterator[str]:
        path = " ".join("{:.1f},{:.1f}".format(*self._at(same[0])) for same in self._dots)
        yield f'<polyline points="{path}" {_GATE}/>'
        for same in self._dots:
            point, (x, y) = same[0], self._at(same[0])
            tip = f"<title>{_name(same)}: {point.wrong:,} wrong in {point.answered:,}</title>"
            yield f"<g>{tip}{self._whisker(point)}{_dot(x, y)}</g>"
            if self._is_chosen(same):
                yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="8.5" {_GATE}/>'

    def labels(self) -> Iterator[str]:
        """Each goes in the first free place around its dot. With none, the tooltip has to do."""
        taken = list(self._inked())
        for same in sorted(self._dots, key=lambda same: not self._is_chosen(same)):
            (x, y), name = self._at(same[0]), _name(same)
            half = len(name) * _CHAR_WIDTH / 2
            aside = half + 8
            for dx, dy in ((0, 18), (aside, 14), (-aside, 14), (aside, -14), (-aside, -14)):
                u, v = x + dx, y + dy
                is_inside = u - half > _LEFT and u + half < _WIDTH and v < _BOTTOM - 6
                if is_inside and not any(
                    abs(u - a) < half + 3 and abs(v - b) < 8 for a, b in taken
                ):
                    taken += [(u + half * k / 4, v + up) for k in range(-4, 5) for up in (-6, 6)]
                    weight = 'font-weight="700"' if self._is_chosen(same) else ""
                    yield _text(u, v + 4.5, name, "middle", weight)
                    break

    def _inked(self) -> Iterator[tuple[float, float]]:
        """Points along the gate's line and the whiskers, which a label must not cover."""
        points = [same[0] for same in self._dots]
        strokes = list(pairwise(map(self._at, points)))
        for point in (*points, self._result.ungated):
            strokes.append((self._at(point), (self._x(point.coverage), self._top(point))))
        for (x1, y1), (x2, y2) in strokes:
            yield from ((x1 + (x2 - x1) * k / 50, y1 + (y2 - y1) * k / 50) for k in range(51))

    def _is_chosen(self, same: list[Point]) -> bool:
        return any(point.theta == self._result.theta for point in same)

    def _whisker(self, point: Point) -> str:
        """It has no cap where the bound is off the top."""
        (x, y), top = self._at(point), self._top(point)
        cap = _line(x - 4, top, x + 4, top, _BOUND) if point.bound <= self._ys[-1] else ""
        return _line(x, y, x, top, _BOUND) + cap

    def _top(self, point: Point) -> float:
        return self._y(min(point.bound, self._ys[-1]))

    def _at(self, point: Point) -> tuple[float, float]:
        return self._x(point.coverage), self._y(point.wrong_rate or 0)

    def _x(self, share: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * share / self._xs[-1]

    def _y(self, share: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * min(1, share / self._ys[-1])


def _ticks(most: float) -> list[float]:
    """Round steps from 0 to at least `most`."""
    power = 10.0 ** math.floor(math.log10(most / 6))
    step = next(power * each for each in (1, 2, 5, 10) if most / (power * each) <= 6)
    return [step * index for index in range(math.ceil(most / step - 1e-9) + 1)]


def _name(same: list[Point]) -> str:
    first, last = same[0].theta, same[-1].theta
    return f"{first:g}" if first == last else f"{first:g}–{last:g}"


def _safe(text: str) -> str:
    return escape("".join(each if each.isprintable() else "\ufffd" for each in text))


def _line(x1: float, y1: float, x2: float, y2: float, look: str) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" {look}/>'


def _dot(x: float, y: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4"/>'


def _diamond(x: float, y: float) -> str:
    return f'<path d="M{x:.1f} {y - 8:.1f}l8 8l-8 8l-8 -8z"/>'


def _square(x: float, y: float) -> str:
    return f'<rect x="{x - 5:.1f}" y="{y - 5:.1f}" width="10" height="10"/>'


def _text(x: float, y: float, markup: str, anchor: str, look: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {look}>{markup}</text>'
