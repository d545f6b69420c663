"""One reader for every format: finds the rows and the header, whatever the file is called."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from ledger.domain.errors import InvalidInput
from ledger_runners.formats import grids
from ledger_runners.formats.columns import Columns, Schema, flatten
from ledger_runners.formats.json_rows import as_row, is_comment, json_rows
from ledger_runners.formats.options import FileOptions
from ledger_runners.formats.rows import Problems, Row
from ledger_runners.formats.source import Source
from ledger_runners.formats.spelling import Spelling

_JSON_START = re.compile(r'\s*(?:\{\s*(?:["\'}]|$)|\[\s*(?:[{\]]|$))')
_JSON_NAME = re.compile(r"\.(?:jsonl?|ndjson)(?:\.gz)?$", re.IGNORECASE)


def json_reader(source: Source, options: FileOptions) -> Callable[[], Iterator[Row]] | None:
    """What reads the file's rows, if it is JSON of some kind."""
    if source.is_zip:
        return None
    encoding = source.encoding(options.encoding)
    lines = source.text(encoding).read(1 << 16).lstrip("\ufeff").split("\n")
    start = "\n".join(line for line in lines if not is_comment(line))
    if _JSON_START.match(start) or _JSON_NAME.search(source.label):
        return lambda: json_rows(source.text(encoding), source.label)
    return None


class Table:
    """A file's rows by field. `problems` gathers the bad ones."""

    def __init__(self, source: Source, schema: Schema, options: FileOptions) -> None:
        self.problems = Problems(source.label)
        self._source, self._options = source, options
        self._columns = Columns(schema, options.columns)
        self._form = "json"
        read_json = json_reader(source, options)
        self._rows = self._json(read_json) if read_json else self._grid()
        self.numbers = Spelling(options.decimal, self._form, self._number_cells)

    def __iter__(self) -> Iterator[tuple[int, dict[str, Any]]]:
        for row in self._rows():
            if row.problem:
                self.problems.add(row.line, row.problem)
                continue
            try:
                yield row.line, self._columns.pick(row.values)
            except InvalidInput as error:
                self.problems.add(row.line, error)

    def _number_cells(self) -> Iterator[object]:
        # A model's stray `1,5` says nothing about a format whose decimal mark is the point.
        fields = ("gold",) if self._form in ("json", ",") else ("gold", "answer")
        for row in self._rows():
            found = self._columns.find(row.values)
            yield from (row.values[name] for field in fields for name in found.get(field, ()))

    def _json(self, read: Callable[[], Iterator[Row]]) -> Callable[[], Iterator[Row]]:
        def rows() -> Iterator[Row]:
            for outer in read():
                for row in self._unwrapped(outer):
                    yield Row(row.line, flatten(row.values), row.problem)

        # Rows may each leave out a key, so a field is missing only when no row has it.
        names: dict[str, None] = {}
        line = 0
        for row in rows():
            names |= dict.fromkeys(row.values)
            line = line or (row.line if row.values else 0)
            if not self._columns.missing(names):
                return rows
        if names:
            raise InvalidInput(f"{self._source.label}:{line}: {self._columns.explain([*names])}")
        return rows

    def _unwrapped(self, row: Row) -> Iterator[Row]:
        """The rows inside `{"cases": [...]}`, or else the row itself."""
        lists = [
            value
            for value in row.values.values()
            if isinstance(value, list) and value and isinstance(value[0], dict)
            if not self._columns.missing(flatten(value[0]))
        ]
        if len(lists) != 1 or "question" in self._columns.find(row.values):
            yield row
        else:
            yield from (as_row(row.line, value) for value in lists[0])

    def _grid(self) -> Callable[[], Iterator[Row]]:
        candidates = self._sheets() if self._source.is_zip else self._splits()
        tops = {key: [*islice(grid(), grids.MAX_TITLE_LINES)] for key, grid in candidates.items()}
        headers = {key: header for key, top in tops.items() if (header := self._header(top))}
        if not headers:
            lines = [line for top in tops.values() for line in top if any(grids.names_of(line))]
            if not lines:
                return lambda: iter(())
            raise self._no_header(lines)
        if self._source.is_zip and len(headers) > 1:
            raise InvalidInput(
                f"{self._source.label}: the sheets {', '.join(headers)} could each be meant; "
                "choose with --sheet"
            )
        key = min(headers, key=lambda key: headers[key].number)
        self._form = "xlsx" if self._source.is_zip else key
        return lambda: grids.rows_under(headers[key], candidates[key]())

    def _sheets(self) -> dict[str, grids.Grid]:
        sheets, wanted = grids.worksheets(self._source), self._options.sheet
        if wanted is None:
            return sheets
        for name, grid in sheets.items():
            if name.strip().casefold() == wanted.strip().casefold():
                return {name: grid}
        raise InvalidInput(
            f"{self._source.label} has no sheet {wanted!r}; its sheets are {', '.join(sheets)}"
        )

    def _splits(self) -> dict[str, grids.Grid]:
        encoding = self._source.encoding(self._options.encoding)

        def lines(delimiter: str) -> Iterator[grids.Line]:
            return grids.delimited(self._source.text(encoding), delimiter, self._source.label)

        return {mark: partial(lines, mark) for mark in self._options.delimiter or ",\t;|"}

    def _header(self, top: list[grids.Line]) -> grids.Line | None:
        for line in top:
            if not self._columns.missing(grids.names_of(line)):
                return line
        # A file with no header is read by `--map question=1 --map gold=2`.
        width = max((len(line.cells) for line in top), default=0)
        numbered = grids.Line(0, [str(index + 1) for index in range(width)])
        return None if self._columns.missing(numbered.cells) else numbered

    def _no_header(self, lines: list[grids.Line]) -> InvalidInput:
        def likeness(line: grids.Line) -> tuple[int, bool, int]:
            names = grids.names_of(line)
            return -len(self._columns.missing(names)), sum(map(bool, names)) > 1, -line.number

        best = max(lines, key=likeness)
        cause = self._columns.explain(grids.names_of(best))
        return InvalidInput(
            f"{self._source.label}:{best.number}: {cause} (with no header, COLUMN is 1, 2, …)"
        )
