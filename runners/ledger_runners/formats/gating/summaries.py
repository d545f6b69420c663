"""A gate's result as JUnit XML, and as Markdown for a pull request."""

import re
import string
from xml.etree import ElementTree

from ledger import GateResult, Ledger
from ledger.inner import amendments, some_of

_SHOWN = 20
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MARKUP = re.compile(f"[{re.escape(string.punctuation.replace('-', ''))}]")


def gate_as_junit(ledger: Ledger, run: str, result: GateResult) -> str:
    """The `result` of `ledger.gate(run)` as JUnit XML, with one test for each check.

    Args:
        ledger: The ledger that holds the run.
        run: Its id, or any other name that `Ledger.run` takes.
        result: What `Ledger.gate` gave for it.

    Raises:
        NotFound: If the ledger has no such run.
    """
    name = _xml(_title(ledger, run))
    failures = sum(not check.passed for check in result.checks)
    counts = {"tests": str(len(result.checks)), "failures": str(failures), "errors": "0"}
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name=name)
    for check in result.checks:
        test = ElementTree.SubElement(suite, "testcase", classname=name, name=check.name)
        if not check.passed:
            failure = ElementTree.SubElement(test, "failure", message=check.detail)
            failure.text = _xml("\n".join(check.cases))
    notes = [_summary(ledger, run), *result.warnings]
    ElementTree.SubElement(suite, "system-out").text = _xml("\n".join(notes))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def gate_as_markdown(ledger: Ledger, run: str, result: GateResult) -> str:
    """The `result` of `ledger.gate(run)` as Markdown, for a pull request or a job's summary.

    Args:
        ledger: The ledger that holds the run.
        run: Its id, or any other name that `Ledger.run` takes.
        result: What `Ledger.gate` gave for it.

    Raises:
        NotFound: If the ledger has no such run.
    """
    verdict = "passed" if result.passed else "FAILED"
    lines = [
        f"### Gate {verdict}: {_plain(_title(ledger, run))}",
        "",
        _summary(ledger, run),
        "",
        "| check | result | detail | cases |",
        "|---|---|---|---|",
        *(
            f"| {c.name} | {'ok' if c.passed else '**FAILED**'} | {c.detail} "
            f"| {_plain(some_of(c.cases, _SHOWN))} |"
            for c in result.checks
        ),
    ]
    for warning in result.warnings:
        lines += ["", f"> **Warning:** {_plain(warning)}"]
    if result.changes:
        lines += ["", "| changed case | baseline | now |", "|---|---|---|"]
        lines += [
            f"| {_plain(c.case_id)} | {c.before or 'absent'} | {c.after or 'absent'} |"
            for c in result.changes[:_SHOWN]
        ]
    if len(result.changes) > _SHOWN:
        lines += ["", f"… and {len(result.changes) - _SHOWN:,} more changes."]
    return "\n".join(lines) + "\n"


def _title(ledger: Ledger, run: str) -> str:
    found = ledger.run(run)
    return f"{found.composer} on {found.suite}"


def _summary(ledger: Ledger, run: str) -> str:
    found, report = ledger.run(run), ledger.report(run, details=False)
    amended = amendments(found.corrections, found.excluded) or "0 corrections"
    return (
        f"{found.correct:,} correct, {found.refused:,} refused, {found.wrong:,} wrong. "
        f"{report.summary} It includes {amended}."
    )


def _xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def _plain(text: str) -> str:
    """Users' text, which must not become markup, a link or a table cell's end."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(_xml(text).split()))
