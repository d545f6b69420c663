"""`cue-ledger audit`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ledger_runners.cli.common import DEFAULT_DB, Db, Json, note, open_ledger, print_json, say


class Scope(StrEnum):
    narrative = "narrative"
    all = "all"


def register(app: typer.Typer) -> None:
    app.command()(audit)


def audit(
    files: Annotated[list[Path], typer.Argument(help="Markdown files, or folders of them.")],
    bindings: Annotated[
        Path | None, typer.Option(help="A JSON or TOML file of values, used instead of the ledger.")
    ] = None,
    scope: Annotated[
        Scope, typer.Option(help="`all` also checks code, intervals, differences and thresholds.")
    ] = Scope.narrative,
    explain: Annotated[
        bool, typer.Option("--explain", help="List every number, and why any was skipped.")
    ] = False,
    fix: Annotated[
        bool, typer.Option("--fix", help="Rewrite the stale figures that are not in doubt.")
    ] = False,
    min_matched: Annotated[
        int, typer.Option(min=0, metavar="N", help="Fail unless at least N figures match.")
    ] = 0,
    github: Annotated[
        bool,
        typer.Option(
            "--github/--no-github", envvar="GITHUB_ACTIONS", help="Print GitHub annotations too."
        ),
    ] = False,
    db: Db = DEFAULT_DB,
    json: Json = False,
) -> None:
    """Check the figures that Markdown files quote against the ledger."""
    from ledger_runners.auditing.bindings_file import read_bindings
    from ledger_runners.auditing.outcome import audit_files

    if fix and scope is Scope.all:
        raise typer.BadParameter("with --scope all it would rewrite thresholds", param_hint="--fix")
    if bindings:
        known = read_bindings(bindings)
    else:
        from ledger_runners.auditing.ledger_bindings import ledger_bindings

        with open_ledger(db) as ledger:
            known = ledger_bindings(ledger)
    outcome = audit_files(files, known, scope="all" if scope is Scope.all else "narrative", fix=fix)

    if json:
        print_json(outcome.as_json(explain=explain))
    else:
        for line in (*(outcome.annotations() if github else ()), *outcome.lines(explain=explain)):
            say(line)
    too_few = len(outcome.matched) < min_matched
    if too_few:
        note(f"{len(outcome.matched)} matched, but --min-matched is {min_matched}; try --explain")
    elif not (outcome.matched or outcome.violations):
        note("warning: no figure was checked; --explain says why")
    if outcome.violations or too_few:
        raise typer.Exit(1)
