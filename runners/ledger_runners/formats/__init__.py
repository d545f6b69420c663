"""Reading the files that people have, and writing the ones that they take away."""

from ledger_runners.formats.options import FileOptions
from ledger_runners.formats.suite import Suite, read_suite

__all__ = ["FileOptions", "Suite", "read_suite"]
