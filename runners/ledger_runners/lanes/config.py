"""The settings of a lane."""

import difflib
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from ledger import Certificate, InvalidInput, Snapshot
from ledger.inner import MARGIN, By, check_floor_settings, check_name
from ledger_runners.lanes.calling import Composer, is_model

_MOST = {"workers": 256, "threads": 1024}
_LONGEST_SECONDS = 10**7


@dataclass(frozen=True, kw_only=True)
class LaneConfig:
    """Which composer runs, behind which gate, and where. Where it runs never changes a report.

    With no `workers`, `timeout` or `dask`, the composer is called in this process.

    Args:
        composer: A built-in name, `module:function`, a callable or a ChatModel.
        name: The name that a run records. By default, the composer's own.
        version: The version that a run records. By default, a hash of the composer.
        trust: The floor θ that every pattern of an answer must reach.
        trust_by: Whether that gate goes by `cue` or by `context`.
        margin: The lead in floor that settles rival readings.
        snapshot: The evidence for that gate. By default, the ledger's.
        workers: How many processes call the composer.
        threads: How many calls each process has under way at once.
        timeout: The seconds after which a case is stopped, and is wrong.
        dask: The address of a Dask scheduler to run on.
        certificate: A Certificate or its file, as the gate instead of `trust`.
        any_version: Use the certificate even if it is for another composer or version.
        limit: Run only this many cases, from the start of the suite.
        refusal: A regular expression. A reply in text that matches it is a refusal.
        unanswerable: A value, or several, that means no answer. As a gold it marks a case as
            unanswerable, and as an answer it is a refusal.

    Raises:
        InvalidInput: A setting is out of range, or two of them exclude each other.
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
    certificate: Certificate | str | os.PathLike[str] | None = None
    any_version: bool = False
    limit: int | None = None
    refusal: str | None = None
    unanswerable: str | Sequence[str] = ()

    def __post_init__(self) -> None:
        if not callable(self.composer):
            check_name("composer", self.composer)
        for field in ("name", "version", "dask"):
            if getattr(self, field) is not None:
                check_name(field, getattr(self, field))
        if self.trust is not None:
            check_floor_settings(self.trust, self.trust_by, self.margin)
        elif (self.trust_by, self.margin, self.snapshot) != (None, MARGIN, None):
            raise InvalidInput("trust-by, margin and snapshot need a θ: set trust too")
        marks = self.unanswerable
        if not (isinstance(marks, Sequence) and all(isinstance(each, str) for each in marks)):
            raise InvalidInput(f"unanswerable must be text or a list of texts, not {marks!r:.40}")
        object.__setattr__(self, "unanswerable", (marks,) if isinstance(marks, str) else (*marks,))
        self._check_certificate()
        self._check_limits()
        try:
            re.compile("" if self.refusal is None else self.refusal, re.IGNORECASE)
        except (re.error, TypeError, ValueError) as error:
            raise InvalidInput(f"refusal is not a regular expression: {error}") from None

    def _check_certificate(self) -> None:
        if not isinstance(self.certificate, Certificate | str | os.PathLike | None):
            given = type(self.certificate).__name__
            raise InvalidInput(f"certificate must be a Certificate or a path, not {given}")
        if self.certificate is not None and self.trust is not None:
            raise InvalidInput("give trust or certificate, not both: each is a gate")
        if self.any_version and self.certificate is None:
            raise InvalidInput("any-version needs a certificate")

    def _check_limits(self) -> None:
        for field, least in (("workers", 0), ("threads", 1)):
            value, most = getattr(self, field), _MOST[field]
            if value is not None and not (type(value) is int and least <= value <= most):
                raise InvalidInput(f"{field} must be from {least} to {most}, not {value!r}")
        if self.limit is not None and not (type(self.limit) is int and self.limit > 0):
            raise InvalidInput(f"limit must be a whole number above 0, not {self.limit!r}")
        if self.timeout is not None:
            if not (isinstance(self.timeout, int | float) and 0 < self.timeout < _LONGEST_SECONDS):
                raise InvalidInput(f"timeout must be seconds, above 0, not {self.timeout!r}")
            if self.workers == 0 and not is_model(self.composer):
                raise InvalidInput("a timeout needs a worker process to stop, so workers is not 0")
        if self.dask and self.workers is not None:
            raise InvalidInput("give workers or dask, not both: a cluster has its own workers")


def as_config(config: LaneConfig | Mapping[str, Any] | None) -> LaneConfig:
    """Raises InvalidInput for a mapping with a key that is no setting."""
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
