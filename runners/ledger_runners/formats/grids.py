"""Lines of cells, from delimited text or a worksheet, and the header among them."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TextIO

from ledger import InvalidInput
from ledger_runners.formats.columns import distinct_keys, plain_name
from ledger_runners.formats.limits import (
    MAX_ROW_CHARS,
    MAX_SHEET_ROWS,
    MIB,
    TooLarge,
    check_columns,
    check_items,
    check_part,
    check_row,
    count_items,
)
from ledger_runners.formats.rows import Row
from ledger_runners.formats.source import Source, bounded_lines

MAX_TITLE_LINES = 50


class Line(NamedTuple):
    number: int
    cells: Sequence[Any]
    problem: str | None = None


Grid = Callable[[], Iterator[Line]]


def delimited(text: TextIO, delimiter: str, label: str) -> Iterator[Line]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARS))
    mark = re.escape(delimiter)
    cell = rf'(?: *"[^"]*+(?:""[^"]*+)*+" *|(?! *")[^{mark}\n]*+)'
    well_quoted = re.compile(rf"{cell}(?:{mark}{cell})*+\n?")
    raw: list[str] = []

    def remembered() -> Iterator[str]:
        for line in bounded_lines(text, label):
            raw.append(line.lstrip("\ufeff").rstrip("\x1a"))
            yield raw[-1]

    number = 1
    try:
        for cells in csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True):
            record = "".join(raw)
            if '"' not in record or well_quoted.fullmatch(record):
                yield Line(number, cells)
            elif delimiter == "\t":  # many programs write tabs with no quoting at all
                for offset, line in enumerate(raw):
                    yield Line(number + offset, line.rstrip("\n").split("\t"))
            else:
                # Each swallowed line may have been a row, so each is counted as a bad one.
                cause = f'a quote (") on line {number} is not closed, or not doubled'
                yield from (Line(number + offset, (), cause) for offset in range(len(raw)))
            number += len(raw)
            raw.clear()
    except csv.Error as error:
        raise InvalidInput(f"{label}:{number}: {error}") from None


def worksheets(source: Source) -> dict[str, Grid]:
    """A workbook's sheets by name. Blank rows are left out."""
    import openpyxl

    archive, items = source.archive(), 0
    for member in archive.infolist():
        if "/worksheets/" not in member.filename:  # only sheets are read a piece at a time
            check_part(source.label, member)
        with _workbook_errors(source), archive.open(member) as stream:
            items += sum(map(count_items, iter(partial(stream.read, MIB), b"")))
    check_items(source.label, source.size, items)
    with _workbook_errors(source):
        book = openpyxl.load_workbook(source.file, read_only=True, data_only=True)
    return {sheet.title: partial(_sheet_lines, source, sheet) for sheet in book.worksheets}


def _sheet_lines(source: Source, sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # some writers state a size that leaves rows out
    rows = enumerate(sheet.iter_rows(), 1)
    while True:
        with _workbook_errors(source):
            batch = list(islice(rows, 100))
        if not batch:
            return
        for number, row in batch:
            if number > MAX_SHEET_ROWS:
                raise TooLarge(
                    f"{source.label}: the sheet {sheet.title} has a row past the limit of "
                    f"{MAX_SHEET_ROWS:,}"
                )
            if not row:
                continue
            check_columns(f"{source.label}:{number}", len(row))
            with _workbook_errors(source):
                cells = [_value(cell) for cell in row]
            while cells and cells[-1] is None:
                cells.pop()
            check_row(f"{source.label}:{number}", sum(len(c) for c in cells if isinstance(c, str)))
            if cells:
                yield Line(number, cells)


@contextmanager
def _workbook_errors(source: Source) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except MemoryError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise InvalidInput(f"{source.label} is not an .xlsx workbook, or is damaged") from None


def _value(cell: Any) -> object:
    value = cell.value
    if type(value) in (int, float) and re.search(r'(?<!["\\])%', cell.number_format or ""):
        return f"{value * 100:g}%"  # what the user sees; 50 or 0.5 is not ours to choose
    if isinstance(value, str):
        return value.replace("_x000D_", "\r")
    return value


def names_of(line: Line) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in line.cells]


def rows_under(header: Line, lines: Iterable[Line], label: str) -> Iterator[Row]:
    names = names_of(header)
    plain = [plain_name(name) for name in names]
    keys = distinct_keys(names)
    last = max(index for index, name in enumerate(names) if name)
    for line in lines:
        if line.number <= header.number or not (line.cells or line.problem):
            continue
        check_columns(f"{label}:{line.number}", len(line.cells))
        texts = names_of(line)
        if line.problem:
            yield Row(line.number, {}, line.problem)
        elif any(texts[last + 1 :]):
            cause = "more cells than the header has; quote a value that holds the delimiter"
            yield Row(line.number, {}, cause)
        elif any(texts) and texts != ["```"] and not _repeats(texts, plain):
            cells = [*line.cells, *[None] * (len(keys) - len(texts))]
            yield Row(line.number, dict(zip(keys, cells, strict=False)))


def _repeats(texts: list[str], plain: list[str]) -> bool:
    """Whether a line is the header again, as in files that were joined end to end."""
    return len(texts) >= len(plain) and all(
        plain_name(text[:100]) == name for text, name in zip(texts, plain, strict=False)
    )
