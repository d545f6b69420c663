"""What an audit found, and the text with its sure corrections made."""

from dataclasses import dataclass, field
from fractions import Fraction

from ledger.audit.identity import Key
from ledger.domain.errors import InvalidInput


@dataclass(frozen=True, slots=True)
class Claim:
    """A figure that was checked.

    Attributes:
        line: Its line, from 1.
        column: Its column in characters, from 1.
        offset: Its index in the text.
        found: The figure as typed.
        key: What it was taken to be about.
        expected: The true value.
        fix: The true value in the figure's format, if it is stale and the match is exact.
    """

    line: int
    column: int
    offset: int
    found: str
    key: Key
    expected: Fraction
    fix: str | None = None


@dataclass(frozen=True, slots=True)
class Skip:
    """A number that was not checked. `line`, `column` and `found` are as in `Claim`.

    Attributes:
        reason: Why not, in words for a person.
    """

    line: int
    column: int
    found: str
    reason: str


@dataclass(slots=True)
class Report:
    """The numbers of one document, each in one list, in the order of the text.

    Attributes:
        violations: The stale figures.
        matched: The figures that fit their value.
        skipped: The numbers that were not checked.
        quoted: The keys whose value some figure gives rightly.
    """

    violations: list[Claim] = field(default_factory=list)
    matched: list[Claim] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    quoted: set[Key] = field(default_factory=set)


def apply_fixes(text: str, report: Report) -> str:
    """Rewrite each violation that has a fix.

    Args:
        text: The text that was audited.
        report: What `audit` returned for it.

    Returns:
        The corrected text, in which no other character has changed.

    Raises:
        InvalidInput: A figure is not where the report says, so the report is of another text.
    """
    parts, done = [], 0
    for claim in report.violations:
        if claim.fix is not None:
            if not text.startswith(claim.found, claim.offset):
                raise InvalidInput(
                    f"the text has no {claim.found} on line {claim.line}; audit it again"
                )
            parts += [text[done : claim.offset], claim.fix]
            done = claim.offset + len(claim.found)
    return "".join(parts) + text[done:]
