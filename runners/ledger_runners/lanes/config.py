"""The settings of a lane."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from ledger.domain.errors import InvalidInput
from ledger.domain.events import MARGIN, By
from ledger.domain.reliability import Snapshot
from ledger.domain.text import check_name
from ledger_runners.lanes.calling import Composer
from ledger_runners.lanes.gate import check_gate

_MOST = {"workers": 256, "threads": 1024}
_LONGEST_SECONDS = 10**7


@dataclass(frozen=True, kw_only=True)
class LaneConfig:
    """Which composer runs, behind which gate, and where. Where it runs never changes a report.

    `composer` is a built-in name, `module:function` or a callable. `name` and `version` are what a
    run records. `trust` is the gate's θ. With no `workers`, `timeout` or `dask`, the composer is
    called in this process. `threads` is how many calls each process has under way at once.
    """

    composer: str | Composer = "reader"
    name: str | None = None
    version: str | None = None
    trust: float | None = None
    trust_by: By | None = None
    margin: float = MARGIN
    snapshot: Snapshot | None = None
    workers: int | None = None
    threads: int | None = None
    timeout: float | None = None
    dask: str | None = None

    def __post_init__(self) -> None:
        if not callable(self.composer):
            check_name("composer", self.composer)
        for field in ("name", "version", "dask"):
            if getattr(self, field) is not None:
                check_name(field, getattr(self, field))
        if self.trust is not None:
            check_gate(self.trust, self.trust_by, self.margin)
        elif (self.trust_by, self.margin, self.snapshot) != (None, MARGIN, None):
            raise InvalidInput("trust-by, margin and snapshot need a θ: set trust too")
        self._check_limits()

    def _check_limits(self) -> None:
        for field, least in (("workers", 0), ("threads", 1)):
            value, most = getattr(self, field), _MOST[field]
            if value is not None and not (type(value) is int and least <= value <= most):
                raise InvalidInput(f"{field} must be from {least} to {most}, not {value!r}")
        if self.timeout is not None:
            if not (isinstance(self.timeout, int | float) and 0 < self.timeout < _LONGEST_SECONDS):
                raise InvalidInput(f"timeout must be seconds, above 0, not {self.timeout!r}")
            if self.workers == 0:
                raise InvalidInput("a timeout needs a worker process to stop, so workers is not 0")
        if self.dask and self.workers is not None:
            raise InvalidInput("give workers or dask, not both: a cluster has its own workers")


def as_config(config: LaneConfig | Mapping[str, Any] | None) -> LaneConfig:
    if isinstance(config, LaneConfig):
        return config
    if not isinstance(config, Mapping | None):
        raise InvalidInput(f"config must be a LaneConfig or a mapping, not {type(config).__name__}")
    known = [field.name for field in fields(LaneConfig)]
    for key in config or ():
        if key not in known:
            near = difflib.get_close_matches(str(key), known) or known
            raise InvalidInput(f"config has no setting {key!r}; try {', '.join(near)}")
    return LaneConfig(**(config or {}))
