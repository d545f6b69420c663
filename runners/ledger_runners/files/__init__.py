"""Reading the files that people have, and writing the ones that they take away."""

from ledger_runners.files.options import FileOptions
from ledger_runners.files.suite import Suite, read_suite

__all__ = ["FileOptions", "Suite", "read_suite"]
