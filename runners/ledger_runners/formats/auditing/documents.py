"""Reads text files, and rewrites them so that no other byte changes."""

import codecs
import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ledger import Conflict, InvalidInput

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


@dataclass(frozen=True, slots=True)
class Document:
    path: Path
    text: str  # with its line ends as they are
    encoding: str
    mark: bytes

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding, "surrogateescape")

    def rewrite(self, text: str) -> None:
        """Atomically, through a symbolic link, and keeping the file's permissions."""
        target = self.path.resolve()
        if not target.is_file() or not os.access(target, os.W_OK):
            raise InvalidInput(f"{self.path} is not a writable file, so it was not fixed")
        handle, temporary = tempfile.mkstemp(dir=target.parent, prefix=".audit-")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(self.encode(text))
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(target, temporary)
            if target.read_bytes() != self.encode(self.text):
                raise Conflict(f"{self.path} changed during the audit, so it was not fixed")
            os.replace(temporary, target)
        finally:
            Path(temporary).unlink(missing_ok=True)


def read_document(path: Path) -> Document:
    """By its byte order mark, else as UTF-8, else as Windows-1252."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InvalidInput(f"{path}: {error.strerror}") from None
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            try:
                return Document(path, data[len(mark) :].decode(encoding), encoding, mark)
            except UnicodeDecodeError as error:
                raise InvalidInput(f"{path}: byte {error.start} is not {encoding}") from None
    if b"\0" in data:
        raise InvalidInput(f"{path} is not text, or is UTF-16 with no byte order mark; use UTF-8")
    try:
        return Document(path, data.decode(), "utf-8", b"")
    except UnicodeDecodeError:
        # One stray byte in UTF-8 must not turn every curly quote into three letters.
        mostly_utf8 = not data.decode(errors="ignore").isascii()
        encoding = "utf-8" if mostly_utf8 else "cp1252"
        return Document(path, data.decode(encoding, "surrogateescape"), encoding, b"")


def markdown_files(paths: list[Path]) -> list[Path]:
    """The paths, each once, with a folder standing for the Markdown files under it."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = sorted(_markdown_under(path)) if path.is_dir() else [path]
        if not found:
            raise InvalidInput(f"{path} holds no Markdown file")
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _markdown_under(root: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if _is_own_folder(Path(folder, name))]
        for file in (Path(folder, name) for name in names if not name.startswith(".")):
            if file.suffix.lower() in (".md", ".markdown") and file.is_file():
                yield file


def _is_own_folder(folder: Path) -> bool:
    installed = folder.name == "node_modules" or os.path.exists(folder / "pyvenv.cfg")
    return not installed and not folder.name.startswith(".")
