"""`cue-ledger calibrate`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    Composer,
    Db,
    Json,
    Margin,
    TrustBy,
    Version,
    note,
    open_ledger,
    option,
    print_json,
    print_table,
    prose,
    say,
    sole_composer,
)

if TYPE_CHECKING:
    from ledger_runners.analysis.calibration import Calibration


def calibrate(
    composer: Composer = None,
    version: Version = None,
    risk: Annotated[float, option("--risk", "SHARE", "The answers that may be wrong.")] = 0.02,
    confidence: Annotated[float, option("--confidence", "SHARE", "How sure to be of that.")] = 0.95,
    trust_by: TrustBy = None,
    margin: Margin = None,
    plot: Annotated[str | None, option("--plot", "FILE", "Write an SVG plot.")] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Find the θ at which the trust gate meets a risk."""
    from ledger import InvalidInput
    from ledger_runners.analysis import calibration
    from ledger_runners.formats.output import whole_file

    if plot is not None and not plot.lower().endswith(".svg"):
        raise InvalidInput(f"--plot writes SVG, so its name should end in .svg, not {plot!r}")
    gate: dict[str, Any] = {"by": trust_by} | ({} if margin is None else {"margin": margin})
    with open_ledger(db) as ledger:
        composer = composer or sole_composer(ledger)
        result = calibration.calibrate(
            ledger, composer=composer, version=version, risk=risk, confidence=confidence, **gate
        )
    if plot is not None:
        with whole_file(plot) as file:
            file.write(calibration.plot.svg(result).encode())
        note(f"Wrote {plot}")
    (print_json if as_json else _print)(result)


def _print(result: Calibration) -> None:
    prose(
        f"{result.composer} (version {result.version}): {result.templates:,} templates, "
        "each gated on the evidence of the others"
    )
    say()
    print_table(
        ["θ", "answered", "coverage", "wrong", "wrong rate", "upper bound", "meets risk"],
        [
            (
                "no gate" if point.theta is None else f"{point.theta:.2f}",
                point.answered,
                f"{point.coverage:8.1%}",
                point.wrong,
                f"{point.wrong_rate:10.2%}" if point.answered else None,
                f"{point.bound:11.2%}" if point.answered else None,
                point.meets_risk,
            )
            for point in (result.ungated, *result.points)
        ],
    )
    say()
    prose(result.summary)


def register(app: typer.Typer) -> None:
    app.command()(calibrate)
