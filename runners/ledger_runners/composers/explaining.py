"""What each stage of the reader makes of a text, as lines that a person can read."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger_runners.composers import pipeline
from ledger_runners.composers.arithmetic.solver import SIGNS, solve
from ledger_runners.composers.arithmetic.terms import Problem, Term, walk
from ledger_runners.composers.constructions.modelling import model
from ledger_runners.composers.language.frames import Frame, Mood
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import Phrase, Verb
from ledger_runners.composers.language.scanning import scan
from ledger_runners.composers.language.sentences import sentences_of
from ledger_runners.composers.language.tagging import tag
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.review import risk
from ledger_runners.composers.story.facts import Fact, Form, Reference, Standing, Story, Thing
from ledger_runners.composers.story.referents import Referents
from ledger_runners.composers.story.telling import statements_of, tell

_DEEPEST = 40  # operations written out in one expression


class Stage(NamedTuple):
    """A stage's name, and its output."""

    name: str
    lines: list[str]


def explain(text: str) -> list[Stage]:
    """The output of each stage, as far as the reader gets. A refusal is the last stage.

    Where a pronoun could mean several people, the stages show the first of them.
    """
    stages: list[Stage] = []
    try:
        stages.extend(_stages(text))
    except Refusal as refusal:
        stages.append(Stage("refused", [f"{refusal.stage}: {refusal}"]))
    return stages


def _stages(text: str) -> Iterator[Stage]:
    tagged = map(tag, scan(text))
    yield Stage("words", [" ".join(f"{t.text}/{t.pos}" for t in tokens) for tokens in tagged])
    sentences = sentences_of(text)
    yield Stage("clauses", [_frame(frame) for one in sentences for frame in one.frames])
    yield Stage("statements", list(map(_fact, statements_of(sentences, Referents()).facts)))
    story = tell(sentences, Referents())
    yield Stage("story", _story(story))
    problem, work = model(story)
    yield Stage("model", [*_problem(problem), f"by: {', '.join(sorted(work.constructions))}"])
    yield Stage("working", solve(problem).trace.splitlines())
    reading = pipeline.read(sentences)
    signals = risk.signals_of(reading)
    yield Stage("signals", [f"{name} = {value}" for name, value in signals.items()])
    permit = risk.certificate().allows(text, pipeline.uncertified(text))
    weights = [f"{weight:+.2f} {name}" for name, weight in permit.cues]
    yield Stage("certificate", [permit.reason, *weights])
    attempt = pipeline.reader(text)
    if attempt.answer is None:
        yield Stage("refused", [f"{attempt.stage}: {attempt.reason}"])
    else:
        yield Stage("answer", [attempt.prose or ""])


def _phrase(phrase: Phrase) -> str:
    if isinstance(phrase, Noun):
        return f"[{_noun(phrase)}]"
    return f"<{phrase.lemma}>" if isinstance(phrase, Verb) else phrase.text


def _noun(noun: Noun) -> str:
    owner = f"{_noun(noun.owner)}'s" if noun.owner else ""
    amount = f"how {noun.asked}" if noun.asked else noun.number.text if noun.number else ""
    parts = [noun.prep, noun.det, owner, noun.pronoun, amount, noun.compared, *noun.words]
    inner = (noun.size, *noun.listed, noun.of, *noun.aside)
    parts += ["rest" if noun.is_rest else "", noun.extent, *map(_phrase, filter(None, inner))]
    parts += ["than", *map(_phrase, noun.than)] if noun.than else []
    return " ".join(filter(None, parts))


def _frame(frame: Frame) -> str:
    how = [frame.tense, *{frame.mood} - {Mood.ACTUAL}, *(["passive"] if frame.is_passive else [])]
    parts = [frame.lead, *map(_phrase, [*frame.front, *frame.subjects]), *frame.adverbs]
    parts += [f"<{frame.verb}: {', '.join(how)}>", *map(_phrase, frame.rest)]
    return " ".join(filter(None, parts))


def _thing(thing: Thing | None) -> str:
    return "" if thing is None else " ".join([*sorted(thing.mods), thing.head or "_"])


def _reference(than: Reference | None) -> str:
    if than is None:
        return ""
    words = [word for tag in than.tags for word in sorted(tag.words)]
    return " ".join(filter(None, [*map(_thing, than.things), than.verb, *words]))


def _fact(fact: Fact) -> str:
    number = fact.stated or fact.amount
    amount = f"({fact.form})" if number.op == "unknown" else f"{number.value} {fact.compared}"
    counted = "" if fact.form is Form.NONE else f"{amount.strip()} {_thing(fact.item)}"
    fields = {
        "verb": f"{fact.verb}/{fact.act}",
        "who": ", ".join(map(_thing, fact.who)),
        "role": fact.role if counted else "",
        "per": _thing(fact.per),
        "than": _reference(fact.than),
        "standing": "" if fact.standing is Standing.OWN else fact.standing,
        "tags": ", ".join(f"{tag.slot} {' '.join(sorted(tag.words))}" for tag in fact.tags),
        "marks": ", ".join(sorted(fact.marks)),
    }
    shown = (f"{name}={value}" for name, value in fields.items() if value)
    return f"{counted or 'no count'}: {'; '.join(shown)}"


def _story(story: Story) -> list[str]:
    return [*map(_fact, story.facts), *map(_fact, story.unnumbered), _fact(story.question)]


def _problem(problem: Problem) -> list[str]:
    sides = [side for equation in problem.equations for side in equation]
    written: dict[Term, str] = {}
    unknowns = 0
    for term in walk([*reversed(sides), problem.goal][::-1]):
        if term.left and term.right:
            text = f"({written[term.left]} {SIGNS[term.op]} {written[term.right]})"
            written[term] = text if text.count("(") <= _DEEPEST else "(...)"
        elif term.op == "unknown":
            unknowns += 1
            written[term] = f"x{unknowns}"
        else:
            written[term] = str(term.value)
    equations = [f"{written[left]} = {written[right]}" for left, right in problem.equations]
    return [*equations, f"asked: {written[problem.goal]}"]
