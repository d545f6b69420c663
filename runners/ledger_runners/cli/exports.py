"""`export` and `restore`."""

from typing import Annotated, Literal

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    OnlyComposer,
    OnlyVersion,
    Output,
    argument,
    note,
    open_ledger,
    option,
    print_json,
    refuse_to_overwrite_database,
    say,
)
from ledger_runners.cli.defaults import is_project_default

_FILTERS = {
    "events": (),
    "outcomes": ("run", "composer", "version"),
    "reliabilities": ("composer", "version", "by"),
}
_FLAGS = {"run": "--run", "composer": "--composer", "version": "--composer-version", "by": "--by"}


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command()(restore)


def export(
    context: typer.Context,
    kind: Annotated[
        str, argument("[KIND]", "events (the default), outcomes or reliabilities.")
    ] = "events",
    output: Output = "-",
    form: Annotated[
        str | None, option("--format", "csv|jsonl", "Of a table. Default: by its name, else csv.")
    ] = None,
    run: Annotated[str | None, option("--run", "RUN", "Only this run's outcomes.")] = None,
    composer: OnlyComposer = None,
    version: OnlyVersion = None,
    by: Annotated[
        Literal["cue", "context"] | None, option("--by", "cue|context", "Default: cue.")
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
) -> None:
    """Write out the log, the outcomes or the reliabilities."""
    from ledger import InvalidInput
    from ledger_runners.formats import exports
    from ledger_runners.formats.output import format_for, text_output, write_rows

    if kind not in _FILTERS:
        raise InvalidInput(f"export takes events, outcomes or reliabilities, not {kind!r}")
    for name, flag in _FLAGS.items():
        is_typed = context.params[name] is not None and not is_project_default(context, name)
        if is_typed and name not in _FILTERS[kind]:
            raise InvalidInput(f"{flag} does not apply to an export of {kind}")
    form = format_for(output, "jsonl" if as_json else form, "jsonl" if kind == "events" else "csv")
    if kind == "events" and form != "jsonl":
        raise InvalidInput("the log exports only as JSON Lines; for CSV, export outcomes")
    refuse_to_overwrite_database(db, output)
    with open_ledger(db) as ledger, text_output(output) as out:
        if kind == "events":
            count = sum(1 for _ in map(out.write, ledger.export_events()))
        elif kind == "outcomes":
            outcomes = exports.outcome_rows(ledger, run, composer, version)
            count = write_rows(out, form, exports.OUTCOME_COLUMNS, outcomes)
        else:
            rows = exports.reliability_rows(ledger, composer, version, by or "cue")
            count = write_rows(out, form, exports.RELIABILITY_COLUMNS, rows)
    if output != "-":
        note(f"Wrote {count:,} {kind} to {output}")


def restore(
    file: Annotated[str, argument("FILE", "What `export` wrote, or - for stdin.")],
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Load an exported log into an empty ledger.

    It checks the hash chain, and loads all of the file or none.
    """
    from ledger import InvalidInput
    from ledger.inner import check_export
    from ledger_runners.formats.source import open_source

    with open_source(file) as source:
        encoding = source.encoding(None)
        try:  # before the database is opened, so that a bad file leaves no empty ledger behind
            check_export(source.text(encoding))
        except InvalidInput as error:
            raise InvalidInput(f"{source.label}: {error}") from None
        with open_ledger(db, create=True) as ledger:
            head = ledger.restore(source.text(encoding))
            ledger.catch_up()
    if as_json:
        print_json({"position": head.position, "head": head.hash})
    else:
        say(f"Restored {head.position:,} events. The head is {head.hash}")
