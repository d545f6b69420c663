"""The rule for moving a category from `refuse` to `solve`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ledger.domain.events import Policy, Triple, encode
from ledger.domain.grading import committed, is_confuser
from ledger.domain.pairs import twins
from ledger.domain.report import Graded
from ledger.domain.templates import template_of
from ledger.domain.text import digest, question_key

MAX_CASES_SHOWN = 50


@dataclass(frozen=True, slots=True, order=True)
class CaseRef:
    """Where a case's attempt is recorded. `run_id` is None for one recorded outside any run."""

    run_id: str | None
    case_id: str


@dataclass(frozen=True)
class Condition:
    """`cases` are those that block the condition, or those that meet it."""

    number: int
    title: str
    met: bool
    detail: str
    cases: tuple[CaseRef, ...]


Found = list[tuple[CaseRef, Graded]]


@dataclass(frozen=True)
class Evidence:
    """What one composer version has shown. Runs are keyed by id, without excluded cases.

    `baselines` pairs each held-out run with the run pinned for its suite.
    """

    probe: Mapping[str, Sequence[Graded]]
    heldout: Mapping[str, Sequence[Graded]]
    baselines: Mapping[str, Sequence[Graded]]
    wrongs: Sequence[CaseRef]
    disagreements: Sequence[CaseRef]

    @cached_property
    def confusers(self) -> dict[str, Found]:
        by_category: dict[str, Found] = {}
        for ref, graded in _pooled(self.probe):
            if is_confuser(graded.case) and graded.case.category:
                by_category.setdefault(graded.case.category, []).append((ref, graded))
        return by_category

    @cached_property
    def twin_of(self) -> dict[CaseRef, tuple[CaseRef, Graded]]:
        found = {}
        for run_id, results in self.probe.items():
            by_id = {graded.case.id: graded for graded in results}
            for confuser, twin in twins(graded.case for graded in results).items():
                found[CaseRef(run_id, confuser)] = (CaseRef(run_id, twin), by_id[twin])
        return found

    @cached_property
    def heldout_is_sound(self) -> Condition:
        probed = _questions(_pooled(self.probe))
        shared = [r for r, g in _pooled(self.heldout) if question_key(g.case.question) in probed]
        lost = []
        for run_id, baseline in self.baselines.items():
            kept = _questions(f for f in _pooled({run_id: self.heldout[run_id]}) if _right(f))
            lost += [
                ref
                for ref, graded in filter(_right, _pooled({run_id: baseline}))
                if question_key(graded.case.question) not in kept
            ]
        return _condition(
            5,
            "The held-out suites are separate, and hold their baselines",
            not shared and not lost,
            f"{len(shared)} shared with the probe; {len(lost)} lost since a pinned baseline",
            shared + lost,
        )


def proposal_id(composer: str, version: str, category: str) -> str:
    return digest(encode([composer, version, category]))[:12]


def conditions(category: str, evidence: Evidence, policy: Policy) -> list[Condition]:
    """The six conditions. A category is proposed exactly when all are met."""
    confusers = evidence.confusers.get(category, [])
    return [
        _confusers_are_read(confusers, policy),
        _twins_are_solved(confusers, evidence, policy),
        _condition(
            3,
            "No run has a wrong",
            not evidence.wrongs,
            f"{len(evidence.wrongs)}{' or more' * (len(evidence.wrongs) >= MAX_CASES_SHOWN)} wrong",
            evidence.wrongs,
        ),
        _condition(
            4,
            "Runs agree with each other",
            not evidence.disagreements,
            f"{len(evidence.disagreements)} answers differ between runs",
            evidence.disagreements,
        ),
        evidence.heldout_is_sound,
        _heldout_bears_it_out(category, confusers, evidence, policy),
    ]


def _confusers_are_read(confusers: Found, policy: Policy) -> Condition:
    templates = {template_of(g.case.question, g.case.template) for _, g in confusers}
    missed = [found[0] for found in confusers if not _right(found)]
    return _condition(
        1,
        "Enough distinct confusers, all answered correctly",
        len(templates) >= policy.min_templates and not missed,
        f"{len(confusers) - len(missed)} of {len(confusers)} correct, in {len(templates)} "
        f"templates ({policy.min_templates} needed)",
        missed or [ref for ref, _ in confusers],
    )


def _twins_are_solved(confusers: Found, evidence: Evidence, policy: Policy) -> Condition:
    paired = [found for found in confusers if found[0] in evidence.twin_of]
    their_twins = [evidence.twin_of[ref] for ref, _ in paired]
    missed = [found[0] for found in their_twins if not _right(found)]
    count = len(_questions(paired))
    return _condition(
        2,
        "Enough twins, all solved",
        count >= policy.min_twins and not missed,
        f"{count} confusers have twins ({policy.min_twins} needed); {len(missed)} not solved",
        missed or [ref for ref, _ in their_twins],
    )


def _heldout_bears_it_out(
    category: str, confusers: Found, evidence: Evidence, policy: Policy
) -> Condition:
    used = {pattern for _, graded in confusers for pattern in _patterns(graded)}
    bearing = [
        (ref, graded)
        for ref, graded in filter(_right, _pooled(evidence.heldout))
        if graded.case.category == category or not used.isdisjoint(_patterns(graded))
    ]
    count = len(_questions(bearing))
    detail = f"{count} solved ({policy.min_heldout} needed)"
    return _condition(
        6,
        "Held-out cases that bear on it are solved",
        count >= policy.min_heldout,
        detail if evidence.heldout else f"{detail}: no held-out suite has been run",
        [ref for ref, _ in bearing],
    )


def _condition(
    number: int, title: str, met: bool, detail: str, cases: Sequence[CaseRef]
) -> Condition:
    return Condition(number, title, met, detail, tuple(cases[:MAX_CASES_SHOWN]))


def _pooled(runs: Mapping[str, Sequence[Graded]]) -> Found:
    return [(CaseRef(run_id, g.case.id), g) for run_id, results in runs.items() for g in results]


def _right(found: tuple[CaseRef, Graded]) -> bool:
    return found[1].outcome == "correct"


def _questions(found: Iterable[tuple[CaseRef, Graded]]) -> set[str]:
    return {question_key(graded.case.question) for _, graded in found}


def _patterns(graded: Graded) -> list[Triple]:
    return [pattern for reading in committed(graded.attempt) for pattern in reading.patterns]
