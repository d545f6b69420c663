"""Audits files, and words the outcome for people, programs and GitHub."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ledger.audit import Bindings, Claim, Key, Skip, apply_fixes, audit
from ledger_runners.formats.auditing.documents import markdown_files, read_document


@dataclass(slots=True)
class Outcome:
    bound: list[Key]
    violations: list[tuple[Path, Claim]] = field(default_factory=list)
    fixed: list[tuple[Path, Claim]] = field(default_factory=list)
    matched: list[tuple[Path, Claim]] = field(default_factory=list)
    skipped: list[tuple[Path, Skip]] = field(default_factory=list)
    quoted: set[Key] = field(default_factory=set)
    diff: list[str] = field(default_factory=list)  # the lines of a unified diff of the exact fixes

    def unmatched(self) -> list[Key]:
        """The bindings that no figure was compared with, rightly quoted or not."""
        checked = self.quoted | {claim.key for _, claim in self.violations}
        return [key for key in self.bound if key not in checked]

    def unmatched_warnings(self, limit: int | None) -> Iterator[str]:
        """Bindings with a name that never matched come first, as a slip is likeliest there."""
        unmatched = self.unmatched()
        known = {name for key in set(self.bound).difference(unmatched) for name in _names(key)}
        unmatched.sort(key=lambda key: known.issuperset(_names(key)))
        for key in unmatched[:limit]:
            names = " or ".join(repr(name) for name in _names(key) if name not in known)
            hint = f"; check the spelling of {names}" if names else ""
            yield f"warning: no figure matches the binding {key}{hint}"
        if limit is not None and len(unmatched) > limit:
            yield f"warning: and {len(unmatched) - limit} more; --explain lists them"

    def as_json(self, *, explain: bool) -> dict[str, object]:
        result: dict[str, object] = {
            "violations": [_row(*found) for found in self.violations],
            "matched": len(self.matched),
            "skipped": len(self.skipped),
            "coverage": len(self.quoted) / len(self.bound),
            "fixed": [_row(*found) for found in self.fixed],
        }
        if explain:
            result["unmatched"] = self.unmatched()
            result["matches"] = [_row(*found) for found in self.matched]
            result["skips"] = [
                _place(path, skip) | {"reason": skip.reason} for path, skip in self.skipped
            ]
        return result

    def lines(self, *, explain: bool) -> Iterator[str]:
        rows: list[tuple[Path, Claim | Skip, str]] = []
        rows += [(p, c, f"fixed {c.key}: {c.found} is now {c.fix}") for p, c in self.fixed]
        rows += [(p, c, _complaint(c)) for p, c in self.violations]
        if explain:
            rows += [(p, c, f"matched {c.found}: {c.key}") for p, c in self.matched]
            rows += [(p, s, f"skipped {s.found}: {s.reason}") for p, s in self.skipped]
        for path, at, message in sorted(rows, key=lambda r: (r[0], r[1].line, r[1].column)):
            yield f"{path}:{at.line}:{at.column}: {message}"
        fixed = f"{len(self.fixed)} fixed, " if self.fixed else ""
        yield (
            f"{len(self.violations)} stale, {fixed}{len(self.matched)} matched, "
            f"{len(self.skipped)} skipped; {len(self.quoted)} of {len(self.bound)} values quoted"
        )

    def annotations(self) -> Iterator[str]:
        for path, claim in self.violations:
            file = _escape(path.as_posix()).replace(":", "%3A").replace(",", "%2C")
            last = claim.column + len(claim.found) - 1
            yield (
                f"::error file={file},line={claim.line},col={claim.column},endColumn={last},"
                f"title=Stale figure::{_escape(_complaint(claim))}"
            )


def audit_files(
    paths: list[Path],
    bindings: Bindings,
    *,
    scope: Literal["narrative", "all"],
    fix: bool,
    diff: bool = False,
) -> Outcome:
    # All are read first, so that a mistyped name stops the command before anything is rewritten.
    documents = [read_document(path) for path in markdown_files(paths)]
    outcome = Outcome(list(bindings.values))
    for document in documents:
        path, report = document.path, audit(document.text, bindings, scope=scope)
        text = apply_fixes(document.text, report)
        if diff:
            outcome.diff += _diff(path, document.text, text)
        if fix and text != document.text:
            document.rewrite(text)
            outcome.fixed += [(path, claim) for claim in report.violations if claim.fix]
            report = audit(text, bindings, scope=scope)
        outcome.violations += [(path, claim) for claim in report.violations]
        outcome.matched += [(path, claim) for claim in report.matched]
        outcome.skipped += [(path, skip) for skip in report.skipped]
        outcome.quoted |= report.quoted
    return outcome


def _names(key: Key) -> list[str]:
    return [name for name in (key.subject, key.metric, key.slice) if name]


def _diff(path: Path, before: str, after: str) -> Iterator[str]:
    old, new = (re.split(r"\r\n?|\n", text.rstrip("\r\n")) for text in (before, after))
    return difflib.unified_diff(old, new, str(path), str(path), n=0, lineterm="")


def _expected(claim: Claim) -> int | float:
    return int(claim.expected) if claim.expected.denominator == 1 else float(claim.expected)


def _complaint(claim: Claim) -> str:
    expected = _expected(claim)
    shown = str(expected) if isinstance(expected, int) else f"{expected:.9g}"
    typed = f" ({claim.fix})" if claim.fix and claim.fix != shown else ""
    return f"{claim.key}: found {claim.found}, expected {shown}{typed}"


def _place(path: Path, at: Claim | Skip) -> dict[str, object]:
    return {"file": str(path), "line": at.line, "column": at.column, "found": at.found}


def _row(path: Path, claim: Claim) -> dict[str, object]:
    return _place(path, claim) | {
        "expected": _expected(claim),
        "subject": claim.key.subject,
        "metric": claim.key.metric,
        "slice": claim.key.slice,
        "fix": claim.fix,
    }


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
