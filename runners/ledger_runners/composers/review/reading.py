"""A solved reading, with what it used and what it left aside."""

from dataclasses import dataclass

from ledger_runners.composers.arithmetic.solver import Solution
from ledger_runners.composers.arithmetic.terms import Problem, Term, walk
from ledger_runners.composers.constructions.working import DIVISIONS, Working
from ledger_runners.composers.language.lexicon import VERBS, WORDS, Act, singular, word_key
from ledger_runners.composers.language.sentences import Sentence
from ledger_runners.composers.language.tokens import Pos
from ledger_runners.composers.story.facts import LOSSES, Fact, Role, Slot, Standing, Story, Thing

_CONTENT = frozenset([Pos.NOUN, Pos.ADJECTIVE, Pos.VERB])
_PLAIN_ACTS = LOSSES | {Act.HAVE, Act.GAIN, Act.SCALE}
_PLAIN_VERBS = VERBS["adding"] | VERBS["removing"]


@dataclass(frozen=True, slots=True)
class Solved:
    """The output of every stage, and the story's facts by the part that they played."""

    sentences: list[Sentence]
    story: Story
    question: Fact
    work: Working
    problem: Problem
    solution: Solution
    steps: int
    is_divided: bool  # it makes equal groups
    used: list[Fact]
    skipped: list[Fact]
    contrasted: set[Fact]  # the skipped facts that were weighed against the question, and differ
    things: set[Thing]  # what the question and the used facts count, or are rates of
    stray: frozenset[str]  # the words after the setting that name no item, holder, verb or time


def solved(sentences: list[Sentence], work: Working, problem: Problem, found: Solution) -> Solved:
    """Sort the story's facts and words by the part that they played in the solution."""
    story, passed = work.story, set(walk(work.passed))
    echoes = {f.amount for f in work.facts if f.standing is Standing.ECHO and not f.stated}
    numbers = set(story.numbers) - echoes
    used = [fact for fact in story.facts if terms_of(fact) & found.givens]
    unused = (fact for fact in story.facts if not terms_of(fact) & found.givens)
    skipped = [fact for fact in unused if terms_of(fact) & numbers or fact.act is Act.SCALE]
    return Solved(
        *(sentences, story, story.question, work, problem, found),
        steps=len(found.steps),
        is_divided=bool(DIVISIONS & work.constructions),
        used=used,
        skipped=skipped,
        contrasted={fact for fact in skipped if fact.amount in passed},
        things={Thing(t.head) for f in (*used, story.question) for t in (f.item, f.per) if t},
        stray=_stray(sentences, story),
    )


def terms_of(fact: Fact) -> set[Term]:
    """The terms that a fact of the story brings."""
    others = [term for term in (fact.stated, fact.per_size) if term]
    return {fact.amount, *walk(others)} if others else {fact.amount}


def is_bare_holding(fact: Fact) -> bool:
    """ "Mia has 5", "Mia buys 3", "Tom gives 2 to Mia": nothing around the verb could turn it."""
    is_plain = fact.act in _PLAIN_ACTS or fact.verb in _PLAIN_VERBS
    is_named = [who.is_name for who in fact.who] == [True] and fact.role is Role.OBJECT
    is_bare = {tag.slot for tag in fact.tags} <= {Slot.TO} and fact.verb not in VERBS["harvesting"]
    return is_plain and is_named and is_bare


def _stray(sentences: list[Sentence], story: Story) -> frozenset[str]:
    placed = {"", "be", "have", "do", *WORDS["time"], *WORDS["working"]}
    for fact in (*story.facts, story.question):
        things = filter(None, (fact.item, fact.per, fact.to, fact.source, *fact.who))
        placed.update(thing.head for thing in things)
        placed.update(fact.verb.split("_"), fact.item.mods, fact.tagged(Slot.EXTENT), [fact.cue])
    placed.update(fact.item.head for fact in story.mentions if fact.verb in VERBS["buying"])
    told = (sentence for sentence in sentences if not sentence.is_setting)
    words = {token.text for one in told for token in one.tokens if token.pos in _CONTENT}
    return frozenset(singular(w) for w in words if placed.isdisjoint((w, singular(w), word_key(w))))
