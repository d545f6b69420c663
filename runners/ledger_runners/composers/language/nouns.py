"""Noun phrases: "3 more red apples", "each of Mia's boxes", "how much farther"."""

from dataclasses import dataclass, field

from ledger_runners.composers.language import lexicon
from ledger_runners.composers.language.lexicon import COMPARATIVES, VERB_FORMS, WORDS, is_plural
from ledger_runners.composers.language.tokens import Token
from ledger_runners.composers.refusal import Refusal

_END = Token("")
_HELPERS = WORDS["auxiliary"] | WORDS["be"] | {"has", "have", "had"}
FUNCTION_WORDS = frozenset(lexicon.MARKS).union(
    *(WORDS[kind] for kind in ("determiner", "possessive", "pronoun", "preposition", "joiner")),
    WORDS["relative"] | _HELPERS,
    ("each", "every", "all", "allbut", "both", "how", "what", "some", ",", ":", "'s", "~"),
)
_BEFORE_POSSESSIVE = WORDS["preposition"] | {"and", ""}
_MULTIPLIED = ("the number of", "the amount of", "that many", "that amount", "that number", "more")
_MOST_NESTED = 6


class Cursor:
    """A place in a sentence, and whether the clause there has met its verb."""

    __slots__ = ("at", "has_verb", "helper", "is_asking", "token", "tokens", "word")

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens + [_END] * 8
        self.at = 0
        self.token, self.word = tokens[0], tokens[0].text
        self.has_verb = self.is_asking = False
        self.helper = ""  # the "did" of "did Mia buy", until its verb comes

    def take(self) -> Token:
        taken = self.token
        if taken is not _END:
            self.at += 1
            self.token = self.tokens[self.at]
            self.word = self.token.text
        return taken

    def accept(self, *words: str) -> bool:
        if self.word != words[0] or any(self.ahead(n) != w for n, w in enumerate(words)):
            return False
        for _ in words:
            self.take()
        return True

    def ahead(self, distance: int = 1) -> str:
        return self.tokens[self.at + distance].text

    def has_met(self, distance: int = 0) -> bool:
        """Whether that word came a little earlier, and so is the same noun again."""
        word = self.ahead(distance)
        earlier = self.tokens[max(self.at - 12, 0) : self.at]
        return word not in FUNCTION_WORDS and any(token.text == word for token in earlier)

    def ahead_kind(self, distance: int = 1) -> str:
        return self.tokens[self.at + distance].kind


@dataclass(slots=True, eq=False)
class Noun:
    prep: str = ""
    det: str = ""  # a, the, each, all, some, another, ...
    number: Token | None = None
    asked: str = ""  # what follows "how": many, much, long, ...
    compared: str = ""  # a comparative, or "times" for "3 times as many"
    words: list[str] = field(default_factory=list)
    is_name: bool = False
    pronoun: str = ""
    owner: "Noun | None" = None
    of: "Noun | None" = None
    size: "Noun | None" = None  # the "8 dollar" of "8 dollar games"
    listed: "list[Noun]" = field(default_factory=list)  # the pears of "how many figs and pears"
    extent: str = ""  # the "long" of "3 feet long"
    is_added: bool = False  # "3 more", "another 3", "3 extra"
    is_total: bool = False
    is_rest: bool = False

    @property
    def is_quantity(self) -> bool:
        return bool(self.number or self.asked or self.size or (self.of and self.of.is_quantity))


def read_noun(cursor: Cursor, prep: str = "", depth: int = 0) -> Noun:
    if depth > _MOST_NESTED:
        raise Refusal("a noun phrase is nested too deeply")
    noun = Noun(prep)
    is_word = cursor.token.kind == "word"
    if is_word and (cursor.word in WORDS["pronoun"] or _is_object_her(cursor)):
        noun.pronoun = cursor.take().text
        return noun
    if is_word:
        _read_determiner(cursor, noun)
    _read_amount(cursor, noun)
    if noun.det == "each" and (noun.is_added or noun.is_rest):
        raise Refusal("no construction reads a rate for only some of the things")
    _read_words(cursor, noun)
    while cursor.accept("'s"):
        owner, noun = noun, Noun(prep)
        owner.prep, noun.owner = "", owner
        if owner.number and not owner.is_name:
            raise Refusal("no construction reads a counted owner")
        _read_amount(cursor, noun)
        _read_words(cursor, noun)
    if noun.asked and noun.words and cursor.word in COMPARATIVES and not noun.compared:
        noun.compared = cursor.take().text
    if noun.number and not noun.compared:
        if cursor.word in COMPARATIVES and (noun.words or cursor.ahead() == "than"):
            noun.compared = cursor.take().text
        elif cursor.word in lexicon.EXTENTS and noun.words:
            noun.extent = cursor.take().text
    if noun.asked == "many" and noun.words and cursor.word in lexicon.EXTENTS:
        cursor.take()
    if cursor.word == "of" and cursor.ahead():
        cursor.take()
        noun.of = read_noun(cursor, "", depth + 1)
    while noun.asked == "many" and noun.words and not noun.of and cursor.word in ("and", ","):
        if cursor.ahead() in FUNCTION_WORDS - {"and"} or cursor.ahead_kind() != "word":
            break
        cursor.take()
        cursor.accept("and")
        noun.listed.append(Noun(asked="many"))
        _read_words(cursor, noun.listed[-1])
    return noun


def _is_object_her(cursor: Cursor) -> bool:
    following = cursor.ahead()
    if cursor.word != "her":
        return False
    if cursor.ahead_kind() in ("number", "fraction", "multiple"):
        return cursor.tokens[cursor.at - 1].text not in _BEFORE_POSSESSIVE
    is_mod = following in ("remaining", "total", "left")
    return not following or following == "another" or (following in FUNCTION_WORDS and not is_mod)


def _read_determiner(cursor: Cursor, noun: Noun) -> None:
    if cursor.accept("how"):
        noun.asked, cursor.is_asking = cursor.take().text, True
        if noun.asked not in ("many", "much") and noun.asked not in lexicon.EXTENTS:
            raise Refusal(f"no construction reads 'how {noun.asked}'")
        return
    if cursor.word in ("each", "every", "all", "both", "allbut") or cursor.word in WORDS["vague"]:
        word = cursor.take().text
        noun.det = "some" if word in WORDS["vague"] else "each" if word == "every" else word
    if cursor.word in WORDS["possessive"]:
        noun.owner = Noun(pronoun=cursor.take().text)
    elif cursor.word in WORDS["determiner"]:
        word = cursor.take().text
        noun.det = noun.det or ("a" if word in ("a", "an") else "the")
        if word in ("this", "that") and cursor.word in WORDS["time"]:
            noun.words.append("this")
    elif cursor.accept("another"):
        noun.det, noun.is_added = "another", True


def _read_amount(cursor: Cursor, noun: Noun) -> None:
    while cursor.word in ("remaining", "other", "additional", "extra", "total", "only"):
        word = cursor.word
        if word == "other" and cursor.ahead_kind() != "number":
            break
        cursor.take()
        noun.is_rest |= word in ("remaining", "other")
        noun.is_added |= word in ("additional", "extra")
        noun.is_total |= word == "total"
    if cursor.token.kind in ("number", "fraction", "multiple"):
        noun.number = cursor.take()
        if noun.is_rest and noun.number.kind == "fraction":
            raise Refusal("no construction reads 'the other half'")
        if noun.asked or (noun.det == "a" and not noun.is_added):
            _make_size(cursor, noun)
    if noun.number and noun.number.kind != "number" and cursor.word in ("a", "an"):
        cursor.take()
    if noun.number and (cursor.word == "~" or _is_price_tag(cursor, noun)):
        _make_size(cursor, noun)
    elif (noun.number or noun.asked) and cursor.token.kind == "number":
        counted, noun.number = noun.number, cursor.take()
        _make_size(cursor, noun)
        noun.number = counted
    if noun.number and _read_multiple(cursor, noun.number):
        noun.compared = "times"
    elif cursor.word in COMPARATIVES and (noun.number or noun.asked or noun.det == "some"):
        is_size = cursor.word not in ("more", "fewer", "less") and noun.asked != "much"
        if not is_size:
            noun.compared = cursor.take().text
    if (
        cursor.word in ("total", "remaining")
        and (noun.number or noun.asked)
        and cursor.ahead() not in FUNCTION_WORDS
        and cursor.ahead()
    ):
        noun.is_total = cursor.take().text == "total"


def _is_price_tag(cursor: Cursor, noun: Noun) -> bool:
    """ "$5 bills" """
    return cursor.word == "dollars" and cursor.ahead() in ("bill", "bills") and not noun.size


def _make_size(cursor: Cursor, noun: Noun) -> None:
    cursor.accept("~")
    noun.size, noun.number = Noun(number=noun.number, words=[cursor.take().text]), None
    if not noun.size.words[0] or noun.size.words[0] in FUNCTION_WORDS:
        raise Refusal("a number has nothing to count")
    cursor.accept("~")


def _read_multiple(cursor: Cursor, number: Token) -> bool:
    """ "3 times as many", "twice as long", "half the number of" """
    if number.kind == "number":
        if cursor.word != "times" or cursor.ahead() not in ("as", "more", "the", "that"):
            return False
        if cursor.ahead() == "more" and number.value.denominator != 1:
            raise Refusal(f"cannot tell what '{number.text} times more' means")
        if cursor.ahead() == "the" and cursor.ahead(2) not in ("number", "amount"):
            return False
        cursor.take()
    if cursor.word == "as" and (cursor.ahead() in ("many", "much", *lexicon.EXTENTS)):
        cursor.take()
        cursor.take()
        return True
    for words in map(str.split, _MULTIPLIED):
        if (number.kind != "fraction" or len(words) > 1) and cursor.accept(*words):
            return True
    if number.kind != "fraction":
        raise Refusal(f"no construction reads '{number.text}' here")
    return False


def _read_words(cursor: Cursor, noun: Noun) -> None:
    words = noun.words
    is_bare = not (noun.det or noun.number or noun.asked or noun.owner or noun.size)
    if cursor.token.kind == "name" and is_bare:
        noun.is_name = True
        while cursor.token.kind == "name":
            if (
                words
                and noun.prep
                and not cursor.has_verb
                and cursor.word in lexicon.FIRST_NAMES
                and words[0] not in WORDS["title"]
            ):
                return  # "For Easter Mia bought"
            words.append(cursor.take().text)
        is_brand = (
            is_plural(cursor.word or "-") and cursor.word not in VERB_FORMS and cursor.has_verb
        )
        if not is_brand or cursor.word in FUNCTION_WORDS or words[0] in lexicon.FIRST_NAMES:
            return
        noun.is_name = False
    while cursor.word and cursor.token.kind in ("word", "name") and _continues(cursor, noun):
        word = cursor.take().text
        if word in ("extra", "additional", "loose", "spare") and (noun.number or noun.asked):
            noun.is_added = True
        elif word in ("rest", "remainder") and noun.det == "the" and not words:
            noun.is_rest = True
        else:
            words.append(word)
        joined = cursor.word in (",", "and") and cursor.ahead() in WORDS["adjective"]
        if (
            word in WORDS["adjective"]
            and joined
            and cursor.ahead(2) not in FUNCTION_WORDS
            and cursor.take().text == "and"
        ):
            words.append("and")


def _continues(cursor: Cursor, noun: Noun) -> bool:
    """Whether the next word belongs to this noun phrase. Most of the work is spotting a verb."""
    word, following = cursor.word, cursor.ahead()
    last = noun.words[-1] if noun.words else ""
    is_open = not last or last in WORDS["adjective"] or last == "this"
    is_determined = noun.det in ("a", "the") or noun.owner is not None
    if word in FUNCTION_WORDS:
        if word == "can":
            return is_open and (is_determined or noun.det == "each" or following == "of")
        return word == "left" and not last and is_determined and not noun.is_rest
    if cursor.token.kind == "name":
        is_open |= (
            noun.det == "the" and cursor.tokens[cursor.at - 1].kind == "name" and not noun.prep
        )
        return is_open and not (noun.number and following in VERB_FORMS and cursor.has_verb)
    if last and word in COMPARATIVES:
        return False
    if last and is_plural(last):
        is_compound = last in WORDS["invariant"] or last in ("sports", "arts", "kids", "clothes")
        is_noun = (
            word not in VERB_FORMS and word not in WORDS["adjective"] and word not in WORDS["time"]
        )
        return is_compound and is_noun and not word.endswith(("ed", "ing"))
    if not is_open and (word in WORDS["ordinal"] or word in ("today", "yesterday", "tomorrow")):
        return False
    if word in ("today", "yesterday", "tomorrow", "tonight", "last", "next") and noun.number:
        return False
    is_dating = not noun.det or noun.det == "each" or (noun.det == "a" and not noun.prep)
    is_dating &= cursor.tokens[cursor.at - 2].text != "of"  # "pieces of winter clothing"
    if last in WORDS["time"] and word not in WORDS["time"] and is_dating:
        return False
    if word in lexicon.FACTORS and not cursor.helper:
        raise Refusal(f"no construction reads '{word}' here")
    if last and noun.number and word in lexicon.EXTENTS and not is_open:
        return False
    if word in ("home", "back", "out") and (noun.number or noun.det == "some" or not is_open):
        return word == "home" and following in ("runs", "run", "games")
    verb = VERB_FORMS.get(word)
    form = verb.form if verb else "past" if word.endswith("ed") and len(word) > 5 else ""
    if not form or word in WORDS["adjective"]:
        return is_open or word in WORDS["adjective"] or not _is_unlisted_verb(cursor, noun)
    if noun.is_rest and cursor.tokens[cursor.at - 1].text in ("rest", "remainder"):
        return False
    if (
        form == "s"
        and (not following or following in FUNCTION_WORDS)
        and cursor.tokens[cursor.at - 2].text == "than"
        and cursor.has_met()
    ):
        return True
    if form == "past" and noun.number and not (last or cursor.has_verb or noun.prep):
        return _has_verb_ahead(cursor)  # "15 won ribbons"
    precedes_noun = (
        bool(following)
        and following not in FUNCTION_WORDS
        and cursor.ahead_kind() == "word"
        and following not in WORDS["time"]
        and following not in WORDS["ordinal"]
        and following not in ("home", "back", "out", "more", "another")
    )
    if not last and (is_determined or noun.det == "another") and not noun.is_rest:
        return True
    if form == "ing" and cursor.tokens[cursor.at - 1].text == "than":
        return True
    if form in ("past", "ing"):
        is_verb_next = following in VERB_FORMS and VERB_FORMS[following].form == "ing"
        return precedes_noun and not is_verb_next and (is_open or form == "ing" or cursor.has_verb)
    if cursor.has_verb or following in _HELPERS or following in ("of", "'s"):
        return True
    if last and not following and not noun.prep and (noun.asked or noun.det or cursor.is_asking):
        return False
    if noun.asked == "much" and last and not cursor.helper and following in FUNCTION_WORDS:
        return False
    if cursor.helper:
        is_verb_next = following in VERB_FORMS and VERB_FORMS[following].form == "base"
        return form == "s" or is_verb_next or (is_open and bool(last) and last != "other")
    if form == "base":
        is_many = noun.asked or noun.is_rest or (noun.number and noun.number.value != 1)
        if not last and is_many:  # but "five wear hats"
            return precedes_noun and bool(cursor.at > 1 or noun.prep or _has_verb_ahead(cursor))
        takes_object = cursor.ahead_kind() != "word" or following in WORDS["determiner"]
        return is_open or not takes_object or (bool(noun.prep) and _has_verb_ahead(cursor))
    if noun.asked or (noun.number and noun.number.value != 1):
        return True
    if noun.number and not last and not noun.prep:
        return False  # "one crawls away"
    is_verb_next = following in VERB_FORMS and VERB_FORMS[following].form in ("base", "past")
    takes_object = cursor.ahead_kind() == "number"
    return (is_open and not takes_object) or is_verb_next or (bool(noun.prep) and following == ",")


def _is_unlisted_verb(cursor: Cursor, noun: Noun) -> bool:
    """The "guards" of "a dragon guards 8 gems", or the "bury" of "how many did the dog bury"."""
    if cursor.has_verb or noun.prep or noun.number or noun.asked:
        return False
    if cursor.helper in ("do", "does", "did", "will"):
        return not is_plural(cursor.word) and cursor.ahead() in ("", "altogether")
    return not cursor.helper and is_plural(cursor.word) and cursor.ahead_kind() == "number"


def _has_verb_ahead(cursor: Cursor) -> bool:
    for distance in range(1, 7):
        word = cursor.ahead(distance)
        if word in WORDS["joiner"] or word == ",":
            return False
        if word in _HELPERS or (word in VERB_FORMS and VERB_FORMS[word].form == "past"):
            return True
    return False
