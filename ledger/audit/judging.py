"""Compares a paired figure with the values that it may stand for."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from ledger.audit import words as w
from ledger.audit.identity import Key, Lookup
from ledger.audit.lists import is_compared
from ledger.audit.pairing import Pairing
from ledger.audit.scope import DIFFERENCE
from ledger.audit.tokens import Kind, Sentence


@dataclass(frozen=True, slots=True)
class Finding:
    keys: tuple[Key, ...]  # the first is the one to report
    fits: bool
    fix: str | None = None
    qualifier: str = ""  # a word near the figure that may name another setting


class Judge:
    def __init__(self, s: Sentence, pairing: Pairing, bindings: Lookup) -> None:
        assert pairing.token.figure
        self.s, self.pairing, self.bindings = s, pairing, bindings
        self.figure = pairing.token.figure
        self.rough = s[pairing.token.index - 1].word in w.ROUGH

    def finding(self) -> Finding | str:
        """The finding, or why there can be none."""
        pairing = self.pairing
        subjects = [name for owner in pairing.owners for name in owner.names] or self._implied()
        if not subjects:
            return "no subject is named in its sentence"
        keys: list[Key] = []
        for subject in subjects:
            found = self._keys(subject, pairing.metric.names)
            if isinstance(found, str):
                return found
            keys += found
        together = len(pairing.owners) > 1 or any(o.kind is Kind.GROUP for o in pairing.owners)
        fitting = [key for key in keys if self._fits(key)]
        if fitting and (not together or len(fitting) == len(keys)):
            return Finding(tuple(fitting), True)
        wrong = [key for key in keys if key not in fitting]
        if doubt := self._doubt(keys, together):
            return doubt
        fixes = {self.figure.retyped(self._as_typed(key)) for key in keys}
        exact = pairing.sure and len(fixes) == 1 and not self._loses_precision(keys[0])
        return Finding(tuple(wrong + fitting), False, fixes.pop() if exact else None)

    def _implied(self) -> list[str]:
        """A slice such as a cue can belong to one subject alone."""
        names = self.pairing.slice.names if self.pairing.slice else ()
        owners = {
            owner
            for name in filter(self.bindings.is_explicit, names)
            for metric in self.pairing.metric.names
            for owner in self.bindings.owners(metric, name)
        }
        return list(owners) if len(owners) == 1 else []

    def _keys(self, subject: str, metrics: tuple[str, ...]) -> list[Key] | str:
        where, keys = self.pairing.slice, []
        for metric in metrics:
            assumed = self.bindings.slices(subject, metric)
            if where and where.names:
                keys += [Key(subject, metric, name) for name in where.names]
            elif assumed == [None] or (len(assumed) == 1 and not where):
                keys.append(Key(subject, metric, assumed[0]))
            elif assumed:
                return "its slice has no binding" if where else "it does not say which slice"
        bound = [key for key in keys if key in self.bindings.values]
        return bound or f"{keys[0] if keys else Key(subject, metrics[0])} has no binding"

    def _total(self, key: Key) -> Fraction | None:
        totals = (Key(key.subject, total, key.slice) for total in self.bindings.totals())
        return next((self.bindings.values.get(total) for total in totals), None)

    def _as_typed(self, key: Key) -> Fraction:
        """The true value on the figure's scale."""
        value, bindings = self.bindings.values[key], self.bindings
        if self.pairing.percent and bindings.is_count(key.metric):
            total = self._total(key)
            if total or not bindings.is_share(key.metric):
                return 100 * value / total if total else value
        if bindings.is_share(key.metric):
            unmarked = abs(self.figure.value) > 1 and not bindings.is_count(key.metric)
            return 100 * value if self.pairing.percent or unmarked else value
        return value

    def _fits(self, key: Key) -> bool:
        true = self._as_typed(key)
        if self._loses_precision(key):
            return abs(true - self.figure.value) <= Fraction(1, 200)
        if not self.pairing.percent and self.figure.fits(100 * true) and self.figure.value > 1:
            return not self.bindings.is_count(key.metric) and abs(true) <= 1
        return self.figure.fits(true, rough=self.rough)

    def _loses_precision(self, key: Key) -> bool:
        """A rate typed as 0 or 1 means just that, not anything that rounds to it."""
        share = self.bindings.is_share(key.metric) and not self.bindings.is_count(key.metric)
        bare = self.figure.is_integer and not self.pairing.percent
        return share and bare and abs(self.figure.value) <= 1

    def _doubt(self, keys: list[Key], together: bool) -> str:
        """Why a figure that does not fit may still be right."""
        s, pairing, key = self.s, self.pairing, keys[0]
        words = s.words(0, len(s.tokens))
        following = s.words(pairing.token.index + 1, pairing.token.index + 5)
        if together and not {"each", "both", "all", "apiece"}.intersection(words):
            total = sum(map(self._as_typed, keys), Fraction(0))
            if self.figure.fits(total) or self.figure.fits(total / len(keys)):
                return "the sum or the mean of a group"
        if together and "each" not in words and w.POOLING.intersection(words):
            return "the sum or the mean of a group"
        if pairing.percent and self.bindings.is_count(key.metric):
            of_all = "of" in following and w.TOTALS.intersection(following)
            if self._total(key) and not of_all:
                return "a share of a count, and it does not say of what"
            if not self._total(key) and self.bindings.values[key] > 100:
                return "a share of a count whose total has no binding"
        if len(s.tokens) > 1 and not self.bindings.is_count(key.metric) and self._is_off_scale(key):
            return f"not on the scale of {key.metric}"
        relative = not pairing.beside or any(is_compared(s, t) for t in s.of(Kind.SUBJECT))
        if relative and self.figure.value < 0 <= self.bindings.values[key]:
            return DIFFERENCE
        if pairing.metric.index < 0 and self._is_subtotal(key):
            return "a denominator that is a part of the total"
        if self._is_of_a_subset(key):
            return "a count among some of the cases"
        slash, other_measure = s[pairing.metric.index - 1], s[pairing.metric.index - 2]
        if slash.word == "/" == s[pairing.token.index + 1].word and not other_measure.names:
            return "one of a list of measures that have no binding"
        for other in s.versus(pairing.token) or ():
            if not pairing.sure and other.figure and other.figure.fits(self._as_typed(key)):
                return "the other figure of its comparison fits"
        return "" if pairing.sure else self._rival()

    def _is_off_scale(self, key: Key) -> bool:
        """Whether a figure in prose is too unlike a rate to be a stale copy of it."""
        typed, true = abs(self.figure.value), abs(self._as_typed(key))
        pairing = self.pairing
        too_small = typed < true / 10
        if pairing.beside:  # but "its standard error on MMLU is 0.4" is not MMLU
            follows_on = self.s[pairing.metric.index - 1].word == "on"
            return typed > 100 >= true or (too_small and follows_on)
        is_bare = typed > 1 and not pairing.percent
        return too_small or (
            is_bare and (typed > 10 * true or (self.figure.is_integer and true <= 100))
        )

    def _is_subtotal(self, key: Key) -> bool:
        counts = [
            self.bindings.values.get(Key(key.subject, metric, key.slice), 0)
            for metric in self.bindings.counts()
        ]
        return any(a + b == self.figure.value for a, b in combinations(counts, 2))

    def _is_of_a_subset(self, key: Key) -> bool:
        """Either figure of "6 of the 10 hardest cases", where 10 is far below the total."""
        s, token = self.s, self.pairing.token
        whole = s.after(token.index, w.ARTICLES | {"out", "of"})
        if not whole.figure:
            whole = token
        is_whole = s.before(whole.index, w.ARTICLES).word == "of"
        kind = s[whole.index + 1]
        is_narrowed = kind.is_foreign and s[kind.index + 1].word in w.ITEMS
        if not (is_whole and is_narrowed and whole.figure) or kind.word in w.SOURCES:
            return False
        return whole.figure.value < (self._total(key) or 0) / 2

    def _rival(self) -> str:
        """Says so if another pairing of the sentence's names and figures is true."""
        subjects = [n for t in [*self.s.of(Kind.SUBJECT), *self.pairing.owners] for n in t.names]
        metrics = [n for t in [*self.s.of(Kind.METRIC), self.pairing.metric] for n in t.names]
        for subject in dict.fromkeys(subjects):
            for metric in dict.fromkeys(metrics):
                keys = self._keys(subject, (metric,))
                if not isinstance(keys, str) and self._fits(keys[0]):
                    return f"the sentence can be read two ways, and it fits {keys[0]}"
        return ""
