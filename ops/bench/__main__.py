"""`make bench`, `make bench ARGS=--quick`, or `make bench ARGS="growth --database sqlite"`."""

import argparse
from collections.abc import Iterable, Sequence

from ops.bench import certificates, corrections, drift, growth, service, side_by_side, start_up
from ops.bench.databases import fresh_databases

ON_EACH_DATABASE = {"growth": growth, "service": service, "corrections": corrections}
PARTS = ("peers", "certificates", *ON_EACH_DATABASE, "analysis", "drift", "start")


def main() -> None:
    parser = argparse.ArgumentParser(description="Ratios, each measured within this one run.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{PARTS}; default: the first two")
    parser.add_argument("--quick", action="store_true", help="less work and fewer rounds: noisier")
    parser.add_argument("--database", choices=["postgres", "sqlite"], help="default: both")
    parser.add_argument("--rounds", type=int, help="of `peers`; default: 5")
    parser.add_argument("--only", nargs="+", choices=side_by_side.CONTESTS, help="of `peers`")
    parser.add_argument(
        "--events", type=int, help="`growth` goes to ten times it; default: 100,000"
    )
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}")
    for part in asked.parts or (["peers"] if asked.only else PARTS[:2]):
        if part == "certificates":
            _table(part, certificates.HEADERS, certificates.measure(2 if asked.quick else 20))
        elif part == "analysis":
            _table(part, certificates.GROWTH_HEADERS, certificates.growth())
        elif part in ("drift", "start"):
            module = drift if part == "drift" else start_up
            _table(part, module.HEADERS, module.measure())
        else:
            for kind in [asked.database] if asked.database else ["postgres", "sqlite"]:
                _on_a_database(part, kind, asked)


def _on_a_database(part: str, kind: str, asked: argparse.Namespace) -> None:
    with fresh_databases(kind) as fresh:
        if part == "peers":
            names = asked.only or (side_by_side.QUICK if asked.quick else side_by_side.CONTESTS)
            rounds, share = asked.rounds or (2 if asked.quick else 5), 0.3 if asked.quick else 1
            rows = side_by_side.compare(kind, fresh, list(names), rounds, share)
            _table(kind, side_by_side.HEADERS, rows)
        else:
            module = ON_EACH_DATABASE[part]
            events = asked.events or (10_000 if asked.quick else 100_000)
            _table(f"{part}, {kind}", module.HEADERS, module.measure(fresh, events))


def _table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(headers)} |\n{'|---' * len(headers)}|")
    for row in rows:
        print(
            f"| {' | '.join(f'{c:,}' if isinstance(c, int) else str(c) for c in row)} |", flush=True
        )


if __name__ == "__main__":
    main()
