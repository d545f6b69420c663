"""Files of corrections: which question, its new gold or its exclusion, and why."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ledger import Correction, InvalidInput, NotFound
from ledger.inner import parse_golds, question_key
from ledger_runners.formats.case_rows import CASES, listed, number_golds, question_of
from ledger_runners.formats.columns import Schema, as_flag, as_text
from ledger_runners.formats.golds import is_number_like
from ledger_runners.formats.options import DETECT, FileOptions
from ledger_runners.formats.source import StrPath, open_source
from ledger_runners.formats.suite import bundled_suites, locate
from ledger_runners.formats.table import Table

_ERRATA = Schema(
    {
        "question": "question problem",
        "options": "options choices",
        "kind": "kind",
        "file": "file suite",
        "id": "id case_id",
        "row_from_zero": "row_from_zero",
        "gold": "gold new_gold corrected_gold > answer",
        "exclude": "exclude excluded",
        "reason": "reason why > notes note",
    },
    required=("reason",),
    accepts=CASES.accepts,
)
_Address = str | int  # a case's id, or its row from zero


def read_errata(
    path: StrPath, options: FileOptions = DETECT, *, folder: StrPath | None = None
) -> list[Correction]:
    """Reads a table of corrections.

    A row gives `question`, or else `file` with `id` or `row_from_zero`. It has a `reason`, and
    either a `gold` of any kind, which may be a list, or `exclude`.

    Args:
        path: The errata file, or `-` for stdin.
        options: How to read the errata file. Its `kind` is that of rows that name none.
        folder: What `file` is relative to. By default, the errata file's own folder.

    Returns:
        A correction for each row, with its question looked up.

    Raises:
        NotFound: There is no such file.
        InvalidInput: A row is bad, or two contradict each other. The message lists them all.
    """
    base = Path(os.path.dirname(path) if folder is None else folder)
    rows: list[tuple[int, Any, str, Any]] = []
    questions: dict[int, str] = {}
    wanted: dict[str, dict[int, _Address]] = defaultdict(dict)
    with open_source(path) as source:
        table = Table(source, _ERRATA, options)
        for line, fields in table:
            with table.problems.at(line):
                row = (line, *_correction(fields, table, options))
                if fields.get("question") is not None:
                    questions[line] = question_of(fields)
                else:
                    file, address = _address(fields)
                    wanted[file][line] = address
                rows.append(row)
    for file, addresses in wanted.items():
        target = file if file in bundled_suites() and not (base / file).exists() else base / file
        try:
            found = _look_up(target, set(addresses.values()))
        except (InvalidInput, NotFound) as error:
            table.problems.add(min(addresses), error)
            continue
        for line, address in addresses.items():
            what = f"row {address}" if isinstance(address, int) else f"id {address!r}"
            if len(found[address]) == 1:
                questions[line] = found[address].pop()
            else:
                how_many = "several questions" if found[address] else "no question"
                table.problems.add(line, f"{file} has {how_many} at {what}")
    errata = {
        line: Correction(questions[line], gold, reason, kind)
        for line, gold, reason, kind in rows
        if line in questions
    }
    first: dict[str, int] = {}
    for line, erratum in errata.items():
        earlier = first.setdefault(question_key(erratum.question), line)
        if errata[earlier].gold != erratum.gold:
            table.problems.add(line, f"contradicts line {earlier}")
    table.problems.settle(len(errata), skip=None, noun="corrections")
    return list(errata.values())


def _correction(
    fields: Mapping[str, Any], table: Table, options: FileOptions
) -> tuple[Any, str, str | None]:
    """The gold, the reason and the kind. With no kind, the recorded question's will apply."""
    golds = listed(fields.get("gold"), is_typed=table.form == "json")
    reason = as_text("reason", fields.get("reason"))
    if bool(as_flag("exclude", fields.get("exclude"))) == bool(golds):
        raise InvalidInput("give either a new gold or `exclude: true`")
    if not reason:
        raise InvalidInput("the reason is missing")
    if not golds:
        return None, reason, None
    kind = options.kind or (fields.get("kind") or "").lower() or None
    try:
        if kind == "number" or (kind is None and all(map(_is_surely_a_number, golds))):
            golds = [number.value for number in number_golds(golds, table.numbers.read)]
        else:
            golds = list(parse_golds(golds, kind or "text"))
    except InvalidInput as error:
        raise InvalidInput(f"gold: {error}") from None
    return golds[0] if len(golds) == 1 else golds, reason, kind


def _is_surely_a_number(gold: object) -> bool:
    """Words after a number may be a unit or a title, as in `12 Monkeys`. They stay as written."""
    return is_number_like(gold) and not re.fullmatch(r"\d+ [A-Z].*", str(gold))


def _address(fields: Mapping[str, Any]) -> tuple[str, _Address]:
    file, case_id, row = (as_text(key, fields.get(key)) for key in ("file", "id", "row_from_zero"))
    if not file or (case_id is None) == (row is None):
        raise InvalidInput("give the question, or a file with either id or row_from_zero")
    if row is None:
        return file, str(case_id)
    if not re.fullmatch("[0-9]{1,12}", row):
        raise InvalidInput(f"row_from_zero must be 0 or a greater whole number, not {row[:40]!r}")
    return file, int(row)


def _look_up(path: StrPath, addresses: set[_Address]) -> dict[_Address, set[str]]:
    """Reads no gold, because a broken gold is what an erratum is for."""
    found: dict[_Address, set[str]] = {address: set() for address in addresses}
    with open_source(locate(path)) as source:
        table = Table(source, CASES, DETECT)
        for index, (_, fields) in enumerate(table):
            try:
                question = question_of(fields)
                case_id = as_text("id", fields.get("id")) or question_key(question)
            except InvalidInput:
                continue
            for address in addresses & {index + table.problems.count, case_id}:
                found[address].add(question)
    return found
