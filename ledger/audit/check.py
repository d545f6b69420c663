"""The audit itself: Markdown and bindings in, a report out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ledger.audit.exactness import Exactness, Passage
from ledger.audit.frames import Frame, Outline, frame_of
from ledger.audit.identity import Bindings, Key, Lookup
from ledger.audit.judging import Finding, Judge
from ledger.audit.markdown import Document
from ledger.audit.pairing import Pairer, Pairing
from ledger.audit.qualifiers import qualifier
from ledger.audit.report import Claim, Report, Skip
from ledger.audit.scope import narrow
from ledger.audit.sentences import mark_asides, split
from ledger.audit.strangers import mark_strangers
from ledger.audit.tokens import UNKNOWN, Kind, Sentence, Token
from ledger.domain.errors import InvalidInput


@dataclass(frozen=True, slots=True)
class _Number:
    token: Token
    offset: int
    finding: Finding | None
    table: int | None  # which table it is in, if it is the first figure of a cell


def audit(
    text: str, bindings: Bindings, *, scope: Literal["narrative", "all"] = "narrative"
) -> Report:
    """Check the figures in a Markdown document.

    Args:
        text: The whole document.
        bindings: The true values, and the names that the text may use for them.
        scope: "all" also checks code, intervals, differences and thresholds.

    Returns:
        A report in which every number of the text is a violation, a match or a skip.

    Raises:
        InvalidInput: The scope is neither "narrative" nor "all".
    """
    if scope not in ("narrative", "all"):
        raise InvalidInput(f"scope must be narrative or all, not {scope!r}")
    document, report = Document(text), Report()
    passages = list(_passages(document, bindings._lookup, narrative=scope == "narrative"))
    numbers = [number for passage in passages for number in _numbers(passage)]
    others = _Quotations(numbers)
    exact = set(Exactness(passages, bindings._lookup, others.contested()).figures())
    for number in numbers:
        token, offset, finding = number.token, number.offset, number.finding
        line, column = document.position(offset)
        if finding is None or others.is_other_setting(finding, number.table):
            reason = token.excuse or "taken for another setting of a value that the page also gives"
            report.skipped.append(Skip(line, column, token.text, reason))
            continue
        key = finding.keys[0]
        whole = text.startswith(token.text, offset)  # markup inside a number would be lost
        disputed = number.table is not None and others.cells_differ(key)
        fix = (
            finding.fix
            if token in exact and whole and not disputed and not finding.qualifier
            else None
        )
        claim = Claim(line, column, offset, token.text, key, bindings.values[key], fix)
        if finding.fits:
            report.matched.append(claim)
            report.quoted.update(finding.keys)
        else:
            report.violations.append(claim)
    return report


class _Quotations:
    """What the whole document says of each value."""

    def __init__(self, numbers: list[_Number]) -> None:
        self._stated: set[Key] = set()  # rightly, or with no qualifier
        self._right_in_table: set[tuple[Key, int]] = set()
        self._cells: dict[Key, set[str]] = defaultdict(set)
        self._verdicts: dict[Key, set[str | None]] = defaultdict(set)  # None for a figure that fits
        for number in numbers:
            finding = number.finding
            if finding is None or (finding.qualifier and not finding.fits):
                continue
            self._stated.add(finding.keys[0])
            self._verdicts[finding.keys[0]].add(None if finding.fits else number.token.text)
            if number.table is not None:
                self._cells[finding.keys[0]].add(number.token.text)
                if finding.fits:
                    self._right_in_table.add((finding.keys[0], number.table))

    def is_other_setting(self, finding: Finding, table: int | None) -> bool:
        """Whether a figure that does not fit stands beside a better claim to the same value."""
        key = finding.keys[0]
        qualified = bool(finding.qualifier) and key in self._stated
        return not finding.fits and (qualified or (key, table) in self._right_in_table)

    def contested(self) -> set[Key]:
        return {key for key, verdicts in self._verdicts.items() if len(verdicts) > 1}

    def cells_differ(self, key: Key) -> bool:
        return len(self._cells[key]) > 1


def _passages(document: Document, bindings: Lookup, *, narrative: bool) -> Iterator[Passage]:
    outline = Outline()
    for block in document.blocks():
        written = list(split(block, bindings))
        sentences = [narrow(tokens, narrative=narrative) for tokens in written]
        for sentence in sentences:
            mark_strangers(sentence)
            mark_asides(sentence)
        findings = _findings(sentences, outline.enter(block, sentences), bindings, narrative)
        yield Passage(block, written, sentences, findings)


def _numbers(passage: Passage) -> Iterator[_Number]:
    block = passage.block
    figures = [token for token in passage.tokens if token.kind is Kind.FIGURE]
    for token in figures:
        table = block.table if block.role == "cell" and token is figures[0] else None
        yield _Number(token, block.locate(token.start)[0], passage.findings.get(token), table)


def _findings(
    sentences: list[Sentence], frame: Frame, bindings: Lookup, narrative: bool
) -> dict[Token, Finding]:
    findings = {}
    for sentence in sentences:
        if sentence.of(Kind.FIGURE):
            word = qualifier(sentence) or frame.qualifier
            for rivals in Pairer(sentence, frame, bindings, narrative=narrative).claims():
                for token, finding in _settle(sentence, rivals, bindings).items():
                    findings[token] = replace(finding, qualifier=word)
        if sentence is not sentences[-1]:
            said = frame_of(sentence.tokens)
            frame = _after(frame, said) if narrative else said.over(frame)
    return findings


def _settle(sentence: Sentence, rivals: list[Pairing], bindings: Lookup) -> dict[Token, Finding]:
    """One figure makes a claim: the one beside its metric, else one that fits, else the first."""
    judged = [(pairing, Judge(sentence, pairing, bindings).finding()) for pairing in rivals]
    chosen, found = max(
        judged, key=lambda pair: (pair[0].beside, isinstance(pair[1], Finding) and pair[1].fits)
    )
    for pairing in rivals:
        if pairing is not chosen:
            pairing.token.excuse = "another figure in the sentence already makes this claim"
    if isinstance(found, str):
        chosen.token.excuse = found
        return {}
    return {chosen.token: found}


def _after(frame: Frame, said: Frame) -> Frame:
    """Once a paragraph has turned to something else, its heading no longer says what "it" is."""

    def kept(outer: Token | None, inner: Token | None) -> Token | None:
        return UNKNOWN if outer and inner and outer.names != inner.names else outer

    return replace(
        frame,
        subject=kept(frame.subject, said.subject),
        metric=kept(frame.metric, said.metric),
        slice=kept(frame.slice, said.slice),
    )
