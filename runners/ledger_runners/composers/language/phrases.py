"""Tagged tokens to a flat list of noun phrases, verbs and loose words."""

from dataclasses import dataclass, field
from typing import TypeAlias

from ledger_runners.composers.language.lexicon import WORDS, Inflection, entry
from ledger_runners.composers.language.nouns import Cursor, Noun, read_noun
from ledger_runners.composers.language.tokens import NUMERALS, Pos, Token
from ledger_runners.composers.refusal import Refusal

_LOOSE = frozenset([Pos.JOINER, Pos.ADVERB, Pos.PARTICLE, Pos.THAN])
_NOT_NOMINAL = _LOOSE | {Pos.END, Pos.VERB, Pos.HELPER, Pos.PREPOSITION, Pos.INFINITIVE}
_LONGEST_ASIDE = 12  # phrases


@dataclass(slots=True, eq=False)
class Verb:
    """A verb with its helpers. One that is not finite is "to buy", "buying" or "packed"."""

    lemma: str
    text: str
    is_finite: bool
    helpers: list[str] = field(default_factory=list)
    is_infinitive: bool = False


Phrase: TypeAlias = Noun | Verb | Token


def is_word(phrase: Phrase | None, *texts: str) -> bool:
    """Whether it is one of these loose words."""
    return isinstance(phrase, Token) and phrase.text in texts


def is_a(phrase: Phrase | None, pos: Pos) -> bool:
    """Whether it is a loose word with this part of speech."""
    return isinstance(phrase, Token) and phrase.pos is pos


def is_finite(phrase: Phrase | None) -> bool:
    """Whether it is a verb that can head a clause."""
    return isinstance(phrase, Verb) and phrase.is_finite


def is_quantity(phrase: Phrase | None) -> bool:
    """Whether it is a noun phrase that gives or asks for a number."""
    return isinstance(phrase, Noun) and phrase.is_quantity


def nouns_in(phrases: list[Phrase]) -> list[Noun]:
    """The noun phrases among these."""
    return [phrase for phrase in phrases if isinstance(phrase, Noun)]


def phrases_of(tokens: list[Token]) -> list[Phrase]:
    """Group a tagged sentence. Raises `Refusal` at a word that fits no phrase."""
    cursor = Cursor(tokens)
    phrases: list[Phrase] = []
    helpers: list[str] = []
    while cursor.word:
        word, start = cursor.word, cursor.at
        if cursor.pos is Pos.HELPER:
            helpers.append(word)
            phrases.append(cursor.take())
        elif cursor.pos in (Pos.VERB, Pos.INFINITIVE):
            phrases.append(_read_verb(cursor, helpers, phrases))
        else:
            phrases.append(_read_other(cursor))
        if cursor.at == start:
            raise Refusal(f"cannot place '{word}'")
    if helpers:
        raise Refusal(f"cannot find the verb that '{helpers[0]}' goes with")
    return _fold_asides(_fold_comparisons(_with_late_comparative(phrases)))


def _read_verb(cursor: Cursor, helpers: list[str], before: list[Phrase]) -> Verb:
    """Read a verb, which takes the waiting helpers. Only an inverted one stays in the list."""
    if cursor.pos is Pos.INFINITIVE:
        cursor.take()
        while cursor.token.pos is Pos.HELPER:
            cursor.take()
        text = cursor.take().text
        return Verb(entry(text).verb or text, text, False, is_infinitive=True)
    is_led = cursor.ahead(-1).pos is Pos.VERB and cursor.word not in WORDS["be"] | WORDS["have"]
    text = cursor.take().text
    finite = bool(helpers) or not (entry(text).inflection is Inflection.ING or is_led)
    verb = Verb(entry(text).verb or "do", text, finite, helpers[:])
    helpers.clear()
    at = len(before)
    while at and isinstance(before[at - 1], Token) and not is_a(before[at - 1], Pos.JOINER):
        at -= 1
    before[at:] = [phrase for phrase in before[at:] if not is_a(phrase, Pos.HELPER)]
    return verb


def _read_other(cursor: Cursor) -> Phrase:
    if cursor.pos is Pos.PREPOSITION:
        return _read_prepositional(cursor)
    if _floats(cursor):
        return Token("apiece" if cursor.take().text == "each" else "both", Pos.ADVERB)
    if cursor.pos in _LOOSE and not _opens_noun(cursor):
        return cursor.take()
    return read_noun(cursor)


def _opens_noun(cursor: Cursor) -> bool:
    return cursor.word == "remaining" and cursor.ahead().pos is Pos.NOUN


def _floats(cursor: Cursor) -> bool:
    """ "They each have 3" and "3 pens each", as against "each box" and "each has 3"."""
    if cursor.word not in ("each", "all", "both") or cursor.ahead().text == "of":
        return False
    before, after = cursor.ahead(-1), cursor.ahead()
    if before.pos in (Pos.JOINER, Pos.END, Pos.HELPER) and after.text != "with":
        return False
    return after.pos in _NOT_NOMINAL or after.pos is Pos.HOW


def _read_prepositional(cursor: Cursor) -> Phrase:
    prep = cursor.take().text
    while cursor.pos is Pos.PREPOSITION:
        prep = cursor.take().text
    if prep in WORDS["inexact"] and cursor.pos in NUMERALS and _is_inexact(cursor, prep):
        raise Refusal(f"'{prep} {cursor.word}' is no exact number")
    if cursor.pos in _NOT_NOMINAL and not _opens_noun(cursor):
        return Token(prep, Pos.PREPOSITION)
    return read_noun(cursor, prep)


def _is_inexact(cursor: Cursor, prep: str) -> bool:
    """ "has over 20", as against "20 figs between 4 boys" or "20 miles over 4 days"."""
    counted = cursor.ahead().text
    is_spread = prep == "between" or (prep == "over" and entry(counted).singular in WORDS["time"])
    follows_count = cursor.ahead(-2).pos in (Pos.NOUN, Pos.NUMBER, Pos.ADVERB)
    return not (is_spread and (follows_count or prep == "between")) or counted in ("and", "to")


def _with_late_comparative(phrases: list[Phrase]) -> list[Phrase]:
    """ "How many pens does Mia have more than Tom" asks "how many more pens"."""
    asked = None
    for at, phrase in enumerate(phrases[:-1]):
        if isinstance(phrase, Noun) and phrase.asked and not phrase.compared:
            asked = phrase
        elif (
            asked
            and isinstance(phrase, Noun)
            and phrase.compared
            and not phrase.words
            and not phrase.number
        ):
            asked.compared = phrase.compared
            return phrases[:at] + phrases[at + 1 :]
    return phrases


def _fold_comparisons(phrases: list[Phrase]) -> list[Phrase]:
    """Move what follows each "than" or "as" into the noun phrase that it completes."""
    folded: list[Phrase] = []
    at = 0
    while at < len(phrases):
        phrase = phrases[at]
        at += 1
        if not is_a(phrase, Pos.THAN):
            folded.append(phrase)
        elif compared := [n for n in nouns_in(folded[-10:]) if n.compared and not n.than]:
            end = _end_of_comparison(phrases, at, _has_verb(folded))
            for noun in _sharing_comparison(compared, folded):
                noun.than = phrases[at:end]
            at = end
        elif is_word(phrase, "than") or _is_bare_as(phrases[at : at + 1]):
            raise Refusal("cannot tell what 'than' or 'as' compares")
        else:
            folded.append(Token("as", Pos.JOINER))
    return folded


def _sharing_comparison(compared: list[Noun], before: list[Phrase]) -> list[Noun]:
    """In "9 more pens but 7 fewer inks than Tom", both are compared with Tom's."""
    pair = compared[-2:]
    is_listed = not any(map(is_finite, before[before.index(pair[0]) :]))
    return pair if is_listed and pair[0].head != pair[-1].head else pair[-1:]


def _is_bare_as(following: list[Phrase]) -> bool:
    return any(noun.det in ("some", "much") for noun in nouns_in(following))


def _end_of_comparison(phrases: list[Phrase], start: int, has_verb: bool) -> int:
    for at in range(start, len(phrases)):
        phrase = phrases[at]
        resumes = not has_verb and at > start and (is_finite(phrase) or is_a(phrase, Pos.HELPER))
        is_asked = isinstance(phrase, Noun) and bool(phrase.asked)
        if resumes or is_asked or (is_a(phrase, Pos.JOINER) and not _is_list(phrases[at : at + 3])):
            return at
    return len(phrases)


def _is_list(phrases: list[Phrase]) -> bool:
    """The "and Tom" of "than Mia and Tom", unless Tom goes on to do something."""
    joiner, *following = phrases
    if not is_word(joiner, "and") or not following or not isinstance(following[0], Noun):
        return False
    return not any(is_quantity(p) or is_finite(p) or is_a(p, Pos.JOINER) for p in following)


def _fold_asides(phrases: list[Phrase]) -> list[Phrase]:
    """Move each relative clause that has no number into the noun phrase that it describes."""
    folded: list[Phrase] = []
    at = 0
    while at < len(phrases):
        phrase = phrases[at]
        folded.append(phrase)
        at += 1
        if isinstance(phrase, Noun) and phrase.head and not phrase.asked:
            phrase.aside = _aside(phrases[at : at + _LONGEST_ASIDE], folded)
            at += len(phrase.aside)
    return folded


def _aside(following: list[Phrase], before: list[Phrase]) -> list[Phrase]:
    """The "that she bought" or "she bought" at the start of these phrases, if it is there."""
    if len(following) < 2:
        return []
    first = following[0]
    is_marked = is_word(first, *WORDS["relative"])
    if not is_marked and not (_is_plain_person(first) and is_finite(following[1])):
        return []
    aside = _one_clause(following)
    if any(noun.is_quantity or noun.is_rest or noun.det == "some" for noun in nouns_in(aside)):
        return []
    if not is_marked and not _is_relative_shape(aside):
        return []
    goes_on = any(
        is_finite(p) or _is_subject_pronoun(p) for p in following[len(aside) : len(aside) + 1]
    )
    return aside if is_marked or goes_on or _has_verb(before) else []


def _is_relative_shape(phrases: list[Phrase]) -> bool:
    """A relative clause lacks its object, and tells of nothing to come."""
    _, verb, *rest = phrases
    is_future = isinstance(verb, Verb) and "will" in verb.helpers
    return not is_future and all(noun.prep or noun.is_time for noun in nouns_in(rest[:1]))


def _is_plain_person(phrase: Phrase) -> bool:
    return isinstance(phrase, Noun) and phrase.is_someone and not phrase.prep


def _is_subject_pronoun(phrase: Phrase) -> bool:
    return isinstance(phrase, Noun) and phrase.pronoun in WORDS["subject pronoun"]


def _one_clause(phrases: list[Phrase]) -> list[Phrase]:
    has_verb = False
    for at, phrase in enumerate(phrases):
        is_asked = isinstance(phrase, Noun) and bool(phrase.asked)
        is_next = has_verb and (
            is_finite(phrase) or is_a(phrase, Pos.HELPER) or _is_subject_pronoun(phrase)
        )
        if is_asked or is_next or (at and is_a(phrase, Pos.JOINER)):
            return phrases[:at]
        has_verb = has_verb or is_finite(phrase)
    return phrases


def _has_verb(phrases: list[Phrase]) -> bool:
    for phrase in reversed(phrases):
        if is_a(phrase, Pos.JOINER) and not is_word(phrase, "and", ",", "but"):
            return False
        if is_finite(phrase):
            return True
        if isinstance(phrase, Noun) and phrase.asked:
            return False
    return False
