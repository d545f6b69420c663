"""The chosen θ must meet the risk for the gate that is then used: the one with all the evidence."""

import random
from collections import Counter

import pytest

from ledger.domain.events import Policy, StoredAttempt, StoredCase, StoredReading
from ledger.domain.reliability import rate
from ledger_runners.analysis.calibration.curve import THETAS, Curve
from ledger_runners.analysis.calibration.replay import Replay, replay

RISK, CONFIDENCE, TEMPLATES, TRIALS = 0.1, 0.8, 300, 30
WORLDS = {
    "all just over the risk": [0.89] * 4,
    "a slope": [0.97, 0.94, 0.91, 0.88, 0.85, 0.8],
    "good and bad": [0.995, 0.995, 0.6],
}


def trial(odds, rng):
    """The replay, and the true wrong rate at each θ."""
    drawn = [(cue := rng.randrange(len(odds)), rng.random() < odds[cue]) for _ in range(TEMPLATES)]
    attempts = [
        (
            StoredCase(str(n), "q", "1" if right else "2", template=str(n)),
            StoredAttempt("1", (StoredReading("1", ((str(cue), "add", "same_unit"),)),)),
        )
        for n, (cue, right) in enumerate(drawn)
    ]
    counts, truth = Counter(drawn), {}
    floors = [rate(counts[cue, True], counts[cue, False], Policy())[1] for cue in range(len(odds))]
    for theta in THETAS:
        trusted = [each for each, floor in zip(odds, floors, strict=True) if floor >= theta]
        truth[theta] = 1 - sum(trusted) / len(trusted) if trusted else 0
    return replay(attempts, Policy(), None, 0.05), truth


@pytest.fixture(scope="module")
def trials():
    rng = random.Random(5)
    drawn = {name: [trial(odds, rng) for _ in range(TRIALS)] for name, odds in WORLDS.items()}
    return {
        name: [(Curve(found, RISK, CONFIDENCE), truth) for found, truth in some]
        for name, some in drawn.items()
    }


@pytest.mark.parametrize("world", WORLDS)
def test_the_risk_is_broken_no_more_often_than_the_confidence_allows(trials, world):
    broken = [truth[curve.best.theta] > RISK for curve, truth in trials[world] if curve.best]
    assert sum(broken) <= (1 - CONFIDENCE) * TRIALS


def test_trusting_the_observed_rate_would_break_it(trials):
    def naive(curve, truth):
        seem_fine = [p for p in curve.points if p.answered and p.wrong_rate <= RISK]
        return bool(seem_fine) and truth[seem_fine[0].theta] > RISK

    assert sum(naive(*each) for each in trials["all just over the risk"]) > 0.2 * TRIALS


def test_a_theta_is_found_where_there_is_one(trials):
    curves = [curve for curve, _ in trials["good and bad"]]
    assert all(curve.best and curve.best.coverage > 0.55 and curve.gate_helps for curve in curves)


def test_patterns_that_are_clean_by_luck_do_not_vouch_for_themselves():
    rng = random.Random(6)
    replays = [trial([0.89] * 15, rng)[0] for _ in range(TRIALS)]

    def false_claims(replays):
        curves = [Curve(found, RISK, CONFIDENCE) for found in replays]
        return sum(bool(curve.best or curve.gate_helps) for curve in curves)

    allowed = (1 - CONFIDENCE) * TRIALS
    assert false_claims(replays) <= allowed < false_claims(Replay(a, a) for a, _ in replays)


def test_a_gate_with_nothing_to_go_on_is_not_said_to_help(trials):
    helped = [curve.gate_helps for curve, _ in trials["all just over the risk"]]
    assert sum(helped) <= (1 - CONFIDENCE) * TRIALS
