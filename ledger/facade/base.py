"""What the parts of the facade share."""

from types import TracebackType
from typing import Any, Self

from ledger.domain.errors import InvalidInput
from ledger.domain.text import check_name
from ledger.engine.reading import Engine


class Handle:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def close(self) -> None:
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


def given(**filters: str | None) -> dict[str, Any]:
    """The filters that were given, each checked as a name."""
    return {name: check_name(name, value) for name, value in filters.items() if value is not None}


def check_count(field: str, value: int | None) -> None:
    if value is not None and not (type(value) is int and 0 <= value < 1 << 62):
        raise InvalidInput(f"{field} must be a whole number, from 0 up")


def check_reason(reason: str) -> str:
    if not isinstance(reason, str) or not reason.strip():
        raise InvalidInput("give a reason")
    return reason
