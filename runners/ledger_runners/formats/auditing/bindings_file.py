"""Bindings from a JSON or TOML file."""

import difflib
import json
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

import msgspec

from ledger import InvalidInput
from ledger.audit import Bindings, Key
from ledger_runners.formats.auditing.documents import read_document

Names = dict[str, list[str]]


class _Binding(msgspec.Struct, forbid_unknown_fields=True):
    subject: str
    metric: str
    value: int | float | str
    slice: str | None = None


class _File(msgspec.Struct):
    bindings: list[_Binding]
    subject_aliases: Names | None = None
    metric_aliases: Names | None = None
    slice_aliases: Names | None = None
    groups: Names | None = None


def read_bindings(path: Path) -> Bindings:
    text = read_document(path).text
    try:
        suffix = path.suffix.lower()
        is_json = suffix == ".json" or (suffix != ".toml" and text.lstrip().startswith("{"))
        data = json.loads(text, object_pairs_hook=_unique) if is_json else tomllib.loads(text)
        return bindings_from(data)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{path}: {error}") from None


def bindings_from(data: object) -> Bindings:
    """Other top-level keys are ignored, unless they look like a slip for one of ours."""
    for name in data if isinstance(data, dict) else ():
        meant = difflib.get_close_matches(name, _File.__struct_fields__, 1, 0.8)
        if meant and meant[0] != name:
            raise InvalidInput(f"unknown key {name!r}; did you mean {meant[0]!r}?")
    try:
        file = msgspec.convert(data, _File)
    except msgspec.ValidationError as error:
        raise InvalidInput(str(error)) from None
    if not file.bindings:
        raise InvalidInput("`bindings` is empty, so there is nothing to check against")
    values: dict[Key, int | float | str] = {}
    for index, row in enumerate(file.bindings):
        try:
            key = Key(row.subject.strip(), row.metric.strip(), (row.slice or "").strip() or None)
        except InvalidInput as error:
            raise InvalidInput(f"{error} - at `$.bindings[{index}]`") from None
        if key in values and values[key] != row.value:
            raise InvalidInput(f"{key} is bound to both {values[key]} and {row.value}")
        values[key] = row.value
    for names in ({key.subject for key in values}, {key.metric for key in values}):
        spellings: dict[str, str] = {}
        for name in sorted(names):
            other = spellings.setdefault(unicodedata.normalize("NFKC", name).lower(), name)
            if other != name:
                raise InvalidInput(f"{other!r} and {name!r} differ only in case or Unicode form")
    return Bindings(
        values,
        subject_aliases=file.subject_aliases,
        metric_aliases=file.metric_aliases,
        slice_aliases=file.slice_aliases,
        groups=file.groups,
    )


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if found.setdefault(name, value) is not value and found[name] != value:
            raise InvalidInput(f"the key {name!r} appears twice in one object")
    return found
