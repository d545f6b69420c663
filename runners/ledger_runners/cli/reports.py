"""A run's report, as `run`, `import` and `show` print it."""

from __future__ import annotations

import textwrap
from collections import Counter
from typing import TYPE_CHECKING, Any

from ledger_runners.cli.common import note, print_json, print_table, say

if TYPE_CHECKING:
    from ledger.domain.report import LaneReport
    from ledger.facade import LedgerView
    from ledger.facade.runs import Run

_WRONGS_SHOWN = 5


def report_json(ledger: LedgerView, run_id: str) -> dict[str, Any]:
    run, report = ledger.run(run_id), ledger.report(run_id)
    names = {"run_id": run.run_id, "composer": run.composer, "version": run.version}
    return {**names, **vars(report), "summary": report.summary, "run": run}


def show_report(ledger: LedgerView, run_id: str, as_json: bool) -> bool:
    """Gives whether the run passes the gate of no wrong."""
    if not as_json:
        return print_report(ledger, run_id)
    report = report_json(ledger, run_id)
    print_json(report)
    print_warnings(ledger, run_id)
    return bool(report["metrics"]["overall_pass"])


def print_warnings(ledger: LedgerView, run_id: str) -> None:
    for warning in ledger.warnings(run_id):
        note(f"warning: {warning}")


def print_report(ledger: LedgerView, run_id: str) -> bool:
    run, report = ledger.run(run_id), ledger.report(run_id, details=False)
    metrics = report.metrics
    say(f"Run {run.run_id}: {run.composer} (version {run.version}) on {run.suite} ({run.role})")
    if run.trust:
        say(f"Gated at θ = {run.trust.theta:g}, by snapshot {run.trust.snapshot[:12]}")
    say()
    _print_counts(report)
    say(textwrap.fill(report.summary, 100))
    if run.wrong:
        _print_wrongs(ledger, run)
    say()
    verdict = "PASSED" if metrics["overall_pass"] else "FAILED"
    tells = f", {metrics['tells']} pair tell(s)" if report.pairs else ""
    say(
        f"{verdict}: {metrics['wrong']:,} wrong{tells}"
        + " (no case is left)" * (not metrics["cases_total"])
    )
    print_warnings(ledger, run.run_id)
    return bool(metrics["overall_pass"])


def _print_counts(report: LaneReport) -> None:
    metrics, verdicts = report.metrics, ("solved", "spurious", "refused", "wrong")
    rows = [[name, *(counts[v] for v in verdicts)] for name, counts in report.categories.items()]
    total = ["all", *(metrics[verdict] for verdict in verdicts)]
    print_table(
        ["category", *verdicts],
        [total] if list(report.categories) == ["uncategorised"] else [*rows, total],
    )
    say()
    if metrics["spurious"]:
        say(
            "Spurious is a right answer to a case still marked refuse; see `cue-ledger graduation`."
        )
    if pairs := Counter(pair["status"] for pair in report.pairs):
        say(
            "Pairs: "
            + ", ".join(f"{count} {status}" for status, count in pairs.most_common())
            + "."
        )
    if metrics["errors"]:
        say(f"{metrics['errors']:,} of the wrongs are crashes, time-outs or unreadable answers.")
    excluded = f", {metrics['excluded']} of them exclusions" if metrics["excluded"] else ""
    say(f"It includes {metrics['corrections']} correction(s){excluded}.")


def _print_wrongs(ledger: LedgerView, run: Run) -> None:
    say()
    wrongs = ledger.outcomes(run=run.run_id, outcome="wrong", limit=_WRONGS_SHOWN)
    print_table(["wrong case", "why"], [(r.case.id, r.result.reason[:200]) for r in wrongs])
    if run.wrong > _WRONGS_SHOWN:
        say(f"… and {run.wrong - _WRONGS_SHOWN:,} more: cue-ledger show {run.run_id} --cases wrong")
