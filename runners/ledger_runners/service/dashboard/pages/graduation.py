"""How each category stands against the six conditions."""

from hashlib import sha256

from ledger import ComposerVersion, NotFound, Proposal, Readiness
from ledger.inner import check_name
from ledger_runners.service.dashboard.pages.lists import amendments_of
from ledger_runners.service.dashboard.visit import Context, Visit


def graduation(visit: Visit) -> Context:
    """One version's categories, and every composer's proposals."""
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
    rows = _readiness(visit, owner) or []
    return {
        "owner": owner,
        "amended": amendments_of(visit, owner),
        "rows": visit.paged(sorted(rows, key=lambda row: -sum(c.met for c in row.conditions))),
        "proposals": visit.paged(proposals, "proposals", 10),
        "proposed": {(p.composer, p.version, p.category): p for p in proposals},
    }


def category(visit: Visit) -> Context:
    """The evidence for one category, and the form that decides its proposal."""
    owner, name = visit.owner(), check_name("category", visit.need("category"))
    rows = _readiness(visit, owner)
    readiness = next((row for row in rows or () if row.category == name), None)
    if rows is not None and readiness is None and not visit.behind:
        known = ", ".join(row.category for row in rows[:20]) or "none"
        raise NotFound(
            f"version {owner.version} of {owner.composer} has no category {name!r} "
            f"to graduate; it has {known}"
        )
    proposal = proposal_of(visit)
    return {
        "owner": owner,
        "amended": amendments_of(visit, owner),
        "category": name,
        "readiness": readiness,
        "proposal": proposal,
        "fingerprints": fingerprints(proposal) if proposal else {},
    }


def proposal_of(visit: Visit) -> Proposal | None:
    """The one that the address names. It is never cached, since a decision rests on it."""
    owner, name = visit.owner(), visit.need("category")
    proposals = visit.ledger.proposals(composer=owner.composer)
    return next((p for p in proposals if (p.version, p.category) == (owner.version, name)), None)


def fingerprints(proposal: Proposal) -> dict[str, str]:
    """Its cautions, each under a name that comes back from a form unchanged, as text may not."""
    return {sha256(ascii(each).encode()).hexdigest()[:16]: each for each in proposal.cautions}


def _readiness(visit: Visit, owner: ComposerVersion) -> list[Readiness] | None:
    composer, version = owner.composer, owner.version
    return visit.slow(
        ("readiness", composer, version),
        visit.head,
        lambda: visit.ledger.readiness(composer=composer, version=version),
    )
