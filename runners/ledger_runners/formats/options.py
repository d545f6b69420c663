"""What a user can say about a file, where the file cannot say it for itself."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ledger import InvalidInput


@dataclass(frozen=True, slots=True, kw_only=True)
class FileOptions:
    """How to read a file. Whatever is None is detected.

    Args:
        columns: The column that holds each field, where its name is not a usual one.
        skip_invalid: Pass over bad rows, and count them.
        decimal: The decimal mark, `point` or `comma`.
        delimiter: The one character between cells.
        encoding: The text's encoding.
        sheet: The sheet of a workbook.
        kind: The kind of the answers: `number`, `label` or `text`.
        unanswerable: A gold, or several, that marks a case as having no answer.

    Raises:
        InvalidInput: An option has a value that it cannot take.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    skip_invalid: bool = False
    decimal: str | None = None
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    kind: str | None = None
    unanswerable: str | Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.kind not in (None, "number", "label", "text"):
            raise InvalidInput(f"--kind takes number, label or text, not {self.kind!r}")
        if self.decimal not in (None, "point", "comma"):
            raise InvalidInput(f"--decimal takes point or comma, not {self.decimal!r}")
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise InvalidInput(f"--delimiter takes one character or tab, not {self.delimiter!r}")
        if self.encoding is not None:
            try:
                "".encode(codecs.lookup(self.encoding).name)
            except (LookupError, ValueError):
                raise InvalidInput(f"--encoding: {self.encoding!r} is no text encoding") from None


DETECT = FileOptions()
