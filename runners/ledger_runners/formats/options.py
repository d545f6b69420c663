"""What a user can say about a file, where the file cannot say it for itself."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, field

from ledger.domain.errors import InvalidInput


@dataclass(frozen=True, slots=True, kw_only=True)
class FileOptions:
    """`columns` maps a field to the column that holds it. Whatever is None is detected."""

    columns: Mapping[str, str] = field(default_factory=dict)
    skip_invalid: bool = False
    decimal: str | None = None
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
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
