"""`cue-ledger calibrate`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ledger.inner import counted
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
    refuse_to_overwrite_database,
    say,
    sole_composer,
)

if TYPE_CHECKING:
    from ledger_runners.analysis.calibration import Calibration


Score = Annotated[
    Literal["auto", "floor", "confidence", "learned"],
    option("--score", "NAME", "What ranks the answers: auto, floor, confidence or learned."),
]

_COVERAGES = (0.1, 0.25, 0.5, 0.75, 0.9)


def calibrate(
    composer: Composer = None,
    version: Version = None,
    risk: Annotated[float, option("--risk", "SHARE", "The answers that may be wrong.")] = 0.02,
    confidence: Annotated[float, option("--confidence", "SHARE", "How sure to be of that.")] = 0.95,
    score: Score = "auto",
    save: Annotated[str | None, option("--save", "FILE", "Write the certificate, as JSON.")] = None,
    trust_by: TrustBy = None,
    margin: Margin = None,
    plot: Annotated[str | None, option("--plot", "FILE", "Write an SVG plot.")] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Certify which answers can be given at a risk."""
    from ledger import InvalidInput
    from ledger_runners.analysis import calibration

    if plot is not None and not plot.lower().endswith(".svg"):
        raise InvalidInput(f"--plot writes SVG, so its name should end in .svg, not {plot!r}")
    if save in ("", "-") or (save is not None and save == plot):
        raise InvalidInput("--save needs a file of its own, such as cert.json")
    refuse_to_overwrite_database(db, save, plot)
    settings: dict[str, Any] = {"risk": risk, "confidence": confidence, "by": trust_by}
    if margin is not None:
        settings["margin"] = margin
    with open_ledger(db) as ledger:
        composer = composer or sole_composer(ledger)
        result = calibration.calibrate(
            ledger, composer=composer, version=version, score=score, **settings
        )
    if save is not None and result.certificate:
        _write(save, result.certificate.to_json())
    if plot is not None:
        _write(plot, calibration.plot.svg(result))
    if as_json:
        print_json(calibration.as_json(result))
    else:
        print_calibration(result)
    if save is not None and not result.certificate:
        note(f"There is no certificate, so {save} was not written.")
        raise typer.Exit(1)


def print_calibration(result: Calibration) -> None:
    """The tables that have something in them, and the summary."""
    prose(f"{result.composer} (version {result.version}): {counted(result.templates, 'template')}")
    if any(curve.points for curve in result.curves):
        say("\nWrongs among the best-scored answers, on cases that no score was fitted to:\n")
        _print_scores(result)
    if any(point.answered and point.answered > result.errors for point in result.points):
        say("\nA gate on a snapshot's floors, with each template judged by the others:\n")
        _print_thetas(result)
    say()
    prose(result.summary)


def _write(path: str, text: str) -> None:
    from ledger_runners.formats.output import whole_file

    with whole_file(path) as file:
        file.write(text.encode())
    note(f"Wrote {path}")


def _print_scores(result: Calibration) -> None:
    rows = []
    for curve in result.curves:
        most = curve.points[-1].coverage if curve.points else 0
        nearest = [
            min(curve.points, key=lambda point: abs(point.coverage - most * share))
            for share in (*_COVERAGES, 1)
            if curve.points
        ]
        rows += [
            (
                curve.score,
                f"{point.threshold:11.6g}",
                f"{point.coverage:8.1%}",
                point.answered,
                point.wrong,
                f"{point.wrong_rate:10.2%}",
            )
            for point in dict.fromkeys(nearest)
        ]
    print_table(["score", "   at least", "coverage", "answered", "wrong", "wrong rate"], rows)


def _print_thetas(result: Calibration) -> None:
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


def register(app: typer.Typer) -> None:
    app.command()(calibrate)
