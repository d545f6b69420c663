"""Simulated composers, whose patterns are right with known odds."""

from ledger import Attempt, Case, Pattern, Reading


def sample(odds, count, rng):
    """`odds` maps a cue to its chance of being right. Every case has a template of its own."""
    cues = rng.choices(list(odds), k=count)
    return [attempted(f"t{n}", cue, rng.random() < odds[cue]) for n, cue in enumerate(cues)]


def attempted(template, cue, right, **fields):
    case = Case(f"{template} {cue}", 1 if right else 2, template=template, **fields)
    return case, Attempt(1, [Reading(1, [Pattern(cue, "add", "same_unit")])])
