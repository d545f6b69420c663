"""Risk against coverage, the certificate, and why it allows or refuses one answer."""

from markupsafe import Markup

from ledger import Certificate, ComposerVersion, NotFound, Record
from ledger.inner import TrustGate, is_stand_in
from ledger_runners.analysis.calibration import Calibration, calibrate, plot
from ledger_runners.service.dashboard.pages.cases import case_at, shown
from ledger_runners.service.dashboard.pages.lists import (
    amendments_of,
    count_of,
    found_cases,
    listed_cases,
)
from ledger_runners.service.dashboard.visit import Context, Paged, Visit

_RISKS = (0.01, 0.02, 0.05, 0.1)
_USUAL_RISK = 0.02
_ANSWERS_SHOWN = 10
_MOST_UNASKED = 50_000  # cases; it replays every one, which slows other pages meanwhile
_MOST_RUNS_UNASKED = 500


def coverage(visit: Visit) -> Context:
    """One version's calibration, and what its certificate says of some of its answers."""
    if not visit.composers:
        return {"owner": None}
    owner = visit.owner_with_evidence()
    context = _calibrated(visit, owner)
    if result := context["result"]:
        context["plot"] = Markup(plot.svg(result))
        if result.certificate:
            context["answers"] = answers = _answers(visit, owner)
            context["permits"] = {
                record.position: result.certificate.allows(record.case.question, record.attempt)
                for record in answers.rows
                if _can_weigh(record, result.certificate) and record.version == owner.version
            }
    return context


def why(visit: Visit, name: str) -> Context:
    """What the trust gate said of the case at that log position, and what it would say now."""
    record = case_at(visit, name)
    owner = visit.owner(record.composer, record.version)
    context: Context = {"this": shown(record, None), "owner": owner, "can_weigh": False}
    if not _can_weigh(record):
        return context
    case, attempt = record.case, record.attempt
    context |= _calibrated(visit, owner) | {"can_weigh": True, "permit": None, "floors": None}
    certificate = context["result"] and context["result"].certificate
    if certificate and _can_weigh(record, certificate):
        context["permit"] = certificate.allows(case.question, attempt)
    if attempt.readings:
        snapshot = visit.ledger.snapshot(composer=owner.composer, version=owner.version)
        gate = TrustGate.on_floors(snapshot, visit.theta)
        allowed = gate(case.question, attempt, case.kind).answer is not None
        context["floors"] = allowed, gate.reason(gate.weigh(case.question, attempt, case.kind))
    return context


def certificate_file(visit: Visit) -> str | None:
    """The text of the certificate that the coverage page shows, or None until it is made."""
    found = _calibration(visit, visit.owner())
    if found is None:
        return None
    if isinstance(found, str) or found.certificate is None:
        raise NotFound("there is no certificate at this risk; the coverage page says why")
    return found.certificate.to_json()


def _calibrated(visit: Visit, owner: ComposerVersion) -> Context:
    risk = _risk(visit, owner)
    too_large = "replay" not in visit.query and _is_large(visit, owner)
    found = None if too_large else _calibration(visit, owner)
    return {
        "owner": owner,
        "amended": amendments_of(visit, owner),
        "risk": risk,
        "risks": sorted({*_RISKS, risk, visit.risk_of(owner.composer) or risk}),
        "too_large": too_large,
        "result": found if isinstance(found, Calibration) else None,
        "why_not": found if isinstance(found, str) else None,
    }


def _risk(visit: Visit, owner: ComposerVersion) -> float:
    return visit.share("risk", visit.risk_of(owner.composer) or _USUAL_RISK, "`risk`")


def _is_large(visit: Visit, owner: ComposerVersion) -> bool:
    composer, version = owner.composer, owner.version
    runs = visit.ledger.runs(composer=composer, version=version, limit=_MOST_RUNS_UNASKED)
    size = count_of(owner, None) + sum(count_of(run, None) for run in runs)
    return size > _MOST_UNASKED or len(runs) == _MOST_RUNS_UNASKED


def _calibration(visit: Visit, owner: ComposerVersion) -> Calibration | str | None:
    """The calibration, or the reason why there can be none."""
    composer, version, risk = owner.composer, owner.version, _risk(visit, owner)

    def compute() -> Calibration | str:
        try:
            return calibrate(visit.ledger, composer=composer, version=version, risk=risk)
        except NotFound as error:
            return str(error)

    return visit.slow(("coverage", composer, version, risk), owner, compute)


def _answers(visit: Visit, owner: ComposerVersion) -> Paged[Record]:
    if "find" in visit.query:
        return found_cases(visit, {"composer": owner.composer}, "find", _ANSWERS_SHOWN)
    runs = visit.ledger.runs(composer=owner.composer, version=owner.version, limit=20)
    run_id = next((run.run_id for run in runs if not (run.trust or run.retracted)), None)
    filters = {"composer": owner.composer, "version": owner.version}
    return listed_cases(visit, run_id, owner, None, {**filters}, _ANSWERS_SHOWN)


def _can_weigh(record: Record, certificate: Certificate | None = None) -> bool:
    if certificate and certificate.kind != record.case.kind:
        return False
    return record.attempt.answer is not None and not is_stand_in(record.case.question)
