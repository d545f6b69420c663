"""Expression trees over the numbers of a problem, and the equations between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

Value: TypeAlias = int | Fraction  # whole numbers stay ints, which are many times faster


def exact(value: Value) -> Value:
    return value.numerator if value.denominator == 1 else value


@dataclass(slots=True, eq=False)
class Term:
    """A leaf (`given` in the text, a `constant`, or `unknown`), or an operation on two terms.

    The operations are add, subtract, multiply, divide, floor and ceiling (rounded divisions) and
    remainder. `cue` is the word that called for one, and `noun` what the result counts.
    """

    op: str
    left: "Term | None" = None
    right: "Term | None" = None
    value: Value = 0
    cue: str = ""
    noun: str = ""
    is_cross_unit: bool = False
    is_whole: bool = False  # counts things that cannot be split


def constant(value: Value, noun: str = "") -> Term:
    return Term("constant", value=value, noun=noun)


def unknown(noun: str = "") -> Term:
    """A quantity that only an equation can give."""
    return Term("unknown", noun=noun)


def add(left: Term, right: Term, cue: str) -> Term:
    return Term("add", left, right, 0, cue, left.noun or right.noun)


def subtract(left: Term, right: Term, cue: str) -> Term:
    return Term("subtract", left, right, 0, cue, left.noun or right.noun)


def scale(left: Term, right: Term, cue: str, op: str = "multiply") -> Term:
    """Multiply or divide by a plain number, keeping the unit."""
    return Term(op, left, right, 0, cue, left.noun)


def across(op: str, left: Term, right: Term, cue: str, noun: str) -> Term:
    """Multiply or divide quantities of different units."""
    return Term(op, left, right, 0, cue, noun, True)


def walk(roots: Iterable[Term], bound: dict[Term, Term] | None = None) -> Iterator[Term]:
    """Each term once, operands first, following `bound` unknowns. Depth is no obstacle."""
    seen: set[Term] = set()
    stack = [(root, False) for root in roots]
    while stack:
        term, is_ready = stack.pop()
        if is_ready:
            yield term
        elif term not in seen:
            seen.add(term)
            stack.append((term, True))
            if term.left and term.right:
                stack += ((term.right, False), (term.left, False))
            elif bound and term in bound:
                stack.append((bound[term], False))


@dataclass(slots=True)
class Problem:
    """What the parser hands on: the term asked for, and what is known about its unknowns."""

    goal: Term
    equations: list[tuple[Term, Term]]
    noun: str = ""
    unit: str | None = None
    cue: str = "has"
