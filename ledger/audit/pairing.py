"""Pairs each figure of a sentence with a subject, a metric and a slice."""

from dataclasses import dataclass

from ledger.audit import words as w
from ledger.audit.frames import Frame, unbound_slice
from ledger.audit.identity import Lookup
from ledger.audit.lists import Alignment, align
from ledger.audit.metrics import Measured, MetricFinder
from ledger.audit.subjects import Owned, SubjectFinder
from ledger.audit.tokens import OWNERS, UNKNOWN, Kind, Sentence, Token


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
    """What a sentence does not name comes from its frame."""

    def __init__(self, s: Sentence, frame: Frame, bindings: Lookup, *, narrative: bool) -> None:
        self.s, self.frame, self.bindings, self.narrative = s, frame, bindings, narrative
        self.metrics, self.subjects = MetricFinder(s, bindings), SubjectFinder(s)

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
            is_share_of_count = found.percent and self.bindings.is_count(found.metric.names[0])
            claim = (found.owners, metric, found.slice, is_share_of_count, self.s.versus(token))
            claims.setdefault(claim if self.narrative else token, []).append(found)
        return list(claims.values())

    def _pair(self, token: Token, listed: Alignment | None) -> Pairing | str:
        partner = listed.partner if listed else token
        shared = self.metrics.shared(listed.run) if listed else None
        measured = Measured(partner) if partner.kind is Kind.METRIC else shared
        named = measured or self.metrics.find(token) or self._framed_metric(token)
        if token.excuse or (self.frame.excuse and self.narrative):
            return token.excuse or self.frame.excuse
        if isinstance(named, str):
            return named

        end = named.end if named else token.index
        owned = Owned((partner,)) if partner.kind in OWNERS else self.subjects.find(token, end)
        owned = owned or self._framed_subject(token)
        where = partner if partner.kind is Kind.SLICE else self._slice(token, end)
        measured = named or self.metrics.implied(token, where)
        if measured is None:
            return "no metric is named in its sentence"
        for name in (measured.metric, *owned.owners, unbound_slice([where])):
            if name and not name.names:
                return f"{name.text or 'what it describes'} has no binding"
        sure = measured.sure and owned.sure and (listed is None or listed.sure)
        percent = self.metrics.is_percent(token) or self.frame.percent
        return Pairing(token, owned.owners, measured.metric, where, percent, sure, measured.beside)

    def _framed_metric(self, token: Token) -> Measured | None:
        metric = self.frame.metric
        if metric is None or (
            self.narrative and any(t.is_foreign for t in self.s.tokens[: token.index])
        ):
            return None
        # A figure alone in a cell is its column's, however unlike the other values it is.
        suits = len(self.s.tokens) == 1 or self.frame.percent or self.metrics.suits(token, metric)
        return Measured(metric, end=token.index) if suits else None

    def _framed_subject(self, token: Token) -> Owned:
        s, subject, names = self.s, self.frame.subject, self.subjects.names
        if names and not self.narrative:
            return Owned((min(names, key=lambda name: abs(name.index - token.index)),), sure=False)
        if subject is None or any(
            name.names != subject.names for name in s.preceding(token, names)
        ):
            return Owned(())
        # "Guessing: AUROC 0.5" is not about the heading's subject, but "Mean AUROC: 0.5" is.
        lead = [t for t in s.tokens[: token.index] if t.is_foreign]
        if any(s[t.index + 1].word in w.LINKS - {"of", "at"} for t in lead):
            return Owned((UNKNOWN,))
        return Owned((subject,), sure=not lead and not names)

    def _slice(self, token: Token, end: int) -> Token | None:
        """The slice that opens the figure's clause, else the next one, else the last one."""
        s = self.s
        places = [t for t in s.tokens if t.kind is Kind.SLICE or self._is_unknown_place(t)]
        if unbound := unbound_slice([*places, self.frame.slice]):
            return unbound
        link = s[max(end, token.index) + 1]
        if link.word in ("on", "in", "for", "(", "of"):
            named = s.after(link.index, w.ARTICLES | {"cue", "suite"})
            if named in places:
                return named
        earlier = s.preceding(token, places)
        if earlier and not self._closes_a_figure(earlier[-1]):
            return earlier[-1]
        later = [place for place in places if token.index < place.index < s.clause(token).stop]
        if later:
            return later[0]
        owners = [
            name for owner in s.preceding(token, self.subjects.names)[-1:] for name in owner.names
        ]
        if earlier and all(map(self.bindings.has_slices, owners)):
            return earlier[-1]
        return self.frame.slice

    def _is_unknown_place(self, token: Token) -> bool:
        """As in "on GSM8K" and "the staging suite", where the bindings have no such slice."""
        if token.is_name and self.s.before(token.index, w.ARTICLES).word == "on":
            return True
        return token.is_foreign and self.s[token.index + 1].word in w.SLICE_COLUMNS

    def _closes_a_figure(self, place: Token) -> bool:
        link = self.s.before(place.index, w.ARTICLES)
        phrase = self.s.tokens[max(link.index - 3, 0) : link.index]
        return link.word in ("on", "in") and any(token.figure for token in phrase)
