"""Any table of questions, golds and answers."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ledger import InvalidInput, Pattern
from ledger_runners.formats import FileOptions
from ledger_runners.formats.case_rows import CASES, GOLD_NAMES, LAST_GOLD_NAMES
from ledger_runners.formats.columns import Schema, as_structure, as_text, flatten, plain_name
from ledger_runners.formats.golds import NO_VALUE, is_number_like
from ledger_runners.formats.importers.samples import Log, Reply, Sample
from ledger_runners.formats.limits import MAX_RUNS, TooLarge
from ledger_runners.formats.rows import Problems
from ledger_runners.formats.source import Source
from ledger_runners.formats.spelling import Spelling
from ledger_runners.formats.suite import suite_name
from ledger_runners.formats.table import Table

_ANSWER = "model_answer actual_answer prediction predicted predicted_answer pred"
_OTHER_ANSWER = "predicted_label pred_label y_pred"
_OUTPUT = "output model_output response completion generation actual"
_OTHER_OUTPUT = "generated_text outputs model_outputs responses completions generations"
_GOLD = f"{GOLD_NAMES} > target reference expected_output ideal"
_LAST_GOLD = f"answers final_answer > {LAST_GOLD_NAMES}"
_NAMES = {
    **CASES.names,
    "body": "body passage story",
    "answer_unit": "actual_unit answer_unit",
    "unit": "unit units expected_unit gold_unit",
    "composer": "composer model model_name > generator",
    "version": "version composer_version",
    "epoch": "epoch repeat trial",
    "error": "error",
    "verdict": "is_correct correct > outcome > verdict > score",
    "stage": "stage",
    "patterns": "patterns pattern",
    "cue": "cue",
    "op": "op",
    "unit_shape": "unit_shape",
    "context": "context",
    "output": f"{_OUTPUT} > {_OTHER_OUTPUT}",
    "confidence": "confidence > probability prob conf",
    "signals": "signals",
    "cost": "cost costs",
}
_ACCEPTS = {
    **CASES.accepts,
    "output": lambda value: isinstance(value, str),
    "cost": lambda value: isinstance(as_structure(value), dict) or is_number_like(value),
}
# Beside a gold, `answer` is the system's. With only a prediction or an output, it is the gold.
_WITH_GOLD = Schema(
    {
        "answer": f"{_ANSWER} > answer > {_OUTPUT} > {_OTHER_ANSWER} > {_OTHER_OUTPUT}",
        **_NAMES,
        "gold": _GOLD,
    },
    required=("question", "answer", "gold"),
    accepts=_ACCEPTS,
    holds={
        **CASES.holds,
        "confidence": lambda value: isinstance(value, list) or is_number_like(value),
        "signals": lambda value: isinstance(as_structure(value), dict | list),
    },
)
_ANY_GOLD = replace(
    _WITH_GOLD,
    names={
        **_WITH_GOLD.names,
        "answer": f"{_ANSWER} > {_OUTPUT} > {_OTHER_ANSWER} > {_OTHER_OUTPUT} > answer",
        "gold": f"{_GOLD} > answer > {_LAST_GOLD}",
    },
    stand_ins=CASES.stand_ins,
)
_PREDICTIONS = {plain_name(name) for name in f"{_ANSWER} {_OTHER_ANSWER}".split()}
_OUTPUTS = {plain_name(name) for name in f"{_OUTPUT} {_OTHER_OUTPUT}".split()}
_PATTERN_KEYS = ("cue", "op", "unit_shape")
_NO_ERROR = ("false", "0", "none", "null", "no", "nan")


def read_table(source: Source, options: FileOptions, *, needs_gold: bool) -> Log:
    """A sample for each row, or for each member of a row's list of outputs."""
    table = _table(source, options, needs_gold)
    column = plain_name(table.column_of("answer") or "")
    file_name = suite_name(source.label)

    def samples(problems: Problems) -> Iterator[Sample]:
        for line, fields in table.rows(problems):
            with problems.at(line):
                epoch = as_text("epoch", fields.get("epoch")) or "1"
                if not re.fullmatch("[0-9]{1,9}", epoch):
                    raise InvalidInput(f"epoch must be a whole number, not {epoch[:40]!r}")
                composer = as_text("composer", fields.get("composer")) or file_name
                version = as_text("version", fields.get("version"))
                each = _each_sample(fields, is_output=column in _OUTPUTS)
                for index, own in enumerate(each):
                    reply = _reply(own, table.numbers, is_prediction=column in _PREDICTIONS)
                    number = (int(epoch) - 1) * len(each) + index + 1
                    verdicts = {"the file": own.get("verdict")}
                    yield Sample(line, fields, reply, verdicts, composer, version, number)

    is_typed = table.form == "json"
    return Log("table", samples, table.columns, read_number=table.numbers.read, is_typed=is_typed)


def _table(source: Source, options: FileOptions, needs_gold: bool) -> Table:
    mapped = dict(options.columns)
    if mapped.get("output") and "answer" not in mapped:  # to name an output is to have it read
        mapped["answer"] = mapped.pop("output")
        options = replace(options, columns=mapped)
    try:
        return Table(source, _WITH_GOLD, options)
    except TooLarge:
        raise
    except InvalidInput:
        schema = _ANY_GOLD if needs_gold else replace(_ANY_GOLD, required=("question", "answer"))
        return Table(source, schema, options)


def _each_sample(fields: Mapping[str, Any], *, is_output: bool) -> list[Mapping[str, Any]]:
    """A list of outputs is several samples. A list beside it has an item for each of them."""
    answers = fields.get("answer")
    if not isinstance(answers, list):
        return [fields]
    if not answers:
        return [{**fields, "answer": None}]
    if not (is_output or len(answers) == 1 or any(isinstance(each, str) for each in answers)):
        return [fields]  # several numbers given as one answer
    if len(answers) > MAX_RUNS:
        raise TooLarge(f"a row has {len(answers):,} outputs; the limit is {MAX_RUNS}")
    samples = [dict(fields) for _ in answers]
    if len(answers) > 1:
        samples[0]["verdict"] = None  # one verdict on them all is a verdict on none of them
        for later in samples[1:]:
            later |= {"verdict": None, "cost": None}  # and the row's cost is counted once
    for name in ("answer", "verdict", "confidence", "signals", "cost", "error"):
        if isinstance(items := fields.get(name), list) and len(items) == len(answers):
            for sample, item in zip(samples, items, strict=True):
                sample[name] = item.strip() or None if isinstance(item, str) else item
    return list(samples)


def _reply(fields: Mapping[str, Any], numbers: Spelling, *, is_prediction: bool) -> Reply:
    answer, output, error = fields.get("answer"), fields.get("output"), fields.get("error")
    if answer is None and fields.get("stage") and fields.get("verdict") == "wrong":
        error = error or f"it failed at the stage {fields['stage']}"  # as our own exports say it
    has_failed = bool(error) and str(error).lower() not in _NO_ERROR
    if has_failed and answer is not None:
        output = str(answer)
    cost = as_structure(fields.get("cost"))
    return Reply(
        answer=answer,
        is_prediction=is_prediction,
        output=output,
        error=str(error) if has_failed else None,
        refusal="no answer" if answer is None else None,
        unit=as_text("answer_unit", fields.get("answer_unit")),
        patterns=_patterns(fields),
        context=as_text("context", fields.get("context")) if _has_patterns(fields) else None,
        confidence=_amount("confidence", fields.get("confidence"), numbers),
        signals=_signals(fields.get("signals"), numbers),
        cost=None if cost is None else _costs(cost, numbers),
    )


def _amount(field: str, value: object, numbers: Spelling) -> Any:
    """A number as a cell spells it, `93%` too. A blank is None."""
    if isinstance(value, float) and value != value:
        return None
    if not isinstance(value, str):
        return value
    if value.lower() in NO_VALUE:
        return None
    try:
        exact = Fraction(numbers.read(value.removesuffix("%").strip()))
    except InvalidInput as error:
        raise InvalidInput(f"{field}: {error}") from None
    if value.endswith("%"):
        exact /= 100
    return int(exact) if exact.denominator == 1 else float(exact)


def _costs(cost: object, numbers: Spelling) -> dict[str, Any]:
    parts = _leaves(cost) if isinstance(cost, dict) else {"cost": cost}
    amounts = {name: _amount(f"cost.{name}", value, numbers) for name, value in parts.items()}
    return {name: amount for name, amount in amounts.items() if amount is not None}


def _signals(given: object, numbers: Spelling) -> dict[str, Any] | None:
    if given is None or given != given:
        return None
    signals = as_structure(given)
    if not isinstance(signals, dict):
        raise InvalidInput(f"signals must be an object, not {str(given)[:40]!r}")
    typed = {name: _signal(value, numbers) for name, value in _leaves(signals).items()}
    return {name: value for name, value in typed.items() if value is not None}


def _signal(value: object, numbers: Spelling) -> object:
    """A cell of delimited text has no type, so `4` becomes a number and `true` a boolean."""
    if isinstance(value, float | Decimal) and value != value:
        return None
    if not isinstance(value, str) or numbers.form == "json":
        return value
    if value.lower() in ("true", "false"):
        return value.lower() == "true"
    if re.fullmatch(r"-?(?:0|[1-9]\d*)(?:[.,]\d+)?(?:[eE][-+]?\d+)?", value):
        return _amount("signals", value, numbers)
    return value


def _leaves(values: Mapping[Any, Any]) -> dict[str, Any]:
    flat = flatten(values)
    return {str(name): value for name, value in flat.items() if not isinstance(value, dict)}


def _has_patterns(fields: Mapping[str, Any]) -> bool:
    return fields.get("patterns") is not None or fields.get("cue") is not None


def _patterns(fields: Mapping[str, Any]) -> list[Pattern]:
    """From JSON objects or triples, from `cue:op:unit_shape; …`, or from three columns."""
    if not _has_patterns(fields):
        return []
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
