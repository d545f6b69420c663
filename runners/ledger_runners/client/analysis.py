"""Certificates, slices and comparisons, worked out by the server. These need the read scope."""

from collections.abc import Sequence
from typing import Any

from ledger import Attempt, Certificate, Permit, Slice, StoredAttempt
from ledger.inner import MARGIN, By, Cue, Number
from ledger_runners.analysis.calibration import Calibration
from ledger_runners.analysis.certifying.choosing import Wanted
from ledger_runners.analysis.comparison import Comparison
from ledger_runners.client.connection import Connection
from ledger_runners.client.wire import attempt_json, run_path


class Analysis(Connection):
    """Most stand for a function of `ledger_runners` that takes a ledger as its first argument."""

    def calibrate(
        self,
        *,
        composer: str,
        version: str | None = None,
        risk: float = 0.02,
        confidence: float = 0.95,
        by: By | None = None,
        margin: float = MARGIN,
        score: Wanted = "auto",
    ) -> Calibration:
        """Certify a trust gate from the record as it is now. A large one needs a long `timeout`.

        Args:
            composer: Whose attempts to use.
            version: The composer's version. By default, the last recorded.
            risk: The share of the allowed answers that may be wrong.
            confidence: How sure to be of that.
            by: `cue` or `context`. By default a reading that names a context is judged by it.
            margin: The lead in floor that settles readings that disagree.
            score: `floor`, `confidence`, `learned`, or `auto` for the most promising.

        Returns:
            A Calibration. Its `certificate` is None if the evidence does not show the risk is met.

        Raises:
            InvalidInput: A setting is bad.
            NotFound: That version has no attempt that counts.
        """
        return self._get(
            "calibration",
            Calibration,
            composer=composer,
            version=version,
            risk=risk,
            confidence=confidence,
            by=by,
            margin=margin,
            score=score,
        )

    def certificate(self, *, composer: str, version: str | None = None) -> Certificate:
        """Download the certificate that the server last renewed.

        Args:
            composer: Whose certificate.
            version: The version that it must be for. By default, any.

        Returns:
            The certificate, whose `allows` then needs no server.

        Raises:
            NotFound: The server has none. The message says why.
        """
        return self._get("certificate", Certificate, composer=composer, version=version)

    def allows(
        self,
        question: str,
        attempt: Attempt | StoredAttempt | Number | None,
        *,
        composer: str,
        version: str,
        any_version: bool = False,
    ) -> Permit:
        """Ask whether the certificate that the server last renewed allows an answer.

        Args:
            question: What the composer was asked.
            attempt: What it returned.
            composer: Whose attempt it is.
            version: The composer's version.
            any_version: Use a certificate of another version, without its guarantee.

        Returns:
            A Permit, which is true or false and has a `reason`.

        Raises:
            NotFound: The server has no certificate.
            InvalidInput: The certificate is for another version.
        """
        found = self._post(
            "certificate/allows",
            dict[str, Any],
            question=question,
            attempt=attempt_json(attempt, "text"),  # any kind can be read from its text
            composer=composer,
            version=version,
            any_version=any_version,
        )
        permit = Permit(found["allowed"])
        permit.reason, permit.score = found["reason"], found["score"]
        permit.cues = self._read(found["cues"], tuple[Cue, ...])
        return permit

    def run_slices(self, run: str, *, false_discovery_rate: float = 0.05) -> list[Slice]:
        """Which words, word pairs, patterns, signals and categories go with a run's wrongs.

        Args:
            run: The run's id or name.
            false_discovery_rate: The share of the reported slices that may be flukes, on average.

        Returns:
            The slices, strongest first.

        Raises:
            NotFound: There is no such run.
            InvalidInput: The rate is not between 0 and 1.
        """
        path = f"{run_path(run)}/slices"
        return self._get_items(path, Slice, false_discovery_rate=false_discovery_rate)

    def compare_runs(self, runs: Sequence[str]) -> Comparison:
        """Set runs side by side, with a paired test between each two.

        Args:
            runs: The ids or names of two or more different runs.

        Raises:
            NotFound: A run is unknown.
            InvalidInput: There are fewer than two, or one is named twice.
        """
        return self._get("comparison", Comparison, runs=runs)
