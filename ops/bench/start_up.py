"""`--help`, against an empty program on the same CLI library and with the same plain help."""

import subprocess
import sys
from collections.abc import Iterator
from statistics import median
from time import perf_counter

HEADERS = ("cue-ledger --help, ms", "empty Typer program, ms", "ratio", "at most")
_OURS = "from ledger_runners.cli import main; main()"
_EMPTY = (
    "import typer; app = typer.Typer(rich_markup_mode=None); app.command()(lambda: None); app()"
)


def measure() -> Iterator[tuple[object, ...]]:
    def took(program: str) -> float:
        start = perf_counter()
        subprocess.run([sys.executable, "-c", program, "--help"], capture_output=True, check=True)
        return (perf_counter() - start) * 1000

    times = [(took(_OURS), took(_EMPTY)) for _ in range(30)]
    ratio = median(ours / empty for ours, empty in times)
    medians = (round(median(side)) for side in zip(*times, strict=True))
    yield *medians, f"{ratio:.2f}×", "1.5×" + " MISSED" * (ratio > 1.5)
