"""What is known about words: the classes in `data/`, and inflection from a dictionary."""

import re
from enum import StrEnum, auto
from fractions import Fraction
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple


class Act(StrEnum):
    """What a verb does to a count. `data/verbs.txt` lists the verbs of each."""

    HAVE = auto()
    GAIN = auto()
    MAKE = auto()
    LOSS = auto()
    CONSUME = auto()
    GIVE = auto()
    TAKE = auto()
    PUT = auto()
    DIVIDE = auto()
    ARRIVE = auto()
    LEAVE = auto()
    MOVE = auto()
    REST = auto()
    MEASURE = auto()
    NEED = auto()
    SCALE = auto()
    KEEP = auto()
    TASK = auto()
    SEE = auto()
    OTHER = auto()
    UNKNOWN = auto()


class Inflection(StrEnum):
    """The form of a verb."""

    BASE = auto()
    THIRD = auto()
    PAST = auto()
    ING = auto()


class Unit(NamedTuple):
    """A unit of measure, with its size in the smallest unit of its family."""

    family: str
    size: int


class Entry(NamedTuple):
    """What a word can be. `verb` is its lemma as a verb, or empty."""

    singular: str
    is_plural: bool
    verb: str
    inflection: Inflection
    is_noun: bool
    is_adjective: bool
    is_adverb: bool

    @property
    def is_listed_verb(self) -> bool:
        """Whether `data/verbs.txt` has it. The dictionary makes a verb of almost any noun."""
        return self.verb in ACTS


def _load(name: str) -> dict[str, list[str]]:
    text = files(__package__).joinpath("data", f"{name}.txt").read_text(encoding="utf-8")
    lines = re.sub(r"\n +", " ", text).splitlines()
    entries = (line.partition(":") for line in lines if line and not line.startswith("#"))
    table = {label: words.split() for label, _, words in entries}
    return {label: _expanded(table, label) for label in table}


def _expanded(table: dict[str, list[str]], label: str) -> list[str]:
    words = []
    for word in table[label]:
        words += _expanded(table, word[1:].replace("_", " ")) if word[0] == "@" else [word]
    return words


def _pairs(words: list[str]) -> dict[str, str]:
    return {key: value for key, _, value in (word.partition("=") for word in words)}


def _sizes(words: list[str]) -> dict[str, int]:
    return {word: int(size) for word, size in _pairs(words).items()}


def _section(table: dict[str, list[str]], prefix: str) -> dict[str, list[str]]:
    return {key.removeprefix(prefix): v for key, v in table.items() if key.startswith(prefix)}


def _class_of_each(table: dict[str, list[str]]) -> dict[str, str]:
    return {word: label for label, words in table.items() for word in words}


_grammar, _nouns, _verbs, _names = map(_load, ("grammar", "nouns", "verbs", "names"))
_idioms = _load("phrases")

WORDS = {label: frozenset(words) for label, words in (_grammar | _nouns).items()}
VERBS = {label: frozenset(words) for label, words in _verbs.items()}
ACTS = {verb: Act(act) for verb, act in _class_of_each(_section(_verbs, "act ")).items()}
MARKS = _class_of_each(_section(_grammar, "mark "))
KINDS = {kind: frozenset(words) for kind, words in _section(_nouns, "kind ").items()}
FIRST_NAMES = _class_of_each(_names)
NOUN_GENDERS = _class_of_each({gender: _nouns[gender] for gender in _names})
DAYS = _grammar["day of the week"]

LEADING_VERBS = frozenset(_class_of_each(_section(_verbs, "leads to ")))

SCALES, MULTIPLES = _sizes(_grammar["scale"]), _sizes(_grammar["multiple"])
DENOMINATORS = _sizes(_grammar["denominator"])
FACTORS = {verb: Fraction(factor) for verb, factor in _pairs(_verbs["factor"]).items()}
EXTENTS, LESSER = _pairs(_grammar["extent"]), _pairs(_grammar["lesser"])
COMPARATIVES = _pairs(_grammar["greater"]) | LESSER
DIMENSIONS, MEASURES = _pairs(_nouns["dimension"]), _pairs(_nouns["measure"])
EVENT_NOUNS, YOUNG_OF = _pairs(_verbs["event noun"]), _pairs(_nouns["young of"])
GENERAL_VERBS = {verb: Act(act) for verb, act in _pairs(_verbs["general"]).items()}
VERB_IDIOMS = _pairs(_idioms.pop("verb"))
IDIOMS = _pairs([idiom for row in _idioms.values() for idiom in row])
UNITS = {
    unit: Unit(family, size)
    for family, words in _section(_nouns, "unit ").items()
    for unit, size in _sizes(words).items()
}

_ALIASES = _pairs(_nouns["alias"])
_SYNONYMS = {verb: row for row in _verbs["synonyms"] for verb in row.split("=")}
_OPPOSITES = {frozenset(row.split("=")) for row in _nouns["opposite"]}


@lru_cache(maxsize=1 << 15)
def entry(word: str) -> Entry:
    """Look a word up. One that the dictionary lacks is taken for a noun, or a regular verb."""
    import lemminflect  # its tables take half a second to load, and most commands read no text

    lemmas: dict[str, tuple[str, ...]] = lemminflect.getAllLemmas(word)
    singular = _singular(word, lemmas.get("NOUN", ()))
    verb = _verb(word, lemmas.get("VERB", ()) if lemmas else _stems(word))
    return Entry(
        singular=_ALIASES.get(singular, singular),
        is_plural=singular != word or word in WORDS["invariant"],
        verb=verb,
        inflection=_inflection(word, verb),
        is_noun="NOUN" in lemmas or not lemmas or _may_be_noun(word, verb, lemmas),
        is_adjective="ADJ" in lemmas,
        is_adverb="ADV" in lemmas,
    )


def _may_be_noun(word: str, verb: str, lemmas: dict[str, tuple[str, ...]]) -> bool:
    """The dictionary has some nouns only as verbs, such as "bar"."""
    return list(lemmas) == ["VERB"] and verb not in ACTS and not word.endswith(("ed", "ing"))


def _singular(word: str, lemmas: tuple[str, ...]) -> str:
    if lemmas:
        return min(lemmas, key=lambda lemma: lemma == word and word.endswith("s"))
    return re.sub(r"(?<=[cs]h)es$|(?<=\w[^su])s$", "", word)


def _stems(word: str) -> tuple[str, ...]:
    stem = re.sub("(ing|ed|s)$", "", word)
    return (stem, f"{stem}e") if word.endswith(("ing", "ed")) or stem in ACTS else ()


def _verb(word: str, lemmas: tuple[str, ...]) -> str:
    return min(lemmas, key=lambda lemma: (lemma not in ACTS, lemma != word), default="")


def _inflection(word: str, verb: str) -> Inflection:
    if verb in ("", word):
        return Inflection.BASE
    if word.endswith("ing"):
        return Inflection.ING
    return Inflection.THIRD if word.endswith("s") and word != "was" else Inflection.PAST


def singular(word: str) -> str:
    """The one spelling of a noun's singular, its plural and its aliases."""
    return entry(word).singular


def is_plural(word: str) -> bool:
    """Whether a noun is a plural."""
    return entry(word).is_plural


def word_key(word: str) -> str:
    """The form in which a word of any class is compared: "painted" and "paints" are "paint"."""
    known = entry(word)
    is_participle = known.inflection in (Inflection.PAST, Inflection.ING)
    return known.verb if is_participle and not known.is_plural else known.singular


def act_of(verb: str) -> Act:
    """What a verb does. With a particle that is not listed, it is what the bare verb does."""
    return ACTS.get(verb) or ACTS.get(verb.partition("_")[0], Act.UNKNOWN)


def same_verb(left: str, right: str) -> bool:
    """Whether two verbs are one, or synonyms."""
    return _SYNONYMS.get(left, left) == _SYNONYMS.get(right, right)


def are_opposite(left: str, right: str) -> bool:
    """Whether whatever is not the one is the other: "ripe" and "unripe", "boy" and "girl"."""
    if frozenset((left, right)) in _OPPOSITES:
        return True
    return any(
        a[:2] == "un" and b in (a[2:], word_key(a[2:])) for a, b in ((left, right), (right, left))
    )
