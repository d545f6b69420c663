"""A baseline as a JSON file, one case to a line, so that a pull request shows what changed."""

import json
from pathlib import Path

import msgspec

from ledger import Baseline, InvalidInput
from ledger.domain.events import encode
from ledger.domain.numbers import canonical


def baseline_text(baseline: Baseline) -> str:
    fields = msgspec.to_builtins(baseline)
    cases = ",\n".join(map(encode, fields.pop("cases")))
    return f'{encode(fields)[:-1]},"cases":[\n{cases}\n]}}\n'


def read_baseline(path: Path) -> Baseline:
    try:
        # From bytes, the standard parser copes with a BOM and with UTF-16.
        baseline = msgspec.convert(json.loads(path.read_bytes()), Baseline)
        for mark in baseline.cases:
            if mark.answer is not None:
                canonical(mark.answer)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InvalidInput(
            f"{path}: not a file from `cue-ledger baseline export`: {error}"
        ) from None
    if not baseline.cases:
        raise InvalidInput(f"{path}: the baseline has no cases")
    return baseline
