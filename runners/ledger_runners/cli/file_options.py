"""The options of every command that reads a table."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated

import typer

from ledger.inner import counted, some_of
from ledger_runners.cli.common import note, option

if TYPE_CHECKING:
    from ledger_runners.formats import FileOptions, Suite

CASE_FILE = "A case file, - for stdin, or a bundled suite such as dev or confusers-v2."
Map = Annotated[
    list[str] | None, option("--map", "FIELD=COLUMN", "The column for a field. Repeatable.")
]
SkipInvalid = Annotated[
    bool, typer.Option("--skip-invalid", help="Pass over bad rows, and record how many.")
]
DecimalMark = Annotated[
    str | None, option("--decimal", "point|comma", "The decimal mark, if it is in doubt.")
]
Delimiter = Annotated[str | None, option("--delimiter", "CHAR", "One character, or tab.")]
Encoding = Annotated[str | None, option("--encoding", "NAME", "Such as cp1251 or mac-roman.")]
Sheet = Annotated[str | None, option("--sheet", "NAME", "The sheet of a workbook.")]
AnswerKind = Annotated[
    str | None, option("--kind", "KIND", "number, label or text. Default: as the golds look.")
]
Unanswerable = Annotated[
    list[str] | None,
    option("--unanswerable", "VALUE", "A gold that means there is no answer. Repeatable."),
]


def file_options(
    columns: list[str] | None = None,
    skip_invalid: bool = False,
    decimal: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    kind: str | None = None,
    unanswerable: list[str] | None = None,
) -> FileOptions:
    """The values of the options above, in the order in which they are declared."""
    from ledger import InvalidInput
    from ledger_runners.formats import FileOptions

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
        kind=kind,
        unanswerable=tuple(unanswerable or ()),
    )


def read_cases(file: str, options: FileOptions) -> Suite:
    """Says on stderr what was assumed, and which rows `--skip-invalid` passed over."""
    from ledger_runners.formats import read_suite

    suite = read_suite(file, options)
    note_skipped(suite.problems, suite.skipped)
    note_assumed(suite.notes, [], file)
    if suite.drafts:
        note(f"warning: {file} has {counted(len(suite.drafts), 'draft row')}, still to be edited")
    return suite


def note_assumed(notes: list[str], ignored_columns: list[str], file: str) -> None:
    for sentence in notes:
        note(f"note: {file}: {sentence}")
    if ignored_columns:
        note(f"note: {file}: ignored columns: {some_of(ignored_columns, 30)}")


def note_skipped(listed: list[str], total: int) -> None:
    for problem in listed:
        note(f"skipped {problem}")
    if total > len(listed):
        note(f"skipped {total - len(listed):,} more")
