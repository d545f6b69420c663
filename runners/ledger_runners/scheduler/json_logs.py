"""A service's log: one JSON object on each line of stderr."""

import logging

import structlog
from structlog.typing import EventDict

_NOT_FIELDS = frozenset({*vars(logging.makeLogRecord({})), "message", "color_message"})


def log_as_json(level: str) -> None:
    """For the whole process, so that uvicorn's lines and Python's warnings are JSON too."""
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processors=[
                structlog.processors.TimeStamper("iso", utc=True),
                structlog.contextvars.merge_contextvars,
                _fields_of_record,
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                structlog.processors.format_exc_info,  # with no local variables, so no secrets
                structlog.processors.JSONRenderer(default=str),
            ]
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("ledger").setLevel(level.upper())
    # It warns whenever a job outlasts its interval, which these jobs may.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)


def _fields_of_record(logger: object, level: str, line: EventDict) -> EventDict:
    record = line["_record"]
    extras = {name: value for name, value in vars(record).items() if name not in _NOT_FIELDS}
    return {**line, "level": level, "logger": record.name, **extras}
