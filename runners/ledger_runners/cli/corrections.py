"""`correct` and `retract`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    Actor,
    Db,
    Json,
    RunName,
    open_ledger,
    print_json,
    say,
)

if TYPE_CHECKING:
    from ledger import Correction

CaseName = Annotated[str, typer.Argument(metavar="CASE", help="A case's id, or its question.")]
Reason = Annotated[str, typer.Option(help="Why.")]
Suite = Annotated[str | None, typer.Option(help="The suite that the id is from.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Correct golds and exclude cases. Past answers are regraded.", no_args_is_help=True
    )
    group.command(context_settings={"ignore_unknown_options": True})(gold)  # for a gold like -5
    group.command()(exclude)
    group.command()(errata)
    app.add_typer(group, name="correct")
    app.command()(retract)


def gold(
    case: CaseName,
    gold: str,
    by: Actor,
    reason: Reason,
    suite: Suite = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Give a question a new gold, in every suite."""
    with open_ledger(db) as ledger:
        _report(ledger.correct_gold(case, gold, by=by, reason=reason, suite=suite), 1, as_json)
        ledger.catch_up()


def exclude(
    case: CaseName,
    by: Actor,
    reason: Reason,
    suite: Suite = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Take a broken question out of every figure."""
    with open_ledger(db) as ledger:
        _report(ledger.exclude_case(case, by=by, reason=reason, suite=suite), 1, as_json)
        ledger.catch_up()


def errata(
    file: Path,
    by: Actor,
    folder: Annotated[
        Path | None, typer.Option(help="Where the case files are. Default: beside the errata.")
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Apply a file of corrections: all of them, or none."""
    corrections = corrections_in(file, folder)
    with open_ledger(db, create=True) as ledger:
        _report(ledger.apply_corrections(corrections, by=by), len(corrections), as_json)
        ledger.catch_up()


def retract(
    run: RunName, by: Actor, reason: Reason, db: Db = DEFAULT_DB, as_json: Json = False
) -> None:
    """Stop a run from counting. It stays readable."""
    with open_ledger(db) as ledger:
        retracted = ledger.run(ledger.retract_run(run, by=by, reason=reason))
        ledger.catch_up()
    if as_json:
        return print_json(retracted)
    say(f"Run {retracted.run_id} ({retracted.composer} on {retracted.suite}) is retracted.")


def corrections_in(file: Path, folder: Path | None) -> list[Correction]:
    from ledger import Correction
    from ledger_runners.files.errata import read_errata

    return [Correction(row.question, row.gold, row.reason) for row in read_errata(file, folder)]


def _report(new: int, asked: int, as_json: bool) -> None:
    if as_json:
        return print_json({"applied": int(new), "already_in_force": asked - new})
    say(f"{int(new)} correction(s) applied, and {asked - new} already in force.")
