"""The files that lm-evaluation-harness writes under `--log_samples`."""

import glob
import json
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path
from string import ascii_uppercase as LETTERS
from typing import Any

from ledger import InvalidInput
from ledger.inner import digest, question_key
from ledger_runners.formats import FileOptions
from ledger_runners.formats.case_rows import listed, question_of
from ledger_runners.formats.choices import Options, options_in
from ledger_runners.formats.columns import Columns, as_structure, flatten
from ledger_runners.formats.importers.samples import HARNESS_CASES, Log, Reply, Sample
from ledger_runners.formats.importers.settings import version_of, without_transport
from ledger_runners.formats.rows import ColumnsInDoubt, Problems, Row

_FILE_NAME = re.compile(r"samples_(?P<task>.+)_(?P<time>\d{4}-\d\d-\d\dT[\d.-]*\d)\.jsonl")
_NO_STOP_REASON = (
    "lm-eval logs no stop reason, so text that its token limit cut off is read as if it were "
    "finished: with no marked answer, its last sentence counts"
)


def is_samples(first: Mapping[str, Any]) -> bool:
    """Whether a file's first row is one of lm-eval's samples."""
    return "doc" in first and "resps" in first


def read_samples(label: str, rows: Callable[[], Iterator[Row]], options: FileOptions) -> Log:
    """A sample for each document and repeat."""
    columns = Columns(HARNESS_CASES, options.columns)
    named = _FILE_NAME.match(Path(label).name)
    model, version = _model(Path(label), *(named.groups() if named else ("", "")))
    notes = set()
    if model is None:
        notes.add("no results file beside the samples names the model; name it with --composer")

    @cache
    def verdicts_by_case() -> dict[str, dict[str, object]]:
        # A case has one row for each filter, far apart, all with the same raw responses.
        verdicts: dict[str, dict[str, object]] = defaultdict(dict)
        for row in rows():
            verdicts[_identity(row, columns)] |= _verdicts(row.values)
        return verdicts

    def samples(problems: Problems) -> Iterator[Sample]:
        unread = dict(verdicts_by_case())
        for row in rows():
            with problems.at(row.line):
                if row.problem or not is_samples(row.values):
                    raise InvalidInput(row.problem or "the row has no doc, or no resps")
                if (graded := unread.pop(_identity(row, columns), None)) is None:
                    continue
                if _has_likelihoods(row.values["resps"]):
                    fields, replies = _multiple_choice(row.values, columns, notes)
                else:
                    fields, replies = _generated(row.values, columns)
                    notes.add(_NO_STOP_REASON)
                # A verdict on a vote among repeats is not a verdict on any one of them.
                own = graded if len(replies) == 1 else {}
                for epoch, reply in enumerate(replies, 1):
                    yield Sample(row.line, fields, reply, own, model or "lm-eval", version, epoch)

    return Log("lm-eval", samples, columns, named["task"] if named else None, notes=notes)


def _identity(row: Row, columns: Columns) -> str:
    """`doc_id` only tells repeated questions apart: it restarts in every task and every shard."""
    question = doc = row.values.get("doc")
    if isinstance(doc, dict):
        with suppress(InvalidInput):  # the row is reported when it is read
            question = question_key(question_of(columns.pick(flatten(doc))))
    return digest(repr([question, row.values.get("doc_id"), row.values.get("resps")]))


def _verdicts(values: Mapping[str, Any]) -> dict[str, object]:
    metrics = [name for name in values.get("metrics") or ["exact_match", "acc"] if name in values]
    if "acc" in metrics:  # the others, such as acc_norm, judge another choice than the likeliest
        metrics = ["acc"]
    grader = values.get("filter", "none")
    return {f"{name},{grader}": values[name] for name in metrics}


def _generated(row: Mapping[str, Any], columns: Columns) -> tuple[dict[str, Any], list[Reply]]:
    doc = flatten(row["doc"])
    fields = columns.pick(doc)
    if "question" not in fields:
        raise ColumnsInDoubt(columns.explain([*doc]))
    if "gold" not in columns.mapped:
        fields["gold"] = as_structure(row.get("target"))  # a list is logged as Python prints it
    if (offered := options_in(fields)) and not _is_asked_as_choice(row, offered):
        fields["options"] = None
    if len(row["resps"]) != 1:
        raise InvalidInput("it has several requests for text; only one can be graded")
    (texts,) = row["resps"]
    if not isinstance(texts, list) or not texts:
        texts = [texts or None]
    no_reply = Reply(error="the model gave no reply")
    return fields, [no_reply if text is None else Reply(output=str(text)) for text in texts]


def _is_asked_as_choice(row: Mapping[str, Any], offered: Options) -> bool:
    """A data set with options may still be asked as an open question, with its words as target."""
    prompts = _request_lists(row.get("arguments"))
    if not prompts or re.fullmatch(r"\(?(?:[A-Z]|\d{1,2})\)?", str(row.get("target")).strip()):
        return True
    prompt = " ".join(str(prompts[0][0]).split())
    return all(text in prompt for text in offered.texts)


def _has_likelihoods(resps: Any) -> bool:
    return any(isinstance(each, list) and each and isinstance(each[0], list) for each in resps)


def _multiple_choice(
    row: Mapping[str, Any], columns: Columns, notes: set[str]
) -> tuple[dict[str, Any], list[Reply]]:
    """The answer is the likeliest choice, as for `acc`, and its share is the confidence."""
    requests = [(each[0], each[1]) for each in _request_lists(row.get("arguments")) if each[1:]]
    if len(requests) < 2 or len(requests) != len(row["resps"]):
        raise ColumnsInDoubt(
            "it holds likelihoods, but no choices; only multiple_choice and generate_until tasks "
            "can be read"
        )
    if requests[0][0] and not requests[-1][0]:  # acc_mutual_info asks again with no context
        requests = requests[: len(requests) // 2]
    if len(requests) > len(LETTERS):
        raise ColumnsInDoubt(f"{len(requests)} choices are more than the letters A to Z")
    contexts = [context for context, _ in requests]
    shared = takewhile(lambda chars: len(set(chars)) == 1, zip(*contexts, strict=False))
    stem = "".join(chars[0] for chars in shared)
    differ_in_context = len(set(contexts)) > 1  # as in Winogrande
    if differ_in_context:
        stem = stem[: stem.rfind(" ") + 1]
    choices = [(context[len(stem) :] + ending).strip() for context, ending in requests]

    fields = columns.pick(flatten(row["doc"]))
    letters = LETTERS[: len(choices)]
    are_letters = "".join(choice.strip("().") for choice in choices) == letters
    own = options_in(fields)
    if not are_letters:
        fields["options"] = choices
    elif own is None or len(own.texts) != len(choices):
        fields |= {"question": None, "options": None}  # only the prompt has the options
    if fields.get("question") is None:
        notes.add("the whole prompt is the question; to use a key of the doc, --map question=KEY")
        fields |= {"question": stem.strip(), "body": None}
    if "gold" not in columns.mapped and not differ_in_context:
        golds = listed(row.get("target"), is_typed=False)
        fields["gold"] = [_letter_of(gold, choices) for gold in golds]
    fields["kind"] = "label"
    return fields, [_likeliest(row["resps"][: len(choices)])]


def _request_lists(arguments: Any) -> list[list[Any]]:
    """Each request's arguments, the prompt first. Older logs hold them as lists already."""
    if isinstance(arguments, dict):
        return [_in_order(request) for request in _in_order(arguments)]
    return list(arguments or ())


def _in_order(numbered: Mapping[str, Any]) -> list[Any]:
    """The values under `arg_0`, `arg_1` and so on, even if a tool has sorted the keys as text."""
    return [numbered[key] for key in sorted(numbered, key=lambda key: (len(key), key))]


def _letter_of(target: object, choices: list[str]) -> str:
    """As lm-eval reads a target: digits are an index from 0, and other text is a choice."""
    text = str(target).strip()
    if text.isdecimal() and int(text) < len(choices):
        return LETTERS[int(text)]
    if text in choices:
        return LETTERS[choices.index(text)]
    raise InvalidInput(f"the target {text[:40]!r} is not one of the {len(choices)} choices")


def _likeliest(resps: list[Any]) -> Reply:
    try:
        scores = [float(each[0][0]) for each in resps]
    except (TypeError, ValueError, IndexError):
        scores = [math.nan]
    best = max(scores)
    if any(map(math.isnan, scores)) or not math.isfinite(best):
        return Reply(error="the model gave no likelihood for a choice")
    share = 1 / sum(math.exp(score - best) for score in scores)
    return Reply(answer=LETTERS[scores.index(best)], is_prediction=True, confidence=share)


def _model(path: Path, task: str, time: str) -> tuple[str | None, str | None]:
    """The model and its version. The samples name neither, but the results file beside them does.

    That is `results_TIME.json`, or `NAME_TIME.json` after `--output_path NAME.json`.
    """
    for file in sorted(path.parent.glob(f"*_{glob.escape(time)}.json")) if time else ():
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            results = json.loads(file.read_bytes())
            if name := results["model_name"]:
                return str(name), _version(str(name), task, results)
    folder = path.absolute().parent.name
    return folder.replace("__", "/") if "__" in folder else None, None


def _version(name: str, task: str, results: Mapping[str, Any]) -> str | None:
    """A digest of what the model was given besides its name, such as a `revision`, if anything."""
    config = results.get("config") or {}
    given = config.get("model_args") or {}
    if isinstance(given, str):
        given = dict(pair.strip().partition("=")[::2] for pair in given.split(",") if pair)
    settings = {key: str(value) for key, value in without_transport(given).items() if value != name}
    settings |= _prompting(task, results)
    if not settings and not config.get("gen_kwargs"):
        return None
    return version_of([settings, config.get("gen_kwargs") or None])


def _prompting(task: str, results: Mapping[str, Any]) -> dict[str, str]:
    """How the task's prompt differs from the bare question."""
    own = (results.get("configs") or {}).get(task) or {}
    shots = (results.get("n-shot") or {}).get(task) or own.get("num_fewshot")
    prompting = {
        "num_fewshot": shots,
        "fewshot_as_multiturn": shots and results.get("fewshot_as_multiturn"),
        "system_instruction": results.get("system_instruction"),
        "chat_template": results.get("chat_template"),
    }
    return {name: str(value) for name, value in prompting.items() if value}
