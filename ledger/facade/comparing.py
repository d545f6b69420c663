"""What changed from one run to another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledger.domain.comparison import (
    SIGNIFICANT,
    CaseChange,
    CaseMark,
    answered_alike,
    changes_between,
    marks_of,
    paired,
    paired_count,
    under_later_golds,
)
from ledger.domain.movement import CueMove, cues_moved
from ledger.domain.phrases import amendments, counted, listed
from ledger.facade.gating import Gating, gated_alike, results_of
from ledger.facade.runs import Run, find_run, run_of
from ledger.projections.runs import RUNS


@dataclass(frozen=True)
class Diff:
    """Two runs, case by case. Both are graded by the later run's golds.

    Attributes:
        changes: The cases whose results differ, new wrongs first.
        lost: Shared cases that were correct, and are not now.
        gained: Shared cases that are correct now, and were not.
        p_value: McNemar's exact test of `lost` against `gained`.
        cues: The cues whose counts differ.
        nondeterministic: The cases that two runs of one version answered differently.
        shared: How many cases both runs have.
        absent: How many only the earlier run has. They are not losses.
        added: How many only the later run has. They are not gains.
        edited_golds: The cases whose gold differs between the two runs' files.
        new_wrongs: Shared cases that are wrong now, and were not.
        mended_wrongs: Shared cases that were wrong, and are not now.
        wrongs_p_value: The same test of `new_wrongs` against `mended_wrongs`.
    """

    before: Run
    after: Run
    changes: tuple[CaseChange, ...]
    lost: int
    gained: int
    p_value: float
    cues: tuple[CueMove, ...]
    nondeterministic: tuple[str, ...]
    shared: int = 0
    absent: int = 0
    added: int = 0
    edited_golds: tuple[str, ...] = ()
    new_wrongs: int = 0
    mended_wrongs: int = 0
    wrongs_p_value: float = 1.0

    @property
    def summary(self) -> str:
        """What the figures say, and what qualifies them, in plain words."""
        return " ".join([*self._movements(), *self._qualifications()])

    def _movements(self) -> Iterator[str]:
        if not self.shared:
            yield "The runs share no case."
        elif not self.changes:
            yield "No case changed."
        else:
            yield (
                f"On {counted(self.shared, 'shared case')}, {self.gained:,} gained and "
                f"{self.lost:,} lost{_chance(self.gained + self.lost, self.p_value)}."
            )
        if moved := self.new_wrongs + self.mended_wrongs:
            yield (
                f"Of the wrongs, {self.new_wrongs:,} new and {self.mended_wrongs:,} mended"
                f"{_chance(moved, self.wrongs_p_value)}."
            )

    def _qualifications(self) -> Iterator[str]:
        if self.absent:
            yield f"Only the earlier run has {counted(self.absent, 'case')}, not counted as lost."
        if self.added:
            wrong = sum(c.before is None and c.after == "wrong" for c in self.changes)
            yield f"Only the later run has {counted(self.added, 'case')}, with {wrong:,} wrong."
        if self.edited_golds:
            yield (
                f"The file's gold was edited for {listed(self.edited_golds, 'case')}, so the "
                "earlier answers are compared under the later golds."
            )
        for name, run in (("earlier", self.before), ("later", self.after)):
            if run.corrections:
                yield f"The {name} run includes {amendments(run.corrections, run.excluded)}."
        if not gated_alike(self.before, self.after):
            yield "The runs are not gated alike, so a change may be the gate's doing."


class Comparisons(Gating):
    def diff(self, before: str, after: str) -> Diff:
        """Compare two runs, joining their cases on the question.

        Args:
            before: The earlier run's id or name.
            after: The later run's.

        Raises:
            NotFound: If either run is unknown.
        """
        with self._engine.reading("runs") as view:
            first, second = find_run(view, before), find_run(view, after)
            as_recorded, new = results_of(view, first), results_of(view, second)
        old, edited = under_later_golds(as_recorded, new)
        old_marks, new_marks = marks_of(old), marks_of(new)
        changes = changes_between(old_marks, new_marks)
        correct, wrong = paired_count(changes, "correct"), paired_count(changes, "wrong")
        added = sum(change.movement == "added" for change in changes)
        return Diff(
            before=first,
            after=second,
            changes=tuple(changes),
            lost=correct.left,
            gained=correct.came,
            p_value=correct.p_value,
            cues=tuple(cues_moved(old, new)),
            nondeterministic=disagreements(first, second, old_marks, new_marks),
            shared=len(new_marks) - added,
            absent=sum(change.movement == "absent" for change in changes),
            added=added,
            edited_golds=tuple(edited),
            new_wrongs=wrong.came,
            mended_wrongs=wrong.left,
            wrongs_p_value=wrong.p_value,
        )

    def run_before(self, run: str) -> Run | None:
        """The run to compare it with, or None if there is none.

        That is the latest earlier one of its composer and suite that is complete, unretracted,
        and gated as it is.

        Args:
            run: Its id, or any other name that `Ledger.run` takes.

        Raises:
            NotFound: If the run is unknown.
        """
        with self._engine.reading("runs") as view:
            found = find_run(view, run)
            rows = view.rows("runs").find(
                RUNS, order="-position", composer=found.composer, suite=found.suite, retracted=False
            )
        earlier = (run_of(row) for row in rows if row.completed and row.position < found.position)
        return next((other for other in earlier if gated_alike(other, found)), None)


def disagreements(
    first: Run, second: Run, old: Sequence[CaseMark], new: Sequence[CaseMark]
) -> tuple[str, ...]:
    """The cases that the runs answered differently, if they should have answered alike."""
    makers = {(run.composer, run.version, run.trust) for run in (first, second)}
    if len(makers) > 1:
        return ()
    return tuple(
        after.case_id
        for before, after in paired(old, new)
        if before and after and not answered_alike(before, after)
    )


def _chance(moved: int, p_value: float) -> str:
    if not moved:
        return ""
    verdict = "unlikely to be chance" if p_value < SIGNIFICANT else "which chance could explain"
    return f", {verdict} (exact McNemar p = {p_value:.3g})"
