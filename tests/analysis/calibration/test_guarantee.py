"""A certificate, or a chosen θ, may break its risk only as often as its confidence allows."""

import random
from collections import Counter
from statistics import fmean

import pytest
from scipy.stats import binom

from ledger.domain.events import Policy
from ledger.domain.recording import store_attempt, store_case
from ledger.domain.reliability import rate
from ledger_runners.analysis.calibration.curve import ThetaTable
from ledger_runners.analysis.certifying import checked_settings
from ledger_runners.analysis.evidence import families_of
from ops.bench import certificates
from tests.analysis.calibration import worlds
from tests.analysis.calibration.worlds import CONFIDENCE, RISK, simulate


def most_failures(trials, confidence=CONFIDENCE):
    """A method that fails exactly as often as it may stays within this 19 times in 20."""
    return binom.ppf(0.95, trials, 1 - confidence)


@pytest.mark.parametrize(
    ("world", "templates", "score", "trials"),
    [
        (worlds.just_over, 300, "confidence", 100),
        (worlds.just_over, 25, "confidence", 100),
        (worlds.slope, 300, "confidence", 50),
        (worlds.ties, 300, "confidence", 50),
        (worlds.overconfident, 300, "confidence", 50),
        (worlds.clustered, 200, "confidence", 50),
        (worlds.lucky_patterns, 300, "floor", 40),
        (worlds.useless_features, 200, "auto", 15),
        (worlds.misleading_features, 120, "learned", 15),
    ],
)
def test_the_risk_is_broken_no_more_often_than_allowed(world, templates, score, trials):
    broken = [wrong > RISK for wrong, _ in simulate(world, templates, score, trials)]
    assert sum(broken) <= most_failures(trials)


def test_trusting_the_observed_rate_would_break_it():
    rng, broken = random.Random(1), 0
    for _ in range(50):
        drawn = sorted(worlds.draw(worlds.just_over, 300, rng), key=lambda row: -row[1].confidence)
        wrongs = [case.gold != attempt.answer for case, attempt, _ in drawn]
        broken += any(fmean(wrongs[:size]) <= RISK for size in range(30, 301, 30))
    assert broken > 2 * most_failures(50)


@pytest.mark.parametrize(
    ("world", "score", "least"),
    [
        (worlds.slope, "auto", 0.45),
        (worlds.overconfident, "learned", 0.45),
        (worlds.telling_word, "auto", 0.7),
    ],
)
def test_the_guarantee_is_not_kept_by_refusing_everything(world, score, least):
    coverages = [coverage for _, coverage in simulate(world, 900, score, 4)]
    assert sum(coverages) / 4 > least


def test_real_classifiers_answer_more_than_behind_mapie(data_dir):
    pytest.importorskip("mapie")
    [row] = certificates.measure(1, certificates.CONTESTS[:1])
    theirs, ours, wrong = (float(row[column].rstrip("%")) for column in (3, 4, 7))
    assert ours > max(theirs, 67) and wrong < 6


def theta_trial(odds, rng):
    """The table of θ, and the true wrong rate at its best θ of a gate with all the evidence."""
    drawn = worlds.sample({str(cue): each for cue, each in enumerate(odds)}, 300, rng)
    families = families_of((store_case(case), store_attempt(attempt)) for case, attempt in drawn)
    table = ThetaTable(families, checked_settings(RISK, CONFIDENCE, "floor"))
    counts = Counter((int(a.readings[0].patterns[0].cue), case.gold) for case, a in drawn)
    trusted = [
        each
        for cue, each in enumerate(odds)
        if table.best and rate(counts[cue, 1], counts[cue, 2], Policy())[1] >= table.best.theta
    ]
    return table, 1 - fmean(trusted or [1])


@pytest.mark.parametrize("odds", [[0.89] * 4, [0.89] * 15])
def test_patterns_that_are_clean_by_luck_earn_no_theta_and_are_not_said_to_help(odds):
    rng = random.Random(5)
    trials = [theta_trial(odds, rng) for _ in range(20)]
    assert sum(wrong > RISK or table.helps for table, wrong in trials) <= (1 - CONFIDENCE) * 20


def test_a_theta_is_found_where_there_is_one():
    rng = random.Random(5)
    for table, wrong in (theta_trial([0.995, 0.995, 0.6], rng) for _ in range(10)):
        assert table.best.coverage > 0.55 and table.helps and wrong < RISK
