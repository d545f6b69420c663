"""The errors that callers are meant to catch. Each message is complete enough to show a user."""


class LedgerError(Exception):
    """The base of every error that this package raises on purpose."""


class InvalidInput(LedgerError, ValueError):
    """A value that the ledger will not take. Nothing was written."""


class NotFound(LedgerError, LookupError):
    """No run, case, baseline or proposal has that name."""


class Conflict(LedgerError):
    """The request contradicts what the log already holds. Nothing was written."""


class Unavailable(LedgerError):
    """The database cannot be reached, written or understood."""


class ReadOnly(Unavailable):
    """The database can be read, but this role or this copy of it cannot be written."""


class ProjectorHalted(Unavailable):
    """A projector met an event that it cannot read, so its figures are not current."""


class UnreadableEvent(ProjectorHalted):
    """The event at `position` is damaged, missing, or from a newer release."""

    def __init__(self, position: int, cause: str) -> None:
        super().__init__(f"the event at position {position} cannot be read: {cause}")
        self.position, self.cause = position, cause
