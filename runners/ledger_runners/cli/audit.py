"""`cue-ledger audit`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    argument,
    note,
    open_ledger,
    option,
    print_json,
    say,
)


def register(app: typer.Typer) -> None:
    app.command()(audit)


def audit(
    files: Annotated[list[Path], argument("FILE...", "Markdown files, or folders of them.")],
    bindings: Annotated[
        Path | None, option("--bindings", "FILE", "Values in JSON or TOML, in place of a ledger.")
    ] = None,
    scope: Annotated[
        Literal["narrative", "all"],
        option("--scope", "narrative|all", "all adds code, intervals, differences and thresholds."),
    ] = "narrative",
    explain: Annotated[
        bool, typer.Option("--explain", help="List every number, and why any was skipped.")
    ] = False,
    fix: Annotated[
        bool, typer.Option("--fix", help="Rewrite the stale figures that are not in doubt.")
    ] = False,
    min_matched: Annotated[
        int, option("--min-matched", "N", "Fail unless at least N figures match.", min=0)
    ] = 0,
    github: Annotated[
        bool,
        typer.Option(
            "--github/--no-github", envvar="GITHUB_ACTIONS", help="Print GitHub annotations too."
        ),
    ] = False,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Check the figures in Markdown files against the ledger."""
    from ledger_runners.formats.auditing.bindings_file import read_bindings
    from ledger_runners.formats.auditing.outcome import audit_files

    if fix and scope == "all":
        raise typer.BadParameter("with --scope all it would rewrite thresholds", param_hint="--fix")
    if bindings:
        known = read_bindings(bindings)
    else:
        from ledger_runners.formats.auditing.ledger_bindings import ledger_bindings

        with open_ledger(db) as ledger:
            known = ledger_bindings(ledger)
    outcome = audit_files(files, known, scope=scope, fix=fix)

    if as_json:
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
