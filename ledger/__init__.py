"""An evaluation record for systems that must refuse rather than guess.

What is named here is public, and keeps working in later releases. The submodules are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ledger.domain.cases import Attempt, Case, Pattern, Reading
from ledger.domain.comparison import Baseline
from ledger.domain.errors import (
    Conflict,
    InvalidInput,
    LedgerError,
    NotFound,
    ProjectorHalted,
    Unavailable,
)
from ledger.domain.events import Trust
from ledger.domain.reliability import Reliability, Snapshot

if TYPE_CHECKING:
    from ledger.facade import Ledger
    from ledger.facade.governing import Correction

__all__ = [
    "Attempt",
    "Baseline",
    "Case",
    "Conflict",
    "Correction",
    "InvalidInput",
    "Ledger",
    "LedgerError",
    "NotFound",
    "Pattern",
    "ProjectorHalted",
    "Reading",
    "Reliability",
    "Snapshot",
    "Trust",
    "Unavailable",
]

# These load the database libraries, which a composer in a worker process has no use for.
_ON_FIRST_USE = {"Ledger": "ledger.facade", "Correction": "ledger.facade.governing"}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'ledger' has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name]), name)
