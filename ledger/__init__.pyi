from .certificate import Certificate as Certificate, Permit as Permit
from .domain.cases import Attempt as Attempt, Case as Case, Pattern as Pattern, Reading as Reading
from .domain.comparison import (
    Baseline as Baseline,
    CaseChange as CaseChange,
    CaseMark as CaseMark,
    Check as Check,
    GateResult as GateResult,
)
from .domain.errors import (
    Conflict as Conflict,
    InvalidInput as InvalidInput,
    LedgerError as LedgerError,
    NotFound as NotFound,
    ProjectorHalted as ProjectorHalted,
    Unavailable as Unavailable,
)
from .domain.events import (
    Policy as Policy,
    QuestionCorrected as QuestionCorrected,
    StoredAttempt as StoredAttempt,
    StoredCase as StoredCase,
    StoredReading as StoredReading,
    Trust as Trust,
)
from .domain.graduation import CaseRef as CaseRef, Condition as Condition
from .domain.movement import CueMove as CueMove
from .domain.recording import Receipt as Receipt
from .domain.reliability import Reliability as Reliability, Snapshot as Snapshot
from .domain.report import CaseOutcome as CaseOutcome, LaneReport as LaneReport
from .engine.verifying import Verification as Verification
from .facade import Ledger as Ledger, LedgerView as LedgerView
from .facade.comparing import Diff as Diff
from .facade.cues import (
    ComposerVersion as ComposerVersion,
    Explanation as Explanation,
    Mark as Mark,
)
from .facade.governing import Correction as Correction
from .facade.proposals import Proposal as Proposal, Readiness as Readiness
from .facade.records import Record as Record
from .facade.runs import Run as Run
from .facade.upkeep import (
    LogEntry as LogEntry,
    ProjectorStatus as ProjectorStatus,
    Status as Status,
)
from .store.chain import Head as Head
from .store.rebuilds import Rebuild as Rebuild
