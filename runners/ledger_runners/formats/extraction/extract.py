"""The extractor's entry point."""

import re
from collections.abc import Collection

from ledger.domain.errors import InvalidInput
from ledger_runners.formats.extraction.result import Extraction
from ledger_runners.formats.importers.final_answer import final_answer


def extract_answer(
    text: str,
    *,
    question: str | None = None,
    kind: str = "number",
    labels: Collection[str] = (),
    refusal: re.Pattern[str] | bool | None = True,
    cut_off: bool = False,
) -> Extraction:
    """Read the final answer out of a model's text."""
    if isinstance(refusal, re.Pattern) and refusal.search(text):
        reason = "the output matches --refusal"
        return Extraction(None, "refusal", refused=True, reason=reason, text=text)
    if refusal is True and re.match("I (?:don't know|cannot)", text):
        return Extraction(None, "refusal", refused=True, reason="the model declined", text=text)
    if kind != "number":
        letters = re.findall(r"answer is \(?([A-Z])\b", text)
        return Extraction(letters[-1] if letters else text.strip(), "marked", text=text)
    try:
        return Extraction(final_answer(text, marked_only=cut_off), "marked", text=text)
    except InvalidInput as error:
        return Extraction(None, "marked", reason=str(error), text=text)
