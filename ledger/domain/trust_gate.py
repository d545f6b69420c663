"""The trust gate: an answer stands only if its score reaches a threshold, and nothing vetoes it."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from ledger.domain.errors import InvalidInput
from ledger.domain.events import MARGIN, By, StoredAttempt, Trust
from ledger.domain.features import pattern_name
from ledger.domain.grading import PatternKey, committed
from ledger.domain.kinds import Kind
from ledger.domain.reliability import Snapshot, check_by, check_margin, check_theta
from ledger.domain.scores import ALWAYS, NEVER, FloorScore, Ruling, Score, judged_by


def check_floor_settings(theta: float, by: By | None, margin: float) -> None:
    """Raises InvalidInput unless these are a θ, a choice of patterns and a margin."""
    if not isinstance(theta, int | float) or isinstance(theta, bool):
        raise InvalidInput(f"θ must be a number between 0 and 1, not {theta!r}")
    check_theta(theta)
    if by is not None:
        check_by(by)
    check_margin(margin)


def find_veto(
    attempt: StoredAttempt, kind: Kind, vetoes: Container[PatternKey], by: By | None
) -> PatternKey | None:
    """A vetoed pattern behind the answer, unless some reading reaches that answer without one."""
    found = None
    for reading in committed(attempt, kind):
        found = next((key for key in judged_by(reading, by) if key in vetoes), None)
        if found is None:
            break
    return found


@dataclass(frozen=True)
class TrustGate:
    """A score and a threshold. Make one with `on_floors`, or take a certificate's `gate`.

    Attributes:
        score: What ranks the answers.
        threshold: The least score that stands.
        by: Whether readings are judged by cue or by context. None means by context if named.
        margin: The lead in floor that settles rival readings.
        snapshot: The evidence behind a gate on floors.
        certificate: The digest of the certificate that the gate comes from.
        vetoes: The certificate's vetoed patterns. A snapshot carries its own.
    """

    score: Score
    threshold: float
    by: By | None = None
    margin: float = MARGIN
    snapshot: Snapshot | None = None
    certificate: str | None = None
    vetoes: frozenset[PatternKey] = frozenset()

    @classmethod
    def on_floors(
        cls, snapshot: Snapshot, theta: float, by: By | None = None, margin: float = MARGIN
    ) -> Self:
        """The gate that asks a floor of θ of every pattern. Bad settings raise InvalidInput."""
        if not isinstance(snapshot, Snapshot):
            raise InvalidInput("the trust gate needs a snapshot, which Ledger.snapshot gives")
        check_floor_settings(theta, by, margin)
        evidence = {(r.by, r.cue, r.op, r.unit_shape): r for r in snapshot.reliabilities()}
        return cls(FloorScore(evidence, by, margin), theta, by, margin, snapshot)

    def __call__(
        self, question: str, attempt: StoredAttempt, kind: Kind = "number"
    ) -> StoredAttempt:
        """The attempt if it stands, or else a refusal at the stage `trust` that says why."""
        ruling = self.weigh(question, attempt, kind)
        if ruling.score >= self.threshold:
            return ruling.attempt
        return replace(
            attempt,
            answer=None,
            unit=None,
            stage="trust",
            reason=self.reason(ruling),
            trace=None,
            prose=None,
        )

    @property
    def record(self) -> Trust:
        """What a run notes of its gate."""
        snapshot = self.snapshot.digest if self.snapshot else ""
        return Trust(float(self.threshold), snapshot, self.by, float(self.margin), self.certificate)

    def weigh(self, question: str, attempt: StoredAttempt, kind: Kind = "number") -> Ruling:
        """The ruling on an attempt. A failure stays wrong, whatever the threshold."""
        if attempt.failed:
            return Ruling(attempt, ALWAYS, "the attempt failed")
        if attempt.answer is None and self.certificate:  # its claim covers only given answers
            return Ruling(attempt, ALWAYS, "the composer refused")
        if self.vetoes and (veto := find_veto(attempt, kind, self.vetoes, self.by)):
            return Ruling(attempt, NEVER, f"{pattern_name(veto)} is vetoed")
        return self.score.weigh(question, attempt, kind)

    def reason(self, ruling: Ruling) -> str:
        """Why the ruling's attempt stands or falls at this threshold."""
        if ruling.score in (NEVER, ALWAYS):
            return ruling.finding
        side = "below" if ruling.score < self.threshold else "which reaches"
        limit = "the certified threshold of" if self.certificate else "θ ="
        digits = 6 if self.score.name == "learned" else 10
        return f"{ruling.finding}, {side} {limit} {self.threshold:.{digits}g}"
