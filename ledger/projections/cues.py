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


TALLIES = Table("ledger_tally_rows", TallyRow)
TEMPLATES = Table("ledger_template_rows", TemplateRow)
VERSIONS = Table("ledger_version_rows", VersionRow)

_Owner = tuple[str, str]
_Counts = tuple[int, int, int]
_Changes = dict[PatternKey, list[int]]  # in correct, wrong and vetoes
_read_marks = msgspec.json.Decoder(dict[str, _Counts]).decode
_write_marks = msgspec.json.Encoder(order="sorted").encode
_BITS = (UP, DOWN, VETO)
_NONE = (0, 0, 0)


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
        _fold_version(rows, owner, own_steps, sum(c[0] + c[1] for c in changes.values()))
    if any(isinstance(step.event, PolicySet) for step in steps):
        rows.save(TALLIES, [_rated(row, policy) for row in rows.find(TALLIES)])


def _fold_templates(rows: Rows, owner: _Owner, steps: list[CaseStep]) -> _Changes:
    prefix, first_sight = digest(encode(owner)), _FirstSight(owner)
    credits = [step.credit() for step in steps]
    stored = rows.get(TEMPLATES, {prefix + unit for unit, marks in credits if marks})
    texts = {key: row.marks for key, row in stored.items()}
    firsts: list[str] = []
    changes: _Changes = defaultdict(lambda: [0, 0, 0])
    for step, (unit, marks) in zip(steps, credits, strict=True):
        if (key := prefix + unit) in texts:
            texts[key] = _revised(texts[key], owner, marks, step.sign, changes)
        elif marks:  # a new template, which is most of a replay, needs no JSON read or written
            entries = sorted(map(first_sight.__getitem__, marks.items()))
            texts[key] = f"{{{','.join(entries)}}}"
            firsts += entries
    times = Counter(firsts)
    for (pattern, mark), entry in first_sight.items():
        _count(changes[pattern], _moved(_NONE, mark, 1), times[entry])
    kept = [TemplateRow(key, text) for key, text in texts.items() if text != "{}"]
    rows.add(TEMPLATES, [row for row in kept if row.key not in stored])
    rows.save(TEMPLATES, [row for row in kept if stored.get(row.key, row) != row])
    rows.drop(TEMPLATES, [key for key in stored if texts[key] == "{}"])
    return changes


class _FirstSight(dict[tuple[PatternKey, int], str]):
    """The entry that a pattern and its mark make in a new template's JSON."""

    def __init__(self, owner: _Owner) -> None:
        self._owner = owner

    def __missing__(self, key: tuple[PatternKey, int]) -> str:
        self[key] = entry = _first_entry(self._owner, *key)
        return entry


@lru_cache(maxsize=1 << 16)
def _first_entry(owner: _Owner, pattern: PatternKey, mark: int) -> str:
    return _write_marks({tally_key(*owner, pattern): _moved(_NONE, mark, 1)}).decode()[1:-1]


def _revised(
    text: str, owner: _Owner, marks: dict[PatternKey, int], sign: int, changes: _Changes
) -> str:
    seen = _read_marks(text)
    for pattern, mark in marks.items():
        name = tally_key(*owner, pattern)
        old = seen.pop(name, _NONE)
        new = _moved(old, mark, sign)
        _count(changes[pattern], old, -1)
        _count(changes[pattern], new, 1)
        if any(new):
            seen[name] = new
    return _write_marks(seen).decode()


@lru_cache(maxsize=1 << 10)
def _moved(counts: _Counts, mark: int, sign: int) -> _Counts:
    ups, downs, vetoes = (n + sign * bool(mark & bit) for n, bit in zip(counts, _BITS, strict=True))
    return ups, downs, vetoes


def _count(change: list[int], counts: _Counts, templates: int) -> None:
    """A template is one down if it has any, or else one up."""
    ups, downs, vetoes = counts
    if ups or downs:
        change[downs > 0] += templates
    if vetoes:
        change[2] += templates


def _fold_tallies(rows: Rows, owner: _Owner, changes: _Changes, policy: Policy) -> None:
    moved = {tally_key(*owner, pattern): pattern for pattern, c in changes.items() if any(c)}
    stored = rows.get(TALLIES, moved)
    tallies = []
    for key, pattern in moved.items():
        correct, wrong, vetoes = changes[pattern]
        if old := stored.get(key):
            correct, wrong, vetoes = old.correct + correct, old.wrong + wrong, old.vetoes + vetoes
        fields = (key, *owner, *pattern, correct, wrong, vetoes, *rate(correct, wrong, policy))
        tallies.append(TallyRow._make(fields))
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


PROJECTOR = Projector("cues", 2, (TALLIES, TEMPLATES, VERSIONS), fold, CaseStep.credit)
