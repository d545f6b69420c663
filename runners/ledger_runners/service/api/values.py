"""The JSON values that need reading by hand: exact numbers, answers of any kind, certificates."""

import json
from dataclasses import dataclass
from typing import Any, ClassVar

from ledger import Certificate, InvalidInput
from ledger.inner import MAX_DIGITS, canonical
from ledger_runners.service.limits import MAX_GOLDS, MAX_TEXT_CHARS


@dataclass(slots=True)
class number:  # msgspec shows this name to the user: "Expected `str`, got `number`"
    """A JSON number, as it was written. Short whole numbers are parsed as int instead."""

    text: str


class Custom:
    """A field's type. Making one checks a parsed JSON value, and `given` is what Python takes."""

    __slots__ = ("given",)
    given: Any
    schema: ClassVar[dict[str, Any]]


class Value(Custom):
    """An answer, a gold or a reading's value. A number never passes through a float."""

    __slots__ = ()
    schema: ClassVar = {
        "type": ["number", "string", "boolean"],
        "description": f'An exact number of at most {MAX_DIGITS} digits, such as 18 or "5/6"; '
        "or a label or a text, if the case is of that kind.",
    }

    def __init__(self, value: object) -> None:
        if isinstance(value, number):
            value = canonical(value.text)
        self.given = _plain(value)


class Golds(Custom):
    """One gold, or a list of answers that are all right."""

    __slots__ = ()
    schema: ClassVar = {
        "anyOf": [Value.schema, {"type": "array", "items": Value.schema, "maxItems": MAX_GOLDS}]
    }

    def __init__(self, value: object) -> None:
        if not isinstance(value, list):
            self.given = Value(value).given
        elif len(value) > MAX_GOLDS:
            raise InvalidInput(f"a case may have at most {MAX_GOLDS:,} golds")
        else:
            self.given = [Value(each).given for each in value]


class Real(Custom):
    """A number where a float will do. A whole one stays whole, as it does in Python."""

    __slots__ = ()
    schema: ClassVar = {"type": "number"}

    def __init__(self, value: object) -> None:
        if not (isinstance(value, number) or type(value) is int):
            raise InvalidInput("expected a number")
        self.given = _rounded(value) if isinstance(value, number) else value


class Signal(Custom):
    """A number, a boolean or a text."""

    __slots__ = ()
    schema: ClassVar = {"type": ["number", "string", "boolean"]}

    def __init__(self, value: object) -> None:
        self.given = _rounded(value) if isinstance(value, number) else _plain(value)


class CertificateFile(Custom):
    """The content of a certificate's file."""

    __slots__ = ()
    schema: ClassVar = {"type": "object", "description": "The content of a certificate's file."}

    def __init__(self, value: object) -> None:
        self.given = Certificate.from_json(json.dumps(value, default=_rounded))


def _plain(value: object) -> int | str:
    if not isinstance(value, int | str):
        raise InvalidInput("expected a number, a text or a boolean")
    if isinstance(value, str) and len(value) > MAX_TEXT_CHARS:
        raise InvalidInput(f"a text may have at most {MAX_TEXT_CHARS:,} characters")
    return value


def _rounded(value: number) -> int | float:
    fits_an_int = len(value.text) <= 20 and value.text.lstrip("-").isdecimal()
    return int(value.text) if fits_an_int else float(value.text)
