"""What every command shares: the common options, opening the ledger, and safe output.

Command modules import the ledger and other heavy libraries inside their functions, so that
`--help` loads none of them.
"""

from __future__ import annotations

import json
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from ledger import Ledger, LedgerView

DEFAULT_DB = "ledger.db"
WIDTH = 100


def option(name: str, metavar: str, meaning: str, **more: Any) -> Any:
    return typer.Option(*name.split(), metavar=metavar, help=meaning, **more)


def argument(metavar: str, meaning: str) -> Any:
    return typer.Argument(metavar=metavar, help=meaning)


Db = Annotated[
    str, option("--db", "PATH|URL", "A SQLite path or a postgresql:// URL.", envvar="CUE_LEDGER_DB")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AsOf = Annotated[
    str | None, option("--as-of", "WHEN", "A log position, or an ISO time (UTC unless told).")
]
RunName = Annotated[str, argument("RUN", "An id, a prefix of one, or COMPOSER[@SUITE][~N].")]
CaseName = Annotated[str, argument("CASE", "A case's id, or its question.")]
CaseSuite = Annotated[str | None, option("--suite", "NAME", "The suite that the id is from.")]
Actor = Annotated[str, option("--by", "NAME", "Who is doing this.")]
Composer = Annotated[
    str | None, option("--composer", "NAME", "Needed when the ledger has several.")
]
Version = Annotated[str | None, option("--composer-version", "V", "Default: the last recorded.")]
OnlyComposer = Annotated[str | None, option("--composer", "NAME", "Only this composer's.")]
OnlyVersion = Annotated[str | None, option("--composer-version", "V", "Only this version's.")]
Output = Annotated[str, option("--output -o", "FILE", "The file to write, or - for stdout.")]
TrustBy = Annotated[
    str | None, option("--trust-by", "cue|context", "Default: by context where a reading has one.")
]
Margin = Annotated[
    float | None,
    option("--margin", "LEAD", "The lead in floor that settles rival readings. Default: 0.05."),
]

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def open_ledger(db: str, *, create: bool = False) -> Ledger:
    """Only commands that record pass `create`, so a mistyped path never reads as no evidence."""
    from ledger import Ledger

    return Ledger.open(db, create=create)


def sole_composer(ledger: LedgerView) -> str:
    from ledger import InvalidInput

    names = sorted({each.composer for each in ledger.composers()})
    if len(names) != 1:
        raise InvalidInput(f"give --composer; this ledger has {', '.join(names) or 'none yet'}")
    return names[0]


def refuse_to_overwrite_database(db: str, *outputs: str | None) -> None:
    from ledger import InvalidInput

    database = os.path.realpath(db.removeprefix("sqlite:///"))
    for output in filter(None, outputs):
        if os.path.realpath(output) in (database, f"{database}-wal", f"{database}-shm"):
            raise InvalidInput(f"{output} is the ledger itself; name another file")


def visible(text: object) -> str:
    """Text with its control characters spelled out, so that it cannot drive a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(text: object = "") -> None:
    """A result, on stdout."""
    print(visible(text))


def prose(text: str, indent: str = "") -> None:
    """Sentences on stdout, wrapped between words."""
    indents: dict[str, Any] = {"initial_indent": indent, "subsequent_indent": indent}
    print(textwrap.fill(visible(text), WIDTH, break_on_hyphens=False, **indents))


def note(text: object) -> None:
    """A remark or a warning, on stderr."""
    print(visible(text), file=sys.stderr)


def print_json(value: object) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(value), indent=2, allow_nan=False))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A table no wider than WIDTH. Floats get three places, and numbers align right."""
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
    console = Console(width=min(Console().width, WIDTH) if sys.stdout.isatty() else WIDTH)
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip(" ") for line in captured.get().split("\n")), end="")


def say_more(hidden: int, how: str = "--limit shows them") -> None:
    if hidden > 0:
        say(f"… and {hidden:,} more; {how}.")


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
