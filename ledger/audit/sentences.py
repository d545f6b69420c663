"""A block as sentences, with the subjects, metrics and slices in them marked."""

from collections.abc import Iterator

from ledger.audit import words as w
from ledger.audit.identity import Lookup
from ledger.audit.markdown import Block
from ledger.audit.tokens import Kind, Sentence, Token, scan

_LONGEST = 250  # tokens; pairing is quadratic in a sentence, so this keeps a file linear
_QUOTES = frozenset("\"'“”‘’")
_CLOSERS = {"(": ")", "—": "—", "–": "–", ",": ","}
IN_CODE = "in code"
SECTION_NUMBER = "a section number"


def split(block: Block, bindings: Lookup) -> Iterator[list[Token]]:
    tokens = scan(block.text)
    _style(block, tokens)
    tokens = bindings.mentions(tokens)
    sentence: list[Token] = []
    for index, token in enumerate(tokens):
        if token.word == "." and sentence and _runs_on(sentence[-1], tokens[index + 1 : index + 2]):
            continue
        rate = token.word == "rate" and sentence and sentence[-1].kind is Kind.WORD
        if token.kind is Kind.WORD and (rate or token.word in w.MEASURES):
            token.kind = Kind.METRIC
        elif token.kind is Kind.METRIC and _is_topic(
            token, tokens[index + 1 : index + 3], bindings
        ):
            token.kind, token.names = Kind.WORD, ()
        elif token.kind is Kind.METRIC and _is_qualified(sentence):
            token.names = ()
        ends = token.word in (".", "!", "?", "。", "\n")
        if token.word == "\n" and block.role == "cell":
            ends = index + 1 < len(tokens)
        if not ends and token.word not in _QUOTES:
            sentence.append(token)
        overlong = len(sentence) > _LONGEST or (len(sentence) > _LONGEST / 2 and token.word == ";")
        if sentence and (ends or overlong):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _runs_on(before: Token, after: list[Token]) -> bool:
    """Whether a full stop between these only closes an abbreviation."""
    lower = bool(after) and not after[0].text[0].isupper()
    return before.word in w.ABBREVIATIONS or (lower and before.word in ("etc", "u.s", "no"))


def _is_topic(metric: Token, after: list[Token], bindings: Lookup) -> bool:
    """Whether a metric's name only describes a noun: "math tasks", "MATH level 5"."""
    if not after or any(map(bindings.is_count, metric.names)) or after[0].kind is not Kind.WORD:
        return False
    return after[0].word in w.MATERIAL or (after[0].word in w.LABELS and bool(after[-1].figure))


def _is_qualified(before: list[Token]) -> bool:
    """Whether the next metric is only the object of another: "the variance of LoRA's AUROC"."""
    rest = [t for t in before[-5:] if t.kind is not Kind.SUBJECT and t.word not in ("the", "'s")]
    return len(rest) > 1 and rest[-1].word in ("of", "in") and rest[-2].word in w.MEASURES


def _style(block: Block, tokens: list[Token]) -> None:
    """Marks what is quoted, and excuses figures in code. A code span of one number is emphasis."""
    styles = [block.locate(token.start)[1] for token in tokens]
    for index, (token, style) in enumerate(zip(tokens, styles, strict=True)):
        quoted = index > 0 and tokens[index - 1].word in _QUOTES
        token.literal = style == "code" or quoted
        if token.kind is not Kind.FIGURE or token.excuse:
            continue
        neighbours = styles[max(index - 1, 0) : index] + styles[index + 1 : index + 2]
        if block.ignored:
            token.excuse = "an audit comment turns the check off here"
        elif block.role == "html":
            token.excuse = "in raw HTML"
        elif style == "struck":
            token.excuse = "struck out"
        elif block.role == "code" or (style == "code" and "code" in neighbours):
            token.excuse = IN_CODE
        elif block.role == "heading" and index == 0 and _numbers_a_section(tokens):
            token.excuse = SECTION_NUMBER
    if block.role == "cell" and len(tokens) == 1:
        tokens[0].literal = True


def _numbers_a_section(tokens: list[Token]) -> bool:
    return len(tokens) == 1 or not tokens[1].text[0].islower()


def mark_asides(s: Sentence) -> None:
    """An aside is in brackets, between dashes, or between commas that a verb follows."""
    for opener in (token for token in s.tokens if token.word in _CLOSERS):
        rest = s.tokens[opener.index + 1 :]
        closer = next((token for token in rest if token.word == _CLOSERS[opener.word]), None)
        if closer is None:
            continue
        first = s.after(opener.index, w.ARTICLES)
        if first.names and s[first.index + 1].word in (closer.word, ","):
            continue  # "our model (Tally)" gives the name
        resumes = s.after(closer.index, w.ADVERBS).is_verb
        if opener.word == "," and not resumes and first.word not in ("unlike", "not", "rather"):
            continue
        for token in s.tokens[opener.index : closer.index]:
            token.aside_end = closer.index
