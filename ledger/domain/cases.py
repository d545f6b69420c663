"""What a composer is given and what it gives back.

These are structs because a recorded case takes a dozen of them, and frozen dataclasses are slow
to make. `msgspec.structs.replace` gives a changed copy, and checks it again.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import Number, canonical
from ledger.domain.text import check_name, check_text, question_key

Expected: TypeAlias = Literal["solve", "refuse"]


class Pattern(Struct, frozen=True, order=True, gc=False):
    """One inference: this cue meant this operation on this shape of units."""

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
    """One way to read a problem: its value, and the patterns that led there.

    `context` names the construction and its doubts, such as `rate×count`.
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
            canonical(self.value)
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


class Attempt(_AttemptKeywords, frozen=True):
    """A composer's response. `answer=None` is a refusal, unless `failed` makes it a wrong.

    `stage` and `reason` say where and why it refused or failed. `trace` is its working in any
    form, `prose` a readable solution, and `output` a model's raw text.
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


class Case(_CaseKeywords, frozen=True):
    """A question and its gold answer. A missing `id` becomes a digest of the question.

    `expected="refuse"` marks a confuser, and `pair_id` names its twin. A `degenerate` case has no
    gold, and any answer to it is wrong. `template` overrides the skeleton of the text as the unit
    of distinct evidence.
    """

    question: str
    gold: Number | None = None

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
        for field in ("unit", "source", "surface_trap", "notes"):
            if (value := getattr(self, field)) is not None:
                check_text(field, value)
        if self.expected not in (None, "solve", "refuse"):
            raise InvalidInput(f"expected must be 'solve' or 'refuse', not {self.expected!r}")
        self._check_gold()

    def _check_gold(self) -> None:
        if not isinstance(self.degenerate, bool):
            raise InvalidInput("degenerate must be true or false")
        if self.degenerate:
            if self.gold is not None or self.expected == "solve":
                raise InvalidInput("a degenerate case has no gold, and cannot be 'solve'")
        elif self.gold is None:
            raise InvalidInput("gold is missing; mark a case with no answer `degenerate: true`")
        else:
            try:
                canonical(self.gold)
            except InvalidInput as error:
                raise InvalidInput(f"gold: {error}") from None
