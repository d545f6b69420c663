"""What every format is read into: one answer to one question."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ledger.domain.cases import Attempt
from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import canonical
from ledger_runners.formats.importers.final_answer import final_answer
from ledger_runners.formats.rows import Problems

Refusal = re.Pattern[str] | None

_VERDICTS = dict.fromkeys(("c", "true", "yes", "y", "1", "1.0", "correct", "pass"), True)
_VERDICTS |= dict.fromkeys(("i", "n", "false", "no", "0", "0.0", "incorrect", "fail"), False)
_VERDICTS |= {"wrong": False, "refused": False}


@dataclass(frozen=True, slots=True)
class Sample:
    """`fields` are a case's, by name. `verdicts` says which of the source's graders passed it."""

    place: int | str
    fields: Mapping[str, Any]
    attempt: Attempt
    verdicts: Mapping[str, object]
    composer: str
    version: str | None = None
    epoch: int = 1


@dataclass(frozen=True, slots=True)
class Log:
    """A file of one format. Reading `samples` fills `problems`.

    `suite` is the name that the file gives its cases, and `planned` how many it set out to run.
    """

    format: str
    samples: Iterable[Sample]
    problems: Problems
    suite: str | None = None
    planned: int = 0
    read_number: Callable[[object], str] = field(default=canonical)


def attempt_from(output: str, refusal: Refusal, *, marked_only: bool = False) -> Attempt:
    if refusal and refusal.search(output):
        return Attempt(stage="model", reason="the output matches --refusal", output=output)
    try:
        return Attempt(final_answer(output, marked_only=marked_only), output=output)
    except InvalidInput as error:
        return Attempt(failed=True, stage="answer", reason=str(error), output=output)


def errored(reason: object, output: str | None = None) -> Attempt:
    return Attempt(failed=True, stage="model", reason=str(reason), output=output or None)


def passed(verdict: object) -> bool | None:
    """A grader's verdict, or None for partial credit and the like."""
    return _VERDICTS.get(str(verdict).strip().lower())
