"""What the extractor reports about one text."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ledger import Attempt


class Answer(NamedTuple):
    """What was read from one place in a reply."""

    value: str
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class Extraction:
    """The answer in a model's text, or the reason that there is none.

    Attributes:
        answer: A number as canonical text, a letter, a label or a text. None if there is none.
        rule: The name of the rule that decided, such as `boxed` or `last-sentence`.
        unit: What follows a number, such as `cups`, or `dollars` for `$`.
        refused: True if the model declined. No answer and no refusal means unreadable text.
        reason: Why there is no answer.
        text: The model's whole text.
    """

    answer: str | None
    rule: str
    unit: str | None = None
    refused: bool = False
    reason: str | None = None
    text: str = ""

    def attempt(self, **fields: Any) -> Attempt:
        """The Attempt to record: an answer, a refusal, or a wrong for unreadable text.

        Its `trace` names the rule. The unit is left out, since a model's wording (`7 large`) would
        fail against a gold's (`7 eggs`).

        Args:
            fields: Further fields of the Attempt, such as `confidence`, `cost` or `unit`.

        Raises:
            InvalidInput: One of `fields` is not valid.
        """
        own: dict[str, Any] = {"output": self.text, "trace": f"answer rule: {self.rule}"}
        if self.refused:
            own |= {"stage": "model", "reason": self.reason}
        elif self.answer is None:
            own |= {"failed": True, "stage": "answer", "reason": self.reason}
        return Attempt(self.answer, **(own | fields))
