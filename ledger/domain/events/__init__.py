"""The stored form of every event. Events hold facts; verdicts are derived from them.

These classes are the database format. Importing a module here registers its events.
"""

from ledger.domain.events.base import EVENT_TYPES, Event, Logged, decode, encode
from ledger.domain.events.cases import (
    CaseRecorded,
    QuestionCorrected,
    StoredAttempt,
    StoredCase,
    StoredReading,
    Triple,
)
from ledger.domain.events.decisions import Decision, Policy, PolicySet, ProposalDecided
from ledger.domain.events.live import (
    AlarmAcknowledged,
    AnswerLabelled,
    AnswerServed,
    RiskWatched,
    TextErased,
)
from ledger.domain.events.runs import (
    MARGIN,
    BaselinePinned,
    By,
    Role,
    RunCompleted,
    RunRetracted,
    RunStarted,
    Trust,
    check_run_id,
)

__all__ = [
    "EVENT_TYPES",
    "MARGIN",
    "AlarmAcknowledged",
    "AnswerLabelled",
    "AnswerServed",
    "BaselinePinned",
    "By",
    "CaseRecorded",
    "Decision",
    "Event",
    "Logged",
    "Policy",
    "PolicySet",
    "ProposalDecided",
    "QuestionCorrected",
    "RiskWatched",
    "Role",
    "RunCompleted",
    "RunRetracted",
    "RunStarted",
    "StoredAttempt",
    "StoredCase",
    "StoredReading",
    "TextErased",
    "Triple",
    "Trust",
    "check_run_id",
    "decode",
    "encode",
]
