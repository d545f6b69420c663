"""A figure measures the metric nearest to it, in the grammar of its sentence."""

from dataclasses import dataclass, replace

from ledger.audit import words as w
from ledger.audit.identity import Lookup
from ledger.audit.tokens import EDGE, Kind, Sentence, Token

_BEFORE = w.FILLERS | w.LINKS | w.GENERIC | w.REPORTING | (w.ITEMS - w.TOTALS) | {"on", "in", "to"}
_AFTER = w.ITEMS | w.COPULAS | w.GENERIC | {"of", "the", "its", "percent", "answered", "as"}
_ELLIPSIS = (
    w.FUNCTION_WORDS
    | w.REPORTING
    | w.GENERIC
    | w.SYSTEMS
    | {"compared", "next", "other", "remaining", "thanks", "low", "high"}
)


_SETTINGS = ("with", "using", "under", "on", "in")  # "with torch 0.4"


@dataclass(frozen=True, slots=True)
class Measured:
    metric: Token
    sure: bool = True
    end: int = -1  # of the figure's phrase, where "for X" may follow
    beside: bool = True


class MetricFinder:
    """Ask about a sentence's figures from left to right."""

    def __init__(self, s: Sentence, bindings: Lookup) -> None:
        self.s, self.bindings = s, bindings
        self.metrics = s.of(Kind.METRIC)
        self.used = {m for m in self.metrics if s[m.index - 1].word in w.SPELLED}

    def shared(self, run: list[Token]) -> Measured | None:
        """The metric that closes a list, as in "3, 9 and 16 wrong"."""
        metric = self._trailing(run[-1])
        if metric is EDGE or self._is_total(metric) or self._leading(run[0]) is not EDGE:
            return None
        return Measured(metric)

    def find(self, token: Token) -> Measured | str | None:
        """The figure's metric, or why it can have none, or None if the sentence names none."""
        found = self._denominator(token) or self._share_of(token) or self._beside(token)
        if found is None and not token.excuse:
            found = (
                self._foreign(token, strict=True) or self._detached(token) or self._nearest(token)
            )
            if isinstance(found, Measured):
                found = replace(found, beside=False)
        if isinstance(found, Measured):
            self.used.add(found.metric)
        return found

    def implied(self, token: Token, place: Token | None) -> Measured | None:
        """The metrics bound on a slice, for a result that names only the slice: "69.8 on GSM8K"."""
        s = self.s
        is_reported = not w.REPORTING.isdisjoint(s.words(0, token.index))
        if not place or self.metrics or (any(t.is_foreign for t in s.tokens) and not is_reported):
            return None
        may_count = len(s.tokens) == 1 and token.text.replace(",", "").isdigit()
        bound = self.bindings.metrics_on(place.names)
        suited = [name for name in bound if may_count or not self.bindings.is_count(name)]
        metric = Token(Kind.METRIC, "", "", token.start, tuple(suited))
        return Measured(metric, sure=False) if suited else None

    def suits(self, token: Token, metric: Token) -> bool:
        """A count is not 0.95, and a rate is not 41."""
        figure = token.figure
        if not figure or not metric.names or self.is_percent(token):
            return True
        if self.bindings.is_count(metric.names[0]):
            return figure.is_integer
        small = self.bindings.is_share(metric.names[0])
        return not (small and figure.is_integer and abs(figure.value) > 1)

    def is_percent(self, token: Token) -> bool:
        following = self.s.words(token.index + 1, token.index + 3)
        return token.text[-1] == "%" or following[:1] == ["percent"] or following == ["per", "cent"]

    def _is_total(self, metric: Token) -> bool:
        return bool(metric.names) and self.bindings.is_total(metric.names[0])

    def _whole(self, token: Token) -> Token:
        """The 50 of "41 of 50" or "41/50", given the 41."""
        link = self.s.after(token.index, w.ITEMS | {"out"})
        whole = self.s.after(link.index, w.FILLERS) if link.word in ("of", "/") else EDGE
        if whole.figure and whole.figure.is_integer and token.figure:
            part = token.figure.is_integer or self.is_percent(token)
            return whole if part else EDGE
        return EDGE

    def _denominator(self, token: Token) -> Measured | str | None:
        s = self.s
        link = s.before(token.index, w.FILLERS)
        part = s.before(link.index, w.ITEMS | {"out"})
        if part.kind is Kind.METRIC and link.word == "of":
            part = s.before(part.index, w.ITEMS)  # "41 correct out of 50"
        elif not part.figure or self._whole(part) is not token:
            return None
        if not part.figure or not token.figure or not token.figure.is_integer:
            return None
        after = s.after(token.index, w.ITEMS)
        subset = after.word in ("it", "that", "which", "they") or (
            after.kind is Kind.WORD and after.word.endswith(("ed", "ts", "en"))
        )
        if subset or s[token.index + 1].word == "answers" or not self.bindings.totals():
            return "a denominator that no binding holds"
        total = Token(Kind.METRIC, "total", "total", token.start, self.bindings.totals())
        return Measured(total, end=self._end(token.index))

    def _share_of(self, token: Token) -> str | None:
        """As in "keeps 97% of b's score" and "1% of MATH"."""
        s = self.s
        whole = s.after(token.index + 1, w.ARTICLES)
        is_share = self.is_percent(token) and s[token.index + 1].word == "of"
        if (
            is_share
            and whole.names
            and not self._is_total(whole)
            and s[token.index - 1].word != "the"
        ):
            return f"a share of {whole.text}"
        return None

    def _end(self, index: int) -> int:
        while self.s[index + 1].word in w.ITEMS or self.s[index + 1].kind is Kind.METRIC:
            index += 1
        return index

    def _beside(self, token: Token) -> Measured | str | None:
        s, whole = self.s, self._whole(token)
        last = token if whole is EDGE else whole
        before, after = self._leading(token), self._trailing(last)
        if not self.suits(token, before) or before in self.used:
            before = EDGE
        if not self.suits(token, after):
            after = EDGE
        end = self._end(max(last.index, after.index))
        if after is not EDGE and not self._is_total(after):
            serves_next = s.after(after.index, w.LINKS - {"(", "—", "at"}).figure is not None
            if before is EDGE or not serves_next or s[token.index - 1].word == "at":
                return Measured(after, end=end)
        if before is not EDGE:
            link = s[token.index - 1].word
            foreign = self._foreign(last, strict=link == "at") or self._detached(last)
            return (link != "of" and foreign) or Measured(before, end=end)
        if after is EDGE or last is not token or self.is_percent(token):
            return None
        return Measured(after, end=end) if self._counts_all(token) else None

    def _leading(self, token: Token) -> Token:
        for earlier in reversed(self.s.tokens[max(token.index - 6, 0) : token.index]):
            if earlier.kind is Kind.METRIC:
                far = self._is_total(earlier) and self.s[token.index - 1].word in w.REPORTING
                return EDGE if far else earlier
            if earlier.word not in _BEFORE or earlier.word in w.CONTRASTS:
                break
        return EDGE

    def _trailing(self, token: Token) -> Token:
        s, found = self.s, EDGE
        for later in s.tokens[token.index + 1 : token.index + 6]:
            if later.kind is Kind.METRIC:
                if not self._is_total(later):
                    return later
                found = later
            elif later.word in ("on", "in", "for", "(") and later.index == token.index + 1:
                metric = s.after(later.index, w.ARTICLES)
                own = s.after(metric.index, w.LINKS - {"("}).figure is None
                own &= later.word != "(" or s[metric.index + 1].word == ")"
                if metric.kind is Kind.METRIC and own and not self._is_total(metric):
                    return metric
                break
            elif later.word not in _AFTER or (
                later.word == "the" and s[later.index - 1].word != "of"
            ):
                describes = later.index == token.index + 1 and later.kind in (Kind.WORD, Kind.SLICE)
                if not describes or later.word in w.FUNCTION_WORDS or later.word.endswith("s"):
                    break
        return found

    def _counts_all(self, token: Token) -> bool:
        """Tells "ran on 50 cases" from "stumbled on 2 cases"."""
        s = self.s
        before = s.before(token.index, w.ARTICLES | w.ROUGH | {"same", "full"})
        after = s.after(token.index, w.ITEMS)
        narrowed = after.word in ("that", "which", "it", "where") or after.kind is Kind.SUBJECT
        if narrowed and before.word not in ("across", "all"):
            return False
        if before.word in ("across", "of", "all", "over") or before.word in w.RUNNING:
            return True
        if before.word not in ("on", "against", "from", "("):
            return False
        earlier = s.tokens[: before.index]
        return not earlier or any(t.word in w.RUNNING or t.kind is Kind.METRIC for t in earlier)

    def _foreign(self, token: Token, *, strict: bool) -> str | None:
        """Says so if the words beside the figure name some other quantity."""
        s = self.s
        after = s[token.index + 1]
        if after.word in w.UNITS:
            return f"a number of {after.text}"
        if after.kind is Kind.WORD and after.word not in w.FUNCTION_WORDS | w.ITEMS | _ELLIPSIS:
            whole = token.figure and token.figure.is_integer and not self.is_percent(token)
            is_item = whole and s[after.index + 1].word in w.ITEMS  # "41 word problems"
            listed = is_item or after.word.endswith(("ly", "ing"))
            counts = (whole or strict) and not listed and s[token.index - 1].word != "'s"
            if counts or after.text.isupper():
                return f"a number of {after.text}"
        link = s.before(token.index, w.ADVERBS)
        noun = s[link.index - 1] if link.word in ("of", "=") else link
        if link.word in w.COPULAS:
            noun = s[link.index - 1]
            if not {"'s", "its"}.intersection(s.words(noun.index - 2, noun.index)):
                return None
        elif noun is link and not (noun.is_name or s[noun.index - 1].word in _SETTINGS):
            return None
        if noun.kind is Kind.WORD and noun.word not in _ELLIPSIS | w.ITEMS:
            return f"the value of {noun.text}, which has no binding"
        return None

    def _detached(self, token: Token) -> str | None:
        """Says so if the figure has a noun of its own."""
        s = self.s
        whole = s.after(token.index, w.ARTICLES | {"of"})
        if s[whole.index + 1].word in w.ITEMS and token.figure and token.figure.is_integer:
            whole = EDGE  # "41 of the word problems"
        if (
            s[token.index + 1].word == "of"
            and whole.kind is Kind.WORD
            and whole.word not in w.ITEMS
        ):
            return f"a share of {whole.text}"
        if s[token.index - 1].word in ("a", "an") and s[token.index + 1].kind is Kind.WORD:
            return f"it describes {s[token.index + 1].text}"
        link = s.before(token.index, w.ADVERBS)
        noun = s[link.index - 1]
        if link.word in w.LINKS and noun.kind is Kind.WORD and noun.word not in _ELLIPSIS | w.ITEMS:
            for start in (noun.index - 1, noun.index - 2):
                opens = s[start - 1].word in w.CONTRASTS | {"with", "and", ",", ""}
                if opens and s[start].word in w.ARTICLES and s[start + 1].kind is Kind.WORD:
                    return f"the value of {noun.text}, which has no binding"
        return None

    def _nearest(self, token: Token) -> Measured | str | None:
        s = self.s
        suited = [m for m in self.metrics if self.suits(token, m) and not self._is_total(m)]
        earlier = s.preceding(token, suited) or [m for m in suited if m.index < token.index]
        end = self._end(max(token.index, self._whole(token).index))
        sure = len({m.names for m in suited}) == 1
        if earlier:
            # "recall at 1% FPR is 0.64": a metric that has its figure yields to one that has none
            spent = earlier[-1] in self.used and len(earlier) > 1 and earlier[-2] not in self.used
            metric = earlier[-2] if spent else earlier[-1]
            if metric.names and self.bindings.is_count(metric.names[0]):
                verb = s.before(token.index, w.FUNCTION_WORDS)
                moves = s[token.index - 1].word == "to"
                if verb.kind is Kind.WORD and verb.word not in _ELLIPSIS | w.ITEMS and not moves:
                    return f"{verb.text!r} is not the name of a metric"
                if s[token.index + 1].word in w.AUXILIARIES and s[token.index - 1].word != "'s":
                    return "it counts something that has no binding"
            return Measured(metric, sure or metric not in self.used, end)
        for later in s.tokens[token.index + 1 :]:
            if later.word in w.CONTRASTS:
                break
            if later in suited:
                owned = s[later.index - 1].figure or s.after(later.index, w.LINKS).figure

                whole = later.names and self.bindings.is_count(later.names[0])
                if not owned and not (whole and s.before(token.index, w.FILLERS).kind is Kind.WORD):
                    return Measured(later, sure, end)
                break
        return None
