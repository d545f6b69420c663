"""`cue-ledger run`."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ledger_runners.cli import file_options as opt
from ledger_runners.cli import model_options as models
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
from ledger_runners.cli.defaults import is_project_default
from ledger_runners.cli.help import Command
from ledger_runners.lanes import has_workers

if TYPE_CHECKING:
    from ledger import Ledger
    from ledger_runners.lanes.config import LaneConfig
    from ledger_runners.lanes.recording import Recorder

_INTERRUPTED = 130
# A process of its own, so that a composer that kills its process costs one case, not the run.
DEFAULT_WORKERS = 1 if has_workers() else None
# A flag overrules its rival's default from pyproject.toml.
_RIVALS = (("composer", "model"), ("trust", "certificate"), ("workers", "dask"))
# Defaults that mean nothing, and are left out, without the option that they follow.
_FOLLOWERS = {
    "model": models.SETTINGS,
    "trust": ("trust_by", "margin"),
    "certificate": ("any_version",),
}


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
    context: typer.Context,
    file: Annotated[str, argument("FILE", opt.CASE_FILE)],
    composer: Annotated[
        str | None,
        option(
            "--composer",
            "NAME",
            "module:function, or reader (the default), accumulation, multiplicative, chain or "
            "surface.",
        ),
    ] = None,
    version: Annotated[
        str | None, option("--composer-version", "V", "Default: a hash of its source.")
    ] = None,
    model: models.Model = None,
    base_url: models.BaseUrl = None,
    prompt: models.Prompt = None,
    samples: models.Samples = None,
    temperature: models.Temperature = None,
    max_tokens: models.MaxTokens = None,
    retries: models.Retries = None,
    refusal: Annotated[
        str | None, option("--refusal", "REGEX", "A reply in text that matches is a refusal.")
    ] = None,
    suite: Annotated[str | None, option("--suite", "NAME", "Default: the file's name.")] = None,
    role: Annotated[
        str | None,
        option(
            "--role", "ROLE", "probe, practice or heldout. Default: probe if rows are labelled."
        ),
    ] = None,
    limit: Annotated[int | None, option("--limit", "N", "Run only the first N cases.")] = None,
    trust: Annotated[
        float | None, option("--trust", "θ", "Refuse where a pattern's floor is below θ.")
    ] = None,
    trust_by: TrustBy = None,
    margin: Margin = None,
    certificate: Annotated[
        str | None, option("--certificate", "FILE", "Refuse what this certificate does not allow.")
    ] = None,
    any_version: Annotated[
        bool, typer.Option("--any-version", help="Use a certificate that is for another version.")
    ] = False,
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
    kind: opt.AnswerKind = None,
    unanswerable: opt.Unanswerable = None,
    columns: opt.Map = None,
    skip_invalid: opt.SkipInvalid = False,
    decimal: opt.DecimalMark = None,
    delimiter: opt.Delimiter = None,
    encoding: opt.Encoding = None,
    sheet: opt.Sheet = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Put a suite to a composer or a model, and record the run.

    Exits 1 if any answer is wrong, or for a watched composer if more are than its risk allows.
    An outage exits 2, and --resume then finishes the run.
    """
    from ledger_runners.cli.reports import show_report
    from ledger_runners.lanes.recording import Recorder

    config = _lane_config(context)
    options = opt.file_options(
        columns, skip_invalid, decimal, delimiter, encoding, sheet, kind, unanswerable
    )
    cases = opt.read_cases(file, options)
    with ExitStack() as stack:
        with stdout_kept_clean(), closing(Recorder(cases, config, suite, role, file)) as recorder:
            ledger = stack.enter_context(open_ledger(db, create=resume is None))
            run_id = _record(recorder, ledger, resume)
        if recorder.is_cold:
            note(
                f"warning: version {recorder.work.version} of {recorder.work.composer} has no "
                "evidence, so the gate trusts nothing; first run it on practice cases, without "
                "--trust"
            )
        models.advise(config.composer, ledger, run_id)
        passed = show_report(ledger, run_id, as_json)
    raise typer.Exit(0 if passed else 1)


def _lane_config(context: typer.Context) -> "LaneConfig":
    """Each setting of a LaneConfig, and of a model, is the parameter of `run` with its name."""
    from ledger import InvalidInput
    from ledger_runners.lanes.config import LaneConfig

    given = {name: value for name, value in context.params.items() if value is not None}
    from_project = {name for name in given if is_project_default(context, name)}
    for one, other in _RIVALS:
        if one in given and other in given and (one in from_project) != (other in from_project):
            del given[one if one in from_project else other]
    for leader, followers in _FOLLOWERS.items():
        if leader not in given:
            for name in from_project.intersection(followers):
                del given[name]
    if "model" in given and "composer" in given:
        raise InvalidInput("give --composer or --model, not both")
    if model := models.model_from(given):
        given["composer"] = model
    if "dask" not in given:
        given.setdefault("workers", DEFAULT_WORKERS)
    return LaneConfig(
        **{each.name: given[each.name] for each in fields(LaneConfig) if each.name in given}
    )


def _record(recorder: "Recorder", ledger: "Ledger", resume: str | None) -> str:
    try:
        with progress(f"{recorder.work.composer} on {recorder.work.suite}") as tick:
            run_id = recorder.record(ledger, resume == "" or resume, tick)
    except BaseException as error:
        if recorder.run_id:
            note(
                f"run {recorder.run_id} is incomplete, with {recorder.saved:,} of "
                f"{recorder.total:,} cases recorded; the same command with --resume finishes it"
            )
        if isinstance(error, KeyboardInterrupt):
            raise typer.Exit(_INTERRUPTED) from None
        raise
    ledger.catch_up()  # so that the next command need not fold the run again
    return run_id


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
