"""Queries about reliabilities."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import cast

from ledger.domain.cases import Pattern
from ledger.domain.events import MARGIN, AnswerServed, By, CaseRecorded, StoredReading
from ledger.domain.explanation import Explanation as Explanation
from ledger.domain.explanation import Mark as Mark
from ledger.domain.explanation import explanation_of, key_of
from ledger.domain.grading import PatternKey
from ledger.domain.reliability import (
    Reliability,
    Snapshot,
    check_by,
    unseen,
)
from ledger.domain.scores import judged_by, passes
from ledger.domain.trust_gate import check_floor_settings
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_count, validated_filters
from ledger.projections.cues import TALLIES, VERSIONS, TallyRow, tally_key
from ledger.projections.trails import TRAILS, read_entries

_READINGS_LOOKED_AT = 8  # cases, to see whether a cue's readings name a context


@dataclass(frozen=True)
class ComposerVersion:
    """One version of a composer.

    Attributes:
        composer: Its name.
        version: The version.
        position: Where in the log it was last recorded.
        evidence: The sum of its patterns' counts.
        correct: How many of its cases outside any run are correct.
        wrong: How many of them are wrong.
        refused: How many of them were refused.
    """

    composer: str
    version: str
    position: int
    evidence: int
    correct: int
    wrong: int
    refused: int


class CueQueries(Handle):
    """Evidence belongs to one version of a composer: by default, the one last recorded."""

    def reliability(
        self, pattern: Pattern, *, composer: str, version: str | None = None, by: By = "cue"
    ) -> Reliability:
        """One pattern's evidence.

        Args:
            pattern: With `by="context"`, its `cue` is the name of a context.
            composer: Whose evidence.
            version: By default, the last recorded.
            by: `cue` or `context`.

        Returns:
            Its counts and floor, which are 0 if it was never seen.

        Raises:
            InvalidInput: A name or `by` is bad.
        """
        with self._engine.reading("cues") as view:
            return _one(view, pattern, composer, version, by)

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
        """Every pattern that has evidence, those with most first.

        Args:
            composer: Whose evidence.
            version: By default, the last recorded.
            cue: Only this cue.
            op: Only this operation.
            unit_shape: Only this unit shape.
            context: Only this context. It implies `by="context"`.
            by: `cue` or `context`.

        Raises:
            InvalidInput: A name or `by` is bad.
        """
        check_by(by)
        if context is not None:
            cue, by = context, "context"
        with self._engine.reading("cues") as view:
            where = validated_filters(kind=by, cue=cue, op=op, unit_shape=unit_shape)
            found = _all(view, composer, *_versions(view, composer, version), where)
        return sorted(found, key=_most_evidence_first)

    def standings(
        self,
        *,
        composer: str,
        version: str | None = None,
        by: By = "cue",
        theta: float = 0.85,
        trust_by: By | None = None,
    ) -> list[tuple[Reliability, bool | None]]:
        """Each row of `reliabilities`, with what `explain` gives as its `trusted`.

        The arguments and errors are those of `explain`.
        """
        check_by(by)
        check_floor_settings(theta, trust_by, MARGIN)
        with self._engine.reading("cues", "trails") as view:
            rows = _all(view, composer, *_versions(view, composer, version), {})
            in_contexts = {(row.op, row.unit_shape) for row in rows if row.by == "context"}
            found = []
            for row in sorted((row for row in rows if row.by == by), key=_most_evidence_first):
                # Only where some reading names a context need the readings be looked at.
                is_plain = trust_by is None and (row.op, row.unit_shape) not in in_contexts
                decides = is_plain or key_of(row) in _deciders(view, composer, row, trust_by)
                found.append((row, passes(row, theta) if decides else None))
        return found

    def snapshot(self, *, composer: str, version: str | None = None) -> Snapshot:
        """A version's reliabilities, frozen in memory. By default, the last recorded version's.

        Args:
            composer: The composer's name.
            version: Which version of it.

        Raises:
            InvalidInput: A name is bad.
        """
        with self._engine.reading("cues") as view:
            version, older = _versions(view, composer, version)
            rows = _all(view, composer, version, older, {})
            return Snapshot(composer, version, view.log.end, rows)

    def composers(self) -> list[ComposerVersion]:
        """Every version of every composer, the last recorded first."""
        with self._engine.reading("cues") as view:
            rows = view.rows("cues").find(VERSIONS, order="-position")
        return [ComposerVersion(*row[1:]) for row in rows]

    def explain(
        self,
        pattern: Pattern,
        *,
        composer: str,
        version: str | None = None,
        by: By = "cue",
        theta: float = 0.85,
        limit: int | None = None,
        trust_by: By | None = None,
    ) -> Explanation:
        """The cases behind a pattern's counts, as they are graded now, and its standing.

        Args:
            pattern: With `by="context"`, its `cue` is the name of a context.
            composer: Whose evidence.
            version: By default, the last recorded.
            by: `cue` or `context`.
            theta: The floor that the gate asks for.
            limit: Read only the first so many cases. The reliability still covers them all.
            trust_by: What the gate goes by. By default, the context where a reading names one.

        Raises:
            InvalidInput: A name or a setting is bad.
        """
        check_count("limit", limit)
        check_floor_settings(theta, trust_by, MARGIN)
        with self._engine.reading("cues", "trails") as view:
            now = _one(view, pattern, composer, version, by)
            policy = view.history.policy(view.log.end)
            entries = list(islice(_trail(view, composer, now), limit))
            keys = _deciders(view, composer, now, trust_by)
            deciders = [_one(view, Pattern(*key[1:]), composer, version, key[0]) for key in keys]
            return explanation_of(now, entries, deciders, theta, policy, partial(_questions, view))


def _questions(view: View, positions: list[int]) -> Iterator[str]:
    for logged in view.log.at(positions):
        yield cast(CaseRecorded | AnswerServed, logged.event).case.question


def _deciders(view: View, composer: str, row: Reliability, trust_by: By | None) -> list[PatternKey]:
    """The patterns that the gate goes by, in the first few readings that use this one."""
    key = key_of(row)
    if row.by == "context":
        readings = [StoredReading("", (key[1:],), row.cue)]
    else:
        positions = [at for at, _, _ in islice(_trail(view, composer, row), _READINGS_LOOKED_AT)]
        attempts = [getattr(event, "attempt", None) for _, _, event in view.log.at(positions)]
        readings = [
            StoredReading("", (key[1:],), reading.context)
            for attempt in filter(None, attempts)
            for reading in attempt.readings
            if key[1:] in reading.patterns
        ] or [StoredReading("", (key[1:],))]
    return sorted({found for reading in readings for found in judged_by(reading, trust_by)})


def _most_evidence_first(row: Reliability) -> tuple[int, str, str, str]:
    return -row.correct - row.wrong, row.cue, row.op, row.unit_shape


def log_head(ledger: Handle) -> tuple[int, str]:
    """The position and the hash of the last event that a ledger's queries see."""
    with ledger._engine.reading() as view:
        last = view.log.rows(max(0, view.log.end - 1), 1)
    return (last[0].position, last[0].hash) if last else (0, "")


def _trail(view: View, composer: str, row: Reliability) -> Iterator[tuple[int, str, int]]:
    """Read in growing steps, so that the start of a long trail costs little."""
    key = tally_key(composer, row.version or "", key_of(row))
    read, size = 0, 1
    while windows := view.rows("trails").find(TRAILS, tally=key, offset=read, limit=size):
        for window in windows:
            yield from read_entries(window.entries)
        read, size = read + len(windows), size * 8


def _versions(view: View, composer: str, version: str | None) -> tuple[str | None, tuple[str, ...]]:
    """The version meant, and the others that hold evidence."""
    validated_filters(version=version)
    rows = view.rows("cues").find(
        VERSIONS, order="-position", **validated_filters(composer=composer or "")
    )
    version = version or (rows[0].version if rows else None)
    return version, tuple(row.version for row in rows if row.evidence and row.version != version)


def _one(view: View, pattern: Pattern, composer: str, version: str | None, by: By) -> Reliability:
    version, older = _versions(view, composer, version)
    key = tally_key(composer, version or "", (by, pattern.cue, pattern.op, pattern.unit_shape))
    if row := view.rows("cues").get(TALLIES, [key]).get(key):
        return _reliability(row, older)
    return replace(unseen(pattern, by, version), older_versions=older)


def _all(
    view: View, composer: str, version: str | None, older: tuple[str, ...], where: dict[str, str]
) -> list[Reliability]:
    filters = validated_filters(composer=composer, version=version, **where)
    return [_reliability(row, older) for row in view.rows("cues").find(TALLIES, **filters)]


def _reliability(row: TallyRow, older: tuple[str, ...]) -> Reliability:
    _, _, version, by, cue, op, shape, correct, wrong, vetoes, estimate, floor, ceiling = row
    return Reliability(
        cue, op, shape, version, correct, wrong, estimate, floor, vetoes > 0, ceiling, by, older
    )
