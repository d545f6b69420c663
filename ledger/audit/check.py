"""The audit itself: Markdown and bindings in, a report out."""

from dataclasses import replace
from typing import Literal

from ledger.audit.frames import UNKNOWN, Frame, Outline, frame_of
from ledger.audit.identity import Bindings, Lookup
from ledger.audit.judging import Finding, Judge
from ledger.audit.markdown import Document
from ledger.audit.pairing import Pairer, Pairing
from ledger.audit.report import Claim, Report, Skip
from ledger.audit.scope import narrow
from ledger.audit.sentences import split
from ledger.audit.strangers import mark_strangers
from ledger.audit.tokens import Kind, Sentence, Token
from ledger.domain.errors import InvalidInput


def audit(
    text: str, bindings: Bindings, *, scope: Literal["narrative", "all"] = "narrative"
) -> Report:
    """Every number in the text ends up in one of `violations`, `matched` and `skipped`."""
    if scope not in ("narrative", "all"):
        raise InvalidInput(f"scope must be narrative or all, not {scope!r}")
    narrative = scope == "narrative"
    document, outline, report = Document(text), Outline(), Report()
    for block in document.blocks():
        figures, sentences = [], []
        for tokens in split(block, bindings._lookup):
            figures += [token for token in tokens if token.kind is Kind.FIGURE]
            sentences.append(narrow(tokens, narrative=narrative))
            mark_strangers(sentences[-1])
        frame = outline.enter(block, sentences)
        findings = _findings(sentences, frame, bindings._lookup, narrative)
        for token in figures:
            offset = block.locate(token.start)[0]
            line, column = document.position(offset)
            if not (finding := findings.get(token)):
                report.skipped.append(Skip(line, column, token.text, token.excuse))
                continue
            # Markup or an entity inside the number would be lost by rewriting it.
            fix = finding.fix if text.startswith(token.text, offset) else None
            key = finding.keys[0]
            claim = Claim(line, column, offset, token.text, key, bindings.values[key], fix)
            (report.matched if finding.fits else report.violations).append(claim)
            report.quoted.update(finding.keys if finding.fits else ())
    return report


def _findings(
    sentences: list[Sentence], frame: Frame, bindings: Lookup, narrative: bool
) -> dict[Token, Finding]:
    findings = {}
    for sentence in sentences:
        if any(token.kind is Kind.FIGURE for token in sentence.tokens):
            for rivals in Pairer(sentence, frame, bindings, narrative=narrative).claims():
                findings.update(_settle(sentence, rivals, bindings))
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
    # A far figure among others may measure something else, so a person has to change it.
    return {chosen.token: found if chosen.beside or len(rivals) == 1 else replace(found, fix=None)}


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
