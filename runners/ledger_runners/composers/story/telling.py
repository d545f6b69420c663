"""Frames to a story. `tell` lists the steps, each of which gives a new story."""

from ledger_runners.composers.arithmetic.terms import Term
from ledger_runners.composers.language.frames import Frame
from ledger_runners.composers.language.lexicon import singular, word_key
from ledger_runners.composers.language.sentences import Sentence
from ledger_runners.composers.language.tokens import NUMERALS, Token
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.asking import count_span, fill_question, part_kinds
from ledger_runners.composers.story.ellipsis import fill_items, set_mentions_aside
from ledger_runners.composers.story.facts import Fact, Form, Mark, Role, Story
from ledger_runners.composers.story.prices import read_prices
from ledger_runners.composers.story.rating import fill_rates
from ledger_runners.composers.story.referents import Referents
from ledger_runners.composers.story.senses import settle_senses
from ledger_runners.composers.story.splitting import read_splitting
from ledger_runners.composers.story.statements import Statements
from ledger_runners.composers.story.timeline import put_in_order

_MOMENTS = frozenset(["before", "after", "when", "once"])


def statements_of(sentences: list[Sentence], referents: Referents) -> Statements:
    """The facts of each clause, just as it tells them."""
    statements = Statements(referents)
    for sentence in sentences:
        if _supposes(sentence.frames):
            raise Refusal("cannot tell whether what follows 'if' has happened")
        statements.read(sentence.frames)
    return statements


def tell(sentences: list[Sentence], referents: Referents) -> Story:
    """The facts and the question of a text. Raises `Refusal` where they cannot be told."""
    statements = statements_of(sentences, referents)
    if len(statements.asked) != 1:
        raise Refusal("the problem must ask one 'how many' or 'how much' question")
    story = _sorted_out(statements.facts).but(
        numbers=_numbers(sentences, statements.quantities.givens),
        scene=_scene(sentences),
        group=referents.group,
    )
    story = fill_question(fill_items(read_splitting(story)), statements.asked[0])
    story = fill_rates(part_kinds(set_mentions_aside(count_span(story))))
    return put_in_order(read_prices(settle_senses(story)), statements.openers)


def _supposes(frames: list[Frame]) -> bool:
    """Whether an "if" has a statement for its consequence, and not the question."""
    if any(frame.is_question for frame in frames) or all(frame.lead != "if" for frame in frames):
        return False
    return any(not frame.lead and not frame.is_joined for frame in frames)


def _sorted_out(told: list[Fact]) -> Story:
    """Tell the question, and the moment that it asks about, from the facts."""
    asked = [fact for fact in told if fact.form is Form.ASKED]
    if len(asked) != 1:
        raise Refusal("cannot tell what the question asks for")
    question = asked[0]
    moment = _moment(told, question)
    facts: list[Fact] = []
    unnumbered: list[Fact] = []
    for fact in told:
        if fact.clause == question.clause and fact.form is Form.REST:
            question = question.marked(Mark.OF_REST)
        elif fact.clause == question.clause and fact.form is Form.NONE:
            continue
        elif fact.clause == question.clause and fact is not asked[0]:
            facts.append(fact.but(role=Role.ASIDE))
        elif fact is not asked[0] and not _only_names(moment, fact):
            (unnumbered if fact.form is Form.NONE else facts).append(fact)
    return Story(facts=facts, question=question, items=[], moment=moment, unnumbered=unnumbered)


def _moment(told: list[Fact], question: Fact) -> Fact | None:
    after = [fact for fact in told if fact.has(Mark.IN_QUESTION) and fact.clause > question.clause]
    moments = {fact.clause: fact for fact in after if fact.lead in _MOMENTS}
    if len(moments) > 1:
        raise Refusal("the question names two moments")
    conditions = [fact.clause for fact in after if fact.lead in ("if", "so")]
    for fact in after:
        is_condition = bool(conditions) and fact.clause >= conditions[0]
        if fact.form is Form.NONE and not (is_condition or fact.clause in moments):
            raise Refusal("the question has a second part")
    return next(iter(moments.values()), None)


def _only_names(moment: Fact | None, fact: Fact) -> bool:
    """The "any" of "before she gave any away" is no new change."""
    return (
        moment is not None
        and fact.clause == moment.clause
        and fact.form is not Form.NUMBER
        and not fact.stated
    )


def _numbers(sentences: list[Sentence], givens: dict[Token, Term]) -> list[Term]:
    for sentence in sentences:
        for token in sentence.tokens:
            if token.pos in NUMERALS and token not in givens:
                raise Refusal(f"cannot tell what '{token.text}' counts")
    return [term for term in givens.values() if term.op == "given"]


def _scene(sentences: list[Sentence]) -> frozenset[str]:
    """Every word outside the question, in each of the forms in which it may be compared."""
    words = set()
    for sentence in sentences:
        is_asking = False
        for token in sentence.tokens:
            is_asking = token.text == "how" or (is_asking and token.text != "if")
            if not is_asking:
                words.add(token.text)
    return frozenset(words).union(map(singular, words), map(word_key, words))
