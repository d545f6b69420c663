"""The list of runs, and one run."""

from collections import Counter

from ledger.domain.comparison import GateResult
from ledger.domain.report import VERDICTS, LaneReport
from ledger.facade.runs import Run
from ledger_runners.service.dashboard.visit import PAGE_SIZE, Context, Visit

OUTCOMES = ("wrong", "refused", "correct", "excluded")
_WRONGS_NAMED = 3
_MOST_CHECKED_UNASKED = 50_000  # cases, over all the runs of a suite


def runs(visit: Visit) -> Context:
    composer, version, suite = map(visit.query.get, ("composer", "version", "suite"))
    return {
        "runs": visit.fetched(
            lambda offset, limit: visit.ledger.runs(
                composer=composer, version=version, suite=suite, limit=limit, offset=offset
            )
        )
    }


def run(visit: Visit, name: str) -> Context:
    ledger = visit.ledger
    found = ledger.run(name)
    cases = list(
        ledger.outcomes(
            run=found.run_id,
            outcome=visit.choice("outcome", OUTCOMES, None),
            verdict=visit.choice("verdict", VERDICTS, None),
            category=visit.query.get("category"),
            after=visit.count("from", 1) - 1,
            limit=PAGE_SIZE + 1,
        )
    )
    report = summary(visit, found)
    wrongs = min(found.wrong, _WRONGS_NAMED)
    return {
        "run": found,
        "report": report,
        "grid": report and visit.paged(list(report.categories.items()), "grid"),
        "pairs": Counter(pair["status"] for pair in report.pairs) if report else None,
        "baseline": against_baseline(visit, found),
        "warnings": _warnings(visit, found),
        "wrongs": list(ledger.outcomes(run=found.run_id, outcome="wrong", limit=wrongs)),
        "cases": cases[:PAGE_SIZE],
        "next": cases[PAGE_SIZE].position if cases[PAGE_SIZE:] else None,
    }


def summary(visit: Visit, run: Run) -> LaneReport | None:
    return visit.slow(
        ("report", run.run_id), run, lambda: visit.ledger.report(run.run_id, details=False)
    )


def against_baseline(visit: Visit, run: Run) -> tuple[Run, GateResult | None] | None:
    every = visit.slow("baselines", None, visit.ledger.baselines)
    if not (pinned := baseline_of(run, every or [])):
        return None
    # The version's other cases count too: one of them may have regressed a graduation.
    stamp = (run, *(v for v in visit.composers.get(run.composer, ()) if v.version == run.version))
    return pinned, visit.slow(("gate", run.run_id), stamp, lambda: visit.ledger.gate(run.run_id))


def baseline_of(run: Run, baselines: list[Run]) -> Run | None:
    """The one pinned for its composer and suite, if the run is a like one that came after."""
    for pinned in baselines:
        same = (pinned.composer, pinned.suite) == (run.composer, run.suite)
        if same and bool(pinned.trust) == bool(run.trust) and pinned.position < run.position:
            return pinned
    return None


def _warnings(visit: Visit, run: Run) -> list[str] | None:
    """None where they must be asked for, since they read every other attempt at its questions."""
    ledger, size = visit.ledger, run.correct + run.refused + run.wrong
    reruns = ledger.runs(suite=run.suite, offset=_MOST_CHECKED_UNASKED // (size or 1), limit=1)
    if reruns and "check" not in visit.query:
        return None
    stamp = (run, *ledger.runs(limit=1))
    return visit.slow(("warnings", run.run_id), stamp, lambda: ledger.warnings(run.run_id)) or []
