"""A service's log: one JSON object on each line of stderr."""

import json
import logging
from datetime import UTC, datetime

from structlog.contextvars import get_contextvars

_NOT_FIELDS = frozenset({*vars(logging.makeLogRecord({})), "message", "color_message"})
_ENCODER = json.JSONEncoder(default=str, separators=(",", ":"))


def log_as_json(level: str) -> None:
    """For the whole process, so that uvicorn's lines and Python's warnings are JSON too."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("ledger").setLevel(level.upper())
    # It warns whenever a job outlasts its interval, which these jobs may.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)


class _Formatter(logging.Formatter):
    """Every request gets a line, and structlog's ProcessorFormatter copies each record first."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "timestamp": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage(),
            **get_contextvars(),
            **{name: value for name, value in vars(record).items() if name not in _NOT_FIELDS},
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return _ENCODER.encode(line)
