"""The library's logger: structlog onto the standard `ledger` logger, configuring neither."""

import logging

import structlog
from structlog.typing import EventDict

_standard = logging.getLogger("ledger")
_standard.addHandler(logging.NullHandler())
_RESERVED = {*vars(logging.makeLogRecord({})), "message", "asctime"} - {"exc_info"}


def _without_reserved(logger: object, level: str, event: EventDict) -> EventDict:
    """A host may have bound a key such as `name`, which a log record would refuse."""
    return {key: value for key, value in event.items() if key not in _RESERVED}


log: structlog.stdlib.BoundLogger = structlog.wrap_logger(
    _standard,
    wrapper_class=structlog.stdlib.BoundLogger,
    processors=[
        structlog.stdlib.filter_by_level,
        structlog.contextvars.merge_contextvars,
        _without_reserved,
        structlog.stdlib.render_to_log_kwargs,
    ],
)
