"""Recorded attempts as evidence: grouped into families, and tallied into floors."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ledger import Policy, StoredAttempt, StoredCase
from ledger.inner import (
    DOWN,
    VETO,
    Identity,
    Outcome,
    PatternKey,
    credit,
    encode,
    identities,
    is_stand_in,
    outcome_of,
    rate,
)

Attempted: TypeAlias = tuple[StoredCase, StoredAttempt]
Tallies: TypeAlias = dict[PatternKey, Counter[str]]


class Row(NamedTuple):
    """One distinct attempt at one case. Of the attempts at a question, one `is_drawn` by lot.

    A wrong always counts, and a right answer only if it is drawn. Otherwise the best of eight
    samples would vouch for a question that will be asked just once.
    """

    case: StoredCase
    attempt: StoredAttempt
    outcome: Outcome
    identity: Identity
    is_drawn: bool = False

    @property
    def is_erased(self) -> bool:
        """Whether its text is gone."""
        return is_stand_in(self.case.question)

    @property
    def is_answer(self) -> bool:
        """Whether there is an answer for a gate to rule on."""
        return self.attempt.answer is not None and not self.attempt.failed


Family: TypeAlias = list[Row]


class Floor(NamedTuple):
    """A pattern's evidence among some of the families."""

    correct: int
    wrong: int
    floor: float
    vetoed: bool


def families_of(attempted: Iterable[Attempted]) -> list[Family]:
    """The attempts by family, with repeats left out.

    They are in the order of their digests, which is as good as random and owes nothing to the
    order of the log.
    """
    pairs = [(case, _lean(attempt)) for case, attempt in attempted]
    by_identity: dict[Identity, list[Row]] = defaultdict(list)
    for (case, attempt), identity in zip(pairs, identities(case for case, _ in pairs), strict=True):
        by_identity[identity].append(Row(case, attempt, outcome_of(case, attempt), identity))
    rows = (row for identity in sorted(by_identity) for row in _distinct(by_identity[identity]))
    return [list(family) for _, family in groupby(rows, lambda row: row.identity.family)]


def _distinct(attempts: list[Row]) -> list[Row]:
    """The attempts at one question without repeats, the drawn one first.

    The lot is the question's digest, so a rerun that repeats every attempt draws the same one.
    """
    if len(attempts) == 1:
        return [attempts[0]._replace(is_drawn=True)]
    contents = [
        encode([case.golds, case.unit, case.expected, case.kind, attempt])
        for case, attempt, *_ in attempts
    ]
    rows = dict(zip(contents, attempts, strict=True))
    lot = int(attempts[0].identity.question[-8:], 16) / 16**8
    drawn = rows.pop(sorted(contents)[int(lot * len(contents))])
    return [drawn._replace(is_drawn=True), *(rows[content] for content in sorted(rows))]


def with_text(families: Iterable[Family]) -> list[Family]:
    """Without the erased attempts, which a learned score would not read as it reads new ones."""
    kept = ([row for row in family if not row.is_erased] for family in families)
    return list(filter(None, kept))


def tallies_of(rows: Iterable[Row]) -> Tallies:
    """One count for each template, confusers apart. A down on any variant makes it a down."""
    marks: dict[tuple[str, bool, PatternKey], int] = defaultdict(int)
    for row in rows:
        if row.attempt.readings:
            for key, mark in credit(row.case, row.attempt).items():
                marks[row.identity.family, row.case.expected == "refuse", key] |= mark
    tallies: Tallies = defaultdict(Counter)
    for (_, _, key), mark in marks.items():
        tallies[key]["wrong" if mark & DOWN else "correct"] += 1
        if mark & VETO:
            tallies[key]["vetoes"] += 1
    return tallies


def floors_from(tallies: Tallies, policy: Policy) -> dict[PatternKey, Floor]:
    """Each tallied pattern's floor."""
    floors = {}
    for key, counts in tallies.items():
        correct, wrong = counts["correct"], counts["wrong"]
        _, floor, _ = rate(correct, wrong, policy)
        floors[key] = Floor(correct, wrong, floor, counts["vetoes"] > 0)
    return floors


def _lean(attempt: StoredAttempt) -> StoredAttempt:
    """Without what no score reads, which is large and differs between repeats."""
    return replace(attempt, trace=None, prose=None, output=None, reason=None, cost=None)
