"""Routes that need the read scope. Each sees every write that was answered before it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Query

from ledger import (
    Baseline,
    ComposerVersion,
    Diff,
    Explanation,
    GateResult,
    LaneReport,
    LogEntry,
    Pattern,
    Policy,
    Proposal,
    Readiness,
    Rebuild,
    Record,
    Reliability,
    Run,
    RunState,
    Status,
)
from ledger.inner import By, Role
from ledger.inner import Status as ProposalStatus
from ledger_runners.service.api.routing import Call, Items, Page, Routes
from ledger_runners.service.limits import MAX_PAGE_ITEMS

routes = Routes()
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE_ITEMS)]
Count = Annotated[int, Query(ge=0, le=10**15)]
Outcome = Literal["correct", "wrong", "refused", "excluded"]
Share = Annotated[float, Query(ge=0, le=1)]


@dataclass
class Snapshot:
    """Every row of one composer version, by cue and by context, at one position of the log."""

    composer: str
    version: str | None
    position: int
    digest: str
    items: list[Reliability]


@routes.get("/reliabilities")
def list_reliabilities(
    call: Call,
    composer: str,
    version: str | None = None,
    cue: str | None = None,
    op: str | None = None,
    unit_shape: str | None = None,
    context: str | None = None,
    by: By = "cue",
) -> Items[Reliability]:
    """Most evidence first. The version defaults to the one last recorded."""
    return Items(
        call.ledger.reliabilities(
            composer=composer,
            version=version,
            cue=cue,
            op=op,
            unit_shape=unit_shape,
            context=context,
            by=by,
        )
    )


@routes.get("/reliability")
def get_reliability(
    call: Call,
    composer: str,
    cue: str,
    op: str,
    unit_shape: str,
    version: str | None = None,
    by: By = "cue",
) -> Reliability:
    """One pattern. Its floor is 0 if it is unseen."""
    pattern = Pattern(cue, op, unit_shape)
    return call.ledger.reliability(pattern, composer=composer, version=version, by=by)


@routes.get("/explanation")
def explain_reliability(
    call: Call,
    composer: str,
    cue: str,
    op: str,
    unit_shape: str,
    version: str | None = None,
    by: By = "cue",
    theta: Share = 0.85,
    trust_by: By | None = None,
    limit: Limit | None = None,
) -> Explanation:
    """The log positions behind a pattern's counts, and whether a gate at theta trusts it."""
    pattern = Pattern(cue, op, unit_shape)
    return call.ledger.explain(
        pattern,
        composer=composer,
        version=version,
        by=by,
        theta=theta,
        trust_by=trust_by,
        limit=limit,
    )


@routes.get("/snapshot")
def get_snapshot(call: Call, composer: str, version: str | None = None) -> Snapshot:
    """What a trust gate on floors needs."""
    found = call.ledger.snapshot(composer=composer, version=version)
    return Snapshot(composer, found.version, found.position, found.digest, found.reliabilities())


@routes.get("/composers")
def list_composers(call: Call) -> Items[ComposerVersion]:
    """Every version of every composer."""
    return Items(call.ledger.composers())


@routes.get("/runs")
def list_runs(
    call: Call,
    composer: str | None = None,
    version: str | None = None,
    suite: str | None = None,
    role: Role | None = None,
    limit: Limit = 100,
    offset: Count = 0,
) -> Items[Run]:
    """Newest first."""
    return Items(
        call.ledger.runs(
            composer=composer, version=version, suite=suite, role=role, limit=limit, offset=offset
        )
    )


@routes.get("/runs/{run}")
def get_run(call: Call, run: str) -> Run:
    """A run is named by its id, a prefix of it, or `COMPOSER[@SUITE][~N]`."""
    return call.ledger.run(run)


@routes.get("/runs/{run}/report")
def get_report(call: Call, run: str, details: bool = True) -> LaneReport:
    """The run's figures, under the golds now in force."""
    return call.ledger.report(run, details=details)


@routes.get("/runs/{run}/warnings")
def list_warnings(call: Call, run: str) -> Items[str]:
    """Reasons to doubt the run's figures."""
    return Items(call.ledger.warnings(run))


@routes.get("/runs/{run}/gate")
def check_gate(
    call: Call,
    run: str,
    baseline: str | None = None,
    min_correct: Count = 0,
    no_new_wrongs: bool = False,
    max_wrong_rate: Share | None = None,
    not_worse: bool = False,
) -> GateResult:
    """Against another run: by default, the one pinned for its composer and suite."""
    return call.ledger.gate(
        run,
        baseline=baseline,
        min_correct=min_correct,
        no_new_wrongs=no_new_wrongs,
        max_wrong_rate=max_wrong_rate,
        not_worse=not_worse,
    )


@routes.get("/runs/{run}/state")
def get_run_state(call: Call, run: str, risk: Share | None = None) -> RunState:
    """One verdict on a run, from its own wrongs, its pinned baseline and how it ended."""
    return call.ledger.run_state(run, risk=risk)


@routes.get("/runs/{run}/baseline")
def export_baseline(call: Call, run: str) -> Baseline:
    """The run as a baseline file."""
    return call.ledger.baseline(run)


@routes.get("/baselines")
def list_baselines(call: Call, composer: str | None = None) -> Items[Run]:
    """The pinned runs."""
    return Items(call.ledger.baselines(composer=composer))


@routes.get("/diff")
def diff_runs(call: Call, before: str, after: str) -> Diff:
    """New wrongs first."""
    return call.ledger.diff(before, after)


@routes.get("/cases")
def list_cases(
    call: Call,
    run: str | None = None,
    composer: str | None = None,
    version: str | None = None,
    case_id: str | None = None,
    category: str | None = None,
    outcome: Outcome | None = None,
    verdict: Literal["solved", "spurious", "wrong", "refused", "excluded"] | None = None,
    after: Count = 0,
    limit: Limit = 100,
) -> Page[Record]:
    """Recorded cases in log order, as they are graded now."""
    found = list(
        call.ledger.outcomes(
            run=run,
            composer=composer,
            version=version,
            case_id=case_id,
            category=category,
            outcome=outcome,
            verdict=verdict,
            after=after,
            limit=limit,
        )
    )
    return Page(found, found[-1].position if found else after)


@routes.get("/history")
def case_history(
    call: Call, case: str, suite: str | None = None, limit: Limit = 100
) -> Items[Record]:
    """The attempts at one question, newest first. `case` is its id or its text."""
    return Items(call.ledger.history(case, suite=suite, limit=limit))


@routes.get("/search")
def search_cases(
    call: Call,
    text: str,
    run: str | None = None,
    composer: str | None = None,
    outcome: Outcome | None = None,
    before: Count | None = None,
    limit: Limit = 50,
) -> Items[Record]:
    """By a case's id or words of its question, newest first. `before` is a log position."""
    return Items(
        call.ledger.search(
            text, run=run, composer=composer, outcome=outcome, before=before, limit=limit
        )
    )


@routes.get("/proposals")
def list_proposals(
    call: Call, composer: str | None = None, status: ProposalStatus | None = None
) -> Items[Proposal]:
    """Each has its `cautions`: what weakens its evidence."""
    return Items(call.ledger.proposals(composer=composer, status=status))


@routes.get("/proposals/{proposal}")
def get_proposal(call: Call, proposal: str) -> Proposal:
    """One proposal, with its cautions."""
    return call.ledger.proposal(proposal)


@routes.get("/readiness")
def list_readiness(
    call: Call, composer: str, version: str | None = None, category: str | None = None
) -> Items[Readiness]:
    """How each category stands against the six conditions for graduation."""
    return Items(call.ledger.readiness(composer=composer, version=version, category=category))


@routes.get("/policy")
def get_policy(call: Call) -> Policy:
    """The settings of the graduation rule and of the floors."""
    return call.ledger.policy()


@routes.get("/events")
def list_events(call: Call, after: Count = 0, limit: Limit = 100) -> Page[LogEntry]:
    """Positions are dense and in commit order, so paging misses nothing."""
    found = call.ledger.events(after=after, limit=limit)
    return Page(found, found[-1].position if found else after)


@routes.get("/status")
def get_status(call: Call) -> Status:
    """The head of the log, each projector's lag, and the last rebuild."""
    return call.ledger.status()


@routes.get("/rebuilds")
def list_rebuilds(call: Call, limit: Limit = 20) -> Items[Rebuild]:
    """Newest first."""
    return Items(call.ledger.rebuilds(limit=limit))
