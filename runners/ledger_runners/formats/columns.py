"""Which column holds which field."""

import ast
import json
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from ledger import InvalidInput
from ledger_runners.formats.rows import ColumnsInDoubt

SURVEYED_ROWS = 1000
_NOT_A_LETTER = re.compile(r"[\W_]+")
_MAX_SHAPES = 1000
_MAX_STRUCTURE_CHARS = 100_000
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
# A field whose parts may each have a column. The pattern's group is the part's name.
_PARTS = {
    "signals": re.compile(r"(?:metadata\.)?signals?\.(.+)", re.IGNORECASE | re.DOTALL),
    "cost": re.compile(r"(?:metadata\.)?costs?\.(.+)", re.IGNORECASE | re.DOTALL),
    "options": re.compile(r"(?:option|choice)[ _]?([a-j0-9])", re.IGNORECASE),
}
_LETTER_COLUMN = re.compile("([A-J])")


def plain_name(name: str) -> str:
    """`Case ID`, `case_id` and `caseId` are one name."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", name)).casefold()


def distinct_keys(names: Sequence[str]) -> list[str]:
    """A repeated name gets trailing spaces, so that neither of its columns silently wins."""
    seen: Counter[str] = Counter()
    keys = []
    for name in names:
        keys.append(name + " " * seen[name] if name else name)
        seen[name] += 1
    return keys


@dataclass(frozen=True, slots=True)
class Schema:
    """The fields of one sort of table. A column serves one field, the first that wants it.

    Attributes:
        names: Each field's usual names. Names before a `>` are preferred to those after it.
        required: The fields that a file must have.
        stand_ins: For a required field, others that will do in its place.
        accepts: For a field with a common name, whether a value is the sort that the field holds.
            Any other value is left unread, unless `--map` named its column.
        holds: The same test, for a field where a value passed over would change a result. Its
            column is left unread only if no value in it fits, so a stray one is still an error.
    """

    names: Mapping[str, str]
    required: Sequence[str]
    stand_ins: Mapping[str, Sequence[str]] = field(default_factory=dict)
    accepts: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)
    holds: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)


class Columns:
    """A schema with the user's `--map` applied. It remembers which columns went unread."""

    def __init__(self, schema: Schema, mapped: Mapping[str, str]) -> None:
        self._schema = schema
        self._tiers = {
            field: [{plain_name(name) for name in tier.split()} for tier in names.split(">")]
            for field, names in schema.names.items()
        }
        self.mapped = dict(self._mapping(field, column) for field, column in mapped.items())
        self._shapes: dict[tuple[str, ...], dict[str, list[str]]] = {}
        self._seen: dict[str, None] = {}
        self._read: set[str] = set()

    def _mapping(self, left: str, right: str) -> tuple[str, str]:
        """Takes FIELD=COLUMN, a usual name for the FIELD, or the two the other way round."""
        exact = {plain_name(field): field for field in self._tiers}
        if plain_name(left) in exact:
            return exact[plain_name(left)], right
        usual = self._field_called(left)
        if plain_name(right) in exact and not (usual and right in ("solution", "output")):
            return exact[plain_name(right)], left
        if usual:
            return usual, right
        raise InvalidInput(f"--map: {left!r} is no field; the fields are {', '.join(self._tiers)}")

    def _field_called(self, name: str) -> str | None:
        for field_name, tiers in self._tiers.items():
            if any(plain_name(name) in tier for tier in tiers):
                return field_name
        return None

    def drop_misfits(self, rows: Iterable[Mapping[str, Any]]) -> None:
        """Leave unread each column that has a field's name and, in these rows, other contents."""
        fits: dict[str, bool] = {}
        for values in rows:
            found = self.find(values)
            for name, holds in self._schema.holds.items():
                for column in found.get(name, ()):
                    value = _tidy(values[column])
                    if value is not None and value == value:  # NaN is a blank
                        fits[name] = fits.get(name) or bool(holds(value))
        self.mapped = {name: "" for name, fit in fits.items() if not fit} | self.mapped
        self._shapes.clear()

    def find(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each field that is there, the columns with the best claim to it.

        A part of a field comes under a dotted name, such as `signals.topic`.
        """
        shape = tuple(names)
        if shape not in self._shapes:
            if len(self._shapes) >= _MAX_SHAPES:
                self._shapes.clear()
            self._shapes[shape] = self._find(shape)
        return self._shapes[shape]

    def _find(self, names: tuple[str, ...]) -> dict[str, list[str]]:
        free = {name: plain_name(name) for name in names if name.strip()}
        found = {}
        for field_name, column in self.mapped.items():
            alike = [name for name, plain in free.items() if plain == plain_name(column)]
            found[field_name] = [name for name in alike if name.strip() == column] or alike
        for taken in found.values():
            for name in taken:
                free.pop(name, None)
        for part, name in self._parts(free).items():
            found[part] = [name]
            del free[name]
        for field_name, tiers in self._tiers.items():
            nested = {f"metadata{name}" for name in tiers[0]}
            for tier in (*tiers, nested):
                if field_name in found:
                    break
                if best := [name for name, plain in free.items() if plain in tier]:
                    found[field_name] = best
                    for name in best:
                        del free[name]
        return {field_name: columns for field_name, columns in found.items() if columns}

    def _parts(self, names: Mapping[str, str]) -> dict[str, str]:
        patterns = dict(_PARTS)
        if all(letter in names for letter in "ABC"):
            patterns["options"] = _LETTER_COLUMN
        return {
            f"{field_name}.{part[1]}": name
            for field_name, pattern in patterns.items()
            if field_name in self._tiers and field_name not in self.mapped
            for name in names
            if (part := pattern.fullmatch(name))
        }

    def missing(self, names: Iterable[str]) -> list[str]:
        """The fields that are required or mapped, and have no column among these."""
        found = self.find(names)
        lacking = [
            field_name
            for field_name in self._schema.required
            if found.keys().isdisjoint([field_name, *self._schema.stand_ins.get(field_name, ())])
        ]
        lacking += [name for name, column in self.mapped.items() if column and name not in found]
        return list(dict.fromkeys(lacking))

    def explain(self, names: Sequence[str]) -> str:
        """Why these names will not do, and what to say about it."""
        missing = self.missing(names)
        have = ", ".join(name.strip()[:40] for name in names[:20] if name.strip()) or "none"
        for name in missing:
            if self.mapped.get(name):
                return f"--map names the column {self.mapped[name]!r}, but the columns are: {have}"
        flags = " ".join(f"--map {name}=COLUMN" for name in missing)
        return f"no column for the {' or the '.join(missing)} among: {have}. Name it with {flags}"

    def pick(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """A row's values by field. A blank is None, and a field's parts make a dict."""
        if len(self._seen) < _MAX_SHAPES and not values.keys() <= self._seen.keys():
            self._seen |= dict.fromkeys(values)
        picked: dict[str, Any] = {}
        parts: dict[str, dict[str, Any]] = {}
        for field_name, columns in self.find(values).items():
            value = _tidy(values[columns[0]])
            if len(columns) > 1:
                value = _agreed(field_name, columns, values)
            accepts = self._schema.accepts.get(field_name)
            if accepts and field_name not in self.mapped and not (value is None or accepts(value)):
                continue
            if value is not None:
                self._read.update(columns)
            if "." in field_name:
                whole, _, part = field_name.partition(".")
                parts.setdefault(whole, {})[part] = value
            else:
                picked[field_name] = value
        for whole, given in parts.items():
            base = as_structure(picked.get(whole))
            picked[whole] = {**base, **given} if isinstance(base, dict) else given
        return picked

    @property
    def ignored(self) -> list[str]:
        """The columns of the rows so far that no field took. An object counts as one column."""
        taken = self._read | {
            name
            for field_name, names in self._find(tuple(self._seen)).items()
            if field_name not in self._schema.accepts
            for name in names
        }
        opened = {name.partition(".")[0] for name in taken if "." in name}

        def is_ignored(name: str) -> bool:
            outer = name.rpartition(".")[0]
            if name in taken or name in opened or not name.strip():
                return False
            return outer not in self._seen or (outer in opened and outer not in taken)

        return [name.strip() for name in self._seen if is_ignored(name)]


def _agreed(field_name: str, columns: list[str], values: Mapping[str, Any]) -> object:
    given = [value for name in columns if (value := _tidy(values[name])) is not None]
    if len({str(value) for value in given}) > 1:
        both = " and ".join(repr(name.strip()) for name in columns[:5])
        raise ColumnsInDoubt(
            f"the columns {both} could each be the {field_name}, and they differ; "
            f"choose with --map {field_name}=COLUMN"
        )
    return given[0] if given else None


def flatten(values: Mapping[str, Any], depth: int = 4) -> Mapping[str, Any]:
    """Adds what is in nested objects under dotted names, such as `metadata.category`."""
    nested = {
        f"{name}.{key}": item
        for name, value in values.items()
        if depth and isinstance(value, dict)
        for key, item in flatten(value, depth - 1).items()
    }
    return {**values, **nested} if nested else values


def _tidy(value: object) -> object:
    return (value.strip("\u200b\ufeff").strip() or None) if isinstance(value, str) else value


def as_structure(value: object) -> object:
    """A list or an object that was saved in a cell, as JSON or as Python or NumPy prints it.

    Any other value comes back as it is.
    """
    if not isinstance(value, str) or value[:1] + value[-1:] not in ("[]", "{}"):
        return value
    if len(value) > _MAX_STRUCTURE_CHARS:
        return value
    with suppress(ValueError, RecursionError):
        return json.loads(value)
    text = value
    if not _QUOTED.sub("", value).strip("[] \n"):  # NumPy leaves the commas out
        text = f"[{', '.join(_QUOTED.findall(value))}]"
    unreadable = ValueError, SyntaxError, TypeError, RecursionError, MemoryError
    with suppress(*unreadable), warnings.catch_warnings(action="ignore"):
        if isinstance(parsed := ast.literal_eval(text), list | dict):
            return parsed
    return value


def as_text(field: str, value: object) -> str | None:
    """A name or a remark. Spreadsheets and pandas turn `7` into 7.0, and a blank into NaN."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        raise InvalidInput(f"{field} must be text, not a list or an object")
    if value != value:
        return None
    return str(value).removesuffix(".0") if isinstance(value, float | Decimal) else str(value)


def is_flag(value: object) -> bool:
    """Whether `as_flag` can read the value."""
    with suppress(InvalidInput):
        return as_flag("", value) is not None
    return False


def as_flag(field: str, value: object) -> bool | None:
    text = as_text(field, value)
    if text is None:
        return None
    if text.lower() in ("true", "t", "yes", "y", "1", "1.0", "x"):
        return True
    if text.lower() in ("false", "f", "no", "n", "0", "0.0"):
        return False
    raise InvalidInput(f"{field} must be true or false, not {text[:40]!r}")
