"""The cases behind each pattern's counts, apart from `cues` so that those never wait on them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from ledger.domain.events import encode
from ledger.projections.base import Projector, Rows, Table
from ledger.projections.cues import tally_key
from ledger.projections.history import CaseStep, History, Step

_WINDOW = 1 << 14


class TrailRow(NamedTuple):
    """One pattern's entries in one window of log positions, as JSON [position, template, mark]."""

    key: str
    tally: str
    entries: str


TRAILS = Table("ledger_trail_rows", TrailRow, [["tally"]])
read_entries = msgspec.json.Decoder(list[tuple[int, str, int]]).decode


def fold(rows: Rows, steps: Sequence[Step], history: History) -> None:
    changes: dict[tuple[str, int], dict[int, tuple[int, str, int] | None]] = defaultdict(dict)
    for step in steps:
        if isinstance(step, CaseStep):
            template, marks = step.credit()
            position, event = step.recorded_at, step.event
            for pattern, mark in marks.items():
                window = (tally_key(event.composer, event.version, pattern), position // _WINDOW)
                changes[window][position] = (position, template, mark) if step.sign > 0 else None
    windows = {f"{tally}/{number:09}": (tally, new) for (tally, number), new in changes.items()}
    stored = rows.get(TRAILS, windows)
    kept, emptied = [], []
    for key, (tally, new) in windows.items():
        old = read_entries(stored[key].entries) if key in stored else []
        if entries := [e for e in old if e[0] not in new] + list(filter(None, new.values())):
            kept.append(TrailRow(key, tally, encode(sorted(entries))))
        else:
            emptied.append(key)
    rows.save(TRAILS, kept)
    rows.drop(TRAILS, emptied)


PROJECTOR = Projector("trails", 2, (TRAILS,), fold, prepare=CaseStep.credit)
