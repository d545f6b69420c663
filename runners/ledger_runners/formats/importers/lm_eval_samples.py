"""The files that lm-evaluation-harness writes under `--log_samples`."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ledger.domain.errors import InvalidInput
from ledger.domain.text import digest, question_key
from ledger_runners.formats import FileOptions
from ledger_runners.formats.case_rows import CASES, question_of
from ledger_runners.formats.columns import Columns, flatten
from ledger_runners.formats.importers.samples import Log, Refusal, Sample, attempt_from
from ledger_runners.formats.rows import Problems, Row

_FILE_NAME = re.compile(r"samples_(?P<task>.+)_(?P<time>\d{4}-\d\d-\d\dT[\d.-]*\d)\.jsonl")


def is_samples(first: Mapping[str, Any]) -> bool:
    return "doc" in first and "resps" in first


def read_samples(
    label: str, rows: Callable[[], Iterator[Row]], options: FileOptions, refusal: Refusal
) -> Log:
    problems, columns = Problems(label), Columns(CASES, options.columns)
    named = _FILE_NAME.match(Path(label).name)
    model = _model(Path(label), named["time"] if named else "")

    def samples() -> Iterator[Sample]:
        # A case has one row for each filter, far apart, all with the same raw responses.
        verdicts: dict[str, dict[str, object]] = defaultdict(dict)
        for row in rows():
            verdicts[_identity(row, columns)] |= _verdicts(row.values)
        for row in rows():
            with problems.at(row.line):
                if row.problem or not is_samples(row.values):
                    raise InvalidInput(row.problem or "the row has no doc, or no resps")
                if (graded := verdicts.pop(_identity(row, columns), None)) is None:
                    continue
                doc = flatten(row.values["doc"])
                fields = columns.pick(doc)
                if "question" not in fields:
                    raise InvalidInput(columns.explain([*doc]))
                if "gold" not in columns.mapped:
                    fields["gold"] = row.values.get("target")
                responses = _responses(row.values["resps"])
                for epoch, text in enumerate(responses, 1):
                    # A verdict on a vote among repeats is not a verdict on any one of them.
                    own = graded if len(responses) == 1 else {}
                    yield Sample(
                        row.line, fields, attempt_from(text, refusal), own, model, None, epoch
                    )

    return Log("lm-eval", samples(), problems, named["task"] if named else None)


def _identity(row: Row, columns: Columns) -> str:
    """`doc_id` only tells repeated questions apart: it restarts in every task and every shard."""
    question = doc = row.values.get("doc")
    if isinstance(doc, dict):
        with suppress(InvalidInput):  # the row is reported when it is read
            question = question_key(question_of(columns.pick(flatten(doc))))
    return digest(repr([question, row.values.get("doc_id"), row.values.get("resps")]))


def _verdicts(values: Mapping[str, Any]) -> dict[str, object]:
    metrics = [name for name in values.get("metrics") or ["exact_match"] if name in values]
    grader = values.get("filter", "none")
    return {f"{name},{grader}": values[name] for name in metrics}


def _responses(resps: Any) -> list[str]:
    texts = resps[0] if len(resps) == 1 else None
    if isinstance(texts, str):
        return [texts]
    if not texts or not all(isinstance(text, str) for text in texts):
        raise InvalidInput("it holds likelihoods, not text; only generate_until tasks can be read")
    return list(texts)


def _model(path: Path, time: str) -> str:
    """The samples do not name their model. The results file beside them does, or their folder."""
    try:
        name = json.loads(path.with_name(f"results_{time}.json").read_bytes())["model_name"]
    except (OSError, ValueError, LookupError, TypeError):
        name = None
    folder = path.absolute().parent.name
    return str(name or (folder.replace("__", "/") if "__" in folder else "lm-eval"))
