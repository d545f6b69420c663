"""`export` and `restore`."""

import os
from typing import Annotated

import typer

from ledger_runners.cli.common import DEFAULT_DB, Db, Json, note, open_ledger, print_json, say

_FILTERS = {
    "events": (),
    "outcomes": ("--run", "--composer", "--composer-version"),
    "reliabilities": ("--composer", "--composer-version", "--by"),
}


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command()(restore)


def export(
    kind: Annotated[str, typer.Argument(help="events, outcomes or reliabilities.")] = "events",
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="By default stdout.")
    ] = "-",
    form: Annotated[
        str | None,
        typer.Option("--format", metavar="csv|jsonl", help="By default from the name, else csv."),
    ] = None,
    run: Annotated[str | None, typer.Option(help="Only this run's outcomes.")] = None,
    composer: Annotated[str | None, typer.Option(help="Only this composer.")] = None,
    composer_version: Annotated[str | None, typer.Option(help="Only this version.")] = None,
    by: Annotated[str | None, typer.Option(metavar="cue|context", help="By default cue.")] = None,
    db: Db = DEFAULT_DB,
    json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
) -> None:
    """Write out the whole log, or a table of outcomes or reliabilities."""
    from ledger.domain.errors import InvalidInput
    from ledger_runners.files import exports
    from ledger_runners.files.output import format_for, text_output, write_rows

    if kind not in _FILTERS:
        raise InvalidInput(f"export takes events, outcomes or reliabilities, not {kind!r}")
    said = {
        "--run": run,
        "--composer": composer,
        "--composer-version": composer_version,
        "--by": by,
    }
    for flag, value in said.items():
        if value is not None and flag not in _FILTERS[kind]:
            raise InvalidInput(f"{flag} does not apply to an export of {kind}")
    form = format_for(output, "jsonl" if json else form, "jsonl" if kind == "events" else "csv")
    if kind == "events" and form != "jsonl":
        raise InvalidInput("the log exports only as JSON Lines; for CSV, export outcomes")
    database = os.path.realpath(db.removeprefix("sqlite:///"))
    if os.path.realpath(output) in (database, f"{database}-wal", f"{database}-shm"):
        raise InvalidInput(f"{output} is the ledger itself")

    with open_ledger(db) as ledger, text_output(output) as out:
        if kind == "events":
            count = sum(1 for _ in map(out.write, ledger.export_events()))
        elif kind == "outcomes":
            outcomes = exports.outcome_rows(ledger, run, composer, composer_version)
            count = write_rows(out, form, exports.OUTCOME_COLUMNS, outcomes)
        else:
            rows = exports.reliability_rows(ledger, composer, composer_version, by or "cue")
            count = write_rows(out, form, exports.RELIABILITY_COLUMNS, rows)
    if output != "-":
        note(f"Wrote {count:,} {kind} to {output}")


def restore(
    file: Annotated[str, typer.Argument(help="What `export` wrote, or - for stdin.")],
    db: Db = DEFAULT_DB,
    json: Json = False,
) -> None:
    """Load an exported log into an empty ledger, checking its chain: all of it, or none."""
    from ledger.domain.errors import InvalidInput
    from ledger_runners.files.source import open_source

    with open_source(file) as source:
        lines = source.text(source.encoding(None))
        with open_ledger(db, create=True) as ledger:
            try:
                head = ledger.restore(lines)
            except InvalidInput as error:
                raise InvalidInput(f"{source.label}: {error}") from None
            ledger.catch_up()
    if json:
        print_json({"position": head.position, "head": head.hash})
    else:
        say(f"Restored {head.position:,} events. The head is {head.hash}")
