"""Reads passages.txt, and makes a stale copy of a passage for each of its claims."""

import re
from pathlib import Path

from ledger_runners.formats.auditing.bindings_file import read_bindings

HERE = Path(__file__).parent
BINDINGS = read_bindings(HERE / "bindings.toml")
CARD_BINDINGS = read_bindings(HERE / "cards.toml")
_CLAIM = re.compile("([«‹])(.*?)[»›]")


def passages(name: str = "passages.txt") -> list[str]:
    _, lines, *blocks = (HERE / name).read_text("utf-8").split("\n====\n")
    return lines.splitlines() + blocks


def unmarked(passage: str) -> tuple[str, dict[int, bool]]:
    """The text, and the offset of each claim with whether the audit is known to miss it."""
    found = enumerate(_CLAIM.finditer(passage))
    return _CLAIM.sub(r"\2", passage), {m.start() - 2 * count: m[1] == "‹" for count, m in found}


def made_stale(text: str, offset: int) -> str:
    """The text with the leading digit of the figure at this offset changed."""
    digit = re.compile(r"[1-9]|0(?![.\d])").search(text, offset)
    assert digit
    return text[: digit.start()] + "2567891234"[int(digit[0])] + text[digit.end() :]
