"""Queries for lists that a person pages through, which stay quick on a large ledger."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, cast

from ledger.domain.events import QuestionCorrected
from ledger.domain.text import question_key
from ledger.engine.reading import View
from ledger.facade import LedgerView
from ledger.facade.base import check_count, validated_filters
from ledger.facade.records import Record
from ledger.facade.runs import Run, run_of
from ledger.projections.runs import OUTCOMES, RUNS, RunRow


class Amended(NamedTuple):
    """The last attempt at a question whose gold was corrected, or that was excluded."""

    position: int
    excluded: bool


def last_runs(ledger: LedgerView, composer: str | None = None) -> list[Run]:
    """Each version's last unretracted run of each suite, newest first. Gated runs stand apart."""
    with ledger._engine.reading("runs") as view:
        where = validated_filters(composer=composer)
        rows = view.rows("runs").find(RUNS, order="-position", retracted=False, **where)
    last: dict[tuple[str, str, str, bool], RunRow] = {}
    for row in rows:
        last.setdefault((row.composer, row.version, row.suite, row.gated), row)
    return [run_of(row) for row in last.values()]


def page_of_cases(
    ledger: LedgerView,
    run_id: str | None,
    filters: Mapping[str, str | None],
    offset: int = 0,
    limit: int | None = None,
    start: int | None = None,
) -> list[Record]:
    """A run's cases in log order, or with no run the cases outside any run, newest first.

    Args:
        ledger: Where they are.
        run_id: The run's whole id, or None.
        filters: Any of `composer`, `version`, `category`, `outcome` and `verdict`.
        offset: How many to pass over.
        limit: The most to give.
        start: The log position at which the list begins.
    """
    check_count("offset", offset)
    check_count("limit", limit)
    where: dict[str, Any] = validated_filters(**filters) | {"run_id": run_id}
    if start is not None:
        where |= {"after": start - 1} if run_id else {"before": start + 1}
    with ledger._engine.reading("runs") as view:
        order = "key" if run_id else "-key"
        rows = view.rows("runs").find(OUTCOMES, order=order, offset=offset, limit=limit, **where)
    records = ledger.records(row.key for row in rows)
    return records if run_id else records[::-1]


def cases_with_ids(ledger: LedgerView, run_id: str, ids: Collection[str]) -> dict[str, Record]:
    """Those of a run's cases that have these ids, by id."""
    with ledger._engine.reading("runs") as view:
        rows = view.rows("runs").find(OUTCOMES, run_id=run_id, case_id=list(ids))
    return {record.case.id: record for record in ledger.records(row.key for row in rows)}


def amended_cases(ledger: LedgerView, **filters: str | None) -> list[Amended]:
    """The corrected and excluded questions of a `composer`, a `version` or a `run_id`.

    Each comes once, the newest first. A `run_id` of None means the cases outside any run.
    """
    where = validated_filters(**filters)
    with ledger._engine.reading("runs") as view:
        questions = _corrected_questions(view)
        rows = view.rows("runs").find(OUTCOMES, question=questions, corrected=True, **where)
    if "run_id" in filters:  # as a condition, None would lead to every case outside a run
        rows = [row for row in rows if row.run_id == filters["run_id"]]
    last: dict[str, Amended] = {}
    for row in sorted(rows, reverse=True):
        last.setdefault(row.question, Amended(row.key, row.outcome == "excluded"))
    return list(last.values())


def _corrected_questions(view: View) -> list[str]:
    """An index leads from a question to its cases, and none to the corrected cases."""
    corrections = [cast(QuestionCorrected, each.event) for each in view.log.acts(QuestionCorrected)]
    return sorted({question_key(each.question) for each in corrections})
