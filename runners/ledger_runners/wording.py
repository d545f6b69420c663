"""Small phrases for messages."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def some_of(names: Sequence[str], limit: int) -> str:
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def clipped(text: str, length: int) -> str:
    """On one line, and at most that long."""
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"
