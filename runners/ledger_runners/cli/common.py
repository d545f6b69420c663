"""What every command shares: the common options, opening the ledger, and safe output.

Command modules import the ledger and other heavy libraries inside their functions, so that
`--help` loads none of them.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ledger import Ledger
    from ledger.facade import LedgerView

Db = Annotated[
    str,
    typer.Option("--db", envvar="CUE_LEDGER_DB", help="A SQLite path or a postgresql:// URL."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AsOf = Annotated[
    str | None,
    typer.Option(
        "--as-of", metavar="WHEN", help="A log position, or an ISO time (UTC unless told)."
    ),
]
RunName = Annotated[
    str, typer.Argument(metavar="RUN", help="An id, a prefix of one, or COMPOSER[@SUITE][~N].")
]
Actor = Annotated[str, typer.Option("--by", metavar="NAME", help="Who is doing this.")]
DEFAULT_DB = "ledger.db"

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def open_ledger(db: str, *, create: bool = False) -> Ledger:
    """Only commands that record pass `create`, so a mistyped path never reads as no evidence."""
    from ledger import Ledger

    return Ledger.open(db, create=create)


def visible(text: object) -> str:
    """Text with its control characters spelled out, so that it cannot drive a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(text: object = "") -> None:
    """A result, on stdout."""
    print(visible(text))


def note(text: object) -> None:
    """A remark or a warning, on stderr."""
    print(visible(text), file=sys.stderr)


def print_json(value: object) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(value), indent=2, allow_nan=False))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A table of at most 100 columns. Floats get three places, and numbers align right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, header in enumerate(headers):
        numeric = any(type(row[index]) in (int, float) for row in rows)
        table.add_column(header, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    width = min(Console().width, 100) if sys.stdout.isatty() else 100
    Console(width=width).print(table)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, bool):
        return "yes" if value else ""
    return "" if value is None else visible(value)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on stderr, when that is a terminal. Call what it yields with (done, total)."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(visible(label)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def reading(db: str, as_of: str | None = None) -> Iterator[LedgerView]:
    """The ledger now, or as it was at a log position or an ISO time."""
    from datetime import datetime

    from ledger import InvalidInput

    try:
        moment = as_of and (int(as_of) if as_of.isdecimal() else datetime.fromisoformat(as_of))
    except ValueError:
        raise InvalidInput(
            f"--as-of takes a log position or a time such as 2031-01-31T09:00, not {as_of!r}"
        ) from None
    with open_ledger(db) as ledger:
        if moment is None or isinstance(moment, str):
            yield ledger
        else:
            with ledger.as_of(moment) as past:
                yield past


def short(version: str | None) -> str:
    """A version for a table: a source hash is cut, and a name that a person chose is not."""
    return version[:8] if version and re.fullmatch("[0-9a-f]{12,}", version) else version or ""
