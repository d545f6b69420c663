"""Finding the run to resume, and making sure that it is still the same work."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ledger import Conflict, NotFound, Trust
from ledger.inner import Role, TrustGate

if TYPE_CHECKING:
    from ledger import Ledger, Run


class Work(NamedTuple):
    """What must be the same for a run to be resumed."""

    composer: str
    version: str
    suite: str
    role: Role
    suite_digest: str


def find_unfinished(ledger: Ledger, resume: str | bool, work: Work, gate: TrustGate | None) -> Run:
    """Where all are finished it gives the last, so that a retry loop can always resume."""
    if isinstance(resume, str):
        run = ledger.run(resume)
    else:
        runs = [r for r in ledger.runs(composer=work.composer, suite=work.suite) if not r.retracted]
        if not runs:
            raise NotFound(f"there is no run of {work.composer} on {work.suite} to resume")
        # The latest comes first. Prefer one that is unfinished, and then one of the same work.
        run = min(runs, key=lambda run: (run.complete, bool(_changes(run, work, gate))))
    if run.retracted:
        raise Conflict(f"cannot resume run {run.run_id}: it is retracted")
    if changes := _changes(run, work, gate):
        raise Conflict(f"cannot resume run {run.run_id}: {'; '.join(changes)}")
    return run


def gate_of(ledger: Ledger, run: Run, gate: TrustGate | None) -> TrustGate | None:
    """The gate with the evidence that the run started on, whatever was learned since."""
    if gate is None or gate.record == run.trust:
        return gate
    with ledger.as_of(run.position) as then:
        snapshot = then.snapshot(composer=run.composer, version=run.version)
    gate = TrustGate.on_floors(snapshot, gate.threshold, gate.by, gate.margin)
    if gate.record != run.trust:
        raise Conflict(f"cannot resume run {run.run_id}: its trust gate had another snapshot")
    return gate


def _changes(run: Run, work: Work, gate: TrustGate | None) -> list[str]:
    was = {field: getattr(run, field) for field in work._fields} | {"trust": _settings(run.trust)}
    now = work._asdict() | {"trust": _settings(gate.record if gate else None)}
    return [
        "the suite's cases have changed, or its limit"
        if field == "suite_digest"
        else f"its {field} was {was[field]}, and is now {now[field]}"
        for field in was
        if was[field] != now[field]
    ]


def _settings(trust: Trust | None) -> str:
    if trust is None:
        return "off"
    if trust.certificate:
        return f"certificate {trust.certificate}"
    by = f"by {trust.by}, " if trust.by else ""
    return f"θ = {trust.theta} ({by}margin {trust.margin})"
