"""`view` and `report`: the ledger in a browser."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    Output,
    RunName,
    note,
    open_ledger,
    print_json,
    progress,
    refuse_to_overwrite_database,
    say,
)


def register(app: typer.Typer) -> None:
    app.command()(view)
    app.command()(report)


def view(
    db: Db = DEFAULT_DB,
    port: Annotated[
        int | None, typer.Option(help="By default 8484, or any free port if that is taken.")
    ] = None,
    browser: Annotated[
        bool | None,
        typer.Option(help="Open a browser. By default it does when run from a terminal."),
    ] = None,
) -> None:
    """Open the dashboard, on this machine only."""
    from ledger import Unavailable
    from ledger.inner import FollowedLedger, NoLedgerYet
    from ledger_runners.service.dashboard.viewing import show

    def ready(url: str) -> None:
        say(url)
        sys.stdout.flush()
        note("The dashboard is running. Ctrl-C stops it.")

    with FollowedLedger(db) as ledger:
        try:
            ledger.open_now()
        except NoLedgerYet:
            note(f"There is no ledger at {db} yet. The dashboard will show it once there is.")
        # If this fails, the pages say why.
        with progress("Catching up") as advance, suppress(Unavailable):
            ledger.catch_up(progress=advance)
        show(ledger, port, sys.stdout.isatty() if browser is None else browser, ready)


def report(
    run: RunName,
    output: Output = "report.html",
    max_cases: Annotated[
        int, typer.Option(min=0, help="List at most this many cases, the wrong ones first.")
    ] = 2000,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Write a run as one self-contained HTML file."""
    from ledger import InvalidInput
    from ledger_runners.formats.output import text_output
    from ledger_runners.service.dashboard.report import report_html

    if as_json and output == "-":
        raise InvalidInput("--json needs stdout, so give -o a file")
    refuse_to_overwrite_database(db, output)
    with open_ledger(db) as ledger:
        run_id = ledger.run(run).run_id
        html = report_html(ledger, run_id, max_cases=max_cases)
    with text_output(output) as out:
        out.write(html)
    if as_json:
        print_json({"run_id": run_id, "file": output})
    elif output != "-":
        say(f"Wrote run {run_id} to {output}")
