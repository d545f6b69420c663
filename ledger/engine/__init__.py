"""Catching up, rebuilding and verifying: where the folds meet the store."""
