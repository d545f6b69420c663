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
_Changes = dict[PatternKey, _Counts]  # in correct, wrong and vetoes
_read_marks = msgspec.json.Decoder(dict[str, _Counts]).decode
_write_marks = msgspec.json.Encoder(order="sorted").encode
_FIRST = {UP: (1, 0, 0), DOWN: (0, 1, 0)}


@lru_cache(maxsize=1 << 16)
def tally_key(composer: str, version: str, pattern: PatternKey) -> str:
    return digest(encode([composer, version, *pattern]))


class _Names(dict[PatternKey, str]):
    """One owner's tally keys, each worked out when it is first asked for."""

    def __init__(self, owner: _Owner) -> None:
        self._owner = owner

    def __missing__(self, pattern: PatternKey) -> str:
        self[pattern] = key = tally_key(*self._owner, pattern)
        return key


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
    prefix, names = digest(encode(owner)), _Names(owner)
    credited = [(prefix + step.credit()[0], step) for step in steps if step.credit()[1]]
    stored = rows.get(TEMPLATES, {key for key, _ in credited})
    templates = {key: _read_marks(row.marks) for key, row in stored.items()}
    # Each time that a template came to give a pattern this mark, less each time that it ceased to.
    gave: dict[int, list[str]] = {UP: [], DOWN: [], VETO: []}
    took: dict[int, list[str]] = {UP: [], DOWN: [], VETO: []}
    for key, step in credited:
        seen, sign = templates.setdefault(key, {}), step.sign
        for pattern, mark in step.credit()[1].items():
            name = names[pattern]
            if name not in seen and mark in _FIRST:
                seen[name] = _FIRST[mark]
                gave[mark].append(name)
                continue
            old = seen.pop(name, (0, 0, 0))
            new = (
                old[0] + sign * bool(mark & UP),
                old[1] + sign * bool(mark & DOWN),
                old[2] + sign * bool(mark & VETO),
            )
            for (ups, downs, vetoes), lists in ((old, took), (new, gave)):
                if ups or downs:
                    lists[DOWN if downs else UP].append(name)
                if vetoes:
                    lists[VETO].append(name)
            if any(new):
                seen[name] = new
    kept = [
        TemplateRow(key, _write_marks(seen).decode()) for key, seen in templates.items() if seen
    ]
    rows.add(TEMPLATES, [row for row in kept if row.key not in stored])
    rows.save(TEMPLATES, [row for row in kept if stored.get(row.key, row) != row])
    rows.drop(TEMPLATES, [key for key in stored if not templates[key]])
    net = {mark: Counter(gave[mark]) for mark in gave}
    for mark, counter in net.items():
        counter.subtract(took[mark])
    up, down, veto = (counter.get for counter in net.values())
    return {p: (up(name, 0), down(name, 0), veto(name, 0)) for p, name in names.items()}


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


PROJECTOR = Projector("cues", 1, (TALLIES, TEMPLATES, VERSIONS), fold)
