"""Templates into HTML. Everything that they are given is escaped."""

import re
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from ledger.inner import Kind, amendments, counted, json_number, readable

_HERE = Path(__file__).parent
# What HTML cannot carry, and what would reorder the text around it.
_UNSHOWABLE = re.compile(
    "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def render(template: str, /, **context: Any) -> str:
    """The HTML of the template of that name."""
    html = _environment().get_template(f"{template}.html").render(context)
    return _UNSHOWABLE.sub(lambda found: ascii(found[0])[1:-1], html)


@cache
def stylesheet() -> str:
    """The whole of the CSS."""
    return "".join((_HERE / f"{name}.css").read_text("utf-8") for name in ("frame", "figures"))


def _answer(value: str | None, kind: Kind = "number", unit: str | None = None) -> str:
    """An answer or a gold. A fraction that has a short decimal form reads better so."""
    if value is None:
        return "none"
    value = readable(value)
    if kind == "number" and "/" in value:
        decimal = str(json_number(value))
        if len(decimal) < 10 and decimal[-1] in "123456789" and "e" not in decimal:
            value = decimal
    return f"{value} {unit}" if unit else value


def _amount(value: object, digits: int = 6) -> str:
    """A confidence, a signal or a cost."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) or (isinstance(value, float) and 1000 <= abs(value) < 1e15):
        return f"{value:,.0f}" if isinstance(value, float) else f"{value:,}"
    return f"{value:.{digits}g}" if isinstance(value, float) else str(value)


def _percent(share: float) -> str:
    """Rounding must not make a few wrongs look like none, or most look like all."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def _when(moment: datetime) -> Markup:
    return Markup(f'<span class="tight">{moment:%Y-%m-%d %H:%M} UTC</span>')


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        n="{:,}".format,
        rate="{:.3f}".format,
        percent=_percent,
        chance=lambda p: "<0.001" if p < 0.001 else f"{p:.3f}",
        risk=lambda share: f"{share * 100:g}%",
        along="{:.2%}".format,
        counted=counted,
        answer=_answer,
        amount=_amount,
        amendments=lambda it: amendments(it.corrections, it.excluded),
        readable=readable,
        when=_when,
    )
    return environment
