"""What may be honest, and still weakens the evidence for a proposal. None of it blocks one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

from ledger.domain.events import CaseRecorded, Policy, PolicySet, ProposalDecided, RunRetracted
from ledger.domain.evidence import (
    TRIAL_ROLES,
    Answer,
    Evidence,
    cases_listed,
    given_in_run,
    questions_of,
)
from ledger.domain.graduation import graduated
from ledger.domain.likeness import Likeness
from ledger.domain.phrases import counted, listed
from ledger.engine.reading import View
from ledger.facade.runs import Run, run_of
from ledger.projections.graduation import ProposalRow
from ledger.projections.runs import OUTCOMES, RUNS
from ledger.projections.trials import ANSWERS, TRIALS, latest_runs

_WORN_AFTER_RUNS = 5
_NAMED = 3
_THRESHOLDS = ("min_templates", "min_twins", "min_heldout", "min_heldout_share")


class _Labels(NamedTuple):
    """What a suite's file says of a question."""

    category: str | None
    expected: str | None


class ComposerRecord:
    """One composer's past in all its versions, read once for any number of its proposals.

    The view must have the `graduation` and `runs` projections.
    """

    def __init__(self, view: View, composer: str) -> None:
        self._view, self._composer = view, composer
        self._policy = view.history.policy(view.log.end)
        rows = view.rows("graduation")
        self._answers, self._trials, self._runs = (defaultdict(list) for _ in range(3))
        for answer in rows.find(ANSWERS, composer=composer, direct=True):
            self._answers[answer.version].append(answer)
        for trial in rows.find(TRIALS, composer=composer):
            self._trials[trial.version].append(trial)
        for row in view.rows("runs").find(RUNS, order="position", composer=composer):
            self._runs[row.version].append(run_of(row))
        self._by_version: dict[str, tuple[Evidence, list[str]]] = {}
        self._missers: dict[tuple[frozenset[str], str], set[str]] = {}
        self._likenesses: dict[frozenset[str], Likeness] = {}

    def cautions(self, version: str, category: str) -> tuple[str, ...]:
        """A sentence for each weakness of the evidence that the version has for the category."""
        if version not in self._by_version:
            runs = (latest_runs(self._trials[version], role, self._policy) for role in TRIAL_ROLES)
            probe, heldout = runs
            evidence = Evidence(self._policy, self._answers[version], probe, heldout, ())
            self._by_version[version] = (evidence, list(self._of_version(version, evidence)))
        evidence, of_version = self._by_version[version]
        return (
            *of_version,
            *self._refused_by_other_versions(version, category, evidence),
            *self._likeness(evidence).cautions(category, evidence),
            *self._heldout_is_familiar(category, evidence),
            *self._earlier_decisions(version, category),
        )

    def _of_version(self, version: str, evidence: Evidence) -> Iterator[str]:
        yield from self._runs_set_aside(version, evidence)
        yield from _amendments(evidence)
        yield from self._graded_otherwise_outside_runs(version, evidence)
        yield from self._other_versions_failed(version, evidence)
        yield from self._suites_changed(evidence)
        yield from self._baselines_let_go(evidence)
        yield from self._policy_is_lenient(evidence)
        yield from self._heldout_is_worn(evidence)

    def _runs_set_aside(self, version: str, evidence: Evidence) -> Iterator[str]:
        runs: list[Run] = self._runs[version]
        standing = {*evidence.probe_runs.values(), *evidence.heldout_runs.values()}
        counting = [run for run in runs if run.run_id in standing]
        refusals = {run.suite: run.refused for run in counting}
        retracted = [run for run in runs if run.retracted]
        if failed := [run.run_id for run in retracted if run.wrong]:
            yield f"This version had wrongs in {listed(failed, 'retracted run')}."
        if shy := [
            run.run_id
            for run in retracted
            if not (run.wrong or run.trust)
            and run.refused > refusals.get(run.suite, 0)
            and (run.role in TRIAL_ROLES or run.suite in refusals)
        ]:
            yield f"This version refused more cases in {listed(shy, 'retracted run')}."
        gated = [run for run in runs if run.trust and run.wrong and not run.retracted]
        if failed := [r.run_id for r in gated if r.role in TRIAL_ROLES or r.suite in refusals]:
            yield f"This version had wrongs in {listed(failed, 'gated run')}, which do not count."
        if skipped := sum(run.skipped_rows for run in counting):
            yield f"Its runs skipped {counted(skipped, 'row')} of their files as invalid."

    def _graded_otherwise_outside_runs(self, version: str, evidence: Evidence) -> Iterator[str]:
        """A served answer's own label can turn what the suite calls wrong into a correct answer."""
        differing = []
        for answer in (*evidence.probe, *evidence.heldout):
            for text in self._correct_outside_runs.get((version, answer.exact), ()):
                if answer.outcome == "correct" and not answer.gave(text):
                    differing.append(answer)
        if differing:
            yield (
                f"Outside its runs it answered {cases_listed(differing)} differently, and a label "
                "or a gold there counts that as correct."
            )

    def _other_versions_failed(self, version: str, evidence: Evidence) -> Iterator[str]:
        for name, answers, suites in (
            ("this probe", evidence.probe, evidence.probe_runs),
            ("these held-out cases", evidence.heldout, evidence.heldout_runs),
        ):
            failed = self._versions_with("wrong", answers).union(
                *(self._failed_and_retracted.get(suite, ()) for suite in suites)
            )
            if others := sorted(failed - {version}):
                yield f"{listed(others, 'other version')} failed {name}."

    def _refused_by_other_versions(
        self, version: str, category: str, evidence: Evidence
    ) -> Iterator[str]:
        refusing = self._versions_with("refused", evidence.confusers(category))
        refusing = refusing | self._refused_and_retracted.get(category, set())
        if others := sorted(refusing - {version}):
            yield f"{listed(others, 'other version')} refused confusers of this category."

    def _suites_changed(self, evidence: Evidence) -> Iterator[str]:
        """A new version is free of the old one's misses, so the file could be edited between."""
        runs = [*evidence.probe_runs.values(), *evidence.heldout_runs.values()]
        current = [answer for run_id in runs for answer in given_in_run(evidence.answers, run_id)]
        asked = questions_of(current)
        gone = [each[0] for question, each in self._as_written.items() if question not in asked]
        if gone:
            yield (
                f"{cases_listed(gone)} left the suites: the composer was asked them in other runs, "
                "and not in the runs that count."
            )
        regolded, relabelled = [], []
        for answer in current:
            for other in self._as_written.get(answer.question, ()):
                if other.gold != answer.gold:
                    regolded.append(answer)
                elif other.category and _labels(other) != _labels(answer):
                    relabelled.append(answer)
        if regolded:
            yield f"{cases_listed(regolded)} had another gold in the file of another run."
        if relabelled:
            yield f"{cases_listed(relabelled)} had another `category` or `expected` in another run."

    def _baselines_let_go(self, evidence: Evidence) -> Iterator[str]:
        solved = questions_of(answer for answer in evidence.heldout if not answer.is_miss)
        if lost := [a for question, a in self._ever_pinned.items() if question not in solved]:
            yield f"It does not solve {cases_listed(lost)} that a pinned held-out baseline solved."
        if retracted := self._retracted_baselines:
            yield f"It is not held to {listed(retracted, 'retracted held-out baseline')}."

    def _policy_is_lenient(self, evidence: Evidence) -> Iterator[str]:
        if self._lowered:
            yield f"The policy was lowered: {'; '.join(self._lowered)}."
        left_out = [a for a in evidence.graded if a.is_miss and evidence.is_left_out(a)]
        if left_out:
            suites = listed(sorted({answer.suite for answer in left_out}), "suite")
            missed = cases_listed(left_out)
            yield f"The policy leaves out {suites}, where this version missed {missed}."

    def _heldout_is_worn(self, evidence: Evidence) -> Iterator[str]:
        """A suite is known by its questions, so a new name does not make it new."""
        known_as = {frozenset(self._heldout_suites_of[a.question]) for a in evidence.heldout}
        uses = max((sum(self._heldout_uses[n] for n in names) for names in known_as), default=0)
        if uses >= _WORN_AFTER_RUNS:
            yield f"The held-out cases have been run {uses} times, and each look wears them out."

    def _heldout_is_familiar(self, category: str, evidence: Evidence) -> Iterator[str]:
        unseen = [answer for group in evidence.unseen_templates(category) for answer in group]
        solved = [answer for answer in unseen if not answer.is_miss]
        if seen := [answer for answer in solved if answer.question in self._not_held_out]:
            yield (
                f"Of the held-out cases that it solves, {cases_listed(seen)} had also been put "
                "to the composer outside a held-out run."
            )
        if solved and all(answer.expected == "solve" for answer in solved):
            yield "Every held-out case that it solves is marked `solve`, so none is a confuser."

    def _earlier_decisions(self, version: str, category: str) -> Iterator[str]:
        others = [d for d in self._decisions if d.category == category and d.version != version]
        stands = category in graduated(self._decisions, self._composer)
        if stands and (accepted := [d for d in others if d.decision == "accepted"]):
            yield f"The category has already graduated, on version {accepted[-1].version}."
        for decision in [d for d in others if d.decision != "accepted"][-_NAMED:]:
            why = f": {decision.reason}" if decision.reason else "."
            yield f"{decision.actor} {decision.decision} it on version {decision.version}{why}"

    def _likeness(self, evidence: Evidence) -> Likeness:
        """The texts are read from the log, so that the fold neither stores nor compares any."""
        tagged = (answer for answer in evidence.heldout if answer.category)
        questions = frozenset(questions_of([*evidence.probe, *tagged]))
        if questions not in self._likenesses:
            at = {self._last_asked[question]: question for question in questions}
            self._likenesses[questions] = Likeness(
                {
                    at[logged.position]: cast(CaseRecorded, logged.event).case.question
                    for logged in self._view.log.at(sorted(at))
                }
            )
        return self._likenesses[questions]

    def _versions_with(self, outcome: str, answers: Iterable[Answer]) -> set[str]:
        questions = frozenset(questions_of(answers))
        if (questions, outcome) not in self._missers:
            self._missers[questions, outcome] = {
                answer.version
                for answer in self._every_answer
                if answer.outcome == outcome and answer.question in questions
            }
        return self._missers[questions, outcome]

    @cached_property
    def _every_answer(self) -> list[Answer]:
        return [answer for answers in self._answers.values() for answer in answers]

    @cached_property
    def _last_asked(self) -> dict[str, int]:
        """Where a suite last asked each question, which is the likeliest place not to be erased."""
        asked = (a.latest() for a in self._every_answer if a.role in TRIAL_ROLES)
        return dict(sorted((a.question, a.refs()[0].position or 0) for a in asked))

    @cached_property
    def _every_run(self) -> list[Run]:
        return [run for runs in self._runs.values() for run in runs]

    @cached_property
    def _correct_outside_runs(self) -> dict[tuple[str, str], list[str]]:
        """By version and question of a suite, its correct answers that are in no run."""
        questions = sorted({a.exact for a in self._every_answer if a.role in TRIAL_ROLES})
        where: dict[str, Any] = {"composer": self._composer, "outcome": "correct"}
        found = defaultdict(list)
        # Asked for no run, SQLite would go through every such case, and not by the question.
        for version, question, answer, run_id in self._view.rows("runs").distinct(
            OUTCOMES, "version", "question", "answer", "run_id", question=questions, **where
        ):
            if run_id is None:
                found[version, question].append(answer)
        return found

    @cached_property
    def _as_written(self) -> dict[str, list[Answer]]:
        """For each question of a probe or held-out suite, an answer for each way it was written."""
        ways: dict[str, dict[object, Answer]] = defaultdict(dict)
        for answer in self._every_answer:
            if answer.role in TRIAL_ROLES:
                ways[answer.question].setdefault((answer.gold, _labels(answer)), answer)
        return {question: list(each.values()) for question, each in ways.items()}

    @cached_property
    def _failed_and_retracted(self) -> dict[str, set[str]]:
        """By suite, the versions that had wrongs in a run that is now retracted."""
        versions = defaultdict(set)
        for run in self._every_run:
            if run.retracted and run.wrong:
                versions[run.suite].add(run.version)
        return versions

    @cached_property
    def _refused_and_retracted(self) -> dict[str, set[str]]:
        """By category, the versions that refused a confuser in a run that is now retracted."""
        runs = [run.run_id for run in self._every_run if run.retracted and not run.trust]
        versions = defaultdict(set)
        for category, version in self._view.rows("runs").distinct(
            OUTCOMES, "category", "version", run_id=runs, expected="refuse", outcome="refused"
        ):
            versions[category].add(version)
        return versions

    @cached_property
    def _ever_pinned(self) -> dict[str, Answer]:
        return {
            answer.question: answer
            for run in self._every_run
            if run.pinned and run.role == "heldout"
            for answer in given_in_run(self._answers[run.version], run.run_id)
            if answer.outcome == "correct"
        }

    @cached_property
    def _retracted_baselines(self) -> list[str]:
        return [
            r.run_id for r in self._every_run if r.pinned and r.retracted and r.role == "heldout"
        ]

    @cached_property
    def _heldout_suites_of(self) -> dict[str, set[str]]:
        suites = defaultdict(set)
        for answer in self._every_answer:
            if answer.role == "heldout":
                suites[answer.question].add(answer.suite)
        return suites

    @cached_property
    def _heldout_uses(self) -> dict[str, int]:
        """By any composer, retracted or not: each was a look."""
        uses: dict[str, int] = defaultdict(int)
        for row in self._view.rows("runs").find(RUNS, role="heldout"):
            uses[row.suite] += 1
        return uses

    @cached_property
    def _not_held_out(self) -> set[str]:
        """The held-out questions that it was also asked in another role, or outside a run."""
        held = {a.exact: a.question for a in self._every_answer if a.role == "heldout"}
        heldout_runs = {run.run_id for run in self._every_run if run.role == "heldout"}
        asked = self._view.rows("runs").distinct(
            OUTCOMES, "question", "run_id", question=list(held), composer=self._composer
        )
        return {
            held[exact] for exact, run_id in asked if run_id not in heldout_runs
        } | questions_of(answer for answer in self._every_answer if answer.role != "heldout")

    @cached_property
    def _lowered(self) -> list[str]:
        logged = self._view.log.with_prefix(PolicySet.prefix)
        earlier = [Policy(), *(cast(PolicySet, each.event).policy for each in logged)]
        highest = {name: max(getattr(policy, name) for policy in earlier) for name in _THRESHOLDS}
        return [
            f"{name} from {was} to {getattr(self._policy, name)}"
            for name, was in highest.items()
            if getattr(self._policy, name) < was
        ]

    @cached_property
    def _decisions(self) -> list[ProposalDecided]:
        logged = self._view.log.with_prefix(ProposalDecided.prefix)
        decisions = (cast(ProposalDecided, each.event) for each in logged)
        return [decision for decision in decisions if decision.composer == self._composer]


def cautions_since(view: View, accepted: ProposalRow, tagged: Sequence[Answer]) -> Iterator[str]:
    """What has been set aside since an acceptance, and so cannot show it to be regressed.

    `tagged` are the composer's answers to cases of the category.
    """
    rows, since = view.rows("runs"), accepted.accepted_at or 0
    retracted = rows.find(RUNS, composer=accepted.composer, retracted=True, gated=False)
    later = [run.key for run in retracted if run.position > since]
    confusers = sorted({answer.exact for answer in tagged if answer.is_confuser})
    watched = sorted({answer.exact for answer in tagged if answer.is_watched})
    missing = {
        *rows.distinct(OUTCOMES, "run_id", run_id=later, question=confusers, outcome="refused"),
        *rows.distinct(OUTCOMES, "run_id", run_id=later, question=watched, outcome="wrong"),
        *rows.distinct(
            OUTCOMES, "run_id", run_id=later, category=accepted.category, outcome="wrong"
        ),
    }
    if missing:
        runs = listed(sorted(run_id for (run_id,) in missing), "retracted run")
        yield f"Since the acceptance, cases of the category were missed in {runs}."
    keys = [
        RunRetracted.key_for(run.key)
        for run in retracted
        if run.version == accepted.version and run.role in TRIAL_ROLES and run.position < since
    ]
    retractions = view.log.with_keys(keys).values()
    if gone := [cast(RunRetracted, e.event).run_id for e in retractions if e.position > since]:
        runs = listed(sorted(gone), "retracted run")
        yield f"Since the acceptance, its evidence has lost {runs}."
    if amended := [a for a in tagged if a.corrected and corrected_since(view, accepted, a)]:
        cases = cases_listed(amended)
        yield f"Since the acceptance, there was a correction or exclusion of {cases}."
    own = [a for a in tagged if a.is_watched and a.version == accepted.version]
    golds = {answer.question: answer.gold for answer in own}
    recent = (a for a in tagged if (a.latest().refs()[0].position or 0) > since)
    if edited := [a for a in recent if golds.get(a.question, a.gold) != a.gold]:
        yield f"Since the acceptance, a file has given another gold to {cases_listed(edited)}."


def corrected_since(view: View, accepted: ProposalRow, answer: Answer) -> bool:
    """Whether the answer's question was last corrected or excluded after the acceptance."""
    fix = view.history.correction_event(answer.exact, view.log.end)
    return fix is not None and fix.position > (accepted.accepted_at or 0)


def _amendments(evidence: Evidence) -> Iterator[str]:
    if excluded := [answer for answer in evidence.answers if answer.outcome == "excluded"]:
        yield f"The evidence leaves out {cases_listed(excluded, 'excluded case')}."
    if corrected := [answer for answer in evidence.graded if answer.corrected]:
        yield f"The evidence has a corrected gold for {cases_listed(corrected)}."


def _labels(answer: Answer) -> _Labels:
    return _Labels(answer.category, answer.expected)
