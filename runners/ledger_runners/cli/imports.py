"""`import`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ledger_runners.cli import file_options as opt
from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    note,
    open_ledger,
    print_json,
    print_table,
    progress,
    say,
)

if TYPE_CHECKING:
    from ledger import Ledger
    from ledger_runners.importers.runs import ImportedRun

_SHOWN_DIFFERENCES = 20


def register(app: typer.Typer) -> None:
    app.command("import")(import_logs)


def import_logs(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="- reads stdin.")],
    composer: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default the model, or the file's name.")
    ] = None,
    composer_version: Annotated[str | None, typer.Option(metavar="V")] = None,
    refusal: Annotated[
        str | None, typer.Option(metavar="REGEX", help="Outputs that hold this are refusals.")
    ] = None,
    suite: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Take labels and golds from this suite, by question."),
    ] = None,
    suite_name: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default the task, or the file's name.")
    ] = None,
    role: Annotated[str | None, typer.Option(metavar="probe|practice|heldout")] = None,
    columns: opt.Map = None,
    skip_invalid: opt.SkipInvalid = False,
    decimal: opt.DecimalMark = None,
    delimiter: opt.Delimiter = None,
    encoding: opt.Encoding = None,
    sheet: opt.Sheet = None,
    db: Db = DEFAULT_DB,
    json: Json = False,
) -> None:
    """Record and regrade a log of Inspect AI or lm-eval, or any table of answers."""
    from ledger.domain.errors import NotFound
    from ledger_runners.files import read_suite
    from ledger_runners.importers.recording import record_run
    from ledger_runners.importers.runs import ImportOptions, read_runs

    try:
        labelled = None if suite is None else read_suite(suite)
    except NotFound as error:
        raise NotFound(f"--suite {error}; to give only a name, use --suite-name") from None
    options = ImportOptions(
        composer=composer,
        version=composer_version,
        role=role,
        suite=labelled,
        suite_name=suite_name,
        refusal=refusal,
        file=opt.file_options(columns, skip_invalid, decimal, delimiter, encoding, sheet),
    )
    runs = []
    for file in files:
        found = read_runs(file, options)
        for problem in found[0].problems.listed:
            note(f"skipped {problem}")
        runs += found
    reports = []
    with open_ledger(db, create=True) as ledger:
        for run in runs:
            with progress(run.composer) as advance:
                added = record_run(ledger, run, advance)
            if json:
                reports.append(_as_json(ledger, run, added))
            else:
                _print(ledger, run)
            _remark(ledger, run, added)
        passed = all(len(run) == run.planned and not ledger.run(run.id).wrong for run in runs)
    if json:
        print_json(reports)
    raise typer.Exit(0 if passed else 1)


def _as_json(ledger: Ledger, run: ImportedRun, added: int) -> dict[str, Any]:
    from ledger_runners.cli.reports import print_warnings, report_json
    from ledger_runners.importers.recording import differences

    print_warnings(ledger, run.id)
    return {
        **report_json(ledger, run.id),
        "format": run.format,
        "epoch": run.epoch,
        "added": added,
        "missing": run.planned - len(run),
        "differences": list(differences(run)),
    }


def _print(ledger: Ledger, run: ImportedRun) -> None:
    from ledger_runners.cli.reports import print_report
    from ledger_runners.importers.recording import differences

    print_report(ledger, run.id)
    if found := list(differences(run)):
        more = " (--json lists them all)" if len(found) > _SHOWN_DIFFERENCES else ""
        say(f"\nGraded otherwise by the source: {len(found)}{more}")
        print_table(
            ("case", "gold", "answer", "here", "source", "its grader"),
            (
                (d.case_id, d.gold, d.answer, d.outcome, d.source_outcome, " ".join(d.graders))
                for d in found[:_SHOWN_DIFFERENCES]
            ),
        )
    say()


def _remark(ledger: Ledger, run: ImportedRun, added: int) -> None:
    if not added:
        retracted = ", and is retracted" if ledger.run(run.id).retracted else ""
        note(f"run {run.id} was imported before{retracted}; nothing was added")
    if missing := run.planned - len(run):
        note(f"warning: run {run.id} is incomplete: no answer to {missing} of {run.planned} cases")
    if run.unmatched:
        note(f"warning: {run.unmatched} question(s) are not in {run.suite}, and lack its labels")
    if run.other_golds:
        note(f"warning: {run.other_golds} gold(s) differ from those of {run.suite}, which are used")
