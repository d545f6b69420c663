"""Queries about reliabilities."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from ledger.domain.cases import Pattern
from ledger.domain.events import By
from ledger.domain.grading import CONFUSER_MARK, DOWN, VETO
from ledger.domain.reliability import (
    Reliability,
    Snapshot,
    check_by,
    clean_templates_needed,
    rate,
    unseen,
)
from ledger.engine.reading import View
from ledger.facade.base import Handle, check_count, given
from ledger.projections.cues import TALLIES, VERSIONS, TallyRow, tally_key
from ledger.projections.trails import TRAILS, read_entries


@dataclass(frozen=True)
class ComposerVersion:
    """`evidence` sums its patterns' counts. The outcomes are of its cases outside any run."""

    composer: str
    version: str
    position: int
    evidence: int
    correct: int
    wrong: int
    refused: int


@dataclass(frozen=True, slots=True)
class Mark:
    """One recorded case's effect on a pattern, and the pattern's figures just after it.

    `counted` is false for a repeat of a template, which moved nothing. `Ledger.records` gives the
    case at `position`.
    """

    position: int
    direction: Literal["up", "down"]
    confuser: bool
    veto: bool
    counted: bool
    estimate: float
    floor: float
    ceiling: float


@dataclass(frozen=True)
class Explanation:
    """`needed` more clean templates would reach θ. It is None if none would, as with a veto."""

    reliability: Reliability
    theta: float
    needed: int | None
    marks: tuple[Mark, ...]


class CueQueries(Handle):
    """Evidence belongs to one version of a composer: by default, the one last recorded."""

    def reliability(
        self, pattern: Pattern, *, composer: str, version: str | None = None, by: By = "cue"
    ) -> Reliability:
        """With `by="context"`, the pattern's `cue` is the name of a context."""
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
        """Most evidence first. Naming a `context` implies `by="context"`."""
        check_by(by)
        cue, by = (cue, by) if context is None else (context, "context")
        with self._engine.reading("cues") as view:
            where = given(kind=by, cue=cue, op=op, unit_shape=unit_shape)
            found = _all(view, composer, *_versions(view, composer, version), where)
        return sorted(found, key=lambda r: (-r.correct - r.wrong, r.cue, r.op, r.unit_shape))

    def snapshot(self, *, composer: str, version: str | None = None) -> Snapshot:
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
    ) -> Explanation:
        """The cases behind a pattern's counts, in log order, as they are graded now.

        With a `limit` only the first so many are read. The reliability still covers them all.
        """
        check_count("limit", limit)
        with self._engine.reading("cues", "trails") as view:
            now = _one(view, pattern, composer, version, by)
            key = tally_key(composer, now.version or "", (by, now.cue, now.op, now.unit_shape))
            entries = list(islice(_trail(view, key), limit))
            policy = view.history.policy(view.log.end)
        marks, counts = [], [0, 0]
        is_down: dict[str, bool] = {}
        for position, template, mark in entries:
            before, down = is_down.get(template), bool(mark & DOWN)
            if counted := before is None or down > before:
                counts[0] -= before is not None
                counts[down] += 1
                is_down[template] = down
            kind = (template.endswith(CONFUSER_MARK), bool(mark & VETO), counted)
            figures = rate(counts[0], counts[1], policy)
            marks.append(Mark(position, "down" if down else "up", *kind, *figures))
        needed = clean_templates_needed(now.correct, now.wrong, theta, policy)
        return Explanation(now, theta, None if now.vetoed else needed, tuple(marks))


def log_head(ledger: Handle) -> tuple[int, str]:
    """The position and the hash of the last event that a ledger's queries see."""
    with ledger._engine.reading() as view:
        last = view.log.rows(max(0, view.log.end - 1), 1)
    return (last[0].position, last[0].hash) if last else (0, "")


def _trail(view: View, key: str) -> Iterator[tuple[int, str, int]]:
    """Read in growing steps, so that the start of a long trail costs little."""
    read, size = 0, 8
    while windows := view.rows("trails").find(TRAILS, tally=key, offset=read, limit=size):
        for window in windows:
            yield from read_entries(window.entries)
        read, size = read + len(windows), size * 8


def _versions(view: View, composer: str, version: str | None) -> tuple[str | None, tuple[str, ...]]:
    """The version meant, and the others that hold evidence."""
    given(version=version)
    rows = view.rows("cues").find(VERSIONS, order="-position", **given(composer=composer or ""))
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
    filters = given(composer=composer, version=version, **where)
    return [_reliability(row, older) for row in view.rows("cues").find(TALLIES, **filters)]


def _reliability(row: TallyRow, older: tuple[str, ...]) -> Reliability:
    _, _, version, by, cue, op, shape, correct, wrong, vetoes, estimate, floor, ceiling = row
    return Reliability(
        cue, op, shape, version, correct, wrong, estimate, floor, vetoes > 0, ceiling, by, older
    )
