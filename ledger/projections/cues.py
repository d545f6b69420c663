"""Reliabilities: one count for each pattern and template, however often it was recorded.

A template's row keeps how many ups, downs and vetoes each pattern has had there, so that a
correction can take one back. One row for a template, not for each of its patterns, keeps a replay
to about one write for each event.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from ledger.domain.events import By, Policy, PolicySet, encode
from ledger.domain.grading import DOWN, UP, VETO, PatternKey
from ledger.domain.reliability import rate
from ledger.domain.text import digest
from ledger.projections.base import Projector, Rows, Table
from ledger.projections.history import CaseStep, History, Step


class TallyRow(NamedTuple):
    """`vetoes` counts templates."""

    key: str
    composer: str
    version: str
    kind: By
    cue: str
    op: str
    unit_shape: str
    correct: int
    wrong: int
    vetoes: int
    estimate: float
    floor: float
    ceiling: float


class TemplateRow(NamedTuple):
    """`marks` is JSON: a pattern's key to its [ups, downs, vetoes]."""

    key: str
    marks: str


class VersionRow(NamedTuple):
    """`position` is where it was last recorded. The outcomes are of its cases outside any run."""

    key: str
    composer: str
    version: str
    position: int = 0
    evidence: int = 0
    correct: int = 0
    wrong: int = 0
    refused: int = 0


TALLIES = Table("ledger_tally_rows", TallyRow, [["composer", "version"]])
TEMPLATES = Table("ledger_template_rows", TemplateRow)
VERSIONS = Table("ledger_version_rows", VersionRow, [["composer"]])
_RELIABILITIES_VIEW = """
    SELECT t.composer, t.version, t.kind, t.cue, t.op, t.unit_shape, t.correct, t.wrong,
        t.estimate, t.floor, t.ceiling, t.vetoes > 0 AS vetoed
    FROM ledger_tally_rows t
    JOIN ledger_generations g
        ON g.id = t.generation AND g.state = 'live' AND g.halted_at IS NULL"""

_Owner = tuple[str, str]
_Counts = tuple[int, int, int]  # a pattern's ups, downs and vetoes in one template
_UNSEEN = (0, 0, 0)
_read_marks = msgspec.json.Decoder(dict[str, _Counts]).decode
_write_marks = msgspec.json.Encoder(order="sorted").encode


class _Change(msgspec.Struct, gc=False):
    """How one pattern's counts of templates move."""

    key: str
    correct: int = 0
    wrong: int = 0
    vetoes: int = 0

    def count(self, counts: _Counts, sign: int) -> None:
        """A template is one down if it has any, or else one up."""
        ups, downs, vetoes = counts
        if downs:
            self.wrong += sign
        elif ups:
            self.correct += sign
        if vetoes:
            self.vetoes += sign


@lru_cache(maxsize=1 << 16)
def tally_key(composer: str, version: str, pattern: PatternKey) -> str:
    return digest(encode([composer, version, *pattern]))


def fold(rows: Rows, steps: Sequence[Step], history: History) -> None:
    by_owner: dict[_Owner, list[CaseStep]] = defaultdict(list)
    for step in steps:
        if isinstance(step, CaseStep):
            by_owner[step.event.composer, step.event.version].append(step)
    policy = history.policy(steps[-1].position)
    for owner, own_steps in by_owner.items():
        changes = _fold_templates(rows, owner, own_steps)
        _fold_tallies(rows, owner, changes, policy)
        _fold_version(rows, owner, own_steps, sum(c.correct + c.wrong for c in changes.values()))
    if any(isinstance(step.event, PolicySet) for step in steps):
        rows.save(TALLIES, [_rated(row, policy) for row in rows.find(TALLIES)])


def _fold_templates(rows: Rows, owner: _Owner, steps: list[CaseStep]) -> dict[PatternKey, _Change]:
    prefix = digest(encode(owner))
    credits = [
        (prefix + unit, marks, s.sign) for s in steps for unit, marks in [s.credit()] if marks
    ]
    stored = rows.get(TEMPLATES, {key for key, _, _ in credits})
    templates = {key: _read_marks(row.marks) for key, row in stored.items()}
    changes: dict[PatternKey, _Change] = {}
    for key, marks, sign in credits:
        seen = templates.setdefault(key, {})
        for pattern, mark in marks.items():
            change = changes.get(pattern)
            if change is None:
                change = changes[pattern] = _Change(tally_key(*owner, pattern))
            old = seen.pop(change.key, _UNSEEN)
            if old is not _UNSEEN:
                change.count(old, -1)
            if (new := _with_mark(old, mark, sign)) != _UNSEEN:
                seen[change.key] = new
                change.count(new, 1)
    kept = [
        TemplateRow(key, _write_marks(seen).decode()) for key, seen in templates.items() if seen
    ]
    rows.add(TEMPLATES, [row for row in kept if row.key not in stored])
    rows.save(TEMPLATES, [row for row in kept if stored.get(row.key, row) != row])
    rows.drop(TEMPLATES, [key for key in stored if not templates[key]])
    return changes


@lru_cache(maxsize=1 << 10)
def _with_mark(counts: _Counts, mark: int, sign: int) -> _Counts:
    ups, downs, vetoes = counts
    return (
        ups + sign if mark & UP else ups,
        downs + sign if mark & DOWN else downs,
        vetoes + sign if mark & VETO else vetoes,
    )


def _fold_tallies(
    rows: Rows, owner: _Owner, changes: dict[PatternKey, _Change], policy: Policy
) -> None:
    moved = {pattern: c for pattern, c in changes.items() if c.correct or c.wrong or c.vetoes}
    stored = rows.get(TALLIES, [change.key for change in moved.values()])
    tallies = []
    for pattern, change in moved.items():
        correct, wrong, vetoes = change.correct, change.wrong, change.vetoes
        if old := stored.get(change.key):
            correct, wrong, vetoes = old.correct + correct, old.wrong + wrong, old.vetoes + vetoes
        figures = (correct, wrong, vetoes, *rate(correct, wrong, policy))
        tallies.append(TallyRow._make((change.key, *owner, *pattern, *figures)))
    rows.save(TALLIES, [row for row in tallies if row.correct or row.wrong])
    rows.drop(TALLIES, [row.key for row in tallies if not (row.correct or row.wrong)])


def _fold_version(rows: Rows, owner: _Owner, steps: list[CaseStep], evidence: int) -> None:
    key = digest(encode(owner))
    old = rows.get(VERSIONS, [key]).get(key) or VersionRow(key, *owner)
    loose: Counter[str] = Counter()
    for step in steps:
        if step.run is None and step.counts:
            loose[step.graded.outcome] += step.sign
    new = old._replace(
        position=max(old.position, *(step.recorded_at for step in steps)),
        evidence=old.evidence + evidence,
        correct=old.correct + loose["correct"],
        wrong=old.wrong + loose["wrong"],
        refused=old.refused + loose["refused"],
    )
    rows.save(VERSIONS, [new])


def _rated(row: TallyRow, policy: Policy) -> TallyRow:
    estimate, floor, ceiling = rate(row.correct, row.wrong, policy)
    return row._replace(estimate=estimate, floor=floor, ceiling=ceiling)


PROJECTOR = Projector(
    "cues",
    2,
    (TALLIES, TEMPLATES, VERSIONS),
    fold,
    views={"ledger_reliabilities": _RELIABILITIES_VIEW},
    prepare=CaseStep.credit,
)
