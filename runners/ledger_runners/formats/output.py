"""Files that appear whole or not at all, and rows written as CSV or JSON Lines."""

import csv
import gzip
import io
import json
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TextIO

from ledger import InvalidInput
from ledger_runners.formats.source import StrPath

_FORMATS = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_FORMULA = re.compile(r"[\t\r\n]|[\s\0]*[-=+@＝＋－＠]")


@contextmanager
def whole_file(path: StrPath) -> Iterator[IO[bytes]]:
    """Writes beside `path`, and takes its place only when the block ends well."""
    if os.path.isdir(path):
        raise InvalidInput(f"{path} is a folder")
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device is not replaced
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.part")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from None
    try:
        if target.exists():
            shutil.copymode(target, draft)
        with open(draft, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def text_output(path: StrPath) -> Iterator[TextIO]:
    """UTF-8 text to `-` or to a whole file, gzipped if its name ends in .gz."""
    with ExitStack() as stack:
        name = os.fspath(path)
        file = sys.stdout.buffer if name == "-" else stack.enter_context(whole_file(path))
        packed = name.endswith(".gz") and stack.enter_context(gzip.GzipFile("", "wb", 6, file, 0))
        text = io.TextIOWrapper(packed or file, "utf-8", "backslashreplace", newline="")
        stack.callback(text.detach)
        yield text


def format_for(path: str, given: str | None, default: str) -> str:
    """`csv` or `jsonl`: as given, else by the file's name, else the default."""
    if given not in (None, "csv", "jsonl"):
        raise InvalidInput(f"--format takes csv or jsonl, not {given!r}")
    suffix = Path(path.lower().removesuffix(".gz")).suffix
    if not given and suffix in (".xlsx", ".xls", ".tsv", ".parquet"):
        raise InvalidInput(f"cannot write {suffix}; name a .csv or a .jsonl file")
    return given or _FORMATS.get(suffix, default)


def write_rows(
    out: TextIO, form: str, columns: Sequence[str], rows: Iterable[Mapping[str, object]]
) -> int:
    """Writes `csv` or `jsonl`, and says how many rows."""
    writer, count = csv.writer(out), 0
    if form == "csv":
        writer.writerow(columns)
    for row in rows:
        if form == "csv":
            writer.writerow([_cell(row[column]) for column in columns])
        else:
            values = {column: _encodable(row[column]) for column in columns}
            out.write(json.dumps(values, allow_nan=False) + "\n")
        count += 1
    return count


def _encodable(value: object) -> object:
    """pandas refuses a whole file for one lone surrogate, so that is spelled out."""
    if isinstance(value, dict):
        return {name: _encodable(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_encodable(item) for item in value]
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


def _cell(value: object) -> object:
    """Text that a spreadsheet would run gets a leading apostrophe, which makes it text there."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, dict | list):
        return json.dumps(value)
    if not isinstance(value, str):
        return value
    if _FORMULA.match(value):
        value = f"'{value}"
    return value.replace("\0", "\\x00")  # pandas would end the text at a NUL
