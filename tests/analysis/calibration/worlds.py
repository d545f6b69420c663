"""Simulated composers, whose answers are wrong with known odds."""

import random
from statistics import fmean

from ledger import Attempt, Case, Pattern, Reading
from ledger.domain.events import StoredAttempt, StoredCase, StoredReading
from ledger_runners.analysis.certifying import certify

RISK, CONFIDENCE = 0.1, 0.8
WORDS = [f"w{n}" for n in range(40)]


def sample(odds, count, rng):
    """`odds` maps a cue to its chance of being right. Every case has a template of its own."""
    cues = rng.choices(list(odds), k=count)
    return [attempted(f"t{n}", cue, rng.random() < odds[cue]) for n, cue in enumerate(cues)]


def attempted(template, cue, right, **fields):
    case = Case(f"{template} {cue}", 1 if right else 2, template=template, **fields)
    return case, Attempt(1, [Reading(1, [Pattern(cue, "add", "same_unit")])])


# A world draws one template: its chance of being wrong, its words, its attempt and its variants.


def just_over(rng):
    """No threshold meets the risk, and every one nearly does."""
    return 0.105, "", StoredAttempt("a", confidence=rng.random()), 1


def slope(rng):
    sure = rng.random()
    return 0.3 * (1 - sure), "", StoredAttempt("a", confidence=sure), 1


def ties(rng):
    sure = rng.choice([1, 1, 1, 2, 2, 3])
    return {1: 0.13, 2: 0.11, 3: 0.02}[sure], "", StoredAttempt("a", confidence=sure), 1


def overconfident(rng):
    sure = rng.random()
    return 0.25 if sure > 0.7 else 0.045, "", StoredAttempt("a", confidence=sure), 1


def clustered(rng):
    """The templates with many variants are the ones that go wrong, and they do so together."""
    odds, variants = (0.17, 8) if rng.random() < 0.15 else (0.02, 1)
    return odds, "", StoredAttempt("a", confidence=rng.random()), variants


def useless_features(rng):
    signals = {"noise": rng.random(), "group": rng.choice(WORDS)}
    attempt = StoredAttempt(rng.choice("ab"), confidence=rng.random(), signals=signals)
    return 0.105, " ".join(rng.sample(WORDS, 5)), attempt, 1


def misleading_features(rng):
    """A signal names each template, which predicts its own variants perfectly and nothing else."""
    return 0.12, "", StoredAttempt("a", signals={"name": str(rng.random())}), 3


def telling_word(rng):
    words = rng.sample(WORDS, 4)
    return 0.9 if {"w1", "w2"} & set(words) else 0.03, " ".join(words), StoredAttempt("a"), 1


def lucky_patterns(rng):
    """Among many patterns that are all alike, some look clean."""
    reading = StoredReading("a", ((str(rng.randrange(8)), "add", "same_unit"),))
    return 0.105, "", StoredAttempt("a", (reading,)), 1


def draw(world, templates, rng):
    """Each question's case and attempt, and its true chance of being wrong."""
    for _ in range(templates):
        odds, words, attempt, variants = world(rng)
        name, gold = str(rng.getrandbits(60)), "z" if rng.random() < odds else attempt.answer
        for variant in range(variants):
            question = f"{words} {name}{variant}"
            yield StoredCase("c", question, gold, template=name, kind="label"), attempt, odds


def simulate(world, templates, score, trials, risk=RISK, confidence=CONFIDENCE):
    """For each trial that gives a certificate, its true wrong rate and its true coverage."""
    rng = random.Random(world.__name__)
    population = list(draw(world, 1500, rng))
    goal = {"risk": risk, "confidence": confidence, "score": score}
    for _ in range(trials):
        pairs = [(case, attempt) for case, attempt, _ in draw(world, templates, rng)]
        if found := certify(pairs, composer="sim", version="1", **goal).certificate:
            allowed = [
                odds
                for case, attempt, odds in population
                if found.gate.weigh(case.question, attempt, "label").score >= found.threshold
            ]
            yield fmean(allowed or [0]), len(allowed) / len(population)
