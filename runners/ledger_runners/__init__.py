"""Everything that drives the ledger: lanes, composers, files, the CLI and the service.

What is named here is public. Each name loads on first use, so that `--help` stays instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ledger.domain.report import CaseOutcome, LaneReport
    from ledger_runners.client import Client
    from ledger_runners.files import read_suite
    from ledger_runners.lanes.config import LaneConfig
    from ledger_runners.lanes.lane import run_lane
    from ledger_runners.lanes.recording import record_run
    from ledger_runners.lanes.trust import trusted

__all__ = [
    "CaseOutcome",
    "Client",
    "LaneConfig",
    "LaneReport",
    "read_suite",
    "record_run",
    "run_lane",
    "trusted",
]

_HOMES = {
    "CaseOutcome": "ledger.domain.report",
    "Client": "ledger_runners.client",
    "LaneConfig": "ledger_runners.lanes.config",
    "LaneReport": "ledger.domain.report",
    "read_suite": "ledger_runners.files",
    "record_run": "ledger_runners.lanes.recording",
    "run_lane": "ledger_runners.lanes.lane",
    "trusted": "ledger_runners.lanes.trust",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ledger_runners' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
