"""`runs`, `show`, `diff` and `history`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    AsOf,
    Db,
    Json,
    RunName,
    note,
    print_json,
    print_table,
    reading,
    say,
    short,
)
from ledger_runners.cli.reports import show_report

if TYPE_CHECKING:
    from ledger.facade.comparing import Diff
    from ledger.facade.records import Record
    from ledger.facade.runs import Run

Limit = Annotated[
    int | None, typer.Option(min=1, help="Rows to show. Default: 40, or all as JSON.")
]
_ROWS = 40


def register(app: typer.Typer) -> None:
    for command in (runs, show, diff, history):
        app.command()(command)


def runs(
    composer: Annotated[str | None, typer.Option(help="Only this composer's.")] = None,
    suite: Annotated[str | None, typer.Option(help="Only those of this suite.")] = None,
    limit: Limit = None,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """List runs, newest first."""
    limit = limit or (None if as_json else _ROWS)
    with reading(db, as_of) as ledger:
        found, uses = (
            ledger.runs(composer=composer, suite=suite, limit=limit),
            ledger.heldout_uses(),
        )
    if as_json:
        return print_json(found)
    if not found:
        return note("No runs. Start with: cue-ledger run FILE --composer NAME")
    print_table(
        ["run", "composer", "version", "suite", "correct", "refused", "wrong", "notes"],
        [
            (
                r.run_id[:12],
                r.composer,
                short(r.version),
                r.suite,
                r.correct,
                r.refused,
                r.wrong,
                _notes(r),
            )
            for r in found
        ],
    )
    if len(found) == limit:
        note(f"These are the latest {limit}; --limit shows more.")
    for name, count in uses.items():
        say(f"Held-out suite {name} has been run {count} time(s).")


def show(
    run: RunName,
    cases: Annotated[
        Literal["correct", "wrong", "refused", "excluded", "all"] | None,
        typer.Option(help="List these cases, in place of the report."),
    ] = None,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Show a run's report, and what made it."""
    with reading(db, as_of) as ledger:
        found = ledger.run(run)
        if cases:
            records = ledger.outcomes(run=found.run_id, outcome=None if cases == "all" else cases)
            if as_json:
                return print_json([record.result for record in records])
            return print_table(
                ["case", "outcome", "question", "why"],
                [(r.case.id, _verdict(r), r.case.question, r.result.reason) for r in records],
            )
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
    before: RunName,
    after: RunName,
    limit: Limit = None,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """List what changed from one run to another, new wrongs first."""
    with reading(db, as_of) as ledger:
        found = ledger.diff(before, after)
    if as_json:
        print_json(found)
    else:
        _print_diff(found, limit or _ROWS)
    if found.nondeterministic:
        note(
            "warning: non-determinism: these runs are of one version, and answer "
            f"{len(found.nondeterministic)} case(s) differently"
        )


def history(
    case: Annotated[str, typer.Argument(help="A case's id, or its question.")],
    suite: Annotated[str | None, typer.Option(help="The suite that the id is from.")] = None,
    limit: Limit = None,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """List every attempt at one question, newest first."""
    with reading(db, as_of) as ledger:
        records = ledger.history(case, suite=suite, limit=limit or (None if as_json else _ROWS))
    if as_json:
        return print_json(
            [
                {
                    "position": r.position,
                    "recorded": r.recorded,
                    "run_id": r.run and r.run.run_id,
                    "composer": r.composer,
                    "version": r.version,
                    "retracted": bool(r.run and r.run.retracted),
                    "excluded": r.excluded,
                    "correction": r.correction,
                    **{name: getattr(r.result, name) for name in r.result.__dataclass_fields__},
                }
                for r in records
            ]
        )
    say(f"{records[0].case.question}\nGold: {records[0].case.gold or 'none (degenerate)'}")
    if fix := next((record.correction for record in records if record.correction), None):
        say(f"{'Corrected' if fix.gold else 'Excluded'} by {fix.actor}: {fix.reason}")
    say()
    print_table(
        ["position", "when (UTC)", "run", "composer", "version", "answer", "verdict"],
        [
            (
                r.position,
                f"{r.recorded:%Y-%m-%d %H:%M}",
                r.run and r.run.run_id[:12],
                r.composer,
                short(r.version),
                r.attempt.answer,
                _verdict(r) + " (retracted)" * bool(r.run and r.run.retracted),
            )
            for r in records
        ],
    )


def _print_diff(found: Diff, limit: int) -> None:
    for label, run in (("Before", found.before), ("After ", found.after)):
        say(
            f"{label} {run.run_id[:12]}  {run.composer} {short(run.version)} on {run.suite}: "
            f"{run.correct} correct, {run.refused} refused, {run.wrong} wrong, "
            f"{run.corrections} correction(s)"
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
                    c.answer_before,
                    c.answer_after,
                )
                for c in found.changes[:limit]
            ],
        )
        if len(found.changes) > limit:
            say(f"… and {len(found.changes) - limit:,} more; --limit shows them.")
        chance = "unlikely to be chance" if found.p_value < 0.05 else "which chance could explain"
        say(
            f"\n{found.gained} gained and {found.lost} lost, {chance} "
            f"(exact McNemar p = {found.p_value:.3g})."
        )
    else:
        say("No case changed.")
    if found.cues:
        say()
        print_table(
            ["cue that moved", "op", "unit shape", "ups", "downs"],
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


def _verdict(record: Record) -> str:
    return "excluded" if record.excluded else record.result.verdict


def _notes(run: Run) -> str:
    notes = {
        run.role: run.role != "practice",
        "gated": run.trust,
        "pinned": run.pinned,
        "unfinished": not run.complete,
        "retracted": run.retracted,
        f"{run.corrections} corrected": run.corrections,
    }
    return ", ".join(text for text, applies in notes.items() if applies)
