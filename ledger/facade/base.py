"""What the parts of the facade share."""

from types import TracebackType
from typing import Any, Self, get_args

from ledger.domain.errors import InvalidInput
from ledger.domain.events import Role
from ledger.domain.grading import Outcome, Verdict
from ledger.domain.text import check_name
from ledger.engine.reading import Engine
from ledger.projections.graduation import Status
from ledger.store.database import Database

# A misspelt filter would match nothing, which reads as "no wrongs".
_CHOICES = {
    "outcome": (*get_args(Outcome), "excluded"),
    "verdict": (*get_args(Verdict), "excluded"),
    "role": get_args(Role),
    "status": get_args(Status),
}


class Handle:
    """What holds the engine, and closes it."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def close(self) -> None:
        """Release the connections and temporary files. A `with` block does this at its end."""
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()


def database_of(ledger: Handle) -> Database:
    """For the service, which opens the same database in the process that rebuilds."""
    return ledger._engine.database


def validated_filters(**filters: str | None) -> dict[str, Any]:
    """The filters that were given, each checked as a name."""
    found = {name: check_name(name, value) for name, value in filters.items() if value is not None}
    for name in found.keys() & _CHOICES.keys():
        if found[name] not in _CHOICES[name]:
            choices = ", ".join(_CHOICES[name])
            raise InvalidInput(f"{name} must be one of {choices}, not {found[name]!r}")
    return found


def check_count(field: str, value: int | None) -> None:
    if value is not None and not (type(value) is int and 0 <= value < 1 << 62):
        raise InvalidInput(f"{field} must be a whole number, from 0 up")


def check_reason(reason: str) -> str:
    if not isinstance(reason, str) or not reason.strip():
        raise InvalidInput("give a reason")
    return reason
