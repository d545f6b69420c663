"""GSM8K's `example_model_solutions.jsonl`: several models' solutions on each row."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ledger import InvalidInput
from ledger.inner import canonical
from ledger_runners.formats.case_rows import CaseReader
from ledger_runners.formats.importers.samples import Log, Reply, Sample
from ledger_runners.formats.options import FileOptions
from ledger_runners.formats.rows import Problems, Row


def models_in(values: Mapping[str, Any]) -> list[str]:
    """The models that have a solution in a row of this format. No other format has any."""
    if "ground_truth" not in values:
        return []
    return [name for name, cell in values.items() if isinstance(cell, dict) and "solution" in cell]


def read_solutions(
    rows: Callable[[], Iterator[Row]], models: list[str], options: FileOptions
) -> Log:
    """A sample for each row and model."""
    checker = CaseReader(tuple, canonical, options)

    def samples(problems: Problems) -> Iterator[Sample]:
        for line, values, problem in rows():
            with problems.at(line):
                if problem:
                    raise InvalidInput(problem)
                if new := [model for model in models_in(values) if model not in models]:
                    raise InvalidInput(f"the first row has no solution from {new[0]}")
                question = values.get("question")
                if isinstance(question, str):
                    question = question.strip() or None
                fields = {"question": question, "gold": values.get("ground_truth")}
                checker.case(fields)  # so that a bad row is listed once, not for each model
                for model in models:
                    cell = values.get(model) or {}
                    verdicts = {"is_correct": cell.get("is_correct")}
                    yield Sample(line, fields, _reply(cell.get("solution")), verdicts, model)

    return Log("gsm8k-solutions", samples)


def _reply(solution: object) -> Reply:
    if not isinstance(solution, str):
        return Reply(error="the row has no solution")
    return Reply(output=solution, cut_off=True)  # one with no `A:` line ran out of tokens
