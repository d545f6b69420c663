"""A suite from whatever the caller has: a path, Case objects, or rows."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias

from ledger import Case
from ledger_runners.formats import FileOptions, Suite, read_suite

Cases: TypeAlias = Iterable[Case | Mapping[str, Any]] | str | os.PathLike[str]


def as_suite(cases: Cases, unanswerable: str | Sequence[str] = ()) -> Suite:
    """Checked from end to end, by the rules of a JSON file."""
    if isinstance(cases, Suite):
        return cases
    return read_suite(cases, FileOptions(unanswerable=unanswerable))


def first_cases(suite: Suite, limit: int | None) -> Suite:
    """A suite of the same name and role, with a digest of its own if it is any shorter."""
    if limit is None or limit >= len(suite):
        return suite
    part = Suite(suite.name)
    for place, case in enumerate(islice(suite, limit), 1):
        part.add(case, place, has_id=True)
    part.role, part.skipped = suite.role, suite.skipped
    return part
