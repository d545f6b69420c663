"""`compare`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    AsOf,
    Db,
    Json,
    argument,
    note,
    print_json,
    print_table,
    prose,
    reading,
    say,
    short,
)

if TYPE_CHECKING:
    from ledger_runners.analysis.comparison import Comparison, PairedTest, RunFigures


def register(app: typer.Typer) -> None:
    app.command()(compare)


def compare(
    runs: Annotated[
        list[str], argument("RUN RUN...", "Ids, prefixes of them, or COMPOSER[@SUITE][~N].")
    ],
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Set runs side by side, with paired tests."""
    from ledger_runners.analysis.comparison import compare_runs

    with reading(db, as_of) as ledger:
        found = compare_runs(ledger, runs)
    if as_json:
        print_json(found)
    else:
        _print_comparison(found)
    for warning in found.warnings:
        note(f"warning: {warning}")


def _print_comparison(found: Comparison) -> None:
    number = {each.run.run_id: n for n, each in enumerate(found.runs, 1)}
    print_table(
        ["#", "run", "composer", "version", "suite", "correct", "refused", "wrong"],
        [
            (
                *(number[run.run_id], run.run_id[:12], run.composer, short(run.version)),
                f"{run.suite} (gated)" if run.trust else run.suite,
                *(run.correct, run.refused, run.wrong),
            )
            for run in (each.run for each in found.runs)
        ],
    )
    say()
    costs = sorted({name for each in found.runs for name in each.cost})
    print_table(
        ["#", "coverage", "precision", "wrong rate at most", *costs],
        [(number[each.run.run_id], *_rates_and_costs(each, costs)) for each in found.runs],
    )
    say()
    print_table(
        ["pair", "shared", "gained", "lost", "p", "new wrongs", "mended", "p", "the second has"],
        [
            (
                *(f"{number[pair.first]} → {number[pair.second]}", pair.shared),
                *(pair.gained, pair.lost, f"{pair.p_value:.2g}"),
                *(pair.new_wrongs, pair.mended_wrongs, f"{pair.wrongs_p_value:.2g}"),
                _finding(pair),
            )
            for pair in found.pairs
        ],
    )
    say()
    prose(
        "The bound is on the share of answers that are wrong, at 95% confidence. Each p is "
        "McNemar's exact test on the shared cases, corrected for the number of pairs."
    )


def _rates_and_costs(figures: RunFigures, costs: list[str]) -> list[str | None]:
    rates = (figures.coverage, figures.precision, figures.wrong_rate_upper_bound)
    return [
        *(None if rate is None else f"{rate:.1%}" for rate in rates),
        *(_amount(figures.cost[name]) if name in figures.cost else None for name in costs),
    ]


def _amount(cost: float) -> str:
    return f"{cost:,.0f}" if abs(cost) >= 1000 else f"{cost:.4g}"


def _finding(pair: PairedTest) -> str:
    from ledger.inner import SIGNIFICANT

    found = []
    if pair.p_value < SIGNIFICANT:
        found.append("more correct" if pair.gained > pair.lost else "fewer correct")
    if pair.wrongs_p_value < SIGNIFICANT:
        found.append("more wrong" if pair.new_wrongs > pair.mended_wrongs else "fewer wrong")
    return ", ".join(found) or "no clear difference"
