"""Two runs case by case, and several runs side by side."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from ledger import CaseChange, Diff, InvalidInput, Record, Run
from ledger.inner import SIGNIFICANT, Movement, cases_with_ids, gated_alike
from ledger_runners.analysis.comparison import compare_runs
from ledger_runners.service.dashboard.visit import Context, Visit
from ledger_runners.service.limits import MAX_COMPARED_RUNS

_RUNS_OFFERED = 100
_COMPARED_UNASKED = 4


def diff(visit: Visit) -> Context:
    """By default, the last run against the run before it."""
    ledger, query = visit.ledger, visit.query
    recent = ledger.runs(limit=_RUNS_OFFERED)
    after = ledger.run(query["after"]) if "after" in query else _last_run(visit)
    if "before" in query:
        before: Run | None = ledger.run(query["before"])
    else:
        before = after and ledger.run_before(after.run_id)
    context = {"offered": _offered(recent, [before, after]), "before": before, "after": after}
    if not (before and after):
        return context | {"diff": None}
    ids, kind = (before.run_id, after.run_id), visit.choice("kind", get_args(Movement), None)
    if not (found := visit.slow(("diff", ids), (before, after), lambda: ledger.diff(*ids))):
        return context | {"diff": None}
    changes = visit.paged([each for each in found.changes if kind in (None, each.movement)])
    return context | {
        "diff": found,
        "verdict": _verdict(visit, found),
        "counts": Counter(each.movement for each in found.changes),
        "changes": changes,
        "records": _records(visit, found, changes.rows),
        "moves": visit.paged(found.cues, "cues", 15),
    }


def compare(visit: Visit) -> Context:
    """By default, the last run with other composers' last runs of its suite."""
    ledger = visit.ledger
    names = visit.every("run")
    if len(names) > MAX_COMPARED_RUNS:
        raise InvalidInput(f"at most {MAX_COMPARED_RUNS} runs can be compared at once")
    chosen = list({run.run_id: run for run in map(ledger.run, names)}.values()) or _rivals(visit)
    ids = tuple(run.run_id for run in chosen)
    context: Context = {
        "offered": _offered(ledger.runs(limit=_RUNS_OFFERED), chosen),
        "chosen": dict(zip(ids, chosen, strict=True)),
        "comparison": None,
    }
    if len(ids) > 1:
        found = visit.slow(("compare", ids), tuple(chosen), lambda: compare_runs(ledger, ids))
        costs = found and any(each.cost for each in found.runs)
        context |= {"comparison": found, "costs": costs, "significant": SIGNIFICANT}
    return context


def _last_run(visit: Visit) -> Run | None:
    composer, version = map(visit.query.get, ("composer", "version"))
    runs = visit.ledger.runs(composer=composer, version=version, limit=_RUNS_OFFERED)
    runs = runs or visit.ledger.runs(limit=_RUNS_OFFERED)
    return next((run for run in runs if not run.retracted), None)


def _rivals(visit: Visit) -> list[Run]:
    last = visit.ledger.run(visit.query["with"]) if "with" in visit.query else _last_run(visit)
    if last is None:
        return []
    found = {(last.composer, last.version, last.trust): last}
    for run in visit.ledger.runs(suite=last.suite, limit=_RUNS_OFFERED):
        if run.complete and not run.retracted and len(found) < _COMPARED_UNASKED:
            found.setdefault((run.composer, run.version, run.trust), run)
    return sorted(found.values(), key=lambda run: run.position)


def _offered(recent: list[Run], chosen: Sequence[Run | None]) -> list[Run]:
    return list({run.run_id: run for run in (*recent, *chosen) if run}.values())


def _verdict(visit: Visit, found: Diff) -> str:
    """`passed` only if nothing got worse, nothing is left out, and the later run passes too."""
    before, after = found.before, found.after
    if any(change.is_newly_wrong for change in found.changes):
        return "new wrong"
    whole = all(run.complete and not run.retracted for run in (before, after))
    if found.lost or found.absent or not whole or not gated_alike(before, after):
        return "lost"
    state = visit.state(after)
    return (
        "passed" if state and state.state == "passed" and not state.failed_before else "unchanged"
    )


def _records(visit: Visit, found: Diff, changes: Sequence[CaseChange]) -> list[Record]:
    """Each changed case as the later run has it, or else as the earlier one does."""
    ids = [change.case_id for change in changes]
    earlier, later = (
        cases_with_ids(visit.ledger, run.run_id, ids) for run in (found.before, found.after)
    )
    return [(later if change.after else earlier)[change.case_id] for change in changes]
