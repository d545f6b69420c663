"""Checks the figures that Markdown quotes against known values. No I/O and no clock."""

from ledger.audit.check import audit
from ledger.audit.identity import Bindings, Key
from ledger.audit.report import Claim, Report, Skip, apply_fixes

__all__ = ["Bindings", "Claim", "Key", "Report", "Skip", "apply_fixes", "audit"]
