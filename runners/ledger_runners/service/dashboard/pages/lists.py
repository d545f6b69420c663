"""Lists of cases: a run's, those outside any run, those that a search finds, the corrected."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ledger import ComposerVersion, InvalidInput, Record, Run
from ledger.inner import Amended, amended_cases, page_of_cases
from ledger_runners.service.dashboard.visit import PAGE_SIZE, Context, Paged, Visit

OUTCOMES = ("wrong", "refused", "correct", "excluded")
_MOST_FOUND = 10_000


class Amendments(NamedTuple):
    """Counted as a Run counts them: `corrections` includes `excluded`."""

    corrections: int
    excluded: int


def cases(visit: Visit) -> Context:
    """One version's cases outside any run."""
    owner, outcome = visit.owner(), visit.choice("outcome", OUTCOMES, None)
    amended = amendments_of(visit, owner, run_id=None)
    filters = {"composer": owner.composer, "version": owner.version, "outcome": outcome}
    # Excluded cases are listed too, and nothing counts their attempts.
    unknown = amended.excluded and outcome in (None, "excluded")
    total = None if unknown else count_of(owner, outcome)
    return {
        "owner": owner,
        "amended": amended,
        "cases": listed_cases(visit, None, owner, total, filters),
    }


def search(visit: Visit) -> Context:
    """The attempts at any question that has the words, or at any case that has the id."""
    outcome = visit.choice("outcome", OUTCOMES, None)
    composer = visit.owner().composer if "composer" in visit.query else None
    filters = {"composer": composer, "outcome": outcome}
    text = visit.query.get("q", "").strip()
    pending = visit.ledger.search_pending(text) if text and not outcome else []
    return {
        "cases": found_cases(visit, filters) if "q" in visit.query else None,
        "pending": [each for each in pending if composer in (None, each.composer)],
    }


def corrections(visit: Visit) -> Context:
    """The corrected and excluded cases of a run, or else of a composer version."""
    run = visit.ledger.run(visit.query["run"]) if "run" in visit.query else None
    owner = run or visit.owner()
    found = _amended(visit, owner, {"run_id": run.run_id} if run else {})
    positions = [each.position for each in found]
    return {"owner": owner, "run": run, "cases": cases_at(visit, positions)}


def amendments_of(visit: Visit, owner: ComposerVersion, **filters: None) -> Amendments:
    """How many of a version's questions are corrected. With `run_id=None`, outside any run."""
    found = _amended(visit, owner, {**filters})
    return Amendments(len(found), sum(each.excluded for each in found))


def count_of(counts: Run | ComposerVersion, outcome: str | None) -> int:
    """How many of its cases have the outcome, or with None how many it has."""
    return sum(getattr(counts, name, 0) for name in OUTCOMES if outcome in (None, name))


def listed_cases(
    visit: Visit,
    run_id: str | None,
    stamp: Run | ComposerVersion,
    total: int | None,
    filters: dict[str, str | None],
    size: int = PAGE_SIZE,
) -> Paged[Record]:
    """A page of a run's cases, or of those outside any run."""
    start = visit.count("from", 0) or None

    def fetch(offset: int, limit: int) -> list[Record]:
        read = partial(page_of_cases, visit.ledger, run_id, filters, offset, limit, start)
        key = ("cases", run_id, offset, limit, start, *filters.items())
        return visit.slow(key, stamp, read) or []

    return visit.fetched(fetch, size, None if start else total)


def found_cases(
    visit: Visit, filters: dict[str, str | None], parameter: str = "q", size: int = PAGE_SIZE
) -> Paged[Record]:
    """A page of what a search finds. `filters` may name a `run`, a `composer` and an `outcome`."""
    text = visit.need(parameter)
    run, composer, outcome = map(filters.get, ("run", "composer", "outcome"))

    def fetch(offset: int, limit: int) -> list[Record]:
        def read() -> list[Record]:
            found = visit.ledger.search(
                text, run=run, composer=composer, outcome=outcome, limit=offset + limit
            )
            return found[offset:]

        if offset > _MOST_FOUND:
            raise InvalidInput(f"a search lists its first {_MOST_FOUND:,} cases; add a word to it")
        return visit.slow(("search", text, offset, limit, *filters.items()), visit.head, read) or []

    return visit.fetched(fetch, size)


def cases_at(visit: Visit, positions: Sequence[int]) -> Paged[Record]:
    """A page of the cases at these log positions, in the order given."""

    def fetch(offset: int, limit: int) -> list[Record]:
        wanted = positions[offset : offset + limit]
        records = {record.position: record for record in visit.ledger.records(wanted)}
        return [records[position] for position in wanted]

    return visit.fetched(fetch, total=len(positions))


def _amended(
    visit: Visit, owner: Run | ComposerVersion, filters: dict[str, str | None]
) -> list[Amended]:
    filters = filters | {"composer": owner.composer, "version": owner.version}
    key = ("amended", *filters.items())
    return visit.slow(key, owner, lambda: amended_cases(visit.ledger, **filters), small=True) or []
