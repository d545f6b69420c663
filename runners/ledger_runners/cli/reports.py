"""A run's report, as `run`, `import` and `show` print it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ledger.inner import clipped, counted
from ledger_runners.cli.common import note, print_json, print_table, prose, say, say_more

if TYPE_CHECKING:
    from ledger import LaneReport, LedgerView, Run, RunState

_WRONGS_SHOWN = 5
_CONFUSIONS_SHOWN = 10


def report_json(ledger: LedgerView, run_id: str) -> dict[str, Any]:
    """What `--json` prints for a run."""
    run, report = ledger.run(run_id), ledger.report(run_id)
    names = {"run_id": run.run_id, "composer": run.composer, "version": run.version}
    words = {"summary": report.summary, "state": ledger.run_state(run).state}
    return {**names, **vars(report), **words, "run": run}


def show_report(ledger: LedgerView, run_id: str, as_json: bool) -> bool:
    """Gives whether the run passes."""
    if not as_json:
        return print_report(ledger, run_id)
    report = report_json(ledger, run_id)
    print_json(report)
    print_warnings(ledger, run_id)
    return _passes(ledger.run_state(run_id), report["metrics"])


def print_warnings(ledger: LedgerView, run_id: str) -> None:
    """The ledger's warnings about a run, on stderr."""
    for warning in ledger.warnings(run_id):
        note(f"warning: {warning}")


def print_report(ledger: LedgerView, run_id: str) -> bool:
    """The report for a person to read. Gives whether the run passes."""
    run, report = ledger.run(run_id), ledger.report(run_id, details=False)
    prose(f"Run {run.run_id}: {run.composer} (version {run.version}) on {run.suite} ({run.role})")
    if run.trust and run.trust.certificate:
        say(f"Gated by certificate {run.trust.certificate[:12]}, at {run.trust.theta:g}")
    elif run.trust:
        say(f"Gated at θ = {run.trust.theta:g}, by snapshot {run.trust.snapshot[:12]}")
    say()
    _print_counts(report, run)
    say()
    for line in _remarks(report):
        prose(line)
    if report.confusions:
        _print_confusions(report)
    if run.wrong:
        _print_wrongs(ledger, run)
    say()
    standing = ledger.run_state(run)
    prose(_verdict(standing, run, report))
    print_warnings(ledger, run.run_id)
    return _passes(standing, report.metrics)


def _passes(standing: RunState, metrics: dict[str, Any]) -> bool:
    """A run passes with no wrong, unless `watch` holds its composer to a risk."""
    if standing.risk is None:
        return bool(metrics["overall_pass"])
    return standing.state in ("passed", "unproven")


def _verdict(standing: RunState, run: Run, report: LaneReport) -> str:
    """A run with no wrong has not passed if it is unfinished, retracted or below its baseline."""
    from ledger.inner import amendments

    metrics = report.metrics
    line = f"{standing.state.upper()}: {metrics['wrong']:,} wrong"
    if report.pairs:
        line += f", {counted(metrics['tells'], 'pair tell')}"
    if not metrics["cases_total"]:
        line += " (no case is left)"
    if amended := amendments(run.corrections, run.excluded):
        line += f", with {amended}"
    if standing.baseline and standing.state == "below baseline":
        line += f". Against run {standing.baseline.run_id}: {standing.reason}"
    elif standing.risk is not None or standing.state not in ("passed", "failed"):
        line += f"; {standing.reason}"
    return line


def _print_counts(report: LaneReport, run: Run) -> None:
    columns = {"correct": "solved"}  # each heading, and the verdict under it
    if run.role == "probe" or run.spurious:  # only a probe tells solved from spurious
        columns = {"solved": "solved", "spurious": "spurious"}
    columns |= {"refused": "refused", "wrong": "wrong"}
    rows = [] if list(report.categories) == ["uncategorised"] else list(report.categories.items())
    print_table(
        ["category", *columns],
        [
            [name, *(counts[verdict] for verdict in columns.values())]
            for name, counts in (*rows, ("all", report.metrics))
        ],
    )


def _remarks(report: LaneReport) -> Iterator[str]:
    metrics = report.metrics
    yield report.summary
    if metrics["spurious"]:
        yield "Spurious is a right answer to a case marked refuse; see `cue-ledger graduation`."
    if pairs := Counter(pair["status"] for pair in report.pairs):
        yield f"Pairs: {', '.join(f'{count} {status}' for status, count in pairs.most_common())}."
    if contrasts := report.contrasts:
        yield (
            f"Contrast pairs: {contrasts['both_right']:,} both right, "
            f"{contrasts['one_right']:,} one right, {contrasts['neither']:,} neither."
        )
    if report.cost:
        amounts = (f"{_amount(amount)} {name}" for name, amount in report.cost.items())
        yield f"Cost: {', '.join(amounts)}."
    if metrics["errors"]:
        errors = counted(metrics["errors"], "error")
        yield f"The wrongs include {errors}: crashes, time-outs or unreadable answers."
    if not metrics["corrections"]:  # any others are named beside the verdict
        yield "It includes 0 corrections."


def _amount(amount: float) -> str:
    """A cost in dollars can be tiny, and one in tokens huge."""
    return f"{amount:,.0f}" if abs(amount) >= 1000 else f"{amount:.4g}"


def _print_confusions(report: LaneReport) -> None:
    say()
    print_table(
        ["gold label", "confused with", "cases"],
        [
            (clipped(row["gold"] or "(unanswerable)", 40), clipped(row["answer"], 40), row["count"])
            for row in report.confusions[:_CONFUSIONS_SHOWN]
        ],
    )
    say_more(len(report.confusions) - _CONFUSIONS_SHOWN, "--json lists them as `confusions`")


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
