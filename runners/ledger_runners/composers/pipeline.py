"""The stages in a row, once for each way to read the problem."""

from itertools import product

from ledger import Attempt, InvalidInput, Pattern, Reading
from ledger_runners.composers.arithmetic.realizer import realize
from ledger_runners.composers.arithmetic.solver import solve
from ledger_runners.composers.arithmetic.verifier import find_fault
from ledger_runners.composers.constructions.modelling import model
from ledger_runners.composers.constructions.working import Construction
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.sentences import Sentence, sentences_of
from ledger_runners.composers.refusal import Refusal, Unsolvable
from ledger_runners.composers.review import risk
from ledger_runners.composers.review.guards import GUARDS
from ledger_runners.composers.review.reading import Solved, solved
from ledger_runners.composers.story.referents import Referents
from ledger_runners.composers.story.telling import tell

_ADDITIVE = frozenset(["add", "subtract"])
_LONGEST_CUE = 40


def accumulation(question: str) -> Attempt:
    """Counts, gains, losses and differences: addition and subtraction only."""
    return _certified(question, _attempt(question, "accumulation"))


def multiplicative(question: str) -> Attempt:
    """Rates, equal groups and multiples: multiplication and division only."""
    return _certified(question, _attempt(question, "multiplicative"))


def chain(question: str) -> Attempt:
    """Problems of two steps or more, in any mix of operations."""
    return _certified(question, _attempt(question, "chain"))


def reader(question: str) -> Attempt:
    """Every reading that a narrow composer would give. It refuses when they disagree."""
    return _certified(question, _attempt(question, None))


def uncertified(question: str) -> Attempt:
    """`reader` with its guards and without its certificate. The certificate is fitted to this."""
    return _attempt(question, None)


def _certified(question: str, attempt: Attempt) -> Attempt:
    """The attempt, or a refusal that names its doubts if the certificate does not allow it."""
    if attempt.answer is None or risk.certificate().allows(question, attempt):
        return attempt
    signals = attempt.signals or {}
    doubts = ", ".join(doubt for doubt in Doubt if doubt in signals) or "none but its wording"
    reason = f"the reading is too doubtful for the certificate (doubts: {doubts})"
    return Attempt(stage="parser", reason=reason, signals=signals)


def _attempt(question: str, scope: str | None) -> Attempt:
    try:
        reading = read(sentences_of(question))
    except Refusal as refusal:
        return Attempt(stage=refusal.stage, reason=str(refusal))
    if not _is_within(scope, reading):
        return Attempt(stage="parser", reason=f"the problem is outside the {scope} constructions")
    return _verified(reading)


def read(sentences: list[Sentence]) -> Solved:
    """Read once for each choice of antecedents. Raises `Refusal` if any fails, or they differ."""
    first = Referents()
    readings = [_read_one_way(sentences, first)]
    for picks in list(product(*map(range, first.options)))[1:]:
        referents = Referents(picks)
        readings.append(_read_one_way(sentences, referents))
        if referents.options != first.options:
            raise Refusal("the pronouns could mean too many things")
    if len({reading.solution.value for reading in readings}) > 1:
        raise Unsolvable("the readings disagree: a pronoun could mean more than one person")
    return readings[0]


def _read_one_way(sentences: list[Sentence], referents: Referents) -> Solved:
    problem, work = model(tell(sentences, referents))
    reading = solved(sentences, work, problem, solve(problem))
    for guard in GUARDS:
        if reason := guard(reading):
            raise Refusal(reason)
    return reading


def _op(op: str) -> str:
    return op if op in ("add", "subtract", "multiply") else "divide"


def _is_within(scope: str | None, reading: Solved) -> bool:
    ops = [step.term.op for step in reading.solution.steps]
    if scope == "accumulation":
        return _ADDITIVE.issuperset(ops)
    if scope == "multiplicative":
        return bool(ops) and _ADDITIVE.isdisjoint(ops)
    return scope is None or len(ops) > 1


def _verified(reading: Solved) -> Attempt:
    problem, solution, trace = reading.problem, reading.solution, reading.solution.trace
    if fault := find_fault(problem, trace, solution.unknowns, solution.value):
        return Attempt(failed=True, stage="verifier", reason=fault, trace=trace)
    try:
        prose = realize(problem, solution)
    except InvalidInput as error:
        return Attempt(failed=True, stage="realizer", reason=str(error), trace=trace)
    doubts = risk.doubts_of(reading)
    recorded = Reading(solution.value, _patterns(reading), _context(reading, doubts), problem.unit)
    signals = risk.signals_of(reading)
    return Attempt(
        solution.value, [recorded], problem.unit, trace=trace, prose=prose, signals=signals
    )


def _patterns(reading: Solved) -> list[Pattern]:
    terms = [step.term for step in reading.solution.steps]
    keys = [(t.cue, _op(t.op), "cross_unit" if t.is_cross_unit else "same_unit") for t in terms]
    keys = keys or [(reading.problem.cue, "add", "same_unit")]
    return [Pattern(cue[:_LONGEST_CUE], op, shape) for cue, op, shape in dict.fromkeys(keys)]


def _context(reading: Solved, doubts: set[Doubt]) -> str:
    """Both kinds of division are one construction here, so that they pool their evidence."""
    built = {
        Construction.GROUPS if one is Construction.SHARES else one
        for one in reading.work.constructions
    }
    names = sorted(built or [Construction.COMBINE]) if reading.steps else ["look-up"]
    return "+".join([*names, *sorted(doubts)])[:200]
