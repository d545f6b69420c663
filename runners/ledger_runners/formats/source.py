"""From a path or stdin to bytes that can be read twice, and from those to text."""

import codecs
import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO, TextIO

from ledger import InvalidInput, NotFound
from ledger_runners.formats.limits import (
    MAX_ROW_CHARS,
    check_expansion,
    check_items,
    check_row,
    count_items,
)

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
    b"PAR1": "a Parquet file, which cannot be read here",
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

    @property
    def is_parquet(self) -> bool:
        return self.head(4) == b"PAR1"

    @property
    def size(self) -> int:
        return self.file.seek(0, os.SEEK_END)

    def archive(self) -> zipfile.ZipFile:
        """The file as a zip archive. Raises InvalidInput if it is damaged or expands too much."""
        try:
            archive = zipfile.ZipFile(self.file)
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
            raise InvalidInput(f"{self.label}: the archive is damaged or cut short") from None
        members = archive.infolist()
        # zipfile puts no bound on what one read of these two unpacks.
        if any(m.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA) for m in members):
            raise InvalidInput(f"{self.label} is packed with bzip2 or LZMA; unpack it first")
        check_expansion(self.label, self.size, sum(member.file_size for member in members))
        return archive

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


def bounded_lines(text: TextIO, label: str, first_number: int = 1) -> Iterator[str]:
    """The rest of a text's lines. One past the limit is refused without being read whole."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_ROW_CHARS + 1), ""), first_number):
        if len(line) > MAX_ROW_CHARS:
            check_row(f"{label}:{number}", len(line))
        yield line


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

        def copy(stream: IO[bytes]) -> IO[bytes]:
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
        source = Source(label, file)
        if source.head(2) == b"\x1f\x8b":
            unpacked = stack.enter_context(tempfile.TemporaryFile())
            _gunzip(source, unpacked)
            source = Source(label, unpacked)
        yield source


def _gunzip(source: Source, target: IO[bytes]) -> None:
    packed_bytes, items = source.size, 0
    source.file.seek(0)
    stream = gzip.GzipFile(fileobj=source.file, mode="rb")
    try:
        while chunk := stream.read(_CHUNK_BYTES):
            target.write(chunk)
            check_expansion(source.label, packed_bytes, target.tell())
            items += count_items(chunk)
            check_items(source.label, packed_bytes, items)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise InvalidInput(f"{source.label}: the gzip data is damaged or cut short") from None
