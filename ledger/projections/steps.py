"""What a fold is handed: the log's events, with every case already graded."""

from typing import ClassVar, TypeAlias

from msgspec import Struct

from ledger.domain.events import CaseRecorded, Event, RunStarted
from ledger.domain.grading import PatternKey, credit, evidence_unit
from ledger.domain.report import Graded


class CaseStep(Struct, gc=False):  # a batch holds thousands, and none is in a cycle
    """Put a graded case in (`sign` 1) or take it out (-1), because of the event at `position`.

    A `served` answer comes as a case once it has a gold, which is `inherited` unless it is the
    answer's own label.
    """

    position: int
    sign: int
    recorded_at: int
    event: CaseRecorded
    run: RunStarted | None
    graded: Graded
    retracted: bool
    served: bool = False
    inherited: bool = False
    _credit: tuple[str, dict[PatternKey, int]] | None = None

    @property
    def ends_event(self) -> bool:
        """Whether it is the last step of its event, so that a checkpoint can follow it."""
        return self.position == self.recorded_at

    @property
    def counts(self) -> bool:
        """Whether it is evidence about the composer itself."""
        return not (self.retracted or self.graded.excluded or (self.run and self.run.trust))

    def credit(self) -> tuple[str, dict[PatternKey, int]]:
        """The unit of evidence that it belongs to, and its marks."""
        if self._credit is None:
            case, feeds = self.graded.case, not self.run or self.run.role != "heldout"
            marks = credit(case, self.graded.attempt) if feeds and self.counts else {}
            self._credit = (evidence_unit(case) if marks else "", marks)
        return self._credit


class EventStep(Struct):
    """Any other event. It follows the steps that it caused, whose composers are `regraded`."""

    position: int
    recorded_us: int
    event: Event
    run: RunStarted | None = None
    regraded: tuple[str, ...] = ()
    ends_event: ClassVar[bool] = True


Step: TypeAlias = CaseStep | EventStep
