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

_MOST_WARNINGS = 10


def register(app: typer.Typer) -> None:
    app.command()(audit)


def audit(
    files: Annotated[
        list[Path] | None,
        argument("[FILE]...", "Markdown files or folders; by default, this folder."),
    ] = None,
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
        bool, typer.Option("--fix", help="Rewrite the stale figures whose match is exact.")
    ] = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="Show what --fix would rewrite, and write nothing.")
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

    if (fix or diff) and scope == "all":
        raise typer.BadParameter("with --scope all it would rewrite thresholds", param_hint="--fix")
    if bindings:
        known = read_bindings(bindings)
    else:
        from ledger_runners.formats.auditing.ledger_bindings import ledger_bindings

        with open_ledger(db) as ledger:
            known = ledger_bindings(ledger)
    outcome = audit_files(files or [Path()], known, scope=scope, fix=fix and not diff, diff=diff)

    if as_json:
        result = outcome.as_json(explain=explain)
        if diff:
            result["diff"] = "\n".join(outcome.diff)
        print_json(result)
    else:
        annotations = outcome.annotations() if github else ()
        for line in (*outcome.diff, *annotations, *outcome.lines(explain=explain)):
            say(line)
    inexact = sum(claim.fix is None for _, claim in outcome.violations)
    if inexact and (fix or diff):
        note(f"--fix leaves {inexact} stale to be checked by hand, as the match is not exact")
    if bindings:  # a ledger holds many values that no page is meant to quote
        for warning in outcome.unmatched_warnings(None if explain else _MOST_WARNINGS):
            note(warning)
    too_few = len(outcome.matched) < min_matched
    if too_few:
        note(f"{len(outcome.matched)} matched, but --min-matched is {min_matched}; try --explain")
    elif not (outcome.matched or outcome.violations):
        note("warning: no figure was checked; --explain says why")
    if outcome.violations or too_few:
        raise typer.Exit(1)
