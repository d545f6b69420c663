"""Whose figure it is: rules A ("for X"), B ("X's") and C (groups), else the clause's subject."""

from dataclasses import dataclass

from ledger.audit import words as w
from ledger.audit.lists import is_compared, runs
from ledger.audit.tokens import EDGE, OWNERS, Kind, Sentence, Token

_ATTACHED = w.FILLERS | w.SYSTEMS | w.GENERIC | {"'s", "(", ":", "=", "of", "—", "on"}
_STRETCHES = w.FUNCTION_WORDS | w.REPORTING


@dataclass(frozen=True, slots=True)
class Owned:
    owners: tuple[Token, ...]  # several in "a and b each refused 12"
    sure: bool = True


class SubjectFinder:
    """Ask about a sentence's figures from left to right."""

    def __init__(self, s: Sentence) -> None:
        self.s = s
        self.owners = s.of(*OWNERS)
        self.lists = list(runs(s, self.owners))
        self.served: set[Token] = set()  # by rule A

    def find(self, token: Token, end: int) -> Owned | None:
        s = self.s
        start = token.index
        while start and s[start - 1].word not in w.CONTRASTS:
            start -= 1
        earlier = [owner for owner in self.owners if owner.index < token.index]
        if s[start - 1].word == "but" and {"all", "every"}.intersection(s.words(start - 3, start)):
            return Owned((_NOBODY,))  # "all detectors but a score 0.6"
        near = [owner for owner in earlier if owner.index >= start]
        free = [owner for owner in near if owner not in self.served]
        if found := self._postfix(token, max(end, token.index), bool(free)):
            self.served.update(found.owners)
            return found
        if near:
            return self._preceding(token, near)
        if found := self._following(token, start):
            return found
        if earlier and self._continues(start, token):
            main = [owner for owner in earlier if not is_compared(s, owner)] or [_NOBODY]
            return Owned((main[-1],), len(earlier) == 1)
        return None

    def _postfix(self, token: Token, end: int, has_subject: bool) -> Owned | None:
        s = self.s
        link = s[end + 1]
        if link.word == ")":
            return None
        if link.word in ("on", "in") and s.after(link.index, w.ARTICLES).kind is Kind.SLICE:
            link = s[s.after(link.index, w.ARTICLES).index + 1]
        if link.kind is Kind.WORD and link.word.endswith("ed"):
            link = s[link.index + 1]  # "the 0.51 reached by"
        if link.word not in (
            "for",
            "by",
            "from",
            "with",
            "of",
            "under",
            "in",
            "(",
            "across",
            "among",
        ):
            return None
        owner = self._named_after(link)
        if owner is EDGE:
            # "0.7 for a and 0.5 for guessing": a parallel phrase names a subject, known or not
            if link.word == "for" and (self.served or self._is_contrasted(token)):
                return Owned((Token(Kind.STRANGER, "", s.after(link.index, w.FILLERS).text, 0),))
            return None
        following = s.after(owner.index, w.SYSTEMS)
        if link.word == "(" and following.word != ")":
            return None
        if link.word != "for":
            verbs = w.REPORTING if link.word == "with" else frozenset()
            has_figure = s.after(owner.index, _ATTACHED | w.LINKS | verbs).figure
            if has_figure or (has_subject and owner.kind is Kind.STRANGER and link.word != "by"):
                return None
        for run in self.lists:
            if run[0] is owner and s[run[-1].index + 1].word in ("", ",", ";", "alike", ")"):
                return Owned(tuple(run))
        return Owned((owner,))

    def _is_contrasted(self, token: Token) -> bool:
        return bool(
            {"against", "vs", "versus", "compared"} & {*self.s.words(token.index - 3, token.index)}
        )

    def _named_after(self, link: Token) -> Token:
        """The subject in the noun phrase after a preposition: "for the much smaller LoRA"."""
        for token in self.s.tokens[link.index + 1 : link.index + 7]:
            if token.kind in OWNERS:
                return token
            plain = token.word in w.FILLERS or token.word not in _STRETCHES
            if token.kind is not Kind.WORD or not (plain or self.s[token.index - 1].word == "each"):
                break
        return EDGE

    def _preceding(self, token: Token, near: list[Token]) -> Owned:
        s, last = self.s, near[-1]
        between = s.tokens[last.index + 1 : token.index]
        words = [t.word for t in between if t.kind not in (Kind.METRIC, Kind.SLICE)]
        attached = all(word in _ATTACHED for word in words)
        possessive = words[:1] == ["'s"] and not any(t.figure for t in between)
        relative = bool({"which", "whose", "who"}.intersection(words[:3]))
        if (possessive and "," not in words[:-1]) or (
            relative and not any(t.figure for t in between)
        ):
            return Owned((last,))
        for run in self.lists:
            members = [owner for owner in run if owner not in self.served]
            if members and is_compared(s, members[0]):
                members = members[1:]
            if run[-1] is last and len(members) > 1 and not (attached and "(" in words):
                return Owned(tuple(members))
        if attached:
            return Owned((last,))
        aside = self._is_aside(last, token)
        if self._is_about_another(last, between):
            return Owned((_NOBODY,))
        if is_compared(s, last) or aside or self._is_object(near):
            main = [owner for owner in near[:-1] if not is_compared(s, owner)]
            if last.kind is Kind.STRANGER and words[0] in ("with", "that", "at"):
                return Owned((last,))
            if main and (aside or words != ["at"]):
                return Owned((main[-1],), sure=False)
            return Owned((last,), sure=False) if main or words == ["at"] else Owned((_NOBODY,))
        if s.before(last.index, w.ARTICLES).word == "to" and len(near) > 1:
            return Owned((last,), sure=False)
        if last in self.served and near[0] not in self.served:
            return Owned((near[0],), sure=False)
        return Owned((last,), len(near) == 1 or not any(t.word == "," for t in between))

    def _is_object(self, near: list[Token]) -> bool:
        """Whether the last name is the b of "a edges out b" or "a improves on b"."""
        if len(near) < 2 or near[-2] in self.served or is_compared(self.s, near[-2]):
            return False
        link = self.s.tokens[near[-2].index + 1 : near[-1].index]
        plain = all(t.kind is Kind.WORD and t.word not in w.CONJUNCTIONS for t in link)
        verb = self.s.after(near[-1].index, w.ADVERBS)
        acts = verb.word in w.REPORTING | w.COPULAS or verb.kind is Kind.METRIC
        return 0 < len(link) < 5 and plain and not acts

    def _is_about_another(self, owner: Token, between: list[Token]) -> bool:
        """As in "a is joined by guessing, which has" and "lookup, a cousin of a, has"."""
        s = self.s
        for token in between:
            if token.word in ("which", "whose") and s[token.index - 1].word == ",":
                noun = s[token.index - 2]
                closed = any(t.word == "," for t in between if t.index > token.index)
                if noun.kind is Kind.WORD and s[noun.index - 1].word in (
                    "by",
                    "to",
                    "than",
                    "with",
                ):
                    return not closed
        lead = s.words(owner.index - 4, owner.index)
        return lead[:2] in ([",", "a"], [",", "an"]) and lead[-1] == "of" and between[0].word == ","

    def _is_aside(self, owner: Token, token: Token) -> bool:
        """Whether the name is in brackets or a relative clause that closes before the figure."""
        s = self.s
        between = s.words(owner.index + 1, token.index)
        if between.count(")") > between.count("("):
            return s[owner.index - 2].kind is not Kind.METRIC  # but not "AUROC(LoRA) = 0.6"
        if between[:1] == ["and"] and len(between) > 1 and self.owners[0] is not owner:
            verb = s.after(owner.index + 1, w.ADVERBS)  # "a replaces b and reaches 0.6"
            if verb.word in w.REPORTING or verb.word.endswith("ed"):
                return True
        opened = " ".join(s.words(owner.index - 8, owner.index))
        return "," in between and ", which" in opened and "," not in opened.rpartition(", which")[2]

    def _following(self, token: Token, start: int) -> Owned | None:
        """As in "With an AUROC of 0.38, LoRA is last"."""
        s = self.s
        fronted = s[start].word in w.PREPOSITIONS or s[start].word.endswith("ing")
        for later in s.tokens[token.index + 1 :]:
            if later.kind in OWNERS:
                if is_compared(s, later):
                    return None
                if not fronted and s.after(later.index, _ATTACHED | _STRETCHES).figure:
                    return None
                for run in self.lists:
                    if run[0] is later:
                        return Owned(tuple(run), sure=False)
                return Owned((later,), fronted and len(self.owners) == 1)
            if later.word in w.CONTRASTS or (not fronted and (later.word == "and" or later.figure)):
                break
        return None

    def _continues(self, start: int, token: Token) -> bool:
        """Whether a clause with no name in it is still about the subject of the one before."""
        first = self.s.after(start - 1, w.ADVERBS | w.SOURCES | {"the", "we", ",", "latest"})
        if first.word in _STRETCHES - {"a", "an"} or first.kind is not Kind.WORD:
            return True
        return first.index == start and first.word.endswith(("s", "ed"))


_NOBODY = Token(Kind.STRANGER, "", "", 0)
