"""What every format is read into: one reply to one question."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ledger import Pattern
from ledger.inner import canonical
from ledger_runners.formats.case_rows import CASES, is_expectation
from ledger_runners.formats.columns import Columns, is_flag
from ledger_runners.formats.rows import Problems

_VERDICTS = dict.fromkeys(("c", "true", "yes", "y", "1", "1.0", "correct", "pass"), True)
_VERDICTS |= dict.fromkeys(("i", "n", "false", "no", "0", "0.0", "incorrect", "fail"), False)
_VERDICTS |= {"wrong": False, "refused": False}


def _is_name(value: object) -> bool:
    return not isinstance(value, list | dict) and len(str(value)) <= 200


# A harness passes on whatever keys its data set has, so a key is ours only if its value fits.
HARNESS_CASES = replace(
    CASES,
    accepts={
        **CASES.accepts,
        **dict.fromkeys(("category", "pair_id", "unit"), _is_name),
        **dict.fromkeys(("degenerate", "answerable"), is_flag),
        "template": lambda value: _is_name(value) and "{" not in str(value),  # not a prompt's
        "body": lambda value: isinstance(value, str),
        "expected": is_expectation,
    },
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply:
    """What a file says that a system replied, before it is read as an answer of some kind.

    Attributes:
        answer: A value that the file states as the answer.
        is_prediction: The answer is a bare label or text, and not a sentence that may hold one.
        output: The system's raw text. It is read only if no answer is stated.
        cut_off: The output stopped at a limit.
        error: Why the system failed.
        refusal: Why it refused.
        logprobs: Each token of the output, with its log-probability.
    """

    answer: Any = None
    is_prediction: bool = False
    output: str | None = None
    cut_off: bool = False
    error: str | None = None
    refusal: str | None = None
    unit: str | None = None
    patterns: Sequence[Pattern] = ()
    context: str | None = None
    confidence: Any = None
    logprobs: Sequence[tuple[str, float]] = ()
    signals: Any = None
    cost: Any = None


@dataclass(frozen=True, slots=True)
class Sample:
    """`fields` are a case's, by name. `verdicts` says which of the source's graders passed it.

    A sample with no `reply` was planned, but has no answer that counts.
    """

    place: int | str
    fields: Mapping[str, Any]
    reply: Reply | None
    verdicts: Mapping[str, object]
    composer: str
    version: str | None = None
    epoch: int = 1


@dataclass(frozen=True, slots=True)
class Log:
    """A file of one format.

    Attributes:
        samples: Gives the samples from the start, and puts the bad rows in its argument.
        suite: The name that the file gives its cases.
        planned: How many cases it set out to run.
        is_typed: Whether the format has lists of its own.
        notes: What the user should know of how it is read. Reading the samples may add to them.
    """

    format: str
    samples: Callable[[Problems], Iterator[Sample]]
    columns: Columns | None = None
    suite: str | None = None
    planned: int = 0
    read_number: Callable[[object], str] = field(default=canonical)
    is_typed: bool = True
    notes: set[str] = field(default_factory=set)


def passed(verdict: object) -> bool | None:
    """A grader's verdict, or None for partial credit and the like."""
    return None if verdict is None else _VERDICTS.get(str(verdict).strip().lower())
