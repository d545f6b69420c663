"""What a lane gives back, for `ledger_runners` to export."""

from ledger import CaseOutcome, LaneReport

__all__ = ["CaseOutcome", "LaneReport"]
