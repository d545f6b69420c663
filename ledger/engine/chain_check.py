"""Following the chain row by row. The only difference that it accepts is a recorded erasure."""

from ledger.domain.erasure import can_be_erased, erased
from ledger.domain.errors import InvalidInput
from ledger.domain.events import TextErased, decode
from ledger.store.chain import EventRow, Head, is_linked, seal

_NOT_LINKED = "its hash does not match its content and the event before it"


class BrokenChain(Exception):
    """`sound` is the end of the part before the fault."""

    def __init__(self, sound: Head, problem: str) -> None:
        super().__init__(f"position {sound.position + 1}: {problem}")
        self.sound = sound


class ChainCheck:
    """Give it every row in order, and then call `finish`. Both raise BrokenChain."""

    def __init__(self) -> None:
        self.head = Head()
        # For a row that looks erased: its seal, and the head before it. An erasure must follow.
        self._unexplained: dict[int, tuple[str, Head]] = {}

    def follow(self, row: EventRow) -> None:
        """Check the row's place, link, content and key."""
        if problem := self._fault(row):
            raise BrokenChain(self.head, problem)
        self.head = Head(row.position, row.recorded_us, row.hash)

    def finish(self) -> None:
        """Check that an erasure has answered for every row that differs from its hash."""
        for _, before in self._unexplained.values():
            raise BrokenChain(before, _NOT_LINKED)

    def _fault(self, row: EventRow) -> str | None:
        if row.position <= self.head.position:
            return f"an event with position {row.position} stands in its place"
        if row.position != self.head.position + 1:
            return f"it is missing (the next event is at {row.position})"
        linked = is_linked(self.head.hash, row)
        try:
            event = decode(row.type, row.schema_version, row.data)
        except InvalidInput as error:
            return str(error) if linked else _NOT_LINKED
        if not linked:
            if not can_be_erased(event) or erased(event) != event:
                return _NOT_LINKED
            self._unexplained[row.position] = (seal(self.head.hash, row), self.head)
            return None
        if (event.key(row.data, row.position), event.question_digest()) != (row.key, row.question):
            return "its key does not belong to its content"
        return self._explain(event) if isinstance(event, TextErased) else None

    def _explain(self, erasure: TextErased) -> str | None:
        for position, claimed in erasure.seals:
            if position not in self._unexplained:
                return f"it says that position {position} was erased, and that is not so"
            found, before = self._unexplained.pop(position)
            if found != claimed:
                raise BrokenChain(before, "it is not what its erasure left there")
        return None
