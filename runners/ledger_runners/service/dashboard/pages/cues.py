"""The table of patterns, and the evidence behind one."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ledger import Explanation, Mark, Pattern, Policy, Reliability
from ledger.inner import By
from ledger_runners.service.dashboard.pages.lists import amendments_of
from ledger_runners.service.dashboard.trail import Trail, trail
from ledger_runners.service.dashboard.visit import Context, Visit

_KINDS: tuple[By, ...] = ("cue", "context")
_STANDINGS = ("trusted", "vetoed", "below θ", "too few", "by context")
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
    """One version's patterns, each with its standing at θ."""
    if not visit.composers:
        return {"owner": None}
    ledger, owner, theta = visit.ledger, visit.owner_with_evidence(), visit.theta
    by, wanted = visit.choice("by", _KINDS, "cue"), visit.choice("standing", _STANDINGS, None)
    sort = visit.choice("sort", [sign + name for name in _SORTS for sign in ("", "-")], "-evidence")
    found = visit.slow(
        ("cues", owner.composer, owner.version, by, theta),
        owner,
        lambda: ledger.standings(
            composer=owner.composer, version=owner.version, by=by, theta=theta
        ),
    )
    policy, words = ledger.policy(), visit.query.get("q", "").casefold().split()
    rows = [
        (row, _standing(row, trusted, policy))
        for row, trusted in found or ()
        if all(word in f"{row.cue} {row.op} {row.unit_shape}".casefold() for word in words)
    ]
    counts = Counter(standing for _, standing in rows)
    rows = [(row, standing) for row, standing in rows if wanted in (None, standing)]
    rows.sort(key=lambda each: _SORTS[sort.lstrip("-")](each[0]), reverse=sort.startswith("-"))
    return {
        "owner": owner,
        "amended": amendments_of(visit, owner),
        "by": by,
        "sort": sort,
        "counts": counts,
        "rows": visit.paged(rows),
        "policy": policy,
    }


def cue(visit: Visit) -> Context:
    """One pattern along the log, and the cases behind it."""
    ledger, owner, by = visit.ledger, visit.owner(), visit.choice("by", _KINDS, "cue")
    pattern = Pattern(visit.need("cue"), visit.need("op"), visit.need("unit_shape"))
    show, theta = visit.choice("show", ("down", "confusers", "up", "repeats"), None), visit.theta
    limit = None if show or "all" in visit.query else _MOST_UNASKED

    def explain() -> tuple[Explanation, Trail, dict[str | None, list[Mark]]]:
        found = ledger.explain(
            pattern, composer=owner.composer, version=owner.version, by=by, theta=theta, limit=limit
        )
        lists = _lists(found.marks)
        return found, trail(found.marks, lists["down"]), lists

    context: Context = {"owner": owner, "pattern": pattern, "by": by, "explanation": None}
    key = ("cue", owner.composer, owner.version, by, pattern, theta, limit)
    if not (explained := visit.slow(key, owner, explain)):
        return context
    explanation, plot, lists = explained
    marks, cut = visit.paged(lists[show]), len(explanation.marks) == limit
    policy = ledger.policy()
    return context | {
        "amended": amendments_of(visit, owner),
        "explanation": explanation,
        "standing": _standing(explanation.reliability, explanation.trusted, policy),
        "plot": plot,
        "cut": cut,
        "counts": {name: None if cut else len(each) for name, each in lists.items()},
        "marks": marks,
        "records": {r.position: r for r in ledger.records(mark.position for mark in marks.rows)},
        "policy": policy,
    }


def _lists(marks: Sequence[Mark]) -> dict[str | None, list[Mark]]:
    """One case stands for each template, so that the lists are as long as the counts."""
    chosen: dict[str, Mark] = {}
    for mark in marks:
        if mark.counted or (mark.veto and not chosen[mark.template].veto):
            chosen[mark.template] = mark
    distinct = sorted(chosen.values(), key=lambda mark: mark.position)
    downs = [mark for mark in distinct if mark.direction == "down"]
    return {
        None: distinct,
        "down": downs,
        "confusers": [mark for mark in downs if mark.confuser],
        "up": [mark for mark in distinct if mark.direction == "up"],
        "repeats": [mark for mark in marks if chosen[mark.template] is not mark],
    }


def _standing(row: Reliability, trusted: bool | None, policy: Policy) -> str:
    """A word for what the gate's own code found."""
    if trusted is None:
        return "by context"
    if trusted:
        return "trusted"
    if row.vetoed:
        return "vetoed"
    return "too few" if row.correct + row.wrong < policy.min_count else "below θ"
