"""GSM8K's `example_model_solutions.jsonl`: several models' solutions on each row."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import canonical
from ledger_runners.formats.importers.labels import own_case
from ledger_runners.formats.importers.samples import Log, Refusal, Sample, attempt_from, errored
from ledger_runners.formats.rows import Problems, Row


def models_in(values: Mapping[str, Any]) -> list[str]:
    if "ground_truth" not in values:
        return []
    return [name for name, cell in values.items() if isinstance(cell, dict) and "solution" in cell]


def read_solutions(label: str, rows: Iterator[Row], models: list[str], refusal: Refusal) -> Log:
    problems = Problems(label)

    def samples() -> Iterator[Sample]:
        for line, values, problem in rows:
            with problems.at(line):
                if problem:
                    raise InvalidInput(problem)
                if new := [model for model in models_in(values) if model not in models]:
                    raise InvalidInput(f"the first row has no solution from {new[0]}")
                question = values.get("question")
                fields = {
                    "question": (question.strip() or None) if type(question) is str else question,
                    "gold": values.get("ground_truth"),
                }
                own_case(fields, canonical)  # so that a bad row is listed once, not for each model
                for model in models:
                    cell = values.get(model) or {}
                    if isinstance(text := cell.get("solution"), str):
                        # A solution with no `A:` line ran out of tokens.
                        attempt = attempt_from(text, refusal, marked_only=True)
                    else:
                        attempt = errored("the row has no solution")
                    yield Sample(
                        line, fields, attempt, {"is_correct": cell.get("is_correct")}, model
                    )

    return Log("gsm8k-solutions", samples(), problems)
