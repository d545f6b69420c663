"""Isolate the unknowns, then work the goal out step by step."""

from dataclasses import dataclass
from fractions import Fraction

from ledger_runners.composers.arithmetic.terms import (
    Problem,
    Term,
    Value,
    constant,
    exact,
    walk,
)
from ledger_runners.composers.refusal import Unsolvable

SIGNS = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "floor": "//",
    "ceiling": "/^",
    "remainder": "%",
}
_INVERSES = {"add": "subtract", "subtract": "add", "multiply": "divide", "divide": "multiply"}
_LARGEST_BITS = 600
_MOST_TANGLED = 12  # equations that substitution in order cannot settle; each costs a full walk


@dataclass(frozen=True, slots=True)
class Step:
    term: Term
    left: Value
    right: Value
    result: Value


@dataclass(frozen=True, slots=True)
class Solution:
    value: Value
    steps: list[Step]
    givens: set[Term]
    unknowns: dict[Term, Value]
    trace: str


def solve(problem: Problem) -> Solution:
    bound, checks = _isolate_all(problem.equations)
    values: dict[Term, Value] = {}
    names: dict[Term, str] = {}
    steps: list[Step] = []
    givens: set[Term] = set()
    lines: list[str] = []
    for term in walk([problem.goal], bound):
        if not _evaluate(term, bound, values):
            raise Unsolvable("the text does not determine the answer")
        if term.op == "unknown":
            names[term] = names[bound[term]]
            continue
        names[term] = f"v{len(lines) + 1}"
        if term.left and term.right:
            steps.append(Step(term, values[term.left], values[term.right], values[term]))
            working = f"{names[term.left]} {SIGNS[term.op]} {names[term.right]}"
        else:
            working = term.op
            givens.add(term)
        lines.append(f"{names[term]} = {working} = {values[term]}")
    for term in walk((side for check in checks for side in check), bound):
        if term not in values:
            _evaluate(term, bound, values)
    if any(values[a] != values[b] for a, b in checks if a in values and b in values):
        raise Unsolvable("the quantities contradict each other")
    lines.append(f"answer = {names[problem.goal]}")
    unknowns = {term: values[term] for term in bound if term in values}
    return Solution(values[problem.goal], steps, givens, unknowns, "\n".join(lines))


def _evaluate(term: Term, bound: dict[Term, Term], values: dict[Term, Value]) -> bool:
    if term.left and term.right:
        if term.left not in values or term.right not in values:
            return False
        value = _apply(term.op, values[term.left], values[term.right])
    elif term.op == "unknown":
        if bound.get(term) not in values:
            return False
        value = values[bound[term]]
    else:
        value = term.value
    if value < 0:
        raise Unsolvable("a quantity would be negative")
    if term.is_whole and value.denominator != 1:
        raise Unsolvable(f"the number of {term.noun or 'things'} would not be whole")
    if max(value.numerator, value.denominator).bit_length() > _LARGEST_BITS:
        raise Unsolvable("a quantity is too large")
    values[term] = value
    return True


def _apply(op: str, left: Value, right: Value) -> Value:
    if op == "add":
        return exact(left + right)
    if op == "subtract":
        return exact(left - right)
    if op == "multiply":
        return exact(left * right)
    if not right:
        raise Unsolvable("a division by zero")
    quotient, remainder = divmod(left, right)
    if op == "divide":
        return Fraction(left, right) if remainder else quotient
    if op == "remainder":
        return exact(remainder)
    return quotient + 1 if op == "ceiling" and remainder else quotient


def _isolate_all(
    equations: list[tuple[Term, Term]],
) -> tuple[dict[Term, Term], list[tuple[Term, Term]]]:
    """Bind one unknown for each equation. Those with none to bind come back as checks."""
    bound: dict[Term, Term] = {}
    settled: set[Term] = set()
    checks, tangled = [], []
    for left, right in equations:
        fresh = left.op == "unknown" and left not in bound
        if fresh and _is_settled(right, settled):
            bound[left] = right
            settled.add(left)
        else:
            tangled.append((left, right))
    if len(tangled) > _MOST_TANGLED:
        raise Unsolvable("too many unknowns depend on each other")
    while tangled:
        # Fewest unknowns first, so that the working reads as it would by hand.
        found = [[t for t in walk(pair, bound) if _is_free(t, bound)] for pair in tangled]
        at = min(range(len(tangled)), key=lambda n: len(found[n]))
        left, right = tangled.pop(at)
        if not any(_isolate(unknown, left, right, bound) for unknown in found[at]):
            checks.append((left, right))
    return bound, checks


def _is_free(term: Term, bound: dict[Term, Term]) -> bool:
    return term.op == "unknown" and term not in bound


def _is_settled(root: Term, settled: set[Term]) -> bool:
    stack, seen = [root], set()
    while stack:
        term = stack.pop()
        if term in settled or term in seen:
            continue
        if term.op == "unknown":
            return False
        seen.add(term)
        if term.left and term.right:
            stack += (term.left, term.right)
    settled |= seen
    return True


def _isolate(unknown: Term, left: Term, right: Term, bound: dict[Term, Term]) -> bool:
    """Undo the operations around the unknown, one at a time. Returns whether that could be done."""
    holding = {unknown}
    for term in walk((left, right), bound):
        if not holding.isdisjoint((term.left, term.right, bound.get(term))):
            holding.add(term)
    side, other = (left, right) if left in holding else (right, left)
    if other in holding:
        return False
    while side is not unknown:
        if side.left in holding and side.right in holding:
            return _collect(unknown, side, other, holding, bound)
        if side in bound:
            side = bound[side]
        elif side.op in _INVERSES:
            side, other = _undo(side, other, side.left in holding)
        else:
            return False
    bound[unknown] = other
    return True


def _undo(side: Term, other: Term, is_in_left: bool) -> tuple[Term, Term]:
    """Move one operand across the equation."""
    assert side.left and side.right
    inner, known = (side.left, side.right) if is_in_left else (side.right, side.left)
    is_inverted = is_in_left or side.op in ("add", "multiply")
    undone = Term(_INVERSES[side.op], other, known) if is_inverted else Term(side.op, known, other)
    undone.cue, undone.noun = side.cue, inner.noun
    undone.is_cross_unit, undone.is_whole = side.is_cross_unit, inner.is_whole
    return inner, undone


def _collect(
    unknown: Term, root: Term, other: Term, holding: set[Term], bound: dict[Term, Term]
) -> bool:
    """Solve for an unknown that occurs twice, as in x + 3x or x + (x + 4)."""
    multiples = {unknown: constant(1)}
    offsets: list[Term] = []
    for term in (t for t in walk([root], bound) if t in holding and t is not unknown):
        if not (term.left and term.right):
            multiples[term] = multiples[bound[term]]
        elif _is_linear(term, holding):
            left, right = (multiples.get(one, one) for one in (term.left, term.right))
            multiples[term] = Term(term.op, left, right, cue=term.cue)
        elif _is_offset(term, root, holding, bound):
            multiples[term] = multiples[term.left]
            offsets.append(term)
        else:
            return False
    for offset in offsets:
        other = Term(_INVERSES[offset.op], other, offset.right, cue=offset.cue, noun=unknown.noun)
    solved = Term("divide", other, multiples[root], cue=root.cue, noun=unknown.noun)
    bound[unknown], solved.is_whole = solved, bool(offsets)
    return True


def _is_linear(term: Term, holding: set[Term]) -> bool:
    if term.left in holding and term.right in holding:
        return term.op in ("add", "subtract")
    return term.op == "multiply" or (term.op == "divide" and term.left in holding)


def _is_offset(term: Term, root: Term, holding: set[Term], bound: dict[Term, Term]) -> bool:
    """Whether it is the x + 4 that is one side of the sum, so that its 4 counts just once."""
    is_side = root.op == "add" and term in (
        bound.get(one) for one in (root.left, root.right) if one
    )
    is_shifted = term.op in ("add", "subtract") and term.right not in holding
    return is_side and is_shifted and term.left is not None and term.left not in bound
