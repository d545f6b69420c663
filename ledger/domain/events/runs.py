"""What happens to a run as a whole."""

import re
from typing import ClassVar, Literal, TypeAlias

from ledger.domain.errors import InvalidInput
from ledger.domain.events.base import Event, Fact

Role: TypeAlias = Literal["probe", "practice", "heldout"]
By: TypeAlias = Literal["cue", "context"]
MARGIN = 0.05  # a stored Trust with no margin means this one, so it cannot change
_RUN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")


def check_run_id(run_id: str) -> str:
    """A run's id is part of its events' keys, so it is short and plain."""
    if not isinstance(run_id, str) or not _RUN_ID.fullmatch(run_id):
        raise InvalidInput("a run id is 1 to 64 letters, digits, dots, dashes and underscores")
    return run_id


class Trust(Fact, frozen=True):
    """The trust gate that a run's answers went through.

    Args:
        theta: The floor that every pattern of an answer had to reach.
        snapshot: The digest of the reliabilities that were used.
        by: Whether it went by cue or by context. None is by context where a reading names one.
        margin: How far a reading's floor had to lead a rival's.
        certificate: The digest of the certificate, if one decided instead of θ.
    """

    theta: float
    snapshot: str
    by: By | None = None
    margin: float = MARGIN
    certificate: str | None = None


class OncePerRun(Event, frozen=True):
    """An event that is keyed by its run."""

    run_id: str

    def key(self, data: str, position: int) -> str:
        return self.key_for(self.run_id)

    @classmethod
    def key_for(cls, run_id: str) -> str:
        """The key that this event has in that run."""
        return cls.prefix + run_id


class RunStarted(OncePerRun, frozen=True):
    """`graduated` lists the categories that the composer had been granted at the start."""

    type: ClassVar[str] = "run_started"
    prefix: ClassVar[str] = "start/"
    added_in: ClassVar[dict[str, int]] = {"trust.certificate": 2}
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


class RunCompleted(OncePerRun, frozen=True):
    """The run has all its cases."""

    type: ClassVar[str] = "run_completed"
    prefix: ClassVar[str] = "complete/"


class RunRetracted(OncePerRun, frozen=True):
    """The run stops counting."""

    type: ClassVar[str] = "run_retracted"
    prefix: ClassVar[str] = "retract/"
    revises: ClassVar[bool] = True
    actor: str
    reason: str


class BaselinePinned(Event, frozen=True):
    """The run becomes the baseline for its composer and suite."""

    type: ClassVar[str] = "baseline_pinned"
    prefix: ClassVar[str] = "baseline/"
    revises: ClassVar[bool] = True
    run_id: str
    actor: str | None = None
