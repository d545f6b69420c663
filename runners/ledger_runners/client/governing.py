"""People's acts over HTTP. These need the admin scope."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from ledger import Policy
from ledger.inner import Number
from ledger_runners.client.connection import Connection
from ledger_runners.client.wire import gold_json


class Governing(Connection):
    """On a server with tokens, the log records the token's name in place of `by`."""

    def correct_gold(
        self,
        case: str,
        gold: Number | Sequence[Number],
        *,
        by: str,
        reason: str,
        suite: str | None = None,
    ) -> bool:
        """Regrade every attempt at a recorded question, past and future, in any suite.

        Args:
            case: The case's id, or its question.
            gold: The right answer, or a list of them, of the case's kind.
            by: Who corrects it.
            reason: Why.
            suite: Where to look, if the id has been used for several questions.

        Returns:
            False if that gold was already in force.

        Raises:
            NotFound: No such case is recorded.
            InvalidInput: The gold is not of the case's kind, or the id is ambiguous.
        """
        act = {"case": case, "by": by, "reason": reason, "suite": suite}
        return self._post("corrections", dict[str, bool], gold=gold_json(gold), **act)["changed"]

    def exclude_case(self, case: str, *, by: str, reason: str, suite: str | None = None) -> bool:
        """Take a broken question out of every figure. Its text stays in the log.

        The arguments and errors are those of `correct_gold`.

        Returns:
            False if it was already excluded.
        """
        act = {"case": case, "by": by, "reason": reason, "suite": suite}
        return self._post("exclusions", dict[str, bool], **act)["changed"]

    def erase(
        self,
        case: str | None = None,
        *,
        by: str,
        reason: str,
        before: datetime | date | None = None,
        suite: str | None = None,
    ) -> int:
        """Remove a question's text, and all free text recorded with it. It cannot be undone.

        Args:
            case: The question, or the id of a case or a served answer that has it.
            by: Who erases it.
            reason: Why. It is stored, so it should not quote the text.
            before: In place of `case`, erase all that was recorded before this date or time, which
                is UTC unless it has a zone.
            suite: Where to look, if the id has been used for several questions.

        Returns:
            How many events lost their text. 0 if it was all erased already.

        Raises:
            NotFound: The log has no such question.
            InvalidInput: Neither `case` nor `before` is given, or both are.
        """
        act = {"case": case, "by": by, "reason": reason, "before": before, "suite": suite}
        return self._post("erasures", dict[str, int], **act)["erased"]

    def set_policy(self, *, by: str, reason: str | None = None, **changes: Any) -> Policy:
        """Change the policy. Floors and proposals follow.

        Args:
            by: Who is changing it.
            reason: Why.
            **changes: New values for fields of `Policy`.

        Returns:
            The policy now in force.

        Raises:
            InvalidInput: There is no such field, or a value is out of range.
        """
        return self._post("policy", Policy, by=by, reason=reason, **changes)
