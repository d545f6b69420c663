"""`cue-ledger slices`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from ledger.inner import clipped, counted, some_of
from ledger_runners.cli.common import (
    DEFAULT_DB,
    WIDTH,
    AsOf,
    Db,
    Json,
    RunName,
    option,
    print_json,
    print_table,
    prose,
    reading,
    say,
    say_more,
)

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ledger import Slice

_SHOWN = 10
_WITH_EXAMPLES = 5


def register(app: typer.Typer) -> None:
    app.command()(slices)


def slices(
    run: RunName,
    rate: Annotated[
        float, option("--false-discovery-rate", "SHARE", "The slices that may be flukes.")
    ] = 0.05,
    limit: Annotated[
        int | None, option("--limit", "N", "Slices to show. Default: 10, or all in JSON.", min=1)
    ] = None,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Find the words, patterns, signals and categories that go with wrongs."""
    from ledger_runners.analysis.slices import run_slices, slice_as_json

    with reading(db, as_of) as ledger:
        summary = ledger.run(run)
        found = run_slices(ledger, summary.run_id, false_discovery_rate=rate)
    if as_json:
        print_json([slice_as_json(each) for each in found[:limit]])
        return
    answers = counted(summary.correct + summary.wrong, "answer")
    prose(f"{summary.composer} on {summary.suite}: {summary.wrong:,} wrong in {answers}.")
    if summary.errors > summary.wrong / 2:
        prose(f"{summary.errors:,} of the wrongs are crashes, time-outs or unreadable answers.")
    if found:
        say()
        print_slices(found, limit or _SHOWN)
    elif summary.wrong and summary.correct:
        prose(
            "No word, word pair, pattern, signal or category goes with the wrongs more than "
            f"chance explains, at a false discovery rate of {rate * 100:g}%."
        )
    else:
        prose("It takes both right and wrong answers to find a slice.")


def print_slices(found: Sequence[Slice], limit: int) -> None:
    """A table of the strongest slices, and examples of the first few."""
    shown = found[:limit]
    print_table(
        ["slice", "templates", "wrong", "wrong rate", "elsewhere", "q-value"],
        [
            (
                each.slice,
                each.cases,
                each.wrong,
                f"{each.wrong_rate:10.1%}",
                f"{each.rest_wrong_rate:9.1%}",
                f"{each.q_value:.1g}" if each.q_value >= 1e-9 else "< 1e-09",
            )
            for each in shown
        ],
    )
    say_more(len(found) - limit)
    for each in shown[:_WITH_EXAMPLES]:
        say()
        prose(f"{each.slice} (also {some_of(each.also, 3)})" if each.also else each.slice)
        for example in each.examples:
            answer, gold = clipped(example.answer or "a failure", 22), example.gold or "a refusal"
            verdict = f"→ {answer}, not {clipped(gold, 22)}"
            say(f"  {clipped(example.question, WIDTH - 3 - len(verdict))} {verdict}")
