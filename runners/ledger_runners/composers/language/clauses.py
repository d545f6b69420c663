"""Phrases to clauses, each with one main verb."""

from dataclasses import dataclass, field

from ledger_runners.composers.language.lexicon import WORDS, noun_key
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import Phrase, Verb, Word, phrases_of
from ledger_runners.composers.language.tokens import Token
from ledger_runners.composers.refusal import Refusal

AND = Word("joiner", "and")
_MOST_WAITING = 200  # phrases
_LISTING = frozenset([",", "and", ":"])
_RELATIVE = WORDS["relative"] | {"where"}


@dataclass(slots=True, eq=False)
class Clause:
    """`asides` are relative clauses with no number in them; `than` is what a comparison names."""

    joiners: list[str]
    phrases: list[Phrase] = field(default_factory=list)
    asides: list[Phrase] = field(default_factory=list)
    than: list[Phrase] = field(default_factory=list)

    @property
    def lead(self) -> str:
        for word in reversed(self.joiners):
            if word not in _LISTING:
                return word
        return ""

    @property
    def verb_at(self) -> int:
        """Where the main verb is, or -1."""
        first = -1
        for at, phrase in enumerate(self.phrases):
            if isinstance(phrase, Verb):
                if phrase.is_finite:
                    return at
                first = at if first < 0 else first
        return first

    @property
    def is_finite(self) -> bool:
        at = self.verb_at
        verb = self.phrases[at] if at >= 0 else None
        return isinstance(verb, Verb) and verb.is_finite

    @property
    def has_quantity(self) -> bool:
        return any(isinstance(phrase, Noun) and phrase.is_quantity for phrase in self.phrases)

    @property
    def is_question(self) -> bool:
        for phrase in self.phrases:  # noqa: SIM110 - asked often, and twice as fast as any()
            if isinstance(phrase, Noun) and phrase.asked:
                return True
        return False


def clauses_of(sentence: list[Token]) -> list[Clause]:
    clauses: list[Clause] = []
    waiting: Clause | None = None  # verbless words that belong to the clause to come
    stretches = _stretches(phrases_of(sentence))
    if len(stretches) == 1 and stretches[0].is_question and stretches[0].verb_at < 0:
        _supply_copula(stretches[0])
    for at, stretch in enumerate(stretches):
        following = stretches[at + 1] if at + 1 < len(stretches) else None
        _read_time_preposition(stretch)
        is_clause = stretch.is_finite or _is_gerund_clause(stretch)
        if waiting and len(waiting.phrases) > _MOST_WAITING:
            raise Refusal("a sentence runs on too long before its verb")
        if waiting and not (is_clause and stretch.lead and not waiting.is_question):
            stretch.phrases[:0] = [*waiting.phrases, *([AND] if _lists(waiting, stretch) else [])]
            stretch.joiners, stretch.asides = waiting.joiners, waiting.asides + stretch.asides
            waiting = None
        elif waiting and stretch.lead in _RELATIVE and not stretch.has_quantity:
            waiting.asides += stretch.phrases
            continue
        elif waiting:
            stretch.phrases[:0] = waiting.phrases
            waiting = None
        if is_clause:
            if clauses and stretch.lead in _RELATIVE and _is_aside(stretch):
                clauses[-1].asides += stretch.phrases
            else:
                clauses.append(stretch)
        elif following and (not clauses or _leans_forward(stretch, following)):
            waiting = stretch
        elif clauses:
            if clauses[-1].than and not stretch.has_quantity and stretch.joiners[-1:] != [","]:
                clauses[-1].than += [AND, *stretch.phrases]
                continue
            if (
                clauses[-1].lead in _RELATIVE
                and _has_object(stretch)
                and len(clauses) > 1
                and clauses[-1].has_quantity
                and _has_object(clauses[-2])
            ):
                clauses.append(_continue_list(clauses, stretch))
                continue
            if clauses[-1].than and stretch.than:
                raise Refusal("two comparisons share a verb")
            is_listed = stretch.joiners and stretch.lead not in ("after", "before")
            clauses[-1].phrases += [AND, *stretch.phrases] if is_listed else stretch.phrases
            clauses[-1].than += stretch.than
            clauses[-1].asides += stretch.asides
        elif stretch.has_quantity:
            raise Refusal("a sentence with a number in it has no verb")
    if waiting and waiting.has_quantity:
        raise Refusal("a sentence with a number in it has no verb")
    return clauses


def _supply_copula(question: Clause) -> None:
    """ "Find the number of seats in each row" has become "how many seats in each row"."""
    at = next(n for n, p in enumerate(question.phrases) if isinstance(p, Noun) and p.asked)
    question.phrases.insert(at + 1, Verb("be", "base", "are"))


def _is_aside(stretch: Clause) -> bool:
    nouns = (phrase for phrase in stretch.phrases if isinstance(phrase, Noun))
    return not stretch.has_quantity and not any(n.is_rest or n.det == "some" for n in nouns)


def _is_gerund_clause(stretch: Clause) -> bool:
    """ "after giving 3 away" """
    first = stretch.phrases[0] if stretch.phrases else None
    if not isinstance(first, Verb) or first.form != "ing":
        return False
    return stretch.lead in ("after", "before") or (first.lemma == "leave" and stretch.has_quantity)


def _lists(waiting: Clause, stretch: Clause) -> bool:
    """Whether the waiting words end in a noun that is listed with the next one."""
    last, first = waiting.phrases[-1], stretch.phrases[0] if stretch.phrases else None
    if not isinstance(last, Noun) or not isinstance(first, Noun):
        return False
    return "and" in stretch.joiners or not (
        last.prep or first.prep or first.asked or _is_time(last)
    )


def _is_time(noun: Noun) -> bool:
    return bool(noun.words) and noun_key(noun.words[-1]) in WORDS["time"]


def _leans_forward(stretch: Clause, following: Clause) -> bool:
    if stretch.is_question:
        return True
    if stretch.has_quantity and following.is_question:
        return False
    if following.lead and following.lead not in _RELATIVE:
        return False
    if stretch.lead in ("if", "when", "while", "but", "so", "because") and not stretch.has_quantity:
        return True
    if stretch.has_quantity:
        return stretch.lead in ("if", "when", "while") and following.is_finite
    first = stretch.phrases[0]
    if isinstance(first, Noun) and not first.prep and not _is_time(first):
        return stretch.joiners == [",", "and"] and "and" in following.joiners
    return following.joiners == [","] and bool(stretch.joiners) and stretch.joiners[0] in _LISTING


def _read_time_preposition(stretch: Clause) -> None:
    """In "after lunch", the joiner is a preposition."""
    if stretch.lead not in ("after", "before") or not stretch.phrases:
        return
    first, *others = stretch.phrases
    if not isinstance(first, Noun) or first.prep or first.pronoun:
        return
    has_subject = False
    for phrase in others:
        if isinstance(phrase, Verb) and phrase.is_finite:
            if not has_subject:
                return
            break
        has_subject |= (isinstance(phrase, Noun) and not phrase.prep) or phrase.__class__ is Word
    first.prep = stretch.lead
    stretch.joiners.remove(first.prep)


def _stretches(phrases: list[Phrase]) -> list[Clause]:
    """Cut at joiners, before "how", and wherever a second finite verb shows a missing comma."""
    out = [Clause([])]
    is_finite = in_than = False
    for phrase in phrases:
        current = out[-1]
        if isinstance(phrase, Word) and phrase.kind == "joiner":
            if in_than and phrase.text in _RELATIVE:
                continue
            if phrase.text == "or":
                raise Refusal("no construction reads 'or'")
            if current.phrases:
                out.append(Clause([]))
            out[-1].joiners.append(phrase.text)
            is_finite = in_than = False
        elif isinstance(phrase, Word) and phrase.kind == "than":
            in_than = True
        elif isinstance(phrase, Noun) and phrase.asked and (is_finite or current.has_quantity):
            out.append(Clause([","], [phrase]))
            is_finite = in_than = False
        elif in_than and (is_finite or not _resumes(phrase, current)):
            current.than.append(phrase)
        elif isinstance(phrase, Verb) and phrase.is_finite and _follows_then(current):
            out.append(Clause(["and"], [current.phrases.pop(), phrase]))
        elif isinstance(phrase, Word) and phrase.text == "there" and is_finite and current.lead:
            out.append(Clause([","], [phrase]))
            is_finite = False
        elif isinstance(phrase, Verb) and phrase.is_finite and not is_finite and _ends_gerund(out):
            at = max(n for n, p in enumerate(current.phrases) if isinstance(p, Noun))
            out.append(Clause([","], [*current.phrases[at:], phrase]))
            del current.phrases[at:]
            is_finite = True
        elif isinstance(phrase, Verb) and phrase.is_finite and is_finite:
            _split_before_subject(out, phrase)
        else:
            in_than = False
            is_finite |= isinstance(phrase, Verb) and phrase.is_finite
            current.phrases.append(phrase)
    return [stretch for stretch in out if stretch.phrases]


def _split_before_subject(out: list[Clause], verb: Verb) -> None:
    current = out[-1]
    phrases = current.phrases
    at = len(phrases) - 1
    while at > 0 and isinstance(phrases[at], Word):
        at -= 1
    last = phrases[at]
    if isinstance(last, Verb):
        # "each box she bought holds": the first verb was a relative clause
        inner = phrases[at - 1] if at > 1 else None
        if isinstance(inner, Noun) and (inner.pronoun or inner.is_name):
            current.asides += phrases[at - 1 :]
            phrases[at - 1 :] = [verb]
        elif verb.form == "past" and not verb.helpers:
            phrases.append(Verb(verb.lemma, "ing", verb.text))
        elif current.lead in _RELATIVE and len(out) > 1 and not out[-2].is_finite:
            out.pop()
            out[-1].asides += phrases
            out[-1].phrases.append(verb)
        else:
            raise Refusal(f"cannot find the subject of '{verb.text}'")
    elif not isinstance(last, Noun):
        raise Refusal(f"cannot find the subject of '{verb.text}'")
    elif verb.form == "past" and not verb.helpers and not (last.pronoun or last.is_name):
        if _is_participle(phrases, last):
            phrases.append(Verb(verb.lemma, "ing", verb.text))
        else:
            out.append(Clause([","], [*phrases[at:], verb]))
            del phrases[at:]
    elif last.prep:
        raise Refusal(f"cannot find the subject of '{verb.text}'")
    else:
        is_relative = last.pronoun or last.is_name
        out.append(Clause(["that" if is_relative else ","], [*phrases[at:], verb]))
        del phrases[at:]


def _is_participle(phrases: list[Phrase], last: Noun) -> bool:
    """ "has 12 eggs packed in boxes", as against a second clause with no comma before it."""
    if last.prep:
        return True
    before = phrases[phrases.index(last) - 1]
    return isinstance(before, Verb | Word)


def _resumes(phrase: Phrase, clause: Clause) -> bool:
    """In "how many more pens than pencils did she buy", the clause goes on at "did"."""
    is_helper = isinstance(phrase, Word) and phrase.kind == "helper"
    return bool(clause.than) and (is_helper or isinstance(phrase, Verb))


def _follows_then(clause: Clause) -> bool:
    last = clause.phrases[-1] if clause.phrases else None
    return isinstance(last, Word) and last.text == "then" and clause.is_finite


def _continue_list(clauses: list[Clause], stretch: Clause) -> Clause:
    """In "bought 2 hats that cost $5 and 3 caps", the caps go back to "bought"."""
    host = next((c for c in reversed(clauses) if c.lead not in _RELATIVE), clauses[0])
    first = stretch.phrases[0]
    inner = next(p for p in clauses[-1].phrases if isinstance(p, Noun) and p.is_quantity)
    if not isinstance(first, Noun) or first.words == inner.words or first.prep:
        raise Refusal("cannot tell which verb a listed number belongs to")
    return Clause(["and"], [host.phrases[host.verb_at], *stretch.phrases], stretch.asides)


def _has_object(clause: Clause) -> bool:
    nouns = (p for p in clause.phrases[clause.verb_at + 1 :] if isinstance(p, Noun))
    return any(noun.is_quantity or noun.det == "a" for noun in nouns)


def _ends_gerund(stretches: list[Clause]) -> bool:
    """Whether the last noun is the subject in "after eating 3 figs Mia had 5"."""
    nouns = [phrase for phrase in stretches[-1].phrases if isinstance(phrase, Noun)]
    if len(nouns) < 2 or nouns[-1].prep or nouns[-1].is_quantity:
        return False
    return _is_gerund_clause(
        stretches[0 if len(stretches) == 2 and stretches[1].joiners == ["and"] else -1]
    )
