"""What a composer is given and what it gives back.

These are structs because a recorded case takes a dozen of them, and frozen dataclasses are slow
to make. `msgspec.structs.replace` gives a changed copy, and checks it again.
"""

import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, Literal, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from ledger.domain.errors import InvalidInput
from ledger.domain.kinds import KINDS, Kind, check_kind, parse_golds
from ledger.domain.numbers import Number, canonical
from ledger.domain.text import check_name, check_text, question_key

Expected: TypeAlias = Literal["solve", "refuse"]
Signal: TypeAlias = bool | int | float | str
_Value = TypeVar("_Value")


class Pattern(Struct, frozen=True, order=True, gc=False):
    """One inference: this cue meant this operation on this shape of units.

    Args:
        cue: What the composer noticed, such as the word `buys`.
        op: What it took that to mean, such as `add`.
        unit_shape: A short name for how the units relate, such as `same_unit`.

    Raises:
        InvalidInput: One of them is not a short, non-empty text.
    """

    cue: str
    op: str
    unit_shape: str

    def __post_init__(self) -> None:
        try:
            _check_pattern(self.cue, self.op, self.unit_shape)
        except TypeError:  # not hashable, so not text either
            _check_pattern.__wrapped__(self.cue, self.op, self.unit_shape)


@lru_cache(maxsize=1 << 16)  # a composer makes the same few patterns over and over
def _check_pattern(cue: str, op: str, unit_shape: str) -> None:
    check_name("cue", cue)
    check_name("op", op)
    check_name("unit_shape", unit_shape)


class Reading(Struct, frozen=True, gc=False):
    """One way to read a problem, whether or not the composer went with it.

    Args:
        value: The answer that it leads to: a number, a label or a text.
        patterns: The inferences that led there.
        context: Its construction and its doubts, such as `rate×count`.
        unit: The value's unit.

    Raises:
        InvalidInput: A field has the wrong type, or the value could be no answer of any kind.
    """

    value: Number
    patterns: Sequence[Pattern] = ()
    context: str | None = None
    unit: str | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "patterns", tuple(self.patterns))
        for pattern in self.patterns:
            if not isinstance(pattern, Pattern):
                raise InvalidInput("a reading's patterns must be Pattern objects")
        try:
            if type(self.value) is not int:
                KINDS["text"].parse(self.value)
        except InvalidInput as error:
            raise InvalidInput(f"a reading's value: {error}") from None
        if self.context is not None:
            check_name("context", self.context)
        if self.unit is not None:
            check_text("unit", self.unit)


class _AttemptKeywords(Struct, frozen=True, kw_only=True, gc=False):
    stage: str | None = None
    reason: str | None = None
    failed: bool = False
    trace: str | None = None
    prose: str | None = None
    output: str | None = None
    confidence: float | None = None
    signals: Mapping[str, Signal] | None = None
    cost: Mapping[str, float] | None = None


class Attempt(_AttemptKeywords, frozen=True):
    """A composer's response to one question.

    Args:
        answer: A number, a label or a text. None is a refusal, unless `failed` makes it a wrong.
        readings: The ways in which it read the question. Their patterns earn or lose credit.
        unit: The answer's unit.
        stage: Where it refused or failed, such as `parser`.
        reason: Why it refused or failed.
        failed: True for a crash, a time-out or a failed check of its own.
        trace: Its working, in any form.
        prose: A readable solution.
        output: A model's raw text.
        confidence: Any finite number. Higher is surer.
        signals: Numbers, booleans and texts that were known when it answered, by name.
        cost: Amounts such as tokens and seconds, by name. Reports sum them.

    Raises:
        InvalidInput: A field has the wrong type, or a number is not finite.
    """

    answer: Number | None = None
    readings: Sequence[Reading] = ()
    unit: str | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "readings", tuple(self.readings))
        for reading in self.readings:
            if not isinstance(reading, Reading):
                raise InvalidInput("an attempt's readings must be Reading objects")
        if self.stage is not None:
            check_name("stage", self.stage)
        if not isinstance(self.failed, bool):
            raise InvalidInput("failed must be true or false")
        for field in ("unit", "reason", "trace", "prose", "output"):
            if (value := getattr(self, field)) is not None:
                check_text(field, value)
        if self.confidence is not None:
            force_setattr(self, "confidence", float(_finite("confidence", self.confidence)))
        if self.signals is not None:
            force_setattr(self, "signals", _by_name("signals", self.signals, _signal))
        if self.cost is not None:
            force_setattr(self, "cost", _by_name("cost", self.cost, _finite))


def _by_name(
    field: str, values: object, checked: Callable[[str, Any], _Value]
) -> dict[str, _Value]:
    """A sorted copy, so that equal content is stored as equal bytes. None means not known."""
    if not isinstance(values, Mapping):
        raise InvalidInput(f"{field} must map names to values, not be a {type(values).__name__}")
    names = sorted(str(check_name(f"a name in {field}", name)) for name in values)
    return {
        name: checked(f"{field}.{name}", values[name]) for name in names if values[name] is not None
    }


def _signal(field: str, value: Any) -> Signal:
    if getattr(value, "shape", None) == ():  # a NumPy scalar
        value = value.item()
    if isinstance(value, bool | str):
        return value
    if not isinstance(value, numbers.Real | Decimal):
        raise InvalidInput(f"{field} must be a number, a boolean or text, not {value!r:.40}")
    return _finite(field, value)


def _finite(field: str, value: Any) -> int | float:
    is_number = isinstance(value, numbers.Real | Decimal) and not isinstance(value, bool)
    try:
        if is_number and math.isfinite(value):
            is_whole = isinstance(value, numbers.Integral) and abs(int(value)) < 1 << 63
            return int(value) if is_whole else float(value)
    except (OverflowError, ValueError):
        raise InvalidInput(f"{field} must be a finite number") from None
    raise InvalidInput(f"{field} must be a finite number, not {value!r:.40}")


class _CaseKeywords(Struct, frozen=True, kw_only=True, gc=False):
    id: str = ""
    unit: str | None = None
    expected: Expected | None = None
    category: str | None = None
    pair_id: str | None = None
    template: str | None = None
    degenerate: bool = False
    source: str | None = None
    surface_trap: str | None = None
    notes: str | None = None
    kind: Kind = "number"
    solution: str | None = None


class Case(_CaseKeywords, frozen=True):
    """A question and its gold answer.

    Args:
        question: The text that the composer is given.
        gold: The right answer, or a list of answers that are all right.
        id: Its name in a suite. By default, a digest of the question.
        unit: The gold's unit.
        expected: `refuse` marks a confuser, a case written to mislead; `solve` marks its twin.
        category: The kind of problem, which is what graduates.
        pair_id: The id of the other case of its pair, or a label that the two share.
        template: Cases that name the same template count as one piece of evidence.
        degenerate: True if it cannot be answered. It then has no gold, and any answer is wrong.
        source: Where it came from.
        surface_trap: What makes it misleading.
        notes: Any remark.
        kind: Whether answers are compared as a `number`, a `label` or `text`.
        solution: The source's worked solution.

    Raises:
        InvalidInput: A field has the wrong type, or the gold is missing or not of that kind.
    """

    question: str
    gold: Number | Sequence[Number] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.question, str) or not self.question.strip():
            raise InvalidInput("question must be text, and not empty")
        if self.id in ("", None):
            force_setattr(self, "id", question_key(self.question))
        for field in ("id", "category", "pair_id", "template"):
            value = getattr(self, field)
            if type(value) is int:
                force_setattr(self, field, check_name(field, canonical(value)))
            elif value is not None:
                check_name(field, value)
        for field in ("unit", "source", "surface_trap", "notes", "solution"):
            if (value := getattr(self, field)) is not None:
                check_text(field, value)
        if self.expected not in (None, "solve", "refuse"):
            raise InvalidInput(f"expected must be 'solve' or 'refuse', not {self.expected!r}")
        self._check_gold()

    def _check_gold(self) -> None:
        force_setattr(self, "kind", check_kind(self.kind))
        if isinstance(self.gold, list):
            force_setattr(self, "gold", tuple(self.gold))
        if not isinstance(self.degenerate, bool):
            raise InvalidInput("degenerate must be true or false")
        if self.degenerate:
            if self.gold is not None or self.expected == "solve":
                raise InvalidInput("a degenerate case has no gold, and cannot be 'solve'")
        elif self.gold is None:
            raise InvalidInput("gold is missing; mark a case with no answer `degenerate: true`")
        else:
            try:
                parse_golds(self.gold, self.kind)
            except InvalidInput as error:
                raise InvalidInput(f"gold: {error}") from None
