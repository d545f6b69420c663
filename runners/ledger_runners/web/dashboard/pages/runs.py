"""The list of runs, one run, and its pairs."""

from collections import Counter
from typing import get_args

from ledger import Ledger
from ledger.domain.comparison import GateResult
from ledger.domain.pairs import PairStatus
from ledger.domain.report import VERDICTS, LaneReport
from ledger.facade.runs import Run
from ledger_runners.web.dashboard.visit import PAGE_SIZE, Context, Visit

OUTCOMES = ("wrong", "refused", "correct", "excluded")
_WRONGS_NAMED = 3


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
    baseline = against_baseline(visit, found)
    # Warnings compare the run with all others, so the page hardly waits for them.
    stamp = (found, ledger.runs(limit=1)[0].run_id)
    warnings = visit.slow(
        ("warnings", found.run_id), stamp, lambda: ledger.warnings(found.run_id), seconds=0.5
    )
    wrongs = min(found.wrong, _WRONGS_NAMED)
    return {
        "run": found,
        "report": report,
        "grid": report and visit.paged(list(report.categories.items()), "grid"),
        "pairs": Counter(pair["status"] for pair in report.pairs) if report else None,
        "baseline": baseline,
        "warnings": warnings or [],
        "wrongs": list(ledger.outcomes(run=found.run_id, outcome="wrong", limit=wrongs)),
        "cases": cases[:PAGE_SIZE],
        "next": cases[PAGE_SIZE].position if cases[PAGE_SIZE:] else None,
    }


def pairs(visit: Visit, name: str) -> Context:
    found = visit.ledger.run(name)
    status = visit.choice("status", get_args(PairStatus), None)
    every = report.pairs if (report := summary(visit, found)) else []
    return {
        "run": found,
        "counts": Counter(pair["status"] for pair in every),
        "pairs": visit.paged([pair for pair in every if status in (None, pair["status"])]),
    }


def summary(visit: Visit, run: Run) -> LaneReport | None:
    return visit.slow(
        ("report", run.run_id), run, lambda: visit.ledger.report(run.run_id, details=False)
    )


def against_baseline(visit: Visit, run: Run) -> tuple[Run, GateResult | None] | None:
    if not (pinned := baseline_of(visit.ledger, run)):
        return None
    # The version's other cases count too: one of them may have regressed a graduation.
    stamp = (run, *(v for v in visit.composers.get(run.composer, ()) if v.version == run.version))
    return pinned, visit.slow(("gate", run.run_id), stamp, lambda: visit.ledger.gate(run.run_id))


def baseline_of(ledger: Ledger, run: Run) -> Run | None:
    """The suite's pinned baseline, for a like run that came after it."""
    for pinned in ledger.baselines(composer=run.composer):
        alike = pinned.suite == run.suite and bool(pinned.trust) == bool(run.trust)
        if alike and pinned.position < run.position:
            return pinned
    return None
