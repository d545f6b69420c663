"""What a report's figures prove, in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.domain.statistics import clean_answers_needed


def in_words(metrics: Mapping[str, Any]) -> str:
    """A few sentences on a report's `metrics`."""
    return " ".join([*_on_answers(metrics), *_on_refusals(metrics)])


def _on_answers(metrics: Mapping[str, Any]) -> Iterator[str]:
    answers = metrics["correct"] + metrics["wrong"]
    if not answers:
        yield "It gave no answer, so this run says nothing about how often its answers are wrong."
        return
    unit = "question" if "answered_questions" in metrics else "template"
    distinct, wrong = metrics[f"answered_{unit}s"], metrics[f"wrong_{unit}s"]
    # Rounding must not turn a large run's figures into "at most 0.0%" or a false "100.0%".
    bound = max(metrics["wrong_rate_upper_bound"], 0.001)
    precision = min(metrics["precision"], 0.999 if wrong else 1)
    yield (
        f"It answered {answers:,} of {metrics['cases_total']:,} cases "
        f"(coverage {metrics['coverage']:.1%}, precision {precision:.1%}). "
        f"With {wrong:,} wrong in {distinct:,} distinct {unit if distinct == 1 else unit + 's'} "
        f"answered, its wrong rate on such problems is at most {bound:.1%} (95% confidence)."
    )
    if not wrong and bound > 0.1:
        yield "That proves little."
    if not wrong and bound > 0.01:
        yield f"To show 1% takes {clean_answers_needed(0.01)} {unit}s with none wrong."
    if distinct < metrics["answered_templates"]:
        yield (
            f"Warning: the cases name {metrics['answered_templates']:,} templates, which is more "
            "than their questions. Reliabilities count each name, so their floors are too high."
        )


def _on_refusals(metrics: Mapping[str, Any]) -> Iterator[str]:
    if "unanswerable" not in metrics:
        return
    rightly, precision = metrics["unanswerable_refused"], metrics["refusal_precision"]
    figures = f"recall {metrics['refusal_recall']:.1%}"
    if precision is not None:
        figures = f"precision {precision:.1%}, {figures}"
    yield (
        f"It rightly refused {rightly:,} of {metrics['unanswerable']:,} unanswerable cases, and "
        f"refused {metrics['refused'] - rightly:,} that had an answer (refusal {figures})."
    )
