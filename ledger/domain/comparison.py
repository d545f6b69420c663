"""Two runs side by side: which cases changed, and whether chance could explain it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from ledger.domain.grading import Outcome
from ledger.domain.kinds import KINDS, Kind
from ledger.domain.report import Graded
from ledger.domain.statistics import mcnemar
from ledger.domain.text import question_key

SIGNIFICANT = 0.05
Movement: TypeAlias = Literal["new wrong", "lost", "gained", "withheld", "other", "absent", "added"]


@dataclass(frozen=True)
class CaseMark:
    """A case's result, without its text. `question` is the question's digest."""

    case_id: str
    question: str
    outcome: Outcome
    answer: str | None = None
    kind: Kind = "number"

    def has_answer(self, answer: str | None) -> bool:
        """Whether that is the same answer, as answers of this kind are compared."""
        if self.answer is None or answer is None:
            return self.answer == answer
        return self.answer == answer or KINDS[self.kind].equal(self.answer, answer)


@dataclass(frozen=True)
class Baseline:
    """A run reduced to what a gate needs. Its JSON form is the baseline file."""

    composer: str
    version: str
    suite: str
    cases: tuple[CaseMark, ...]
    format: Literal[1] = 1


@dataclass(frozen=True)
class CaseChange:
    """One case whose result differs. `before` or `after` is None where that run lacks the case."""

    case_id: str
    before: Outcome | None
    after: Outcome | None
    answer_before: str | None
    answer_after: str | None

    @property
    def is_newly_wrong(self) -> bool:
        """Whether it is wrong now, and was not wrong or not asked before."""
        return self.after == "wrong" and self.before != "wrong"

    @property
    def movement(self) -> Movement:
        """What happened to it. A case that only one run has is `absent` or `added`, and no more."""
        if self.after is None:
            return "absent"
        if self.before is None:
            return "added"
        if self.before == self.after:
            return "other"
        if self.after == "refused":
            return "lost" if self.before == "correct" else "withheld"
        return "gained" if self.after == "correct" else "new wrong"


@dataclass(frozen=True)
class Check:
    """One thing that the gate asks of a run. `cases` are the ids of those that go against it."""

    name: str
    passed: bool
    detail: str
    cases: tuple[str, ...] = ()


@dataclass(frozen=True)
class GateResult:
    """The gate's verdict.

    Attributes:
        passed: Whether every check passed.
        changes: The cases that differ from the baseline.
        warnings: Sentences on what weakens the verdict. They never fail it.
    """

    passed: bool
    checks: tuple[Check, ...]
    changes: tuple[CaseChange, ...]
    warnings: tuple[str, ...] = ()


class PairedCount(NamedTuple):
    """Of the cases that both runs have, how many left an outcome and how many came to it."""

    left: int
    came: int

    @property
    def p_value(self) -> float:
        """McNemar's exact two-sided test of the difference."""
        return mcnemar(self.left, self.came)


def marks_of(results: Iterable[Graded]) -> tuple[CaseMark, ...]:
    """The marks of the cases that are not excluded."""
    return tuple(
        CaseMark(g.case.id, question_key(g.case.question), g.outcome, g.attempt.answer, g.case.kind)
        for g in results
        if not g.excluded
    )


def paired(
    before: Sequence[CaseMark], after: Sequence[CaseMark]
) -> list[tuple[CaseMark | None, CaseMark | None]]:
    """Each case's mark in both runs, with None where a run lacks it.

    Cases are joined on the question, so renumbering a suite changes nothing, and a new question
    under an old id cannot stand in for the old one.
    """
    waiting: dict[str, dict[str, CaseMark]] = {}
    for mark in before:
        waiting.setdefault(mark.question, {})[mark.case_id] = mark
    same_id = [waiting.get(mark.question, {}).pop(mark.case_id, None) for mark in after]
    pairs: list[tuple[CaseMark | None, CaseMark | None]] = []
    for new, old in zip(after, same_id, strict=True):
        if old is None and waiting.get(new.question):
            old = waiting[new.question].popitem()[1]
        pairs.append((old, new))
    return pairs + [(old, None) for group in waiting.values() for old in group.values()]


def answered_alike(old: CaseMark, new: CaseMark) -> bool:
    """Whether the composer did the same both times, however that was graded."""
    if old.answer is None and new.answer is None:
        return old.outcome == new.outcome  # a refusal, or a failure
    if old.kind != new.kind:
        return old.answer == new.answer
    return old.has_answer(new.answer)


def changes_between(before: Sequence[CaseMark], after: Sequence[CaseMark]) -> list[CaseChange]:
    """New wrongs first, then the other cases that were correct, then the rest."""
    changes = []
    for old, new in paired(before, after):
        if old and new:
            if old.outcome != new.outcome or (
                old.outcome == "wrong" and not answered_alike(old, new)
            ):
                outcomes = (old.outcome, new.outcome)
                changes.append(CaseChange(new.case_id, *outcomes, old.answer, new.answer))
        elif new:
            changes.append(CaseChange(new.case_id, None, new.outcome, None, new.answer))
        elif old:
            changes.append(CaseChange(old.case_id, old.outcome, None, old.answer, None))
    return sorted(
        changes, key=lambda change: (not change.is_newly_wrong, change.before != "correct")
    )


def paired_count(changes: Iterable[CaseChange], outcome: Outcome) -> PairedCount:
    """How the shared cases moved out of the outcome, and into it."""
    moved = [c for c in changes if c.before and c.after and c.before != c.after]
    return PairedCount(
        left=sum(change.before == outcome for change in moved),
        came=sum(change.after == outcome for change in moved),
    )


def under_later_golds(
    before: Sequence[Graded], after: Sequence[Graded]
) -> tuple[list[Graded], list[str]]:
    """The earlier results with the later file's golds, and the ids of the cases that this alters.

    An edited gold is the file's doing, so it must not show as the composer's gain or loss.
    """
    later = {question_key(graded.case.question): graded.case for graded in after}
    same_id = {(g.case.id, question_key(g.case.question)): g.case for g in after}
    regraded, edited = [], []
    for graded in before:
        old, question = graded.case, question_key(graded.case.question)
        new = same_id.get((old.id, question)) or later.get(question, old)
        identity = KINDS[old.kind].identity
        same_golds = set(map(identity, old.golds)) == set(map(identity, new.golds))
        if graded.excluded or old.kind != new.kind or (same_golds and old.unit == new.unit):
            regraded.append(graded)
        else:
            case = replace(old, gold=new.gold, other_golds=new.other_golds, unit=new.unit)
            regraded.append(graded._replace(case=case))
            edited.append(new.id)
    return regraded, edited
