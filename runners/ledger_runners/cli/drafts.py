"""`cue-ledger suite draft`."""

import json
import os
from collections import Counter
from typing import Annotated

import typer

from ledger.inner import counted, some_of
from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    Output,
    RunName,
    note,
    open_ledger,
    option,
    print_json,
    refuse_to_overwrite_database,
)


def draft(
    run: RunName,
    output: Output = "-",
    per_slice: Annotated[
        int | None, option("--per-slice", "N", "The most confusers for one slice.", min=1)
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Turn a run's wrongs into draft confusers and twins, as JSON Lines."""
    from ledger import InvalidInput
    from ledger_runners.analysis.drafts import draft_confusers
    from ledger_runners.formats.output import text_output

    refuse_to_overwrite_database(db, output)
    if output != "-" and not output.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson")):
        raise InvalidInput(f"drafts are JSON Lines, so the name should end in .jsonl: {output!r}")
    if output != "-" and os.path.isfile(output) and os.path.getsize(output) and not overwrite:
        raise InvalidInput(f"{output} exists, and may hold your edits; --overwrite replaces it")
    with open_ledger(db) as ledger:
        rows, left_out = draft_confusers(ledger, run, per_slice)
        role = ledger.run(run).role
    if as_json:
        print_json(rows)
    if not rows:
        note("That run has no wrong answer to draft from. Crashes and time-outs do not count.")
        return
    if output != "-" or not as_json:
        with text_output(output) as out:
            out.writelines(json.dumps(row, ensure_ascii=output == "-") + "\n" for row in rows)
    categories = Counter(row["category"] for row in rows if row["expected"] == "refuse")
    groups = some_of([f"{name} ({size:,})" for name, size in categories.items()], 5)
    note(f"Drafted {counted(categories.total(), 'confuser')}: {groups}.")
    if left_out:
        note(f"--per-slice left out {counted(left_out, 'more wrong template')}.")
    note("Check each gold, reword each pair, and remove its `draft` key. Then run `suite check`.")
    if role == "heldout":
        note("These come from a held-out suite, which stops being held out if you tune on them.")
