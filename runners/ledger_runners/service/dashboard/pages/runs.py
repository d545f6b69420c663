"""The list of runs, and one run."""

from collections import Counter

from ledger import LaneReport, NotFound, Record, Run
from ledger.inner import VERDICTS
from ledger_runners.service.dashboard.pages.lists import (
    OUTCOMES,
    count_of,
    found_cases,
    listed_cases,
)
from ledger_runners.service.dashboard.visit import Context, Paged, Visit

_WRONGS_NAMED = 3
_MOST_CHECKED_UNASKED = 50_000  # cases, over all the runs of a suite


def runs(visit: Visit) -> Context:
    """Every run, newest first."""
    composer, version, suite = map(visit.query.get, ("composer", "version", "suite"))
    if suite and not visit.ledger.runs(suite=suite, limit=1):
        raise NotFound(f"no suite is named {suite!r}")
    if composer and not visit.ledger.runs(composer=composer, version=version, limit=1):
        visit.owner()  # a misspelt name must not read as "no failed run"
    return {
        "runs": visit.fetched(
            lambda offset, limit: visit.ledger.runs(
                composer=composer, version=version, suite=suite, limit=limit, offset=offset
            )
        )
    }


def run(visit: Visit, name: str) -> Context:
    """The state, the figures and the cases of the run of that name."""
    ledger = visit.ledger
    found = ledger.run(name)
    state, report = visit.state(found), summary(visit, found)
    wrongs = min(found.wrong, _WRONGS_NAMED)
    return {
        "owner": found,
        "run": found,
        "state": state,
        "report": report,
        "cases": _cases(visit, found, report),
        "grid": report and visit.paged(list(report.categories.items()), "grid"),
        "pairs": Counter(pair["status"] for pair in report.pairs) if report else None,
        "warnings": _warnings(visit, found),
        "wrongs": list(ledger.outcomes(run=found.run_id, outcome="wrong", limit=wrongs)),
    }


def summary(visit: Visit, run: Run) -> LaneReport | None:
    """The run's report without its cases, or None while that is being worked out."""
    return visit.slow(
        ("report", run.run_id), run, lambda: visit.ledger.report(run.run_id, details=False)
    )


def _cases(visit: Visit, run: Run, report: LaneReport | None) -> Paged[Record]:
    outcome = visit.choice("outcome", OUTCOMES, None)
    if "q" in visit.query:
        return found_cases(visit, {"run": run.run_id, "outcome": outcome})
    verdict, category = visit.choice("verdict", VERDICTS, None), visit.query.get("category")
    filters = {"outcome": outcome, "verdict": verdict, "category": category}
    total: int | None = None
    if not (verdict or category):
        total = count_of(run, outcome)
    elif report and category in report.categories and not outcome:
        counts = report.categories[category]
        if verdict or not run.excluded:
            total = counts[verdict] if verdict else sum(counts.values())
    elif category and not any(visit.ledger.outcomes(run=run.run_id, category=category, limit=1)):
        raise NotFound(f"run {run.run_id} has no category {category!r}")
    return listed_cases(visit, run.run_id, run, total, filters)


def _warnings(visit: Visit, run: Run) -> list[str] | None:
    """None where they must be asked for, since they read every other attempt at its questions."""
    ledger, size = visit.ledger, run.correct + run.refused + run.wrong
    reruns = ledger.runs(suite=run.suite, offset=_MOST_CHECKED_UNASKED // (size or 1), limit=1)
    if reruns and "check" not in visit.query:
        return None
    stamp = (run, *ledger.runs(limit=1))
    return visit.slow(("warnings", run.run_id), stamp, lambda: ledger.warnings(run.run_id)) or []
