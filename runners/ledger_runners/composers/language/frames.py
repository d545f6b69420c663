"""A clause to its frame: who does what, when, and whether it really happens."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from ledger_runners.composers.language.clauses import AND, Clause
from ledger_runners.composers.language.lexicon import (
    DIMENSIONS,
    LEADING_VERBS,
    VERBS,
    WORDS,
    Act,
    Inflection,
    act_of,
    entry,
)
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import Phrase, Verb, is_a, is_finite, is_word
from ledger_runners.composers.language.tokens import Pos, Token
from ledger_runners.composers.refusal import Refusal


class Tense(StrEnum):
    """When a clause holds."""

    PAST = auto()
    PRESENT = auto()
    FUTURE = auto()


class Mood(StrEnum):
    """Whether what a clause says is done, or only possible, wanted or needed."""

    ACTUAL = auto()
    WOULD = auto()
    CAN = auto()
    WISH = auto()
    NEED = auto()


_MOODS = {"can": Mood.CAN, "could": Mood.CAN, "would": Mood.WOULD}
_MOODS |= {"must": Mood.NEED, "should": Mood.NEED}


@dataclass(slots=True, eq=False)
class Frame:
    """`front` holds the phrases before the verb, subjects aside, and `rest` those after it."""

    verb: str
    cue: str
    lead: str
    is_question: bool
    is_joined: bool  # to the clause before, by a bare "and"
    tense: Tense = Tense.PRESENT
    mood: Mood = Mood.ACTUAL
    is_passive: bool = False
    is_ongoing: bool = False
    adverbs: list[str] = field(default_factory=list)
    subjects: list[Noun] = field(default_factory=list)
    front: list[Phrase] = field(default_factory=list)
    rest: list[Phrase] = field(default_factory=list)


def frame_of(clause: Clause) -> Frame:
    """Find a clause's subject and main verb. Raises `Refusal` if they cannot be told."""
    verbs = [phrase for phrase in clause.phrases if isinstance(phrase, Verb)]
    verb = next(filter(is_finite, verbs), verbs[0])
    at = clause.phrases.index(verb)
    frame = Frame(verb.lemma, verb.text, clause.lead, clause.is_question, clause.joiners == ["and"])
    frame.rest = clause.phrases[at + 1 :]
    _read_front(frame, clause.phrases[:at])
    _read_helpers(frame, verb)
    if frame.is_question and verb.lemma in ("be", "have"):
        _invert(frame)
    if verb.text == "got" and WORDS["have"].intersection(verb.helpers):
        frame.verb, frame.tense = "have", Tense.PRESENT
    if verb.text == "leaving" and not (verb.helpers or frame.subjects or frame.lead):
        frame.verb = "have"  # "ate 6, leaving 18"
        frame.adverbs += ["left", "there"]
    while frame.verb in LEADING_VERBS and _follow_lead(frame):
        pass
    _read_particle(frame)
    frame.subjects = list(map(_measured, frame.subjects))
    return frame


def _read_front(frame: Frame, front: list[Phrase]) -> None:
    """The subject is the last run of listed nouns with no preposition."""
    for at, phrase in enumerate(front):
        before = front[at - 1] if at else None
        if isinstance(phrase, Token):
            _read_front_word(frame, phrase)
        elif isinstance(phrase, Verb) or _is_opening(frame, phrase, before, phrase is front[-1]):
            frame.front += [AND, phrase] if before is AND else [phrase]
        elif before is AND or not frame.subjects:
            frame.subjects.append(phrase)
        elif frame.subjects[0].asked and (phrase.is_someone or phrase.det):
            frame.rest[:0], frame.subjects = frame.subjects, [phrase]  # "how many pens she has"
        else:
            frame.front += frame.subjects
            frame.subjects = [phrase]


def _read_front_word(frame: Frame, word: Token) -> None:
    if word.pos is Pos.HELPER:  # what comes before "did" is the object
        frame.rest[:0] = [phrase for noun in frame.subjects for phrase in (AND, noun)][1:]
        frame.subjects = []
    elif word.pos is Pos.ADVERB:
        frame.adverbs.append(word.text)


def _is_opening(frame: Frame, noun: Noun, before: Phrase | None, is_last: bool) -> bool:
    """Whether a noun before the verb only qualifies the clause."""
    if noun.prep or (noun.is_time and not noun.asked and (frame.subjects or not is_last)):
        return True
    if isinstance(before, Verb):
        return not is_last or bool(frame.subjects)
    return before is AND and bool(frame.front) and not frame.subjects and not is_last


def _read_helpers(frame: Frame, verb: Verb) -> None:
    is_ing = entry(verb.text).inflection is Inflection.ING
    has_be = verb.lemma != "be" and not WORDS["be"].isdisjoint(verb.helpers)
    frame.is_passive, frame.is_ongoing = has_be and not is_ing, has_be and is_ing
    frame.mood = next((_MOODS[word] for word in verb.helpers if word in _MOODS), Mood.ACTUAL)
    frame.tense = _tense(verb, frame.subjects)
    if verb.text == "had" and "had" in verb.helpers:
        raise Refusal("cannot tell which moment 'had had' means")


def _tense(verb: Verb, subjects: list[Noun]) -> Tense:
    if "will" in verb.helpers:
        return Tense.FUTURE
    if not WORDS["past helper"].isdisjoint([*verb.helpers, verb.text]):
        return Tense.PAST
    if verb.text in WORDS["be"] or not WORDS["be"].isdisjoint(verb.helpers):
        return Tense.PRESENT
    is_single = len(subjects) == 1 and (subjects[0].is_name or subjects[0].pronoun in ("he", "she"))
    is_unmarked = is_single and not verb.helpers and verb.text in VERBS["same in the past"]
    is_past = is_unmarked or entry(verb.text).inflection is Inflection.PAST
    return Tense.PAST if is_past else Tense.PRESENT


def _invert(frame: Frame) -> None:
    """In "how tall is the tree" and "how many maps has Mia", the subject comes last."""
    at = next((n for n, p in enumerate(frame.rest) if not isinstance(p, Token)), None)
    first = None if at is None else frame.rest[at]
    if at is None or not isinstance(first, Noun) or not _may_be_subject(first, frame.verb):
        return
    if len(frame.subjects) == 1 and frame.subjects[0].asked:
        frame.subjects, frame.rest[at] = [first], frame.subjects[0]
        while frame.rest[at + 1 : at + 2] == [AND] and isinstance(frame.rest[at + 2], Noun):
            frame.subjects.append(frame.rest[at + 2])  # type: ignore[arg-type]
            del frame.rest[at + 1 : at + 3]


def _may_be_subject(noun: Noun, verb: str) -> bool:
    if noun.prep or noun.is_time:
        return False
    if noun.is_someone or noun.owner or noun.det == "the":
        return True
    return verb == "be" and bool(noun.det or noun.number)


def _follow_lead(frame: Frame) -> bool:
    """In "decided to buy 3", the verb that counts is "buy". Returns whether there was one."""
    at = next((n for n, phrase in enumerate(frame.rest) if not _is_passed_over(phrase)), None)
    second = None if at is None else frame.rest[at]
    if at is None or not isinstance(second, Verb) or not _leads(frame, second):
        return False
    if frame.verb in VERBS["leads to a need"]:
        frame.mood = Mood.NEED
    elif frame.verb in VERBS["leads to a wish"]:
        frame.mood = Mood.WISH
    elif frame.verb in VERBS["leads to nothing"]:
        frame.adverbs.append("not")
    elif frame.verb == "get" and not second.is_infinitive:
        frame.is_passive = True
    frame.verb, frame.cue = second.lemma, second.text
    del frame.rest[at]
    return True


def _is_passed_over(phrase: Phrase) -> bool:
    if isinstance(phrase, Noun):
        return bool(phrase.asked)
    return is_a(phrase, Pos.ADVERB) and not is_word(phrase, "left")


def _leads(frame: Frame, second: Verb) -> bool:
    if frame.is_passive:
        return False  # "are needed to take them"
    if act_of(frame.verb) is Act.ARRIVE and second.is_infinitive:
        return not any(noun.is_quantity or noun.det == "some" for noun in frame.subjects)
    if frame.verb == "get" and not second.is_infinitive:
        return any(noun.is_quantity for noun in frame.subjects)  # "3 got eaten"
    return second.is_infinitive or frame.verb not in VERBS["leads to a need"]


def _read_particle(frame: Frame) -> None:
    for at, phrase in enumerate(frame.rest):
        if isinstance(phrase, Verb) or phrase is AND:
            return
        if isinstance(phrase, Token) and phrase.pos is Pos.PARTICLE:
            frame.verb = f"{frame.verb}_{phrase.text}"
            del frame.rest[at]
            return


def _measured(subject: Noun) -> Noun:
    """ "The price of a pen is $2" and "Mia's age is 9" say something of the pen and of Mia."""
    if DIMENSIONS.get(subject.head, "many") in ("many", "much"):
        return subject
    return subject.of or subject.owner or subject
