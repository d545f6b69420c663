"""Recording cases, alone or as a run."""

import math
import secrets
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.metadata import version as installed_version
from typing import cast, get_args

from msgspec.structs import replace

from ledger.domain.cases import Attempt, Case
from ledger.domain.errors import Conflict, InvalidInput, NotFound
from ledger.domain.events import (
    CaseRecorded,
    Role,
    RunCompleted,
    RunRetracted,
    RunStarted,
    StoredAttempt,
    Trust,
    check_run_id,
)
from ledger.domain.numbers import Number
from ledger.domain.recording import Receipt, store_attempt, store_case
from ledger.domain.reliability import check_by, check_margin, check_theta
from ledger.domain.text import check_name, check_text
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_count, validated_filters
from ledger.store.append import KeyTaken, append, append_within, as_stored, draft

_BAD_INDEXES = "indexes need a run, and one index for each case"


class Recording(Handle):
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
        """Record one attempt at one case. It is on disk when this returns.

        Args:
            case: The question and its gold.
            attempt: An Attempt, a bare answer, or None for a refusal.
            composer: Who answered.
            version: Which version of it. Evidence belongs to one version.
            run_id: The run that it is part of, from `start_run`. It needs none.

        Returns:
            Where it is in the log. A retry with the same content gets the same receipt.

        Raises:
            InvalidInput: An argument is malformed.
            NotFound: No run has that id.
            Conflict: The run has ended, is another composer's, or has this case with other content.
            Unavailable: The database cannot be written. It is safe to try again.

        Example:
            ledger.record_case(Case("What is 6 times 7?", 42), 42, composer="mine", version="1")
        """
        results = [(case, attempt)]
        return self.record_cases(results, composer=composer, version=version, run_id=run_id)[0]

    def record_cases(
        self,
        results: Iterable[tuple[Case, Attempt | StoredAttempt | Number | None]],
        *,
        composer: str,
        version: str,
        run_id: str | None = None,
        indexes: Sequence[int] | None = None,
    ) -> list[Receipt]:
        """Record many attempts in one transaction: all of them, or none.

        The other arguments, and the errors, are those of `record_case`.

        Args:
            results: Pairs of a case and the attempt at it.
            indexes: The cases' places in their suite, for a run whose results come out of order.

        Returns:
            A receipt for each, in the same order.
        """
        check_name("composer", composer)
        check_name("version", version)
        # A generator, so that each event is freed once it is drafted. Holding a whole batch
        # costs a tenth more, in garbage collection.
        events = (
            CaseRecorded(
                composer, version, store_case(case), store_attempt(attempt, case.kind), run_id
            )
            for case, attempt in results
        )
        if run_id is not None:
            placed = _with_indexes(list(events), indexes)
            return self._record_in_run(check_run_id(run_id), placed) if placed else []
        if indexes is not None:
            raise InvalidInput(_BAD_INDEXES)
        if not (drafts := list(map(draft, events))):
            return []
        positions = append(self._engine.database, drafts)
        return [Receipt(at, each.key) for at, each in zip(positions, drafts, strict=True)]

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
        """Begin a run. Record its cases with its id, and then call `complete_run`.

        Args:
            composer: Who answers.
            version: Which version of it.
            suite: The name of the set of cases.
            role: `practice`, `probe` for confusers and twins, or `heldout`.
            run_id: An id of your own. Starting it again for the same work is a retry.
            cases_total: How many cases it must have to be complete.
            suite_digest: Any digest of the cases, which tells a rerun from a changed file.
            git_commit: The commit that the composer is at.
            source: Where the results came from, if they are imported.
            skipped_rows: How many rows of the file were passed over as invalid.
            trust: The trust gate that its answers go through, if any.

        Returns:
            The run's id.

        Raises:
            InvalidInput: An argument is malformed, or the suite is empty.
            Conflict: That id was started for other work.
        """
        for field, name in (("composer", composer), ("version", version), ("suite", suite)):
            check_name(field, name)
        validated_filters(suite_digest=suite_digest, git_commit=git_commit)
        check_text("source", source)
        check_count("cases_total", cases_total)
        check_count("skipped_rows", skipped_rows)
        if role not in get_args(Role):
            raise InvalidInput(f"role must be probe, practice or heldout, not {role!r}")
        if cases_total == 0:
            raise InvalidInput(f"suite {suite} is empty")
        if trust is not None:
            _check_threshold(trust)
            check_by("cue" if trust.by is None else trust.by)
            check_margin(trust.margin)
            trust = replace(trust, theta=float(trust.theta), margin=float(trust.margin))
        run_id = secrets.token_hex(6) if run_id is None else check_run_id(run_id)
        work = RunStarted(
            run_id, composer, version, suite, role, cases_total, suite_digest, trust=trust
        )
        with self._engine.appending() as view:
            if known := view.log.with_keys([RunStarted.key_for(run_id)]):
                _check_same_work(cast(RunStarted, known[RunStarted.key_for(run_id)].event), work)
            else:
                event = replace(
                    work,
                    package_version=_package_version(),
                    git_commit=git_commit,
                    source=source,
                    skipped_rows=skipped_rows or 0,
                    graduated=view.history.graduated(composer),
                )
                append_within(view.connection, [draft(event)])
        return run_id

    def complete_run(self, run_id: str) -> None:
        """Mark a run as complete. Only then can it be a baseline or earn a graduation.

        Args:
            run_id: The id that `start_run` gave.

        Raises:
            NotFound: No run has that id.
            Conflict: It lacks some of its cases, or is retracted.
        """
        with self._engine.appending() as view:
            start, ended = _state(view, check_run_id(run_id))
            if ended == "retracted":
                raise Conflict(f"run {run_id} is retracted")
            count = view.log.count(CaseRecorded.prefix_in_run(run_id))
            if not count or count != (start.cases_total or count):
                raise Conflict(
                    f"run {run_id} has {count} of its cases, and needs {start.cases_total or 1}"
                )
            append_within(view.connection, [draft(RunCompleted(run_id))])

    def _record_in_run(self, run_id: str, events: list[CaseRecorded]) -> list[Receipt]:
        drafts = list(map(draft, events))
        with self._engine.appending() as view:
            start, ended = _state(view, run_id)
            if (start.composer, start.version) != (events[0].composer, events[0].version):
                raise Conflict(f"run {run_id} is of {start.composer}, version {start.version}")
            try:
                positions = append_within(view.connection, as_stored(view.log, drafts))
            except KeyTaken as error:
                case_id = events[error.index].case.id
                raise Conflict(
                    f"run {run_id} already has case {case_id!r}, with other content"
                ) from None
            if ended and max(positions) > view.log.end:
                raise Conflict(f"run {run_id} is {ended}, and takes no more cases")
        return [Receipt(at, each.key) for at, each in zip(positions, drafts, strict=True)]


def _with_indexes(events: list[CaseRecorded], indexes: Sequence[int] | None) -> list[CaseRecorded]:
    if indexes is None:
        return events
    if len(indexes) != len(events):
        raise InvalidInput(_BAD_INDEXES)
    for index in indexes:
        check_count("index", index)
    return [replace(event, index=index) for event, index in zip(events, indexes, strict=True)]


def _check_threshold(trust: Trust) -> None:
    if trust.certificate is None:
        check_theta(trust.theta)
        check_name("snapshot", trust.snapshot)
    elif not (check_name("certificate", trust.certificate) and math.isfinite(trust.theta)):
        raise InvalidInput("a certificate's threshold must be a finite number")


def _state(view: View, run_id: str) -> tuple[RunStarted, str | None]:
    """The run's start, and how it ended if it has."""
    found = view.log.with_keys(
        [RunStarted.key_for(run_id), RunCompleted.key_for(run_id), RunRetracted.key_for(run_id)]
    )
    if RunStarted.key_for(run_id) not in found:
        raise NotFound(f"no run has the id {run_id}")
    ended = "complete" if RunCompleted.key_for(run_id) in found else None
    start = cast(RunStarted, found[RunStarted.key_for(run_id)].event)
    return start, "retracted" if RunRetracted.key_for(run_id) in found else ended


def _check_same_work(known: RunStarted, asked: RunStarted) -> None:
    for field in ("composer", "version", "suite", "role", "cases_total", "suite_digest", "trust"):
        if (was := getattr(known, field)) != (now := getattr(asked, field)):
            raise Conflict(f"run {known.run_id} was started with {field} {was!r}, not {now!r}")


@cache
def _package_version() -> str:
    return installed_version("cue-ledger")
