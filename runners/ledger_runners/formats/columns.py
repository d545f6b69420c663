"""Which column holds which field."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ledger.domain.errors import InvalidInput

_NOT_A_LETTER = re.compile(r"[\W_]+")
_MAX_SHAPES = 1000


def plain_name(name: str) -> str:
    """`Case ID`, `case_id` and `caseId` are one name."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", name)).casefold()


@dataclass(frozen=True, slots=True)
class Schema:
    """The usual names of each field. Names before a `>` are preferred to those after it.

    A column serves one field, the first that wants it.
    """

    names: Mapping[str, str]
    required: Sequence[str]


class Columns:
    """A schema with the user's `--map` applied."""

    def __init__(self, schema: Schema, mapped: Mapping[str, str]) -> None:
        self._required = schema.required
        self._tiers = {
            field: [{plain_name(name) for name in tier.split()} for tier in names.split(">")]
            for field, names in schema.names.items()
        }
        self.mapped = dict(self._mapping(field, column) for field, column in mapped.items())
        self._shapes: dict[tuple[str, ...], dict[str, list[str]]] = {}

    def _mapping(self, left: str, right: str) -> tuple[str, str]:
        exact = {plain_name(field): field for field in self._tiers}
        if plain_name(left) in exact:
            return exact[plain_name(left)], right
        if plain_name(right) in exact:
            return exact[plain_name(right)], left
        for field, tiers in self._tiers.items():
            if any(plain_name(left) in tier for tier in tiers):
                return field, right
        raise InvalidInput(f"--map: {left!r} is no field; the fields are {', '.join(self._tiers)}")

    def find(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each field that is there, the columns with the best claim to it."""
        shape = tuple(names)
        if shape not in self._shapes:
            if len(self._shapes) >= _MAX_SHAPES:
                self._shapes.clear()
            self._shapes[shape] = self._find(shape)
        return self._shapes[shape]

    def _find(self, names: tuple[str, ...]) -> dict[str, list[str]]:
        free = {name: plain_name(name) for name in names if name.strip()}
        found = {}
        for field, column in self.mapped.items():
            alike = [name for name, plain in free.items() if plain == plain_name(column)]
            found[field] = [name for name in alike if name.strip() == column] or alike
        for taken in found.values():
            free = {name: plain for name, plain in free.items() if name not in taken}
        for field, tiers in self._tiers.items():
            nested = {f"metadata{name}" for name in tiers[0]}
            for tier in (*tiers, nested):
                if field not in found and (best := [n for n, p in free.items() if p in tier]):
                    found[field] = best
                    free = {name: plain for name, plain in free.items() if name not in best}
        return {field: columns for field, columns in found.items() if columns}

    def missing(self, names: Iterable[str]) -> list[str]:
        found = self.find(names)
        wanted = [*self._required, *(field for field, column in self.mapped.items() if column)]
        return [field for field in dict.fromkeys(wanted) if field not in found]

    def explain(self, names: Sequence[str]) -> str:
        """Why these names will not do, and what to say about it."""
        missing = self.missing(names)
        have = ", ".join(name.strip()[:40] for name in names[:20] if name.strip()) or "none"
        for field in missing:
            if self.mapped.get(field):
                return f"--map names the column {self.mapped[field]!r}, but the columns are: {have}"
        flags = " ".join(f"--map {field}=COLUMN" for field in missing)
        return f"no column for the {' or the '.join(missing)} among: {have}. Name it with {flags}"

    def pick(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """A row's values by field. A blank is None."""
        picked = {}
        for field, columns in self.find(values).items():
            given = [value for name in columns if (value := _tidy(values[name])) is not None]
            if len(given) > 1 and len({str(value) for value in given}) > 1:
                both = " and ".join(repr(name.strip()) for name in columns)
                raise InvalidInput(
                    f"the columns {both} could each be the {field}, and they differ; "
                    f"choose with --map {field}=COLUMN"
                )
            picked[field] = given[0] if given else None
        return picked


def flatten(values: Mapping[str, Any], depth: int = 4) -> Mapping[str, Any]:
    """Adds what is in nested objects under dotted names, such as `metadata.category`."""
    flat = values
    for name, value in values.items():
        if depth and isinstance(value, dict):
            inner = flatten(value, depth - 1)
            flat = {**flat, **{f"{name}.{key}": item for key, item in inner.items()}}
    return flat


def _tidy(value: object) -> object:
    return (value.strip("\u200b\ufeff").strip() or None) if isinstance(value, str) else value


def as_text(field: str, value: object) -> str | None:
    """A name or a remark. Spreadsheets and pandas turn `7` into 7.0, and a blank into NaN."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        raise InvalidInput(f"{field} must be text, not a list or an object")
    if value != value:
        return None
    return str(value).removesuffix(".0") if isinstance(value, float | Decimal) else str(value)


def as_flag(field: str, value: object) -> bool | None:
    text = as_text(field, value)
    if text is None:
        return None
    if text.lower() in ("true", "t", "yes", "y", "1", "1.0", "x"):
        return True
    if text.lower() in ("false", "f", "no", "n", "0", "0.0"):
        return False
    raise InvalidInput(f"{field} must be true or false, not {text[:40]!r}")
