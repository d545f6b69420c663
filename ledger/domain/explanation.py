"""A pattern's evidence case by case, and its standing as the trust gate's own code gives it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ledger.domain.events import Policy
from ledger.domain.features import pattern_name
from ledger.domain.grading import CONFUSER_MARK, DOWN, VETO, PatternKey
from ledger.domain.question_keys import numberless_key
from ledger.domain.reliability import Reliability, clean_templates_needed, rate
from ledger.domain.scores import describe, passes

_CONTEXTS_NAMED = 3


@dataclass(frozen=True, slots=True)
class Mark:
    """One recorded case's effect on a pattern, and the pattern's figures just after it.

    Attributes:
        position: Where the case is in the log. `Ledger.records` gives it.
        direction: Whether it counts for the pattern or against it.
        confuser: Whether the case was written as one to refuse.
        veto: Whether it vetoed the pattern.
        counted: False for a repeat of a template, which moved nothing.
        estimate: The pattern's estimate just after it.
        floor: The pattern's floor just after it.
        ceiling: The top of the pattern's interval just after it.
        template: What it shares with the other marks that count once between them.
    """

    position: int
    direction: Literal["up", "down"]
    confuser: bool
    veto: bool
    counted: bool
    estimate: float
    floor: float
    ceiling: float
    template: str = ""


@dataclass(frozen=True)
class Explanation:
    """A pattern's evidence, and what the trust gate makes of it.

    Attributes:
        reliability: Its counts and floor.
        theta: The θ that was asked about.
        needed: How many more clean templates would reach θ. None if none would, as with a veto.
        marks: The cases behind the counts, in log order.
        trusted: Whether the gate lets it through at θ. None if the gate does not go by this
            pattern, as for a cue whose readings name a context.
        standing: The same in words.
        warnings: Sentences on why the counts overstate the evidence.
    """

    reliability: Reliability
    theta: float
    needed: int | None
    marks: tuple[Mark, ...]
    trusted: bool | None = None
    standing: str = ""
    warnings: tuple[str, ...] = ()


def explanation_of(
    row: Reliability,
    entries: Iterable[tuple[int, str, int]],
    deciders: list[Reliability],
    theta: float,
    policy: Policy,
    questions_at: Callable[[list[int]], Iterable[str]],
) -> Explanation:
    """`entries` are the pattern's trail, and `deciders` what the gate goes by in its readings."""
    marks, needed = tuple(_marks(entries, policy)), _needed(row, theta, policy)
    warnings = tuple(_repeats(row, questions_at(_counted_ups(marks)), policy))
    if key_of(row) not in map(key_of, deciders):
        trusted, standing = None, _bypassed(row, deciders, theta)
    else:
        trusted, standing = passes(row, theta), _standing(row, theta, needed)
    return Explanation(row, theta, needed, marks, trusted, standing, warnings)


def key_of(row: Reliability) -> PatternKey:
    """The key under which the gate looks a row up."""
    return row.by, row.cue, row.op, row.unit_shape


def _marks(entries: Iterable[tuple[int, str, int]], policy: Policy) -> Iterator[Mark]:
    right: set[str] = set()
    wrong: set[str] = set()
    for position, template, mark in entries:
        is_down = bool(mark & DOWN)
        counted = template not in wrong and (is_down or template not in right)
        if is_down:
            right.discard(template)
            wrong.add(template)
        elif counted:
            right.add(template)
        yield Mark(
            position,
            "down" if is_down else "up",
            template.endswith(CONFUSER_MARK),
            bool(mark & VETO),
            counted,
            *rate(len(right), len(wrong), policy),
            template,
        )


def _counted_ups(marks: Sequence[Mark]) -> list[int]:
    """The position of one case for each correct template."""
    downs = {mark.template for mark in marks if mark.direction == "down"}
    return [mark.position for mark in marks if mark.counted and mark.template not in downs]


def _repeats(row: Reliability, questions: Iterable[str], policy: Policy) -> Iterator[str]:
    """The bounds also hold where `questions` are from only the start of the trail."""
    keys = list(map(numberless_key, questions))
    repeats = min(len(keys) - len(set(keys)), row.correct)
    _, floor, _ = rate(row.correct - repeats, row.wrong, policy)
    if round(floor, 3) < round(row.floor, 3):
        yield (
            f"At least {repeats:,} of its {row.correct:,} correct templates repeat the question of "
            "another, under another `template` name or with other numbers. Without them its floor "
            f"would be at most {floor:.3f}, and not {row.floor:.3f}."
        )


def _needed(row: Reliability, theta: float, policy: Policy) -> int | None:
    if passes(row, theta):
        return 0
    needed = clean_templates_needed(row.correct, row.wrong, theta, policy)
    return None if row.vetoed or needed is None else max(needed, 1)


def _standing(row: Reliability, theta: float, needed: int | None) -> str:
    if passes(row, theta):
        return f"It is trusted at θ = {theta:g}."
    if row.vetoed:
        return "A confuser vetoed it, and no number of clean templates lifts a veto."
    refusal = f"The gate refuses it at θ = {theta:g}: {describe(key_of(row), row)}."
    if needed is None:
        return f"{refusal} No number of clean templates reaches that θ."
    templates = "template" if needed == 1 else "templates"
    return f"{refusal} {needed:,} more clean {templates} would reach θ = {theta:g}."


def _bypassed(row: Reliability, deciders: list[Reliability], theta: float) -> str:
    if row.by == "context":
        return "The gate goes by cue here, so this context's floor does not decide."
    if not deciders:
        return "The gate goes by context here, and refuses its readings, which name none."
    rulings = [
        f"{'lets through' if passes(each, theta) else 'refuses'} {pattern_name(key_of(each))}"
        for each in deciders[:_CONTEXTS_NAMED]
    ]
    veto = "A confuser vetoed it. " if row.vetoed else ""
    return (
        f"{veto}Its readings name a context, and the gate goes by that and not by this cue. "
        f"At θ = {theta:g} it {', and '.join(rulings)}."
    )
