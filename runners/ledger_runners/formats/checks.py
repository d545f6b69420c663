"""What makes a suite weaker evidence than its size suggests."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.inner import KINDS, counted, digest, question_key, store_case, template_of_case
from ledger_runners.formats.suite import Suite

MIN_TEMPLATES = 8


@dataclass(frozen=True, slots=True)
class Finding:
    """One weakness: its kind, a sentence, and the cases that have it."""

    kind: str
    message: str
    case_ids: Sequence[str]


@dataclass(frozen=True, slots=True)
class SuiteCheck:
    """A suite's sizes and findings. It has passed if there are no findings."""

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
    wording: str  # the question without its punctuation
    template: str
    kind: str
    golds: tuple[str, ...]
    confuser: bool
    category: str | None
    pair_id: str | None


def check_suite(
    suite: Suite, others: Iterable[Suite] = (), min_templates: int = MIN_TEMPLATES
) -> SuiteCheck:
    """Looks a suite over, and compares it with `others` that it should not overlap."""
    cases = _with_twins_named({case.id: case for case in _outlines(suite)})
    findings = [*_pair_faults(cases), *_thin(cases.values(), min_templates), *_repeats(cases)]
    findings += _split_templates(cases.values())
    if suite.drafts:
        rows = counted(len(suite.drafts), "row is a draft", "rows are drafts")
        message = f"{rows}: edit each, then remove its `draft` key"
        findings.append(Finding("draft", message, suite.drafts))
    for other in others:
        findings += _overlap(cases.values(), other)
    pairs = sum(
        case.id < twin.id and twin.pair_id == case.id and not (case.confuser and twin.confuser)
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
    for case in map(store_case, suite):
        yield _Outline(
            case.id,
            question_key(case.question),
            digest(KINDS["text"].template(case.question)),
            template_of_case(case),
            case.kind,
            case.golds,
            case.expected == "refuse",
            case.category,
            case.pair_id,
        )


def _with_twins_named(cases: dict[str, _Outline]) -> dict[str, _Outline]:
    """Two cases that share a `pair_id` are a pair, just as if each named the other."""
    by_label = defaultdict(list)
    for case in cases.values():
        if case.pair_id is not None:
            by_label[case.pair_id].append(case)
    named = dict(cases)
    for label, members in by_label.items():
        is_named_back = label in cases and any(cases[label].pair_id == m.id for m in members)
        if len(members) == 2 and (not is_named_back or cases[label] in members):
            first, second = members
            named[first.id] = first._replace(pair_id=second.id)
            named[second.id] = second._replace(pair_id=first.id)
    return named


def _pair_faults(cases: dict[str, _Outline]) -> Iterator[Finding]:
    named = {case.pair_id for case in cases.values()}
    for case in cases.values():
        twin = cases.get(case.pair_id or "")
        if case.pair_id is None:
            if case.confuser and case.golds and case.id not in named:
                yield Finding("missing-pair", "a confuser with no twin", [case.id])
        elif twin is None:
            yield Finding("missing-pair", f"its twin {case.pair_id} is not here", [case.id])
        elif twin is case:
            yield Finding("missing-pair", "names itself as its twin", [case.id])
        elif twin.pair_id != case.id:
            message = f"{case.id} names {twin.id}, which names {twin.pair_id or 'no twin'}"
            yield Finding("one-way-pair", message, [case.id, twin.id])
        elif twin.confuser and case.confuser and case.id < twin.id:
            message = "both cases of the pair are marked refuse"
            yield Finding("mislabelled-pair", message, [case.id, twin.id])


def _thin(cases: Iterable[_Outline], enough: int) -> Iterator[Finding]:
    confusers = defaultdict(list)
    for case in cases:
        if case.confuser and case.golds:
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
        is_twin = partner and (partner.confuser or partner.id < case.id)
        if case.confuser or not is_twin:
            by_template[case.template, case.confuser].append(case.id)
    for first, *rest in by_question.values():
        if any(not _same_gold(first, case) for case in rest):
            ids = [first.id, *(case.id for case in rest)]
            yield Finding("conflicting-golds", "one question has different golds", ids)
    for ids in sorted(by_template.values(), key=len, reverse=True):
        if len(ids) > 1:
            message = f"{len(ids)} cases share a template, and count as one"
            yield Finding("repeated-template", message, ids)


def _same_gold(left: _Outline, right: _Outline) -> bool:
    if left.kind != right.kind or not left.golds or not right.golds:
        return left.golds == right.golds
    return any(KINDS[left.kind].equal(a, b) for a in left.golds for b in right.golds)


def _split_templates(cases: Iterable[_Outline]) -> Iterator[Finding]:
    by_wording = defaultdict(list)
    for case in cases:
        by_wording[case.wording, case.golds].append(case)
    for group in by_wording.values():
        if (count := len({case.template for case in group})) > 1:
            message = f"one question is under {count} template names, so it counts {count} times"
            yield Finding("split-template", message, [case.id for case in group])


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
