"""The regression gate outside the ledger: baseline files, and reports for CI."""
