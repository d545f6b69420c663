"""Which figures may be rewritten.

No list of qualifiers is ever complete, so the test runs the other way. Every word that bears on a
figure has to be a name in its binding, or one of the few that are known to change nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import groupby

from ledger.audit import words as w
from ledger.audit.identity import Key, Lookup
from ledger.audit.judging import Finding
from ledger.audit.markdown import Block
from ledger.audit.qualifiers import qualifier
from ledger.audit.scope import INTERVAL
from ledger.audit.sentences import SECTION_NUMBER
from ledger.audit.tokens import EDGE, Kind, Sentence, Token

_BOLD_LINE, _LEAD_IN = 7, 8  # they rank below the six levels of heading, and above list items


class _Prose(IntEnum):
    """Most sentences near a figure are about other things, so an unknown word weighs less there."""

    PLAIN = 0
    UNKNOWN = 1
    SETS_THE_SCENE = 2  # "We ran it with tools." "All scores are maj@64."


@dataclass(slots=True, eq=False)
class Passage:
    """A block as it was read."""

    block: Block
    written: list[list[Token]]  # each sentence, with its intervals
    sentences: list[Sentence]
    findings: dict[Token, Finding]
    tokens: list[Token] = field(init=False)

    def __post_init__(self) -> None:
        self.tokens = [token for sentence in self.written for token in sentence]

    @property
    def is_title(self) -> bool:
        """A lead-in, a caption, or a line that serves as a heading."""
        text = self.block.text.rstrip().rstrip(')"”')
        return bool(self.tokens) and not text.endswith((".", "!", "?", "。"))

    @property
    def leads_in(self) -> bool:
        return self.block.text.rstrip().endswith(":")


class Exactness:
    """`contested` holds the keys for which the page gives more than one figure."""

    def __init__(self, passages: list[Passage], bindings: Lookup, contested: set[Key]) -> None:
        self._passages, self._bindings, self._contested = passages, bindings, contested
        self._findings = {t: found for p in passages for t, found in p.findings.items()}
        self._on_page = self._names(self._findings)

    def figures(self) -> Iterator[Token]:
        """The figures that nothing on the page may qualify."""
        parts = [list(part) for _, part in groupby(self._passages, _part_of)]
        governed = self._under_plain_titles()
        for before, part, after in zip([[], *parts], parts, [*parts[1:], []], strict=False):
            is_table = part[0].block.role == "header"
            following = [p for p in after[:1] if not p.leads_in]
            around = [p for p in (*before[-1:], *following) if _is_paragraph(p)]
            if is_table and not all(self._is_plain(p) for p in around if p.is_title):
                continue
            outside = max(map(self._weigh, around), default=_Prose.PLAIN)
            for passage, figures in self._cells(part) if is_table else self._sentences(part):
                prose = max(outside, self._weigh(passage))
                if passage not in governed or prose is _Prose.SETS_THE_SCENE:
                    continue
                for figure in figures:
                    is_contested = self._findings[figure].keys[0] in self._contested
                    if prose is _Prose.PLAIN or not (is_contested or passage.block.quoted):
                        yield figure

    def _names(self, tokens: Iterable[Token]) -> set[str | None]:
        """The names that the bindings of these figures account for."""
        keys = [key for t in tokens if t in self._findings for key in self._findings[t].keys]
        names = {name for key in keys for name in (key.subject, key.metric, key.slice)}
        if any(self._bindings.is_count(key.metric) for key in keys):
            names |= w.COUNTING
        return names

    def _accounts_for(self, names: set[str | None], tokens: list[Token]) -> bool:
        padded = [EDGE, EDGE, *tokens, EDGE, EDGE]
        return all(
            token.word in w.PLAIN
            or token in self._findings
            or not names.isdisjoint((token.word, *token.names))
            or _is_plain_here(*padded[at : at + 5])
            for at, token in enumerate(tokens)
        )

    def _is_plain(self, passage: Passage, names: set[str | None] | None = None) -> bool:
        return not passage.block.noted and self._accounts_for(
            self._on_page if names is None else names, passage.tokens
        )

    def _under_plain_titles(self) -> set[Passage]:
        """The passages whose headings, lead-in and parent items are all plain."""
        plain, titles = set(), list[tuple[int, bool]]()
        for passage in self._passages:
            rank = _rank(passage)
            if rank:
                titles = [title for title in titles if title[0] < rank]
            elif _is_paragraph(passage) or passage.block.role == "code":
                # A paragraph ends a list, and code also uses up the line that led in to it.
                last = _LEAD_IN if _is_paragraph(passage) else _BOLD_LINE
                titles = [title for title in titles if title[0] <= last]
            if all(is_plain for _, is_plain in titles):
                plain.add(passage)
            if rank:
                names_page = passage is self._passages[0] and _names_a_project(passage)
                titles.append((rank, names_page or self._is_plain(passage)))
        return plain

    def _sentences(self, part: list[Passage]) -> Iterator[tuple[Passage, list[Token]]]:
        for passage in (p for p in part if p.findings and not p.block.noted):
            plain = [s for s in passage.written if self._accounts_for(self._names(s), s)]
            yield passage, [token for s in plain for token in s if token in passage.findings]

    def _cells(self, part: list[Passage]) -> Iterator[tuple[Passage, list[Token]]]:
        width = sum(passage.block.role == "header" for passage in part)
        header, *rows = (part[start : start + width] for start in range(0, len(part), width))
        if not all(cell.tokens for cell in header[1:]):
            return  # a header spans columns, so something else tells them apart
        columns = [[row[column] for row in rows] for column in range(width)]
        labels = list(header)
        plain_columns = [self._is_plain_line(cells, columns[0]) for cells in columns]
        for row in rows:
            start = next((n for n, cell in enumerate(row) if _has_figure(cell)), width)
            is_heading = start == width or not (row[0].tokens or any(c.findings for c in row))
            if is_heading and not all(map(self._is_plain, row)):
                return  # it heads the rows below
            # A blank label repeats the one above.
            labels[:start] = [c if c.tokens else labels[n] for n, c in enumerate(row[:start])]
            if not self._is_plain_line([*labels[:start], *row[start:]], header):
                continue
            # Where the row names no subject, the settings stand above and below, and not beside.
            has_subject = any(t.kind is Kind.SUBJECT for c in labels[:start] for t in c.tokens)
            for cell, title, plain_column in zip(row, header, plain_columns, strict=True):
                names = self._names(cell.findings)
                plain = self._is_plain(cell, names) and self._is_plain(title, names)
                if plain and (has_subject or plain_column):
                    yield cell, list(cell.findings)

    def _is_plain_line(self, cells: list[Passage], titles: list[Passage]) -> bool:
        """Whether a row or a column holds only results and the names in their bindings."""
        figures = [token for cell in cells for token in cell.findings]
        names = self._names(figures)
        places = {token.figure.places for token in figures if token.figure}
        return all(
            (cell.findings and cell.tokens[0].figure)
            or _is_another_result(cell, title, places)
            or all(token.word in w.BLANKS for token in cell.tokens)
            or (self._is_plain(cell, names) and self._is_plain(title, names))
            for cell, title in zip(cells, titles, strict=True)
        )

    def _weigh(self, passage: Passage) -> _Prose:
        found = _Prose.PLAIN
        for s in passage.sentences:
            if self._accounts_for(self._on_page, s.tokens) or _introduces_a_subject(s):
                continue
            is_result = any(token in self._findings for token in s.tokens)
            if qualifier(s) or (s.vocabulary & w.RESULTS and not is_result):
                return _Prose.SETS_THE_SCENE
            found = _Prose.UNKNOWN
        return found


def _is_plain_here(earlier: Token, before: Token, token: Token, after: Token, later: Token) -> bool:
    """Whether a token that may qualify a figure elsewhere does not do so between these."""
    if token.kind is Kind.FIGURE:
        return (
            token.excuse == INTERVAL
            or after.word == "ci"
            or before.word == "table"
            or (token.excuse == SECTION_NUMBER and after is not EDGE)
            or (before.word == "from" and earlier.word in ("up", "down"))
            or _is_side_result(token, after, later)
            or _is_time_taken(before, token, after)
        )
    return (
        (token.word == "it" and before.word not in w.PREPOSITIONS)  # not "with it"
        or (token.word == "this" and after.word in w.SYSTEMS & w.PLAIN)
        or (token.word in ("up", "down") and after.word == "from")
        or _is_side_result(earlier, before, token)
        or _is_time_taken(earlier, before, token)
    )


def _is_side_result(figure: Token, link: Token, name: Token) -> bool:
    """As in "and 70.1 on MMLU" or "against 52.9 for GPT-4", where the name has no binding."""
    is_unchecked = figure.kind is Kind.FIGURE and bool(figure.excuse)
    return is_unchecked and link.word in ("on", "for") and _is_spelt_as_a_name(name)


def _is_time_taken(link: Token, figure: Token, unit: Token) -> bool:
    return link.word == "in" and bool(figure.figure) and unit.word in ("seconds", "minutes")


def _is_spelt_as_a_name(token: Token) -> bool:
    return token.text[1:] != token.text[1:].lower()


def _rank(passage: Passage) -> int:
    """A title governs the text as far as the next title of its rank or above. 0 for other text."""
    block = passage.block
    if block.role != "paragraph":
        return block.level if block.role == "heading" else 0
    if block.level or passage.leads_in:
        return _LEAD_IN + block.level
    return _BOLD_LINE if passage.is_title else 0


def _part_of(passage: Passage) -> object:
    """The same for the cells of one table and for the items of one list."""
    block = passage.block
    return block.table or ("list" if block.role == "paragraph" and block.level else passage)


def _is_paragraph(passage: Passage) -> bool:
    return passage.block.role == "paragraph" and not passage.block.level


def _has_figure(cell: Passage) -> bool:
    return bool(cell.findings or (cell.tokens and cell.tokens[0].figure))


def _names_a_project(title: Passage) -> bool:
    """True of "# word-reader" and "# WordReader", but not of "# Ablations" or "# int4"."""
    text = title.block.text
    is_one_word = (title.block.role, title.block.level, len(title.tokens)) == ("heading", 1, 1)
    is_ordinary = text in (text.capitalize(), text.upper()) or any(map(str.isdigit, text))
    return is_one_word and not is_ordinary


def _is_another_result(cell: Passage, title: Passage, places: set[int]) -> bool:
    """True of 71.4 under "MMLU" or "recall", but not of 4 under "Shots" or 0.7 under "Top-p"."""
    figure = cell.tokens[0].figure if cell.tokens else None
    if not figure or (figure.is_integer and not figure.suffix):
        return False
    return any(
        token.word in w.MEASURES - w.SETTINGS
        or token.word in w.POOLING | {"avg"}
        or (figure.places in places and (token.names or _is_spelt_as_a_name(token)))
        for token in title.tokens
    )


def _introduces_a_subject(s: Sentence) -> bool:
    """As in "Tally is a small model for word problems"."""
    return s[0].kind is Kind.SUBJECT and s[1].word == "is" and s[2].word in w.ARTICLES
