"""Calibrating from a ledger's records."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.domain.errors import InvalidInput, NotFound
from ledger.domain.events import MARGIN, By
from ledger_runners.analysis.calibration.curve import Calibration, Curve
from ledger_runners.analysis.calibration.replay import replay
from ledger_runners.lanes.gate import check_gate

if TYPE_CHECKING:
    from ledger import Ledger
    from ledger.facade.records import Record


def calibrate(
    ledger: Ledger,
    *,
    composer: str,
    version: str | None = None,
    risk: float = 0.02,
    confidence: float = 0.95,
    by: By | None = None,
    margin: float = MARGIN,
) -> Calibration:
    """Cross-validate the gate by template, on the attempts that feed this version's reliabilities.

    `risk` is the share of answers that may be wrong. `version` defaults to the last recorded.
    """
    check_gate(0, by, margin)
    for name, share in (("risk", risk), ("confidence", confidence)):
        if not 1e-9 <= share <= 1 - 1e-9:
            raise InvalidInput(f"{name} must be above 0 and below 1, as 0.05 is 5%, not {share}")
    version = version or ledger.snapshot(composer=composer).version
    if version is None:
        raise NotFound(f"nothing is recorded for the composer {composer!r}")
    records = filter(_is_evidence, ledger.outcomes(composer=composer, version=version))
    found = replay(((r.case, r.attempt) for r in records), ledger.policy(), by, margin)
    if not found.given_the_rest:
        raise NotFound(
            f"version {version} of {composer} has no attempt to calibrate on: "
            "held-out, gated and retracted runs do not count"
        )
    curve = Curve(found, risk, confidence)
    return Calibration(
        composer=composer,
        version=version,
        by=by,
        margin=margin,
        risk=risk,
        confidence=confidence,
        templates=len(found.given_the_rest),
        ungated=curve.ungated,
        points=curve.points,
        theta=curve.best.theta if curve.best else None,
        gate_helps=curve.gate_helps,
        summary=curve.summary,
    )


def _is_evidence(record: Record) -> bool:
    run = record.run
    return not (record.excluded or (run and (run.retracted or run.trust or run.role == "heldout")))
