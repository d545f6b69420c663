"""The composers on the bundled suites, and on the public data that they were developed with."""

import json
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
    [("confusers/v1", 128), ("dev", 50), ("public", 150), ("validation", 72), ("practice", 30)],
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


@pytest.mark.parametrize(("name", "least"), [("mawps", 650), ("svamp", 95), ("gsm8k", 70)])
def test_the_reader_keeps_its_record_on_the_develop_part(data_dir, name, least):
    tally = outcomes("reader", part_of(read_public(data_dir, name), name, "develop"))
    assert tally["wrong"] == 0
    assert tally["correct"] >= least
