"""What `calibrate` finds."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from ledger import Certificate
from ledger.inner import By
from ledger_runners.analysis.calibration.curve import Point
from ledger_runners.analysis.certifying import ScoreCurve

_CERTIFICATE_KEYS = ("score", "threshold", "coverage", "bound", "answered", "wrong", "digest")


@dataclass(frozen=True)
class Calibration:
    """What the trust gate would do for one version of a composer.

    Attributes:
        composer: Whose attempts were used.
        version: The composer's version.
        by: Whether readings were judged by cue or by context. None means by context if named.
        margin: The lead in floor that settled rival readings.
        risk: The share of answers that may be wrong.
        confidence: How sure to be of that.
        templates: How many distinct templates were recorded.
        ungated: The figures with no gate.
        points: The figures for a gate on a snapshot's floors, at each θ.
        theta: The θ with most coverage among those that meet the risk, if any does.
        gate_helps: Whether some score beats refusing as many answers at random.
        summary: All of it in words, the warnings included.
        certificate: None if no threshold on the chosen score was shown to meet the risk.
        curves: Wrong rate against coverage for each score that was tried, the chosen one first.
        needed_cases: With no certificate, about how many more distinct cases would give one.
        reachable_risk: With no certificate, a risk that the recorded cases would meet.
        errors: How many attempts were crashes, time-outs or unreadable.
        warnings: Sentences on what weakens the evidence.
    """

    composer: str
    version: str
    by: By | None
    margin: float
    risk: float
    confidence: float
    templates: int
    ungated: Point
    points: tuple[Point, ...]
    theta: float | None
    gate_helps: bool
    summary: str
    certificate: Certificate | None = None
    curves: tuple[ScoreCurve, ...] = ()
    needed_cases: int | None = None
    reachable_risk: float | None = None
    errors: int = 0
    warnings: tuple[str, ...] = ()


def as_json(result: Calibration) -> dict[str, Any]:
    """What `calibrate --json` prints. The certificate's weights are left to its own file."""
    fields: dict[str, Any] = msgspec.to_builtins(replace(result, certificate=None))
    if result.certificate:
        fields["certificate"] = {key: getattr(result.certificate, key) for key in _CERTIFICATE_KEYS}
    return fields
