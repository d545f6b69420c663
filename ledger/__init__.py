"""An evaluation record for systems that must refuse rather than guess."""

from ledger.domain.cases import Attempt, Case, Pattern, Reading
from ledger.domain.errors import InvalidInput, LedgerError

__all__ = ["Attempt", "Case", "InvalidInput", "LedgerError", "Pattern", "Reading"]
