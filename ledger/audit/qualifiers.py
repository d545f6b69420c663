"""Words that may make a figure one of another setting than the bound one."""

from itertools import takewhile

from ledger.audit import words as w
from ledger.audit.tokens import Kind, Sentence, Token

_CONDITIONS = frozenset(["with", "without", "using", "via", "under", "when", "+"])
_CIRCUMSTANCES = frozenset(["after", "on", "in", "at", "("])


def qualifier(s: Sentence) -> str:
    """The first such word: "with *voting*", "Tally *13B*", "*zero-shot* MATH". Else empty."""
    for token in filter(_is_unknown, s.tokens):
        before, after = s[token.index - 1], s[token.index + 1]
        is_condition = s.before(token.index, w.ARTICLES).word in _CONDITIONS
        extends_a_name = before.names and token.is_name
        narrows_a_name = after.names and ("-" in token.text or token.word.endswith("ed"))
        if is_condition or extends_a_name or narrows_a_name:
            return token.text
    return ""


def is_plainly_said(s: Sentence, parts: list[Token]) -> bool:
    """Whether no unknown word stands among a figure and its names, or says where it holds."""
    indexes = [part.index for part in parts if s[part.index] is part]
    start = s.before(min(indexes), frozenset(["of"])).index  # "a *clone* of Tally"
    for token in s.tokens:
        if (
            token.is_foreign
            and len(token.word) > 1
            and token.word not in w.COMPARING | w.VERSUS | w.SOURCES
        ):
            is_among = start <= token.index <= max(indexes) + 1
            if is_among or s.before(token.index, w.ARTICLES).word in _CIRCUMSTANCES:
                return False
    return True


def extra_words(label: list[Token]) -> list[Token]:
    """What makes a header or a row's label more than a bound name and words such as "score"."""
    return [t for t in label if _is_unknown(t) or t.figure or t.word in w.POOLING or _is_recased(t)]


def names_something_else(label: list[Token]) -> bool:
    """True of "Mean of 10 math tasks" and "Math average", but not of "MATH (greedy)"."""
    extra = extra_words(list(takewhile(lambda token: token.word not in ("(", "[", ","), label)))
    return len(extra) > 1 or any(t.figure or (_is_unknown(t) and t.text.isalpha()) for t in extra)


def _is_unknown(token: Token) -> bool:
    return token.is_foreign or token.kind is Kind.STRANGER


def _is_recased(token: Token) -> bool:
    """A column "Math" may be a topic, and not the benchmark MATH."""
    return token.text.istitle() and token.word.upper() in token.names and not token.text.isupper()
