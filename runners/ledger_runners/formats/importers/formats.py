"""Telling the formats apart by their content, whatever the file is called."""

import dataclasses
from collections.abc import Iterator
from functools import partial

from ledger import InvalidInput
from ledger_runners.formats import FileOptions
from ledger_runners.formats.importers import (
    answer_tables,
    inspect_logs,
    lm_eval_samples,
    model_solutions,
)
from ledger_runners.formats.importers.samples import Log, Sample
from ledger_runners.formats.rows import Problems
from ledger_runners.formats.source import Source
from ledger_runners.formats.table import json_reader

_MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError, OverflowError)


def read_log(source: Source, options: FileOptions, *, needs_gold: bool) -> Log:
    """The file as a harness's log if it is one, and otherwise as a table."""
    try:
        log = _harness_log(source, options)
    except InvalidInput:
        raise
    except _MISSHAPEN as error:
        raise _misshapen(source.label, error) from None
    if log is None:
        return answer_tables.read_table(source, options, needs_gold=needs_gold)
    return dataclasses.replace(log, samples=partial(_guarded, source.label, log))


def _harness_log(source: Source, options: FileOptions) -> Log | None:
    if source.is_zip and inspect_logs.is_archive(source):
        return inspect_logs.read_archive(source, options)
    if (rows := json_reader(source, options)) is None:
        return None
    first = next((row.values for row in rows() if not row.problem), {})
    if inspect_logs.is_json_log(first):
        return inspect_logs.read_log(source, first, options)
    if lm_eval_samples.is_samples(first):
        return lm_eval_samples.read_samples(source.label, rows, options)
    if models := model_solutions.models_in(first):
        return model_solutions.read_solutions(rows, models, options)
    if "results" in first and ("model_source" in first or "configs" in first):
        raise InvalidInput(
            f"{source.label} holds lm-eval's totals; import the samples_*.jsonl file that "
            "--log_samples writes beside it"
        )
    return None


def _guarded(label: str, log: Log, problems: Problems) -> Iterator[Sample]:
    """Harnesses change their logs. One that we no longer understand is bad input, not a crash."""
    place = None
    try:
        for sample in log.samples(problems):
            place = sample.place
            yield sample
    except InvalidInput:
        raise
    except _MISSHAPEN as error:
        raise _misshapen(f"{label}, after {place}" if place else label, error) from None


def _misshapen(where: str, error: Exception) -> InvalidInput:
    cause = f"{error} is missing" if isinstance(error, KeyError) else error
    return InvalidInput(f"{where}: the log is not shaped as its harness writes it ({cause})")
