"""Give each word its part of speech, from left to right. Most of the work is spotting verbs."""

from collections.abc import Callable

from ledger_runners.composers.language.lexicon import (
    ACTS,
    COMPARATIVES,
    KINDS,
    LEADING_VERBS,
    MARKS,
    VERBS,
    WORDS,
    Act,
    Entry,
    Inflection,
    entry,
)
from ledger_runners.composers.language.tokens import END, NUMERALS, Pos, Token

_HELPERS = WORDS["modal"] | WORDS["be"] | WORDS["have"]
_USUAL = {
    word: pos
    for words, pos in (
        (COMPARATIVES, Pos.COMPARATIVE),
        (MARKS, Pos.ADVERB),
        (WORDS["preposition"], Pos.PREPOSITION),
        (WORDS["pronoun"], Pos.PRONOUN),
        (WORDS["possessive"], Pos.POSSESSIVE),
        (WORDS["determiner"], Pos.DETERMINER),
        (WORDS["quantifier"] | WORDS["vague"] | {"much"}, Pos.QUANTIFIER),
        (WORDS["joiner"] | {".", "?"}, Pos.JOINER),
        (_HELPERS, Pos.HELPER),
        (["how"], Pos.HOW),
        (["than", "as"], Pos.THAN),
        (["away"], Pos.PARTICLE),
        (["'s", "~"], Pos.SIGN),
    )
    for word in words
}
CLOSED = frozenset([*_USUAL, ""])
_OPENING = frozenset([Pos.DETERMINER, Pos.POSSESSIVE, Pos.PRONOUN, Pos.QUANTIFIER, Pos.NAME])
_INSIDE_NOUN = frozenset([Pos.DETERMINER, Pos.POSSESSIVE, Pos.ADJECTIVE, Pos.SIGN])
_LOOK_AHEAD = 6


class _Place:
    """A place in a sentence, and what the clause there has met so far."""

    def __init__(self, sentence: list[Token]) -> None:
        self.tokens = [*sentence, *[END] * (_LOOK_AHEAD + 2)]
        self.at = 0
        self.word = ""
        self.before = END  # the last token that is no adverb
        self.has_verb = False
        self.verb = ""  # the latest of the sentence
        self.helper = ""  # the "did" of "did Mia buy", until its verb comes
        self.is_asking = False
        self.is_counting = False  # in a noun phrase that must end in a plural
        self.is_comparing = False

    def ahead(self, distance: int = 1) -> Token:
        return self.tokens[self.at + distance]

    def opens_noun(self, distance: int = 1) -> bool:
        """Whether a number, a determiner or the like comes next, as after a verb."""
        token = self.ahead(distance)
        if token.pos is not Pos.WORD:
            return token.pos is not Pos.END
        return _USUAL.get(token.text) in _OPENING and token.text not in WORDS["subject pronoun"]

    def precedes_noun(self) -> bool:
        """Whether the next word could go on with the same noun phrase."""
        token = self.ahead()
        if token.pos is not Pos.WORD or token.text in CLOSED:
            return False
        is_adverbial = token.text in WORDS["particle"] or token.text in WORDS["ordinal"]
        is_nominal = entry(token.text).is_noun or entry(token.text).is_adjective
        return is_nominal and not is_adverbial and token.text not in WORDS["deictic"]

    def open_words(self) -> list[Entry]:
        """The words from here to the next function word or number."""
        words = []
        for token in self.tokens[self.at + 1 : self.at + _LOOK_AHEAD]:
            if token.pos is not Pos.WORD or token.text in CLOSED - _HELPERS:
                break
            words.append(entry(token.text))
        return words

    def has_verb_ahead(self) -> bool:
        """Whether a helper or a past tense follows, so that this word is not the clause's verb."""
        for token in self.tokens[self.at + 1 : self.at + _LOOK_AHEAD]:
            if token.text in WORDS["joiner"] or token.text in ("how", "that"):
                return False
            if token.text in _HELPERS or _is_past_verb(token.text):
                return True
        return False

    def pass_over(self, token: Token) -> None:
        """Take note of a token that has its tag."""
        if token.pos is Pos.VERB:
            self._meet_verb(token)
        elif token.pos is Pos.HELPER:
            self.helper = token.text
        elif token.pos in (Pos.JOINER, Pos.THAN, Pos.HOW):
            self._open_clause(token)
        elif token.text in WORDS["subject pronoun"] or token.text == "there":
            self.has_verb = self.is_asking and self.before.text in _HELPERS and self.has_verb
        if token.pos not in (Pos.NOUN, Pos.ADJECTIVE, Pos.NAME, Pos.COMPARATIVE, Pos.SIGN):
            self.is_counting = token.value > 1 or token.text in WORDS["vague"]
        if token.pos is not Pos.ADVERB:
            self.before = token

    def _meet_verb(self, token: Token) -> None:
        known = entry(token.text)
        is_bare = self.before.pos is Pos.INFINITIVE or known.inflection is Inflection.ING
        if not is_bare or (self.helper and self.before.pos is not Pos.INFINITIVE):
            self.has_verb, self.helper, self.verb = True, "", known.verb

    def _open_clause(self, token: Token) -> None:
        self.has_verb = False
        if token.text not in (",", "and"):
            self.helper = ""
        if token.text in ("how", "if", "when", "after", "before"):
            self.is_asking = token.text == "how"


def tag(sentence: list[Token]) -> list[Token]:
    """The sentence with a part of speech on every token."""
    place = _Place(sentence)
    tagged = []
    for at, token in enumerate(sentence):
        place.at, place.word = at, token.text
        if token.pos is Pos.WORD:
            token = Token(token.text, _SPECIAL.get(token.text, _usual)(place))
        tagged.append(token)
        place.pass_over(token)
    return tagged


def _is_past_verb(word: str) -> bool:
    return entry(word).is_listed_verb and entry(word).inflection is Inflection.PAST


def _usual(place: _Place) -> Pos:
    if pos := _USUAL.get(place.word):
        return pos
    known = entry(place.word)
    if place.word in WORDS["ordinal"] and place.ahead().text in WORDS["time"]:
        return Pos.ADJECTIVE
    if place.word in WORDS["time"] and not known.is_listed_verb:
        return Pos.NOUN
    if known.verb and _VERB_AFTER.get(place.before.pos, _never)(place, known):
        return Pos.VERB
    if place.word in WORDS["adjective"]:
        return Pos.ADJECTIVE
    if (
        known.is_noun
        or known.is_plural
        or (known.inflection is Inflection.ING and not place.precedes_noun())
    ):
        return Pos.NOUN
    is_adverb = known.is_adverb and not (known.is_adjective and place.precedes_noun())
    return Pos.ADVERB if is_adverb else Pos.ADJECTIVE


# Whether a word that can be a verb is one, by the part of speech before it.


def _never(place: _Place, known: Entry) -> bool:
    return False


def _after_helper(place: _Place, known: Entry) -> bool:
    return _is_helped(place.helper, place.word) and (known.is_listed_verb or not place.open_words())


def _after_person(place: _Place, known: Entry) -> bool:
    if place.is_counting:
        return _after_noun(place, known)  # "5 Pokemon cards"
    if place.word in WORDS["ordinal"]:
        return bool(place.helper)
    if not place.has_verb:
        return known.is_listed_verb or not place.has_verb_ahead() or not known.is_noun
    is_participle = known.inflection in (Inflection.PAST, Inflection.ING)
    return known.is_listed_verb and (is_participle or place.opens_noun())


def _after_noun(place: _Place, known: Entry) -> bool:
    if known.inflection in (Inflection.ING, Inflection.PAST):
        return _is_participle_after_noun(place, known)
    if place.has_verb or place.ahead().text in _HELPERS or place.ahead().text in ("of", "'s"):
        return False
    if place.helper:
        is_later = any(word.is_listed_verb and not word.is_plural for word in place.open_words())
        return _is_helped(place.helper, place.word) and not is_later
    return _agrees(place, known)


def _is_participle_after_noun(place: _Place, known: Entry) -> bool:
    if entry(place.before.text).is_plural:
        return True
    if known.inflection is Inflection.ING:
        is_verbal = place.opens_noun() or (known.is_listed_verb and not place.precedes_noun())
        return bool(place.helper) or is_verbal
    return not (place.precedes_noun() and (place.has_verb or place.is_counting))


def _agrees(place: _Place, known: Entry) -> bool:
    """Whether it is a present tense that fits the noun before it: "box holds", "boxes hold"."""
    is_plural = entry(place.before.text).is_plural
    if not known.is_noun:
        return True
    if known.inflection is Inflection.BASE and is_plural:
        return known.is_listed_verb or not place.has_verb_ahead()
    if place.is_counting and not is_plural:
        return False
    if known.inflection is Inflection.THIRD or place.word in VERBS["same in the past"]:
        is_likely = place.opens_noun() or (known.is_listed_verb and not place.verb)
        return is_likely and (not place.has_verb_ahead() or place.ahead().pos in NUMERALS)
    return known.is_listed_verb and place.ahead().pos in NUMERALS and not place.has_verb_ahead()


def _after_count(place: _Place, known: Entry) -> bool:
    """In "3 left" and "3 more came" the noun is left out; in "3 broken cups" it is to come."""
    if place.before.text in ("each", "every", "all", "both"):
        return _after_quantifier(place, known)
    if place.word in WORDS["adjective"] or known.inflection is Inflection.THIRD:
        return _is_subject_one(place) and known.is_listed_verb
    if place.precedes_noun():
        is_wanted = not (place.has_verb or place.verb or place.has_verb_ahead())
        return is_wanted and known.is_listed_verb and not place.open_words()[1:]
    if known.inflection is not Inflection.BASE:
        return True
    return _is_plural_verb(place, known)


def _is_subject_one(place: _Place) -> bool:
    return place.before.value == 1 and not place.has_verb


def _is_plural_verb(place: _Place, known: Entry) -> bool:
    is_free = not (place.has_verb or known.is_plural or place.ahead().text in ("of", *_HELPERS))
    return is_free and known.is_listed_verb and (place.is_counting or not known.is_noun)


def _after_quantifier(place: _Place, known: Entry) -> bool:
    """ "They each buy 3" and "each costs $2", as against "each pack"."""
    if known.inflection is Inflection.ING:
        return not place.precedes_noun() and known.is_listed_verb
    if place.has_verb or not known.is_listed_verb:
        return False
    if place.helper:
        return not place.open_words() and place.ahead().text != "of"
    return place.opens_noun() or known.inflection is Inflection.PAST


def _after_adjective(place: _Place, known: Entry) -> bool:
    """ "The second weighs 4" leaves its noun out."""
    if place.helper:
        return known.is_listed_verb and not known.is_noun
    is_finite = known.inflection in (Inflection.THIRD, Inflection.PAST)
    is_free = not (place.has_verb or place.is_counting)
    return is_free and is_finite and known.is_listed_verb and place.ahead().pos in NUMERALS


def _after_preposition(place: _Place, known: Entry) -> bool:
    is_topic = place.before.text in ("on", "of") and not place.opens_noun()
    return known.inflection is Inflection.ING and not is_topic


def _after_joiner(place: _Place, known: Entry) -> bool:
    if place.word in WORDS["adjective"] or place.word in WORDS["time"]:
        return False
    if known.inflection is Inflection.ING:
        return place.before.pos is not Pos.THAN and place.ahead().text not in _HELPERS
    if place.opens_noun() or place.ahead().text in WORDS["particle"]:
        return known.is_listed_verb or place.before.pos is not Pos.END
    if known.verb in LEADING_VERBS and place.ahead().text == "to":
        return True
    return known.inflection is Inflection.PAST or (known.is_listed_verb and not known.is_noun)


def _after_verb(place: _Place, known: Entry) -> bool:
    if known.inflection is Inflection.ING:
        return place.verb in VERBS["leads to a deed"] or not place.precedes_noun()
    is_led = place.verb in ("help", "get") and known.inflection is not Inflection.THIRD
    return is_led and known.is_listed_verb and not place.precedes_noun()


_VERB_AFTER: dict[Pos, Callable[[_Place, Entry], bool]] = {
    Pos.INFINITIVE: lambda place, known: True,
    Pos.HELPER: _after_helper,
    Pos.PRONOUN: _after_person,
    Pos.NAME: _after_person,
    Pos.NOUN: _after_noun,
    Pos.NUMBER: _after_count,
    Pos.FRACTION: _after_count,
    Pos.COMPARATIVE: _after_count,
    Pos.QUANTIFIER: _after_count,
    Pos.ADJECTIVE: _after_adjective,
    Pos.PREPOSITION: _after_preposition,
    Pos.PARTICLE: _after_preposition,
    Pos.JOINER: _after_joiner,
    Pos.THAN: _after_joiner,
    Pos.END: _after_joiner,
    Pos.VERB: _after_verb,
}


# Function words that have more than one part of speech.


def _is_helped(helper: str, word: str) -> bool:
    """Whether the word has the form that this helper calls for."""
    known = entry(word)
    if not known.verb or word in ("left", "remaining") or word in CLOSED - _HELPERS:
        return False
    if helper in WORDS["modal"]:
        return known.inflection is Inflection.BASE
    if known.inflection is Inflection.ING:
        return helper in WORDS["be"]
    return known.inflection is Inflection.PAST or word in VERBS["same in the past"]


def _helper(place: _Place) -> Pos:
    if place.word == "can" and _is_noun_can(place):
        return Pos.NOUN
    distance = 1
    while distance < _LOOK_AHEAD and _is_between_verbs(place.ahead(distance).text):
        distance += 1
    following = place.ahead(distance)
    if following.pos is Pos.WORD and _is_helped(place.word, following.text):
        return Pos.HELPER
    is_inverted = place.is_asking and not (
        place.has_verb or place.helper or place.before.text in WORDS["subject pronoun"]
    )
    if is_inverted and (place.word in WORDS["modal"] or _awaits_participle(place)):
        return Pos.HELPER
    return Pos.VERB


def _is_noun_can(place: _Place) -> bool:
    if place.before.pos in _INSIDE_NOUN or place.before.value == 1 or place.ahead().text == "of":
        return True
    return (
        place.before.text in ("each", "every", "per")
        and not entry(place.ahead().text).is_listed_verb
    )


def _is_between_verbs(word: str) -> bool:
    if word in ("left", "remaining", "there"):
        return False
    return word in MARKS or word in ("each", "all", "both") or word.endswith("ly")


def _awaits_participle(place: _Place) -> bool:
    """ "has Mia read" or "is she buying": a subject, then the verb that this word helps."""
    if not (place.opens_noun() or place.ahead().text in WORDS["subject pronoun"]):
        return False
    for distance in range(2, _LOOK_AHEAD):
        word = place.ahead(distance).text
        if _USUAL.get(word) in (Pos.PREPOSITION, Pos.JOINER) and word != "and":
            return False
        if _is_helped(place.word, word):
            return place.ahead(distance - 1).text not in WORDS["determiner"]
    return False


def _left(place: _Place) -> Pos:
    """The verb of "4 boys left", as against "4 boys are left" and "the left shoe"."""
    if place.before.pos in (Pos.DETERMINER, Pos.POSSESSIVE):
        return Pos.ADJECTIVE
    is_listed = place.verb in ("have", "be") and place.before.pos in (Pos.NOUN, Pos.NUMBER)
    if place.has_verb or place.helper or place.ahead().text in _HELPERS:
        return Pos.ADVERB
    return Pos.ADVERB if is_listed and not place.opens_noun() else Pos.VERB


def _to(place: _Place) -> Pos:
    word = place.ahead().text
    known = entry(word)
    if place.ahead().pos is not Pos.WORD or known.verb != word or word in WORDS["preposition"]:
        return Pos.PREPOSITION
    is_place = word in WORDS["destination"] and not place.opens_noun(2)
    is_verb = known.is_listed_verb or not known.is_noun or place.opens_noun(2)
    return Pos.INFINITIVE if is_verb and not is_place else Pos.PREPOSITION


def _particle(place: _Place) -> Pos:
    """The "off" of "3 got off" or "cut off 3", as against "off the bus"."""
    if place.word not in _USUAL:  # "home", "back" and "out"
        is_noun = place.before.pos in _INSIDE_NOUN or place.before.pos is Pos.PREPOSITION
        return Pos.NOUN if is_noun or place.ahead().text in ("run", "runs") else Pos.PARTICLE
    following = place.ahead()
    if following.text in CLOSED and not place.opens_noun():
        return Pos.PARTICLE
    return Pos.PARTICLE if _is_phrasal(place) else Pos.PREPOSITION


def _is_phrasal(place: _Place) -> bool:
    if place.before.pos is not Pos.VERB:
        return False
    verb = entry(place.before.text).verb
    if place.word in ("up", "down", "off"):
        return f"{verb}_{place.word}" in ACTS or place.word == "up"
    is_counted = place.ahead().pos in NUMERALS or place.ahead().text in ("some", "another")
    is_putting = ACTS.get(verb) in (Act.PUT, Act.TAKE) or f"{verb}_{place.word}" in ACTS
    return is_counted and is_putting and not place.is_asking and place.word in ("in", "on")


def _her(place: _Place) -> Pos:
    following = place.ahead()
    if following.pos in NUMERALS:
        is_company = entry(place.ahead(2).text).singular in KINDS["person"]
        is_object = place.before.pos is Pos.VERB and not is_company
    else:
        is_object = following.text in CLOSED - {"remaining", "total", "left", *COMPARATIVES}
    opens_clause = place.before.pos in (Pos.JOINER, Pos.END) and following.text == "only"
    return Pos.PRONOUN if is_object and not opens_clause else Pos.POSSESSIVE


def _that(place: _Place) -> Pos:
    following = place.ahead().text
    if following in WORDS["time"] or following in ("many", "much", "amount", "number"):
        return Pos.DETERMINER
    return Pos.JOINER if place.before.pos in (Pos.NOUN, Pos.VERB, Pos.PARTICLE) else Pos.DETERMINER


def _before_or_after(place: _Place) -> Pos:
    """A preposition in "after lunch", and a joiner in "after he ate" or "after eating"."""
    following = place.ahead().text
    if following in ("", ","):
        return Pos.ADVERB
    if following in WORDS["pronoun"] or entry(following).inflection is Inflection.ING:
        return Pos.JOINER
    for distance in range(2, _LOOK_AHEAD + 1):
        word = place.ahead(distance).text
        if word in ("", ",", "how", "there", "if") or word in WORDS["subject pronoun"]:
            break
        if _is_finite_word(word) and not _is_new_subject(place, distance - 1):
            return Pos.JOINER
    return Pos.PREPOSITION


def _is_finite_word(word: str) -> bool:
    return word in _HELPERS or (entry(word).is_listed_verb and entry(word).verb != word)


def _is_new_subject(place: _Place, distance: int) -> bool:
    """The Mia of "after lunch Mia ate 3"."""
    return (
        distance > 1 and place.ahead(distance).pos is Pos.NAME and place.ahead().pos is not Pos.NAME
    )


def _first_or_next(place: _Place) -> Pos:
    following = place.ahead()
    is_adverb = following.pos is Pos.NAME or following.text in {*WORDS["subject pronoun"], ","}
    is_adverb = is_adverb or (
        place.before.pos in (Pos.NAME, Pos.PRONOUN)
        and not place.has_verb
        and following.text not in WORDS["time"]
    )
    return Pos.ADVERB if is_adverb and place.before.pos not in _INSIDE_NOUN else Pos.ADJECTIVE


def _combined(place: _Place) -> Pos:
    return Pos.VERB if place.opens_noun() and not place.has_verb else Pos.ADVERB


def _like(place: _Place) -> Pos:
    is_verb = not place.has_verb and place.before.pos is not Pos.JOINER
    return Pos.VERB if is_verb else Pos.PREPOSITION


_SPECIAL: dict[str, Callable[[_Place], Pos]] = {
    **dict.fromkeys(_HELPERS, _helper),
    **dict.fromkeys(WORDS["particle"] - {"away"}, _particle),
    "left": _left,
    "to": _to,
    "her": _her,
    "that": _that,
    "before": _before_or_after,
    "after": _before_or_after,
    "first": _first_or_next,
    "next": _first_or_next,
    "like": _like,
    "combined": _combined,
}
