"""`gate` and `baseline`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Annotated

import typer

from ledger.inner import some_of
from ledger_runners.cli import file_options as opt
from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    OnlyComposer,
    Output,
    RunName,
    argument,
    note,
    open_ledger,
    option,
    print_json,
    print_table,
    refuse_to_overwrite_database,
    say,
    short,
)
from ledger_runners.cli.defaults import is_project_default
from ledger_runners.cli.run import DEFAULT_WORKERS, stdout_kept_clean

if TYPE_CHECKING:
    from ledger import Baseline, GateResult, Ledger, Run
    from ledger_runners import FileOptions

# These say how to run a case file, and mean nothing for a run that is already recorded.
_FOR_CASE_FILES = (
    *("errata", "columns", "skip_invalid", "decimal", "delimiter"),
    *("encoding", "sheet", "kind", "unanswerable"),
)


def register(app: typer.Typer) -> None:
    app.command()(gate)
    group = typer.Typer(help="Pin, list and export baselines.", no_args_is_help=True)
    group.command()(pin)
    group.command("list")(list_baselines)
    group.command()(export)
    app.add_typer(group, name="baseline")


def gate(
    context: typer.Context,
    target: Annotated[
        str, argument("[RUN|FILE]", "A run, by default the latest; with --composer, a case file.")
    ] = "latest",
    baseline: Annotated[
        str | None,
        option("--baseline", "RUN|FILE", "Default: the run pinned for its composer and suite."),
    ] = None,
    min_correct: Annotated[
        int, option("--min-correct", "N", "Fail with fewer correct answers.", min=0)
    ] = 0,
    no_new_wrongs: Annotated[
        bool, typer.Option("--no-new-wrongs", help="Let through the baseline's own wrongs.")
    ] = False,
    max_wrong_rate: Annotated[
        float | None,
        option("--max-wrong-rate", "R", "Let through wrongs up to this share of the answers."),
    ] = None,
    not_worse: Annotated[
        bool, typer.Option("--not-worse", help="Fail only on a significant loss.")
    ] = False,
    junit: Annotated[str | None, option("--junit", "FILE", "Write JUnit XML.")] = None,
    markdown: Annotated[str | None, option("--markdown", "FILE", "Write a summary.")] = None,
    composer: Annotated[
        str | None, option("--composer", "NAME", "Run FILE now, with no database and no record.")
    ] = None,
    errata: Annotated[str | None, option("--errata", "FILE", "Corrections for that run.")] = None,
    columns: opt.Map = None,
    skip_invalid: opt.SkipInvalid = False,
    decimal: opt.DecimalMark = None,
    delimiter: opt.Delimiter = None,
    encoding: opt.Encoding = None,
    sheet: opt.Sheet = None,
    kind: opt.AnswerKind = None,
    unanswerable: opt.Unanswerable = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Fail if a run is worse than its baseline."""
    from ledger import InvalidInput
    from ledger_runners import gate_as_junit, gate_as_markdown
    from ledger_runners.formats.output import text_output

    composer = _composer_to_run(context, target)
    if as_json and "-" in (junit, markdown):
        raise InvalidInput("--json needs stdout, so give --junit and --markdown a file")
    refuse_to_overwrite_database(db, junit, markdown)
    if composer and not baseline and (max_wrong_rate is None or no_new_wrongs or not_worse):
        raise InvalidInput("with --composer there is no database, so give --baseline FILE")
    against = _run_or_file(baseline, must_be_file=composer is not None)
    with open_ledger(":memory:" if composer else db) as ledger:
        if composer:
            options = opt.file_options(
                columns, skip_invalid, decimal, delimiter, encoding, sheet, kind, unanswerable
            )
            target = _run_now(ledger, target, options, composer, errata)
        run = ledger.run(target)
        result = ledger.gate(
            run.run_id,
            baseline=against,
            min_correct=min_correct,
            no_new_wrongs=no_new_wrongs,
            max_wrong_rate=max_wrong_rate,
            not_worse=not_worse,
        )
        report, warnings = ledger.report(run.run_id, details=False), ledger.warnings(run.run_id)
        for path, write in ((junit, gate_as_junit), (markdown, gate_as_markdown)):
            if path:
                with text_output(path) as file:
                    file.write(write(ledger, run.run_id, result))
    if as_json:
        print_json({"run_id": run.run_id, **vars(result), "metrics": report.metrics})
    elif "-" not in (junit, markdown):
        _print_result(run, result)
    for warning in (*result.warnings, *warnings):
        note(f"warning: {warning}")
    raise typer.Exit(0 if result.passed else 1)


def pin(
    run: RunName,
    by: Annotated[str | None, option("--by", "NAME", "Who is doing this.")] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Make a run the baseline for its composer and suite."""
    with open_ledger(db) as ledger:
        pinned = ledger.run(ledger.pin_baseline(run, by=by))
    if as_json:
        return print_json(pinned)
    say(f"Run {pinned.run_id} is the baseline for {pinned.composer} on {pinned.suite}.")


def list_baselines(
    composer: OnlyComposer = None, db: Db = DEFAULT_DB, as_json: Json = False
) -> None:
    """List the baselines in force."""
    with open_ledger(db) as ledger:
        found = ledger.baselines(composer=composer)
    if as_json:
        return print_json(found)
    if not found:
        return note("No baselines. Pin one with: cue-ledger baseline pin RUN")
    print_table(
        ["composer", "suite", "run", "version", "correct", "refused", "wrong"],
        [
            (r.composer, r.suite, r.run_id[:12], short(r.version), r.correct, r.refused, r.wrong)
            for r in found
        ],
    )


def export(run: RunName, output: Output = "-", db: Db = DEFAULT_DB) -> None:
    """Save a run as a file, to gate against with no database."""
    from ledger_runners import write_baseline

    refuse_to_overwrite_database(db, output)
    with open_ledger(db) as ledger:
        write_baseline(ledger.baseline(run), output)


def _print_result(run: Run, result: GateResult) -> None:
    from ledger.inner import amendments

    print_table(
        ["check", "result", "detail", "cases"],
        [
            (check.name, "ok" if check.passed else "FAILED", check.detail, some_of(check.cases, 5))
            for check in result.checks
        ],
    )
    verdict = "PASSED" if result.passed else "FAILED"
    amended = amendments(run.corrections, run.excluded) or "0 corrections"
    say(f"\n{verdict}: {run.composer} on {run.suite}, with {amended}")


def _composer_to_run(context: typer.Context, target: str) -> str | None:
    """None if the target is a recorded run. The project's defaults never make it a case file."""
    from ledger import InvalidInput

    composer: str | None = context.params["composer"]
    if composer and (_is_case_file(target) or not is_project_default(context, "composer")):
        return composer
    typed = [
        name
        for name in _FOR_CASE_FILES
        if context.params[name] and not is_project_default(context, name)
    ]
    if "errata" in typed:
        raise InvalidInput("--errata goes with --composer; for a ledger use `correct errata FILE`")
    if typed or _is_case_file(target):
        raise InvalidInput("to gate a case file, give --composer NAME and --baseline FILE")
    return None


def _is_case_file(target: str) -> bool:
    return bool(os.path.splitext(target)[1]) and os.path.isfile(target)


def _run_or_file(baseline: str | None, *, must_be_file: bool) -> str | Baseline | None:
    from ledger_runners import read_baseline

    if baseline and (must_be_file or baseline.endswith(".json") or os.path.isfile(baseline)):
        return read_baseline(baseline)
    return baseline


def _run_now(
    ledger: Ledger, file: str, options: FileOptions, composer: str, errata: str | None
) -> str:
    from ledger_runners import read_errata, record_run

    cases = opt.read_cases(file, options)
    if errata:
        ledger.apply_corrections(read_errata(errata), by="errata")
    with stdout_kept_clean():
        return record_run(ledger, cases, config={"composer": composer, "workers": DEFAULT_WORKERS})
