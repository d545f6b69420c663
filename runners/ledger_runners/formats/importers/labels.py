"""Lending a suite's cases to imported answers, by question."""

from ledger import Case, InvalidInput
from ledger.inner import question_key
from ledger_runners.formats import Suite
from ledger_runners.formats.spool import Spool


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
