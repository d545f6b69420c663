"""Rows from JSON Lines, a JSON array, or objects one after another, a row at a time."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from typing import Any, TextIO

from ledger import InvalidInput
from ledger_runners.formats.limits import MAX_DOCUMENT_CHARS, MIB, TooLarge
from ledger_runners.formats.rows import Row
from ledger_runners.formats.source import bounded_lines

_CHUNK_CHARS = 1 << 16
_SPACE = re.compile(r"(?:[\s\ufeff]|```)*")
_PADDING = " \t\r\n\ufeff\x1a\x1e\xa0"


class _RepeatedKey(dict[str, Any]):
    """An object that gives one key two values. Parsers differ on which wins, so neither does."""

    key: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        for key, value in pairs:
            if value != values[key]:
                marked = _RepeatedKey(values)
                marked.key = key
                return marked
    return values


# Decimal keeps every digit that was written; strict=False lets a raw tab stand in a string.
_DECODER = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_object, strict=False)
_UNREADABLE = (ValueError, ArithmeticError, RecursionError)


def is_comment(line: str) -> bool:
    return line.startswith(("#", "//", "```"))


def json_rows(text: TextIO, label: str) -> Iterator[Row]:
    number, start = 0, ""
    while not start or is_comment(start):
        # A limit, because a whole array may be on one line.
        if not (first := text.readline(_CHUNK_CHARS)):
            return
        number, start = number + 1, first.strip(_PADDING)
    if start.startswith("{") and not first.endswith("\n"):
        first += text.readline(MAX_DOCUMENT_CHARS)  # a harness's whole log may be one line
        _check_document(label, len(first))
    if start.startswith("[") or (start.startswith("{") and start.endswith(("{", "["))):
        yield from _Stream(text, first, number, label).rows()
    else:
        yield from _lines(chain([first], bounded_lines(text, label, number + 1)), number)


def _check_document(label: str, chars: int) -> None:
    if chars > MAX_DOCUMENT_CHARS:
        limit = MAX_DOCUMENT_CHARS // MIB
        raise TooLarge(f"{label}: one JSON value is too large; the limit is {limit:,} MiB")


def _lines(lines: Iterator[str], first_number: int) -> Iterator[Row]:
    for number, line in enumerate(lines, first_number):
        line = line.strip(_PADDING).removesuffix(",")
        if not line or is_comment(line):
            continue
        try:
            value = _DECODER.decode(line)
        except _UNREADABLE as error:
            yield Row(number, {}, _why(error))
        else:
            yield as_row(number, value)


def as_row(line: int, value: object) -> Row:
    if isinstance(value, _RepeatedKey):
        return Row(line, {}, f"the key {value.key!r} has two different values")
    if not isinstance(value, dict):
        return Row(line, {}, "a row must be a JSON object")
    return Row(line, value)


def _why(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    return "not valid JSON (a number is too long, or the nesting too deep)"


class _Stream:
    """Values that span lines. After a syntax error no later row can be found, so it is fatal."""

    def __init__(self, text: TextIO, start: str, line: int, label: str) -> None:
        self._text, self._label = text, label
        self._buffer, self._at, self._line = start, 0, line

    def rows(self) -> Iterator[Row]:
        while self._peek():
            if not self._take("["):
                yield self._row()
                continue
            while not self._take("]"):
                if not self._peek():
                    raise self._error("the file ends before its closing ]")
                yield self._row()
                if not self._take(",") and self._peek() not in ("]", ""):
                    raise self._error("not valid JSON (a comma or ] is missing)")

    def _row(self) -> Row:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except _UNREADABLE as error:
                if self._fill():
                    continue
                self._advance(getattr(error, "pos", self._at))
                raise self._error(_why(error)) from None
            row = as_row(self._line, value)
            self._advance(end)
            return row

    def _peek(self) -> str:
        while True:
            space = _SPACE.match(self._buffer, self._at)
            self._advance(space.end() if space else self._at)
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def _take(self, mark: str) -> bool:
        found = self._peek() == mark
        if found:
            self._at += 1
        return found

    def _advance(self, to: int) -> None:
        self._line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _fill(self) -> bool:
        _check_document(self._label, len(self._buffer) - self._at)
        more = self._text.read(max(_CHUNK_CHARS, len(self._buffer) - self._at))
        if more:
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def _error(self, cause: str) -> InvalidInput:
        return InvalidInput(f"{self._label}:{self._line}: {cause}")
