"""Each event's key. It is unique in the log, which makes retries safe, and its prefix finds it.

A case recorded outside a run is keyed by its content, and a case in a run by its id. Users' text
enters a key only as a digest.
"""

import re

from ledger.domain.errors import InvalidInput
from ledger.domain.events import (
    BaselinePinned,
    CaseRecorded,
    Event,
    PolicySet,
    ProposalDecided,
    QuestionCorrected,
    RunCompleted,
    RunRetracted,
    RunStarted,
)
from ledger.domain.text import digest, question_key

CORRECTIONS = "correction/"
POLICIES = "policy/"
BASELINES = "baseline/"
DECISIONS = "decision/"
_SERIES = {
    QuestionCorrected: CORRECTIONS,
    PolicySet: POLICIES,
    BaselinePinned: BASELINES,
    ProposalDecided: DECISIONS,
}
_RUN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")


def check_run_id(run_id: str) -> str:
    if not isinstance(run_id, str) or not _RUN_ID.fullmatch(run_id):
        raise InvalidInput("a run id is 1 to 64 letters, digits, dots, dashes and underscores")
    return run_id


def started(run_id: str) -> str:
    return f"start/{run_id}"


def completed(run_id: str) -> str:
    return f"complete/{run_id}"


def retracted(run_id: str) -> str:
    return f"retract/{run_id}"


def cases_of(run_id: str) -> str:
    return f"run/{run_id}/"


def loose_cases_of(question: str) -> str:
    return f"case/{question}/"


def key_of(event: Event, data: str, position: int = 0) -> tuple[str, str | None]:
    """The key, and for a case in a run its question's digest, which that key leaves out.

    People's acts can be repeated on purpose, so they are keyed by the position that they take.
    """
    if isinstance(event, CaseRecorded):
        question = question_key(event.case.question)
        if event.run_id is None:
            return loose_cases_of(question) + digest(data), None
        return cases_of(event.run_id) + digest(event.case.id), question
    if isinstance(event, RunStarted):
        return started(event.run_id), None
    if isinstance(event, RunCompleted):
        return completed(event.run_id), None
    if isinstance(event, RunRetracted):
        return retracted(event.run_id), None
    return f"{_SERIES[type(event)]}{position:015}", None
