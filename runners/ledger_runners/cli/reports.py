"""A run's report, as `run`, `import` and `show` print it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ledger_runners.cli.common import note, print_json, print_table, prose, say, say_more
from ledger_runners.wording import clipped, counted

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
    prose(f"Run {run.run_id}: {run.composer} (version {run.version}) on {run.suite} ({run.role})")
    if run.trust:
        say(f"Gated at θ = {run.trust.theta:g}, by snapshot {run.trust.snapshot[:12]}")
    say()
    _print_counts(report, run)
    say()
    for line in _remarks(report):
        prose(line)
    if run.wrong:
        _print_wrongs(ledger, run)
    verdict = "PASSED" if metrics["overall_pass"] else "FAILED"
    tells = f", {counted(metrics['tells'], 'pair tell')}" if report.pairs else ""
    empty = "" if metrics["cases_total"] else " (no case is left)"
    say(f"\n{verdict}: {metrics['wrong']:,} wrong{tells}{empty}")
    print_warnings(ledger, run.run_id)
    return bool(metrics["overall_pass"])


def _print_counts(report: LaneReport, run: Run) -> None:
    """Only a probe tells solved from spurious."""
    is_probe = run.role == "probe" or run.spurious
    right = ["solved", "spurious"] if is_probe else ["solved"]
    listed = {} if list(report.categories) == ["uncategorised"] else report.categories
    print_table(
        ["category", *(right if is_probe else ["correct"]), "refused", "wrong"],
        [
            [name, *(counts[verdict] for verdict in (*right, "refused", "wrong"))]
            for name, counts in (*listed.items(), ("all", report.metrics))
        ],
    )


def _remarks(report: LaneReport) -> Iterator[str]:
    metrics = report.metrics
    yield report.summary
    if metrics["spurious"]:
        yield "Spurious is a right answer to a case marked refuse; see `cue-ledger graduation`."
    if pairs := Counter(pair["status"] for pair in report.pairs):
        yield f"Pairs: {', '.join(f'{count} {status}' for status, count in pairs.most_common())}."
    if metrics["errors"]:
        errors = counted(metrics["errors"], "error")
        yield f"The wrongs include {errors}: crashes, time-outs or unreadable answers."
    excluded = f", with {counted(metrics['excluded'], 'exclusion')}" if metrics["excluded"] else ""
    yield f"It includes {counted(metrics['corrections'], 'correction')}{excluded}."


def _print_wrongs(ledger: LedgerView, run: Run) -> None:
    say()
    print_table(
        ["wrong case", "question", "why"],
        [
            (r.case.id, clipped(r.case.question, 40), clipped(r.result.reason, 200))
            for r in ledger.outcomes(run=run.run_id, outcome="wrong", limit=_WRONGS_SHOWN)
        ],
    )
    say_more(run.wrong - _WRONGS_SHOWN, f"see `cue-ledger show {run.run_id} --cases wrong`")
