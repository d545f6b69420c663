"""Skipping a test for want of a program, which CI must never do."""

import os

import pytest


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI must not skip its tests")
    pytest.skip(f"{what} is missing, so these tests DID NOT RUN")
