"""The library's logger: structlog onto the standard `ledger` logger, configuring neither."""

import logging

import structlog

_standard = logging.getLogger("ledger")
_standard.addHandler(logging.NullHandler())

log: structlog.stdlib.BoundLogger = structlog.wrap_logger(
    _standard,
    wrapper_class=structlog.stdlib.BoundLogger,
    processors=[
        structlog.stdlib.filter_by_level,
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.render_to_log_kwargs,
    ],
)
