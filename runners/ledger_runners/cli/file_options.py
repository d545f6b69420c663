"""The options of every command that reads a table."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated

import typer

from ledger_runners.cli.common import note

if TYPE_CHECKING:
    from ledger_runners.files import FileOptions, Suite

Map = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="FIELD=COLUMN", help="The column for a field. Repeatable."),
]
SkipInvalid = Annotated[
    bool, typer.Option("--skip-invalid", help="Pass over bad rows, and record how many.")
]
DecimalMark = Annotated[
    str | None,
    typer.Option("--decimal", metavar="point|comma", help="The decimal mark, if it is in doubt."),
]
Delimiter = Annotated[
    str | None, typer.Option("--delimiter", metavar="CHAR", help="One character, or tab.")
]
Encoding = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="Such as cp1251 or mac-roman.")
]
Sheet = Annotated[
    str | None, typer.Option("--sheet", metavar="NAME", help="The sheet of a workbook.")
]


def file_options(
    columns: list[str] | None = None,
    skip_invalid: bool = False,
    decimal: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> FileOptions:
    """Takes Map, SkipInvalid, DecimalMark, Delimiter, Encoding and Sheet, in that order."""
    from ledger.domain.errors import InvalidInput
    from ledger_runners.files import FileOptions

    mapped = {}
    for given in columns or ():
        for pair in re.split(r",(?=\s*\w+=)", given):
            field, equals, column = pair.partition("=")
            if not equals:
                raise InvalidInput(f"--map takes FIELD=COLUMN, such as gold=Result, not {pair!r}")
            mapped[field.strip()] = column.strip()
    return FileOptions(
        columns=mapped,
        skip_invalid=skip_invalid,
        decimal={".": "point", "dot": "point", ",": "comma"}.get(decimal or "", decimal),
        delimiter="\t" if delimiter in ("tab", "\\t") else delimiter,
        encoding=encoding,
        sheet=sheet,
    )


def note_skipped(suite: Suite) -> None:
    """Says on stderr which rows `--skip-invalid` passed over."""
    for problem in suite.problems:
        note(f"skipped {problem}")
    if suite.skipped > len(suite.problems):
        note(f"skipped {suite.skipped - len(suite.problems)} more rows")
