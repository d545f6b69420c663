"""Where a run's wrongs gather: in slices of its cases, and between labels."""

from collections import defaultdict
from typing import Any, NamedTuple

from ledger import NotFound, Run
from ledger.inner import KINDS
from ledger_runners.analysis.slices import run_slices
from ledger_runners.service.dashboard.pages.lists import cases_at
from ledger_runners.service.dashboard.pages.runs import summary
from ledger_runners.service.dashboard.visit import Context, Visit

_SLICES_SHOWN = 20
_LABELS_IN_MATRIX = 8
_Key = tuple[str, str]


class Matrix(NamedTuple):
    """The golds and the answers of the commonest confusions, and the count for each two."""

    golds: list[str]
    answers: list[str]
    counts: dict[tuple[str, str], int]


def slices(visit: Visit, name: str) -> Context:
    """A run's slices, or with `slice` the cases of one."""
    run = visit.ledger.run(name)
    found = visit.slow(("slices", run.run_id), run, lambda: run_slices(visit.ledger, run.run_id))
    context = {"owner": run, "run": run, "chosen": None}
    if found is None or "slice" not in visit.query:
        return context | {"slices": visit.paged(found or [], size=_SLICES_SHOWN)}
    for each in found:
        if each.slice == visit.query["slice"]:
            return context | {"chosen": each, "cases": cases_at(visit, each.keys)}
    raise NotFound(f"run {run.run_id} has no slice {visit.query['slice']!r}")


def confusions(visit: Visit, name: str) -> Context:
    """Which labels a run takes for which, or with `answer` and `gold` the cases of one pair."""
    run = visit.ledger.run(name)
    context = {"owner": run, "run": run, "cases": None}
    if "answer" not in visit.query:
        every = report.confusions if (report := summary(visit, run)) else []
        return context | _listed(visit, every)
    found = visit.slow(("confused", run.run_id), run, lambda: _confused(visit, run))
    key = _key(visit.query.get("gold"), visit.query["answer"])
    if found is not None and key not in found:
        raise NotFound(f"run {run.run_id} does not confuse those labels")
    return context | {"cases": cases_at(visit, found[key] if found else [])}


def _listed(visit: Visit, every: list[dict[str, Any]]) -> Context:
    """Answers to unanswerable cases stand apart, or they would crowd out the rest."""
    between = [row for row in every if row["gold"] is not None]
    unanswerable = [row for row in every if row["gold"] is None]
    apart = visit.choice("show", ["unanswerable"], None) or not between
    rows = unanswerable if apart else between
    return {
        "between": len(between),
        "unanswerable": len(unanswerable),
        "rows": visit.paged(rows, size=25),
        "most": rows[0]["count"] if rows else 0,
        "matrix": None if apart else _matrix(between),
    }


def _matrix(commonest_first: list[dict[str, Any]]) -> Matrix:
    golds = list(dict.fromkeys(row["gold"] for row in commonest_first))
    answers = list(dict.fromkeys(row["answer"] for row in commonest_first))
    counts = {(row["gold"], row["answer"]): row["count"] for row in commonest_first}
    return Matrix(golds[:_LABELS_IN_MATRIX], answers[:_LABELS_IN_MATRIX], counts)


def _confused(visit: Visit, run: Run) -> dict[_Key, list[int]]:
    positions = defaultdict(list)
    for record in visit.ledger.outcomes(run=run.run_id, outcome="wrong"):
        if record.case.kind == "label" and record.attempt.answer is not None:
            positions[_key(record.case.gold, record.attempt.answer)].append(record.position)
    return dict(positions)


def _key(gold: str | None, answer: str) -> _Key:
    normal = KINDS["label"].normal
    return normal(gold or ""), normal(answer)
