"""The table of patterns, and the evidence behind one."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from ledger import Pattern, Reliability
from ledger.domain.events import By
from ledger.facade.cues import Explanation, Mark
from ledger_runners.service.dashboard.trail import Trail, trail
from ledger_runners.service.dashboard.visit import Context, Visit

_KINDS: tuple[By, ...] = ("cue", "context")
_STANDINGS = ("trusted", "vetoed", "below θ", "too few")
_MOST_UNASKED = 5000  # cases; each is replayed, so a busy pattern's page would grow with the log
_SORTS: dict[str, Callable[[Reliability], Any]] = {
    "evidence": lambda row: row.correct + row.wrong,
    "cue": lambda row: (row.cue.casefold(), row.op, row.unit_shape),
    "op": lambda row: (row.op, row.unit_shape),
    "correct": lambda row: row.correct,
    "wrong": lambda row: row.wrong,
    "estimate": lambda row: row.estimate,
    "floor": lambda row: (row.floor, row.estimate),
}


def cues(visit: Visit) -> Context:
    if not visit.composers:
        return {"owner": None}
    owner = visit.owner_with_evidence()
    by, wanted = visit.choice("by", _KINDS, "cue"), visit.choice("standing", _STANDINGS, None)
    sort = visit.choice("sort", [sign + name for name in _SORTS for sign in ("", "-")], "-evidence")
    standing = _judge(visit)
    rows = visit.slow(
        ("cues", owner.composer, owner.version, by),
        owner,
        lambda: visit.ledger.reliabilities(composer=owner.composer, version=owner.version, by=by),
    )
    for word in visit.query.get("q", "").casefold().split():
        rows = [r for r in rows or () if word in f"{r.cue} {r.op} {r.unit_shape}".casefold()]
    counts = Counter(map(standing, rows or ()))
    rows = [row for row in rows or () if wanted is None or standing(row) == wanted]
    rows.sort(key=_SORTS[sort.lstrip("-")], reverse=sort.startswith("-"))
    return {
        "owner": owner,
        "by": by,
        "sort": sort,
        "counts": {name: counts[name] for name in _STANDINGS},
        "rows": visit.paged(rows),
        "standing": standing,
        "policy": visit.ledger.policy(),
    }


def cue(visit: Visit) -> Context:
    ledger, owner, by = visit.ledger, visit.owner(), visit.choice("by", _KINDS, "cue")
    pattern = Pattern(visit.need("cue"), visit.need("op"), visit.need("unit_shape"))
    show, theta = visit.choice("show", ("down", "confusers", "up"), None), visit.theta
    limit = None if show or "all" in visit.query else _MOST_UNASKED

    def explain() -> tuple[Explanation, Trail, dict[str | None, list[Mark]]]:
        found = ledger.explain(
            pattern, composer=owner.composer, version=owner.version, by=by, theta=theta, limit=limit
        )
        downs = [mark for mark in found.marks if mark.direction == "down"]
        lists = {
            None: list(found.marks),
            "down": downs,
            "confusers": [mark for mark in downs if mark.confuser],
            "up": [mark for mark in found.marks if mark.direction == "up"],
        }
        return found, trail(found.marks), lists

    context: Context = {"owner": owner, "pattern": pattern, "by": by, "explanation": None}
    key = ("cue", owner.composer, owner.version, by, pattern, theta, limit)
    if not (explained := visit.slow(key, owner, explain)):
        return context
    explanation, plot, lists = explained
    marks, cut = visit.paged(lists[show]), len(explanation.marks) == limit
    return context | {
        "explanation": explanation,
        "standing": _judge(visit)(explanation.reliability),
        "plot": plot,
        "cut": cut,
        "counts": {name: None if cut else len(each) for name, each in lists.items()},
        "marks": marks,
        "records": {r.position: r for r in ledger.records(mark.position for mark in marks.rows)},
        "policy": ledger.policy(),
    }


def _judge(visit: Visit) -> Callable[[Reliability], str]:
    theta, least = visit.theta, visit.ledger.policy().min_count

    def standing(row: Reliability) -> str:
        if row.vetoed:
            return "vetoed"
        if row.floor >= theta:
            return "trusted"
        return "too few" if row.correct + row.wrong < least else "below θ"

    return standing
