"""From a path or stdin to bytes that can be read twice, and from those to text."""

import codecs
import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO, TextIO

from ledger.domain.errors import InvalidInput, NotFound

StrPath = str | os.PathLike[str]

_CHUNK_BYTES = 1 << 20
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Excel file; save it as plain .xlsx or CSV",
    b"PAR1": "a Parquet file; save it as JSON Lines or CSV",
    b"%PDF": "a PDF, not a table",
    b"SQLite format 3": "a database, not a table",
    b"\xfd7zXZ": "compressed with xz; unpack it first",
    b"BZh9": "compressed with bzip2; unpack it first",
    b"\x28\xb5\x2f\xfd": "compressed with zstd; unpack it first",
}
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|[\xe2-\xef][\x80-\xbf]{2}")
# Western text has no long runs of accents, and no Õ (Mac Roman's apostrophe) after a small letter.
_NOT_WESTERN = re.compile(rb"[\xa1-\xff]{4}|[a-z]\xd5|[\x81\x8d\x8f\x90\x9d]")


@dataclass(frozen=True, slots=True)
class Source:
    """An open, unpacked file. `label` is what messages call it."""

    label: str
    file: IO[bytes]

    def head(self, size: int) -> bytes:
        self.file.seek(0)
        return self.file.read(size)

    @property
    def is_zip(self) -> bool:
        return self.head(4) == b"PK\x03\x04"

    def text(self, encoding: str) -> TextIO:
        """The text from its start. Each call has a position of its own."""
        return io.TextIOWrapper(io.BufferedReader(_View(self.file)), encoding)

    def encoding(self, given: str | None) -> str:
        """An encoding in which the whole file decodes."""
        head = self.head(4096)
        for magic, what in _FOREIGN.items():
            if head.startswith(magic):
                raise InvalidInput(f"{self.label} is {what}")
        declared = given or _declared(head)
        line = self._undecodable_line(declared or "utf-8")
        if line is None:
            return declared or "utf-8"
        if declared is None and self._is_western():
            return "cp1252"
        raise InvalidInput(
            f"{self.label}:{line}: the text is not {declared or 'UTF-8 or Windows-1252'} "
            "throughout; save it as UTF-8, or name its encoding with --encoding"
        )

    def _undecodable_line(self, encoding: str) -> int | None:
        decoder, line = codecs.getincrementaldecoder(encoding)(), 1
        self.file.seek(0)
        try:
            while chunk := self.file.read(_CHUNK_BYTES):
                line += decoder.decode(chunk).count("\n")
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            return line + error.object[: error.start].count(b"\n")
        except UnicodeError:
            return line
        return None

    def _is_western(self) -> bool:
        self.file.seek(0)
        while chunk := self.file.read(_CHUNK_BYTES):
            if _UTF8_SEQUENCE.search(chunk) or _NOT_WESTERN.search(chunk):
                return False
        return True


class _View(io.RawIOBase):
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._at = file, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        self._file.seek(self._at)
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)


def _declared(head: bytes) -> str | None:
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8 and min(even, odd) < len(head) / 50:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


@contextmanager
def open_source(path: StrPath) -> Iterator[Source]:
    """Opens a file, a pipe or `-`, gzipped or not."""
    label = os.fspath(path)
    with ExitStack() as stack:

        def copy(stream: IO[bytes] | gzip.GzipFile) -> IO[bytes]:
            spool = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, spool)
            return spool

        if label == "-":
            label, file = "stdin", copy(sys.stdin.buffer)
        else:
            try:
                file = stack.enter_context(open(label, "rb"))
            except FileNotFoundError:
                raise NotFound(f"{label}: no such file") from None
            except OSError as error:
                raise InvalidInput(f"{label}: {error.strerror}") from None
            file = file if file.seekable() else copy(file)
        if Source(label, file).head(2) == b"\x1f\x8b":
            file.seek(0)
            try:
                file = copy(gzip.GzipFile(fileobj=file, mode="rb"))
            except (EOFError, gzip.BadGzipFile, zlib.error):
                raise InvalidInput(f"{label}: the gzip data is damaged or cut short") from None
        yield Source(label, file)
