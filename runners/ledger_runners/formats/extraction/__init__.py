"""Reading the answer out of a model's text."""

from ledger_runners.formats.extraction.extract import extract_answer
from ledger_runners.formats.extraction.result import Extraction

__all__ = ["Extraction", "extract_answer"]
