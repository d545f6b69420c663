"""`cue-ledger run`."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from typing import Annotated, Any

import typer

from ledger_runners.cli import file_options as opt
from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    Margin,
    TrustBy,
    argument,
    note,
    open_ledger,
    option,
    progress,
)
from ledger_runners.cli.help import Command

_INTERRUPTED = 130
# A process of its own, so that a composer that kills its process costs one case, not the run.
DEFAULT_WORKERS = 1 if os.name == "posix" else None


class _OptionalRunId(Command):
    """Typer has no option whose value may be left out, so a bare `--resume` gets an empty one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--resume" in args:
            from ledger_runners.formats.suite import locate

            at = args.index("--resume")
            following = (*args, "-")[at + 1]
            if following.startswith("-") or os.path.exists(locate(following)):
                args = [*args[:at], "--resume=", *args[at + 1 :]]
        return super().parse_args(ctx, args)


def run(
    file: Annotated[str, argument("FILE", opt.CASE_FILE)],
    composer: Annotated[
        str,
        option(
            "--composer",
            "NAME",
            "module:function, or reader, accumulation, multiplicative, chain or surface.",
        ),
    ] = "reader",
    version: Annotated[
        str | None, option("--composer-version", "V", "Default: a hash of its source.")
    ] = None,
    suite: Annotated[str | None, option("--suite", "NAME", "Default: the file's name.")] = None,
    role: Annotated[
        str | None,
        option(
            "--role", "ROLE", "probe, practice or heldout. Default: probe if rows are labelled."
        ),
    ] = None,
    trust: Annotated[
        float | None, option("--trust", "θ", "Refuse where a pattern's floor is below θ.")
    ] = None,
    trust_by: TrustBy = None,
    margin: Margin = None,
    workers: Annotated[
        int | None, option("--workers", "N", "Processes. Default: 1. With 0, a debugger works.")
    ] = None,
    threads: Annotated[
        int | None, option("--threads", "N", "Calls at once in each. Default: 1, or 16 if async.")
    ] = None,
    timeout: Annotated[
        float | None, option("--timeout", "SECONDS", "Stop a case that takes longer. It is wrong.")
    ] = None,
    dask: Annotated[str | None, option("--dask", "ADDRESS", "Run on this Dask cluster.")] = None,
    resume: Annotated[
        str | None, option("--resume", "[RUN]", "Do only what an unfinished run is missing.")
    ] = None,
    columns: opt.Map = None,
    skip_invalid: opt.SkipInvalid = False,
    decimal: opt.DecimalMark = None,
    delimiter: opt.Delimiter = None,
    encoding: opt.Encoding = None,
    sheet: opt.Sheet = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Put a suite to a composer, and record the run.

    Exits 1 if any answer is wrong.
    """
    from ledger_runners.cli.reports import show_report
    from ledger_runners.lanes.config import as_config
    from ledger_runners.lanes.recording import Recorder

    if workers is None and dask is None:
        workers = DEFAULT_WORKERS
    settings = {"composer": composer, "version": version, "trust": trust, "trust_by": trust_by}
    limits = {"margin": margin, "workers": workers, "threads": threads, "timeout": timeout}
    given = (settings | limits | {"dask": dask}).items()
    config = as_config({name: value for name, value in given if value is not None})
    options = opt.file_options(columns, skip_invalid, decimal, delimiter, encoding, sheet)
    cases = opt.read_cases(file, options)
    with ExitStack() as stack:
        with stdout_kept_clean(), closing(Recorder(cases, config, suite, role, file)) as recorder:
            ledger = stack.enter_context(open_ledger(db, create=resume is None))
            try:
                with progress(f"{composer} on {recorder.work.suite}") as tick:
                    run_id = recorder.record(ledger, resume == "" or resume, tick)
            except BaseException as error:
                if recorder.run_id:
                    note(f"run {recorder.run_id} stopped; the same command with --resume goes on")
                if isinstance(error, KeyboardInterrupt):
                    raise typer.Exit(_INTERRUPTED) from None
                raise
        if recorder.is_cold:
            note(
                f"warning: version {recorder.work.version} of {composer} has no evidence, so the "
                "gate trusts nothing; first run it on practice cases, without --trust"
            )
        passed = show_report(ledger, run_id, as_json)
    raise typer.Exit(0 if passed else 1)


@contextmanager
def stdout_kept_clean() -> Iterator[None]:
    """What a composer prints goes to stderr, even from C or from a child process."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)


def register(app: typer.Typer) -> None:
    app.command(cls=_OptionalRunId)(run)
