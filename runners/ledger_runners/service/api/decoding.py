"""From a request's bytes to a typed body, with numbers exact and errors that name the field."""

import json
import re
from typing import Any, TypeVar

import msgspec

from ledger_runners.service.api.values import Custom, number
from ledger_runners.service.errors import Refusal

Body = TypeVar("Body")
_PLACE = re.compile(r"(?P<cause>.*?)(?: - at `\$\.?(?P<path>[^`]*)`)?", re.DOTALL)
_MEMBER = re.compile(
    r"Object (?P<how>missing required|contains unknown) field `(?P<name>.*)`", re.S
)


def decode(raw: bytes, kind: type[Body]) -> Body:
    """Raises Refusal, which names the field at fault."""
    # msgspec's own parser refuses lone surrogates, which real model output contains.
    try:
        parsed = _PARSER.decode(raw.decode("utf-8-sig") or "{}")
    except RecursionError:
        raise Refusal(422, "the body is nested deeper than any request is", "body") from None
    except ValueError as error:
        raise Refusal(400, f"the body is not JSON in UTF-8: {error}", "body") from None
    try:
        return msgspec.convert(parsed, kind, dec_hook=lambda custom, value: custom(value))
    except msgspec.ValidationError as error:
        raise _refusal(str(error)) from None
    except UnicodeEncodeError:
        raise Refusal(422, "a lone surrogate is allowed only in free text", "body") from None


def schema_of(kind: type) -> dict[str, Any]:
    """The JSON Schema of one of our own field types."""
    if not issubclass(kind, Custom):
        raise NotImplementedError
    return dict(kind.schema)


def _refusal(message: str) -> Refusal:
    found = _PLACE.fullmatch(message)
    assert found
    cause, field = found["cause"], found["path"] or ""
    name = ""
    if member := _MEMBER.fullmatch(cause):
        name = member["name"][:80]
        cause = "missing" if member["how"] == "missing required" else "unknown field"
    elif cause.startswith("`") and "`: " in cause:  # how a body's own checks name a member
        name, cause = cause[1:].split("`: ", 1)
    field = f"{field}.{name}".strip(".") or "body"
    return Refusal(422, f"{field}: {cause[:300]}", field)


def _integer(text: str) -> int | number:
    return int(text) if len(text) <= 18 else number(text)


def _constant(text: str) -> None:
    raise ValueError(f"{text} is not a JSON number")


_PARSER = json.JSONDecoder(parse_float=number, parse_int=_integer, parse_constant=_constant)
