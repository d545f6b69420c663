"""The composers on the bundled suites, and on the public data that they were developed with."""

import cProfile
import json
import pstats
from collections import Counter
from pathlib import Path

import pytest

from ledger.domain.numbers import canonical, equal
from ledger_runners.composers import BUILT_IN
from ops.reader_eval import part_of, read_public, read_suite

SUITES = Path(__file__).parents[2] / "evals" / "gsm8k_math"
PROBE = SUITES / "confusers" / "v1" / "cases.jsonl"


def outcomes(composer, problems):
    tally = Counter()
    for problem in problems:
        attempt = BUILT_IN[composer](problem.question)
        if attempt.answer is None:
            tally["wrong" if attempt.failed else "refused"] += 1
        else:
            is_right = problem.gold and equal(canonical(attempt.answer), problem.gold)
            tally["correct" if is_right else "wrong"] += 1
    return tally


@pytest.mark.parametrize(
    ("suite", "least"),
    [
        *[("confusers/v1", 128), ("dev", 50), ("public", 150), ("validation", 72)],
        *[("practice", 34), ("holdings", 40), ("confusers/v2", 73), ("validation/v2", 37)],
    ],
)
def test_the_reader_solves_the_bundled_suites(suite, least):
    tally = outcomes("reader", read_suite(SUITES / suite / "cases.jsonl"))
    assert tally["wrong"] == 0
    assert tally["correct"] >= least


@pytest.mark.parametrize("composer", ["accumulation", "multiplicative", "chain"])
def test_a_narrow_composer_solves_twins_and_is_never_wrong(composer):
    rows = map(json.loads, PROBE.read_text(encoding="utf-8").splitlines())
    twins = {row["case_id"] for row in rows if row["expected"] == "solve"}
    problems = read_suite(PROBE)
    assert outcomes(composer, problems)["wrong"] == 0
    assert outcomes(composer, [p for p in problems if p.id in twins])["correct"] >= 3


def test_the_probe_trips_surface():
    assert outcomes("surface", read_suite(PROBE))["wrong"] >= 32


@pytest.mark.parametrize(
    ("name", "part", "least", "most_wrong"),
    [
        *[("mawps", "develop", 779, 1), ("svamp", "develop", 106, 0), ("gsm8k", "develop", 282, 6)],
        *[("mawps", "measure", 429, 1), ("svamp", "measure", 22, 0), ("gsm8k", "measure", 160, 7)],
    ],
)
def test_the_reader_keeps_its_record(data_dir, name, part, least, most_wrong):
    tally = outcomes("reader", part_of(read_public(data_dir, name), name, part))
    assert tally["wrong"] <= most_wrong
    assert tally["correct"] >= least


def test_the_reader_keeps_its_speed(data_dir):
    """Calls are counted, since time is too noisy to test. 4,000 a problem is over 500 a second."""
    problems = read_public(data_dir, "mawps")[::10]
    outcomes("reader", problems)  # fills the dictionary's cache
    with cProfile.Profile() as profile:
        outcomes("reader", problems)
    assert pstats.Stats(profile).total_calls / len(problems) < 4000
