"""Whose figure it is. The first rule that finds a name decides."""

from dataclasses import dataclass

from ledger.audit import words as w
from ledger.audit.lists import is_compared, runs
from ledger.audit.tokens import EDGE, OWNERS, UNKNOWN, Kind, Sentence, Token

_ATTACHING = w.FILLERS | w.SYSTEMS | w.GENERIC | {"'s", "(", ":", "=", "of", "—", "on", "at", ","}
_NAMING = frozenset(["for", "by", "from", "with", "of", "under", "in", "(", "across", "among"])
_RELATIVES = frozenset(["which", "whose", "who", "that"])
_COMMON = w.FUNCTION_WORDS | w.REPORTING


@dataclass(frozen=True, slots=True)
class Owned:
    owners: tuple[Token, ...]  # several in "a and b each refused 12"
    sure: bool = True


class SubjectFinder:
    """Ask about a sentence's figures from left to right."""

    def __init__(self, s: Sentence) -> None:
        self.s = s
        self.names = s.of(*OWNERS)
        self.taken: set[Token] = set()  # names that follow a figure of their own

    def find(self, figure: Token, end: int) -> Owned | None:
        """The figure's owners, or None if no rule finds any. Its phrase stops at index `end`."""
        s = self.s
        earlier = s.preceding(figure, self.names)
        in_clause = [name for name in earlier if name.index >= s.clause(figure).start]
        if found := self._named_after(figure, max(end, figure.index)):
            self.taken.update(found.owners)
            return found
        return (
            self._side_of_comparison(figure, earlier)
            or self._named_just_before(figure, in_clause)
            or self._subject_among(in_clause)
            or self._named_later(figure)
            or self._carried_over(figure, earlier)
        )

    def _named_after(self, figure: Token, end: int) -> Owned | None:
        """As in "0.7 for b", "0.7 on dev (b)" and "the 0.7 reached by the much smaller b"."""
        s = self.s
        link = s[end + 1]
        if link.word in ("on", "in") and s.after(link.index, w.ARTICLES).kind is Kind.SLICE:
            link = s[s.after(link.index, w.ARTICLES).index + 1]
        if link.kind is Kind.WORD and link.word.endswith("ed"):
            link = s[link.index + 1]
        if link.word not in _NAMING:
            return None
        name = s.name_after(link)
        if link.word == "for":
            # In "0.7 for a and 0.5 for guessing" the parallel phrase names a subject too.
            parallel = self.taken or w.VERSUS.intersection(s.words(figure.index - 3, figure.index))
            if name is EDGE:
                return Owned((UNKNOWN,)) if parallel else None
        elif name is EDGE or s.after(name.index, _ATTACHING - {","} | w.VERBS - w.COMPARING).figure:
            return None  # "0.7, with b at 0.5"
        elif not name.names and link.word != "by" and not self.taken:
            return None  # "0.7 with AdamW" names a setting
        listed = self._list_with(name)
        closes = s[listed[-1].index + 1].word in ("", ",", ";", "alike", ")")
        return Owned(listed if closes and listed[0] is name else (name,))

    def _side_of_comparison(self, figure: Token, earlier: list[Token]) -> Owned | None:
        """In "a beats b (0.7 vs. 0.5)" the first figure is a's and the second is b's."""
        pair = self.s.versus(figure)
        if not pair or self.s[pair[1].index + 1].word == "for":
            return None
        unbracketed = [name for name in earlier if self.s[name.index + 1].word != "("]
        subject = self._subject_among(unbracketed) or Owned((UNKNOWN,))
        others = [name for name in earlier if name not in subject.owners] or [UNKNOWN]
        return Owned(subject.owners if figure is pair[0] else (others[-1],), sure=False)

    def _named_just_before(self, figure: Token, names: list[Token]) -> Owned | None:
        """As in "b's recall of 0.7", "b (0.7)" and "b, which has 0.7"."""
        if not names:
            return None
        name = names[-1]
        between = self.s.tokens[name.index + 1 : figure.index]
        words = [t.word for t in between if t.kind not in (Kind.METRIC, Kind.SLICE)]
        if any(token.figure for token in between):
            return None
        if words[:1] == ["'s"] and "," not in words[:-1]:
            return Owned((name,))
        is_described = _RELATIVES.intersection(words[:3]) or (
            not name.names and "with" in words[:1]
        )
        if is_described or set(words) <= _ATTACHING - w.VERBS:
            owners = (name,) if "(" in words else self._list_with(name)
            return Owned(owners, sure=not is_compared(self.s, name))
        return None

    def _subject_among(self, names: list[Token]) -> Owned | None:
        """The last name that acts: a in "a improves on b and reaches 0.7"."""
        if not names:
            return None
        free = [name for name in names if name not in self.taken] or names
        free = [name for name in free if not is_compared(self.s, name)] or [UNKNOWN]
        acting = [name for name in free if self._acts(name)] or free
        return Owned(self._list_with(acting[-1]), sure=len(names) == 1 or self._has_verb(names[-1]))

    def _named_later(self, figure: Token) -> Owned | None:
        """As in "With an AUROC of 0.38, b is last"."""
        s, clause = self.s, self.s.clause(figure)
        name = next((name for name in self.names if figure.index < name.index < clause.stop), None)
        if name is None or is_compared(s, name):
            return None
        opening = s[clause.start].word
        if opening in w.PREPOSITIONS or opening.endswith("ing"):
            return Owned(self._list_with(name), sure=len(self.names) == 1)
        crossed = any(t.figure or t.word == "and" for t in s.tokens[figure.index + 1 : name.index])
        if crossed or s.after(name.index, _ATTACHING | _COMMON).figure:
            return None
        return Owned(self._list_with(name), sure=False)

    def _carried_over(self, figure: Token, earlier: list[Token]) -> Owned | None:
        """As in "a is slow but reaches 0.7", where the clause opens with no noun of its own."""
        start = self.s.clause(figure).start
        first = self.s.after(start - 1, w.ADVERBS | w.SOURCES | {"the", "we", ",", "latest"})
        is_verb = first.index == start and first.word.endswith(("s", "ed"))
        if first.kind is Kind.WORD and first.word not in _COMMON - {"a", "an"} and not is_verb:
            return None
        found = self._subject_among(earlier)
        return found and Owned(found.owners, sure=len(earlier) == 1)

    def _acts(self, name: Token) -> bool:
        opens = self.s.before(name.index, w.FILLERS).word in w.OPENERS | _RELATIVES
        return opens or self._has_verb(name)

    def _has_verb(self, name: Token) -> bool:
        return not is_compared(self.s, name) and self.s.after(name.index, w.ADVERBS).is_verb

    def _list_with(self, name: Token) -> tuple[Token, ...]:
        """All the names of "a, b and c", given one of them."""
        free = [n for n in self.names if n not in self.taken and not is_compared(self.s, n)]
        return next((tuple(run) for run in runs(self.s, free) if name in run), (name,))
