"""Recording cases over HTTP, alone or as a run. These need the write scope."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from ledger import Attempt, Case, Receipt, StoredAttempt, Trust
from ledger.inner import Number, Role, check_run_id
from ledger_runners.client.connection import Connection
from ledger_runners.client.wire import result_json


class Recording(Connection):
    """Every write is durable when it returns, and harmless to repeat."""

    def record_case(
        self,
        case: Case,
        attempt: Attempt | StoredAttempt | Number | None,
        *,
        composer: str,
        version: str,
        run_id: str | None = None,
    ) -> Receipt:
        """Record one attempt at a case.

        Args:
            case: The question and its gold.
            attempt: An Attempt, a bare answer, or None for a refusal.
            composer: Whose attempt it is.
            version: The composer's version.
            run_id: The run that it belongs to, if any.

        Returns:
            Its place in the log. A retry gets the same one.

        Raises:
            InvalidInput: A value is malformed, or the request is too large.
            NotFound: There is no such run.
            Conflict: The run has ended, is another composer's, or has other content for the case.
        """
        owner = {"composer": composer, "version": version, "run_id": run_id}
        return Receipt(**self._post("cases", dict[str, Any], **owner, **result_json(case, attempt)))

    def record_cases(
        self,
        results: Iterable[tuple[Case, Attempt | StoredAttempt | Number | None]],
        *,
        composer: str,
        version: str,
        run_id: str | None = None,
        indexes: Sequence[int] | None = None,
    ) -> list[Receipt]:
        """Record up to 10,000 attempts in one transaction: all of them, or none.

        The other arguments and the errors are those of `record_case`.

        Args:
            results: Pairs of a case and the attempt at it.
            indexes: The cases' places in their suite, for a run that is sent out of order.

        Returns:
            A receipt for each, in the order given.
        """
        found = self._post(
            "cases/batch",
            dict[str, Any],
            composer=composer,
            version=version,
            run_id=run_id,
            cases=[result_json(*each) for each in results],
            indexes=None if indexes is None else list(indexes),
        )
        return [Receipt(**each) for each in found["items"]]

    def start_run(
        self,
        *,
        composer: str,
        version: str,
        suite: str,
        role: Role = "practice",
        run_id: str | None = None,
        cases_total: int | None = None,
        suite_digest: str | None = None,
        git_commit: str | None = None,
        source: str | None = None,
        skipped_rows: int = 0,
        trust: Trust | None = None,
    ) -> str:
        """Start a run, which cases then join by its id.

        Args:
            composer: Whose run it is.
            version: The composer's version.
            suite: The name of the set of cases.
            role: `probe`, `practice` or `heldout`.
            run_id: An id of your own. Starting it again, for the same work, is a retry.
            cases_total: How many cases it needs to be complete.
            suite_digest: A digest of the suite's content.
            git_commit: The commit that was run.
            source: Where the cases came from.
            skipped_rows: How many rows of the suite's file could not be read.
            trust: The trust gate that its answers go through.

        Returns:
            The run's id.

        Raises:
            InvalidInput: A value is malformed.
            Conflict: That id was started for other work.
        """
        # The id is made here, so that a retry cannot start a second run.
        run_id = secrets.token_hex(6) if run_id is None else run_id
        self._post(
            "runs",
            dict[str, Any],
            composer=composer,
            version=version,
            suite=suite,
            role=role,
            run_id=run_id,
            cases_total=cases_total,
            suite_digest=suite_digest,
            git_commit=git_commit,
            source=source,
            skipped_rows=skipped_rows,
            trust=trust,
        )
        return run_id

    def complete_run(self, run_id: str) -> None:
        """End a run. Only a complete run can be a baseline or earn a graduation.

        Raises:
            NotFound: There is no such run.
            Conflict: It lacks cases, or is retracted.
        """
        self._post(f"runs/{check_run_id(run_id)}/complete", dict[str, Any])
