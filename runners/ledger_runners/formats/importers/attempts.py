"""From a file's reply to an Attempt at its case."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any

from msgspec.structs import replace

from ledger import Attempt, Case, InvalidInput, Reading
from ledger.inner import KINDS
from ledger_runners.formats import Suite
from ledger_runners.formats.case_rows import CaseReader, Fields
from ledger_runners.formats.choices import options_in
from ledger_runners.formats.extraction import extract_answer
from ledger_runners.formats.importers.samples import Log, Reply
from ledger_runners.formats.likelihood import likelihood
from ledger_runners.formats.spelling import AmbiguousNumber

FLAGGED_REFUSAL = "the output matches --refusal"
_RULE_PREFIX = "answer rule: "
_BARE_LETTER = re.compile(r"\W*[A-Z]\W*")


class AttemptReader:
    """Reads one file's replies. `lent` is the suite whose cases they answer, if any."""

    def __init__(
        self, log: Log, cases: CaseReader, refusal: re.Pattern[str] | None, lent: Suite | None
    ) -> None:
        self._log, self._cases, self._refusal, self._lent = log, cases, refusal, lent
        self.declining = 0  # outputs that decline in words which `refusal` does not match

    def attempt(self, reply: Reply, case: Case, fields: Fields) -> Attempt:
        """Raises InvalidInput for a number in doubt, or a bad confidence, signal or cost."""
        attempt = self._bare_attempt(reply, case, fields)
        if attempt.answer is not None and self._cases.means_no_answer(attempt.answer):
            attempt = _refused(f"it answered {attempt.answer}, which means no answer", reply)
        more: dict[str, Any] = {"signals": reply.signals or None, "cost": reply.cost or None}
        more["confidence"] = reply.confidence
        if attempt.answer is not None:
            more["unit"] = reply.unit
            if reply.patterns:
                more["readings"] = [Reading(attempt.answer, reply.patterns, reply.context)]
            if reply.confidence is None and reply.logprobs:
                more["confidence"] = likelihood(reply.logprobs, str(attempt.answer))
        given = {name: value for name, value in more.items() if value is not None}
        return replace(attempt, **given) if given else attempt

    def _bare_attempt(self, reply: Reply, case: Case, fields: Fields) -> Attempt:
        if reply.error is not None:
            output = reply.output or None
            return Attempt(failed=True, stage="model", reason=reply.error, output=output)
        if reply.refusal is not None:
            return _refused(reply.refusal, reply)
        said = reply.output if reply.answer is None else reply.answer
        if said is None:
            return Attempt(stage="model", reason="no answer")
        if self._refusal and self._refusal.search(str(said)):
            return Attempt(stage="model", reason=FLAGGED_REFUSAL, output=str(said))
        if self._cases.means_no_answer(str(said).rstrip(". ")):
            return _refused(f"it answered {said}, which means no answer", reply)
        if reply.answer is not None:
            try:
                if (answer := self._stated(reply, case, fields)) is not None:
                    return Attempt(answer, output=reply.output)
            except AmbiguousNumber as error:
                raise InvalidInput(f"answer: {error}") from None
            except InvalidInput as error:
                if not isinstance(said, str):
                    return Attempt(failed=True, stage="answer", reason=str(error), output=str(said))
        return self._extracted(str(said), case, reply.cut_off)

    def _stated(self, reply: Reply, case: Case, fields: Fields) -> str | None:
        """The answer, where the value is one as it stands. None if it is text to be read."""
        if case.kind == "number":
            return self._log.read_number(reply.answer)
        if case.kind == "label" and (offered := options_in(fields)):
            if not offered.meanings(reply.answer) and _BARE_LETTER.fullmatch(str(reply.answer)):
                return str(reply.answer)  # a letter past the last option is simply wrong
            return self._cases.naming.letter(offered, reply.answer)
        text = KINDS[case.kind].parse(reply.answer)
        # pandas writes the classes 1 and 2 as 1.0 and 2.0 in a column that has a blank.
        if text.endswith(".0") and text[:-2].isdecimal() and text not in self._labels(case):
            return text[:-2]
        return text if reply.is_prediction or not isinstance(reply.answer, str) else None

    def _extracted(self, text: str, case: Case, cut_off: bool) -> Attempt:
        labels = self._labels(case)
        # A classifier is often given one token, so a reply that is just a label is whole.
        if case.kind == "label" and (text.strip() in labels or _BARE_LETTER.fullmatch(text)):
            cut_off = False
        read = partial(
            extract_answer, question=case.question, kind=case.kind, labels=labels, cut_off=cut_off
        )
        found = read(text)
        if found.refused:  # a log's model may not have been allowed to decline, so the user decides
            self.declining += 1
            found = read(text, refusal=None)
        return found.attempt()

    def _labels(self, case: Case) -> Collection[str]:
        if case.kind != "label":
            return ()
        return self._lent.labels if self._lent else self._cases.labels


def _refused(reason: str, reply: Reply) -> Attempt:
    return Attempt(stage="model", reason=reason, output=reply.output or None)


def rule_of(trace: str | None) -> str | None:
    """The name of the extractor's rule that read an attempt, from the attempt's trace."""
    return trace.removeprefix(_RULE_PREFIX) if trace and trace.startswith(_RULE_PREFIX) else None
