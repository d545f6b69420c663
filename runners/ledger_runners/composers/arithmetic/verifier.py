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
    values: dict[Term, Value] = {}
    stated = set()
    try:
        for term in walk([problem.goal, *(side for pair in problem.equations for side in pair)]):
            if term.left and term.right:
                if term.left in values and term.right in values:
                    values[term] = _BY_NAME[term.op](values[term.left], values[term.right])
            elif term.op != "unknown":
                values[term] = term.value
                stated.add(term.value)
            elif term in unknowns:
                values[term] = unknowns[term]
        fault = _replay(trace, stated, answer)
    except (ValueError, KeyError, ZeroDivisionError):
        return "the trace cannot be replayed"
    if fault:
        return fault
    if any(values[a] != values[b] for a, b in problem.equations if a in values and b in values):
        return "an unknown does not satisfy its equation"
    return None if values.get(problem.goal) == answer else "the answer is not what was asked for"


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
