"""A row of any format, and the list of the rows that are bad."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from ledger import InvalidInput
from ledger_runners.formats.limits import TooLarge

MAX_LISTED = 1000  # bounds the memory, and the message, for a file that is bad throughout


class Row(NamedTuple):
    """Values by column name, or what is wrong with the line."""

    line: int
    values: Mapping[str, Any]
    problem: str | None = None


class ColumnsInDoubt(InvalidInput):
    """A fault of the columns, which many rows would report alike. It is listed once."""


class Problems:
    """Gathers a file's bad rows, so that one message can list them all."""

    def __init__(self, label: str) -> None:
        self.label = label
        self.count = 0
        self.listed: list[str] = []
        self._doubts: set[str] = set()

    def add(self, place: int | str, cause: object) -> None:
        self.count += 1
        if isinstance(cause, ColumnsInDoubt):
            if str(cause) in self._doubts:
                return
            self._doubts.add(str(cause))
        if len(self.listed) < MAX_LISTED:
            self.listed.append(f"{self.label}:{place}: {cause}")

    @contextmanager
    def at(self, place: int | str) -> Iterator[None]:
        """Notes an InvalidInput from the block, and goes on."""
        try:
            yield
        except TooLarge:
            raise
        except InvalidInput as error:
            self.add(place, error)

    def settle(self, good: int, *, skip: bool | None, noun: str = "cases") -> None:
        """Raises unless there are good rows, and the bad ones are none or to be skipped.

        `skip` is None for a file in which no row may be skipped.
        """
        if self.count and not (skip and good):
            lines = list(self.listed)
            if self.count > 1:
                lines.insert(0, f"{self.label} has {self.count} bad rows")
            if self.count > len(self.listed):
                lines.append(f"and {self.count - len(self.listed)} more")
            if good and skip is not None:
                lines[0] += f" (--skip-invalid goes on with the other {good})"
            raise InvalidInput("\n  ".join(lines))
        if not good:
            raise InvalidInput(f"{self.label} is empty: it holds no {noun}")
