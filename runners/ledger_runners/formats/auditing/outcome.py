"""Audits files, and words the outcome for people, programs and GitHub."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ledger.audit import Bindings, Claim, Key, Skip, apply_fixes, audit
from ledger_runners.formats.auditing.documents import markdown_files, read_document


@dataclass(slots=True)
class Outcome:
    bound: int
    violations: list[tuple[Path, Claim]] = field(default_factory=list)
    fixed: list[tuple[Path, Claim]] = field(default_factory=list)
    matched: list[tuple[Path, Claim]] = field(default_factory=list)
    skipped: list[tuple[Path, Skip]] = field(default_factory=list)
    quoted: set[Key] = field(default_factory=set)

    def as_json(self, *, explain: bool) -> dict[str, object]:
        result: dict[str, object] = {
            "violations": [_row(*found) for found in self.violations],
            "matched": len(self.matched),
            "skipped": len(self.skipped),
            "coverage": len(self.quoted) / self.bound,
            "fixed": [_row(*found) for found in self.fixed],
        }
        if explain:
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
            f"{len(self.skipped)} skipped; {len(self.quoted)} of {self.bound} values quoted"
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
    paths: list[Path], bindings: Bindings, *, scope: Literal["narrative", "all"], fix: bool
) -> Outcome:
    # All are read first, so that a mistyped name stops the command before anything is rewritten.
    documents = [read_document(path) for path in markdown_files(paths)]
    outcome = Outcome(len(bindings.values))
    for document in documents:
        path, report = document.path, audit(document.text, bindings, scope=scope)
        if fix and (text := apply_fixes(document.text, report)) != document.text:
            document.rewrite(text)
            outcome.fixed += [(path, claim) for claim in report.violations if claim.fix]
            report = audit(text, bindings, scope=scope)
        outcome.violations += [(path, claim) for claim in report.violations]
        outcome.matched += [(path, claim) for claim in report.matched]
        outcome.skipped += [(path, skip) for skip in report.skipped]
        outcome.quoted |= report.quoted
    return outcome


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
