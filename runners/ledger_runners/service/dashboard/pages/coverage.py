"""Coverage against wrongs: what the trust gate would do at each θ."""

from markupsafe import Markup

from ledger import NotFound
from ledger_runners.analysis.calibration import Calibration, calibrate, plot
from ledger_runners.service.dashboard.visit import Context, Visit

_RISKS = ("0.01", "0.02", "0.05", "0.1")
_MOST_UNASKED = 50_000  # cases; it replays every one, which slows other pages meanwhile
_MOST_RUNS_UNASKED = 500


def coverage(visit: Visit) -> Context:
    if not visit.composers:
        return {"owner": None}
    owner, risk = visit.owner_with_evidence(), visit.choice("risk", _RISKS, "0.02")
    composer, version = owner.composer, owner.version
    runs = visit.ledger.runs(composer=composer, version=version, limit=_MOST_RUNS_UNASKED)
    size = sum(run.correct + run.refused + run.wrong for run in runs)
    size += owner.correct + owner.refused + owner.wrong
    too_large = (
        size > _MOST_UNASKED or len(runs) == _MOST_RUNS_UNASKED
    ) and "replay" not in visit.query

    def compute() -> Calibration | str:
        try:
            return calibrate(visit.ledger, composer=composer, version=version, risk=float(risk))
        except NotFound as error:
            return str(error)

    found = None if too_large else visit.slow(("coverage", composer, version, risk), owner, compute)
    context: Context = {"owner": owner, "too_large": too_large, "result": None}
    if isinstance(found, Calibration):
        return context | {"result": found, "plot": Markup(plot.svg(found))}
    return context | {"why_not": found}
