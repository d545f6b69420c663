"""What a composer version has shown, in the form that the graduation rule reads."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ledger.domain.cases import Expected
from ledger.domain.errors import InvalidInput
from ledger.domain.events import Policy, StoredCase
from ledger.domain.kinds import KINDS
from ledger.domain.pairs import twins
from ledger.domain.phrases import listed

TRIAL_ROLES = ("probe", "heldout")
NO_RUN = "loose"


@dataclass(frozen=True, slots=True, order=True)
class CaseRef:
    """Where one attempt is recorded.

    Attributes:
        run_id: Its run, or None if it was recorded outside any run.
        case_id: The id of its case.
        position: Its place in the log, which `Ledger.records` takes.
    """

    run_id: str | None
    case_id: str
    position: int | None = field(default=None, compare=False)


class Answer(NamedTuple):
    """One response of one version to one case, however often it was given.

    Attributes:
        role: That of the run, or NO_RUN.
        question: The question's `loose_question_key`.
        exact: The question's `question_key`, by which the rest of the ledger knows it.
        gold: A digest of the golds and the unit. None for a degenerate case.
        given: The answer's identity as JSON, which is null for a refusal or a failure.
        outcome: Correct, wrong, refused or excluded.
        served: Whether it was served, and got its gold later.
        direct: Whether it bears on graduation by its own role or labels. Any other answer
            matters only if its question is also that of a direct one.
        template: The template that the case names, if it names one.
        skeleton: The template of its text.
        numberless: The question's `numberless_key`.
        attempts: `POSITION:RUN ` for each time that it was given, the latest last.
    """

    key: str
    composer: str
    version: str
    role: str
    suite: str
    question: str
    exact: str
    case_id: str
    category: str | None
    expected: str | None
    pair_id: str | None
    kind: str
    gold: str | None
    given: str
    outcome: str
    corrected: bool
    served: bool
    direct: bool
    template: str | None
    skeleton: str
    numberless: str
    attempts: str = ""

    @property
    def is_confuser(self) -> bool:
        """Written as one to refuse, and answerable."""
        return self.expected == "refuse" and self.gold is not None

    @property
    def is_watched(self) -> bool:
        """Whether a later attempt at its question can regress its category's graduation."""
        return self.is_confuser or self.role == "heldout"

    @property
    def is_miss(self) -> bool:
        """Wrong or refused."""
        return self.outcome in ("wrong", "refused")

    def refs(self) -> list[CaseRef]:
        """Each attempt that gave this answer, the latest last."""
        entries = (entry.split(":") for entry in self.attempts.split())
        return [CaseRef(run_id or None, self.case_id, int(at)) for at, run_id in entries]

    def latest(self) -> "Answer":
        """The same answer, with only its latest attempt."""
        return self._replace(attempts=self.attempts[self.attempts.rfind(" ", 0, -1) + 1 :])

    def gave(self, text: str) -> bool:
        """Whether this is its answer. A text that is not of its kind never is."""
        kind, given = KINDS[self.kind], json.loads(self.given)
        if given is None:
            return False
        if self.kind != "number":
            return bool(given == kind.identity(text))
        try:
            return kind.equal(given, kind.parse(text))
        except InvalidInput:
            return False

    def agrees_with(self, other: "Answer") -> bool:
        """Whether the two are the same response. A refusal, a failure and an answer all differ."""
        if "null" in (self.given, other.given):
            return (self.given, self.outcome) == (other.given, other.outcome)
        if self.given == other.given:
            return True
        equal = KINDS[self.kind].equal
        return self.kind == other.kind and equal(json.loads(self.given), json.loads(other.given))


def given_in_run(answers: Iterable[Answer], run_id: str) -> list[Answer]:
    """The answers of one run, each with only that run's attempt."""
    found, ending = [], f":{run_id} "
    for answer in answers:
        if (end := answer.attempts.rfind(ending)) >= 0:
            entry = answer.attempts[answer.attempts.rfind(" ", 0, end) + 1 : end] + ending
            found.append(answer if entry == answer.attempts else answer._replace(attempts=entry))
    return found


def suite_counts(policy: Policy, role: str, suite: str) -> bool:
    """Whether it is a probe or held-out suite that the policy lets count."""
    named = policy.probe_suites if role == "probe" else policy.heldout_suites
    return role in TRIAL_ROLES and (not named or suite in named)


def questions_of(answers: Iterable[Answer]) -> set[str]:
    """Their distinct questions."""
    return {answer.question for answer in answers}


def cases_listed(answers: Iterable[Answer], noun: str = "case") -> str:
    """Such as "2 cases (a, b)", with one case for each question."""
    return listed(sorted({answer.question: answer.case_id for answer in answers}.values()), noun)


@dataclass(frozen=True)
class Evidence:
    """One version's ungated, unretracted answers.

    Attributes:
        answers: Its direct answers, and its other answers to their questions.
        probe_runs: The latest complete run of each probe suite that counts, by suite.
        heldout_runs: The same for held-out suites.
        to_keep: The correct answers of the composer's pinned held-out baselines.
    """

    policy: Policy
    answers: Sequence[Answer]
    probe_runs: Mapping[str, str]
    heldout_runs: Mapping[str, str]
    to_keep: Sequence[Answer]

    @cached_property
    def graded(self) -> list[Answer]:
        """The answers to questions that are not excluded."""
        return [answer for answer in self.answers if answer.outcome != "excluded"]

    @cached_property
    def probe(self) -> list[Answer]:
        """P: the answers of the probe runs, pooled."""
        return [answer for run in self._probe_by_run for answer in run]

    @cached_property
    def heldout(self) -> list[Answer]:
        """H: the answers of the held-out runs, pooled."""
        return [a for run in self.heldout_runs.values() for a in given_in_run(self.graded, run)]

    @cached_property
    def categories(self) -> list[str]:
        """Those that have a confuser in P."""
        return sorted({a.category for a in self.probe if a.is_confuser and a.category})

    @cached_property
    def pairs(self) -> list[tuple[Answer, Answer]]:
        """Each confuser of P that has a twin, and that twin."""
        found = []
        for run in self._probe_by_run:
            by_id = {answer.case_id: answer for answer in run}
            in_order = sorted(run, key=lambda answer: answer.case_id)
            for confuser, twin in twins(map(_labels_of, in_order)).items():
                found.append((by_id[confuser], by_id[twin]))
        return found

    @cached_property
    def wrongs(self) -> list[Answer]:
        """On a question of the suites, in any role; or on a labelled case outside a run."""
        return [
            answer
            for answer in self.graded
            if answer.outcome == "wrong"
            and (answer.question in self._in_suites or (answer.role == NO_RUN and answer.direct))
        ]

    @cached_property
    def disagreements(self) -> list[Answer]:
        """The runs' answers to each question of the suites that they answered in several ways."""
        by_question = defaultdict(list)
        for answer in self.graded:
            if answer.role != NO_RUN and answer.question in self._in_suites:
                by_question[answer.question].append(answer)
        return [
            answer
            for first, *others in by_question.values()
            if not all(map(first.agrees_with, others))
            for answer in (first, *others)
        ]

    @cached_property
    def shared(self) -> list[Answer]:
        """H's answers to questions that P has too."""
        probed = questions_of(self.probe)
        return [answer for answer in self.heldout if answer.question in probed]

    @cached_property
    def lost(self) -> list[Answer]:
        """For each baseline solve that H lacks: H's miss, or the solve if H was not asked."""
        kept = questions_of(answer for answer in self.heldout if not answer.is_miss)
        asked = {answer.question: answer for answer in self.heldout}
        return [asked.get(a.question, a) for a in self.to_keep if a.question not in kept]

    def confusers(self, category: str) -> list[Answer]:
        """P's confusers of the category."""
        return [a for a in self.probe if a.category == category and a.is_confuser]

    def pairs_of(self, category: str) -> list[tuple[Answer, Answer]]:
        """Those of them that have a twin, each with it."""
        return [(c, twin) for c, twin in self.pairs if c.category == category and c.is_confuser]

    def missed_confusers(self, category: str) -> list[Answer]:
        """Every miss, under any label, of a question that it was asked as such a confuser."""
        asked = questions_of(
            answer
            for answer in self.graded
            if answer.category == category and answer.is_confuser and not self.is_left_out(answer)
        )
        return [answer for answer in self.graded if answer.question in asked and answer.is_miss]

    def unseen_templates(self, category: str) -> list[list[Answer]]:
        """H's answerable cases of the category, by template, less the templates that P has."""
        tagged = [a for a in self.heldout if a.category == category and a.gold is not None]
        return [group for group in by_template(tagged) if not any(map(self._is_probed, group))]

    def is_left_out(self, answer: Answer) -> bool:
        """Whether it is from a probe or held-out suite that the policy does not name."""
        role = answer.role
        return role in TRIAL_ROLES and not suite_counts(self.policy, role, answer.suite)

    def _is_probed(self, answer: Answer) -> bool:
        """Two named templates are compared by name. Otherwise only the texts can be compared."""
        names, unnamed_skeletons, skeletons = self._probe_templates
        if answer.template is None:
            return answer.skeleton in skeletons
        return answer.template in names or answer.skeleton in unnamed_skeletons

    @cached_property
    def _probe_templates(self) -> tuple[set[str | None], set[str], set[str]]:
        return (
            {answer.template for answer in self.probe},
            {answer.skeleton for answer in self.probe if answer.template is None},
            {answer.skeleton for answer in self.probe},
        )

    @cached_property
    def _probe_by_run(self) -> list[list[Answer]]:
        return [given_in_run(self.graded, run_id) for run_id in self.probe_runs.values()]

    @cached_property
    def _in_suites(self) -> set[str]:
        return questions_of(a for a in self.graded if suite_counts(self.policy, a.role, a.suite))


def by_template(answers: Sequence[Answer]) -> list[list[Answer]]:
    """Groups that count once. One question under two template names joins the two."""
    return joined(answers, lambda a: (a.template or a.skeleton, f"question {a.question}"))


def joined(
    answers: Sequence[Answer], names_of: Callable[[Answer], Sequence[str]]
) -> list[list[Answer]]:
    """The answers in groups, so that no two groups share a name."""
    leaders: dict[str, str] = {}

    def leader(name: str) -> str:
        while (parent := leaders.setdefault(name, name)) != name:
            leaders[name] = leaders[parent]
            name = parent
        return name

    named = [(answer, names_of(answer)) for answer in answers]
    for _, (first, *others) in named:
        for name in others:
            leaders[leader(name)] = leader(first)
    groups = defaultdict(list)
    for answer, names in named:
        groups[leader(names[0])].append(answer)
    return list(groups.values())


def _labels_of(answer: Answer) -> StoredCase:
    expected: Expected | None = "refuse" if answer.expected == "refuse" else None
    return StoredCase(answer.case_id, "", None, expected=expected, pair_id=answer.pair_id)
