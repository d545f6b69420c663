"""Words that may make a figure one of another setting than the bound one."""

from itertools import takewhile

from ledger.audit import words as w
from ledger.audit.tokens import Kind, Sentence, Token

_CONDITIONS = frozenset(["with", "without", "using", "via", "under", "when", "+"])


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
