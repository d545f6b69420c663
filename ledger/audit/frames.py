"""What a heading, a lead-in, a parent item, a row or a column says about the text it governs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ledger.audit import words as w
from ledger.audit.markdown import Block
from ledger.audit.qualifiers import extra_words, names_something_else, qualifier
from ledger.audit.scope import BOUND, DIFFERENCE, EARLIER, INTERVAL, SHARE, names_a_whole
from ledger.audit.tokens import OWNERS, UNKNOWN, Kind, Sentence, Token

_EXCUSES = (
    (w.DIFFERENCES | {"vs", "versus"}, DIFFERENCE),
    (w.BOUNDS | {"required", "targets", "goals", "thresholds", "requirements"}, BOUND),
    (w.SHARES, SHARE),
    (w.PAST | {"before", "was"}, EARLIER),
    ({"lower", "upper", "low", "high", "std", "sd", "se", "stderr", "width"}, INTERVAL),
)


@dataclass(frozen=True, slots=True)
class Frame:
    subject: Token | None = None
    metric: Token | None = None
    slice: Token | None = None
    percent: bool = False
    excuse: str = ""
    qualifier: str = ""  # a word that may name another setting, such as the "PAL" of "GPT-4 (PAL)"

    def over(self, outer: "Frame") -> "Frame":
        return Frame(
            self.subject or outer.subject,
            self.metric or outer.metric,
            unbound_slice([self.slice, outer.slice]) or self.slice or outer.slice,
            self.percent or outer.percent,
            self.excuse or outer.excuse,
            self.qualifier or outer.qualifier,
        )


def frame_of(tokens: list[Token]) -> Frame:
    def only(*kinds: Kind) -> Token | None:
        found = {token.names: token for token in tokens if token.kind in kinds}
        return UNKNOWN if len(found) > 1 else next(iter(found.values()), None)

    metrics = [t for t in tokens if t.kind is Kind.METRIC]
    named = [t for t in metrics if t.word not in w.TOTALS]  # "cases solved" is about "solved"
    metric = named[0] if len(named) == 1 else only(Kind.METRIC)
    where = unbound_slice(tokens) or only(Kind.SLICE)
    percent = any(t.word == "%" for t in tokens)
    return Frame(only(*OWNERS), metric, where, percent)


def unbound_slice(tokens: Iterable[Token | None]) -> Token | None:
    """It outweighs any other slice: "gated, on dev" is not about dev's values."""
    return next((t for t in tokens if t and t.kind is Kind.SLICE and not t.names), None)


def _title(sentences: list[Sentence]) -> Frame:
    """The frame of a heading or a lead-in."""
    frame = frame_of([token for sentence in sentences for token in sentence.tokens])
    return replace(
        frame,
        excuse=next(filter(None, map(_announced, sentences)), ""),
        qualifier=next(filter(None, map(qualifier, sentences)), ""),
    )


def _announced(s: Sentence) -> str:
    """Says so if a title announces no scores: "Data mix", "Gain over Rival"."""
    if s.of(Kind.FIGURE):
        return ""
    for token in s.of(Kind.WORD):
        following = s[token.index + 1].word
        if names_a_whole(s, token) and following in ("", ":", "(", "by", "for", "of", "with"):
            return SHARE
        if token.word in w.DIFFERENCES and following in ("over", "between", "relative", "vs"):
            return DIFFERENCE
    # "Standard deviation over five seeds:", but not "Latency and scores:"
    if s[len(s.tokens) - 1].word == ":" and s.vocabulary.isdisjoint({"and", ","}):
        for token in s.tokens[:2]:
            is_measure = token.word in w.NOT_SCORES | {"time", "number"} and not token.names
            is_head = s[token.index + 1].word in w.PREPOSITIONS | {":", "("}
            if is_measure and is_head and not any(t.names for t in s.of(Kind.METRIC)):
                return f"the value of {token.word}, which has no binding"
    return ""


def _label(tokens: list[Token]) -> Frame:
    """The frame of a row's label or a column's header, where one word can change the meaning."""
    frame, words = frame_of(tokens), {t.word for t in tokens if not t.names}
    words |= {"δ" for word in words if word.startswith("δ")}
    if "better" in words:  # "lower is better"
        return frame
    for nouns, excuse in _EXCUSES:
        if words & nouns:
            return replace(frame, excuse=excuse)
    extra = extra_words(tokens)
    if not extra or not any(token.names for token in tokens):
        return frame
    if names_something_else(tokens):
        return replace(frame, excuse=f"its row or column is about something else ({extra[0].text})")
    return replace(frame, qualifier=extra[0].text)


class Outline:
    """Follows a document block by block, and gives each block its frame."""

    def __init__(self) -> None:
        self._headings: list[tuple[int, Frame]] = []
        self._leads: list[tuple[int, Frame]] = []  # by list depth
        self._headers: list[list[Token]] = []
        self._row = Frame()
        self._above = Frame()

    def enter(self, block: Block, sentences: list[Sentence]) -> Frame:
        tokens = [token for sentence in sentences for token in sentence.tokens]
        if block.role == "heading":
            self._headings = [entry for entry in self._headings if entry[0] < block.level]
            self._leads = []
            outer = self._outer()
            self._headings.append((block.level, _title(sentences).over(outer)))
            return outer
        if block.role == "header":
            self._headers[block.level :] = [tokens]
            self._above = Frame()
            return Frame()
        if block.role == "cell":
            return self._cell(block.level, tokens)
        if block.role != "paragraph":
            return self._outer()
        self._leads = [entry for entry in self._leads if entry[0] < block.level]
        outer = self._outer()
        if block.level or block.text.rstrip().endswith(":") or _is_title(tokens, block):
            lead = sentences[-1].tokens if sentences else []
            frame = _title(sentences[-1:])
            if block.level and not _names_anything(frame) and any(t.is_foreign for t in lead):
                frame = Frame(UNKNOWN, UNKNOWN)
            self._leads.append((block.level, frame.over(outer)))
        elif self._headings and outer.subject:
            # "It" in the next paragraph may be whatever this one is about.
            level, section = self._headings[-1]
            first = next((token for token in tokens if token.kind in OWNERS), outer.subject)
            if section.subject and first.names != section.subject.names:
                self._headings[-1] = level, replace(section, subject=UNKNOWN)
        return outer

    def _outer(self) -> Frame:
        stack = self._leads or self._headings
        return stack[-1][1] if stack else Frame()

    def _cell(self, column: int, tokens: list[Token]) -> Frame:
        if column == 0:
            self._row = Frame() if tokens else self._above  # a blank cell repeats the one above
        header = self._headers[column]
        heading = _label(header)
        if heading.metric and heading.subject and not heading.subject.names and self._row.subject:
            heading = replace(heading, subject=None)  # the "ROC" of "ROC AUC" is no rival to a row
        frame = heading.over(self._row)
        if any(t.is_foreign for t in header) and not _names_anything(heading):
            # An unknown column is another subject if the rows are metrics, else another metric.
            frame = replace(frame, subject=UNKNOWN, metric=frame.metric or UNKNOWN)
        if tokens and not tokens[0].figure and sum(t.is_foreign for t in tokens) < 4:
            label = _label(tokens)
            names_data = {token.word for token in header} & w.SLICE_COLUMNS
            if names_data and self._row.metric and self._row.qualifier:
                self._row = Frame(self._row.subject)  # "Math" was the category of this benchmark
            if names_data and not label.metric:
                label = Frame(slice=label.slice or UNKNOWN)
            elif column == 0 and not _names_anything(label):
                label = replace(label, subject=UNKNOWN)
            elif column and label.subject and not (label.subject.names or _names_subjects(header)):
                label = replace(label, subject=None)
            self._row = self._row.over(label)
            if self._row.subject is UNKNOWN and label.subject and _names_subjects(header):
                self._row = replace(self._row, subject=label.subject)
            if column == 0:
                self._above = label
        if self._row.subject is UNKNOWN and heading.subject:
            frame = replace(frame, metric=frame.metric or UNKNOWN)
        return frame.over(self._outer())


def _names_anything(frame: Frame) -> bool:
    return bool(frame.subject or frame.metric or frame.slice)


def _names_subjects(header: list[Token]) -> bool:
    return any(token.word in w.SYSTEMS or token.word in ("name", "subject") for token in header)


def _is_title(tokens: list[Token], block: Block) -> bool:
    """A caption, or a bold line that serves as a heading."""
    caption = block.text.startswith("Table ")
    return caption or (len(tokens) < 8 and not block.text.rstrip().endswith((".", "!", "?")))
