"""Live use over HTTP: answers that are served now and labelled later, and the watch on them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from ledger import Attempt, Drift, PendingAnswer, Receipt
from ledger.inner import Kind, Number
from ledger_runners.client.connection import Connection
from ledger_runners.client.wire import attempt_json, gold_json


class Live(Connection):
    """Recording and labelling need the write scope; `watch` and `acknowledge` need admin."""

    def record_answer(
        self,
        question: str,
        attempt: Attempt | Number | None,
        *,
        id: str,
        composer: str,
        version: str,
        kind: Kind = "number",
    ) -> Receipt:
        """Record an answer that was served with no gold at hand. It is pending until labelled.

        Args:
            question: What was asked.
            attempt: An Attempt, a bare answer, or None for a refusal.
            id: Your name for this answer, such as a request id. It is unique in the ledger.
            composer: Who answered.
            version: Which version of it.
            kind: Whether the answer is a `number`, a `label` or `text`.

        Returns:
            Its place in the log. A retry gets the same one.

        Raises:
            Conflict: The id is taken by an answer with other content.
            InvalidInput: An argument is malformed.
        """
        answer = _answer_json(id, question, attempt, kind)
        owner = {"composer": composer, "version": version, "kind": kind}
        return Receipt(**self._post("answers", dict[str, Any], **owner, **answer))

    def record_answers(
        self,
        answers: Iterable[tuple[str, str, Attempt | Number | None]],
        *,
        composer: str,
        version: str,
        kind: Kind = "number",
    ) -> list[Receipt]:
        """Record up to 10,000 served answers in one transaction: all of them, or none.

        The other arguments and the errors are those of `record_answer`.

        Args:
            answers: The id, the question and the attempt of each.

        Returns:
            A receipt for each, in the order given.
        """
        sent = [_answer_json(*each, kind) for each in answers]
        owner = {"composer": composer, "version": version, "kind": kind}
        found = self._post("answers/batch", dict[str, Any], answers=sent, **owner)
        return [Receipt(**each) for each in found["items"]]

    def next_to_label(self, count: int, *, composer: str | None = None) -> list[PendingAnswer]:
        """A random sample of the pending answers. Labelling these keeps the rates unbiased.

        Args:
            count: The most to give, from 1 to 10,000.
            composer: Only this composer's.
        """
        return self._get_items("answers/next", PendingAnswer, count=count, composer=composer)

    def search_pending(self, text: str, *, limit: int = 50) -> list[PendingAnswer]:
        """Find pending answers by their id or by words of their question, newest first.

        Args:
            text: An id, or words.
            limit: The most to give, from 1 to 10,000.
        """
        return self._get_items("answers/search", PendingAnswer, text=text, limit=limit)

    def label(
        self,
        id: str,
        gold: Number | Sequence[Number] | None = None,
        *,
        by: str,
        degenerate: bool = False,
    ) -> bool:
        """Give a served answer its gold.

        Args:
            id: The id that the answer was recorded under.
            gold: The right answer, or a list of them.
            by: Who labels it. On a server with tokens, the token's name is recorded instead.
            degenerate: True, with no gold, if the question cannot be answered.

        Returns:
            False if it already had that label.

        Raises:
            NotFound: No answer has that id.
            Conflict: It has another label. `correct_gold` changes one.
            InvalidInput: The gold is missing, or is not of the answer's kind.
        """
        label = {"id": id, "gold": gold_json(gold), "degenerate": degenerate}
        return self._post("labels", dict[str, bool], by=by, **label)["changed"]

    def label_answers(
        self,
        golds: Mapping[str, Number | Sequence[Number] | None],
        *,
        by: str,
        degenerate: Collection[str] = (),
    ) -> int:
        """Label up to 10,000 answers, all of them or none. The errors are those of `label`.

        Args:
            golds: Each answer's gold, by the answer's id.
            by: Who labels them.
            degenerate: The ids of answers whose questions cannot be answered.

        Returns:
            How many did not have that label already.
        """
        sent = {str(answer_id): gold_json(gold) for answer_id, gold in golds.items()}
        labels = {"golds": sent, "degenerate": list(degenerate)}
        return self._post("labels/batch", dict[str, int], by=by, **labels)["labelled"]

    def watch(self, *, composer: str, risk: float, by: str) -> bool:
        """Hold a composer's served answers to a risk, those already labelled included.

        Args:
            composer: Its name. The watch carries on from one version to the next.
            risk: The highest wrong rate among its answers that you accept, such as 0.05.
            by: Who sets it.

        Returns:
            False if it was already held to that risk.

        Raises:
            InvalidInput: The risk is not between 0 and 1.
        """
        watch = {"composer": composer, "risk": risk, "by": by}
        return self._post("watches", dict[str, bool], **watch)["changed"]

    def drift(self, *, composer: str) -> Drift:
        """Whether the composer's served answers keep to its risk, and if not, where they left it.

        Args:
            composer: Its name. One that has served nothing has all counts at zero.
        """
        return self._get("drift", Drift, composer=composer)

    def drifts(self) -> list[Drift]:
        """The same for every composer that serves or is watched, without the slices."""
        return self._get_items("drifts", Drift)

    def acknowledge(self, *, composer: str, by: str, reason: str | None = None) -> bool:
        """End an alarm. The watch starts afresh with the answers that are served from now on.

        Args:
            composer: Whose alarm it is.
            by: Who has seen it.
            reason: What was done about it.

        Returns:
            False if there was no alarm.

        Raises:
            NotFound: The composer is not watched.
        """
        act = {"composer": composer, "by": by, "reason": reason}
        return self._post("drift/acknowledge", dict[str, bool], **act)["changed"]


def _answer_json(
    answer_id: str, question: str, attempt: Attempt | Number | None, kind: Kind
) -> dict[str, Any]:
    return {"id": answer_id, "question": question, "attempt": attempt_json(attempt, kind)}
