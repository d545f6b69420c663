"""`import`."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ledger_runners.cli import file_options as opt
from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    argument,
    note,
    open_ledger,
    option,
    print_json,
    print_table,
    progress,
    say,
)
from ledger_runners.wording import counted

if TYPE_CHECKING:
    from ledger import Ledger
    from ledger_runners import Suite
    from ledger_runners.formats.importers.runs import ImportedRun

_SHOWN_DIFFERENCES = 20


def register(app: typer.Typer) -> None:
    app.command("import")(import_logs)


def import_logs(
    files: Annotated[
        list[str], argument("FILE...", "Logs of Inspect AI or lm-eval, or tables; - for stdin.")
    ],
    composer: Annotated[
        str | None, option("--composer", "NAME", "Default: the model, or the file's name.")
    ] = None,
    version: Annotated[
        str | None, option("--composer-version", "V", "Default: from the log, or `imported`.")
    ] = None,
    refusal: Annotated[
        str | None, option("--refusal", "REGEX", "Outputs that hold this are refusals.")
    ] = None,
    suite: Annotated[
        str | None,
        option("--suite", "FILE|NAME", "Take labels and golds from this suite, or only name one."),
    ] = None,
    suite_name: Annotated[
        str | None, option("--suite-name", "NAME", "Default: the task, or the file's name.")
    ] = None,
    role: Annotated[str | None, option("--role", "ROLE", "probe, practice or heldout.")] = None,
    columns: opt.Map = None,
    skip_invalid: opt.SkipInvalid = False,
    decimal: opt.DecimalMark = None,
    delimiter: opt.Delimiter = None,
    encoding: opt.Encoding = None,
    sheet: opt.Sheet = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Record and regrade the answers in another harness's log.

    Exits 1 if any answer is wrong, or a run lacks some of its cases.
    """
    from ledger_runners.formats.importers.recording import record_imported
    from ledger_runners.formats.importers.runs import ImportOptions, read_runs

    labelled = None if suite is None else _labels(suite, may_be_a_name=suite_name is None)
    options = ImportOptions(
        composer=composer,
        version=version,
        role=role,
        suite=labelled,
        suite_name=suite_name or (None if labelled else suite),
        refusal=refusal,
        file=opt.file_options(columns, skip_invalid, decimal, delimiter, encoding, sheet),
    )
    runs = []
    for file in files:
        found = read_runs(file, options)
        opt.note_skipped(found[0].problems.listed, found[0].problems.count)
        runs += found
    with open_ledger(db, create=True) as ledger:
        # All are recorded before any is printed, so that a closed pipe loses none.
        recorded = []
        for run in runs:
            with progress(run.composer) as advance:
                recorded.append((run, record_imported(ledger, run, advance)))
        reports = []
        for run, added in recorded:
            if as_json:
                reports.append(_as_json(ledger, run, added))
            else:
                _print(ledger, run)
            _remark(ledger, run, added)
        passed = all(len(run) == run.planned and not ledger.run(run.id).wrong for run in runs)
    if as_json:
        print_json(reports)
    raise typer.Exit(0 if passed else 1)


def _labels(suite: str, *, may_be_a_name: bool) -> Suite | None:
    """None for a bare word that is no file: it names the suite, as it does for `run`."""
    from ledger_runners.formats.suite import locate, read_suite

    if may_be_a_name and re.fullmatch(r"\w[\w -]*", suite) and not os.path.exists(locate(suite)):
        note(f"warning: no file or bundled suite is called {suite}, so it lends no labels")
        return None
    return read_suite(suite)


def _as_json(ledger: Ledger, run: ImportedRun, added: int) -> dict[str, Any]:
    from ledger_runners.cli.reports import print_warnings, report_json
    from ledger_runners.formats.importers.recording import differences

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
    from ledger_runners.formats.importers.recording import differences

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
        note(f"warning: {run.suite} has no labels for {counted(run.unmatched, 'question')}")
    if run.other_golds:
        note(f"warning: {run.suite} overrules {counted(run.other_golds, 'gold')} of the file")
