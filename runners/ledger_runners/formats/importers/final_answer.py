"""The final number in a model's text, for importers that have no question at hand."""

from ledger.domain.errors import InvalidInput
from ledger_runners.formats.extraction import extract_answer


def final_answer(output: str, *, marked_only: bool = False) -> str:
    """Canonical text, or InvalidInput that says why there is none."""
    found = extract_answer(output, refusal=None, cut_off=marked_only)
    if found.answer is None:
        raise InvalidInput(str(found.reason))
    return found.answer
