"""Inspect AI's logs, as `.json` and as `.eval`."""

import json
import re
import struct
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import zstandard

from ledger import InvalidInput
from ledger_runners.formats import FileOptions
from ledger_runners.formats.case_rows import question_of
from ledger_runners.formats.columns import Columns, flatten
from ledger_runners.formats.importers.samples import HARNESS_CASES, Log, Reply, Sample
from ledger_runners.formats.importers.settings import version_of, without_transport
from ledger_runners.formats.limits import TooLarge, check_items, check_part, count_items
from ledger_runners.formats.rows import Problems
from ledger_runners.formats.source import Source

_HEADERS = ("header.json", "_journal/start.json")  # a run that was killed has only the second
_ZSTD = 93
_CUT_OFF = ("max_tokens", "model_length", "length")
_CANCELLED = ("CancelledError(", "Cancelled(")
_DAMAGE = (zipfile.BadZipFile, zstandard.ZstdError, zlib.error, struct.error, EOFError, ValueError)
_LETTER_LIST = re.compile(r"ANSWER\s*:[\s*$(]*([A-Z](?:(?:[ ,]|and)*+[A-Z])*)(?![\w])")
# The input is the whole question, so nothing in the metadata goes in front of it.
_SAMPLES = replace(
    HARNESS_CASES,
    names={**HARNESS_CASES.names, "body": "", "confidence": "confidence", "signals": "signals"},
    accepts={
        **HARNESS_CASES.accepts,
        "confidence": lambda value: not isinstance(value, str | bool | list | dict),
        "signals": lambda value: isinstance(value, dict),
    },
)


def is_json_log(first: Mapping[str, Any]) -> bool:
    """Whether a file's first JSON value is a whole log."""
    return isinstance(first.get("eval"), dict) and "model" in first["eval"]


def is_archive(source: Source) -> bool:
    """Whether a zip file is an `.eval` log. Raises InvalidInput if it is damaged."""
    return any(name in _HEADERS for name in source.archive().namelist())


def read_archive(source: Source, options: FileOptions) -> Log:
    """An `.eval` log, a sample at a time."""
    archive = source.archive()
    # A sample that was run again is in the archive twice, and the later one stands.
    members = {member.filename: member for member in archive.infolist()}

    def load(name: str) -> Any:
        check_part(source.label, members[name])
        try:
            data = _unpack(source, archive, members[name])
            check_items(source.label, members[name].compress_size, count_items(data))
            return json.loads(data)
        except TooLarge:
            raise
        except (*_DAMAGE, RuntimeError):
            raise InvalidInput(f"{source.label}: {name} in the archive is damaged") from None

    header = load(next(name for name in _HEADERS if name in members))
    names = [name for name in members if name.startswith("samples/") and name.endswith(".json")]
    return read_log(source, header, options, lambda: map(load, names))


def _unpack(source: Source, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type != _ZSTD:
        with archive.open(member) as stream:
            return stream.read(member.file_size)  # bounded, even if the archive lies about it
    # zipfile lists a zstd member, but before Python 3.14 cannot open it.
    source.file.seek(member.header_offset)
    name_bytes, extra_bytes = struct.unpack("<26xHH", source.file.read(30))
    source.file.seek(name_bytes + extra_bytes, 1)
    packed = source.file.read(member.compress_size)
    reader = zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True)
    data = reader.read(member.file_size)
    if zlib.crc32(data) != member.CRC:
        raise zipfile.BadZipFile
    return data


def read_log(
    source: Source,
    log: Mapping[str, Any],
    options: FileOptions,
    raw_samples: Callable[[], Iterable[Any]] | None = None,
) -> Log:
    """A log's samples, from `raw_samples` if they are not in the log itself."""
    columns = Columns(_SAMPLES, options.columns)
    spec, plan = log["eval"], log.get("plan") or {}
    model, version, notes = spec["model"], _version(spec, plan), set[str]()
    steps = plan.get("steps") or ()
    picks_several = any((step.get("params") or {}).get("multiple_correct") for step in steps)

    def samples(problems: Problems) -> Iterator[Sample]:
        left_out: Counter[str] = Counter()
        for raw in raw_samples() if raw_samples else log.get("samples") or ():
            epoch = int(raw.get("epoch", 1))
            place = f"sample {raw['id']}, epoch {epoch}"
            if why := _why_missing(raw):
                left_out[why] += 1
                yield Sample(place, {}, None, {}, model, version, epoch)
                continue
            with problems.at(place):
                fields = _fields(raw, columns)
                reply = _reply(raw, model, fields)
                if picks_several and fields.get("options"):
                    fields, reply = _as_letter_sets(fields, reply)
                scores = {name: score["value"] for name, score in (raw.get("scores") or {}).items()}
                yield Sample(place, fields, reply, scores, model, version, epoch)
        for why, count in left_out.items():
            notes.add(f"samples that were {why} are missing, not wrong: {count:,}")

    planned = len((spec.get("dataset") or {}).get("sample_ids") or ())
    return Log("inspect", samples, columns, spec.get("task"), planned, notes=notes)


def _version(spec: Mapping[str, Any], plan: Mapping[str, Any]) -> str:
    """The prompt, the settings and the checkpoint are the system, as a composer's source is."""
    steps = plan.get("steps")
    if steps:
        steps = [{key: without_transport(part) for key, part in step.items()} for step in steps]
    configs = plan.get("config"), spec.get("model_generate_config")
    setup = [steps, *map(without_transport, configs)]
    if model_args := without_transport(spec.get("model_args")):
        setup.append(model_args)
    return version_of(setup)


def _why_missing(sample: Mapping[str, Any]) -> str | None:
    if sample.get("invalidation"):
        return "invalidated"
    if any(score.get("reason") == "excluded" for score in (sample.get("scores") or {}).values()):
        return "excluded"
    return "cancelled" if _error_of(sample).startswith(_CANCELLED) else None


def _error_of(holder: Mapping[str, Any]) -> str:
    error = holder.get("error") or ""
    return str(error["message"] or "an error") if isinstance(error, dict) else str(error)


def _fields(sample: Mapping[str, Any], columns: Columns) -> dict[str, Any]:
    case = {"id": sample["id"], "input": _text(sample["input"], sample), "target": sample["target"]}
    if sample.get("choices"):
        case["choices"] = sample["choices"]
    if sample.get("metadata"):
        case["metadata"] = sample["metadata"]
    return columns.pick(flatten(case))


def _reply(sample: Mapping[str, Any], model: str, fields: Mapping[str, Any]) -> Reply:
    output = sample.get("output") or {}
    choice = (output.get("choices") or [{}])[0]
    content = output.get("completion") or choice.get("message", {}).get("content", "")
    error = _error_of(sample) or _error_of(output)
    is_filtered = choice.get("stop_reason") == "content_filter" and not _error_of(sample)
    is_refused = is_filtered or error.startswith("ModelRefusalError(")
    tokens = (choice.get("logprobs") or {}).get("content") or ()
    return Reply(
        output=_text(content, sample),
        cut_off=choice.get("stop_reason") in _CUT_OFF or bool(sample.get("limit")),
        error=error if error and not is_refused else None,
        refusal="a content filter stopped the reply" if is_refused else None,
        confidence=fields.get("confidence"),
        logprobs=[(token["token"], float(token["logprob"])) for token in tokens],
        signals=fields.get("signals"),
        cost=_cost(sample, (sample.get("model_usage") or {}).get(model) or output.get("usage")),
    )


def _cost(sample: Mapping[str, Any], usage: Mapping[str, Any] | None) -> dict[str, Any]:
    amounts = {
        "tokens": (usage or {}).get("total_tokens"),
        "dollars": (usage or {}).get("total_cost"),
        "seconds": sample.get("working_time") or sample.get("total_time"),
    }
    return {name: amount for name, amount in amounts.items() if amount}


def _as_letter_sets(fields: dict[str, Any], reply: Reply) -> tuple[dict[str, Any], Reply]:
    """Under `multiple_correct` all the target's letters are needed, so they make one label."""

    def as_label(letters: object) -> str:
        return ",".join(sorted(set(re.findall("[A-Z]", str(letters)))))

    whole = {"question": question_of(fields), "body": None, "options": None, "kind": "label"}
    fields = fields | whole | {"gold": as_label(fields.get("gold")) or None}
    if stated := _LETTER_LIST.findall(reply.output or ""):
        return fields, replace(reply, answer=as_label(stated[-1]), is_prediction=True)
    if reply.error is None and reply.refusal is None:
        return fields, replace(reply, error="the output has no line `ANSWER: letters`")
    return fields, reply


def _text(content: Any, sample: Mapping[str, Any]) -> str:
    """The text of a string, of a message's parts, or of a conversation's last user turn."""
    if isinstance(content, str):
        key = content.removeprefix("attachment://")
        return str((sample.get("attachments") or {}).get(key, content))
    if turns := [part for part in content if part.get("role") == "user"]:
        return _text(turns[-1]["content"], sample)
    return "\n".join(_text(part["text"], sample) for part in content if part.get("type") == "text")
