"""Everything that drives the ledger: lanes, composers, files, the CLI and the service.

What is named here is public. Each name loads on first use, so that `--help` stays instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ledger.domain.report import CaseOutcome, LaneReport
    from ledger_runners.analysis.calibration import Calibration, calibrate
    from ledger_runners.client import AccessDenied, Client
    from ledger_runners.formats import FileOptions, Suite, read_suite
    from ledger_runners.formats.errata import read_errata
    from ledger_runners.formats.gating.baseline_files import read_baseline, write_baseline
    from ledger_runners.formats.gating.summaries import gate_as_junit, gate_as_markdown
    from ledger_runners.lanes.config import LaneConfig
    from ledger_runners.lanes.lane import run_lane
    from ledger_runners.lanes.recording import record_run
    from ledger_runners.lanes.trust import trusted

__all__ = [
    "AccessDenied",
    "Calibration",
    "CaseOutcome",
    "Client",
    "FileOptions",
    "LaneConfig",
    "LaneReport",
    "Suite",
    "calibrate",
    "gate_as_junit",
    "gate_as_markdown",
    "read_baseline",
    "read_errata",
    "read_suite",
    "record_run",
    "run_lane",
    "trusted",
    "write_baseline",
]

_HOMES = {
    "Calibration": "ledger_runners.analysis.calibration",
    "AccessDenied": "ledger_runners.client",
    "CaseOutcome": "ledger.domain.report",
    "Client": "ledger_runners.client",
    "FileOptions": "ledger_runners.formats",
    "LaneConfig": "ledger_runners.lanes.config",
    "LaneReport": "ledger.domain.report",
    "Suite": "ledger_runners.formats",
    "calibrate": "ledger_runners.analysis.calibration",
    "gate_as_junit": "ledger_runners.formats.gating.summaries",
    "gate_as_markdown": "ledger_runners.formats.gating.summaries",
    "read_baseline": "ledger_runners.formats.gating.baseline_files",
    "read_errata": "ledger_runners.formats.errata",
    "read_suite": "ledger_runners.formats",
    "record_run": "ledger_runners.lanes.recording",
    "run_lane": "ledger_runners.lanes.lane",
    "trusted": "ledger_runners.lanes.trust",
    "write_baseline": "ledger_runners.formats.gating.baseline_files",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ledger_runners' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
