"""Pairs each figure of a sentence with a subject, a metric and a slice."""

from dataclasses import dataclass

from ledger.audit import words as w
from ledger.audit.frames import UNKNOWN, Frame, foreign_words, unbound_slice
from ledger.audit.identity import Lookup
from ledger.audit.lists import Alignment, align
from ledger.audit.metrics import Measured, MetricFinder
from ledger.audit.subjects import Owned, SubjectFinder
from ledger.audit.tokens import OWNERS, Kind, Sentence, Token


@dataclass(frozen=True, slots=True)
class Pairing:
    token: Token
    owners: tuple[Token, ...]  # none if only the slice can tell
    metric: Token
    slice: Token | None
    percent: bool
    sure: bool  # False where the sentence could be read another way
    beside: bool  # whether it stands next to the name of its metric


class Pairer:
    def __init__(self, s: Sentence, frame: Frame, bindings: Lookup, *, narrative: bool) -> None:
        self.s, self.frame, self.narrative = s, frame, narrative
        self.bindings = bindings
        self.metrics, self.subjects = MetricFinder(s, bindings), SubjectFinder(s)
        self.slices = s.of(Kind.SLICE)

    def claims(self) -> list[list[Pairing]]:
        """The figures that vie for each claim. Every figure left out gets an excuse."""
        aligned = align(self.s)
        claims: dict[object, list[Pairing]] = {}
        for token in self.s.of(Kind.FIGURE):
            found = self._pair(token, aligned.get(token))
            if isinstance(found, str):
                token.excuse = token.excuse or found
                continue
            metric = found.metric if found.metric.index >= 0 else token
            claim = (found.owners, metric, found.slice, found.percent and self._is_count(found))
            claims.setdefault(claim if self.narrative else token, []).append(found)
        return list(claims.values())

    def _is_count(self, found: Pairing) -> bool:
        return self.bindings.is_count(found.metric.names[0])

    def _pair(self, token: Token, listed: Alignment | None) -> Pairing | str:
        partner = listed.partner if listed else token
        measured: Measured | str | None = None
        if listed:
            is_metric = partner.kind is Kind.METRIC
            measured = Measured(partner) if is_metric else self.metrics.shared(listed.run)
        measured = measured or self.metrics.find(token)
        if token.excuse or (self.frame.excuse and self.narrative):
            return token.excuse or self.frame.excuse
        if isinstance(measured, str):
            return measured
        measured = measured or self._inherited_metric(token)
        if measured is None:
            return "no metric is named in its sentence"
        if not measured.metric.names:
            return f"{measured.metric.text or 'its metric'} has no binding"

        owned = Owned((partner,)) if partner.kind in OWNERS else None
        owned = owned or self.subjects.find(token, measured.end) or self._inherited_subject(token)
        for owner in owned.owners:
            if not owner.names:
                return f"its subject has no binding{f' ({owner.text})' if owner.text else ''}"
        where = partner if partner.kind is Kind.SLICE else self._slice(token, measured.end)
        if where and where.kind is Kind.SLICE and not where.names:
            return f"its slice has no binding ({where.word})"
        if where and self.s[where.index] is where and self._closes_another(where, token):
            # That slice was another figure's, and this subject may have none.
            subjects = [name for owner in owned.owners for name in owner.names]
            if subjects and self.bindings.slices(subjects[0], measured.metric.names[0]) == [None]:
                where = None
        sure = measured.sure and owned.sure and (listed is None or listed.sure)
        percent = self.metrics.is_percent(token) or self.frame.percent
        return Pairing(token, owned.owners, measured.metric, where, percent, sure, measured.beside)

    def _inherited_metric(self, token: Token) -> Measured | None:
        metric = self.frame.metric
        if metric is None or not (self.frame.percent or self.metrics.suits(token, metric)):
            # A figure alone in a cell is its column's, however unlike the other values it is.
            return Measured(metric) if metric and len(self.s.tokens) == 1 else None
        lead = [t for t in foreign_words(self.s.tokens[: token.index]) if t.word not in w.REPORTING]
        return None if lead and self.narrative else Measured(metric, end=token.index)

    def _inherited_subject(self, token: Token) -> Owned:
        s, subject = self.s, self.frame.subject
        if self.subjects.owners and not self.narrative:
            nearest = min(self.subjects.owners, key=lambda owner: abs(owner.index - token.index))
            return Owned((nearest,), sure=False)
        if subject is None:
            return Owned(())
        others = [owner for owner in self.subjects.owners if owner.names != subject.names]
        later = [t for t in s.of(Kind.FIGURE) if t.index > token.index]
        if others and not (later and token.index < others[0].index):
            return Owned(())
        # "Guessing: AUROC 0.5" is not about the heading's subject, but "Mean AUROC: 0.5" is.
        lead = [t for t in foreign_words(s.tokens[: token.index]) if t.word not in w.REPORTING]
        if any(s[t.index + 1].word in (":", "(", "—", "-", *w.COPULAS) for t in lead):
            return Owned((UNKNOWN,))
        return Owned((subject,), sure=not lead)

    def _slice(self, token: Token, end: int) -> Token | None:
        s = self.s
        if unbound := unbound_slice([*self.slices, self.frame.slice]):
            return unbound
        link = s[max(end, token.index) + 1]
        if link.word in ("on", "in", "for", "(", "of"):
            named = s.after(link.index, w.ARTICLES | {"cue", "suite"})
            if named.kind is Kind.SLICE:
                return named
        places = self.slices + [
            t for t in s.tokens if t.is_name and s.before(t.index, w.ARTICLES).word == "on"
        ]
        places += [
            s[t.index - 1]
            for t in s.tokens
            if t.word in w.SLICE_COLUMNS and foreign_words([s[t.index - 1]]) and t.kind is Kind.WORD
        ]
        earlier = [t for t in places if t.index < token.index]
        later = min((t for t in places if t.index > token.index), key=_index, default=None)
        if later and not w.CONTRASTS.intersection(s.words(token.index, later.index)):
            # "41 right on dev, 9 right and 2 wrong on test": slices follow their figures.
            trailing = bool(earlier) and self._closes_a_figure(max(earlier, key=_index))
            if not earlier or trailing:
                return later
        return max(earlier, key=_index) if earlier else self.frame.slice

    def _closes_another(self, place: Token, token: Token) -> bool:
        return place.index < token.index and self._closes_a_figure(place)

    def _closes_a_figure(self, place: Token) -> bool:
        link = self.s.before(place.index, w.ARTICLES)
        return link.word in ("on", "in") and any(
            token.figure for token in self.s.tokens[max(link.index - 3, 0) : link.index]
        )


def _index(token: Token) -> int:
    return token.index
