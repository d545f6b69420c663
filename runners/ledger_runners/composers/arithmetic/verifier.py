"""Derive the answer again, twice, with none of the solver's code.

Once by replaying the trace from its text, and once from the parser's own terms, with the
solver's unknowns put back into the equations that they came from.
"""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction

from ledger_runners.composers.arithmetic.terms import Problem, Term, Value, walk

_OPERATIONS: list[tuple[str, str, Callable[[Value, Value], Value]]] = [
    ("add", "+", operator.add),
    ("subtract", "-", operator.sub),
    ("multiply", "*", operator.mul),
    ("divide", "/", Fraction),
    ("floor", "//", operator.floordiv),
    ("ceiling", "/^", lambda a, b: -(-a // b)),
    ("remainder", "%", operator.mod),
]
_BY_NAME = {name: function for name, _, function in _OPERATIONS}
_BY_SIGN = {sign: function for _, sign, function in _OPERATIONS}


def find_fault(
    problem: Problem, trace: str, unknowns: Mapping[Term, Value], answer: Value
) -> str | None:
    """What is wrong with a solution, or None if it holds."""
    try:
        values = _values(problem, unknowns)
        fault = _replay(trace, {v for term, v in values.items() if term.op == "given"}, answer)
    except (ValueError, KeyError, ZeroDivisionError):
        return "the trace cannot be replayed"
    if fault:
        return fault
    if any(values[a] != values[b] for a, b in problem.equations if {a, b} <= values.keys()):
        return "an unknown does not satisfy its equation"
    return None if values.get(problem.goal) == answer else "the answer is not what was asked for"


def _values(problem: Problem, unknowns: Mapping[Term, Value]) -> dict[Term, Value]:
    values = dict(unknowns)
    for term in walk([problem.goal, *(side for pair in problem.equations for side in pair)]):
        if term.op in ("given", "constant"):
            values[term] = term.value
        elif term.left and term.right and {term.left, term.right} <= values.keys():
            values[term] = _BY_NAME[term.op](values[term.left], values[term.right])
    return values


def _replay(trace: str, stated: set[Value], answer: Value) -> str | None:
    *lines, last = trace.splitlines()
    known: dict[str, Value] = {}
    for line in lines:
        name, working, text = line.split(" = ")
        known[name] = claimed = Fraction(text) if "/" in text else int(text)
        if working == "given":
            if claimed not in stated:
                return f"{text} is not in the problem"
        elif working != "constant":
            left, sign, right = working.split()
            if _BY_SIGN[sign](known[left], known[right]) != claimed:
                return f"the step '{line}' does not hold"
    return None if known[last.removeprefix("answer = ")] == answer else "the trace ends elsewhere"
