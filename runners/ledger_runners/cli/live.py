"""`answer`, `label`, `watch` and `drift`: a composer that serves real traffic."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ledger.inner import counted
from ledger_runners.cli import file_options as opt
from ledger_runners.cli.common import (
    DEFAULT_DB,
    Actor,
    Db,
    Json,
    OnlyComposer,
    Output,
    argument,
    note,
    open_ledger,
    option,
    print_json,
    prose,
    refuse_to_overwrite_database,
    say,
)

if TYPE_CHECKING:
    from ledger import Drift, Ledger

Composer = Annotated[str, option("--composer", "NAME", "Whose answers.")]
Someone = Annotated[str | None, option("--by", "NAME", "Who is doing this.")]


def register(app: typer.Typer) -> None:
    app.command(context_settings={"ignore_unknown_options": True})(answer)  # for an answer like -5
    for command in (label, watch, drift):
        app.command()(command)


def answer(
    question: Annotated[str, argument("QUESTION", "What was asked.")],
    answer_id: Annotated[str, option("--id", "ID", "Your name for this answer.")],
    composer: Composer,
    version: Annotated[str, option("--composer-version", "V", "The version that answered.")],
    given: Annotated[str | None, argument("[ANSWER]", "Leave it out for a refusal.")] = None,
    kind: Annotated[str, option("--kind", "number|label|text", "The kind of answer.")] = "number",
    confidence: Annotated[float | None, option("--confidence", "C", "Higher is surer.")] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Record an answer that was served with no gold at hand."""
    from ledger import Attempt

    names: dict[str, Any] = {"composer": composer, "version": version, "kind": kind}
    attempt = Attempt(given, confidence=confidence)
    with open_ledger(db, create=True) as ledger:
        receipt = ledger.record_answer(question, attempt, id=answer_id, **names)
    if as_json:
        return print_json(receipt._asdict())
    say(f"Answer {answer_id} is recorded at position {receipt.position:,}.")


def label(
    file: Annotated[
        str | None, argument("[FILE]", "A table with the columns id and gold, or - for stdin.")
    ] = None,
    count: Annotated[
        int | None, option("--next", "N", "Write a random sample of pending answers, as CSV.")
    ] = None,
    answer_id: Annotated[str | None, option("--id", "ID", "One answer to label.")] = None,
    gold: Annotated[
        list[str] | None, option("--gold", "GOLD", "Its gold. Repeat it if several are right.")
    ] = None,
    unanswerable: Annotated[
        bool, typer.Option("--unanswerable", help="Its question cannot be answered.")
    ] = False,
    by: Someone = None,
    composer: OnlyComposer = None,
    output: Output = "-",
    columns: opt.Map = None,
    decimal: opt.DecimalMark = None,
    delimiter: opt.Delimiter = None,
    encoding: opt.Encoding = None,
    sheet: opt.Sheet = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Give served answers their golds, or hand out the next ones to label.

    `label --next 50 -o todo.csv` writes a sample. Fill in its gold column, and hand it back with
    `label todo.csv --by NAME`. Rows left blank stay pending.
    """
    from ledger import InvalidInput
    from ledger_runners.formats.label_files import read_labels

    if [file, count, answer_id].count(None) != 2:
        raise InvalidInput("give one of FILE, --next N, or --id ID with --gold")
    if count is not None:
        return _hand_out(db, count, composer, output, as_json)
    if by is None:
        raise InvalidInput("give --by NAME: the ledger keeps who labelled what")
    if answer_id is not None:
        with open_ledger(db) as ledger:
            new = ledger.label(answer_id, gold, by=by, degenerate=unanswerable)
            return _report(ledger, int(new), 1, 0, as_json)
    options = opt.file_options(columns, False, decimal, delimiter, encoding, sheet)
    labels = read_labels(file or "", options)
    with open_ledger(db) as ledger:
        applied = ledger.label_answers(labels.golds, by=by, degenerate=labels.unanswerable)
        asked = len(labels.golds) + len(labels.unanswerable)
        _report(ledger, applied, asked, labels.blank, as_json)


def watch(
    composer: Composer,
    risk: Annotated[float, option("--risk", "R", "The highest wrong rate, such as 0.05.")],
    by: Actor,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Hold a composer's served answers to a risk."""
    with open_ledger(db, create=True) as ledger:
        ledger.watch(composer=composer, risk=risk, by=by)
        found = ledger.drift(composer=composer)
    if as_json:
        return print_json(_as_json(found))
    _print_drift(found)


def drift(
    composer: OnlyComposer = None,
    acknowledge: Annotated[
        bool, typer.Option("--acknowledge", help="End the alarm, and watch afresh from now.")
    ] = False,
    by: Someone = None,
    reason: Annotated[str | None, option("--reason", "TEXT", "What was done about it.")] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Show whether served answers keep to the watched risk.

    Exits 1 on an alarm. With --composer, --json prints one object, and without it a list.
    """
    from ledger import InvalidInput, NotFound

    if acknowledge and not (composer and by):
        raise InvalidInput("--acknowledge needs --composer NAME and --by NAME")
    with open_ledger(db) as ledger:
        names = [each.composer for each in ledger.drifts()]
        # Either of these would otherwise read as "no alarm".
        if not names:
            raise NotFound("no composer is watched, and none has served an answer")
        if composer not in (None, *names):
            raise NotFound(f"{composer} has no watch and no served answer; try {', '.join(names)}")
        if acknowledge and not ledger.acknowledge(
            composer=composer or "", by=by or "", reason=reason
        ):
            note("There was no alarm to acknowledge.")
        found = [ledger.drift(composer=name) for name in ([composer] if composer else names)]
    if as_json:
        print_json(_as_json(found[0]) if composer else list(map(_as_json, found)))
    else:
        for each in found:
            _print_drift(each)
    raise typer.Exit(1 if any(each.alarm for each in found) else 0)


def _hand_out(db: str, count: int, composer: str | None, output: str, as_json: bool) -> None:
    from ledger_runners.formats.label_files import COLUMNS, rows_to_label
    from ledger_runners.formats.output import format_for, text_output, write_rows

    refuse_to_overwrite_database(db, output)
    with open_ledger(db) as ledger:
        _refuse_to_lose_golds(ledger, output)
        rows = list(rows_to_label(ledger.next_to_label(count, composer=composer)))
    if as_json and output == "-":
        return print_json(rows)
    form = format_for(output, None, "csv")
    with text_output(output) as out:
        write_rows(out, form, COLUMNS, rows)
    note(
        f"{counted(len(rows), 'answer')} to label. Fill in the gold column, and hand the file back."
    )


def _refuse_to_lose_golds(ledger: Ledger, output: str) -> None:
    """The file of the last sample may have been filled in, and not yet handed back."""
    from ledger import InvalidInput
    from ledger_runners.formats.label_files import filled_in

    for answer_id in filled_in(output):
        if any(each.id == answer_id for each in ledger.search_pending(answer_id)):
            raise InvalidInput(
                f"{output} has golds that the ledger lacks, as for {answer_id}; hand it back with "
                "`label FILE --by NAME`, or write to another file"
            )


def _report(ledger: Ledger, new: int, asked: int, blank: int, as_json: bool) -> None:
    ledger.catch_up()
    drifts = ledger.drifts()
    pending = sum(each.pending for each in drifts)
    if as_json:
        counts = {"labelled": new, "already_labelled": asked - new, "blank": blank}
        print_json(counts | {"pending": pending})
    else:
        parts = [f"{counted(new, 'answer')} labelled"]
        if asked > new:
            parts.append(f"{asked - new:,} already labelled so")
        if blank:
            parts.append(f"{blank:,} left blank")
        say(f"{', '.join(parts)}. Still pending: {pending:,}.")
    for each in drifts:
        if each.alarm:
            note(f"warning: {each.composer}: {each.summary}")


def _as_json(found: Drift) -> dict[str, Any]:
    from ledger_runners.analysis.slices import slice_as_json

    slices = {
        name: list(map(slice_as_json, getattr(found, name)))
        for name in ("wrong_slices", "new_slices")
    }
    return vars(found) | slices | {"summary": found.summary}


def _print_drift(found: Drift) -> None:
    say(
        f"{found.composer}: {found.labelled:,} labelled ({found.correct:,} correct, "
        f"{found.wrong:,} wrong, {found.refused:,} refused), {found.pending:,} pending"
    )
    prose(found.summary, "  ")
    if found.acknowledged:
        when = f"{found.acknowledged:%Y-%m-%d %H:%M} UTC"
        prose(
            f"{found.acknowledged_by} acknowledged an alarm at {when}.",
            "  ",
        )
    for each in found.wrong_slices:
        prose(f"Wrong since then: {each.slice}, in {each.wrong:,} of {each.cases:,}", "  ")
    for each in found.new_slices:
        since, before = each.wrong, each.cases - each.wrong
        prose(f"Commoner since then: {each.slice}, {since:,} times against {before:,} before", "  ")
