"""A baseline as a JSON file, one case to a line, so that a pull request shows what changed."""

import json

import msgspec

from ledger import Baseline, InvalidInput
from ledger.inner import KINDS, encode
from ledger_runners.formats.output import text_output
from ledger_runners.formats.source import StrPath, open_source


def write_baseline(baseline: Baseline, path: StrPath) -> None:
    """Save what `Ledger.baseline` gives, to a file or with `-` to stdout.

    Args:
        baseline: What `Ledger.baseline` gave.
        path: The file.

    Raises:
        InvalidInput: If the file cannot be written.
    """
    fields = msgspec.to_builtins(baseline)
    for mark in fields["cases"]:
        if mark["kind"] == "number":
            del mark["kind"]  # it is the default
    cases = ",\n".join(map(encode, fields.pop("cases")))
    with text_output(path) as file:
        file.write(f'{encode(fields)[:-1]},"cases":[\n{cases}\n]}}\n')


def read_baseline(path: StrPath) -> Baseline:
    """Read a saved baseline, for `Ledger.gate`.

    Args:
        path: The file.

    Raises:
        InvalidInput: If the file is missing, is not a baseline, or has no cases.
    """
    with open_source(path) as source:
        content = source.head(-1)
    try:
        # From bytes, the standard parser copes with a BOM and with UTF-16.
        baseline = msgspec.convert(json.loads(content), Baseline)
        for mark in baseline.cases:
            if mark.answer is not None:
                KINDS[mark.kind].parse(mark.answer)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InvalidInput(
            f"{path}: not a file from `cue-ledger baseline export`: {error}"
        ) from None
    if not baseline.cases:
        raise InvalidInput(f"{path}: the baseline has no cases")
    return baseline
