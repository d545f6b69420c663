"""The stored form of every event. Events hold facts; verdicts are derived from them.

These classes are the database format. A field may be added with a default that old rows mean;
anything else takes a new schema version, and the old one must stay readable.
"""

import json
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

import msgspec

from ledger.domain.cases import Expected
from ledger.domain.errors import InvalidInput

Role: TypeAlias = Literal["probe", "practice", "heldout"]
By: TypeAlias = Literal["cue", "context"]
Decision: TypeAlias = Literal["accepted", "rejected", "revoked"]
Triple: TypeAlias = tuple[str, str, str]
MARGIN = 0.05  # a stored Trust with no margin means this one, so it cannot change


class Fact(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class StoredCase(Fact, frozen=True):
    """A Case, with its gold as canonical text. No gold means degenerate."""

    id: str
    question: str
    gold: str | None
    unit: str | None = None
    expected: Expected | None = None
    category: str | None = None
    pair_id: str | None = None
    template: str | None = None
    source: str | None = None
    surface_trap: str | None = None
    notes: str | None = None


class StoredReading(Fact, frozen=True):
    value: str
    patterns: tuple[Triple, ...]
    context: str | None = None
    unit: str | None = None


class StoredAttempt(Fact, frozen=True):
    answer: str | None
    readings: tuple[StoredReading, ...] = ()
    unit: str | None = None
    stage: str | None = None
    reason: str | None = None
    failed: bool = False
    trace: str | None = None
    prose: str | None = None
    output: str | None = None


class Trust(Fact, frozen=True):
    """The gate that a run's answers went through."""

    theta: float
    snapshot: str
    by: By | None = None
    margin: float = MARGIN


class Event(Fact, frozen=True):
    type: ClassVar[str]
    schema_version: ClassVar[int] = 1


class CaseRecorded(Event, frozen=True):
    """`index` is the case's place in its suite, so a report does not depend on arrival order."""

    type: ClassVar[str] = "case_recorded"
    composer: str
    version: str
    case: StoredCase
    attempt: StoredAttempt
    run_id: str | None = None
    index: int | None = None


class RunStarted(Event, frozen=True):
    """`graduated` lists the categories that the composer had been granted at the start."""

    type: ClassVar[str] = "run_started"
    run_id: str
    composer: str
    version: str
    suite: str
    role: Role
    cases_total: int | None = None
    suite_digest: str | None = None
    package_version: str | None = None
    git_commit: str | None = None
    source: str | None = None
    skipped_rows: int = 0
    trust: Trust | None = None
    graduated: tuple[str, ...] = ()


class RunCompleted(Event, frozen=True):
    type: ClassVar[str] = "run_completed"
    run_id: str


class RunRetracted(Event, frozen=True):
    type: ClassVar[str] = "run_retracted"
    run_id: str
    actor: str
    reason: str


class QuestionCorrected(Event, frozen=True):
    """A new gold, or with no gold an exclusion. The latest one for a question holds."""

    type: ClassVar[str] = "question_corrected"
    question: str
    gold: str | None
    actor: str
    reason: str


class BaselinePinned(Event, frozen=True):
    type: ClassVar[str] = "baseline_pinned"
    run_id: str
    actor: str | None = None


class Policy(msgspec.Struct, frozen=True):
    """The tunable parts of the rules. Where suites are not named, all of them count."""

    min_templates: int = 8
    min_twins: int = 8
    min_heldout: int = 3
    z: float = 2.576
    min_count: int = 10
    probe_suites: tuple[str, ...] = ()
    heldout_suites: tuple[str, ...] = ()


class PolicySet(Event, frozen=True):
    type: ClassVar[str] = "policy_set"
    policy: Policy
    actor: str
    reason: str | None = None


class ProposalDecided(Event, frozen=True):
    type: ClassVar[str] = "proposal_decided"
    proposal_id: str
    composer: str
    version: str
    category: str
    decision: Decision
    actor: str
    reason: str | None = None


class Logged(NamedTuple):
    """An event and its place in the log."""

    position: int
    recorded_us: int
    event: Event


_KINDS = {(kind.type, kind.schema_version): kind for kind in Event.__subclasses__()}
_DECODERS = {name: msgspec.json.Decoder(kind) for name, kind in _KINDS.items()}
# The hook takes subclasses of `str`, such as the items of a NumPy array.
_ENCODER = msgspec.json.Encoder(enc_hook=str.__str__)


def encode(value: Any) -> str:
    """Canonical JSON: fields in declared order, no spaces, and NULs and surrogates escaped."""
    try:
        return _ENCODER.encode(value).decode()
    except UnicodeEncodeError:
        return json.dumps(msgspec.to_builtins(value, enc_hook=str.__str__), separators=(",", ":"))


def decode(type_name: str, schema_version: int, data: str) -> Event:
    name = (type_name, schema_version)
    if name not in _KINDS:
        raise InvalidInput(f"this release knows no event {type_name!r}, version {schema_version}")
    try:
        return _DECODERS[name].decode(data)
    except msgspec.DecodeError:
        try:  # msgspec refuses the escape of a lone surrogate; the standard parser takes it
            return msgspec.convert(json.loads(data), _KINDS[name])
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            raise InvalidInput(f"not a readable {type_name}: {error}") from None
