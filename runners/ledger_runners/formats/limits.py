"""How large a file may be. Each limit is far above real use, and is checked before the work."""

import zipfile

from ledger import InvalidInput

MIB = 1 << 20
MAX_EXPANSION = 200  # one byte repeated gzips about 1,000 times smaller; real data, far less
ALWAYS_UNPACKED_BYTES = 64 * MIB
MAX_ITEMS_PER_PACKED_BYTE = 20  # empty lines, cells and lists are few bytes, but slow to read
ALWAYS_UNPACKED_ITEMS = 1_000_000
MAX_ROW_CHARS = 32 * MIB
MAX_PART_BYTES = 256 * MIB  # a member of an archive that is read into memory whole
MAX_DOCUMENT_CHARS = 1024 * MIB  # a file that is one JSON value
MAX_COLUMNS = 16_384  # these two are Excel's own limits
MAX_SHEET_ROWS = 1_048_576
MAX_RUNS = 200  # in one imported file; each may hold two temporary files open


class TooLarge(InvalidInput):
    """A file past one of the limits. It is refused whole, even under `--skip-invalid`."""


def check_expansion(label: str, packed_bytes: int, unpacked_bytes: int) -> None:
    """Raises TooLarge if a compressed file grows more than real data does."""
    if unpacked_bytes > max(ALWAYS_UNPACKED_BYTES, MAX_EXPANSION * packed_bytes):
        raise TooLarge(
            f"{label} is too large: it expands past the limit of {MAX_EXPANSION} times its size. "
            "If it is genuine, save it as uncompressed CSV or JSON"
        )


def count_items(data: bytes) -> int:
    """Roughly how many lines, cells, JSON values or XML tags there are, without parsing them."""
    return max(map(data.count, b"\n\r,;\t|{[<"))


def check_items(label: str, packed_bytes: int, items: int) -> None:
    """Raises TooLarge if a compressed file holds more lines or values than real data can."""
    if items > max(ALWAYS_UNPACKED_ITEMS, MAX_ITEMS_PER_PACKED_BYTE * packed_bytes):
        raise TooLarge(
            f"{label} is too large: it expands past the limit of {MAX_ITEMS_PER_PACKED_BYTE} lines "
            "or values for each of its bytes. If it is genuine, save it as uncompressed CSV or JSON"
        )


def check_part(label: str, member: zipfile.ZipInfo) -> None:
    """Raises TooLarge if a member of an archive is too large to hold in memory."""
    if member.file_size > MAX_PART_BYTES:
        limit = MAX_PART_BYTES // MIB
        raise TooLarge(f"{label}: {member.filename} is too large; the limit is {limit} MiB")


def check_row(place: str, chars: int) -> None:
    """Raises TooLarge for a row of too many characters."""
    if chars > MAX_ROW_CHARS:
        raise TooLarge(f"{place}: the row is too long; the limit is {MAX_ROW_CHARS // MIB} MiB")


def check_columns(place: str, count: int) -> None:
    """Raises TooLarge for a row of too many columns."""
    if count > MAX_COLUMNS:
        raise TooLarge(f"{place}: {count:,} columns are too many; the limit is {MAX_COLUMNS:,}")
