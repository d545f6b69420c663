"""The file that goes out with answers to label, and comes back with their golds."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ledger import InvalidInput, PendingAnswer
from ledger_runners.formats.columns import Schema, as_flag, as_text
from ledger_runners.formats.options import FileOptions
from ledger_runners.formats.source import StrPath, open_source
from ledger_runners.formats.table import Table

COLUMNS = ("id", "composer", "kind", "question", "answer", "unit", "gold", "unanswerable")
_LABELS = Schema(
    {
        "id": "id answer_id request_id > case_id",
        "gold": "gold > label target",
        "kind": "kind",
        "unanswerable": "unanswerable degenerate",
    },
    required=("id", "gold"),
)


class Labels(NamedTuple):
    """A file's golds by answer id, the ids marked unanswerable, and its count of blank rows."""

    golds: dict[str, Any]
    unanswerable: list[str]
    blank: int


def rows_to_label(answers: Iterable[PendingAnswer]) -> Iterator[dict[str, object]]:
    """A row for each answer, with `gold` and `unanswerable` left blank."""
    for each in answers:
        answer, unit = each.attempt.answer, each.attempt.unit
        cells = (each.id, each.composer, each.kind, each.question, answer, unit, None, None)
        yield dict(zip(COLUMNS, cells, strict=True))


def read_labels(path: StrPath, options: FileOptions) -> Labels:
    """Every row, or InvalidInput that lists the bad ones. A row with no gold is passed over."""
    found: dict[str, tuple[int, Any]] = {}  # the line, and the gold or None if unanswerable
    blank = 0
    with open_source(path) as source:
        table = Table(source, _LABELS, options)
        for line, fields in table:
            with table.problems.at(line):
                gold = _gold(fields, table)
                if as_flag("unanswerable", fields.get("unanswerable")):
                    if gold is not None:
                        raise InvalidInput("an unanswerable question has no gold")
                elif gold is None:
                    blank += 1
                    continue
                if not (answer_id := _unescaped(as_text("id", fields.get("id")))):
                    raise InvalidInput("the id is missing")
                first_line, first_gold = found.setdefault(answer_id, (line, gold))
                if first_gold != gold:
                    raise InvalidInput(f"contradicts line {first_line}")
    table.problems.settle(len(found) + blank, skip=None, noun="labels")
    golds = {answer_id: gold for answer_id, (_, gold) in found.items() if gold is not None}
    return Labels(golds, [answer_id for answer_id in found if answer_id not in golds], blank)


def filled_in(path: StrPath) -> list[str]:
    """The ids of the rows that have a gold, sound or not. Other files have none."""
    if not os.path.isfile(path):
        return []
    try:
        with open_source(path) as source:
            rows = [fields for _, fields in Table(source, _LABELS, FileOptions())]
    except InvalidInput:
        return []
    filled = (row for row in rows if row.get("gold") is not None or row.get("unanswerable"))
    return [_unescaped(str(row["id"])) for row in filled if row.get("id") is not None]


def _gold(fields: Mapping[str, Any], table: Table) -> Any:
    gold = _unescaped(fields.get("gold"))
    if gold is not None and not isinstance(gold, list) and fields.get("kind") == "number":
        return table.numbers.read(gold)  # in the spreadsheet's own spelling, such as 2,5
    return gold


def _unescaped(cell: Any) -> Any:
    """Without the apostrophe that kept a spreadsheet from taking the text for a formula."""
    is_escaped = isinstance(cell, str) and cell.startswith(("'=", "'+", "'-", "'@"))
    return cell[1:] if is_escaped else cell
