"""One reader for every format: finds the rows and the header, whatever the file is called."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from ledger import InvalidInput
from ledger_runners.formats import grids
from ledger_runners.formats.columns import SURVEYED_ROWS, Columns, Schema, flatten
from ledger_runners.formats.frames import parquet_rows
from ledger_runners.formats.json_rows import as_row, is_comment, json_rows
from ledger_runners.formats.limits import MAX_COLUMNS, check_columns
from ledger_runners.formats.options import FileOptions
from ledger_runners.formats.rows import Problems, Row
from ledger_runners.formats.source import Source
from ledger_runners.formats.spelling import Spelling

_JSON_START = re.compile(r'\s*(?:\{\s*(?:["\'}]|$)|\[\s*(?:[{\]]|$))')
_JSON_NAME = re.compile(r"\.(?:jsonl?|ndjson)(?:\.gz)?$", re.IGNORECASE)
_MARKUP = re.compile(r"<(?:\?xml|!|[A-Za-z][\w:.-]*(?:\s|/?>|$))")
# Keys that only HELM's files have: its states, predictions, instances, statistics and settings.
_HELM_KEYS = (
    {"adapter_spec"},
    {"request_states"},
    {"instance_id", "train_trial_index"},
    {"input.text", "references"},
    {"name.name", "sum_squared"},
)


def json_reader(source: Source, options: FileOptions) -> Callable[[], Iterator[Row]] | None:
    """What reads the file's rows, if it is JSON of some kind."""
    if source.is_zip or source.is_parquet:
        return None
    encoding = source.encoding(options.encoding)
    lines = source.text(encoding).read(1 << 16).lstrip("\ufeff").split("\n")
    start = "\n".join(line for line in lines if not is_comment(line))
    if _JSON_START.match(start) or _JSON_NAME.search(source.label):
        return lambda: json_rows(source.text(encoding), source.label)
    return None


class Table:
    """A file's rows by field. `problems` gathers the bad ones.

    `form` is the delimiter, `xlsx`, or `json` for any format whose values have types.
    """

    def __init__(self, source: Source, schema: Schema, options: FileOptions) -> None:
        self.problems = Problems(source.label)
        self.columns = Columns(schema, options.columns)
        self.form = "json"
        self._source, self._options = source, options
        read = partial(parquet_rows, source) if source.is_parquet else json_reader(source, options)
        self._rows = self._json(read) if read else self._grid()
        self.columns.drop_misfits(row.values for row in islice(self._rows(), SURVEYED_ROWS))
        self.numbers = Spelling(options.decimal, self.form, self._number_cells)

    def __iter__(self) -> Iterator[tuple[int, dict[str, Any]]]:
        return self.rows(self.problems)

    def rows(self, problems: Problems) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each good row's line and fields, from the start. The bad ones go to `problems`."""
        for row in self._rows():
            if row.problem:
                problems.add(row.line, row.problem)
                continue
            try:
                yield row.line, self.columns.pick(row.values)
            except InvalidInput as error:
                problems.add(row.line, error)

    def survey(self) -> Iterator[dict[str, Any]]:
        """The good rows' fields, for a look at the file that reports nothing."""
        return (fields for _, fields in self.rows(Problems("")))

    def column_of(self, field: str) -> str | None:
        """The name of the first column that holds a field."""
        for row in self._rows():
            if names := self.columns.find(row.values).get(field):
                return names[0]
        return None

    def _number_cells(self) -> Iterator[object]:
        # A model's stray `1,5` says nothing about a format whose decimal mark is the point.
        fields = ["gold", "expected"]
        if self.form not in ("json", ","):
            fields += ["answer", "confidence"]
        for row in self._rows():
            found = self.columns.find(row.values)
            yield from (row.values[name] for field in fields for name in found.get(field, ()))

    def _json(self, read: Callable[[], Iterator[Row]]) -> Callable[[], Iterator[Row]]:
        def rows() -> Iterator[Row]:
            for outer in read():
                for row in self._unwrapped(outer):
                    values = flatten(row.values)
                    if len(values) > MAX_COLUMNS:
                        check_columns(f"{self._source.label}:{row.line}", len(values))
                    yield Row(row.line, values, row.problem)

        # Rows may each leave out a key, so a field is missing only when no row has it.
        names: dict[str, None] = {}
        line = 0
        for row in rows():
            names |= dict.fromkeys(row.values)
            line = line or (row.line if row.values else 0)
            if not self.columns.missing(names):
                return rows
            check_columns(self._source.label, len(names))
        if any(keys <= names.keys() for keys in _HELM_KEYS):
            raise InvalidInput(
                f"{self._source.label} is one of HELM's files, which are not supported; "
                "save its questions, golds and outputs as CSV or JSON Lines"
            )
        if names:
            raise InvalidInput(f"{self._source.label}:{line}: {self.columns.explain([*names])}")
        return rows

    def _unwrapped(self, row: Row) -> Iterator[Row]:
        """The rows inside `{"cases": [...]}`, or else the row itself."""
        lists = [
            value
            for value in row.values.values()
            if isinstance(value, list) and value and isinstance(value[0], dict)
            if not self.columns.missing(flatten(value[0]))
        ]
        if len(lists) != 1 or "question" in self.columns.find(row.values):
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
        key = min(headers, key=lambda key: (headers[key].number, self._misfit(key, tops[key])))
        self.form = "xlsx" if self._source.is_zip else key
        return lambda: grids.rows_under(headers[key], candidates[key](), self._source.label)

    def _misfit(self, delimiter: str, top: list[grids.Line]) -> tuple[int, bool, bool]:
        """Ranks delimiters that do equally well, as they do in a file with no header.

        The right one gives every line one width. Prose has commas, but seldom a tab.
        """
        widths = {len(line.cells) for line in top if line.cells or line.problem}
        return len(widths), delimiter != "\t", delimiter == "," and not self._is_called_csv

    @property
    def _is_called_csv(self) -> bool:
        return ".csv" in self._source.label.lower()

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
            if len(line.cells) <= MAX_COLUMNS and not self.columns.missing(grids.names_of(line)):
                return line
        # A file with no header is read by `--map question=1 --map gold=2`.
        width = max((len(line.cells) for line in top), default=0)
        if width > MAX_COLUMNS:
            return None
        numbered = grids.Line(0, [str(index + 1) for index in range(width)])
        return None if self.columns.missing(numbered.cells) else numbered

    def _no_header(self, lines: list[grids.Line]) -> InvalidInput:
        if _MARKUP.match(grids.names_of(lines[0])[0]):
            return InvalidInput(
                f"{self._source.label} is XML or HTML, which is not supported; "
                "save its rows as CSV or JSON Lines"
            )
        for line in lines:
            check_columns(f"{self._source.label}:{line.number}", len(line.cells))

        def likeness(line: grids.Line) -> tuple[int, bool, int]:
            names = grids.names_of(line)
            return -len(self.columns.missing(names)), sum(map(bool, names)) > 1, -line.number

        best = max(lines, key=likeness)
        cause = self.columns.explain(grids.names_of(best))
        return InvalidInput(
            f"{self._source.label}:{best.number}: {cause} (with no header, COLUMN is 1, 2, …)"
        )
