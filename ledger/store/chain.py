"""A log row, and the hash that ties it to the one before."""

import hashlib
from typing import NamedTuple

GENESIS = "0" * 64


class EventRow(NamedTuple):
    """A row of `ledger_events`."""

    position: int
    recorded_us: int
    type: str
    schema_version: int
    key: str
    question: str | None
    data: str
    hash: str


class Draft(NamedTuple):
    """An event that has no place in the log yet."""

    type: str
    schema_version: int
    key: str
    question: str | None
    data: str

    def line(self) -> str:
        """No field holds a tab or a line break: keys are ASCII, and JSON escapes both."""
        return f"{self.type}\t{self.schema_version}\t{self.key}\t{self.question or ''}\t{self.data}"


class Head(NamedTuple):
    """The end of the log. Keep its hash somewhere else, and `verify` can tell a log cut short."""

    position: int = 0
    recorded_us: int = 0
    hash: str = GENESIS


def link(previous: str, position: int, recorded_us: int, draft: Draft) -> str:
    """PostgreSQL's `ledger_append` function computes the same."""
    text = f"{previous}\t{position}\t{recorded_us}\t{draft.line()}"
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def is_linked(previous: str, row: EventRow) -> bool:
    """Whether the row's hash is that of its content and of the hash before it."""
    return row.hash == link(previous, row.position, row.recorded_us, Draft(*row[2:7]))


def seal(previous: str, row: EventRow) -> str:
    """What holds an erased row in place: a hash of its content and of the hashes on both sides.

    PostgreSQL's `ledger_erase` function computes the same.
    """
    sealed = Draft(row.type, row.schema_version, row.key, row.question, f"{row.data}\t{row.hash}")
    return link(previous, row.position, row.recorded_us, sealed)
