"""Phrases to clauses, each with one main verb."""

from dataclasses import dataclass, field

from ledger_runners.composers.language.lexicon import WORDS, Act, Inflection, act_of, entry
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import (
    Phrase,
    Verb,
    is_a,
    is_finite,
    is_quantity,
    is_word,
    nouns_in,
)
from ledger_runners.composers.language.tokens import Pos, Token
from ledger_runners.composers.refusal import Refusal

AND = Token("and", Pos.JOINER)
_LISTING = frozenset([",", "and", ":"])
_MOST_PHRASES = 400


@dataclass(slots=True, eq=False)
class Clause:
    """The phrases around one verb, and the joiners that lead into them."""

    joiners: list[str]
    phrases: list[Phrase] = field(default_factory=list)

    @property
    def lead(self) -> str:
        """The joiner that says how it bears on its neighbour: "if", "after", "who"."""
        return next((word for word in reversed(self.joiners) if word not in _LISTING), "")

    @property
    def has_verb(self) -> bool:
        """Whether it has a finite verb, or is like "after giving 3 away"."""
        first = self.phrases[0] if self.phrases else None
        if isinstance(first, Verb) and entry(first.text).inflection is Inflection.ING:
            is_result = (
                act_of(first.lemma) in (Act.LEAVE, Act.KEEP) and self.has_quantity
            )  # ", leaving 18"
            if is_result or self.lead in ("after", "before"):
                return True
        return any(map(is_finite, self.phrases))

    @property
    def has_quantity(self) -> bool:
        """Whether it gives or asks for a number."""
        return any(map(is_quantity, self.phrases))

    @property
    def is_question(self) -> bool:
        """Whether it holds a "how"."""
        return any(noun.asked for noun in nouns_in(self.phrases))


def clauses_of(phrases: list[Phrase]) -> list[Clause]:
    """Split a sentence's phrases. Raises `Refusal` where a number has no verb to go with."""
    if len(phrases) > _MOST_PHRASES:
        raise Refusal("a sentence runs on too long")
    stretches = _stretches(phrases)
    clauses: list[Clause] = []
    for stretch, following in zip(stretches, [*stretches[1:], None], strict=False):
        if stretch.has_verb:
            clauses.append(stretch)
        elif following and (not clauses or _leans_forward(stretch, following)):
            _prepend(stretch, following)
        elif stretch.is_question:
            clauses.append(_with_copula(stretch))
        elif clauses:
            _append(clauses, stretch)
        elif stretch.has_quantity:
            raise Refusal("a sentence with a number in it has no verb")
    return clauses


def _stretches(phrases: list[Phrase]) -> list[Clause]:
    """Cut at joiners, and wherever a question or a second verb shows a missing comma."""
    stretches = [Clause([])]
    for phrase in phrases:
        current = stretches[-1]
        if isinstance(phrase, Token) and phrase.pos is Pos.JOINER:
            if current.phrases:
                stretches.append(Clause([]))
            stretches[-1].joiners.append(phrase.text)
        elif _opens_question(phrase, current):
            stretches.append(Clause([","], [phrase]))
        elif isinstance(phrase, Verb) and phrase.is_finite and current.has_verb:
            _add_second_verb(stretches, phrase)
        else:
            current.phrases.append(phrase)
    return [stretch for stretch in stretches if stretch.phrases]


def _opens_question(phrase: Phrase, current: Clause) -> bool:
    is_asked = isinstance(phrase, Noun) and bool(phrase.asked)
    return is_asked and (current.has_verb or current.has_quantity)


def _add_second_verb(stretches: list[Clause], verb: Verb) -> None:
    phrases = stretches[-1].phrases
    at = len(phrases) - 1
    while at > 0 and is_a(phrases[at], Pos.ADVERB) and not is_word(phrases[at], "there", "then"):
        at -= 1
    subject = phrases[at]
    if _is_participle(verb, subject, phrases[at - 1]):
        phrases.append(Verb(verb.lemma, verb.text, False))
    elif is_word(subject, "there", "then") or (isinstance(subject, Noun) and not subject.prep):
        at -= is_word(phrases[at - 1], "then", "now")
        stretches.append(Clause([","], [*phrases[at:], verb]))
        del phrases[at:]
    else:
        raise Refusal(f"cannot find the subject of '{verb.text}'")


def _is_participle(verb: Verb, last: Phrase, before: Phrase) -> bool:
    """ "has 12 eggs packed in boxes", as against a second clause with no comma before it."""
    if (
        verb.helpers
        or verb.lemma in ("be", "have")
        or entry(verb.text).inflection is not Inflection.PAST
    ):
        return False
    if not isinstance(last, Noun):
        return not is_word(last, "there", "then")
    return not last.is_someone and (bool(last.prep) or not isinstance(before, Noun))


def _leans_forward(stretch: Clause, following: Clause) -> bool:
    """Whether words with no verb belong to the clause after them."""
    if following.lead or following.is_question:
        return not (stretch.has_quantity or following.lead or "and" in stretch.joiners)
    if stretch.is_question or stretch.lead in ("if", "when", "while"):
        return True
    return not stretch.has_quantity and _opens_clause(stretch, following)


def _opens_clause(stretch: Clause, following: Clause) -> bool:
    """The middle of "..., and on Friday, she sold 3" or "..., and Mia and Tom sold 3"."""
    first = stretch.phrases[0]
    if stretch.lead:
        return True
    if isinstance(first, Noun) and not (first.prep or first.is_time):
        return "," in stretch.joiners and "and" in following.joiners
    return following.joiners == [","]


def _prepend(stretch: Clause, following: Clause) -> None:
    is_listed = _are_listed(stretch.phrases[-1], following)
    following.phrases[:0] = [*stretch.phrases, AND] if is_listed else stretch.phrases
    if not following.lead:
        following.joiners = stretch.joiners


def _are_listed(last: Phrase, following: Clause) -> bool:
    first = following.phrases[0]
    if not isinstance(last, Noun) or not isinstance(first, Noun):
        return False
    is_opening = last.prep or first.prep or first.asked or last.is_time
    return "and" in following.joiners or not is_opening


def _with_copula(question: Clause) -> Clause:
    """ "Find the number of seats in each row" has become "how many seats in each row"."""
    at = next(n for n, p in enumerate(question.phrases) if isinstance(p, Noun) and p.asked)
    if any(isinstance(p, Verb) for noun in nouns_in(question.phrases) for p in noun.than):
        raise Refusal("cannot find the question's verb")
    question.phrases.insert(at + 1, Verb("be", "are", True))
    return question


def _append(clauses: list[Clause], stretch: Clause) -> None:
    """In "bought 2 hats that cost $5 and 3 caps", the caps go back to "bought"."""
    last = clauses[-1]
    objects = [noun for noun in nouns_in(stretch.phrases[:1]) if noun.number or noun.det == "a"]
    hosts = [clause for clause in clauses if clause.lead not in WORDS["relative"]]
    if objects and hosts and last is not hosts[-1] and hosts[-1].has_quantity:
        if any(noun.words == objects[0].words for noun in nouns_in(last.phrases)):
            raise Refusal("cannot tell which verb a listed number belongs to")
        verbs = [phrase for phrase in hosts[-1].phrases if isinstance(phrase, Verb)]
        clauses.append(Clause(["and"], [verbs[0], *stretch.phrases]))
    else:
        last.phrases += [AND, *stretch.phrases]
