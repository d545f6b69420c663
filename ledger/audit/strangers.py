"""Finds subjects that have no bindings, so that their figures are not blamed on a known one."""

from ledger.audit import words as w
from ledger.audit.tokens import OWNERS, Kind, Sentence, Token

_PLACES = frozenset(["on", "in", "at", "across", "from", "under", "using", "of", "over"])
_NOBODY = w.LABELS | w.GENERIC | w.ITEMS | w.SOURCES | w.UNITS | {"yesterday", "night", "let"}
_VAGUE = ("model", "composer", "detector", "system", "classifier")  # "The composer solved 41."
_VARIANTS = frozenset(
    ["variant", "successor", "predecessor", "version", "student", "+", "without", "ablation"]
)


def mark_strangers(s: Sentence) -> None:
    known = s.of(Kind.SUBJECT, Kind.GROUP)
    for token in s.tokens:
        if token.kind is Kind.SUBJECT and _is_variant(s, token):
            token.kind, token.names = Kind.STRANGER, ()
        elif token.kind is not Kind.WORD or token.word in w.FUNCTION_WORDS:
            continue
        elif token.word in ("former", "latter") and len(known) == 2:
            meant = known[token.word == "latter"]
            token.kind, token.names = meant.kind, meant.names
        elif _is_stranger(s, token):
            token.kind = Kind.STRANGER


def _is_variant(s: Sentence, subject: Token) -> bool:
    """As in "a version of Tally", "Tally Instruct scores" and "Tally 2 scores"."""
    if s[subject.index - 1].word == "of" and s[subject.index - 2].word in _VARIANTS:
        return True
    after = s.after(subject.index, frozenset(["'s"]))
    is_suffix = after.text.isdigit() or (
        after.is_foreign and after.text.isalpha() and after.text.istitle()
    )
    return after.word in _VARIANTS or (is_suffix and s[after.index + 1].word in w.VERBS)


def _is_stranger(s: Sentence, token: Token) -> bool:
    before, after = s.before(token.index, w.ARTICLES), s[token.index + 1]
    if before.kind in OWNERS and before.index == token.index - 1:
        return False  # "the LoRA adapter"
    if after.kind in (Kind.SUBJECT, Kind.GROUP) or _describes_a_subject(s, token):
        return False
    if after.word == "'s":
        return token.word not in _NOBODY
    if s.words(token.index + 1, token.index + 3) == [",", "which"] and before.word == "by":
        return True  # "a is joined by guessing, which has"
    if token.word in w.SYSTEMS or token.word[:-1] in w.SYSTEMS or token.word in w.OTHERS:
        points_back = s[token.index - 1].word in ("this", "that") or (
            token.index == 1 and s[0].word == "the" and token.word in _VAGUE
        )
        return not points_back and after.kind is not Kind.METRIC and not _is_among(s, token)
    if token.text.istitle() and after.figure and s[after.index + 1].word in w.REPORTING:
        return token.word not in _NOBODY  # "Gemma 2 gets"
    if token.word in _NOBODY or after.word == "=" or (after.kind is Kind.FIGURE and after.excuse):
        return False
    if token.is_name and before.word not in _PLACES:
        return not (after.kind is Kind.METRIC and before.word in ("'s", "pooled", "mean")) and (
            before.word in w.OPENERS | w.COMPARING | {"for", "by", "to"}
            and not (after.kind is Kind.METRIC and s[token.index - 1].word in w.ARTICLES)
        )
    return _is_given_a_value(s, token)


def _phrase_start(s: Sentence, token: Token) -> Token:
    """The token before the noun phrase that ends here."""
    index = token.index - 1
    while index > token.index - 5 and s[index].kind is Kind.WORD:
        if s[index].word in w.FUNCTION_WORDS or s[index].word in w.REPORTING:
            break
        index -= 1
    return s.before(index + 1, w.FILLERS - w.ROUGH)


def _is_among(s: Sentence, token: Token) -> bool:
    """As in "the best of the three detectors"."""
    lead = _phrase_start(s, token)
    return lead.word == "among" or (lead.word == "of" and s[lead.index - 1].kind is not Kind.METRIC)


def _describes_a_subject(s: Sentence, token: Token) -> bool:
    """As in "LoRA is a small model with"."""
    lead = _phrase_start(s, token)
    return lead.word in w.COPULAS or lead.word == "as"


def _is_given_a_value(s: Sentence, token: Token) -> bool:
    """Whether a clause opens with this noun phrase and goes on to a result."""
    if token.word in w.REPORTING or token.word.endswith("ly") or token.word == "having":
        return False
    verb = s.after(token.index, w.ADVERBS)
    if verb.word in ("that", "which") and s[verb.index + 1].word in w.REPORTING:
        return bool({"a", "an"}.intersection(s.words(token.index - 3, token.index)))
    if verb.word in w.REPORTING or (verb.kind is Kind.METRIC and verb.word.endswith("ed")):
        return _phrase_start(s, token).word in w.OPENERS
    return False
