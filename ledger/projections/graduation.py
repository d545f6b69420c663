"""Proposals and their status.

Recording a case can only count against a category. So a proposal is first made at some other
event, which judges just the versions that it may have helped. The status of open proposals is
brought up to date once, when the batch ends. The rows are then the same wherever batches end.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ledger.domain.events import (
    BaselinePinned,
    PolicySet,
    ProposalDecided,
    QuestionCorrected,
    RunCompleted,
    RunRetracted,
    RunStarted,
)
from ledger.domain.evidence import TRIAL_ROLES, Answer, Evidence, questions_of
from ledger.domain.graduation import proposal_id, questions_to_watch, unmet
from ledger.domain.question_keys import loose_question_key
from ledger.projections import trials
from ledger.projections.base import Projector, Rows, Table
from ledger.projections.history import CaseStep, EventStep, History, Step
from ledger.projections.trials import ANSWERS, TRIALS, TrialRow

Status: TypeAlias = Literal["proposed", "withdrawn", "accepted", "rejected", "regressed", "revoked"]
Owner: TypeAlias = tuple[str, str]  # a composer and a version
OPEN: list[Status] = ["proposed", "withdrawn"]


class ProposalRow(NamedTuple):
    """The fields that end in `_at` are log positions.

    A regressed proposal is stored as accepted: its regressions are read from the answers.
    """

    key: str
    composer: str
    version: str
    category: str
    status: Status
    proposed_at: int
    unmet: str | None = None
    decided_at: int | None = None
    accepted_at: int | None = None


PROPOSALS = Table("ledger_proposal_rows", ProposalRow, [["composer", "version"]])


def fold(rows: Rows, steps: Sequence[Step], history: History) -> None:
    """Store the evidence in the steps, and make and withdraw proposals."""
    batch = _Batch(rows, history, steps)
    for step in steps:
        if isinstance(step, CaseStep):
            batch.add_case(step)
        else:
            batch.add_event(step)
    if steps:
        batch.update_open_proposals(steps[-1].position)


class _Batch:
    """What one call of the fold remembers. All of it only saves work."""

    def __init__(self, rows: Rows, history: History, steps: Sequence[Step]) -> None:
        self._rows, self._history = rows, history
        self._unstored: list[tuple[CaseStep, Answer]] = []
        self._changed: set[Owner] = set()
        self._baseline_solves: dict[str, list[Answer]] = {}
        self._probed: dict[str, set[Owner]] = {}
        self._pinned: dict[str, set[str]] = {}
        # For a version that has been judged, the questions whose correction could help it.
        self._watched: dict[Owner, set[str]] = {}
        # Versions that the event in hand has rid of a miss.
        self._relieved: set[Owner] = set()
        # Who has a direct answer to a question, and in which role.
        self._asked: dict[str, set[tuple[str, str, str]]] = defaultdict(set)
        events = [step.event for step in steps if isinstance(step, EventStep) and step.regraded]
        corrected = [
            loose_question_key(e.question) for e in events if isinstance(e, QuestionCorrected)
        ]
        if corrected:
            for answer in rows.find(ANSWERS, question=corrected, direct=True):
                self._note_asked(answer)

    def add_case(self, step: CaseStep) -> None:
        if answer := trials.answer_of(step):
            self._unstored.append((step, answer))
            self._changed.add((answer.composer, answer.version))
            if answer.direct:
                self._note_asked(answer)
            if answer.is_miss and step.sign < 0:
                self._relieved.add((answer.composer, answer.version))
            if answer.role == "heldout" and step.sign < 0:
                self._baseline_solves.pop(answer.composer, None)

    def add_event(self, step: EventStep) -> None:
        event, run, at = step.event, step.run, step.position
        relieved, self._relieved = self._relieved, set()
        if isinstance(event, QuestionCorrected):
            if step.regraded:
                self._after_correction(loose_question_key(event.question), at)
        elif isinstance(event, PolicySet):
            self._judge_afresh(self._owners_of_probes(None), at)
            self._changed |= _owners(self._rows.find(PROPOSALS, status=OPEN))
        elif isinstance(event, ProposalDecided):
            self._after_decision(event, at)
        elif run is None:  # such as a label that overrules a served answer's inherited gold
            self._judge_afresh(relieved, at)
        elif run.trust:
            return
        elif isinstance(event, RunCompleted) and run.role in TRIAL_ROLES:
            trial = TrialRow(run.run_id, run.composer, run.version, run.role, run.suite, at)
            self._rows.save(TRIALS, [trial])
            self._probed.pop(run.composer, None)
            self._judge_afresh([(run.composer, run.version)], at)
        elif isinstance(event, RunRetracted):
            self._after_retraction(run, at)
        elif isinstance(event, BaselinePinned) and run.role == "heldout":
            self._after_pin(run, at)

    def update_open_proposals(self, at: int) -> None:
        self._store()
        if not self._changed:
            return
        composers = sorted({composer for composer, _ in self._changed})
        versions = sorted({version for _, version in self._changed})
        by_owner = defaultdict(list)
        for row in self._rows.find(PROPOSALS, composer=composers, version=versions, status=OPEN):
            by_owner[row.composer, row.version].append(row)
        updated = []
        for owner in sorted(by_owner.keys() & self._changed):
            evidence = self._evidence(owner, at)
            for row in by_owner[owner]:
                failures = unmet(row.category, evidence)
                status: Status = "withdrawn" if failures else "proposed"
                updated.append(row._replace(status=status, unmet=failures))
        self._rows.save(PROPOSALS, updated)

    def _after_correction(self, question: str, at: int) -> None:
        owners = set()
        for composer, version, role in self._asked.get(question, ()):
            owners.add((composer, version))
            if role == "heldout" and version in self._pinned_versions(composer):
                owners |= self._all_versions(composer)  # they all have to keep its solves
        for owner in sorted(owners):
            if owner not in self._watched or question in self._watched[owner]:
                self._propose(owner, at)

    def _after_retraction(self, run: RunStarted, at: int) -> None:
        owners = {(run.composer, run.version)}
        for trial in self._rows.get(TRIALS, [run.run_id]).values():
            self._rows.drop(TRIALS, [trial.key])
            if trial.pinned:
                self._baseline_solves.pop(run.composer, None)
                owners |= self._all_versions(run.composer)
        self._judge_afresh(owners, at)

    def _after_pin(self, run: RunStarted, at: int) -> None:
        before = questions_of(self._to_keep(run.composer))
        pinned = self._rows.get(TRIALS, [run.run_id]).values()
        self._rows.save(TRIALS, [trial._replace(pinned=at) for trial in pinned])
        del self._baseline_solves[run.composer]
        self._pinned.pop(run.composer, None)
        after = questions_of(self._to_keep(run.composer))
        if before != after:
            owners = self._all_versions(run.composer)
            if before - after:  # only a lower bar can help
                self._judge_afresh(owners, at)

    def _after_decision(self, event: ProposalDecided, at: int) -> None:
        """A person's decision stands, even if today's rule would not have made the proposal."""
        names = (event.proposal_id, event.composer, event.version, event.category)
        known = self._rows.get(PROPOSALS, [event.proposal_id])
        row = known.get(event.proposal_id) or ProposalRow(*names, "proposed", at)
        decided = {row.key: row._replace(accepted_at=at) if event.decision == "accepted" else row}
        if event.decision == "revoked":
            decided |= {
                r.key: r for r in self._accepted(event.composer) if r.category == row.category
            }
        self._rows.save(
            PROPOSALS,
            [
                r._replace(status=event.decision, unmet=None, decided_at=at)
                for r in decided.values()
            ],
        )
        if event.decision == "revoked":
            self._judge_afresh(self._owners_of_probes(event.composer), at)

    def _judge_afresh(self, owners: Iterable[Owner], at: int) -> None:
        for owner in sorted(owners):
            self._changed.add(owner)
            self._propose(owner, at)

    def _propose(self, owner: Owner, at: int) -> None:
        """Make the proposals that the version has newly earned."""
        composer, version = owner
        self._watched[owner] = set()
        policy = self._history.policy(at)
        runs = self._rows.find(TRIALS, composer=composer, version=version)
        probe, heldout = (trials.latest_runs(runs, role, policy) for role in TRIAL_ROLES)
        if not probe or (policy.min_heldout and not heldout):
            return
        evidence = self._evidence(owner, at)
        known = self._rows.find(PROPOSALS, composer=composer, version=version)
        settled = {row.category for row in (*known, *self._accepted(composer))}
        # Excluded and degenerate ones too, since a correction can make confusers of them.
        categories = {a.category for a in evidence.answers if a.expected == "refuse" and a.category}
        earned = []
        for category in sorted(categories - settled):
            if unmet(category, evidence):
                self._watched[owner] |= questions_to_watch(category, evidence)
            else:
                key = proposal_id(composer, version, category)
                earned.append(ProposalRow(key, composer, version, category, "proposed", at))
        self._rows.save(PROPOSALS, earned)

    def _evidence(self, owner: Owner, at: int) -> Evidence:
        to_keep = self._to_keep(owner[0])
        return trials.evidence_of(self._rows, *owner, self._history.policy(at), to_keep)

    def _to_keep(self, composer: str) -> list[Answer]:
        self._store()
        if composer not in self._baseline_solves:
            self._baseline_solves[composer] = trials.baseline_solves(self._rows, composer)
        return self._baseline_solves[composer]

    def _all_versions(self, composer: str) -> set[Owner]:
        """Those that could be proposed or are, marked as changed."""
        if composer not in self._probed:
            proposed = _owners(self._rows.find(PROPOSALS, composer=composer, status=OPEN))
            self._probed[composer] = proposed | self._owners_of_probes(composer)
            self._changed |= self._probed[composer]
        return self._probed[composer]

    def _owners_of_probes(self, composer: str | None) -> set[Owner]:
        if composer is None:
            return _owners(self._rows.find(TRIALS, role="probe"))
        return _owners(self._rows.find(TRIALS, composer=composer, role="probe"))

    def _pinned_versions(self, composer: str) -> set[str]:
        if composer not in self._pinned:
            runs = self._rows.find(TRIALS, composer=composer, role="heldout")
            self._pinned[composer] = {run.version for run in runs if run.pinned}
        return self._pinned[composer]

    def _accepted(self, composer: str) -> list[ProposalRow]:
        return self._rows.find(PROPOSALS, composer=composer, status="accepted")

    def _note_asked(self, answer: Answer) -> None:
        self._asked[answer.question].add((answer.composer, answer.version, answer.role))

    def _store(self) -> None:
        if self._unstored:
            trials.store_answers(self._rows, self._unstored)
            self._unstored = []


def _owners(rows: Iterable[TrialRow | ProposalRow]) -> set[Owner]:
    return {(row.composer, row.version) for row in rows}


PROJECTOR = Projector("graduation", 4, (PROPOSALS, TRIALS, ANSWERS), fold)
