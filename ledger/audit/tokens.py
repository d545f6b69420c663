"""Text as words, marks and figures."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto

from ledger.audit import words as w
from ledger.audit.figures import NUMBER, Figure, read_figure


class Kind(Enum):
    WORD = auto()
    MARK = auto()
    FIGURE = auto()
    SUBJECT = auto()
    GROUP = auto()
    STRANGER = auto()  # reads like a subject, but has no bindings
    METRIC = auto()  # with no names: a measure that has no bindings
    SLICE = auto()  # with no names: declared only so that its figures are passed over


OWNERS = (Kind.SUBJECT, Kind.GROUP, Kind.STRANGER)


@dataclass(slots=True, eq=False)
class Token:
    kind: Kind
    word: str  # in lower case, with hyphens and underscores as spaces
    text: str
    start: int
    names: tuple[str, ...] = ()
    figure: Figure | None = None
    literal: bool = False  # in code, in quotes, or a whole table cell
    excuse: str = ""  # why a figure is not a claim
    index: int = -1  # in its sentence
    aside_end: int | None = None  # the index at which the aside that holds it closes

    @property
    def is_foreign(self) -> bool:
        """Whether it is a word that may change what a figure is about."""
        return self.kind is Kind.WORD and self.word not in w.NEUTRAL

    @property
    def is_verb(self) -> bool:
        """Whether it is the main verb of a result, such as "reaches", "is" or "solved"."""
        if self.kind is Kind.METRIC:
            return self.word.endswith(("ed", "es"))
        return self.word in w.VERBS and not self.word.endswith("ing")

    @property
    def is_name(self) -> bool:
        """Whether it is spelt like a proper name, even at the start of a sentence."""
        return self.kind is Kind.WORD and (
            self.literal
            or (not self.text[1:].islower() and len(self.text) > 1)
            or any(map(str.isdigit, self.text))
            or (self.index > 0 and self.text[0].isupper() and self.text != "I")
        )


EDGE = Token(Kind.MARK, "", "", -1)
UNKNOWN = Token(Kind.STRANGER, "", "", 0)  # something that has no binding, or several things


class Sentence:
    """Tokens, with an empty mark at every position outside them."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.vocabulary = {token.word for token in tokens}
        for index, token in enumerate(tokens):
            token.index = index

    def __getitem__(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < len(self.tokens) else EDGE

    def of(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def words(self, start: int, stop: int) -> list[str]:
        return [token.word for token in self.tokens[max(start, 0) : max(stop, 0)]]

    def after(self, index: int, over: frozenset[str] = frozenset()) -> Token:
        """The next token whose word is not in `over`."""
        index += 1
        while self[index].word in over:
            index += 1
        return self[index]

    def before(self, index: int, over: frozenset[str] = frozenset()) -> Token:
        index -= 1
        while self[index].word in over:
            index -= 1
        return self[index]

    def clause(self, token: Token) -> range:
        """The indexes around the token, as far as a "but", a "while" or a semicolon."""
        level = [t for t in self.tokens if t.aside_end in (None, token.aside_end)]
        breaks = [t.index for t in level if t.word in w.CONTRASTS]
        start = max((index + 1 for index in breaks if index < token.index), default=0)
        return range(start, min((i for i in breaks if i > token.index), default=len(self.tokens)))

    def preceding(self, figure: Token, names: list[Token]) -> list[Token]:
        """The names before the figure, but for those in an aside that has closed."""
        earlier = [name for name in names if name.index < figure.index]
        return [n for n in earlier if n.aside_end is None or figure.index < n.aside_end]

    def name_after(self, link: Token) -> Token:
        """The subject in the noun phrase after a preposition: "for the much smaller LoRA"."""
        for token in self.tokens[link.index + 1 : link.index + 7]:
            if token.kind in OWNERS:
                return token
            ends = token.word in w.FUNCTION_WORDS - w.FILLERS or token.word in w.REPORTING
            if token.kind is not Kind.WORD or (ends and self[token.index - 1].word != "each"):
                break
        return EDGE

    def versus(self, figure: Token) -> tuple[Token, Token] | None:
        """The two figures of "0.7 vs. 0.5", given either of them."""
        for step in (2, 3, -2, -3):
            first, last = sorted((figure.index, figure.index + step))
            link = self.words(first + 1, last)
            linked = w.VERSUS.intersection(link) and set(link) <= w.VERSUS | {"to", "with", ","}
            if linked and self[first].figure and self[last].figure:
                return self[first], self[last]
        return None


_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?"
)
_LETTERS = r"\w[\w\u0300-\u036f]*"  # macOS writes an accent as a character of its own
_TOKEN = re.compile(
    rf"""(?P<address>(?:https?://|www\.)\S*[\w/]) | (?P<footnote>\[\^[\w-]{{1,40}}\])
    | (?P<date>(?: \d{{4}}-\d\d(?:-\d\d(?:T[\d:]+Z?)?)?
        | \d\d?/\d\d?/(?:19|20)\d\d | (?:19|20)\d\d/\d\d?/\d\d?
        | \d\d?:\d\d(?::\d\d)? | \d\d?\ {_MONTH}(?:,?\ \d{{4}})?
        | {_MONTH}\ (?:\d{{4}}|\d\d?(?:,\ \d{{4}})?) )(?!\w))
    | (?P<version>(?:v\d+(?:\.\d+)+|\d+(?:\.\d+){{2,}})(?:[-+]?[a-z]\w*)?)
    | (?P<figure>{NUMBER})
    | (?P<comma>\d+(?:,\d+)+(?:\.\d+)?)
    | (?P<possessive>(?<=[\w)])['’]s\b|(?<=s)['’](?=\s))
    | (?P<word>{_LETTERS}(?:(?:[-‐‑.@]|['’](?!s\b)){_LETTERS})*(?:\++(?![\w/-]))?)
    | (?P<mark>->|=>|[<>]=|\+/?-|\S|\n)""",
    re.VERBOSE,
)
_NEVER_CLAIMS = {
    "date": "a date or a time",
    "version": "a version",
    "comma": "its comma may be a decimal point or a separator",
}
_PLAIN = str.maketrans("-‐‑_’", "    '")


def scan(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        group, typed = found.lastgroup, found[0]
        token = Token(Kind.WORD, typed.lower(), typed, found.start())
        if group == "footnote":
            continue
        if group == "word":
            token.word = unicodedata.normalize("NFKC", token.word).translate(_PLAIN)
        elif group == "mark":
            token.kind = Kind.MARK
        elif group == "possessive":
            token.kind, token.word = Kind.MARK, "'s"
        elif group == "figure":
            token.kind, token.figure = Kind.FIGURE, read_figure(typed)
            token.excuse = "" if token.figure else "too many digits"
        elif group in _NEVER_CLAIMS:
            token.kind, token.excuse = Kind.FIGURE, _NEVER_CLAIMS[group]
        tokens.append(token)
    return tokens
