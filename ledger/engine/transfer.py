"""The log as JSON Lines, out and in, with its chain intact."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

import msgspec
import sqlalchemy as sa

from ledger.domain.errors import Conflict, InvalidInput
from ledger.domain.events import encode
from ledger.engine.chain_check import BrokenChain, ChainCheck
from ledger.engine.verifying import stream_log
from ledger.store.chain import EventRow, Head
from ledger.store.database import Database
from ledger.store.log import head_of
from ledger.store.tables import events

_Line = msgspec.defstruct("Line", list(EventRow.__annotations__.items()))
_read_line = msgspec.json.Decoder(_Line).decode
_PAGE = 1000


def export_lines(database: Database) -> Iterator[str]:
    """`data` stays a string, since the hash is of those very bytes."""
    return (encode(row._asdict()) + "\n" for row, _ in stream_log(database))


def restore_lines(database: Database, lines: Iterable[str | bytes]) -> Head:
    """Load an export into an empty log, in one transaction. Gives the head."""
    with database.writing(append_lock=True) as connection:
        if head_of(connection).position:
            raise Conflict(
                f"database {database.name} already has events; restore into an empty one"
            )
        rows = _chained(lines)
        while page := [row._asdict() for row in islice(rows, _PAGE)]:
            try:
                connection.execute(events.insert(), page)
            except sa.exc.IntegrityError:
                first, last = page[0]["position"], page[-1]["position"]
                raise InvalidInput(f"an event between {first} and {last} repeats a key") from None
        return head_of(connection)


def check_export(lines: Iterable[str | bytes]) -> None:
    """Raise InvalidInput if the lines are not a whole, sound export."""
    deque(_chained(lines), maxlen=0)


def _chained(lines: Iterable[str | bytes]) -> Iterator[EventRow]:
    chain, place = ChainCheck(), ""
    try:
        for number, line in enumerate(lines, 1):
            place = f"line {number}: "
            text = line.encode("utf-8", "surrogatepass") if isinstance(line, str) else line
            if text := text.removeprefix(b"\xef\xbb\xbf").strip():
                row = EventRow._make(msgspec.structs.astuple(_read_line(text)))
                chain.follow(row)
                yield row
        place = ""
        chain.finish()
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InvalidInput(f"{place}not an exported event: {error}") from None
    except BrokenChain as error:
        raise InvalidInput(f"{place}{error}") from None
    if not chain.head.position:
        raise InvalidInput("there are no events to restore")
