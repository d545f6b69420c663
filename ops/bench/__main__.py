"""`make bench`, or `make bench ARGS="growth --database sqlite"`."""

import argparse
from collections.abc import Iterable, Sequence

from ops.bench import growth, service, side_by_side, start_up
from ops.bench.databases import fresh_databases

PARTS = ("peers", "growth", "service", "start")


def main() -> None:
    parser = argparse.ArgumentParser(description="Ratios, each measured within this one run.")
    parser.add_argument("part", nargs="?", default="peers", choices=PARTS)
    parser.add_argument("--database", choices=["postgres", "sqlite"], help="default: both")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=side_by_side.CONTESTS, help="of `peers`")
    parser.add_argument("--events", type=int, default=100_000, help="`growth` goes to ten times it")
    asked = parser.parse_args()
    if asked.part == "start":
        return _table("Start-up", start_up.HEADERS, start_up.measure())
    for kind in [asked.database] if asked.database else ["postgres", "sqlite"]:
        with fresh_databases(kind) as fresh:
            if asked.part == "peers":
                names = asked.only or list(side_by_side.CONTESTS)
                rows = side_by_side.compare(kind, fresh, names, asked.rounds)
                _table(kind, side_by_side.HEADERS, rows)
            else:
                part = growth if asked.part == "growth" else service
                _table(kind, part.HEADERS, part.measure(fresh, asked.events))


def _table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(headers)} |\n{'|---' * len(headers)}|")
    for row in rows:
        print(
            f"| {' | '.join(f'{c:,}' if isinstance(c, int) else str(c) for c in row)} |", flush=True
        )


if __name__ == "__main__":
    main()
