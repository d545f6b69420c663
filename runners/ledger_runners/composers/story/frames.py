"""The part of a clause that all its quantities share: subject, verb, mood and opening words."""

from dataclasses import dataclass, field

from ledger_runners.composers.language.clauses import AND, Clause
from ledger_runners.composers.language.lexicon import LEADS, VERB_KINDS, WORDS, noun_key
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import Phrase, Verb, Word
from ledger_runners.composers.refusal import Refusal

_SAME_AS_PAST = frozenset(["put", "cut", "read", "split", "set", "hit"])
_MOODS = {"can": "can", "could": "can", "should": "wish", "must": "wish", "would": "would"}


@dataclass(slots=True, eq=False)
class Frame:
    verb: str = "have"
    cue: str = "has"
    tense: str = "present"
    marks: set[str] = field(default_factory=set)
    subjects: list[Noun] = field(default_factory=list)
    front: list[Phrase] = field(default_factory=list)
    rest: list[Phrase] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return VERB_KINDS.get(self.verb) or VERB_KINDS.get(self.verb.partition("_")[0], "unknown")


def is_time(noun: Noun) -> bool:
    return bool(noun.words) and not noun.is_name and noun_key(noun.words[-1]) in WORDS["time"]


def frame_of(clause: Clause) -> Frame:
    at = clause.verb_at
    verb = clause.phrases[at]
    assert isinstance(verb, Verb)
    frame = Frame(verb.lemma, verb.text, verb.tense, rest=clause.phrases[at + 1 :])
    _read_front(frame, clause.phrases[:at])
    for helper in verb.helpers:
        if helper in ("may", "shall"):
            raise Refusal(f"no construction reads '{helper}'")
        if helper in _MOODS:
            frame.marks.add(_MOODS[helper])
        if helper in ("must", "should"):
            frame.marks.add("need")
    if verb.form != "ing" and verb.lemma != "be" and WORDS["be"].intersection(verb.helpers):
        frame.marks.add("passive")
    if verb.form == "ing" and verb.helpers:
        frame.marks.add("ongoing")
    if verb.text == "had" and "had" in verb.helpers:
        raise Refusal("cannot tell which moment 'had had' means")
    if verb.text == "got" and {"has", "have"}.intersection(verb.helpers):
        frame.verb, frame.tense = "have", "present"
    is_single = any(noun.is_name or noun.pronoun in ("he", "she") for noun in frame.subjects)
    if verb.text in _SAME_AS_PAST and not verb.helpers and is_single and len(frame.subjects) == 1:
        frame.tense = "past"
    if (
        verb.text == "leaving"
        and not verb.helpers
        and not frame.subjects
        and clause.lead in ("", "and")
    ):
        frame.verb = "have"  # "ate 6, leaving 18"
        frame.marks |= {"left", "there"}
    if clause.is_question and (verb.lemma == "be" or _is_inverted_have(frame, verb)):
        _read_inverted_copula(frame)
    _follow_leading_verbs(frame)
    _read_particle(frame)
    return frame


def _read_front(frame: Frame, front: list[Phrase]) -> None:
    """The subject is the last run of listed nouns with no preposition."""
    is_listed = False
    governed = False  # the noun after "to make" or "working" is that verb's
    has_helper = any(isinstance(phrase, Word) and phrase.kind == "helper" for phrase in front)
    for phrase in front:
        if isinstance(phrase, Word):
            if phrase.kind == "helper":
                frame.rest[:0] = _listed(frame.subjects)
                frame.subjects = []
            elif phrase.kind == "mark":
                frame.marks.add("subject-each" if phrase.text == "each" else phrase.text)
            is_listed = phrase is AND
            continue
        if (
            isinstance(phrase, Verb)
            or phrase.prep
            or (governed and phrase is not front[-1])
            or (
                is_time(phrase) and not phrase.asked and (phrase is not front[-1] or frame.subjects)
            )
        ):
            frame.front.append(phrase)
        elif is_listed and not frame.subjects and frame.front and phrase is not front[-1]:
            frame.front += (AND, phrase)
        elif is_listed or not frame.subjects:
            frame.subjects.append(phrase)
        elif has_helper and any(noun.asked for noun in frame.subjects):
            frame.front.append(phrase)
        else:
            if len(frame.subjects) > 1 and phrase.is_quantity:
                raise Refusal("a counted subject is listed with another")
            frame.front += frame.subjects
            frame.subjects = [phrase]
        governed, is_listed = isinstance(phrase, Verb), False
    if len(frame.subjects) == 2 and frame.subjects[1].is_name and not frame.subjects[0].is_name:
        first = frame.subjects[0]
        if first.owner and frame.tense == "present" and frame.cue.endswith("s"):
            del frame.subjects[0]  # "her brother, Todd, has"


def _listed(nouns: list[Noun]) -> list[Phrase]:
    phrases: list[Phrase] = [phrase for noun in nouns for phrase in (AND, noun)]
    return phrases[1:]


def _is_inverted_have(frame: Frame, verb: Verb) -> bool:
    """ "How many maps has Mia?" """
    first = frame.rest[0] if frame.rest else None
    if verb.lemma != "have" or verb.helpers or not isinstance(first, Noun):
        return False
    is_person = first.is_name or first.pronoun in ("he", "she", "they", "i", "we", "you")
    return is_person or (verb.text == "has" and bool(first.det == "the" or first.owner))


def _read_inverted_copula(frame: Frame) -> None:
    """In "how tall is the tree", the subject comes last."""
    asked = frame.subjects[0] if frame.subjects else None
    at = next((n for n, phrase in enumerate(frame.rest) if not isinstance(phrase, Word)), 0)
    first = frame.rest[at] if frame.rest else None
    if not asked or not isinstance(first, Noun) or first.prep or is_time(first):
        return
    if first.is_name or first.det or first.owner or first.pronoun or first.number:
        frame.subjects, frame.rest[at] = [first], asked


def _follow_leading_verbs(frame: Frame) -> None:
    """In "decided to buy 3", the verb that counts is "buy"."""
    while frame.verb in LEADS:
        at = next((n for n, p in enumerate(frame.rest) if not _is_skipped(p)), None)
        second = None if at is None else frame.rest[at]
        if at is None or not isinstance(second, Verb):
            return
        if frame.verb == "have" and (second.form != "to" or _has_left(frame.rest[:at])):
            return
        if "passive" in frame.marks:
            return  # "are needed to take them"
        if frame.verb == "get" and second.text != second.lemma and second.form != "ing":
            if not second.text.endswith("ing") and not any(n.is_quantity for n in frame.subjects):
                raise Refusal(f"cannot tell who is '{second.text}'")
            if second.text.endswith("ing"):
                return  # "gets from selling"
            frame.marks.add("passive")
        leads_to = LEADS[frame.verb]
        if frame.verb in ("need", "have"):
            frame.marks.add("need")
        if frame.cue == "had":
            frame.marks.add("had-to")
        if leads_to != "a deed":
            frame.marks.add("wish" if leads_to == "a wish" else "not")
        frame.verb, frame.cue = second.lemma, second.text
        del frame.rest[at]


def _is_skipped(phrase: Phrase) -> bool:
    if isinstance(phrase, Word):
        return phrase.kind == "mark"
    return isinstance(phrase, Noun) and bool(phrase.asked)


def _has_left(phrases: list[Phrase]) -> bool:
    return any(isinstance(phrase, Word) and phrase.text == "left" for phrase in phrases)


def _read_particle(frame: Frame) -> None:
    for at, phrase in enumerate(frame.rest):
        if isinstance(phrase, Verb) or phrase is AND:
            return
        if isinstance(phrase, Word) and (phrase.kind == "particle" or phrase.text == "away"):
            frame.verb = f"{frame.verb}_{phrase.text}"
            del frame.rest[at]
            return
