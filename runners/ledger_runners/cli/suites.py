"""`suite check` and `fetch`."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from ledger.inner import counted, some_of
from ledger_runners.cli import file_options as opt
from ledger_runners.cli.common import (
    Json,
    argument,
    note,
    option,
    print_json,
    print_table,
    progress,
    prose,
    say,
)
from ledger_runners.cli.drafts import draft

if TYPE_CHECKING:
    from ledger_runners.formats.checks import SuiteCheck

_SHOWN_OF_A_KIND = 10
_SHOWN_IDS = 4


def register(app: typer.Typer) -> None:
    suite = typer.Typer(help="Check a case file, or draft one from a run.", no_args_is_help=True)
    suite.command()(check)
    suite.command()(draft)
    app.add_typer(suite, name="suite")
    app.command()(fetch)


def check(
    file: Annotated[str, argument("FILE", opt.CASE_FILE)],
    against: Annotated[
        list[str] | None, option("--against", "FILE", "A suite it must not overlap. Repeatable.")
    ] = None,
    min_templates: Annotated[
        int, option("--min-templates", "N", "The confuser templates a category needs.", min=1)
    ] = 8,
    kind: opt.AnswerKind = None,
    unanswerable: opt.Unanswerable = None,
    columns: opt.Map = None,
    skip_invalid: opt.SkipInvalid = False,
    decimal: opt.DecimalMark = None,
    delimiter: opt.Delimiter = None,
    encoding: opt.Encoding = None,
    sheet: opt.Sheet = None,
    as_json: Json = False,
) -> None:
    """Report broken pairs, thin categories, repeats, drafts and overlap."""
    from ledger_runners.formats import read_suite
    from ledger_runners.formats.checks import check_suite

    options = opt.file_options(
        columns, skip_invalid, decimal, delimiter, encoding, sheet, kind, unanswerable
    )
    suite = opt.read_cases(file, options)
    opt.note_assumed([], suite.ignored_columns, file)
    shared = opt.file_options(kind=kind, unanswerable=unanswerable)
    result = check_suite(suite, (read_suite(each, shared) for each in against or ()), min_templates)
    if as_json:
        print_json(result)
    else:
        _print_check(result)
    raise typer.Exit(0 if result.passed else 1)


def _print_check(result: SuiteCheck) -> None:
    sizes = {"case": result.cases, "template": result.templates, "pair": result.pairs}
    say(f"{result.suite} ({result.role}): {', '.join(counted(n, of) for of, n in sizes.items())}")
    counts: Counter[str] = Counter()
    rows = []
    for finding in result.findings:
        counts[finding.kind] += 1
        if counts[finding.kind] <= _SHOWN_OF_A_KIND:
            rows.append((finding.kind, finding.message, some_of(finding.case_ids, _SHOWN_IDS)))
    if not rows:
        say("No findings.")
        return
    print_table(("finding", "what", "cases"), rows)
    hidden = " --json lists them all." if len(rows) < len(result.findings) else ""
    prose(f"Findings: {', '.join(f'{count} {kind}' for kind, count in counts.items())}.{hidden}")


def fetch(
    name: Annotated[str, argument("NAME", "gsm8k-train, gsm8k-test or svamp.")],
    output: Annotated[str, option("--output -o", "PATH", "A file, or a folder.")] = ".",
    base_url: Annotated[
        str | None,
        option(
            "--base-url",
            "URL",
            "A mirror of raw.githubusercontent.com.",
            envvar="CUE_LEDGER_FETCH_URL",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Download a public case file, and verify its checksum."""
    from ledger_runners.formats import fetch as public

    with progress(name) as advance:
        got = public.fetch(name, output, public.ORIGIN if base_url is None else base_url, advance)
    if as_json:
        print_json({"name": name, **got._asdict(), "path": str(got.path)})
    else:
        note(f"{'Downloaded' if got.downloaded else 'Already here'}, checksum right: {got.credit}")
        say(got.path)
