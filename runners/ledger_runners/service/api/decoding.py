"""From a request's bytes to a typed body, with numbers exact and errors that name the field."""

import json
import re
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from ledger import InvalidInput
from ledger.domain.numbers import MAX_DIGITS, NumberTooLarge, canonical
from ledger_runners.service.errors import Refusal

Body = TypeVar("Body")
_PLACE = re.compile(r"(?P<cause>.*?)(?: - at `\$\.?(?P<path>[^`]*)`)?", re.DOTALL)
_MEMBER = re.compile(
    r"Object (?P<how>missing required|contains unknown) field `(?P<name>.*)`", re.S
)


class Exact:
    """A JSON number, or text such as "5/6". It never passes through a float."""

    __slots__ = ("given",)

    def __init__(self, given: int | str) -> None:
        self.given = given


class Answer(Exact):
    """As in Python, text that is no number is taken, and recorded as a wrong."""

    __slots__ = ()


class Real(float):
    """A JSON number where a float will do."""


@dataclass(slots=True)
class number:  # msgspec shows this name to the user: "Expected `str`, got `number`"
    text: str


def decode(raw: bytes, kind: type[Body]) -> Body:
    # msgspec's own parser refuses lone surrogates, which real model output contains.
    try:
        parsed = _PARSER.decode(raw.decode("utf-8-sig") or "{}")
    except RecursionError:
        raise Refusal(422, "the body is nested deeper than any request is", "body") from None
    except ValueError as error:
        raise Refusal(400, f"the body is not JSON in UTF-8: {error}", "body") from None
    try:
        return msgspec.convert(parsed, kind, dec_hook=_convert)
    except msgspec.ValidationError as error:
        raise _refusal(str(error)) from None
    except UnicodeEncodeError:
        raise Refusal(422, "a lone surrogate is allowed only in free text", "body") from None


def schema_of(kind: type) -> dict[str, Any]:
    if kind is Real:
        return {"type": "number"}
    if not issubclass(kind, Exact):
        raise NotImplementedError
    return {
        "type": ["number", "string"],
        "description": f'An exact number of at most {MAX_DIGITS} digits, such as 18 or "5/6".',
    }


def _convert(kind: type, value: object) -> object:
    if type(value) is int:  # short, or the parser would have kept its text
        return kind(value)
    if isinstance(value, number):
        text = value.text
    elif isinstance(value, str) and kind is not Real:
        text = value
    else:
        raise InvalidInput("expected a number")
    try:
        canonical(text)
    except InvalidInput as error:
        if kind is not Answer or isinstance(error, NumberTooLarge):
            raise
    return kind(text)


def _refusal(message: str) -> Refusal:
    found = _PLACE.fullmatch(message)
    assert found
    cause, field = found["cause"], found["path"] or ""
    if member := _MEMBER.fullmatch(cause):
        name, cause = (
            member["name"][:80],
            "missing" if "missing" in member["how"] else "unknown field",
        )
    else:  # a body's own checks put the member at fault in backticks
        name, cause = cause[1:].split("`: ", 1) if cause.startswith("`") else ("", cause)
    field = f"{field}.{name}".strip(".") or "body"
    return Refusal(422, f"{field}: {cause[:300]}", field)


def _integer(text: str) -> int | number:
    return int(text) if len(text) <= 18 else number(text)


def _constant(text: str) -> None:
    raise ValueError(f"{text} is not a JSON number")


_PARSER = json.JSONDecoder(parse_float=number, parse_int=_integer, parse_constant=_constant)
