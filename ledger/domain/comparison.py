"""Two runs side by side: what changed, and whether a run passes its baseline's gate."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ledger.domain.grading import Outcome
from ledger.domain.report import Graded
from ledger.domain.statistics import mcnemar
from ledger.domain.text import question_key


@dataclass(frozen=True)
class CaseMark:
    """A case's result, without its text. `question` is the question's digest."""

    case_id: str
    question: str
    outcome: Outcome
    answer: str | None = None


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
    """`before` or `after` is None where that run lacks the case."""

    case_id: str
    before: Outcome | None
    after: Outcome | None
    answer_before: str | None
    answer_after: str | None


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    detail: str
    cases: tuple[str, ...] = ()


@dataclass(frozen=True)
class GateResult:
    passed: bool
    checks: tuple[Check, ...]
    changes: tuple[CaseChange, ...]
    warnings: tuple[str, ...] = ()


def marks_of(results: Iterable[Graded]) -> tuple[CaseMark, ...]:
    return tuple(
        CaseMark(g.case.id, question_key(g.case.question), g.outcome, g.attempt.answer)
        for g in results
        if not g.excluded
    )


def changes_between(before: Sequence[CaseMark], after: Sequence[CaseMark]) -> list[CaseChange]:
    """New wrongs first, then other losses, then gains.

    Cases are joined on the question, so renumbering a suite changes nothing, and a new question
    under an old id cannot stand in for the old one.
    """
    waiting: dict[str, dict[str, CaseMark]] = {}
    for mark in before:
        waiting.setdefault(mark.question, {})[mark.case_id] = mark
    same_id = [waiting.get(mark.question, {}).pop(mark.case_id, None) for mark in after]
    changes = []
    for new, old in zip(after, same_id, strict=True):
        if old is None and waiting.get(new.question):
            old = waiting[new.question].popitem()[1]
        if old is None:
            changes.append(CaseChange(new.case_id, None, new.outcome, None, new.answer))
        elif old.outcome != new.outcome or (old.outcome == "wrong" and old.answer != new.answer):
            changes.append(
                CaseChange(new.case_id, old.outcome, new.outcome, old.answer, new.answer)
            )
    changes += [
        CaseChange(old.case_id, old.outcome, None, old.answer, None)
        for group in waiting.values()
        for old in group.values()
    ]
    return sorted(changes, key=lambda c: (not _new_wrong(c), c.before != "correct"))


def significance(changes: Iterable[CaseChange]) -> tuple[int, int, float]:
    """Correct answers lost and gained on the shared cases, and McNemar's p for the difference."""
    shared = [change for change in changes if change.before and change.after]
    lost = sum(change.before == "correct" for change in shared)
    gained = sum(change.after == "correct" for change in shared)
    return lost, gained, mcnemar(lost, gained)


def check_gate(
    baseline: Sequence[CaseMark],
    run: Sequence[CaseMark],
    pairs: Iterable[Mapping[str, Any]],
    *,
    min_correct: int = 0,
    no_new_wrongs: bool = False,
    further: Sequence[Check] = (),
    warnings: Sequence[str] = (),
) -> GateResult:
    """`no_new_wrongs` lets through a wrong that the baseline has too, and its tell."""
    changes = changes_between(baseline, run)
    if no_new_wrongs:
        wrongs = [change.case_id for change in changes if _new_wrong(change)]
    else:
        wrongs = [mark.case_id for mark in run if mark.outcome == "wrong"]
    counted, new = set(wrongs), "new " * no_new_wrongs
    tells = [p["confuser"] for p in pairs if p["status"] == "tell" and p["confuser"] in counted]
    missing = [change.case_id for change in changes if change.after is None]
    lost = [c.case_id for c in changes if c.before == "correct" and c.after is not None]
    correct = sum(mark.outcome == "correct" for mark in run)
    checks = (
        Check("has cases", bool(run), f"{len(run)} graded"),
        none_of(f"no {new}wrong", wrongs, f"{new}wrong"),
        none_of(f"no {new}pair tell", tells, "wrong on the confuser with its twin solved"),
        none_of("no missing case", missing, "of the baseline's cases missing"),
        none_of("no lost solve", lost, "solved in the baseline and not now"),
        Check("enough correct", correct >= min_correct, f"{correct} correct, {min_correct} needed"),
        *further,
    )
    return GateResult(all(c.passed for c in checks), checks, tuple(changes), tuple(warnings))


def none_of(name: str, cases: Sequence[str], what: str) -> Check:
    return Check(name, not cases, f"{len(cases)} {what}", tuple(cases))


def _new_wrong(change: CaseChange) -> bool:
    return change.after == "wrong" and change.before != "wrong"
