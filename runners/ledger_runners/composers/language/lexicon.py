"""The word lists in `data/`, and the inflections that follow from them."""

import re
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple


def _load(name: str) -> dict[str, list[str]]:
    """Entries are `label: words`, and an indented line continues the one before."""
    text = files(__package__).joinpath("data", f"{name}.txt").read_text(encoding="utf-8")
    lines = re.sub(r"\n +", " ", text).splitlines()
    entries = (line.partition(":") for line in lines if line and not line.startswith("#"))
    return {label: words.split() for label, _, words in entries}


def _pairs(words: list[str], sign: str = "=") -> dict[str, str]:
    return {key: value for key, _, value in (word.partition(sign) for word in words)}


def _sizes(words: list[str]) -> dict[str, int]:
    return {word: int(size) for word, size in _pairs(words).items()}


def _section(table: dict[str, list[str]], prefix: str) -> dict[str, list[str]]:
    return {key.removeprefix(prefix): v for key, v in table.items() if key.startswith(prefix)}


_grammar, _nouns, _verbs, _names = map(_load, ("grammar", "nouns", "verbs", "names"))

WORDS = {label: frozenset(words) for label, words in (_grammar | _nouns).items()}
MARKS = {word: mark for mark, words in _section(_grammar, "mark ").items() for word in words}
NUMBERS, SCALES = _sizes(_grammar["number"]), _sizes(_grammar["scale"])
DENOMINATORS, MULTIPLES = _sizes(_grammar["denominator"]), _sizes(_grammar["multiple"])
FACTORS = _sizes(_grammar["factor"])
EXTENTS = _pairs(_grammar["extent"], ":")
COMPARATIVES = {
    word: (sign, measured)
    for sign, label in ((1, "greater"), (-1, "lesser"))
    for word, measured in _pairs(_grammar[label], ":").items()
}
REWRITES = {
    tuple(old.split("_")): new.split("_") if new else []
    for old, new in _pairs(_load("phrases")["rewrite"]).items()
}
FIRST_NAMES = {name: gender for gender, names in _names.items() for name in names}
NOUN_GENDERS = {noun: gender for gender in _names for noun in _nouns[gender]}
PARTICLES = frozenset(_verbs.pop("particles"))
LEADS = {
    verb: to for to in ("a deed", "a wish", "nothing") for verb in _verbs.pop(f"leads to {to}")
}
EVENT_NOUNS = _pairs(_verbs.pop("event nouns"))
SYNONYMS = {verb: row.split("=")[0] for row in _verbs.pop("synonyms") for verb in row.split("=")}

_PLURALS, _ALIASES = _pairs(_nouns["plural"]), _pairs(_nouns["alias"])


def is_plural(word: str) -> bool:
    if word in _PLURALS or word in WORDS["invariant"]:
        return True
    is_marked = word[-1] == "s" and len(word) > 2 and word[-2] not in "sui"
    return is_marked and word not in WORDS["singular"]


@lru_cache(maxsize=8192)
def noun_key(word: str) -> str:
    """One spelling for a noun's singular and plural. It need not be a word: "cookie" is "cooky"."""
    if word in _PLURALS:
        word = _PLURALS[word]
    elif is_plural(word) and word not in WORDS["invariant"]:
        word = word[:-2] if word.endswith(("ches", "shes", "sses", "xes", "zzes")) else word[:-1]
    word = _ALIASES.get(word, word)
    return word[:-2] + "y" if word.endswith("ie") else word


class Unit(NamedTuple):
    family: str
    size: int


UNITS = {
    unit: Unit(family, size)
    for family, words in _section(_nouns, "unit ").items()
    for unit, size in _sizes(words).items()
}
OPPOSITES = {
    pair
    for left, right in (map(noun_key, row.split("=")) for row in _nouns["opposite"])
    for pair in ((left, right), (right, left))
}


YOUNG = {(grown, young) for young, grown in _pairs(_nouns["young of"]).items()}


def _members(kind: str) -> frozenset[str]:
    """`@bird` stands for every kind of bird."""
    words = _nouns[f"kind {kind}"]
    nested = (_members(word[1:]) for word in words if word[0] == "@")
    return frozenset(noun_key(word) for word in words if word[0] != "@").union(*nested)


KINDS = {noun_key(kind): _members(kind) for kind in _section(_nouns, "kind ")}


class VerbForm(NamedTuple):
    lemma: str
    form: str  # base, s, past or ing


def _inflect(lemma: str, irregular: list[str]) -> dict[str, str]:
    """Both spellings of a doubled consonant are listed; the wrong one never occurs."""
    soft_y = lemma[-1] == "y" and lemma[-2] not in "aeiou"
    stem = lemma[:-1] + "i" if soft_y else lemma
    takes_es = soft_y or lemma.endswith(("s", "sh", "ch", "x", "o"))
    doubled = lemma + lemma[-1]
    pasts = irregular or [stem.removesuffix("e") + "ed", doubled + "ed"]
    ings = [lemma + "ing", lemma.removesuffix("e") + "ing", doubled + "ing"]
    third = "has" if lemma == "have" else stem + "es" if takes_es else lemma + "s"
    return dict.fromkeys(pasts, "past") | dict.fromkeys(ings, "ing") | {third: "s", lemma: "base"}


VERB_KINDS: dict[str, str] = {}
VERB_FORMS: dict[str, VerbForm] = {}
for _kind, _entries in _verbs.items():
    for _lemma, *_irregular in (entry.split("/") for entry in _entries):
        VERB_KINDS[_lemma] = _kind
        if "_" not in _lemma and _lemma != "be":
            for _word, _form in _inflect(_lemma, _irregular).items():
                VERB_FORMS.setdefault(_word, VerbForm(_lemma, _form))


def guess_verb(word: str) -> VerbForm:
    """A crude stem for a verb that is not listed, the same for all of its regular forms."""
    endings = (("ing", "ing"), ("ed", "past"), ("s", "s"))
    ending, form = next((pair for pair in endings if word.endswith(pair[0])), ("", "base"))
    stem = re.sub(r"(.)\1$", r"\1", word.removesuffix(ending).rstrip("es"))
    return VerbForm(re.sub("i$", "y", stem) or word, form)
