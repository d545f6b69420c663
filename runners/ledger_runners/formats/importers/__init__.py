"""Turning what other harnesses ran into runs, regraded by the ledger's rules."""
