"""What every event has, and the one seam where stored events become today's classes."""

import json
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, get_args

import msgspec

from ledger.domain.errors import InvalidInput

EVENT_TYPES: dict[str, type["Event"]] = {}
# The hook takes subclasses of `str`, such as the items of a NumPy array.
_ENCODER = msgspec.json.Encoder(enc_hook=str.__str__)


class Fact(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A part of an event. A field that this release does not know makes it unreadable."""


class Event(Fact, frozen=True):
    """One entry of the log. A subclass declares all there is to know about its type.

    Attributes:
        type: Its name in the log.
        prefix: How its keys start, which is how events of the type are found.
        revises: Whether it can change a figure about cases already recorded.
        schema_version: The lowest version that is written. Older ones go through `upgrade`.
        added_in: The version that brought each later field, such as `{"case.kind": 2}`. An event
            that leaves these at their defaults keeps its old version and its old bytes, so a
            retry of what an older release recorded is still a retry.
    """

    type: ClassVar[str]
    prefix: ClassVar[str]
    revises: ClassVar[bool] = False
    schema_version: ClassVar[int] = 1
    added_in: ClassVar[dict[str, int]] = {}

    def __init_subclass__(cls) -> None:
        if "type" in vars(cls):
            EVENT_TYPES[cls.type] = cls

    def key(self, data: str, position: int) -> str:
        """Unique in the log, which makes retries safe. Users' text enters it only as a digest.

        An act can be repeated on purpose, so by default it is keyed by the position that it takes.
        """
        return self.key_at(position)

    @classmethod
    def key_at(cls, position: int) -> str:
        """The key that an act of this type has at that position."""
        return f"{cls.prefix}{position:015}"

    def question_digest(self) -> str | None:
        """What finds the event by its question, where its key cannot."""
        return None

    def version_needed(self) -> int:
        """The lowest schema version that can hold this event."""
        for version, value_of, default in _later_fields(self.__class__):
            try:
                if value_of(self) != default:
                    return version
            except AttributeError:  # the part that would hold the field is None
                continue
        return self.schema_version

    @classmethod
    def upgrade(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        """The stored fields of an event of `version`, as the next version has them."""
        return fields


class Logged(NamedTuple):
    """An event and its place in the log."""

    position: int
    recorded_us: int
    event: Event


def encode(value: Any) -> str:
    """Canonical JSON: fields in declared order, no spaces, and NULs and surrogates escaped."""
    try:
        return _ENCODER.encode(value).decode()
    except UnicodeEncodeError:
        return json.dumps(msgspec.to_builtins(value, enc_hook=str.__str__), separators=(",", ":"))


def decode(type_name: str, schema_version: int, data: str) -> Event:
    """A stored event in today's shape. Raises InvalidInput if this release cannot read it."""
    kind = EVENT_TYPES.get(type_name)
    if kind is None or not 1 <= schema_version <= _newest_version(kind):
        raise InvalidInput(f"this release knows no event {type_name!r}, version {schema_version}")
    if schema_version >= kind.schema_version:
        try:
            return msgspec.json.decode(data, type=kind)
        except msgspec.DecodeError:
            pass  # msgspec refuses the escape of a lone surrogate; the standard parser takes it
    try:
        fields = json.loads(data)
        for version in range(schema_version, kind.schema_version):
            fields = kind.upgrade(version, fields)
        return msgspec.convert(fields, kind)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InvalidInput(f"not a readable {type_name}: {error}") from None


@cache
def _newest_version(kind: type[Event]) -> int:
    return max([kind.schema_version, *kind.added_in.values()])


@cache
def _later_fields(kind: type[Event]) -> list[tuple[int, Callable[[Event], Any], Any]]:
    """Each one's version, getter and default, the newest first."""
    newest_first = sorted(kind.added_in.items(), key=lambda item: -item[1])
    return [(version, attrgetter(path), _default(kind, path)) for path, version in newest_first]


def _default(kind: Any, path: str) -> Any:
    name, _, rest = path.partition(".")
    [field] = [field for field in msgspec.structs.fields(kind) if field.name == name]
    if not rest:
        return field.default
    part, *_ = get_args(field.type) or [field.type]  # `Part | None`, or `Part`
    return _default(part, rest)
