"""The rule for moving a category from `refuse` to `solve`, and what follows an acceptance."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.domain.events import Policy, ProposalDecided, encode
from ledger.domain.evidence import Answer, CaseRef, Evidence, by_template, questions_of
from ledger.domain.text import digest

MAX_CASES_SHOWN = 50


@dataclass(frozen=True)
class Condition:
    """How a category stands against one of the six conditions.

    Attributes:
        detail: The counts behind `met`, in words.
        cases: The first 50 attempts that block the condition, or that meet it.
    """

    number: int
    title: str
    met: bool
    detail: str
    cases: tuple[CaseRef, ...]


class _Finding(NamedTuple):
    met: bool
    detail: str
    answers: Sequence[Answer]


def proposal_id(composer: str, version: str, category: str) -> str:
    """The same in every ledger and after every rebuild."""
    return digest(encode([composer, version, category]))[:12]


def conditions(category: str, evidence: Evidence) -> list[Condition]:
    """The six conditions, with the attempts behind each."""
    found = []
    for number, (title, check) in enumerate(_CONDITIONS, 1):
        met, detail, answers = check(category, evidence)
        shown = sorted(answers, key=lambda a: (not a.is_miss, a.case_id))[:MAX_CASES_SHOWN]
        cases = tuple(answer.latest().refs()[0] for answer in shown)
        found.append(Condition(number, title, met, detail, cases))
    return found


def unmet(category: str, evidence: Evidence) -> str | None:
    """The conditions that fail, in words. None if all six hold."""
    failures = [
        f"condition {number} fails ({title.lower()})"
        for number, (title, check) in enumerate(_CONDITIONS, 1)
        if not check(category, evidence).met
    ]
    return "; ".join(failures) or None


def questions_to_watch(category: str, evidence: Evidence) -> set[str]:
    """For a category that fails: it goes on failing until one of these questions is corrected."""
    blocking = (*evidence.wrongs, *evidence.disagreements, *evidence.shared, *evidence.lost)
    if blockers := questions_of((*blocking, *evidence.missed_confusers(category))):
        return {min(blockers)}  # any one of them is enough to block it
    tagged = [answer for answer in evidence.answers if answer.category == category]
    if not _heldout_bears_it_out(category, evidence).met:
        held = [answer for answer in tagged if answer.role == "heldout"]
        templates = {name for a in held for name in (a.template, a.skeleton) if name}
        alike = (a for a in evidence.answers if a.template in templates or a.skeleton in templates)
        return questions_of(alike)
    if not _confusers_are_read(category, evidence).met:
        return questions_of(tagged)
    return questions_of(evidence.answers)


def count_solved(templates: Sequence[Sequence[Answer]]) -> int:
    """A template is solved if all its variants are, so that repeating one changes nothing."""
    return sum(not any(answer.is_miss for answer in group) for group in templates)


def solves_enough(templates: Sequence[Sequence[Answer]], policy: Policy) -> bool:
    """Whether enough of these held-out templates are solved, in number and in share."""
    solved = count_solved(templates)
    has_share = not templates or solved / len(templates) >= policy.min_heldout_share
    return solved >= policy.min_heldout and has_share


def graduated(decisions: Iterable[ProposalDecided], composer: str) -> tuple[str, ...]:
    """The composer's graduated categories, after these decisions in log order.

    A revocation ends every earlier acceptance of its category, on whichever version.
    """
    categories = set()
    for decision in decisions:
        if decision.composer == composer and decision.decision == "accepted":
            categories.add(decision.category)
        elif decision.composer == composer and decision.decision == "revoked":
            categories.discard(decision.category)
    return tuple(sorted(categories))


def regressions(
    category: str,
    version: str,
    accepted_at: int,
    answers: Sequence[Answer],
    corrected_since: Callable[[Answer], bool],
) -> list[tuple[str, CaseRef]]:
    """The attempts that go against an acceptance, oldest first, each with its version.

    `answers` are the composer's, in any version: those tagged with the category, and the misses
    of their questions. `corrected_since` says whether a question was corrected after acceptance.
    """

    def since_acceptance(answer: Answer) -> list[CaseRef]:
        return [ref for ref in answer.refs() if (ref.position or 0) > accepted_at]

    graduated_questions = questions_of(
        answer
        for answer in answers
        if answer.category == category
        and answer.is_confuser
        and (answer.version == version or since_acceptance(answer.latest()))
    )
    held_out = questions_of(a for a in answers if (a.role, a.category) == ("heldout", category))
    found = []
    for answer in answers:
        missed = answer.is_miss and answer.question in graduated_questions
        if missed or (answer.outcome == "wrong" and answer.question in held_out):
            # A correction or a late label can show that its earlier answers were misses.
            exposed = answer.version == version and (answer.served or corrected_since(answer))
            refs = answer.refs() if exposed else since_acceptance(answer)
            found += [(answer.version, ref) for ref in refs]
    return sorted(found, key=lambda miss: miss[1].position or 0)


def _confusers_are_read(category: str, evidence: Evidence) -> _Finding:
    confusers, missed = evidence.confusers(category), evidence.missed_confusers(category)
    templates, needed = len(by_template(confusers)), evidence.policy.min_templates
    asked = len(questions_of([*confusers, *missed]))
    correct = asked - len(questions_of(missed))
    return _Finding(
        templates >= needed and not missed,
        f"{correct} of {asked} ever asked were always correct, "
        f"and the probe has {templates} templates ({needed} needed)",
        missed or confusers,
    )


def _twins_are_solved(category: str, evidence: Evidence) -> _Finding:
    pairs = evidence.pairs_of(category)
    confusers, twins = [confuser for confuser, _ in pairs], [twin for _, twin in pairs]
    distinct_twins = questions_of(twins) - questions_of(evidence.confusers(category))
    count = min(len(questions_of(confusers)), len(distinct_twins))
    missed, needed = [twin for twin in twins if twin.is_miss], evidence.policy.min_twins
    return _Finding(
        count >= needed and not missed,
        f"{count} confusers have a twin of their own ({needed} needed); {len(missed)} not solved",
        missed or twins,
    )


def _nothing_is_wrong(category: str, evidence: Evidence) -> _Finding:
    wrongs = evidence.wrongs
    return _Finding(not wrongs, f"{len(questions_of(wrongs))} wrong", wrongs)


def _runs_agree(category: str, evidence: Evidence) -> _Finding:
    differing = evidence.disagreements
    detail = f"{len(questions_of(differing))} answers differ between runs"
    return _Finding(not differing, detail, differing)


def _heldout_is_sound(category: str, evidence: Evidence) -> _Finding:
    shared, lost = evidence.shared, evidence.lost
    return _Finding(
        not shared and not lost,
        f"{len(shared)} shared with the probe; {len(lost)} lost since a pinned baseline",
        shared + lost,
    )


def _heldout_bears_it_out(category: str, evidence: Evidence) -> _Finding:
    templates, policy = evidence.unseen_templates(category), evidence.policy
    detail = (
        f"{count_solved(templates)} of {len(templates)} templates that the probe lacks are solved "
        f"({policy.min_heldout} and {policy.min_heldout_share:.0%} needed)"
    )
    return _Finding(
        solves_enough(templates, policy),
        detail if evidence.heldout_runs else f"{detail}: no held-out suite has been run",
        [answer for group in templates for answer in group],
    )


_CONDITIONS = (
    ("Enough distinct confusers, all answered correctly", _confusers_are_read),
    ("Enough twins, all solved", _twins_are_solved),
    ("No run has a wrong", _nothing_is_wrong),
    ("Runs agree with each other", _runs_agree),
    ("The held-out suites are separate, and hold their baselines", _heldout_is_sound),
    ("Held-out cases of the category are solved", _heldout_bears_it_out),
)
