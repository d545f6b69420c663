"""Any table of questions, golds and answers."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from ledger.domain.cases import Attempt, Pattern, Reading
from ledger.domain.errors import InvalidInput
from ledger_runners.formats import FileOptions
from ledger_runners.formats.case_rows import CASES, GOLD_NAMES
from ledger_runners.formats.columns import Schema, as_text
from ledger_runners.formats.importers.samples import Log, Refusal, Sample, attempt_from, errored
from ledger_runners.formats.source import Source
from ledger_runners.formats.spelling import AmbiguousNumber, Spelling
from ledger_runners.formats.suite import suite_name
from ledger_runners.formats.table import Table

_ANSWER = "model_answer actual_answer prediction predicted predicted_answer pred"
_OUTPUT = "output model_output response completion generation actual"
_GOLD = f"{GOLD_NAMES} > target reference expected_output ideal"
_NAMES = {
    **CASES.names,
    "body": "body passage story",
    "answer_unit": "actual_unit answer_unit",
    "unit": "unit units expected_unit gold_unit",
    "composer": "composer model model_name",
    "version": "version composer_version",
    "epoch": "epoch repeat trial",
    "error": "error",
    "verdict": "is_correct correct > outcome verdict score",
    "patterns": "patterns pattern",
    "cue": "cue",
    "op": "op",
    "unit_shape": "unit_shape",
    "context": "context",
}
_PATTERN_KEYS = ("cue", "op", "unit_shape")
_NO_ERROR = ("false", "0", "none", "null", "no", "nan")


def read_table(source: Source, options: FileOptions, refusal: Refusal, *, needs_gold: bool) -> Log:
    # Beside a gold, `answer` is the system's. With only an output beside it, it is the gold.
    try:
        table = _table(source, options, f"{_ANSWER} > answer > {_OUTPUT}", _GOLD, True)
    except InvalidInput:
        answer, gold = f"{_ANSWER} > {_OUTPUT} > answer", f"{_GOLD} > answer > expected"
        table = _table(source, options, answer, gold, needs_gold)

    def samples() -> Iterator[Sample]:
        for line, fields in table:
            with table.problems.at(line):
                epoch = as_text("epoch", fields.get("epoch")) or "1"
                if not re.fullmatch("[0-9]{1,9}", epoch):
                    raise InvalidInput(f"epoch must be a whole number, not {epoch[:40]!r}")
                yield Sample(
                    line,
                    fields,
                    _attempt(fields, table.numbers, refusal),
                    {"the file": fields.get("verdict")},
                    as_text("composer", fields.get("composer")) or suite_name(source.label),
                    as_text("version", fields.get("version")),
                    int(epoch),
                )

    return Log("table", samples(), table.problems, read_number=table.numbers.read)


def _table(source: Source, options: FileOptions, answer: str, gold: str, needs_gold: bool) -> Table:
    required = ("question", "answer", "gold") if needs_gold else ("question", "answer")
    return Table(source, Schema({"answer": answer, **_NAMES, "gold": gold}, required), options)


def _attempt(fields: Mapping[str, Any], numbers: Spelling, refusal: Refusal) -> Attempt:
    answer, error, patterns = fields.get("answer"), fields.get("error"), _patterns(fields)
    if error and str(error).lower() not in _NO_ERROR:
        return errored(error, None if answer is None else str(answer))
    if answer is None:
        return Attempt(stage="model", reason="no answer")
    attempt = _answered(answer, numbers, refusal)
    if attempt.answer is None:
        return attempt
    context = as_text("context", fields.get("context"))
    return replace(
        attempt,
        readings=[Reading(attempt.answer, patterns, context)] if patterns else (),
        unit=as_text("answer_unit", fields.get("answer_unit")),
    )


def _answered(answer: object, numbers: Spelling, refusal: Refusal) -> Attempt:
    if isinstance(answer, list) and len(answer) == 1:
        answer = answer[0]
    if not (refusal and refusal.search(str(answer))):
        try:
            return Attempt(numbers.read(answer))
        except AmbiguousNumber as error:
            raise InvalidInput(f"answer: {error}") from None
        except InvalidInput as error:
            if not isinstance(answer, str):
                return Attempt(failed=True, stage="answer", reason=str(error), output=str(answer))
    return attempt_from(str(answer), refusal)


def _patterns(fields: Mapping[str, Any]) -> list[Pattern]:
    """From JSON objects or triples, from `cue:op:unit_shape; …`, or from three columns."""
    given = fields.get("patterns")
    if given is None or given != given:
        parts = [as_text(key, fields.get(key)) for key in _PATTERN_KEYS]
        given = [parts] if parts[0] else []
    try:
        if isinstance(given, str):
            given = json.loads(given) if given[0] in "[{" else given.strip(";").split(";")
        return [_pattern(item) for item in ([given] if isinstance(given, dict) else given)]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InvalidInput(
            "a pattern needs a cue, an op and a unit_shape, as in buys:add:same_unit, "
            f"not {str(given)[:60]}"
        ) from None


def _pattern(item: Any) -> Pattern:
    if isinstance(item, str):
        item = re.split("[:|/,]", item) if item.count(":") < 2 else item.rsplit(":", 2)
    elif isinstance(item, dict):
        item = [item[key] for key in _PATTERN_KEYS]
    return Pattern(*(part.strip() for part in item))
