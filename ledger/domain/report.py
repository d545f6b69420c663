"""A run's report, derived from its cases and attempts alone."""

import hashlib
import json
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from ledger.domain.events import QuestionCorrected, StoredAttempt, StoredCase, encode
from ledger.domain.grading import (
    UNCATEGORISED,
    Outcome,
    Verdict,
    is_error,
    outcome_of,
    template_of_case,
    verdict_of,
)
from ledger.domain.kinds import KINDS, can_grade
from ledger.domain.pairs import contrast_pairs, pair_status, twins
from ledger.domain.statistics import upper_bound
from ledger.domain.summary import in_words
from ledger.domain.text import question_key

VERDICTS: tuple[Verdict, ...] = ("solved", "refused", "wrong", "spurious")
_ALWAYS_CANONICAL = ("metrics", "case_details", "categories", "pairs")
_CANONICAL_IF_ANY = ("confusions", "contrasts")


class Graded(NamedTuple):
    """A case under the corrections in force, and the attempt at it."""

    case: StoredCase
    attempt: StoredAttempt
    corrected: bool = False
    excluded: bool = False

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.case, self.attempt)


def corrected(case: StoredCase, attempt: StoredAttempt, fix: QuestionCorrected | None) -> Graded:
    """The case under a correction to its question."""
    if fix is None:
        return Graded(case, attempt)
    if fix.gold is None:
        return Graded(case, attempt, corrected=True, excluded=True)
    equal = KINDS[case.kind].equal
    if not can_grade(fix.kind, case.kind) or (
        len(fix.golds) == len(case.golds) and all(map(equal, fix.golds, case.golds))
    ):
        return Graded(case, attempt)
    case = msgspec.structs.replace(case, gold=fix.gold, other_golds=fix.other_golds)
    return Graded(case, attempt, corrected=True)


@dataclass(frozen=True, slots=True)
class CaseOutcome:
    """One row of a report. Every outcome but a refusal has a `trace_hash` and prose."""

    case_id: str
    outcome: Outcome
    reason: str
    expected_answer: int | float | str | None
    expected_unit: str | None
    actual_answer: int | float | str | None
    actual_unit: str | None
    trace_hash: str | None
    realized_prose: str | None
    verdict: Verdict
    category: str | None
    stage: str | None
    corrected: bool


@dataclass(frozen=True)
class LaneReport:
    """What a composer did on a suite.

    Attributes:
        metrics: Counts, rates and the bound on the wrong rate.
        case_details: Each CaseOutcome as a dict, in the suite's order.
        categories: The count of each verdict in each category.
        pairs: Each confuser, its twin, and the pair's status.
        confusions: For labels, each `gold` and wrong `answer` with its `count`, commonest first.
        contrasts: Of the pairs with no confuser, how many are `both_right`, `one_right` and
            `neither`.
        cost: The sum of each of the attempts' costs.
    """

    metrics: dict[str, Any]
    case_details: list[dict[str, Any]]
    categories: dict[str, dict[str, int]]
    pairs: list[dict[str, Any]]
    confusions: list[dict[str, Any]] = field(default_factory=list)
    contrasts: dict[str, int] = field(default_factory=dict)
    cost: dict[str, float] = field(default_factory=dict)

    def canonical_bytes(self) -> bytes:
        """Equal for equal cases and attempts, however and whenever they were run.

        Cost is left out, since it differs from one run to the next.
        """
        parts = {name: getattr(self, name) for name in _ALWAYS_CANONICAL}
        parts |= {name: vars(self)[name] for name in _CANONICAL_IF_ANY if vars(self).get(name)}
        return json.dumps(parts, sort_keys=True, separators=(",", ":")).encode()

    @property
    def summary(self) -> str:
        """What the figures prove, in plain words."""
        return in_words(self.metrics)


def case_outcome(graded: Graded, graduated: Collection[str] = ()) -> CaseOutcome:
    case, attempt, outcome = graded.case, graded.attempt, graded.outcome
    stage, reason, trace_hash, prose = attempt.stage, "", None, None
    if attempt.failed or outcome == "refused":
        stage = stage or "composer"
        reason = attempt.reason or ("failed" if attempt.failed else "no answer")
        reason = reason if reason.startswith(f"{stage}: ") else f"{stage}: {reason}"
    elif outcome == "wrong":
        expected = _quantity(" or ".join(case.golds) or None, case.unit) or "no answer"
        reason = f"answered {_quantity(attempt.answer, attempt.unit)}, expected {expected}"
    if outcome != "refused":
        without_cost = msgspec.structs.replace(attempt, cost=None) if attempt.cost else attempt
        trace_hash = hashlib.sha256(encode(without_cost).encode()).hexdigest()
        answered = f"The answer is {_quantity(attempt.answer, attempt.unit)}."
        prose = attempt.prose or attempt.output or (reason if attempt.failed else answered)
    return CaseOutcome(
        case_id=case.id,
        outcome=outcome,
        reason=reason,
        expected_answer=KINDS[case.kind].as_json(case.gold),
        expected_unit=case.unit,
        actual_answer=KINDS[case.kind].as_json(attempt.answer),
        actual_unit=attempt.unit,
        trace_hash=trace_hash,
        realized_prose=prose,
        verdict=verdict_of(case, outcome, graduated),
        category=case.category,
        stage=stage,
        corrected=graded.corrected,
    )


def build_report(
    results: Iterable[Graded], graduated: Collection[str] = (), *, details: bool = True
) -> LaneReport:
    """Without `details` it keeps only counts, digests and pairs in memory."""
    totals, rows = _Totals(), []
    for graded in results:
        totals.add(graded, graduated)
        if details and not graded.excluded:
            rows.append(msgspec.to_builtins(case_outcome(graded, graduated)))
    pairs = totals.pairs()
    return LaneReport(
        totals.metrics(tells=sum(pair["status"] == "tell" for pair in pairs)),
        rows,
        dict(sorted(totals.categories.items())),
        pairs,
        totals.confusions(),
        totals.contrasts(),
        {name: _sum(amounts) for name, amounts in sorted(totals.costs.items())},
    )


class _Totals:
    """What a report needs to remember of each case."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.categories: dict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys(VERDICTS, 0))
        self.costs: dict[str, list[float]] = defaultdict(list)
        # For each template and question that was answered, whether an answer was wrong.
        self.templates: dict[str, bool] = defaultdict(bool)
        self.questions: dict[str, bool] = defaultdict(bool)
        self.paired: dict[str, StoredCase] = {}
        self.paired_outcomes: dict[str, Outcome] = {}
        self.mislabelled: Counter[tuple[str | None, str]] = Counter()

    def add(self, graded: Graded, graduated: Collection[str]) -> None:
        case, attempt, counts = graded.case, graded.attempt, self.counts
        counts["corrections"] += graded.corrected
        for name, amount in (attempt.cost or {}).items():
            self.costs[name].append(amount)
        if graded.excluded:
            counts["excluded"] += 1
            return
        outcome = graded.outcome
        verdict = verdict_of(case, outcome, graduated)
        counts[outcome] += 1
        counts["spurious"] += verdict == "spurious"
        counts["errors"] += is_error(attempt)
        self.categories[case.category or UNCATEGORISED][verdict] += 1
        if case.gold is None:
            counts["unanswerable"] += 1
            counts["unanswerable_refused"] += outcome == "refused"
        if outcome != "refused":
            self.templates[template_of_case(case)] |= outcome == "wrong"
            self.questions[question_key(case.question)] |= outcome == "wrong"
        if case.expected or case.pair_id:
            self.paired[case.id], self.paired_outcomes[case.id] = case, outcome
        if case.kind == "label" and outcome == "wrong" and attempt.answer is not None:
            self.mislabelled[case.gold, attempt.answer] += 1

    def pairs(self) -> list[dict[str, Any]]:
        outcomes = self.paired_outcomes
        return [
            {
                "confuser": confuser,
                "twin": twin,
                "category": self.paired[confuser].category,
                "status": pair_status(outcomes[confuser], outcomes[twin]),
            }
            for confuser, twin in twins(self.paired.values()).items()
        ]

    def contrasts(self) -> dict[str, int]:
        right = Counter(
            sum(self.paired_outcomes[case_id] == "correct" for case_id in pair)
            for pair in contrast_pairs(self.paired.values())
        )
        return {"both_right": right[2], "one_right": right[1], "neither": right[0]} if right else {}

    def confusions(self) -> list[dict[str, Any]]:
        """Spellings of one label are counted together."""
        normal = KINDS["label"].normal
        found: dict[tuple[str, str], dict[str, Any]] = {}
        for gold, answer in sorted(self.mislabelled, key=lambda pair: (pair[0] or "", pair[1])):
            blank = {"gold": gold, "answer": answer, "count": 0}
            row = found.setdefault((normal(gold or ""), normal(answer)), blank)
            row["count"] += self.mislabelled[gold, answer]
        return sorted(found.values(), key=lambda row: -row["count"])

    def metrics(self, tells: int) -> dict[str, Any]:
        counts = self.counts
        correct, wrong, refused = counts["correct"], counts["wrong"], counts["refused"]
        total = correct + wrong + refused
        return {
            "cases_total": total,
            "correct": correct,
            "wrong": wrong,
            "refused": refused,
            "correct_rate": correct / (total or 1),
            "wrong_rate": wrong / (total or 1),
            "refused_rate": refused / (total or 1),
            "wrong_count_is_zero": wrong == 0,
            # A tell needs a wrong, so this is the probe's gate too.
            "overall_pass": wrong == 0 and total > 0,
            "solved": correct - counts["spurious"],
            "spurious": counts["spurious"],
            "errors": counts["errors"],
            "tells": tells,
            "corrections": counts["corrections"],
            "excluded": counts["excluded"],
            "coverage": (correct + wrong) / (total or 1),
            "precision": correct / (correct + wrong) if correct + wrong else None,
            **self._bound(),
            **self._refusals(),
        }

    def _bound(self) -> dict[str, Any]:
        """The larger of two bounds. The counts of questions are given when theirs is that one."""
        templates = sum(self.templates.values()), len(self.templates)
        questions = sum(self.questions.values()), len(self.questions)
        figures: dict[str, Any] = {"answered_templates": templates[1]}
        figures["wrong_templates"] = templates[0]
        bound = upper_bound(*templates)
        if questions != templates and (over_questions := upper_bound(*questions)) > bound:
            figures["wrong_questions"], figures["answered_questions"] = questions
            bound = over_questions
        return figures | {"wrong_rate_upper_bound": bound}

    def _refusals(self) -> dict[str, Any]:
        """How well it picked out the unanswerable cases, if there are any."""
        unanswerable, refused = self.counts["unanswerable"], self.counts["refused"]
        rightly = self.counts["unanswerable_refused"]
        if not unanswerable:
            return {}
        return {
            "unanswerable": unanswerable,
            "unanswerable_refused": rightly,
            "refusal_precision": rightly / refused if refused else None,
            "refusal_recall": rightly / unanswerable,
        }


def _sum(amounts: list[float]) -> float:
    """The same in any order, and whole if the amounts are."""
    return sum(amounts) if all(isinstance(each, int) for each in amounts) else math.fsum(amounts)


def _quantity(value: str | None, unit: str | None) -> str:
    return "" if value is None else f"{value} {unit or ''}".strip()
