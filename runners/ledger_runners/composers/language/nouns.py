"""Noun phrases: "3 more red apples", "each of Mia's boxes", "how much farther"."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ledger_runners.composers.language.lexicon import (
    COMPARATIVES,
    DIMENSIONS,
    EXTENTS,
    FIRST_NAMES,
    KINDS,
    MARKS,
    WORDS,
    is_plural,
    singular,
)
from ledger_runners.composers.language.tokens import END, NUMERALS, Pos, Token
from ledger_runners.composers.refusal import Refusal

if TYPE_CHECKING:
    from ledger_runners.composers.language.phrases import Phrase

_MOST_NESTED = 6
_NOMINAL = frozenset([Pos.NOUN, Pos.ADJECTIVE, Pos.NAME])
_DETERMINERS = {"an": "a", "every": "each", **dict.fromkeys(WORDS["vague"], "some")}
_DETERMINERS |= dict.fromkeys(["this", "that", "these", "those"], "the")


class Cursor:
    """A place in a tagged sentence."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = [*tokens, END, END, END, END]
        self.at = -1
        self.token, self.word, self.pos = END, "", Pos.END
        self._move()

    def _move(self) -> None:
        self.at += 1
        self.token = self.tokens[self.at]
        self.word, self.pos = self.token.text, self.token.pos

    def take(self) -> Token:
        """Move past this token, and return it."""
        taken = self.token
        if taken is not END:
            self._move()
        return taken

    def accept(self, word: str) -> bool:
        """Move past this token if it is that word."""
        return self.word == word and self.take() is not END

    def ahead(self, distance: int = 1) -> Token:
        """A token further on, or before."""
        return self.tokens[self.at + distance]


@dataclass(slots=True, eq=False)
class Noun:
    """A noun phrase, with the preposition before it."""

    prep: str = ""
    det: str = ""  # a, the, another, each, all, allbut, both or some
    number: Token | None = None
    asked: str = ""  # what follows "how": many, much, long, ...
    compared: str = ""  # a comparative, or "times" for "3 times as many"
    words: list[str] = field(default_factory=list)
    is_name: bool = False
    title: str = ""  # the "brother" of "her brother Tom"
    pronoun: str = ""
    owner: "Noun | None" = None
    of: "Noun | None" = None
    size: "Noun | None" = None  # the "8 dollar" of "8 dollar games"
    listed: "list[Noun]" = field(default_factory=list)  # the pears of "how many figs and pears"
    extent: str = ""  # the "long" of "3 feet long"
    is_added: bool = False  # "3 more", "another 3", "3 extra"
    is_total: bool = False
    is_rest: bool = False
    than: "list[Phrase]" = field(default_factory=list)
    aside: "list[Phrase]" = field(default_factory=list)  # a relative clause with no number

    @property
    def is_quantity(self) -> bool:
        """Whether it gives or asks for a number."""
        return bool(self.number or self.asked or self.size or (self.of and self.of.is_quantity))

    @property
    def head(self) -> str:
        """Its last word, in the singular."""
        return singular(self.words[-1]) if self.words and not self.is_name else ""

    @property
    def is_plural(self) -> bool:
        """Whether its last word is a plural."""
        return bool(self.words) and not self.is_name and is_plural(self.words[-1])

    @property
    def is_time(self) -> bool:
        """Whether it names a time: "on Monday", "last week"."""
        return self.head in WORDS["time"]

    @property
    def is_someone(self) -> bool:
        """Whether it is a name or a pronoun."""
        return self.is_name or bool(self.pronoun)


def read_noun(cursor: Cursor, prep: str = "", depth: int = 0) -> Noun:
    """Read the noun phrase that starts here. Raises `Refusal` if no construction reads it."""
    if depth > _MOST_NESTED:
        raise Refusal("a noun phrase is nested too deeply")
    if cursor.pos is Pos.PRONOUN:
        return Noun(prep, pronoun=cursor.take().text)
    noun = Noun()
    _read_determiner(cursor, noun)
    _read_body(cursor, noun)
    while cursor.accept("'s"):
        if noun.number:
            raise Refusal("no construction reads a counted owner")
        noun = Noun(owner=noun)
        _read_body(cursor, noun)
    _read_apposition(cursor, noun)
    _read_degree(cursor, noun)
    if cursor.ahead() is not END and cursor.accept("of"):
        noun.of = read_noun(cursor, "", depth + 1)
    _read_listed(cursor, noun)
    noun.prep = prep
    return noun


def _read_determiner(cursor: Cursor, noun: Noun) -> None:
    if cursor.accept("how"):
        noun.asked = cursor.take().text
        if noun.asked not in ("many", "much", *EXTENTS):
            raise Refusal(f"no construction reads 'how {noun.asked}'")
        if cursor.token is END:
            raise Refusal("the question is cut off")
        return
    if cursor.pos is Pos.QUANTIFIER:
        noun.det = _DETERMINERS.get(cursor.word, cursor.word)
        cursor.take()
    if cursor.pos is Pos.POSSESSIVE:
        noun.owner = Noun(pronoun=cursor.take().text)
    elif cursor.pos is Pos.DETERMINER:
        word = cursor.take().text
        noun.det = noun.det or _DETERMINERS.get(word, word)
        noun.is_added = word == "another"
        if word in ("this", "that") and cursor.word in WORDS["time"]:
            noun.words.append("this")


def _read_body(cursor: Cursor, noun: Noun) -> None:
    _read_flags(cursor, noun)
    if cursor.pos in NUMERALS:
        _read_number(cursor, noun)
    if cursor.pos is Pos.COMPARATIVE and _compares(cursor, noun):
        noun.compared = cursor.take().text
    _read_flags(cursor, noun)
    is_bare = not (noun.det or noun.is_quantity or noun.owner)
    if cursor.pos is Pos.NAME and is_bare:
        _read_name(cursor, noun)
    else:
        _read_words(cursor, noun)


def _compares(cursor: Cursor, noun: Noun) -> bool:
    """ "3 more pens" and "how much taller", as against "3 bigger pens"."""
    is_counting = cursor.word in WORDS["counting comparative"] or noun.asked == "much"
    return not noun.compared and (is_counting or cursor.ahead().pos not in _NOMINAL)


def _read_flags(cursor: Cursor, noun: Noun) -> None:
    """ "the remaining 3", "an extra 5", "how many total pens" """
    if cursor.word in ("other", "remaining") and cursor.ahead().pos is Pos.FRACTION:
        raise Refusal("no construction reads 'the other half'")
    while cursor.ahead().pos in _NOMINAL or cursor.ahead().pos is Pos.NUMBER:
        mark = MARKS.get(cursor.word) if cursor.word != "left" else None
        if mark == "left" or (cursor.word, cursor.ahead().pos) == ("other", Pos.NUMBER):
            noun.is_rest = True
        elif cursor.word in WORDS["added"] and cursor.pos is not Pos.COMPARATIVE:
            noun.is_added = True
        elif cursor.word == "total":
            noun.is_total = True
        elif mark != "plain":
            return
        cursor.take()


def _read_number(cursor: Cursor, noun: Noun) -> None:
    number = cursor.take()
    if _read_multiple(cursor, number):
        noun.number, noun.compared = number, "times"
    elif _is_size(cursor, noun):
        noun.size = _read_size(cursor, number)
    else:
        noun.number = number
        if number.pos is Pos.FRACTION and cursor.word in ("a", "an"):
            cursor.take()
        elif number.pos is Pos.FRACTION and cursor.pos in (Pos.DETERMINER, Pos.POSSESSIVE):
            noun.of = read_noun(cursor)  # "half the figs"
        elif cursor.pos is Pos.NUMBER:
            noun.size = _read_size(cursor, cursor.take())


def _is_size(cursor: Cursor, noun: Noun) -> bool:
    """The number of "a 20 dollar bill", "5-pound bags" or "how many 2 dollar games"."""
    is_banknote = cursor.pos is Pos.NOUN and singular(cursor.ahead().text) in WORDS["banknote"]
    is_one_thing = noun.det == "a" and not (noun.is_added or noun.is_total)
    return bool(noun.asked) or is_one_thing or is_banknote or cursor.word == "~"


def _read_size(cursor: Cursor, number: Token) -> Noun:
    cursor.accept("~")
    if cursor.pos not in _NOMINAL:
        raise Refusal("a number has nothing to count")
    size = Noun(number=number, words=[cursor.take().text])
    cursor.accept("~")
    return size


def _read_multiple(cursor: Cursor, number: Token) -> bool:
    """Move past the rest of "3 times as many", "twice as long" or "half the number of"."""
    skip = int(cursor.word == "times")
    first, second = cursor.ahead(skip).text, cursor.ahead(skip + 1).text
    length = _multiple_length(first, second, cursor.ahead(skip + 2).text)
    if first in COMPARATIVES and (skip or number.pos is Pos.MULTIPLE):
        raise Refusal(f"cannot tell whether '{number.text} times {first}' multiplies or adds")
    if not length or (number.pos is Pos.NUMBER and not skip):
        return False
    for _ in range(skip + length):
        cursor.take()
    return True


def _multiple_length(first: str, second: str, third: str) -> int:
    if first in ("as", "that") and second in ("many", "much", *EXTENTS):
        return 2
    if first in ("the", "that") and second in DIMENSIONS:
        return 3 if third == "of" and DIMENSIONS[second] in ("many", "much") else 2
    return 0


def _read_name(cursor: Cursor, noun: Noun) -> None:
    noun.is_name = True
    noun.words.append(cursor.take().text)
    while cursor.pos is Pos.NAME:
        if cursor.word in FIRST_NAMES and _is_subject(cursor, noun):
            return
        noun.words.append(cursor.take().text)
    if cursor.pos is Pos.NOUN and is_plural(cursor.word) and noun.words[0] not in FIRST_NAMES:
        noun.is_name = False  # "Pokemon cards"
        _read_words(cursor, noun)


def _is_subject(cursor: Cursor, noun: Noun) -> bool:
    """The Mia of "for Easter Mia bought"."""
    is_governed = cursor.ahead(-len(noun.words) - 1).pos is Pos.PREPOSITION
    return is_governed and noun.words[0] not in WORDS["title"] and cursor.ahead().pos is Pos.VERB


def _read_words(cursor: Cursor, noun: Noun) -> None:
    while _continues(cursor, noun):
        token = cursor.take()
        if token.text in ("rest", "remainder") and noun.det == "the" and not noun.words:
            noun.is_rest = True
            return
        noun.words.append(token.text)
        if token.pos is Pos.ADJECTIVE and _lists_adjectives(cursor) and cursor.take().text == "and":
            noun.words.append("and")


def _lists_adjectives(cursor: Cursor) -> bool:
    is_joined = cursor.word in (",", "and") and cursor.ahead().pos is Pos.ADJECTIVE
    return is_joined and (cursor.ahead(2).pos in _NOMINAL or cursor.ahead(2).text in (",", "and"))


def _continues(cursor: Cursor, noun: Noun) -> bool:
    """Whether the next word belongs to this noun phrase."""
    if cursor.pos is Pos.COMPARATIVE:
        return cursor.ahead().pos in _NOMINAL and not noun.is_plural  # "her older brother"
    if cursor.pos not in _NOMINAL or (noun.is_quantity and _opens_time(cursor)):
        return False
    if not noun.words or cursor.ahead(-1).pos is not Pos.NOUN:
        return True
    return _extends_compound(cursor, noun)


def _opens_time(cursor: Cursor) -> bool:
    is_dated = cursor.word in ("last", "next") and cursor.ahead().text in WORDS["time"]
    return is_dated or cursor.word in WORDS["deictic"]


def _extends_compound(cursor: Cursor, noun: Noun) -> bool:
    if cursor.pos is not Pos.NOUN or cursor.word in WORDS["deictic"]:
        return cursor.word in EXTENTS and not noun.is_plural and cursor.ahead().pos is Pos.NOUN
    if noun.is_plural:
        return noun.words[-1] in WORDS["modifying"] or noun.words[-1] in WORDS["invariant"]
    return noun.words[-1] not in WORDS["deictic"]


def _read_apposition(cursor: Cursor, noun: Noun) -> None:
    """ "her friend Tom" and "her friend, Tom," are Tom."""
    if noun.head not in KINDS["person"] or noun.is_plural or noun.number:
        return
    is_set_off = cursor.word == "," == cursor.ahead(2).text and cursor.ahead().pos is Pos.NAME
    if is_set_off:
        cursor.take()
    if cursor.pos is Pos.NAME and (noun.owner or is_set_off):
        noun.title, noun.words, noun.is_name = noun.head, [cursor.take().text], True
        noun.det, noun.owner = "", None
    if is_set_off:
        cursor.take()


def _read_degree(cursor: Cursor, noun: Noun) -> None:
    """ "3 feet taller", "3 pens more", "3 feet long" """
    if not (noun.number or noun.asked) or noun.compared:
        return
    if cursor.pos is Pos.COMPARATIVE:
        noun.compared = cursor.take().text
    elif cursor.word in EXTENTS and noun.words:
        noun.extent = cursor.take().text


def _read_listed(cursor: Cursor, noun: Noun) -> None:
    while noun.asked == "many" and noun.words and not noun.of and cursor.word in ("and", ","):
        if cursor.ahead().pos not in _NOMINAL and cursor.ahead().text != "and":
            return
        cursor.take()
        cursor.accept("and")
        noun.listed.append(Noun(asked="many"))
        _read_words(cursor, noun.listed[-1])
