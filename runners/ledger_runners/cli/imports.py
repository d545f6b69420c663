"""`import`."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from ledger.inner import counted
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
    prose,
    say,
)

if TYPE_CHECKING:
    from ledger import Ledger
    from ledger.inner import TrustGate
    from ledger_runners import Suite
    from ledger_runners.formats.importers.runs import ImportedRun

_SHOWN_DIFFERENCES = 20


class _Recorded(NamedTuple):
    """`changed` counts the cases of an earlier release's import that are now read otherwise."""

    run: ImportedRun
    run_id: str
    added: int
    changed: int = 0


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
    kind: opt.AnswerKind = None,
    unanswerable: opt.Unanswerable = None,
    certificate: Annotated[
        str | None, option("--certificate", "FILE", "Refuse the answers that it does not allow.")
    ] = None,
    any_version: Annotated[
        bool, typer.Option("--any-version", help="Use a certificate made for another version.")
    ] = False,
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
    from ledger_runners.formats.importers.runs import ImportOptions, read_runs

    labelled = None if suite is None else _labels(suite, kind, unanswerable, suite_name)
    options = ImportOptions(
        composer=composer,
        version=version,
        role=role,
        suite=labelled,
        suite_name=suite_name or (None if labelled else suite),
        refusal=refusal,
        file=opt.file_options(
            columns, skip_invalid, decimal, delimiter, encoding, sheet, kind, unanswerable
        ),
    )
    runs = []
    for file in files:
        found = read_runs(file, options)
        opt.note_skipped(found[0].problems.listed, found[0].problems.count)
        opt.note_assumed(found[0].file.notes, found[0].file.ignored_columns, file)
        runs += found
    gate = None if certificate is None else _gate(certificate, runs, any_version)
    with open_ledger(db, create=True) as ledger:
        _settle_spellings(ledger, runs, keep_as_given=composer is not None)
        # All are recorded before any is printed, so that a closed pipe loses none.
        recorded: list[_Recorded] = []
        for run in runs:
            recorded.append(_record(ledger, run, gate, recorded))
        reports = []
        for each in recorded:
            if as_json:
                reports.append(_as_json(ledger, each))
            else:
                _print(ledger, each)
            _remark(ledger, each)
        passed = all(
            len(each.run) == each.run.planned and not ledger.run(each.run_id).wrong
            for each in recorded
        )
    if as_json:
        print_json(reports)
    raise typer.Exit(0 if passed else 1)


def _labels(
    suite: str, kind: str | None, unanswerable: list[str] | None, suite_name: str | None
) -> Suite | None:
    """None for a bare word that is no file: it names the suite, as it does for `run`."""
    from ledger_runners.formats.suite import locate

    is_word = re.fullmatch(r"\w[\w -]*", suite)
    if suite_name is None and is_word and not os.path.exists(locate(suite)):
        note(f"warning: no file or bundled suite is called {suite}, so it lends no labels")
        return None
    return opt.read_cases(suite, opt.file_options(kind=kind, unanswerable=unanswerable))


def _gate(path: str, runs: list[ImportedRun], any_version: bool) -> TrustGate:
    from ledger import Certificate

    certificate = Certificate.load(path)
    if not any_version:
        for run in runs:
            certificate.check_composer(run.composer, run.version)
    return certificate.gate


def _settle_spellings(ledger: Ledger, runs: list[ImportedRun], *, keep_as_given: bool) -> None:
    """A name that differs from a known one only in case or Unicode form is that composer."""
    from ledger_runners.formats.importers.runs import spelling_key

    names = {each.composer for each in ledger.composers()}
    known = {spelling_key(name): name for name in sorted(names)}
    for run in runs:
        usual = known.setdefault(spelling_key(run.composer), run.composer)
        if run.composer in names or run.composer == usual:
            continue
        if keep_as_given:
            note(f"warning: {run.composer!a} is a new composer, though {usual!a} is spelt like it")
        else:
            note(f"note: {run.composer!a} is taken for the composer {usual!a}")
            run.composer = usual


def _record(
    ledger: Ledger, run: ImportedRun, gate: TrustGate | None, done: list[_Recorded]
) -> _Recorded:
    from ledger import NotFound
    from ledger_runners.formats.importers.earlier import earlier_import
    from ledger_runners.formats.importers.recording import record_imported, run_id_of

    run_id = run_id_of(run, gate)
    try:
        ledger.run(run_id)
    except NotFound:
        taken = {each.run_id for each in done if each.run.file is run.file}
        if gate is None and (earlier := earlier_import(ledger, run, taken)):
            return _Recorded(run, earlier.run_id, 0, earlier.changed)
    with progress(run.composer) as advance:
        return _Recorded(run, run_id, record_imported(ledger, run, advance, gate))


def _as_json(ledger: Ledger, recorded: _Recorded) -> dict[str, Any]:
    from ledger_runners.cli.reports import print_warnings, report_json
    from ledger_runners.formats.importers.recording import differences

    run = recorded.run
    print_warnings(ledger, recorded.run_id)
    return {
        **report_json(ledger, recorded.run_id),
        "format": run.format,
        "epoch": run.epoch,
        "added": recorded.added,
        "missing": run.planned - len(run),
        "differences": list(differences(run)),
        "rules": dict(run.rules.most_common()),
        "notes": run.file.notes,
        "ignored_columns": run.file.ignored_columns,
    }


def _print(ledger: Ledger, recorded: _Recorded) -> None:
    from ledger_runners.cli.reports import print_report
    from ledger_runners.formats.importers.recording import differences

    print_report(ledger, recorded.run_id)
    if rules := recorded.run.rules.most_common():
        say()
        prose(f"Outputs read by each rule: {', '.join(f'{n:,} {rule}' for rule, n in rules)}.")
    if found := list(differences(recorded.run)):
        more = " (--json lists them all)" if len(found) > _SHOWN_DIFFERENCES else ""
        say(f"\nGraded otherwise by the source: {len(found)}{more}")
        print_table(
            ("case", "gold", "answer", "rule", "here", "source", "its grader"),
            (
                (
                    d.case_id,
                    d.gold,
                    d.answer,
                    d.rule,
                    d.outcome,
                    d.source_outcome,
                    " ".join(d.graders),
                )
                for d in found[:_SHOWN_DIFFERENCES]
            ),
        )
    say()


def _remark(ledger: Ledger, recorded: _Recorded) -> None:
    run, run_id = recorded.run, recorded.run_id
    if len(run) and not recorded.added:
        retracted = ", and is retracted" if ledger.run(run_id).retracted else ""
        note(f"run {run_id} was imported before{retracted}; nothing was added")
    if recorded.changed:
        note(
            f"warning: an earlier release read {counted(recorded.changed, 'case')} of that run "
            f"otherwise. To record the file afresh, run `cue-ledger retract {run_id} --by NAME "
            "--reason TEXT` and import it again"
        )
    elif missing := run.planned - len(run):
        note(f"warning: run {run_id} is incomplete: no answer to {missing} of {run.planned} cases")
    if run.unmatched:
        note(f"warning: {run.suite} has no labels for {counted(run.unmatched, 'question')}")
    if run.other_golds:
        note(f"warning: {run.suite} overrules {counted(run.other_golds, 'gold')} of the file")
