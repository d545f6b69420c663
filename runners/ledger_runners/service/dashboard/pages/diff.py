"""Two runs side by side."""

from collections import Counter

from ledger import Ledger
from ledger.domain.comparison import CaseChange
from ledger.facade.comparing import Diff
from ledger.facade.runs import Run
from ledger_runners.service.dashboard.visit import Context, Visit

_KINDS = ("new wrong", "lost", "gained", "withheld", "other")
_RUNS_OFFERED = 100


def diff(visit: Visit) -> Context:
    ledger = visit.ledger
    recent = ledger.runs(limit=_RUNS_OFFERED)
    after = ledger.run(visit.query["after"]) if "after" in visit.query else next(iter(recent), None)
    if "before" in visit.query:
        before: Run | None = ledger.run(visit.query["before"])
    else:
        before = after and _previous(ledger, after)
    offered = {run.run_id: run for run in (*recent, before, after) if run}
    context: Context = {"offered": offered.values(), "before": before, "after": after, "diff": None}
    if not (before and after):
        return context
    ids, kind = (before.run_id, after.run_id), visit.choice("kind", _KINDS, None)
    if not (compared := visit.slow(("diff", ids), (before, after), lambda: _compare(ledger, *ids))):
        return context
    found, positions = compared
    rows = [
        (_kind(change), change, at) for change, at in zip(found.changes, positions, strict=True)
    ]
    changes = visit.paged([row for row in rows if kind in (None, row[0])])
    counts = Counter(row[0] for row in rows)
    return context | {
        "diff": found,
        "counts": {name: counts[name] for name in _KINDS},
        "changes": changes,
        "records": {r.position: r for r in ledger.records(at for _, _, at in changes.rows)},
        "moves": visit.paged(found.cues, "cues", 15),
    }


def _kind(change: CaseChange) -> str:
    if change.after == "wrong" and change.before != "wrong":
        return "new wrong"
    if change.before == "correct":
        return "lost"
    if (change.before, change.after) == ("wrong", "refused"):
        return "withheld"
    return "gained" if change.after == "correct" else "other"


def _previous(ledger: Ledger, run: Run) -> Run | None:
    """The run of the same suite before it: the same composer's, if there is one."""
    for composer in (run.composer, None):
        for other in ledger.runs(composer=composer, suite=run.suite, limit=_RUNS_OFFERED * 10):
            if other.position < run.position and not other.retracted:
                return other
    return None


def _compare(ledger: Ledger, before: str, after: str) -> tuple[Diff, list[int]]:
    """With the position of each changed case, in the later run if that has it."""
    found = ledger.diff(before, after)
    keys = [(after if change.after else before, change.case_id) for change in found.changes]
    positions = {
        (run, record.case.id): record.position
        for run in {run for run, _ in keys}
        for record in ledger.outcomes(run=run)
    }
    return found, [positions[key] for key in keys]
