"""Reading a ledger over HTTP. These need the read scope."""

from typing import Any

from ledger import GateResult, Pattern, Policy, Proposal, Record, Reliability, Snapshot
from ledger.inner import By, Status
from ledger_runners.client.connection import Connection
from ledger_runners.client.wire import run_path


class Queries(Connection):
    """Each sees every write that was answered before it."""

    def reliability(
        self, pattern: Pattern, *, composer: str, version: str | None = None, by: By = "cue"
    ) -> Reliability:
        """How often one pattern has been right.

        Args:
            pattern: The cue, operation and unit shape.
            composer: Whose evidence to use.
            version: The composer's version. By default, the last recorded.
            by: With `context`, the pattern's cue is taken as the name of a context.

        Returns:
            Its counts, estimate and floor. The floor of an unseen pattern is 0.
        """
        named = {"cue": pattern.cue, "op": pattern.op, "unit_shape": pattern.unit_shape}
        return self._get(
            "reliability", Reliability, composer=composer, version=version, by=by, **named
        )

    def reliabilities(
        self,
        *,
        composer: str,
        version: str | None = None,
        cue: str | None = None,
        op: str | None = None,
        unit_shape: str | None = None,
        context: str | None = None,
        by: By = "cue",
    ) -> list[Reliability]:
        """The reliability of each pattern, most evidence first.

        `cue`, `op`, `unit_shape` and `context` are filters. The rest are as for `reliability`.
        """
        filters = {"cue": cue, "op": op, "unit_shape": unit_shape, "context": context}
        return self._get_items(
            "reliabilities", Reliability, composer=composer, version=version, by=by, **filters
        )

    def snapshot(self, *, composer: str, version: str | None = None) -> Snapshot:
        """All of one version's reliabilities, frozen, for `trusted`.

        The arguments are as for `reliability`. The snapshot makes no further requests.
        """
        found = self._get("snapshot", dict[str, Any], composer=composer, version=version)
        rows = self._read(found["items"], list[Reliability])
        return Snapshot(composer, found["version"], found["position"], rows)

    def search(
        self,
        text: str,
        *,
        run: str | None = None,
        composer: str | None = None,
        outcome: str | None = None,
        before: int | None = None,
        limit: int = 50,
    ) -> list[Record]:
        """Find recorded attempts by their case's id or by words of their question, newest first.

        Args:
            text: An id, or words that the question must all have.
            run: Only this run's.
            composer: Only this composer's.
            outcome: Only those that are `correct`, `wrong`, `refused` or `excluded`.
            before: Only below this log position, to go on from an earlier page.
            limit: The most to give.

        Raises:
            NotFound: No run has that name.
            InvalidInput: The text is empty, or a filter is malformed.
        """
        filters = {"run": run, "composer": composer, "outcome": outcome, "before": before}
        return self._get_items("search", Record, text=text, limit=limit, **filters)

    def gate(
        self,
        run: str,
        *,
        baseline: str | None = None,
        min_correct: int = 0,
        no_new_wrongs: bool = False,
        max_wrong_rate: float | None = None,
        not_worse: bool = False,
    ) -> GateResult:
        """Judge a run against a baseline. By default any wrong or lost solve fails it.

        Args:
            run: The run's id or name.
            baseline: Another run. By default, the one pinned for its composer and suite.
            min_correct: The fewest correct answers that pass.
            no_new_wrongs: Allow the wrongs that the baseline has too.
            max_wrong_rate: Allow wrongs up to this share of the answers. It needs no baseline.
            not_worse: Fail only on a significant loss against the baseline.

        Returns:
            The verdict, its checks, and `warnings` on what weakens it.

        Raises:
            NotFound: There is no such run, or no baseline.
        """
        return self._get(
            f"{run_path(run)}/gate",
            GateResult,
            baseline=baseline,
            min_correct=min_correct,
            no_new_wrongs=no_new_wrongs,
            max_wrong_rate=max_wrong_rate,
            not_worse=not_worse,
        )

    def proposals(
        self, *, composer: str | None = None, status: Status | None = None
    ) -> list[Proposal]:
        """The proposals to graduate a category, each with its `cautions`.

        Args:
            composer: Only this composer's.
            status: Only those with this status.
        """
        return self._get_items("proposals", Proposal, composer=composer, status=status)

    def policy(self) -> Policy:
        """The settings of the graduation rule and of the floors."""
        return self._get("policy", Policy)
