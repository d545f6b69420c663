"""`runs`, `show`, `diff` and `history`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ledger.inner import clipped, counted
from ledger_runners.cli.common import (
    DEFAULT_DB,
    AsOf,
    CaseSuite,
    Db,
    Json,
    OnlyComposer,
    OnlyVersion,
    RunName,
    argument,
    note,
    option,
    print_json,
    print_table,
    prose,
    reading,
    say,
    say_more,
    short,
)
from ledger_runners.cli.reports import show_report

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ledger import Diff, LedgerView, PendingAnswer, Record, Run, RunState

Limit = Annotated[int | None, option("--limit", "N", "Rows. Default: 40, or all as JSON.", min=1)]
_ROWS = 40
_COLUMNS = ("run", "composer", "version", "suite", "correct", "refused", "wrong", "state")


def register(app: typer.Typer) -> None:
    for command in (runs, show, diff, history):
        app.command()(command)


def runs(
    composer: OnlyComposer = None,
    version: OnlyVersion = None,
    suite: Annotated[str | None, option("--suite", "NAME", "Only those of this suite.")] = None,
    role: Annotated[
        Literal["probe", "practice", "heldout"] | None,
        option("--role", "ROLE", "Only probe, practice or heldout runs."),
    ] = None,
    limit: Limit = None,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """List runs, newest first."""
    limit = _rows(limit, as_json)
    with reading(db, as_of) as ledger:
        found = ledger.runs(composer=composer, version=version, suite=suite, role=role, limit=limit)
        states = [ledger.run_state(run) for run in found]
        uses = ledger.heldout_uses()
    if as_json:
        return print_json(list(map(_run_json, found, states)))
    if not found and (composer or version or suite or role or as_of):
        return note("No run matches.")
    if not found:
        return note("No runs. Start with: cue-ledger run FILE --composer NAME")
    print_table(_COLUMNS, map(_row, found, states))
    _note_cut(len(found), limit)
    for name, count in uses.items():
        prose(f"Held-out suite {name} has been run {counted(count, 'time')}.")


def show(
    run: RunName,
    cases: Annotated[
        Literal["correct", "wrong", "refused", "excluded", "all"] | None,
        option("--cases", "WHICH", "List the correct, wrong, refused, excluded or all cases."),
    ] = None,
    limit: Limit = None,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Show a run's report, and what made it."""
    with reading(db, as_of) as ledger:
        found = ledger.run(run)
        if cases:
            limit, outcome = _rows(limit, as_json), None if cases == "all" else cases
            records = ledger.outcomes(run=found.run_id, outcome=outcome, limit=limit)
            if as_json:
                return print_json([record.result for record in records])
            rows = [(r.case.id, _verdict(r), _shown(r.case.question), _why(r)) for r in records]
            if not rows:
                return note(f"Run {found.run_id} has no such case.")
            print_table(["case", "verdict", "question", "why"], rows)
            return _note_cut(len(rows), limit)
        show_report(ledger, found.run_id, as_json)
    if not as_json:
        say(f"\nStarted {found.started:%Y-%m-%d %H:%M:%S} UTC, at log position {found.position}")
        made_by = {
            "cue-ledger version": found.package_version,
            "Git commit": found.git_commit,
            "Suite digest": found.suite_digest,
            "Source": found.source,
            "Graduated": ", ".join(found.graduated),
        }
        for label, value in made_by.items():
            if value:
                say(f"{label}: {value}")


def diff(
    before: Annotated[str, argument("BEFORE", "A run's id, a prefix, or COMPOSER[@SUITE][~N].")],
    after: Annotated[
        str | None,
        argument("[AFTER]", "The later run. One run alone is set beside the run before."),
    ] = None,
    limit: Annotated[int, option("--limit", "N", "Rows of each table.", min=1)] = _ROWS,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """List what changed from one run to another, new wrongs first."""
    with reading(db, as_of) as ledger:
        if after is None:
            before, after = _run_before(ledger, before), before
        found = ledger.diff(before, after)
        states = [] if as_json else [ledger.run_state(r) for r in (found.before, found.after)]
    if as_json:
        print_json(found)
    else:
        _print_diff(found, states, limit)
    if found.nondeterministic:
        note(
            "warning: non-determinism: these runs are of one version, and answer "
            f"{counted(len(found.nondeterministic), 'case')} differently"
        )


def history(
    case: Annotated[str | None, argument("[CASE]", "A case's id, or its question.")] = None,
    search: Annotated[
        str | None, option("--search", "TEXT", "Find attempts by their question's text or id.")
    ] = None,
    suite: CaseSuite = None,
    limit: Limit = None,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """List every attempt at one question, or search for one."""
    from ledger import InvalidInput

    if (case is None) == (search is None):
        raise InvalidInput("give either a case, or --search TEXT")
    pending: list[PendingAnswer] = []
    with reading(db, as_of) as ledger:
        if search is not None:
            limit = limit or _ROWS
            records = _search(ledger, search, suite, limit)
            if suite is None:
                pending = ledger.search_pending(search, limit=limit - len(records))
        else:
            limit = _rows(limit, as_json)
            records = ledger.history(case or "", suite=suite, limit=limit)
    if as_json:
        print_json([*map(_record_json, records), *map(_pending_json, pending)])
    elif search is None and records:
        _print_history(records)
    elif search is None:
        note("Every answer to that question is pending; `cue-ledger label` gives it a gold.")
    elif records or pending:
        _print_matches(records, pending)
    else:
        note("No recorded case matches.")
    _note_cut(len(records) + len(pending), limit)


def _search(ledger: LedgerView, text: str, suite: str | None, limit: int) -> list[Record]:
    if suite is None:
        return ledger.search(text, limit=limit)
    found: list[Record] = []
    for run in ledger.runs(suite=suite):
        found += ledger.search(text, run=run.run_id, limit=limit - len(found))
        if len(found) == limit:
            break
    return found


def _run_json(run: Run, found: RunState) -> dict[str, object]:
    failed_before = found.failed_before and found.failed_before.run_id
    return vars(run) | {"state": found.state, "failed_before": failed_before}


def _record_json(record: Record) -> dict[str, object]:
    from dataclasses import asdict

    return {
        "position": record.position,
        "recorded": record.recorded,
        "run_id": record.run.run_id if record.run else None,
        "composer": record.composer,
        "version": record.version,
        "question": _shown(record.case.question),
        "retracted": bool(record.run and record.run.retracted),
        "excluded": record.excluded,
        "correction": record.correction,
        **asdict(record.result),
    }


def _pending_json(answer: PendingAnswer) -> dict[str, object]:
    return {
        "position": answer.position,
        "recorded": answer.recorded,
        "run_id": None,
        "composer": answer.composer,
        "version": answer.version,
        "question": _shown(answer.question),
        "case_id": answer.id,
        "outcome": "pending",
    }


def _print_history(records: Sequence[Record]) -> None:
    case = records[0].case
    prose(_shown(case.question))
    golds = " or ".join(map(_shown, case.golds)) or "none (degenerate)"
    say(f"Gold: {golds} {case.unit or ''}".rstrip())
    if amended := next(filter(None, map(_amendment, records)), None):
        prose(amended)
    say()
    print_table(
        ["position", "when (UTC)", "run", "composer", "version", "answer", "verdict"],
        [
            (
                record.position,
                f"{record.recorded:%Y-%m-%d %H:%M}",
                record.run.run_id[:12] if record.run else None,
                record.composer,
                short(record.version),
                f"{_shown(record.attempt.answer)} {record.attempt.unit or ''}".strip(),
                _standing(record),
            )
            for record in records
        ],
    )


def _print_matches(records: Sequence[Record], pending: Sequence[PendingAnswer]) -> None:
    rows = [
        (
            record.case.id,
            clipped(_shown(record.case.question), 120),
            record.run.run_id[:12] if record.run else None,
            record.composer,
            _standing(record),
        )
        for record in records
    ]
    rows += [
        (each.id, clipped(_shown(each.question), 120), None, each.composer, "pending")
        for each in pending
    ]
    print_table(["case", "question", "run", "composer", "verdict"], rows)


def _standing(record: Record) -> str:
    retracted = record.run is not None and record.run.retracted
    return f"{_verdict(record)} (retracted)" if retracted else _verdict(record)


def _rows(limit: int | None, as_json: bool) -> int | None:
    return limit or (None if as_json else _ROWS)


def _note_cut(shown: int, limit: int | None) -> None:
    if shown == limit:
        note(f"The list stops at {shown:,}; --limit shows more.")


def _run_before(ledger: LedgerView, run: str) -> str:
    from ledger import NotFound

    if earlier := ledger.run_before(run):
        return earlier.run_id
    raise NotFound(
        f"no earlier run is like {run}: complete, of its composer and suite, and gated as it is; "
        "name two runs"
    )


def _print_diff(found: Diff, states: Sequence[RunState], limit: int) -> None:
    print_table(
        ["", *_COLUMNS],
        [("before", *_row(found.before, states[0])), ("after", *_row(found.after, states[1]))],
    )
    say()
    if found.changes:
        print_table(
            ["case", "before", "after", "answer before", "answer after"],
            [
                (
                    c.case_id,
                    c.before or "absent",
                    c.after or "absent",
                    _shown(c.answer_before),
                    _shown(c.answer_after),
                )
                for c in found.changes[:limit]
            ],
        )
        say_more(len(found.changes) - limit)
        say()
    prose(found.summary)
    if found.cues:
        say()
        print_table(
            ["cue that moved", "op", "unit shape", "correct", "wrong"],
            [
                (
                    m.cue,
                    m.op,
                    m.unit_shape,
                    f"{m.correct_before} → {m.correct_after}",
                    f"{m.wrong_before} → {m.wrong_after}",
                )
                for m in found.cues[:limit]
            ],
        )
        say_more(len(found.cues) - limit)


def _shown(text: str | None) -> str:
    from ledger.inner import readable

    return readable(text or "")


def _verdict(record: Record) -> str:
    return "excluded" if record.excluded else record.result.verdict


def _why(record: Record) -> str:
    return "; ".join(filter(None, (record.result.reason, _amendment(record))))


def _amendment(record: Record) -> str | None:
    if (fix := record.correction) is None:
        return None
    what = f"Corrected from {_shown(record.recorded_gold) or 'no gold'}" if fix.gold else "Excluded"
    return f"{what} by {fix.actor} on {record.corrected_at:%Y-%m-%d}: {fix.reason}"


def _row(run: Run, found: RunState) -> tuple[object, ...]:
    from ledger.inner import amendments

    notes = [f"{found.state} after a failed run" if found.failed_before else found.state]
    if not run.complete and found.state != "unfinished":
        notes.append("unfinished")
    if run.corrections:
        notes.append(amendments(run.corrections, run.excluded))
    if run.role != "practice":
        notes.append(run.role)
    if run.trust:
        notes.append("gated")
    if run.pinned:
        notes.append("pinned")
    names = (run.run_id[:12], run.composer, short(run.version), run.suite)
    return (*names, run.correct, run.refused, run.wrong, ", ".join(notes))
