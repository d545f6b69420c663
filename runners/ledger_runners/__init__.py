"""Everything that drives the ledger: lanes, composers, files, the CLI and the service."""
