"""Routes that need the write scope."""

from dataclasses import dataclass

from ledger_runners.service.api.bodies import Batch, OneCase, RunStart
from ledger_runners.service.api.group_commit import CaseGroup
from ledger_runners.service.api.routing import Call, Items, Routes

routes = Routes()


@dataclass(slots=True)
class Receipt:
    """Where the event is in the log. A retry gets the same one."""

    position: int
    key: str


@dataclass
class RunId:
    """The run that was acted on."""

    run_id: str


@routes.post("/cases", "write")
async def record_case(call: Call, body: OneCase) -> Receipt:
    """Durable when it is answered."""
    group = CaseGroup(body.composer, body.version, body.run_id)
    return Receipt(*await call.commits.record(group, body.made))


@routes.post("/cases/batch", "write")
def record_cases(call: Call, body: Batch) -> Items[Receipt]:
    """All of them, in one transaction, or none."""
    receipts = call.ledger.record_cases(
        [each.made for each in body.cases],
        composer=body.composer,
        version=body.version,
        run_id=body.run_id,
        indexes=body.indexes,
    )
    return Items([Receipt(*receipt) for receipt in receipts])


@routes.post("/runs", "write")
def start_run(call: Call, body: RunStart) -> RunId:
    """Start a run. Cases join it by its `run_id`."""
    fields = body.arguments()
    if body.trust:
        fields["trust"] = body.trust.made
    return RunId(call.ledger.start_run(**fields))


@routes.post("/runs/{run_id}/complete", "write")
def complete_run(call: Call, run_id: str) -> RunId:
    """Only a complete run can be a baseline or earn a graduation."""
    call.ledger.complete_run(run_id)
    return RunId(run_id)
