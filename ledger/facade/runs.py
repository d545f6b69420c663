"""Queries about runs, and the ways to name one."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast

from ledger.domain.errors import InvalidInput, NotFound
from ledger.domain.events import Role, RunStarted, Trust, decode
from ledger.domain.report import LaneReport, build_report
from ledger.domain.text import check_name
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_count, validated_filters
from ledger.projections.runs import RUNS, RunRow
from ledger.store.clock import to_time

_LATEST = re.compile(r"(?P<name>.+?)(?:~(?P<back>\d{1,9}))?", re.DOTALL)


@dataclass(frozen=True)
class Run:
    """What made a run, and its counts under the corrections in force.

    `correct` includes `spurious`, and `wrong` includes `errors`. `cases_total` is what the run set
    out to do, if it said. `pinned` is true if it was ever pinned as a baseline.
    """

    run_id: str
    composer: str
    version: str
    suite: str
    role: Role
    position: int
    started: datetime
    complete: bool
    retracted: bool
    pinned: bool
    correct: int
    wrong: int
    refused: int
    spurious: int
    errors: int
    corrections: int
    excluded: int
    cases_total: int | None
    suite_digest: str | None
    package_version: str | None
    git_commit: str | None
    source: str | None
    skipped_rows: int
    trust: Trust | None
    graduated: tuple[str, ...]


class RunQueries(Handle):
    """Queries about runs."""

    def run(self, run: str) -> Run:
        """One run, with its counts.

        Args:
            run: Its id, a prefix of that, or `COMPOSER[@SUITE][~N]`. The last is the composer's
                latest unretracted run, or the Nth before. `latest` is any composer or suite.

        Raises:
            NotFound: No run has that name.
            InvalidInput: Several ids start so.
        """
        with self._engine.reading("runs") as view:
            return find_run(view, run)

    def runs(
        self,
        *,
        composer: str | None = None,
        version: str | None = None,
        suite: str | None = None,
        role: Role | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Run]:
        """The runs that match every filter given, newest first. Retracted ones are among them.

        Args:
            composer: Only this composer's.
            version: Only this version's.
            suite: Only those of this suite.
            role: Only `practice`, `probe` or `heldout` runs.
            limit: The most to give.
            offset: How many to pass over first.

        Raises:
            InvalidInput: A filter is malformed.
        """
        check_count("limit", limit)
        check_count("offset", offset)
        where = validated_filters(composer=composer, version=version, suite=suite, role=role)
        with self._engine.reading("runs") as view:
            rows = view.rows("runs").find(
                RUNS, order="-position", limit=limit, offset=offset, **where
            )
        return [run_of(row) for row in rows]

    def report(self, run: str, *, details: bool = True) -> LaneReport:
        """A run's report, under the corrections in force.

        Args:
            run: Its id, a prefix of that, or `COMPOSER[@SUITE][~N]`.
            details: If false, `case_details` is empty, and memory stays small on a large run.

        Raises:
            NotFound: No run has that name.
        """
        with self._engine.reading("runs") as view:
            found = find_run(view, run)
            results = view.history.graded_run(found.run_id, view.log.end, ordered=details)
            return build_report(results, found.graduated, details=details)

    def heldout_uses(self) -> dict[str, int]:
        """How often each held-out suite has been run. A retracted run was a look all the same."""
        with self._engine.reading("runs") as view:
            suites = [row.suite for row in view.rows("runs").find(RUNS, role="heldout")]
        return {suite: suites.count(suite) for suite in sorted(set(suites))}


def find_run(view: View, name: str) -> Run:
    rows = view.rows("runs")
    if exact := rows.get(RUNS, [check_name("run", name)]):
        return run_of(exact[name])
    parts = cast(re.Match[str], _LATEST.fullmatch(name))
    composer, _, suite = parts["name"].rpartition("@")
    for names in ({"composer": parts["name"]}, {"composer": composer, "suite": suite}):
        where: dict[str, Any] = {
            field: value for field, value in names.items() if value != "latest"
        }
        back = int(parts["back"] or 0)
        for row in rows.find(
            RUNS, order="-position", limit=1, offset=back, retracted=False, **where
        ):
            return run_of(row)
    started = rows.find(RUNS, key_prefix=name, limit=2)
    if len(started) > 1:
        raise InvalidInput(f"more than one run starts with {name!r}; give more of its id")
    if not started:
        raise NotFound(f"no run is named {name!r}; `cue-ledger runs` lists them")
    return run_of(started[0])


def run_of(row: RunRow) -> Run:
    start = cast(RunStarted, decode(RunStarted.type, RunStarted.schema_version, row.start))
    return Run(
        **{field: getattr(start, field) for field in start.__struct_fields__},
        position=row.position,
        started=to_time(row.started_us),
        complete=row.completed is not None,
        retracted=row.retracted,
        pinned=row.pinned is not None,
        correct=row.solved + row.spurious,
        wrong=row.wrong,
        refused=row.refused,
        spurious=row.spurious,
        errors=row.errors,
        corrections=row.corrections,
        excluded=row.excluded,
    )


def gated_alike(one: Run, other: Run) -> bool:
    """Whether both are ungated, or both went through a gate of the same settings."""
    if one.trust is None or other.trust is None:
        return one.trust is other.trust
    settings = [(t.theta, t.by, t.margin, bool(t.certificate)) for t in (one.trust, other.trust)]
    return settings[0] == settings[1]


def pinned_runs(
    view: View, composer: str | None, suite: str | None = None
) -> dict[tuple[str, str], Run]:
    """The baselines in force, by composer and suite."""
    where = validated_filters(composer=composer, suite=suite)
    rows = view.rows("runs").find(RUNS, order="pinned", retracted=False, **where)
    return {(row.composer, row.suite): run_of(row) for row in rows if row.pinned}


def earlier_rows(view: View, run: Run) -> list[RunRow]:
    """The runs of its version and suite that came before it, oldest first."""
    rows = view.rows("runs").find(
        RUNS, order="position", composer=run.composer, version=run.version, suite=run.suite
    )
    return [row for row in rows if row.position < run.position]
