"""A worked solution in words."""

from ledger.inner import canonical
from ledger_runners.composers.arithmetic.solver import Solution
from ledger_runners.composers.arithmetic.terms import Problem

_WORKINGS = {
    "add": "add: {} + {} = {}",
    "subtract": "subtract: {} − {} = {}",
    "multiply": "multiply: {} × {} = {}",
    "divide": "divide: {} ÷ {} = {}",
    "floor": "divide and round down: {} ÷ {} gives {}",
    "ceiling": "divide and round up: {} ÷ {} gives {}",
    "remainder": "take the remainder: {} ÷ {} leaves {}",
}


def realize(problem: Problem, solution: Solution) -> str:
    sentences = []
    for step in solution.steps:
        numbers = map(canonical, (step.left, step.right, step.result))
        working = f"{_WORKINGS[step.term.op].format(*numbers)} {step.term.noun}".rstrip()
        sentences.append(f'For "{step.term.cue}", {working}.')
    answer = f"{canonical(solution.value)} {problem.noun}".rstrip()
    return " ".join([*(sentences or ["The problem states it."]), f"The answer is {answer}."])
