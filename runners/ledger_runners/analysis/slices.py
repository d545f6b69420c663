"""The slices of a recorded run."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import msgspec

from ledger import Slice
from ledger.inner import Observation, find_slices

if TYPE_CHECKING:
    from ledger import LedgerView, Record


def run_slices(ledger: LedgerView, run: str, *, false_discovery_rate: float = 0.05) -> list[Slice]:
    """Which words, word pairs, patterns, signals and categories go with a run's wrongs.

    Args:
        ledger: Where the run is recorded.
        run: Its id, a prefix of that, or `COMPOSER[@SUITE][~N]`.
        false_discovery_rate: The share of the reported slices that may be flukes, on average.

    Returns:
        The slices, strongest first. Their `keys` are log positions, for `Ledger.records`.

    Raises:
        NotFound: There is no such run.
        InvalidInput: The rate is not between 0 and 1.
    """
    answers = observations_of(ledger.outcomes(run=run))
    return find_slices(answers, false_discovery_rate=false_discovery_rate)


def observations_of(records: Iterable[Record]) -> Iterable[Observation]:
    """The right and the wrong answers among some records."""
    for record in records:
        outcome = record.result.outcome
        if not record.excluded and outcome != "refused":
            yield Observation(record.position, record.case, record.attempt, outcome == "wrong")


def slice_as_json(found: Slice) -> dict[str, Any]:
    """One item of what `slices --json` prints."""
    fields: dict[str, Any] = msgspec.to_builtins(replace(found, keys=()))
    del fields["keys"]
    return fields
