"""What a projector is, and what it may do to its rows."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from ledger.projections.history import CaseStep, History, Step

R = TypeVar("R", bound=tuple[Any, ...])


@dataclass(frozen=True)
class Table(Generic[R]):
    """A stored table's name, and the named tuple for its rows. The first field is the key."""

    name: str
    row: type[R]


class Rows(Protocol):
    """One generation of a projector's rows."""

    def get(self, table: Table[R], keys: Collection[Any]) -> dict[Any, R]: ...

    def find(
        self, table: Table[R], *, order: str = "key", limit: int | None = None, **where: Any
    ) -> list[R]:
        """Rows whose columns equal the values, or are in them for a list. `-column` descends."""

    def add(self, table: Table[R], rows: Iterable[R]) -> None:
        """Insert rows that are known to be new, which is faster than `save`."""

    def save(self, table: Table[R], rows: Iterable[R]) -> None: ...

    def drop(self, table: Table[R], keys: Collection[Any]) -> None: ...


@dataclass(frozen=True)
class Projector:
    """The fold must give the same rows however its steps are cut into batches.

    Raise `version` whenever the rows for some log would change: every ledger then rebuilds it.
    `prepare` is costly work that a step remembers, and that can be done before any lock is taken.
    """

    name: str
    version: int
    tables: tuple[Table[Any], ...]
    fold: Callable[[Rows, Sequence[Step], History], None]
    prepare: Callable[[CaseStep], object] | None = None
