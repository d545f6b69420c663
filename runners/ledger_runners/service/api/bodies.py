"""What a request may hold. An unknown field is refused, which also bounds the nesting."""

from typing import Annotated, Any, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict

from ledger import Attempt, Case, InvalidInput, Pattern, Reading, Trust
from ledger.inner import (
    KINDS,
    MAX_NAME_CHARS,
    By,
    Expected,
    Kind,
    NumberTooLarge,
    Role,
    check_kind,
    check_name,
    check_run_id,
)
from ledger_runners.service import limits
from ledger_runners.service.api.values import CertificateFile, Custom, Golds, Real, Signal, Value

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_CHARS)]
Text = Annotated[str, Meta(max_length=limits.MAX_TEXT_CHARS)]
Question = Annotated[str, Meta(min_length=1, max_length=limits.MAX_QUESTION_CHARS)]
Count = Annotated[int, Meta(ge=0, le=10**15)]
# The library checks these, since its error lists the choices and msgspec's does not.
ExpectedName = Annotated[Name, Meta(extra_json_schema={"enum": list(get_args(Expected))})]
RoleName = Annotated[Name, Meta(extra_json_schema={"enum": list(get_args(Role))})]
KindName = Annotated[Name, Meta(extra_json_schema={"enum": list(get_args(Kind))})]
AT_MOST_SIGNALS = Meta(max_length=limits.MAX_SIGNALS)


class Body(Struct, forbid_unknown_fields=True, kw_only=True, dict=True):
    """Each is checked as it is decoded, so that an error comes with its place in the request."""

    def __post_init__(self) -> None:
        try:
            self.check()
        except InvalidInput as error:
            word = str(error).partition(" ")[0].rstrip(":")  # the library starts with the field
            if word.partition(".")[0] in self.__struct_fields__:
                cause = str(error).removeprefix(f"{word}: ")
                raise InvalidInput(f"`{word}`: {cause}") from None
            raise

    def check(self) -> None:
        """Raises InvalidInput. A body that stands for an object of the library sets `made`."""

    def arguments(self) -> dict[str, Any]:
        """Its fields that are not null, as Python takes them."""
        fields = {name: value for name, value in asdict(self).items() if value is not None}
        return {k: v.given if isinstance(v, Custom) else v for k, v in fields.items()}


class PatternBody(Body):
    """This cue meant this operation on this shape of units."""

    cue: Name
    op: Name
    unit_shape: Name

    def check(self) -> None:
        self.made = Pattern(self.cue, self.op, self.unit_shape)


class ReadingBody(Body):
    """One way to read the question, and the answer that it leads to."""

    value: Value
    patterns: Annotated[tuple[PatternBody, ...], Meta(max_length=limits.MAX_PATTERNS)] = ()
    context: Name | None = None
    unit: Text | None = None

    def check(self) -> None:
        patterns = [pattern.made for pattern in self.patterns]
        try:
            self.made = Reading(self.value.given, patterns, self.context, self.unit)
        except InvalidInput as error:
            if not str(self.value.given).strip():
                raise InvalidInput(f"`value`: {error}") from None
            raise


class AttemptBody(Body):
    """A null or missing `answer` is a refusal, unless `failed` makes it a wrong."""

    answer: Value | None = None
    readings: Annotated[tuple[ReadingBody, ...], Meta(max_length=limits.MAX_READINGS)] = ()
    unit: Text | None = None
    stage: Name | None = None
    reason: Text | None = None
    failed: bool = False
    trace: Text | None = None
    prose: Text | None = None
    output: Text | None = None
    confidence: Real | None = None
    signals: Annotated[dict[str, Signal | None], AT_MOST_SIGNALS] | None = None
    cost: Annotated[dict[str, Real | None], AT_MOST_SIGNALS] | None = None

    def check(self) -> None:
        fields = self.arguments()
        fields["readings"] = [reading.made for reading in self.readings]
        for field in fields.keys() & {"signals", "cost"}:
            fields[field] = {name: value.given for name, value in fields[field].items() if value}
        self.made = Attempt(**fields)


def attempt_of(attempt: AttemptBody | None, kind: str, field: str = "attempt") -> Attempt | None:
    """The attempt, once its values are checked against the kind of answer.

    As in Python, an answer of another kind is taken, and recorded as a wrong.
    """
    check_kind(kind)
    if attempt is None:
        return None
    if attempt.answer and isinstance(error := _fault(attempt.answer, kind), NumberTooLarge):
        raise InvalidInput(f"`{field}.answer`: {error}")
    for index, reading in enumerate(attempt.readings):
        if error := _fault(reading.value, kind):
            raise InvalidInput(f"`{field}.readings[{index}].value`: {error}")
    return attempt.made


def _fault(value: Value, kind: str) -> InvalidInput | None:
    try:
        KINDS[kind].parse(value.given)
    except InvalidInput as error:
        return error
    return None


class CaseBody(Body):
    """`gold` is required, unless the case is `degenerate`."""

    question: Question
    gold: Golds | None = None
    kind: KindName = "number"
    id: str | int | None = None
    unit: Text | None = None
    expected: ExpectedName | None = None
    category: Name | int | None = None
    pair_id: Name | int | None = None
    template: Name | int | None = None
    degenerate: bool = False
    source: Text | None = None
    surface_trap: Text | None = None
    notes: Text | None = None
    solution: Text | None = None

    def check(self) -> None:
        self.made = Case(**self.arguments())


class Owned(Body, kw_only=True):
    """Whose work it is."""

    composer: Name
    version: Name
    run_id: Name | None = None

    def check(self) -> None:
        check_name("composer", self.composer)
        check_name("version", self.version)
        if self.run_id is not None:
            try:
                check_run_id(self.run_id)
            except InvalidInput as error:
                raise InvalidInput(f"`run_id`: {error}") from None


class Result(Body):
    """A case, and the attempt at it. A null attempt is a refusal."""

    case: CaseBody
    attempt: AttemptBody | None

    def check(self) -> None:
        self.made = (self.case.made, attempt_of(self.attempt, self.case.kind))


class OneCase(Owned, kw_only=True):
    """A null attempt is a refusal."""

    case: CaseBody
    attempt: AttemptBody | None

    def check(self) -> None:
        super().check()
        self.made = (self.case.made, attempt_of(self.attempt, self.case.kind))


class Batch(Owned, kw_only=True):
    """`indexes` are the cases' places in their suite, for a run that is sent out of order."""

    cases: Annotated[list[Result], Meta(max_length=limits.MAX_BATCH_CASES)]
    indexes: Annotated[list[Count], Meta(max_length=limits.MAX_BATCH_CASES)] | None = None


class TrustBody(Body):
    """The trust gate that a run went through: a snapshot's digest, or a certificate's."""

    theta: Real
    snapshot: Annotated[str, Meta(max_length=MAX_NAME_CHARS)] = ""
    by: By | None = None
    margin: Real | None = None
    certificate: Name | None = None

    def check(self) -> None:
        self.made = Trust(**self.arguments())


class RunStart(Owned, kw_only=True):
    """Give a `run_id` of your own to make a retry harmless."""

    suite: Name
    role: RoleName = "practice"
    cases_total: Count | None = None
    suite_digest: Name | None = None
    git_commit: Name | None = None
    source: Text | None = None
    skipped_rows: Count = 0
    trust: TrustBody | None = None


class Act(Body, kw_only=True):
    """`by` counts only on a server with no tokens. Otherwise the actor is the token's name."""

    by: Name | None = None


class Decision(Act, kw_only=True):
    """An act that may have a reason."""

    reason: Text | None = None


class Reasoned(Act, kw_only=True):
    """An act that needs a reason."""

    reason: Text

    def check(self) -> None:
        if not self.reason.strip():
            raise InvalidInput("reason is empty")


class Exclusion(Reasoned, kw_only=True):
    """`case` is a recorded case's id, or its question."""

    case: Question
    suite: Name | None = None


class NewGold(Exclusion, kw_only=True):
    """The gold, or the list of golds, is of the case's kind."""

    gold: Golds


class Pin(Act, kw_only=True):
    """The run to make a baseline."""

    run: Name


class PolicyChange(Decision, kw_only=True):
    """Fields that are left out keep their values."""

    min_templates: Count | None = None
    min_twins: Count | None = None
    min_heldout: Count | None = None
    min_heldout_share: Real | None = None
    z: Real | None = None
    min_count: Count | None = None
    probe_suites: list[Name] | None = None
    heldout_suites: list[Name] | None = None


class Proposed(Body):
    """An answer that waits for a certificate's word. `version` is that of its composer."""

    composer: Name
    version: Name
    question: Question
    attempt: AttemptBody | None
    certificate: CertificateFile | None = None
    any_version: bool = False


class RebuildRequest(Body):
    """By default, every projector is rebuilt."""

    projectors: list[Name] | None = None
