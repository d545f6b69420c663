"""A suite from whatever the caller has: a path, Case objects, or rows."""

import os
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import Any, TypeAlias

from msgspec.structs import replace

from ledger.domain.cases import Case
from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import canonical
from ledger.domain.recording import store_case
from ledger.domain.text import question_key
from ledger_runners.formats import Suite, read_suite
from ledger_runners.formats.case_rows import CASES, gold_of, to_case
from ledger_runners.formats.columns import Columns, as_text, flatten
from ledger_runners.formats.rows import Problems
from ledger_runners.formats.spelling import Spelling

Cases: TypeAlias = Iterable[Case | Mapping[str, Any]] | str | os.PathLike[str]


def as_suite(cases: Cases) -> Suite:
    """Checked from end to end, by the rules of a JSON file."""
    if isinstance(cases, Suite):
        return cases
    if isinstance(cases, str | os.PathLike):
        return read_suite(cases)
    if isinstance(cases, Mapping) or not isinstance(cases, Iterable):
        raise InvalidInput(f"cases must be a list of cases or a path, not {type(cases).__name__}")
    suite, problems = Suite("cases"), Problems("cases")
    columns, numbers = Columns(CASES, {}), Spelling(None, "json", tuple)
    for number, row in enumerate(cases, 1):
        with problems.at(number):
            if isinstance(row, Case):
                case, has_id = _plain_gold(row), row.id != question_key(row.question)
            elif isinstance(row, Mapping):
                fields = columns.pick(flatten({str(key): value for key, value in row.items()}))
                case = to_case(fields, numbers.read)
                has_id = as_text("id", fields.get("id")) is not None
            else:
                raise InvalidInput(f"a case is a Case or a mapping, not {type(row).__name__}")
            suite.add(case, f"case {number}", has_id=has_id)
    problems.label = "the suite"
    problems.settle(len(suite), skip=None)
    return suite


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


def _plain_gold(case: Case) -> Case:
    """The gold as a file would give it, so that the suite has that file's digest."""
    if (
        case.gold is None
        or type(case.gold) is int
        or case.kind != "number"
        or isinstance(case.gold, tuple)
    ):
        return case
    return replace(case, gold=gold_of(case.gold, canonical))
