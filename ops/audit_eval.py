"""Measures the audit: its accuracy on passages, and how its time grows with the text.

From the repository's root: python -m ops.audit_eval [PASSAGES.jsonl]

A row of PASSAGES is a bindings file with `text`, and with `stale` listing its wrong figures as
typed. The default is audit-passages.jsonl in CUE_LEDGER_DATA. Exits 1 if a target is missed.
"""

import json
import os
import sys
import time
from itertools import cycle
from pathlib import Path

from ledger.audit import Bindings, audit
from ledger_runners.formats.auditing.bindings_file import bindings_from
from tests.audit.passages import BINDINGS, CARD_BINDINGS, made_stale, passages, unmarked

LEAST_CAUGHT, MOST_FLAGGED, MOST_GROWTH = 27 / 30, 1 / 30, 12


def labelled(path: Path) -> bool:
    caught = stale = flagged = clean = 0
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        found = [claim.found for claim in audit(row["text"], bindings_from(row)).violations]
        stale += len(row["stale"])
        caught += sum(figure in found for figure in row["stale"])
        clean += not row["stale"]
        flagged += bool(found) and not row["stale"]
    return _accuracy(path.name, caught, stale, flagged, clean)


def own(name: str, bindings: Bindings) -> bool:
    caught = stale = flagged = 0
    texts = [unmarked(passage) for passage in passages(name)]
    for text, claims in texts:
        flagged += bool(audit(text, bindings).violations)
        for offset in claims:
            report = audit(made_stale(text, offset), bindings)
            stale += 1
            caught += any(claim.offset == offset for claim in report.violations)
    return _accuracy(name, caught, stale, flagged, len(texts))


def _accuracy(name: str, caught: int, stale: int, flagged: int, clean: int) -> bool:
    print(f"{name}: caught {caught} of {stale} stale figures, flagged {flagged} of {clean} clean")
    return caught >= LEAST_CAUGHT * stale and flagged <= MOST_FLAGGED * clean


def growth(name: str, joint: str) -> bool:
    lines = [unmarked(passage)[0] for passage in passages() if "\n" not in passage]
    parts, size = [], 0
    for line in cycle(lines):
        parts.append(line + joint)
        size += len(parts[-1].encode())
        if size >= 100_000:
            break
    text = "".join(parts)
    # Ten small runs against one large, in turns, so that both meet the same machine noise.
    rounds = [(_seconds([text] * 10) / 10, _seconds([text * 10])) for _ in range(3)]
    small, large = min(pair[0] for pair in rounds), min(pair[1] for pair in rounds)
    print(f"{name}: 100 KB {small:.2f} s, 1 MB {large:.2f} s of CPU, ratio {large / small:.1f}")
    return large / small <= MOST_GROWTH


def _seconds(texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        audit(text, BINDINGS)
    return time.process_time() - start


def main() -> int:
    paths = [Path(argument) for argument in sys.argv[1:]]
    if not paths and (folder := os.environ.get("CUE_LEDGER_DATA")):
        paths = [Path(folder) / "audit-passages.jsonl"]
    if not paths:
        print("labelled passages: skipped, as none is given and CUE_LEDGER_DATA is unset")
    results = [
        *map(labelled, paths),
        own("passages.txt", BINDINGS),
        own("cards.txt", CARD_BINDINGS),
    ]
    results += [growth("paragraphs", "\n\n"), growth("one paragraph", " ")]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
