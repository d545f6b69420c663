"""A certificate: a trust gate with the evidence for its claim, as a small JSON file."""

import hashlib
import json
import math
import os
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import msgspec

from ledger.domain.cases import Attempt
from ledger.domain.errors import InvalidInput
from ledger.domain.events import MARGIN, By, StoredAttempt
from ledger.domain.grading import PatternKey
from ledger.domain.kinds import Kind
from ledger.domain.numbers import Number
from ledger.domain.recording import store_attempt
from ledger.domain.reliability import check_margin
from ledger.domain.scores import ConfidenceScore, Cue, FloorScore, LearnedScore, Score, ScoreName
from ledger.domain.text import check_name
from ledger.domain.trust_gate import TrustGate

FORMAT = 1
_LARGEST_FILE_BYTES = 1 << 26
_LARGEST_WEIGHT = 1e6
_LEVELS_LAID_OUT = 3


class Permit(int):
    """A certificate's word on one answer. It is true or false, as a bool is.

    Attributes:
        reason: A sentence that says why, and names the cues that weighed most.
        score: The answer's score, or None if it has none.
        cues: Each cue's name and weight, heaviest first. A negative weight counts against.
    """

    reason: str
    score: float | None
    cues: tuple[Cue, ...]

    def __repr__(self) -> str:
        return f"<{'allowed' if self else 'refused'}: {self.reason}>"

    def __str__(self) -> str:
        return str(bool(self))


class PatternFloor(msgspec.Struct, frozen=True, array_like=True):
    """One pattern's evidence, among the cases that a certificate's floors were fitted to."""

    pattern: PatternKey
    correct: int
    wrong: int
    floor: float

    @property
    def vetoed(self) -> bool:
        """False, since a certificate lists its vetoes apart."""
        return False


class Certificate(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    """With `confidence`, at most `risk` of the answers that it allows are wrong.

    The claim is about one version of one composer, on questions like the recorded ones.
    `ledger_runners.calibrate` makes a certificate, and `load` reads one.

    Attributes:
        format: The version of the file's layout.
        composer: Whose answers it covers.
        version: The composer's version.
        kind: The kind of answer.
        risk: The share of the allowed answers that may be wrong.
        confidence: How sure that is.
        position: The length of the log that it was made from.
        head: That log's head hash.
        score: What ranks the answers: `floor`, `confidence` or `learned`.
        threshold: The least score that is allowed.
        coverage: The share of the certifying questions that it answers.
        bound: The upper bound on the wrong rate, which is at most `risk`.
        answered: How many certifying templates it answers.
        wrong: How many of those are wrong.
        by: Whether readings are judged by cue or by context. None means by context if named.
        margin: The lead in floor that an answer needs over a rival reading.
        vetoes: The patterns that are refused whatever the score.
        floors: The patterns' evidence, if the score is `floor`.
        model: The weights, if the score is `learned`.

    Example:
        permit = Certificate.load("cert.json").allows(question, attempt)
        print(attempt.answer if permit else permit.reason)
    """

    format: int = FORMAT
    composer: str
    version: str
    kind: Kind
    risk: float
    confidence: float
    position: int
    head: str
    score: ScoreName
    threshold: float
    coverage: float
    bound: float
    answered: int
    wrong: int
    by: By | None
    margin: float = MARGIN
    vetoes: tuple[PatternKey, ...]
    floors: tuple[PatternFloor, ...] = ()
    model: LearnedScore | None = None

    def __post_init__(self) -> None:
        _check_format(self.format)
        check_name("composer", self.composer)
        check_name("version", self.version)
        check_margin(self.margin)
        shares = (self.risk, self.confidence, self.coverage, self.bound)
        if not all(0 <= share <= 1 for share in (*shares, *(each.floor for each in self.floors))):
            raise InvalidInput("risk, confidence, coverage, bound and floors must be from 0 to 1")
        if not math.isfinite(self.threshold):
            raise InvalidInput("the threshold must be a finite number")
        if (self.score == "learned") != (self.model is not None):
            raise InvalidInput("a learned score, and no other, must have a model")
        if self.model is not None:
            _check_model(self.model)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a certificate's file. Raises InvalidInput if it cannot be read or is not one.

        Args:
            path: The file.
        """
        try:
            with open(os.fspath(path), "rb") as file:
                content = file.read(_LARGEST_FILE_BYTES)
        except (OSError, TypeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InvalidInput(f"cannot read the certificate {path}: {cause}") from None
        try:
            return cls.from_json(content)
        except InvalidInput as error:
            raise InvalidInput(f"{path}: {error}") from None

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Read what `to_json` wrote. Raises InvalidInput if it is not a certificate.

        Args:
            text: The JSON, as text or bytes.
        """
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InvalidInput(f"not a certificate, since it is not JSON: {error}") from None
        if not isinstance(fields, dict) or "format" not in fields:
            raise InvalidInput("not a certificate; `cue-ledger calibrate --save FILE` writes one")
        _check_format(fields["format"])
        try:
            return msgspec.convert(fields, cls)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise InvalidInput(f"not a readable certificate: {error}") from None

    def to_json(self) -> str:
        """The text of its file, which is the same for equal certificates."""
        return _laid_out(msgspec.to_builtins(self, order="deterministic"), "") + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write its file, whole or not at all. Raises InvalidInput if that cannot be done.

        Args:
            path: The file.
        """
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise InvalidInput(f"cannot write {path}: it is not a file")
        part = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
        try:
            part.write_bytes(self.to_json().encode())
            part.replace(target)
        except OSError as error:
            raise InvalidInput(f"cannot write {path}: {error.strerror}") from None
        finally:
            if part.exists():
                part.unlink()

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of `to_json`, which a gated run records."""
        return hashlib.sha256(self.to_json().encode()).hexdigest()

    @cached_property
    def gate(self) -> TrustGate:
        """The trust gate that it certifies."""
        score: Score = self.model or ConfidenceScore()
        if self.score == "floor":
            score = FloorScore({each.pattern: each for each in self.floors}, self.by, self.margin)
        vetoes = frozenset(self.vetoes)
        return TrustGate(score, self.threshold, self.by, self.margin, None, self.digest, vetoes)

    def allows(self, question: str, attempt: Attempt | StoredAttempt | Number | None) -> Permit:
        """Whether an answer may be given. It needs no database.

        Args:
            question: What the composer was asked.
            attempt: What it returned. A refusal or a failure is never allowed.

        Returns:
            A Permit, which is true or false and has a `reason`.

        Raises:
            InvalidInput: The question is not text, or a reading is not of the certificate's kind.
        """
        if not isinstance(question, str):
            raise InvalidInput(f"question must be text, not {type(question).__name__}")
        stored, gate = store_attempt(attempt, self.kind), self.gate
        ruling = gate.weigh(question, stored, self.kind)
        has_score = math.isfinite(ruling.score)
        permit = Permit(has_score and ruling.score >= self.threshold)
        permit.reason = gate.reason(ruling)
        if stored.reason and (stored.failed or stored.answer is None):
            permit.reason += f": {stored.reason}"
        permit.score = ruling.score if has_score else None
        permit.cues = ruling.cues
        return permit

    def check_composer(self, composer: str, version: str) -> None:
        """Raises InvalidInput unless the certificate is for this version of this composer.

        Args:
            composer: The composer's name.
            version: Which version of it.
        """
        if (composer, version) != (self.composer, self.version):
            raise InvalidInput(
                f"the certificate is for {self.composer}, version {self.version}, and says "
                f"nothing about {composer}, version {version}. Calibrate this version, or give "
                "--any-version (any_version=True) to use it without its guarantee"
            )


def _check_format(number: object) -> None:
    if number != FORMAT:
        raise InvalidInput(
            f"this release reads certificates of format {FORMAT}, not {number!r:.20}"
        )


def _check_model(model: LearnedScore) -> None:
    tables = (model.weights, model.words, *model.words_by_answer.values())
    weights = [model.intercept, model.per_word, *(w for table in tables for w in table.values())]
    for name, curve in model.curves.items():
        values = [value for value, _ in curve]
        if not (values and all(map(math.isfinite, values)) and values == sorted(set(values))):
            raise InvalidInput(f"the curve of {name} must have points in rising order")
        weights += [weight for _, weight in curve]
    if not all(abs(weight) <= _LARGEST_WEIGHT for weight in weights):
        raise InvalidInput(f"every weight must be a number within ±{_LARGEST_WEIGHT:,.0f}")


def _laid_out(value: Any, indent: str) -> str:
    """JSON with a line for each key, so that two certificates can be read and compared."""
    if not (isinstance(value, dict) and value) or len(indent) == _LEVELS_LAID_OUT:
        return json.dumps(value, separators=(",", ":"))
    inner = indent + " "
    lines = [f"{inner}{json.dumps(key)}: {_laid_out(each, inner)}" for key, each in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
