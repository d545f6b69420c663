"""Inspect AI's logs, as `.json` and as `.eval`."""

import json
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import zstandard

from ledger.domain.errors import InvalidInput
from ledger.domain.text import digest
from ledger_runners.formats import FileOptions
from ledger_runners.formats.case_rows import CASES
from ledger_runners.formats.columns import Columns, flatten
from ledger_runners.formats.importers.samples import Log, Refusal, Sample, attempt_from, errored
from ledger_runners.formats.rows import Problems
from ledger_runners.formats.source import Source

_HEADERS = ("header.json", "_journal/start.json")  # a run that was killed has only the second
_ZSTD = 93
_CUT_OFF = ("max_tokens", "model_length", "length")
_DAMAGE = (zipfile.BadZipFile, zstandard.ZstdError, zlib.error, struct.error, EOFError, ValueError)


def is_json_log(first: Mapping[str, Any]) -> bool:
    return isinstance(first.get("eval"), dict) and "model" in first["eval"]


def is_archive(source: Source) -> bool:
    try:
        return any(name in _HEADERS for name in zipfile.ZipFile(source.file).namelist())
    except _DAMAGE:
        raise InvalidInput(f"{source.label}: the archive is damaged or cut short") from None


def read_archive(source: Source, options: FileOptions, refusal: Refusal) -> Log:
    archive = zipfile.ZipFile(source.file)
    # A sample that was run again is in the archive twice, and the later one stands.
    members = {member.filename: member for member in archive.infolist()}

    def load(name: str) -> Any:
        try:
            return json.loads(_unpack(source, archive, members[name]))
        except (*_DAMAGE, RuntimeError):
            raise InvalidInput(f"{source.label}: {name} in the archive is damaged") from None

    header = load(next(name for name in _HEADERS if name in members))
    names = [name for name in members if name.startswith("samples/") and name.endswith(".json")]
    return read_log(source, header, options, refusal, map(load, names))


def _unpack(source: Source, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type != _ZSTD:
        return archive.read(member)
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
    refusal: Refusal,
    raw_samples: Iterable[Any] | None = None,
) -> Log:
    problems, columns = Problems(source.label), Columns(CASES, options.columns)
    spec, plan = log["eval"], log.get("plan") or {}
    # The prompt and the settings are part of the system, as a composer's source is.
    setup = [plan.get("steps"), plan.get("config"), spec.get("model_generate_config")]
    version = digest(json.dumps(setup, sort_keys=True, default=float))[:12]

    def samples() -> Iterator[Sample]:
        for raw in (log.get("samples") or ()) if raw_samples is None else raw_samples:
            epoch = int(raw.get("epoch", 1))
            place = f"sample {raw['id']}, epoch {epoch}"
            with problems.at(place):
                case = {"id": raw["id"], "input": _text(raw["input"], raw), "target": raw["target"]}
                fields = columns.pick(flatten({**case, "metadata": raw.get("metadata")}))
                output = raw.get("output") or {}
                choice = (output.get("choices") or [{}])[0]
                content = output.get("completion") or choice.get("message", {}).get("content", "")
                text, cut_off = _text(content, raw), choice.get("stop_reason") in _CUT_OFF
                if error := raw.get("error") or output.get("error"):
                    attempt = errored(error["message"] if isinstance(error, dict) else error, text)
                else:
                    attempt = attempt_from(text, refusal, marked_only=cut_off)
                scores = {name: score["value"] for name, score in (raw.get("scores") or {}).items()}
                yield Sample(place, fields, attempt, scores, spec["model"], version, epoch)

    planned = len((spec.get("dataset") or {}).get("sample_ids") or ())
    return Log("inspect", samples(), problems, spec.get("task"), planned)


def _text(content: Any, sample: Mapping[str, Any]) -> str:
    """The text of a string, of a message's parts, or of a conversation's last user turn."""
    if isinstance(content, str):
        key = content.removeprefix("attachment://")
        return str((sample.get("attachments") or {}).get(key, content))
    if turns := [part for part in content if part.get("role") == "user"]:
        return _text(turns[-1]["content"], sample)
    return "\n".join(_text(part["text"], sample) for part in content if part.get("type") == "text")
