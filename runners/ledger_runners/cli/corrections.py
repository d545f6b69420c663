"""`correct`, `retract` and `erase`."""

from typing import Annotated

import typer

from ledger.inner import counted
from ledger_runners.cli import file_options as opt
from ledger_runners.cli.common import (
    DEFAULT_DB,
    Actor,
    CaseName,
    CaseSuite,
    Db,
    Json,
    RunName,
    argument,
    open_ledger,
    option,
    print_json,
    say,
)

Reason = Annotated[str, option("--reason", "TEXT", "Why.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Correct golds and exclude cases, regrading past answers.", no_args_is_help=True
    )
    group.command(context_settings={"ignore_unknown_options": True})(gold)  # for a gold like -5
    group.command()(exclude)
    group.command()(errata)
    app.add_typer(group, name="correct")
    app.command()(retract)
    app.command()(erase)


def gold(
    case: CaseName,
    gold: Annotated[str, argument("GOLD", "The right answer.")],
    by: Actor,
    reason: Reason,
    suite: CaseSuite = None,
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
    suite: CaseSuite = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Take a broken question out of every figure."""
    with open_ledger(db) as ledger:
        _report(ledger.exclude_case(case, by=by, reason=reason, suite=suite), 1, as_json)
        ledger.catch_up()


def errata(
    file: Annotated[str, argument("FILE", "A table of corrections, or - for stdin.")],
    by: Actor,
    folder: Annotated[
        str | None, option("--folder", "PATH", "Where its case files are. Default: beside it.")
    ] = None,
    columns: opt.Map = None,
    decimal: opt.DecimalMark = None,
    delimiter: opt.Delimiter = None,
    encoding: opt.Encoding = None,
    sheet: opt.Sheet = None,
    kind: opt.AnswerKind = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Apply a file of corrections: all of them, or none."""
    from ledger_runners import read_errata

    options = opt.file_options(columns, False, decimal, delimiter, encoding, sheet, kind)
    corrections = read_errata(file, options, folder=folder)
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


def erase(
    by: Actor,
    reason: Annotated[
        str, option("--reason", "TEXT", "Why. It is kept, so do not quote the text.")
    ],
    case: Annotated[
        str | None, argument("[CASE]", "A case's or an answer's id, or its question.")
    ] = None,
    before: Annotated[
        str | None, option("--before", "DATE", "Erase all that was recorded before then (UTC).")
    ] = None,
    suite: CaseSuite = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Remove a question's text, and all free text with it, for good.

    Counts and reliabilities stay as they are. Backups and earlier exports still hold the text.
    """
    from datetime import datetime

    from ledger import InvalidInput

    try:
        moment = None if before is None else datetime.fromisoformat(before)
    except ValueError:
        raise InvalidInput(f"--before takes a date such as 2031-01-31, not {before!r}") from None
    with open_ledger(db) as ledger:
        count = ledger.erase(case, by=by, reason=reason, before=moment, suite=suite)
    if as_json:
        return print_json({"erased": count})
    say(f"Erased the text of {counted(count, 'event')}.")


def _report(new: int, asked: int, as_json: bool) -> None:
    if as_json:
        return print_json({"applied": int(new), "already_in_force": asked - new})
    known = f", and {asked - new:,} already in force" if asked > new else ""
    say(f"{counted(new, 'correction')} applied{known}.")
