"""What a request may hold. An unknown field is refused, which also bounds the nesting."""

from typing import Annotated, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict

from ledger import Attempt, Case, InvalidInput, Pattern, Reading
from ledger.domain.cases import Expected
from ledger.domain.events import By, Role, check_run_id
from ledger.domain.text import MAX_NAME_CHARS, check_name
from ledger_runners.service import limits
from ledger_runners.service.api.decoding import Answer, Exact, Real

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_CHARS)]
Text = Annotated[str, Meta(max_length=limits.MAX_TEXT_CHARS)]
Question = Annotated[str, Meta(min_length=1, max_length=limits.MAX_QUESTION_CHARS)]
Count = Annotated[int, Meta(ge=0, le=10**15)]
# The library checks these two, since its error lists the choices and msgspec's does not.
ExpectedName = Annotated[Name, Meta(extra_json_schema={"enum": list(get_args(Expected))})]
RoleName = Annotated[Name, Meta(extra_json_schema={"enum": list(get_args(Role))})]


class Body(Struct, forbid_unknown_fields=True, kw_only=True, dict=True):
    """Each is checked as it is decoded, so that an error comes with its place in the request."""

    def __post_init__(self) -> None:
        try:
            self.check()
        except InvalidInput as error:
            word = str(error).partition(" ")[0].rstrip(":")
            at_fault = f"`{word}`: " if word in self.__struct_fields__ else ""
            raise InvalidInput(f"{at_fault}{error}") from None

    def check(self) -> None:
        pass


class PatternBody(Body):
    cue: Name
    op: Name
    unit_shape: Name

    def check(self) -> None:
        self.made = Pattern(self.cue, self.op, self.unit_shape)


class ReadingBody(Body):
    value: Exact
    patterns: Annotated[tuple[PatternBody, ...], Meta(max_length=limits.MAX_PATTERNS)] = ()
    context: Name | None = None
    unit: Text | None = None

    def check(self) -> None:
        patterns = [pattern.made for pattern in self.patterns]
        self.made = Reading(self.value.given, patterns, self.context, self.unit)


class AttemptBody(Body):
    """A null or missing `answer` is a refusal, unless `failed` makes it a wrong."""

    answer: Answer | None = None
    readings: Annotated[tuple[ReadingBody, ...], Meta(max_length=limits.MAX_READINGS)] = ()
    unit: Text | None = None
    stage: Name | None = None
    reason: Text | None = None
    failed: bool = False
    trace: Text | None = None
    prose: Text | None = None
    output: Text | None = None

    def check(self) -> None:
        fields = asdict(self)
        fields["answer"] = self.answer and self.answer.given
        fields["readings"] = [reading.made for reading in self.readings]
        self.made = Attempt(**fields)


class CaseBody(Body):
    """`gold` is required, unless the case is `degenerate`."""

    question: Question
    gold: Exact | None = None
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

    def check(self) -> None:
        fields = asdict(self)
        fields["gold"] = self.gold and self.gold.given
        self.made = Case(**fields)


class Owned(Body, kw_only=True):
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
    case: CaseBody
    attempt: AttemptBody | None


class OneCase(Owned, kw_only=True):
    case: CaseBody
    attempt: AttemptBody | None


class Batch(Owned, kw_only=True):
    """`indexes` are the cases' places in their suite, for a run that is sent out of order."""

    cases: Annotated[list[Result], Meta(max_length=limits.MAX_BATCH_CASES)]
    indexes: Annotated[list[Count], Meta(max_length=limits.MAX_BATCH_CASES)] | None = None


class TrustBody(Body):
    theta: Real
    snapshot: Name
    by: By | None = None
    margin: Real | None = None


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
    reason: Text | None = None


class Reasoned(Act, kw_only=True):
    reason: Text

    def check(self) -> None:
        if not self.reason.strip():
            raise InvalidInput("reason is empty")


class Exclusion(Reasoned, kw_only=True):
    """`case` is a recorded case's id, or its question."""

    case: Question
    suite: Name | None = None


class NewGold(Exclusion, kw_only=True):
    gold: Exact


class Pin(Act, kw_only=True):
    run: Name


class PolicyChange(Decision, kw_only=True):
    min_templates: Count | None = None
    min_twins: Count | None = None
    min_heldout: Count | None = None
    z: Real | None = None
    min_count: Count | None = None
    probe_suites: list[Name] | None = None
    heldout_suites: list[Name] | None = None


class RebuildRequest(Body):
    projectors: list[Name] | None = None
