"""Certificates that a server renews on a schedule.

They are kept in memory. The same log gives the same certificate, so there is nothing to store,
and no stored copy is left to hold the words of a question that was erased.
"""

import logging
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from ledger import Certificate, InvalidInput, Ledger, NotFound, Unavailable
from ledger.inner import Progress
from ledger_runners.analysis.calibration import calibrate
from ledger_runners.analysis.certifying.choosing import Wanted
from ledger_runners.service.scheduler.schedules import Schedule
from ledger_runners.service.scheduler.side_process import SideProcess

_log = logging.getLogger("ledger.scheduler")


@dataclass(frozen=True)
class Renewal:
    """Which certificates to keep current.

    Args:
        schedule: When to renew them.
        composers: Whose. If there are none, those of every watched composer.
        risk: The risk to certify. By default, the one that each composer is watched at.
        confidence: How sure each certificate is.
        score: The score, as `calibrate` takes it.
    """

    schedule: Schedule
    composers: tuple[str, ...] = ()
    risk: float | None = None
    confidence: float = 0.95
    score: Wanted = "auto"

    def __post_init__(self) -> None:
        for name, share in (("risk", self.risk), ("confidence", self.confidence)):
            if share is not None and not 0 < share < 1:
                raise InvalidInput(f"--certify-{name} must be between 0 and 1, not {share}")


class Renewed(NamedTuple):
    """The outcome of one renewal. `summary` says why, if there is no certificate."""

    certificate: Certificate | None
    summary: str
    when: datetime


class Certificates:
    """The latest certificate of each composer."""

    def __init__(self, ledger: Ledger, process: SideProcess, renewal: Renewal | None) -> None:
        self._ledger, self._process, self._renewal = ledger, process, renewal
        self._renewed_for: object = None
        self.renewed: dict[str, Renewed] = {}

    def latest(self, composer: str) -> Certificate:
        """Raises NotFound if there is none, and Unavailable if the first is still being made."""
        if self._renewal is None:
            raise NotFound(
                "this server renews no certificates; give a risk, or start it with --certify-every"
            )
        if found := self.renewed.get(composer):
            if found.certificate is None:
                raise NotFound(f"{composer} has no certificate. {found.summary}")
            return found.certificate
        if composer in self._risks(self._renewal):
            raise Unavailable(f"the first certificate of {composer} is still being made")
        raise NotFound(f"this server renews no certificate for {composer}; see --certify")

    def settle(self, progress: Progress) -> None:
        """Renew them at each tick, and at once after a correction, a retraction or an erasure."""
        if (renewal := self._renewal) is None:
            return
        risks = self._risks(renewal)
        occasion = (renewal.schedule.last(datetime.now(UTC)), self._ledger.revision(), risks)
        if occasion == self._renewed_for:
            return
        self.renewed = {name: each for name, each in self.renewed.items() if name in risks}
        for composer, risk in risks.items():
            progress(0, 0)
            found = self._renew(renewal, composer, risk, progress)
            self.renewed = self.renewed | {composer: found}  # a new dict, since requests read it
            if found.certificate:
                fields = {"composer": composer, "digest": found.certificate.digest}
                _log.info("certificate renewed", extra=fields)
            else:
                _log.warning("no certificate", extra={"composer": composer, "why": found.summary})
        self._renewed_for = occasion

    def _risks(self, renewal: Renewal) -> dict[str, float | None]:
        watched = {each.composer: each.risk for each in self._ledger.drifts() if each.risk}
        return {name: renewal.risk or watched.get(name) for name in renewal.composers or watched}

    def _renew(
        self, renewal: Renewal, composer: str, risk: float | None, progress: Progress
    ) -> Renewed:
        if risk is None:
            summary = "It is not watched, and no --certify-risk was given."
            return Renewed(None, summary, datetime.now(UTC))
        question = partial(
            calibrate,
            composer=composer,
            risk=risk,
            confidence=renewal.confidence,
            score=renewal.score,
        )
        try:
            found = self._process.ask(question, progress)
        except (NotFound, InvalidInput) as error:  # as when nothing is recorded yet
            return Renewed(None, str(error), datetime.now(UTC))
        return Renewed(found.certificate, found.summary, datetime.now(UTC))
