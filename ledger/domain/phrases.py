"""Small phrases for the sentences that the ledger writes."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 case" or "1,200 cases"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def some_of(names: Sequence[str], limit: int) -> str:
    """Such as "a, b and 3 more"."""
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def listed(names: Sequence[str], noun: str) -> str:
    """Such as "5 cases (a, b, c and 2 more)"."""
    return f"{counted(len(names), noun)} ({some_of(names, 3)})"


def amendments(corrections: int, excluded: int) -> str:
    """Such as "2 corrections, 1 exclusion", or nothing. `corrections` includes `excluded`."""
    counts = {"correction": corrections - excluded, "exclusion": excluded}
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count)


def clipped(text: str, length: int) -> str:
    """On one line, and at most that long."""
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"
