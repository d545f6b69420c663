"""A run's confusers, each beside its twin."""

from collections import Counter
from typing import get_args

from ledger.inner import PairStatus
from ledger_runners.service.dashboard.pages.cases import shown
from ledger_runners.service.dashboard.pages.runs import summary
from ledger_runners.service.dashboard.visit import Context, Visit

_PAIRS_SHOWN = 20


def pairs(visit: Visit, name: str) -> Context:
    """The pairs of the run of that name."""
    run, status = visit.ledger.run(name), visit.choice("status", get_args(PairStatus), None)
    every = report.pairs if (report := summary(visit, run)) else []
    page = visit.paged([p for p in every if status in (None, p["status"])], size=_PAIRS_SHOWN)
    rows = []
    for pair in page.rows:
        confuser, twin = (
            next(visit.ledger.outcomes(run=run.run_id, case_id=case_id, limit=1))
            for case_id in (pair["confuser"], pair["twin"])
        )
        rows.append((pair, shown(confuser, twin), shown(twin, confuser)))
    counts = Counter(pair["status"] for pair in every)
    return {"owner": run, "run": run, "counts": counts, "page": page, "rows": rows}
