"""A run's report, derived from its cases and attempts alone."""

import hashlib
import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from ledger.domain.events import StoredAttempt, StoredCase, encode
from ledger.domain.grading import (
    UNCATEGORISED,
    Outcome,
    Verdict,
    is_error,
    outcome_of,
    verdict_of,
)
from ledger.domain.numbers import json_number
from ledger.domain.pairs import pair_status, twins
from ledger.domain.statistics import clean_answers_needed, upper_bound
from ledger.domain.templates import template_of

VERDICTS: tuple[Verdict, ...] = ("solved", "refused", "wrong", "spurious")


class Graded(NamedTuple):
    """A case under the corrections in force, and the attempt at it."""

    case: StoredCase
    attempt: StoredAttempt
    corrected: bool = False
    excluded: bool = False

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.case, self.attempt)


@dataclass(frozen=True, slots=True)
class CaseOutcome:
    """One row of a report. Every outcome but a refusal has a `trace_hash` and prose."""

    case_id: str
    outcome: Outcome
    reason: str
    expected_answer: int | float | None
    expected_unit: str | None
    actual_answer: int | float | None
    actual_unit: str | None
    trace_hash: str | None
    realized_prose: str | None
    verdict: Verdict
    category: str | None
    stage: str | None
    corrected: bool


@dataclass(frozen=True)
class LaneReport:
    """`case_details` holds each CaseOutcome as a dict, in the suite's order."""

    metrics: dict[str, Any]
    case_details: list[dict[str, Any]]
    categories: dict[str, dict[str, int]]
    pairs: list[dict[str, Any]]

    def canonical_bytes(self) -> bytes:
        """Equal for equal cases and attempts, however and whenever they were run."""
        return json.dumps(vars(self), sort_keys=True, separators=(",", ":")).encode()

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
        expected = _quantity(case.gold, case.unit) or "no answer"
        reason = f"answered {_quantity(attempt.answer, attempt.unit)}, expected {expected}"
    if outcome != "refused":
        trace_hash = hashlib.sha256(encode(attempt).encode()).hexdigest()
        answered = f"The answer is {_quantity(attempt.answer, attempt.unit)}."
        prose = attempt.prose or attempt.output or (reason if attempt.failed else answered)
    return CaseOutcome(
        case_id=case.id,
        outcome=outcome,
        reason=reason,
        expected_answer=json_number(case.gold),
        expected_unit=case.unit,
        actual_answer=json_number(attempt.answer),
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
    """Without `details` it keeps only counts, templates and pairs in memory."""
    counts: Counter[str] = Counter()
    categories: dict[str, dict[str, int]] = {}
    answered: dict[str, bool] = {}
    labelled: dict[str, tuple[StoredCase, Outcome]] = {}
    rows = []
    for graded in results:
        counts["corrections"] += graded.corrected
        if graded.excluded:
            counts["excluded"] += 1
            continue
        case, outcome = graded.case, graded.outcome
        verdict = verdict_of(case, outcome, graduated)
        counts[outcome] += 1
        counts["spurious"] += verdict == "spurious"
        counts["errors"] += is_error(graded.attempt)
        name = case.category or UNCATEGORISED
        categories.setdefault(name, dict.fromkeys(VERDICTS, 0))[verdict] += 1
        if outcome != "refused":
            template = template_of(case.question, case.template)
            answered[template] = answered.get(template, False) or outcome == "wrong"
        if case.expected or case.pair_id:
            labelled[case.id] = (case, outcome)
        if details:
            rows.append(msgspec.to_builtins(case_outcome(graded, graduated)))
    pairs = [
        {
            "confuser": confuser,
            "twin": twin,
            "category": labelled[confuser][0].category,
            "status": pair_status(labelled[confuser][1], labelled[twin][1]),
        }
        for confuser, twin in twins(case for case, _ in labelled.values()).items()
    ]
    counts["tells"] = sum(pair["status"] == "tell" for pair in pairs)
    metrics = _metrics(counts, len(answered), sum(answered.values()))
    return LaneReport(metrics, rows, dict(sorted(categories.items())), pairs)


def _metrics(counts: Counter[str], templates: int, wrong_templates: int) -> dict[str, Any]:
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
        **{key: counts[key] for key in ("spurious", "errors", "tells", "corrections", "excluded")},
        "coverage": (correct + wrong) / (total or 1),
        "precision": correct / (correct + wrong) if correct + wrong else None,
        "answered_templates": templates,
        "wrong_templates": wrong_templates,
        "wrong_rate_upper_bound": upper_bound(wrong_templates, templates),
    }


def in_words(metrics: Mapping[str, Any]) -> str:
    answers = metrics["correct"] + metrics["wrong"]
    if not answers:
        return "It gave no answer, so this run says nothing about how often its answers are wrong."
    templates, wrong = metrics["answered_templates"], metrics["wrong_templates"]
    # Rounding must not turn a large run's figures into "at most 0.0%" or a false "100.0%".
    bound = max(metrics["wrong_rate_upper_bound"], 0.001)
    precision = min(metrics["precision"], 0.999 if wrong else 1)
    words = (
        f"It answered {answers:,} of {metrics['cases_total']:,} cases "
        f"(coverage {metrics['coverage']:.1%}, precision {precision:.1%}). "
        f"With {wrong:,} wrong in {templates:,} distinct template{'s' * (templates != 1)} "
        f"answered, its wrong rate on such problems is at most {bound:.1%} (95% confidence)."
    )
    if not wrong and bound > 0.01:
        words += " That proves little." * (bound > 0.1)
        words += f" To show 1% takes {clean_answers_needed(0.01)} templates with none wrong."
    return words


def _quantity(value: str | None, unit: str | None) -> str:
    return "" if value is None else f"{value} {unit or ''}".strip()
