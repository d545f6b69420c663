"""A case file, checked from end to end before any of it is used."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import asdict, astuple, replace

from ledger import Case, InvalidInput
from ledger.inner import canonical, parse_golds, question_key
from ledger_runners.formats.case_rows import CASES, CaseReader, Fields
from ledger_runners.formats.columns import SURVEYED_ROWS, Columns, as_flag, as_text, flatten
from ledger_runners.formats.frames import frame_rows
from ledger_runners.formats.golds import number_gold
from ledger_runners.formats.options import DETECT, FileOptions
from ledger_runners.formats.rows import ColumnsInDoubt, Problems
from ledger_runners.formats.source import StrPath, open_source
from ledger_runners.formats.spelling import Spelling
from ledger_runners.formats.spool import Spool
from ledger_runners.formats.table import Table

_FIELDS = Case.__struct_fields__
_EXTENSIONS = re.compile(
    r"(?:\.(?:jsonl?|ndjson|[ct]sv|tab|txt|xls[xm]|eval|parquet|gz))+$", re.IGNORECASE
)
_VERSION = re.compile(r"v\d[\d.]*", re.IGNORECASE)


class Suite:
    """Cases in file order, to be iterated any number of times.

    Attributes:
        name: What runs of it are recorded under.
        role: `probe` if any case has an `expected`, else `practice`.
        labels: The golds of its cases of the kind `label`.
        skipped: How many invalid rows were passed over. `problems` describes them.
        notes: What the reader assumed, such as the kind of the golds.
        ignored_columns: The columns that no field took.
        drafts: The ids of the rows that are marked `draft`.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.role: Literal["probe", "practice"] = "practice"
        self.skipped = 0
        self.problems: list[str] = []
        self.labels: set[str] = set()
        self.notes: list[str] = []
        self.ignored_columns: list[str] = []
        self.drafts: list[str] = []
        self._hash = hashlib.sha256()
        self._spool: Spool[tuple[int | str, tuple[Any, ...]]] = Spool()

    @property
    def digest(self) -> str:
        """SHA-256 of the cases, not of the bytes: every way to save a file gives the same one."""
        return self._hash.hexdigest()

    def add(self, case: Case, place: int | str, *, has_id: bool) -> Case:
        """Takes a case in, and gives it back with the id that it has in the suite.

        A repeated question with no id of its own gets `-2`, `-3` and so on. `place` is where
        messages say that the case is. Raises InvalidInput for an id of its own that is taken.
        """
        first_id = case.id
        while not self._spool.add(case.id, (place, astuple(case))):
            if has_id:
                earlier = self._spool.get(case.id) or ("?",)
                where = f"on line {earlier[0]}" if type(earlier[0]) is int else f"in {earlier[0]}"
                raise InvalidInput(f"duplicate id {case.id!r}, first {where}")
            case = replace(case, id=f"{first_id}-{self._spool.tally(first_id) + 1}")
        self._hash.update(json.dumps(facts_of(case)).encode())
        if case.kind == "label" and case.gold is not None:
            self.labels.update(parse_golds(case.gold, "label"))
        if case.expected:
            self.role = "probe"
        return case

    def __len__(self) -> int:
        return len(self._spool)

    def __iter__(self) -> Iterator[Case]:
        for _, values in self._spool:
            yield Case(**dict(zip(_FIELDS, values, strict=True)))

    def __repr__(self) -> str:
        return f"<Suite {self.name}: {len(self)} cases>"


def facts_of(case: Case) -> dict[str, Any]:
    """What digests cover: the fields that are set, so that a new field of Case changes none.

    The worked solution is left out, since nothing is graded by it.
    """
    facts = {name: value for name, value in asdict(case).items() if value}
    facts.pop("solution", None)
    if case.kind == "number":
        del facts["kind"]
    return facts


def read_suite(path: StrPath | Iterable[Any], options: FileOptions = DETECT) -> Suite:
    """Reads cases, and checks them from end to end.

    Args:
        path: A case file, `-` for stdin, or a bundled suite's name. It may also be a pandas or
            Polars DataFrame, an Arrow table, or an iterable of dicts or of `Case` objects.
        options: What the file cannot say for itself.

    Returns:
        The cases, with notes of what was assumed about them.

    Raises:
        NotFound: There is no such file.
        InvalidInput: It is empty, past a limit, or has bad rows and `options.skip_invalid` is not
            set. The message lists every bad row.
    """
    if not isinstance(path, str | os.PathLike):
        return _read_rows(path, options)
    path = locate(path)
    suite = Suite(suite_name(path))
    with open_source(path) as source:
        table = Table(source, CASES, options)
        is_typed = table.form == "json"
        reader = CaseReader(table.survey, table.numbers.read, options, is_typed=is_typed)
        for line, fields in table:
            with table.problems.at(line):
                _add_row(suite, reader, fields, line)
    table.problems.settle(len(suite), skip=options.skip_invalid)
    return _finished(suite, reader, table.columns, table.problems)


def _read_rows(cases: Iterable[Any], options: FileOptions) -> Suite:
    """Rows in memory follow the rules of a JSON file. They are gone through only once."""
    rows: Iterator[Any] | None = frame_rows(cases)
    if rows is None:
        if isinstance(cases, Mapping) or not isinstance(cases, Iterable):
            what = type(cases).__name__
            raise InvalidInput(f"cases must be a list of cases, a DataFrame or a path, not {what}")
        rows = iter(cases)
    suite, problems, columns = Suite("cases"), Problems("cases"), Columns(CASES, options.columns)

    def fields_of(row: object) -> Fields:
        if not isinstance(row, Mapping):
            raise InvalidInput(f"a case is a Case or a mapping, not {type(row).__name__}")
        values = _by_name(row)
        if "question" in columns.missing(values):
            raise ColumnsInDoubt(f"the question is missing: {columns.explain([*values])}")
        return columns.pick(values)

    def survey() -> Iterator[Fields]:
        for row in first_rows:
            with suppress(InvalidInput):
                yield fields_of(row)

    first_rows = list(islice(rows, SURVEYED_ROWS))
    columns.drop_misfits(_by_name(row) for row in first_rows if isinstance(row, Mapping))
    reader = CaseReader(survey, Spelling(options.decimal, "json", tuple).read, options)
    for number, row in enumerate(chain(first_rows, rows), 1):
        with problems.at(number):
            if isinstance(row, Case):
                has_id = row.id != question_key(row.question)
                suite.add(_with_plain_gold(row), f"case {number}", has_id=has_id)
            else:
                _add_row(suite, reader, fields_of(row), f"case {number}")
    problems.label = "the suite"
    problems.settle(len(suite), skip=options.skip_invalid or None)
    return _finished(suite, reader, columns, problems)


def _by_name(row: Mapping[Any, Any]) -> Mapping[str, Any]:
    return flatten({str(key): value for key, value in row.items()})


def _with_plain_gold(case: Case) -> Case:
    """The gold as a file would give it, so that the suite has that file's digest."""
    if case.gold is None or type(case.gold) is int:
        return case
    golds: list[Any] = list(parse_golds(case.gold, case.kind))
    if case.kind == "number":
        golds = [number_gold(gold, canonical).value for gold in golds]
    return replace(case, gold=golds[0] if len(golds) == 1 else golds)


def _add_row(suite: Suite, reader: CaseReader, fields: Fields, place: int | str) -> None:
    has_id = as_text("id", fields.get("id")) is not None
    is_draft = as_flag("draft", fields.get("draft"))
    case = suite.add(reader.case(fields), place, has_id=has_id)
    if is_draft:
        suite.drafts.append(case.id)


def _finished(suite: Suite, reader: CaseReader, columns: Columns, problems: Problems) -> Suite:
    suite.skipped, suite.problems = problems.count, problems.listed
    suite.notes, suite.ignored_columns = reader.notes, columns.ignored
    return suite


def bundled_suites() -> dict[str, Path]:
    """The case files that come with the package, by name."""
    from ledger.inner import bundled

    return {suite_name(file): file for file in sorted(Path(bundled("evals")).rglob("cases.jsonl"))}


def locate(path: StrPath) -> StrPath:
    """The file itself, the `cases.*` in a folder, or a bundled suite."""
    if os.path.isdir(path) and len(inside := list(Path(path).glob("cases.*"))) == 1:
        return inside[0]
    if os.path.isfile(path):
        return path
    return bundled_suites().get(os.fspath(path), path)


def suite_name(path: StrPath) -> str:
    """The file's stem; for `cases.*` its folder, as in `dev` and `confusers-v1`."""
    if os.fspath(path) == "-":
        return "stdin"
    file = Path(os.path.abspath(path))
    name = _EXTENSIONS.sub("", file.name)
    name = (file.stem if name == file.name else name) or file.name
    if name.lower() == "cases" and (folder := file.parent.name):
        above = file.parent.parent.name
        name = f"{above}-{folder}" if above and _VERSION.fullmatch(folder) else folder
    return name.encode(errors="replace").decode()
