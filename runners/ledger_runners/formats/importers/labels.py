"""Giving each imported answer its case: the file's own, or a suite's with the same question."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from ledger.domain.cases import Case
from ledger.domain.errors import InvalidInput
from ledger.domain.text import question_key
from ledger_runners.formats import Suite
from ledger_runners.formats.case_rows import to_case
from ledger_runners.formats.importers.final_answer import final_answer
from ledger_runners.formats.spelling import AmbiguousNumber
from ledger_runners.formats.spool import Spool


def own_case(fields: Mapping[str, Any], read_number: Callable[[object], str]) -> Case:
    def read_gold(value: object) -> str:
        try:
            return read_number(value)
        except AmbiguousNumber:
            raise
        except InvalidInput:
            # A harness's target is often a worked solution. Only a marked answer is a gold.
            with suppress(InvalidInput):
                return final_answer(str(value), marked_only=True)
            raise

    return to_case(fields, read_gold)


class Labels:
    """A suite's cases by question."""

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self._cases: Spool[Case] = Spool()
        for case in suite:
            key = question_key(case.question)
            self._cases.add(f"{key} {self._cases.tally(key)}", case)

    def find(self, key: str, occurrence: int) -> Case | None:
        """The nth answer to a question goes with the suite's nth case that asks it."""
        case = self._cases.get(f"{key} {occurrence}")
        if case is None and occurrence > 1 and self._cases.get(f"{key} 1"):
            raise InvalidInput(
                f"the question is answered more often than {self.suite.name} asks it; "
                "number repeats in a column called epoch"
            )
        return case
