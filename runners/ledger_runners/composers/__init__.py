"""The built-in composers. Each reads a question, and commits an answer or refuses."""

from collections.abc import Callable

from ledger import Attempt
from ledger_runners.composers.naive import surface
from ledger_runners.composers.pipeline import accumulation, chain, multiplicative, reader

BUILT_IN: dict[str, Callable[[str], Attempt]] = {
    "accumulation": accumulation,
    "multiplicative": multiplicative,
    "chain": chain,
    "reader": reader,
    "surface": surface,
}

__all__ = ["BUILT_IN"]
