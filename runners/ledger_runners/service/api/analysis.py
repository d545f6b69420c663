"""Routes that analyse the record: certificates, slices and comparisons. They need the read scope.

Those that take seconds of CPU run in a side process, one at a time.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import Query

from ledger import Certificate, InvalidInput, Ledger, NotFound, Slice
from ledger.inner import MARGIN, By, Cue
from ledger_runners.analysis.calibration import Calibration, calibrate
from ledger_runners.analysis.certifying.choosing import Wanted
from ledger_runners.analysis.comparison import Comparison, compare_runs
from ledger_runners.analysis.slices import run_slices
from ledger_runners.service.api.bodies import Proposed, attempt_of
from ledger_runners.service.api.queries import Share
from ledger_runners.service.api.routing import Call, Items, Routes
from ledger_runners.service.limits import MAX_COMPARED_RUNS

routes = Routes()
_Found = TypeVar("_Found")


@dataclass
class Permit:
    """A certificate's word on one answer. `certificate` is the digest of the one that gave it."""

    allowed: bool
    reason: str
    score: float | None
    cues: tuple[Cue, ...]
    certificate: str


@routes.get("/calibration")
def get_calibration(
    call: Call,
    composer: str,
    version: str | None = None,
    risk: Share = 0.02,
    confidence: Share = 0.95,
    by: By | None = None,
    margin: Share = MARGIN,
    score: Wanted = "auto",
) -> Calibration:
    """Certify a trust gate from the record as it is now. Nothing is stored."""
    question = partial(
        calibrate,
        composer=composer,
        version=version,
        risk=risk,
        confidence=confidence,
        by=by,
        margin=margin,
        score=score,
    )
    return _ask_aside(call, question)


@routes.get("/certificate")
def get_certificate(
    call: Call,
    composer: str,
    version: str | None = None,
    risk: Share | None = None,
    confidence: Share | None = None,
    score: Wanted | None = None,
) -> Certificate:
    """A certificate's file. With a `risk` it is made now; without, it is the one last renewed."""
    settings: dict[str, Any] = {"confidence": confidence, "score": score}
    settings = {name: value for name, value in settings.items() if value is not None}
    if risk is not None:
        found = get_calibration(call, composer, version, risk, **settings)
        if found.certificate is None:
            raise NotFound(f"{composer} has no certificate. {found.summary}")
        return found.certificate
    if settings:
        raise InvalidInput(f"{min(settings)} needs a risk too, for a certificate that is made now")
    latest = call.background.certificates.latest(composer)
    if version not in (None, latest.version):
        raise NotFound(f"the certificate of {composer} is for version {latest.version}")
    return latest


@routes.post("/certificate/allows", "read")
def certificate_allows(call: Call, body: Proposed) -> Permit:
    """Whether the certificate last renewed, or the one in the body, allows an answer."""
    certificate: Certificate
    if body.certificate:
        certificate = body.certificate.given
    else:
        certificate = call.background.certificates.latest(body.composer)
    if not body.any_version:
        certificate.check_composer(body.composer, body.version)
    permit = certificate.allows(body.question, attempt_of(body.attempt, certificate.kind))
    return Permit(bool(permit), permit.reason, permit.score, permit.cues, certificate.digest)


@routes.get("/runs/{run}/slices")
def list_slices(call: Call, run: str, false_discovery_rate: Share = 0.05) -> Items[Slice]:
    """What goes with the run's wrongs, strongest first. A slice's `keys` are log positions."""
    run_id = call.ledger.run(run).run_id
    question = partial(run_slices, run=run_id, false_discovery_rate=false_discovery_rate)
    return Items(_ask_aside(call, question))


@routes.get("/comparison")
def get_comparison(
    call: Call, runs: Annotated[list[str], Query(max_length=MAX_COMPARED_RUNS)]
) -> Comparison:
    """Runs side by side, with a paired test between each two. Repeat `runs` for each."""
    return compare_runs(call.ledger, runs)


def _ask_aside(call: Call, question: Callable[[Ledger], _Found]) -> _Found:
    return call.background.analyst.ask(question, call.background.drain.check)
