"""What a projector is, and what it may do to its rows."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from ledger.projections.history import CaseStep, History, Step

R = TypeVar("R", bound=tuple[Any, ...])


@dataclass(frozen=True, eq=False)
class Table(Generic[R]):
    """A derived table. The engine creates it from this declaration.

    Attributes:
        name: `ledger_…_rows`.
        row: A named tuple of text, whole numbers, floats and booleans. The first field is `key`.
        indexes: The columns of each index.
    """

    name: str
    row: type[R]
    indexes: Sequence[Sequence[str]] = ()


class Rows(Protocol):
    """One generation of a projector's rows."""

    def get(self, table: Table[R], keys: Collection[Any]) -> dict[Any, R]:
        """The rows that have these keys, by key."""

    def find(
        self,
        table: Table[R],
        *,
        order: str = "key",
        limit: int | None = None,
        offset: int = 0,
        **where: Any,
    ) -> list[R]:
        """Rows whose columns equal the values, or are in them for a list. `-column` descends.

        `after`, `before` and `key_prefix` are conditions on the key.
        """

    def add(self, table: Table[R], rows: Iterable[R]) -> None:
        """Insert rows that are known to be new, which is faster than `save`."""

    def save(self, table: Table[R], rows: Iterable[R]) -> None:
        """Insert rows, or replace those with the same keys."""

    def drop(self, table: Table[R], keys: Collection[Any]) -> None:
        """Delete the rows that have these keys."""


@dataclass(frozen=True)
class Projector:
    """A fold from the log to rows.

    Attributes:
        name: What `status` and `rebuild` call it.
        version: Raise it whenever a table, a view or the rows for some log would change. Every
            ledger then rebuilds the projection.
        tables: Its tables.
        fold: It must give the same rows however its steps are cut into batches.
        views: The query of each SQL view that people may rely on, by name.
        prepare: Costly work that a step remembers, which the engine may do ahead of the fold.
    """

    name: str
    version: int
    tables: tuple[Table[Any], ...]
    fold: Callable[[Rows, Sequence[Step], History], None]
    views: Mapping[str, str] = field(default_factory=dict)
    prepare: Callable[[CaseStep], object] | None = None
