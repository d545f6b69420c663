"""Templates into HTML. Everything that they are given is escaped."""

import re
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from ledger.domain.numbers import json_number
from ledger.facade.runs import Run
from ledger_runners.wording import counted

_HERE = Path(__file__).parent
# What HTML cannot carry, and what would reorder the text around it.
_UNSHOWABLE = re.compile(
    "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def render(template: str, /, **context: Any) -> str:
    html = _environment().get_template(f"{template}.html").render(context)
    return _UNSHOWABLE.sub(lambda found: ascii(found[0])[1:-1], html)


@cache
def stylesheet() -> str:
    return "".join((_HERE / f"{name}.css").read_text("utf-8") for name in ("frame", "figures"))


def gate_state(run: Run) -> str:
    if run.retracted:
        return "retracted"
    if run.wrong:
        return "failed"
    if not run.complete:
        return "unfinished"
    return "passed" if run.correct + run.refused else "failed"


def _quantity(value: str | None, unit: str | None = None) -> str:
    """Numbers are stored as exact fractions; one that has a short decimal form reads better so."""
    if value is None:
        return "none"
    if "/" in value and len(decimal := str(json_number(value))) < 10 and decimal[-1] in "123456789":
        value = value if "e" in decimal else decimal
    return f"{value} {unit}" if unit else value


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
        percent="{:.1%}".format,
        along="{:.2%}".format,
        counted=counted,
        quantity=_quantity,
        when=_when,
        gate=gate_state,
    )
    return environment
