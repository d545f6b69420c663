"""Parser, solver, verifier and realizer in a row, once for each way to read the problem."""

from dataclasses import dataclass
from itertools import product

from ledger.domain.cases import Attempt, Pattern, Reading
from ledger.domain.errors import InvalidInput
from ledger_runners.composers.arithmetic.realizer import realize
from ledger_runners.composers.arithmetic.solver import Solution, solve
from ledger_runners.composers.arithmetic.terms import Problem
from ledger_runners.composers.arithmetic.verifier import find_fault
from ledger_runners.composers.constructions import caution, leftovers, relevance, skips
from ledger_runners.composers.constructions.selection import Unbound
from ledger_runners.composers.language.tokens import Token, sentences_of
from ledger_runners.composers.parser import parse
from ledger_runners.composers.refusal import Refusal, Unsolvable
from ledger_runners.composers.story.reading import story_of
from ledger_runners.composers.story.referents import Referents

_ADDITIVE = frozenset(["add", "subtract"])
_POOLED = {"equal-shares": "equal-groups"}  # one context gathers evidence twice as fast as two
_LONGEST_CUE = 40


@dataclass(frozen=True, slots=True)
class _Worked:
    problem: Problem
    solution: Solution

    @property
    def ops(self) -> list[str]:
        return [_op(step.term.op) for step in self.solution.steps]

    def reading(self) -> Reading:
        problem, terms = self.problem, [step.term for step in self.solution.steps]
        keys = [(t.cue, _op(t.op), "cross_unit" if t.is_cross_unit else "same_unit") for t in terms]
        keys = keys or [(problem.cue, "add", "same_unit")]
        patterns = [
            Pattern(cue[:_LONGEST_CUE], op, shape) for cue, op, shape in dict.fromkeys(keys)
        ]
        names = {_POOLED.get(name, name) for name in problem.constructions}
        built = sorted(names or ["combine"]) if terms else ["look-up"]
        context = "+".join([*built, *sorted(problem.doubts)])
        return Reading(self.solution.value, patterns, context[:200], problem.unit)


def _op(op: str) -> str:
    return op if op in ("add", "subtract", "multiply") else "divide"


def accumulation(question: str) -> Attempt:
    """Counts, gains, losses and differences: addition and subtraction only."""
    return _attempt(question, "accumulation")


def multiplicative(question: str) -> Attempt:
    """Rates, equal groups and multiples: multiplication and division only."""
    return _attempt(question, "multiplicative")


def chain(question: str) -> Attempt:
    """Problems of two steps or more, in any mix of operations."""
    return _attempt(question, "chain")


def reader(question: str) -> Attempt:
    """Every reading that a narrow composer would give. It refuses when they disagree."""
    return _attempt(question, None)


def _is_within(scope: str | None, ops: list[str]) -> bool:
    if scope == "accumulation":
        return _ADDITIVE.issuperset(ops)
    if scope == "multiplicative":
        return bool(ops) and _ADDITIVE.isdisjoint(ops)
    return scope is None or len(ops) > 1


def _attempt(question: str, scope: str | None) -> Attempt:
    try:
        worked = _read_every_way(sentences_of(question))
    except Refusal as refusal:
        return Attempt(stage=refusal.stage, reason=str(refusal))
    if len({one.solution.value for one in worked}) > 1:
        reason = "the readings disagree: a pronoun could mean more than one person"
        return Attempt(stage="solver", reason=reason)
    problem, solution = worked[0].problem, worked[0].solution
    if not _is_within(scope, worked[0].ops):
        return Attempt(stage="parser", reason=f"the problem is outside the {scope} constructions")
    trace = solution.trace
    if fault := find_fault(problem, trace, solution.unknowns, solution.value):
        return Attempt(failed=True, stage="verifier", reason=fault, trace=trace)
    try:
        prose = realize(problem, solution)
    except InvalidInput as error:
        return Attempt(failed=True, stage="realizer", reason=str(error), trace=trace)
    return Attempt(solution.value, [worked[0].reading()], problem.unit, trace=trace, prose=prose)


def _read_every_way(sentences: list[list[Token]]) -> list[_Worked]:
    """One reading for each choice of antecedents. If any of them refuses, so do all.

    The exception is a pronoun of the question itself, which cannot mean someone of whom the text
    gives no count.
    """
    first = Referents()
    worked: list[_Worked] = []
    choices: list[tuple[int, ...]] = [()]
    for picks in choices:
        referents = Referents(picks) if picks else first
        try:
            worked.append(_read(sentences, referents))
        except Unbound:
            if referents.is_in_question != [True]:
                raise
        if not picks:
            choices += list(product(*map(range, first.options)))[1:]
        elif referents.options != first.options:
            raise Refusal("the pronouns could mean too many things")
    if not worked:
        raise Refusal("nothing gives a count for anyone whom the question could mean")
    return worked


def _read(sentences: list[list[Token]], referents: Referents) -> _Worked:
    story = story_of(sentences, referents)
    told = {t: f for f in story.facts for t in (f.amount, f.stated, f.per_size) if t is not None}
    problem = parse(story)
    solution = solve(problem)
    if not solution.value and story.constructions - {"change"}:
        raise Unsolvable("an answer of nothing is more likely a misreading")
    is_ragged = (1000 if len(solution.steps) < 2 else 1) % solution.value.denominator
    if is_ragged and all(given.value.denominator == 1 for given in solution.givens):
        raise Unsolvable("whole numbers that give no round answer are more likely a misreading")
    skipped = relevance.check(story, told, solution.givens, len(solution.steps))
    used = [told[term] for term in story.numbers if term in solution.givens and term in told]
    leftovers.check(story, used)
    skips.check(story, used, skipped, len(solution.steps))
    skips.check_operands(story, problem.goal)
    caution.check(story, used, skipped, len(solution.steps))
    return _Worked(problem, solution)
