"""What makes a suite weaker evidence than its size suggests."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.domain.numbers import canonical, equal
from ledger.domain.templates import template_of
from ledger.domain.text import question_key
from ledger_runners.formats.suite import Suite

MIN_TEMPLATES = 8


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    message: str
    case_ids: Sequence[str]


@dataclass(frozen=True, slots=True)
class SuiteCheck:
    suite: str
    role: str
    digest: str
    cases: int
    templates: int
    pairs: int
    skipped: int
    passed: bool
    findings: Sequence[Finding]


class _Outline(NamedTuple):
    """A case without its text, which is most of its size."""

    id: str
    question: str
    template: str
    gold: str | None
    confuser: bool
    category: str | None
    pair_id: str | None


def check_suite(
    suite: Suite, others: Iterable[Suite] = (), min_templates: int = MIN_TEMPLATES
) -> SuiteCheck:
    cases = {case.id: case for case in _outlines(suite)}
    findings = [*_pair_faults(cases), *_thin(cases.values(), min_templates), *_repeats(cases)]
    for other in others:
        findings += _overlap(cases.values(), other)
    pairs = sum(
        case.confuser and not twin.confuser and twin.pair_id == case.id
        for case in cases.values()
        if (twin := cases.get(case.pair_id or ""))
    )
    return SuiteCheck(
        suite=suite.name,
        role=suite.role,
        digest=suite.digest,
        cases=len(cases),
        templates=len({case.template for case in cases.values()}),
        pairs=pairs,
        skipped=suite.skipped,
        passed=not findings,
        findings=findings,
    )


def _outlines(suite: Suite) -> Iterator[_Outline]:
    for case in suite:
        yield _Outline(
            case.id,
            question_key(case.question),
            template_of(case.question, case.template),
            None if case.gold is None else canonical(case.gold),
            case.expected == "refuse",
            case.category,
            case.pair_id,
        )


def _pair_faults(cases: dict[str, _Outline]) -> Iterator[Finding]:
    named = {case.pair_id for case in cases.values()}
    for case in cases.values():
        twin = cases.get(case.pair_id or "")
        if case.pair_id is None:
            if case.confuser and case.gold is not None and case.id not in named:
                yield Finding("missing-pair", "a confuser with no twin", [case.id])
        elif twin is None:
            yield Finding("missing-pair", f"its twin {case.pair_id} is not here", [case.id])
        elif twin is case:
            yield Finding("missing-pair", "names itself as its twin", [case.id])
        elif twin.pair_id != case.id:
            message = f"{case.id} names {twin.id}, which names {twin.pair_id or 'no twin'}"
            yield Finding("one-way-pair", message, [case.id, twin.id])
        elif twin.confuser == case.confuser and case.id < twin.id:
            message = "a pair needs one refuse case and one solve case"
            yield Finding("mislabelled-pair", message, [case.id, twin.id])


def _thin(cases: Iterable[_Outline], enough: int) -> Iterator[Finding]:
    confusers = defaultdict(list)
    for case in cases:
        if case.confuser and case.gold is not None:
            confusers[case.category].append(case)
    for category, group in confusers.items():
        ids = [case.id for case in group]
        if category is None:
            yield Finding("no-category", "confusers with no category cannot graduate", ids)
        elif (count := len({case.template for case in group})) < enough:
            message = f"{category} has {count} of the {enough} confuser templates it needs"
            yield Finding("thin-category", message, ids)


def _repeats(cases: dict[str, _Outline]) -> Iterator[Finding]:
    by_question, by_template = defaultdict(list), defaultdict(list)
    for case in cases.values():
        by_question[case.question].append(case)
        # A twin's wording is not free: it follows its confuser's, and is judged by that.
        partner = cases.get(case.pair_id or "")
        if case.confuser or not (partner and partner.confuser):
            by_template[case.template, case.confuser].append(case.id)
    for first, *rest in by_question.values():
        if any(not _same_gold(first.gold, case.gold) for case in rest):
            ids = [first.id, *(case.id for case in rest)]
            yield Finding("conflicting-golds", "one question has different golds", ids)
    for ids in sorted(by_template.values(), key=len, reverse=True):
        if len(ids) > 1:
            message = f"{len(ids)} cases share a template, and count as one"
            yield Finding("repeated-template", message, ids)


def _same_gold(left: str | None, right: str | None) -> bool:
    return left == right if left is None or right is None else equal(left, right)


def _overlap(cases: Iterable[_Outline], other: Suite) -> Iterator[Finding]:
    questions, templates = set(), set()
    for case in _outlines(other):
        questions.add(case.question)
        templates.add(case.template)
    shared = defaultdict(list)
    for case in cases:
        if case.question in questions:
            shared["question"].append(case.id)
        elif case.template in templates:
            shared["template"].append(case.id)
    for what, ids in shared.items():
        message = f"the {what} of {len(ids)} of its cases is also in {other.name}"
        yield Finding(f"{what}-overlap", message, ids)
