"""A gate's result as JUnit XML, and as Markdown for a pull request."""

import re
import string
from xml.etree import ElementTree

from ledger.domain.comparison import Check, GateResult
from ledger.domain.report import LaneReport
from ledger.facade.runs import Run

_SHOWN = 20
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MARKUP = re.compile(f"[{re.escape(string.punctuation.replace('-', ''))}]")


def cases_of(check: Check, limit: int = _SHOWN) -> str:
    more = f" and {len(check.cases) - limit:,} more" * (len(check.cases) > limit)
    return ", ".join(check.cases[:limit]) + more


def junit(run: Run, report: LaneReport, result: GateResult) -> str:
    """One test for each check."""
    name = _xml(f"{run.composer} on {run.suite}")
    failures = sum(not check.passed for check in result.checks)
    counts = {"tests": str(len(result.checks)), "failures": str(failures), "errors": "0"}
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name=name)
    for check in result.checks:
        test = ElementTree.SubElement(suite, "testcase", classname=name, name=check.name)
        if not check.passed:
            failure = ElementTree.SubElement(test, "failure", message=check.detail)
            failure.text = _xml("\n".join(check.cases))
    notes = [report.summary, _corrections(run), *result.warnings]
    ElementTree.SubElement(suite, "system-out").text = _xml("\n".join(notes))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def markdown(run: Run, report: LaneReport, result: GateResult) -> str:
    verdict = "passed" if result.passed else "FAILED"
    lines = [
        f"### Gate {verdict}: {_plain(run.composer)} on {_plain(run.suite)}",
        "",
        f"{run.correct} correct, {run.refused} refused, {run.wrong} wrong. {report.summary} "
        + _corrections(run),
        "",
        "| check | result | detail | cases |",
        "|---|---|---|---|",
        *(
            f"| {c.name} | {'ok' if c.passed else '**FAILED**'} | {c.detail} "
            f"| {_plain(cases_of(c))} |"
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


def _corrections(run: Run) -> str:
    return f"It includes {run.corrections} correction(s)."


def _xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def _plain(text: str) -> str:
    """Users' text, which must not become markup, a link or a table cell's end."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(_xml(text).split()))
