"""Feeds the audit with files and bindings, and writes what it finds."""
