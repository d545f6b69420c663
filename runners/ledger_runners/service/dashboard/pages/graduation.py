"""How each category stands against the six conditions."""

from ledger.facade.cues import ComposerVersion
from ledger.facade.proposals import Readiness
from ledger_runners.service.dashboard.visit import Context, Visit


def graduation(visit: Visit) -> Context:
    if not visit.composers:
        return {"owner": None}
    ledger = visit.ledger
    proposals = ledger.proposals()
    proposals.sort(key=lambda each: each.status not in ("proposed", "regressed"))
    composer = visit.query.get("composer")
    if composer is None and proposals:
        owner = visit.owner(proposals[0].composer, proposals[0].version)
    else:
        probes = ledger.runs(composer=composer, role="probe", limit=1)
        probed = [(r.composer, r.version) for r in probes if r.composer in visit.composers]
        owner = visit.owner(*(probed[0] if probed else (next(iter(visit.composers)), None)))
    rows = _readiness(visit, owner, None) or []
    return {
        "owner": owner,
        "rows": visit.paged(sorted(rows, key=lambda row: -sum(c.met for c in row.conditions))),
        "proposals": visit.paged(proposals, "proposals", 10),
        "statuses": {(p.composer, p.version, p.category): p.status for p in proposals},
    }


def category(visit: Visit) -> Context:
    owner, name = visit.owner(), visit.need("category")
    rows = _readiness(visit, owner, name)
    # Never cached, since a decision is made on what this shows.
    proposals = [p for p in visit.ledger.proposals(composer=owner.composer) if p.category == name]
    return {
        "owner": owner,
        "category": name,
        "readiness": rows[0] if rows else None,
        "proposal": next((p for p in proposals if p.version == owner.version), None),
        "granted": [
            p
            for p in proposals
            if p.version != owner.version and p.status in ("accepted", "regressed")
        ],
    }


def _readiness(visit: Visit, owner: ComposerVersion, name: str | None) -> list[Readiness] | None:
    ledger, composer, version = visit.ledger, owner.composer, owner.version
    return visit.slow(
        ("readiness", composer, version, name),
        ledger.status().position,
        lambda: ledger.readiness(composer=composer, version=version, category=name),
    )
