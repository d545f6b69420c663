"""A case file, checked from end to end before any of it is used."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import astuple, replace

from ledger.domain.cases import Case
from ledger.domain.errors import InvalidInput
from ledger_runners.formats.case_rows import CASES, to_case
from ledger_runners.formats.columns import as_text
from ledger_runners.formats.options import DETECT, FileOptions
from ledger_runners.formats.source import StrPath, open_source
from ledger_runners.formats.spool import Spool
from ledger_runners.formats.table import Table

BUNDLED = ("confusers-v1", "dev", "public", "validation", "practice")

_FIELDS = Case.__struct_fields__
_EXTENSIONS = re.compile(r"(?:\.(?:jsonl?|ndjson|[ct]sv|tab|txt|xls[xm]|eval|gz))+$", re.IGNORECASE)
_VERSION = re.compile(r"v\d[\d.]*", re.IGNORECASE)


class Suite:
    """Cases in file order, to be iterated any number of times.

    `skipped` counts the invalid rows that were passed over, and `problems` describes them.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.role: Literal["probe", "practice"] = "practice"
        self.skipped = 0
        self.problems: list[str] = []
        self._hash = hashlib.sha256()
        self._spool: Spool[tuple[int | str, tuple[Any, ...]]] = Spool()

    @property
    def digest(self) -> str:
        """SHA-256 of the cases, not of the bytes: every way to save a file gives the same one."""
        return self._hash.hexdigest()

    def add(self, case: Case, place: int | str, *, has_id: bool) -> Case:
        """Takes a case in. A repeated question with no id of its own gets `-2`, `-3` and so on."""
        first_id = case.id
        while not self._spool.add(case.id, (place, astuple(case))):
            if has_id:
                earlier = self._spool.get(case.id) or ("?",)
                where = f"on line {earlier[0]}" if type(earlier[0]) is int else f"in {earlier[0]}"
                raise InvalidInput(f"duplicate id {case.id!r}, first {where}")
            case = replace(case, id=f"{first_id}-{self._spool.tally(first_id) + 1}")
        # Only what is set, so that a field added to Case later changes no digest.
        given = {name: value for name, value in zip(_FIELDS, astuple(case), strict=True) if value}
        self._hash.update(json.dumps(given).encode())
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


def read_suite(path: StrPath, options: FileOptions = DETECT) -> Suite:
    """Reads a case file, `-` for stdin, or a bundled suite by name.

    Raises InvalidInput that lists every bad row, unless `options.skip_invalid` is set.
    """
    path = locate(path)
    suite = Suite(suite_name(path))
    with open_source(path) as source:
        table = Table(source, CASES, options)
        for line, fields in table:
            with table.problems.at(line):
                case = to_case(fields, table.numbers.read)
                suite.add(case, line, has_id=as_text("id", fields.get("id")) is not None)
    table.problems.settle(len(suite), skip=options.skip_invalid)
    suite.skipped, suite.problems = table.problems.count, table.problems.listed
    return suite


def locate(path: StrPath) -> StrPath:
    """The file itself, the `cases.*` in a folder, or a bundled suite."""
    if os.path.isdir(path) and len(inside := list(Path(path).glob("cases.*"))) == 1:
        return inside[0]
    if os.fspath(path) in BUNDLED and not os.path.isfile(path):
        from ledger.bundled import bundled

        for file in sorted(Path(bundled("evals")).rglob("cases.jsonl")):
            if suite_name(file) == os.fspath(path):
                return file
    return path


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
