"""What an audit found, and the text with its sure corrections made."""

from dataclasses import dataclass, field
from fractions import Fraction

from ledger.audit.identity import Key


@dataclass(frozen=True, slots=True)
class Claim:
    """A figure that was checked. Lines and columns count from 1 and the offset from 0."""

    line: int
    column: int
    offset: int
    found: str
    key: Key
    expected: Fraction
    fix: str | None = None  # the true value in the figure's format, where nothing is in doubt


@dataclass(frozen=True, slots=True)
class Skip:
    line: int
    column: int
    found: str
    reason: str


@dataclass(slots=True)
class Report:
    violations: list[Claim] = field(default_factory=list)
    matched: list[Claim] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    quoted: set[Key] = field(default_factory=set)  # the bindings that some figure gives rightly


def apply_fixes(text: str, report: Report) -> str:
    """The text that was audited, with each violation that has a fix rewritten."""
    parts, done = [], 0
    for claim in report.violations:
        if claim.fix is not None:
            parts += [text[done : claim.offset], claim.fix]
            done = claim.offset + len(claim.found)
    return "".join(parts) + text[done:]
