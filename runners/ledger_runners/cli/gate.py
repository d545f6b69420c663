"""`gate` and `baseline`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    RunName,
    note,
    open_ledger,
    print_json,
    print_table,
    say,
    short,
)

if TYPE_CHECKING:
    from ledger import Baseline, Ledger


def register(app: typer.Typer) -> None:
    app.command()(gate)
    group = typer.Typer(help="Pin, list and export baselines.", no_args_is_help=True)
    group.command()(pin)
    group.command("list")(list_baselines)
    group.command()(export)
    app.add_typer(group, name="baseline")


def gate(
    target: Annotated[
        str, typer.Argument(metavar="[RUN|FILE]", help="A run, or with --composer a case file.")
    ] = "latest",
    baseline: Annotated[
        str | None,
        typer.Option(
            metavar="RUN|FILE", help="Default: the run pinned for its composer and suite."
        ),
    ] = None,
    composer: Annotated[
        str | None,
        typer.Option(help="Run FILE now with this composer, with no database and no record."),
    ] = None,
    errata: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Corrections for a run with no database.")
    ] = None,
    min_correct: Annotated[int, typer.Option(min=0, help="Fail with fewer correct answers.")] = 0,
    no_new_wrongs: Annotated[
        bool, typer.Option("--no-new-wrongs", help="Let through the baseline's own wrongs.")
    ] = False,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    markdown: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a summary.")] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Fail if a run is worse than its baseline."""
    from ledger import InvalidInput
    from ledger_runners.files.output import text_output
    from ledger_runners.gating import summaries

    against = _run_or_file(baseline, must_be_file=composer is not None)
    if errata and not composer:
        raise InvalidInput("--errata goes with --composer; for a ledger use `correct errata FILE`")
    with open_ledger(":memory:" if composer else db) as ledger:
        run = ledger.run(_run_now(ledger, target, composer, errata) if composer else target)
        result = ledger.gate(
            run.run_id, baseline=against, min_correct=min_correct, no_new_wrongs=no_new_wrongs
        )
        report, warnings = ledger.report(run.run_id, details=False), ledger.warnings(run.run_id)
    for path, write in ((junit, summaries.junit), (markdown, summaries.markdown)):
        if path:
            with text_output(path) as file:
                file.write(write(run, report, result))
    if as_json:
        print_json({"run_id": run.run_id, **vars(result), "metrics": report.metrics})
    else:
        print_table(
            ["check", "result", "detail", "cases"],
            [
                (c.name, "ok" if c.passed else "FAILED", c.detail, summaries.cases_of(c, 5))
                for c in result.checks
            ],
        )
        verdict = "PASSED" if result.passed else "FAILED"
        say(f"\n{verdict}: {run.composer} on {run.suite}, with {run.corrections} correction(s)")
    for warning in (*result.warnings, *warnings):
        note(f"warning: {warning}")
    raise typer.Exit(0 if result.passed else 1)


def pin(
    run: RunName,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who is doing this.")] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Make a run the baseline for its composer and suite."""
    with open_ledger(db) as ledger:
        pinned = ledger.run(ledger.pin_baseline(run, by=by))
    if as_json:
        return print_json(pinned)
    say(f"Run {pinned.run_id} is the baseline for {pinned.composer} on {pinned.suite}.")


def list_baselines(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List the baselines in force."""
    with open_ledger(db) as ledger:
        found = ledger.baselines()
    if as_json:
        return print_json(found)
    print_table(
        ["composer", "suite", "run", "version", "correct", "refused", "wrong"],
        [
            (r.composer, r.suite, r.run_id[:12], short(r.version), r.correct, r.refused, r.wrong)
            for r in found
        ],
    )


def export(
    run: RunName,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: stdout.")] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Save a run as a baseline file, to gate against with no database."""
    from ledger_runners.files.output import text_output
    from ledger_runners.gating.baseline_files import baseline_text

    with open_ledger(db) as ledger:
        text = baseline_text(ledger.baseline(run))
    with text_output(output or "-") as file:
        file.write(text)


def _run_or_file(baseline: str | None, *, must_be_file: bool) -> str | Baseline | None:
    from ledger import InvalidInput
    from ledger_runners.gating.baseline_files import read_baseline

    if baseline and (must_be_file or baseline.endswith(".json") or Path(baseline).is_file()):
        return read_baseline(Path(baseline))
    if must_be_file:
        raise InvalidInput("with --composer there is no database, so give --baseline FILE")
    return baseline


def _run_now(ledger: Ledger, file: str, composer: str, errata: Path | None) -> str:
    from ledger_runners import record_run
    from ledger_runners.cli.corrections import corrections_in

    if errata:
        ledger.apply_corrections(corrections_in(errata, None), by=errata.name)
    return record_run(ledger, file, config={"composer": composer})
