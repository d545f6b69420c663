"""Calibrating from a ledger's records."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ledger import NotFound
from ledger.inner import MARGIN, By, is_error
from ledger_runners.analysis.calibration import summary
from ledger_runners.analysis.calibration.curve import ThetaTable
from ledger_runners.analysis.calibration.result import Calibration
from ledger_runners.analysis.certifying import certify_families, checked_settings
from ledger_runners.analysis.certifying.choosing import Wanted
from ledger_runners.analysis.evidence import Attempted, families_of

if TYPE_CHECKING:
    from ledger import LedgerView, Run

_PENDING_LOOKED_AT = 1000


def calibrate(
    ledger: LedgerView,
    *,
    composer: str,
    version: str | None = None,
    risk: float = 0.02,
    confidence: float = 0.95,
    by: By | None = None,
    margin: float = MARGIN,
    score: Wanted = "auto",
) -> Calibration:
    """Certify a trust gate from the recorded attempts. It calls no composer and appends nothing.

    Args:
        ledger: Where the attempts are. Held-out, gated and retracted runs are left out.
        composer: Whose attempts to use.
        version: The composer's version. By default, the last recorded.
        risk: The share of the allowed answers that may be wrong.
        confidence: How sure to be of that.
        by: `cue` or `context`. By default a reading that names a context is judged by it.
        margin: The lead in floor that settles readings that disagree.
        score: `floor`, `confidence`, `learned`, or `auto` for the most promising.

    Returns:
        A Calibration, whose `certificate` is None if the evidence does not show the risk is met.

    Raises:
        InvalidInput: A setting is bad.
        NotFound: That version has no attempt that counts.

    Example:
        calibrate(ledger, composer="mine", risk=0.05).certificate.save("cert.json")
    """
    from ledger.inner import log_head

    settings = checked_settings(risk, confidence, score, by, margin)
    version = version or ledger.snapshot(composer=composer).version
    if version is None:
        raise NotFound(f"nothing is recorded for the composer {composer!r}")
    position, head = log_head(ledger)
    settings = replace(settings, policy=ledger.policy())
    runs: dict[str, Run] = {}
    attempted: list[Attempted] = []
    served: list[Attempted] = []
    for record in ledger.outcomes(composer=composer, version=version):
        if record.position <= position and not record.excluded and _counts(record.run):
            (served if record.served else attempted).append((record.case, record.attempt))
            if record.run:
                runs[record.run.run_id] = record.run
    is_censored = bool(served) and _served_behind_a_gate(ledger, composer, version, served)
    if not is_censored:
        attempted += served
    if not attempted:
        raise NotFound(
            f"version {version} of {composer} has no attempt to calibrate on: "
            "held-out, gated and retracted runs do not count, nor answers served behind a gate"
        )
    families = families_of(attempted)
    rows = [row for family in families for row in family]
    table = ThetaTable(families, settings)
    found = certify_families(families, composer, version, score, settings, position, head)
    warnings = tuple(summary.warnings(rows, _unanswered(list(runs.values()))))
    if found.curves[0].score == "learned" and (erased := [row for row in rows if row.is_erased]):
        warnings += (summary.erased_left_out(erased),)
    if is_censored:
        warnings += (summary.served_behind_a_gate(len(served)),)
    return Calibration(
        composer=composer,
        version=version,
        by=by,
        margin=margin,
        risk=risk,
        confidence=confidence,
        templates=table.templates,
        ungated=table.ungated,
        points=table.points,
        theta=table.best.theta if table.best else None,
        gate_helps=table.helps or any(curve.helps for curve in found.curves),
        summary=" ".join([summary.findings(table, found, settings.goal, rows), *warnings]),
        certificate=found.certificate,
        curves=found.curves,
        needed_cases=found.needed_cases,
        reachable_risk=found.reachable_risk,
        errors=sum(is_error(row.attempt) for row in rows),
        warnings=warnings,
    )


def _counts(run: Run | None) -> bool:
    return run is None or not (run.retracted or run.trust or run.role == "heldout")


def _served_behind_a_gate(
    ledger: LedgerView, composer: str, version: str, labelled: list[Attempted]
) -> bool:
    """A gate hides the worst answers, so what it lets through would flatter a lower threshold."""
    pending = ledger.next_to_label(_PENDING_LOOKED_AT, composer=composer)
    attempts = [each.attempt for each in pending if each.version == version]
    attempts += [attempt for _, attempt in labelled]
    return any(attempt.stage == "trust" for attempt in attempts)


def _unanswered(runs: list[Run]) -> int:
    """The cases that no run got to, in suites that were never finished."""
    missing: dict[str, int] = {}
    for run in runs:
        done = run.correct + run.wrong + run.refused + run.excluded
        left = 0 if run.complete else max(0, (run.cases_total or 0) - done)
        missing[run.suite] = min(left, missing.get(run.suite, left))
    return sum(missing.values())
