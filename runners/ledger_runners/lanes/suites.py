"""A suite from whatever the caller has: a path, Case objects, or rows."""

import os
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import Any, TypeAlias

from ledger.domain.cases import Case
from ledger.domain.recording import store_case
from ledger_runners.formats import Suite, read_suite

Cases: TypeAlias = Iterable[Case | Mapping[str, Any]] | str | os.PathLike[str]


def as_suite(cases: Cases) -> Suite:
    """Checked from end to end, by the rules of a JSON file."""
    return cases if isinstance(cases, Suite) else read_suite(cases)


def first_cases(suite: Suite, limit: int | None) -> Suite:
    """A suite of the same name and role, with a digest of its own if it is any shorter."""
    if limit is None or limit >= len(suite):
        return suite
    part = Suite(suite.name)
    for place, case in enumerate(islice(suite, limit), 1):
        part.add(case, place, has_id=True)
    part.role, part.skipped = suite.role, suite.skipped
    return part


def labels_of(suite: Suite) -> frozenset[str]:
    """The golds of its cases of the kind `label`."""
    golds = (store_case(case).golds for case in suite if case.kind == "label")
    return frozenset(chain.from_iterable(golds))
