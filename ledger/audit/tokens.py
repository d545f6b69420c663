"""Text as words, marks and figures."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto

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
    | (?P<word>{_LETTERS}(?:(?:[-‐‑.@]|['’](?!s\b)){_LETTERS})*)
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
