"""Words that may make a figure one of another setting than the bound one."""

from itertools import takewhile

from ledger.audit import words as w
from ledger.audit.tokens import Kind, Sentence, Token

_CONDITIONS = frozenset(["with", "without", "using", "via", "under", "when", "+"])
_CIRCUMSTANCES = frozenset(["after", "on", "in", "at", "("])


def qualifier(s: Sentence) -> str:
    """The first such word: "with *voting*", "Tally *13B*", "*zero-shot* MATH". Else empty."""
    for token in extra_words(s.tokens):
        before, after = s[token.index - 1], s[token.index + 1]
        is_condition = s.before(token.index, w.ARTICLES).word in _CONDITIONS
        extends_a_name = before.names and token.is_name
        narrows_a_name = after.names and ("-" in token.text or token.word.endswith("ed"))
        if not token.figure and (is_condition or extends_a_name or narrows_a_name):
            return token.text
    return ""


def is_plainly_said(s: Sentence, parts: list[Token]) -> bool:
    """Whether no unknown word stands among a figure and its names, or says where it holds."""
    indexes = [part.index for part in parts if s[part.index] is part]
    for token in s.tokens:
        if (
            token.is_foreign
            and len(token.word) > 1
            and token.word not in w.COMPARING | w.VERSUS | w.SOURCES
        ):
            is_among = min(indexes) - 1 <= token.index <= max(indexes) + 1
            if is_among or s.before(token.index, w.ARTICLES).word in _CIRCUMSTANCES:
                return False
    return True


def extra_words(label: list[Token]) -> list[Token]:
    """What a header or a row's label holds besides names and words such as "score"."""
    return [t for t in label if t.is_foreign or t.figure or t.kind is Kind.STRANGER]


def names_something_else(label: list[Token]) -> bool:
    """True of "Mean of 10 math tasks", but not of "MATH (greedy)" or "MATH 4-shot"."""
    head = list(takewhile(lambda token: token.word not in ("(", "[", ","), label))
    return any(token.figure or token.text.isalpha() for token in extra_words(head))
