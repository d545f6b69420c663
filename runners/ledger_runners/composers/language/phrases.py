"""Tokens to a flat list of noun phrases, verbs and loose words."""

from dataclasses import dataclass, field
from typing import TypeAlias

from ledger_runners.composers.language import lexicon
from ledger_runners.composers.language.lexicon import MARKS, VERB_FORMS, WORDS, VerbForm
from ledger_runners.composers.language.nouns import FUNCTION_WORDS, Cursor, Noun, read_noun
from ledger_runners.composers.language.tokens import Token
from ledger_runners.composers.refusal import Refusal

_TENSES = {"did": "past", "was": "past", "were": "past", "had": "past", "will": "future"}
_OPENERS = WORDS["determiner"] | WORDS["possessive"] | WORDS["pronoun"] | WORDS["vague"]
_OPENERS |= {"allbut", "each", "every", "all", "both", "how", "another"}
_ALWAYS_PARTICLES = frozenset(["away", "back", "out", "up", "home"])


@dataclass(slots=True, eq=False)
class Verb:
    lemma: str
    form: str  # base, s, past, ing, or `to` for an infinitive
    text: str
    helpers: list[str] = field(default_factory=list)

    @property
    def is_finite(self) -> bool:
        return bool(self.helpers) or self.form not in ("ing", "to")

    @property
    def tense(self) -> str:
        for word in (*self.helpers, self.text):
            if word in _TENSES:
                return _TENSES[word]
        return "past" if self.form == "past" else "present"


@dataclass(slots=True, eq=False)
class Word:
    """`kind` is joiner, mark, particle, helper (an auxiliary apart from its verb) or than."""

    kind: str
    text: str


Phrase: TypeAlias = Noun | Verb | Word


def phrases_of(tokens: list[Token]) -> list[Phrase]:
    cursor = Cursor(tokens)
    out: list[Phrase] = []
    while cursor.word:
        word, start = cursor.word, cursor.at
        last = out[-1] if out else None
        if cursor.token.kind != "word":
            out.append(read_noun(cursor))
        elif word in ("first", "next") and last is None and cursor.ahead_kind() == "name":
            cursor.take()
            out.append(Word("mark", "then" if word == "next" else "plain"))
        elif word == "before" and cursor.ahead() in ("", ","):
            cursor.take()
            out.append(Word("mark", "earlier"))
        elif word in (",", ":") or word in WORDS["joiner"] or _is_relative(cursor, last):
            out.append(Word("joiner", cursor.take().text))
            cursor.has_verb = False
            cursor.helper = cursor.helper if word in (",", "and") else ""
        elif word in WORDS["auxiliary"] or word in WORDS["be"] or word in ("has", "have", "had"):
            _read_helper(cursor, out)
        elif word in MARKS and not (word == "left" and _is_leaving(cursor, out)):
            out.append(Word("mark", MARKS[cursor.take().text]))
        elif word in ("than", "as"):
            is_than = word == "than" or any(isinstance(p, Noun) and p.compared for p in out[-8:])
            out.append(Word("than" if is_than else "joiner", cursor.take().text))
            cursor.has_verb = False
        elif word == "to" and _is_infinitive(cursor):
            cursor.take()
            _read_verb(cursor, out, "to")
        elif word in lexicon.PARTICLES and _is_particle(cursor, last):
            out.append(Word("particle", cursor.take().text))
        elif word in WORDS["preposition"]:
            _read_prepositional(cursor, out)
        elif word in ("each", "all", "both") and _floats(cursor, last):
            out.append(Word("mark", "each" if cursor.take().text == "each" else "all"))
        elif _is_verb(cursor, last):
            _read_verb(cursor, out)
        elif word.endswith("ly") and isinstance(last, Verb | Word | None) and _is_adverb(cursor):
            cursor.take()
        else:
            if word == "how":
                cursor.has_verb = False
            out.append(read_noun(cursor))
        if cursor.at == start:
            raise Refusal(f"cannot place '{word}'")
    return out


def _is_adverb(cursor: Cursor) -> bool:
    return cursor.ahead() in VERB_FORMS or cursor.ahead() == ","


def _is_relative(cursor: Cursor, last: Phrase | None) -> bool:
    if cursor.word != "that":
        return cursor.word in WORDS["relative"]
    return last is not None and cursor.ahead() not in WORDS["time"] and not isinstance(last, Word)


def _is_leaving(cursor: Cursor, out: list[Phrase]) -> bool:
    """Whether "left" is the verb of "4 boys left", as against "4 boys are left"."""
    last = out[-1] if out else None
    if cursor.has_verb or cursor.helper:
        return False
    if isinstance(last, Word):
        return last.text in ("and", "then")
    verb = next((phrase for phrase in out[:-9:-1] if isinstance(phrase, Verb)), None)
    if verb and verb.lemma in ("have", "be") and isinstance(last, Noun) and last.number:
        joiner = out[-2]
        return not (isinstance(joiner, Word) and joiner.text in ("and", ",")) or last.is_added
    return isinstance(last, Noun) and cursor.ahead() not in WORDS["be"] | WORDS["auxiliary"]


def _is_infinitive(cursor: Cursor) -> bool:
    word = cursor.ahead()
    if word in VERB_FORMS:
        is_place = word in ("work", "camp", "park", "store", "practice", "class")
        return VERB_FORMS[word].form == "base" and not is_place
    if word in FUNCTION_WORDS or cursor.ahead_kind() != "word" or word in WORDS["adjective"]:
        return word == "be"
    return cursor.ahead(2) in _OPENERS or cursor.ahead_kind(2) == "number"


def _is_particle(cursor: Cursor, last: Phrase | None) -> bool:
    following = cursor.ahead()
    if cursor.word in ("home", "back", "out"):
        return last is not None
    if isinstance(last, Verb):
        if cursor.word == "in" and cursor.is_asking and cursor.ahead_kind() == "number":
            return last.lemma in ("put", "bring", "take")  # "does she fly in 6 trips"
        if cursor.word in _ALWAYS_PARTICLES or (cursor.word, cursor.ahead_kind()) == (
            "off",
            "number",
        ):
            return True
        is_more = following == "another" or cursor.ahead(2) == "more"
        if is_more and cursor.word in ("in", "on") and lexicon.VERB_KINDS.get(last.lemma) == "put":
            return True  # "glued on 8 more"
        is_phrasal = f"{last.lemma}_{cursor.word}" in lexicon.VERB_KINDS
        if (
            is_phrasal
            and cursor.word != "on"
            and (cursor.ahead_kind() == "number" or following == "some")
        ):
            return True
        if is_phrasal and cursor.word == "down":
            return True
    ends = not following or (following in FUNCTION_WORDS and following not in _OPENERS)
    return ends and cursor.ahead_kind() == "word"


def _floats(cursor: Cursor, last: Phrase | None) -> bool:
    """ "They each have 3" and "3 pens each", as against "each box"."""
    following = cursor.ahead()
    if following == "of" or (cursor.word != "each" and following in _OPENERS):
        return False
    if not isinstance(last, Noun) and not (isinstance(last, Verb) or cursor.helper):
        return False
    if not following or following in FUNCTION_WORDS:
        return isinstance(last, Noun) or cursor.word != "each" or not cursor.helper
    is_verb = following in VERB_FORMS and not cursor.has_verb and cursor.ahead(2) not in VERB_FORMS
    return is_verb and isinstance(last, Noun) and not last.prep


def _is_verb(cursor: Cursor, last: Phrase | None) -> bool:
    word = cursor.word
    if word in _OPENERS or word in lexicon.COMPARATIVES:
        return False
    if word == "last" and cursor.ahead() in WORDS["time"]:
        return False
    known = VERB_FORMS.get(word)
    takes_object = cursor.ahead() in _OPENERS or cursor.ahead_kind() != "word"
    takes_object &= cursor.ahead() not in ("he", "she", "they", "i", "we", "how")
    after_subject = not cursor.has_verb and (
        isinstance(last, Noun) or (isinstance(last, Word) and last.kind in ("mark", "helper"))
    )
    if known is None:
        if word in WORDS["adjective"] or word in WORDS["time"]:
            return False
        if after_subject and isinstance(last, Noun):
            return (not last.prep or word.endswith("ed")) and not _has_listed_verb_next(cursor)
        if word.endswith(("ed", "ing")) and len(word) > 5:
            return not isinstance(last, Verb) or word.endswith("ing")
        return takes_object and isinstance(last, Word) and not cursor.has_verb
    if known.form == "ing":  # but "more pages of math homework than reading homework"
        return not (isinstance(last, Word) and last.kind == "than" and cursor.has_met(1))
    if word in WORDS["adjective"] and not after_subject:
        return False
    if after_subject:
        is_person = isinstance(last, Noun) and bool(last.pronoun or last.is_name)
        return is_person or not _has_listed_verb_next(cursor)
    if isinstance(last, Verb):
        return last.lemma in ("help", "get") and known.form != "s" and word not in ("work", "paint")
    if (
        word in ("put", "cut", "set")
        and isinstance(last, Word)
        and cursor.ahead() in lexicon.PARTICLES
    ):
        return True
    return known.form == "past" or (takes_object and last is not None) or cursor.ahead() == "away"


def _read_verb(cursor: Cursor, out: list[Phrase], form: str = "") -> Verb:
    text = cursor.take().text
    if text == "be" and _form_of(cursor.word) == "past":
        text = cursor.take().text
    known = VerbForm("be", "base") if text in WORDS["be"] else VERB_FORMS.get(text)
    known = known or lexicon.guess_verb(text)
    if out and isinstance(out[-1], Verb) and out[-1].lemma in ("help", "get"):
        form = form or "to"
    verb = Verb(known.lemma, form or known.form, text)
    if cursor.helper and not form:
        verb.helpers.append(cursor.helper)
        cursor.helper = ""
    cursor.has_verb = cursor.has_verb or verb.is_finite
    out.append(verb)
    return verb


def _form_of(word: str) -> str:
    if word in VERB_FORMS:
        return VERB_FORMS[word].form
    if len(word) > 4 and word not in WORDS["adjective"] and word not in WORDS["time"]:
        return "past" if word.endswith("ed") else "ing" if word.endswith("ing") else ""
    return ""


def _read_helper(cursor: Cursor, out: list[Phrase]) -> None:
    """A run of auxiliaries with its verb; or a lone one, which is a verb or awaits its subject."""
    helpers = []
    while True:
        word, skip = cursor.word, 1
        while cursor.ahead(skip) in MARKS and cursor.ahead(skip) not in ("left", "remaining"):
            skip += 1
        skip += cursor.ahead(skip) in ("each", "all") and cursor.ahead(skip + 1) in ("be", "have")
        following = cursor.ahead(skip)
        form = _form_of(following) if cursor.ahead_kind(skip) == "word" else ""
        is_modal = word in WORDS["auxiliary"]
        if following in WORDS["be"]:
            leads = word not in WORDS["be"] or following == "being"
        elif following in ("left", "remaining"):
            leads = False
        elif is_modal:
            unlisted = not form and following not in FUNCTION_WORDS and skip + len(out) > 1
            is_asked = any(isinstance(p, Noun) and p.asked for p in out[-3:])
            leads = form == "base" or (
                unlisted and cursor.ahead_kind(skip) == "word" and not is_asked
            )
        else:
            same_as_past = following in ("put", "cut", "read", "split", "set", "come", "run", "hit")
            leads = form == "past" or same_as_past or (form == "ing" and word in WORDS["be"])
        if not leads or not following:
            break
        helpers.append(cursor.take().text)
        out += (Word("mark", MARKS.get(cursor.take().text, "each")) for _ in range(skip - 1))
        if following not in WORDS["be"] and following not in ("have", "had"):
            break
    last = out[-1] if out else None
    is_inverted = not helpers and not cursor.has_verb and not cursor.helper and _is_asking(out)
    if is_inverted and (cursor.word in WORDS["auxiliary"] or _awaits_participle(cursor)):
        cursor.helper = cursor.take().text
        out.append(Word("helper", cursor.helper))
    elif cursor.word in WORDS["auxiliary"] and cursor.word not in VERB_FORMS:
        if not isinstance(last, Noun | Word):
            raise Refusal(f"cannot place '{cursor.word}'")
        out.append(Verb("do", "base", cursor.take().text))
        cursor.has_verb = True
    else:
        _read_verb(cursor, out).helpers += helpers
        cursor.has_verb = True


def _is_asking(out: list[Phrase]) -> bool:
    for phrase in reversed(out):
        if isinstance(phrase, Noun) and phrase.asked:
            return True
        if isinstance(phrase, Verb) or (isinstance(phrase, Word) and phrase.text in ("if", "when")):
            return False
    return False


def _awaits_participle(cursor: Cursor) -> bool:
    """ "has Mia read" or "is she buying": a subject, then the verb that this word helps."""
    if cursor.ahead() not in _OPENERS and cursor.ahead_kind() != "name":
        return False
    for skip in range(2, 6):
        word = cursor.ahead(skip)
        if word in WORDS["preposition"] or word in WORDS["joiner"] or word in ("left", "that"):
            return False
        if _form_of(word) in ("past", "ing") or word in ("read", "run", "put", "cut"):
            return cursor.ahead(skip - 1) not in WORDS["determiner"]
    return False


def _read_prepositional(cursor: Cursor, out: list[Phrase]) -> None:
    prep = cursor.take().text
    while cursor.word in WORDS["preposition"] and cursor.word not in ("than", "as"):
        prep = cursor.take().text
    is_topic = prep == "on" and cursor.ahead() in ("", ",", "and", "than")  # "on spelling"
    if _form_of(cursor.word) == "ing" and cursor.word in VERB_FORMS and not is_topic:
        if prep == "without":
            raise Refusal("no construction reads 'without' here")
        _read_verb(cursor, out)
    elif not cursor.word or (cursor.word in FUNCTION_WORDS and cursor.word not in _OPENERS):
        if cursor.token.kind == "word":
            out.append(Word("particle", prep))
        else:
            out.append(read_noun(cursor, prep))
    else:
        out.append(read_noun(cursor, prep))


def _has_listed_verb_next(cursor: Cursor) -> bool:
    return cursor.ahead() in ("has", "have", "had") or cursor.ahead() in WORDS["be"]
