"""Small phrases for messages."""

from ledger.domain.phrases import counted, some_of

__all__ = ["clipped", "counted", "some_of"]


def clipped(text: str, length: int) -> str:
    """On one line, and at most that long."""
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"
