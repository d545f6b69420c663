"""A lane's results, appended to a ledger as they come."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any, get_args

from ledger import InvalidInput
from ledger.inner import Role, check_name
from ledger_runners.formats import Suite
from ledger_runners.formats.spool import Spool
from ledger_runners.lanes.config import LaneConfig, as_config
from ledger_runners.lanes.lane import Lane, Result
from ledger_runners.lanes.resuming import Work, find_unfinished, gate_of
from ledger_runners.lanes.suites import Cases, as_suite
from ledger_runners.lanes.versions import name_of

if TYPE_CHECKING:
    from ledger import Ledger

Progress = Callable[[int, int], None]

_BATCH_CASES = 2000
_BATCH_SECONDS = 0.5


def record_run(
    ledger: Ledger,
    cases: Cases,
    *,
    config: LaneConfig | Mapping[str, Any] | None = None,
    suite: str | None = None,
    role: Role | None = None,
    resume: str | bool | None = None,
    progress: Progress | None = None,
) -> str:
    """Put a suite to a composer, and record it as a run.

    Args:
        ledger: Where the run is recorded.
        cases: Case objects, rows, a DataFrame, or the path of a case file.
        config: A LaneConfig, or a mapping of its settings. By default the built-in reader runs.
        suite: The suite's name. By default, the file's.
        role: `probe`, `practice` or `heldout`. By default `probe` if cases have `expected`.
        resume: A run's id, or True for the last unfinished run of this composer and suite.
        progress: Called now and then with the number of cases done, and the total.

    Returns:
        The run's id.

    Raises:
        InvalidInput: A case or a setting is bad, or the composer cannot be loaded.
        Unavailable: The composer raised it, or the database or the cluster failed. The answers so
            far are kept, and `resume` finishes the run.
        NotFound: There is no run to resume.
        Conflict: The run to resume was of other cases, or had another version or gate.
    """
    config = as_config(config)
    source = os.fspath(cases) if isinstance(cases, str | os.PathLike) else None
    with closing(
        Recorder(as_suite(cases, config.unanswerable), config, suite, role, source)
    ) as recorder:
        return recorder.record(ledger, resume, progress)


class Recorder:
    """A run whose input is all checked, and that has not touched a ledger yet."""

    def __init__(
        self, cases: Suite, config: LaneConfig, suite: str | None, role: Any, source: str | None
    ) -> None:
        if role is not None and role not in get_args(Role):
            raise InvalidInput(f"role must be probe, practice or heldout, not {role!r}")
        self.run_id: str | None = None
        self.is_cold = False
        composer = check_name("composer", config.name or name_of(config.composer))
        suite = check_name("suite", cases.name if suite is None else suite)
        self._source = source
        lane = self._lane = Lane(cases, config)
        self.work = Work(composer, lane.version, suite, role or cases.role, lane.suite.digest)
        self.saved, self.total = 0, len(self._lane.suite)

    def record(self, ledger: Ledger, resume: str | bool | None, progress: Progress | None) -> str:
        """As `record_run`. If it raises, `run_id` says whether a run was begun."""
        lane, work, done = self._lane, self.work, Spool[bool]()
        gate = lane.gate(lambda: ledger.snapshot(composer=work.composer, version=work.version))
        if resume:
            run = find_unfinished(ledger, resume, work, gate)
            gate = gate_of(ledger, run, gate)
            self.run_id = run.run_id
            for record in ledger.outcomes(run=run.run_id):
                done.add(record.case.id, True)
        else:
            self.run_id = ledger.start_run(
                **work._asdict(),
                cases_total=self.total,
                git_commit=_git_commit(),
                source=self._source,
                skipped_rows=lane.suite.skipped,
                trust=gate.record if gate else None,
            )
        self.is_cold = bool(gate and gate.snapshot and not gate.snapshot.reliabilities())
        results = lane.results(gate, lambda case: not (resume and done.get(case.id)))
        self.saved = len(done)
        self._append(ledger, results, progress)
        ledger.complete_run(self.run_id)
        ledger.catch_up(views_only=True)
        return self.run_id

    def close(self) -> None:
        """Ends the composer's threads and processes."""
        self._lane.close()

    def _append(
        self, ledger: Ledger, results: Iterator[list[Result]], progress: Progress | None
    ) -> None:
        batch: list[Result] = []

        def save() -> None:
            ready, batch[:] = batch[:], []
            ledger.record_cases(
                [(each.case, each.attempt) for each in ready],
                composer=self.work.composer,
                version=self.work.version,
                run_id=self.run_id,
                indexes=[each.place for each in ready],
            )
            self.saved += len(ready)

        due = time.monotonic() + _BATCH_SECONDS
        try:
            for some in results:
                batch += some
                if batch and (len(batch) >= _BATCH_CASES or time.monotonic() >= due):
                    save()
                    due = time.monotonic() + _BATCH_SECONDS
                if progress:
                    progress(self.saved + len(batch), self.total)
        finally:
            save()  # after Ctrl-C or an outage too: these answers may have been costly


def _git_commit() -> str | None:
    command = ["git", "rev-parse", "--verify", "--quiet", "HEAD"]
    try:
        found = subprocess.run(command, capture_output=True, text=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return found.stdout.strip() or None
