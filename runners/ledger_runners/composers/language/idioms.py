"""Set phrases put in plainer words, so that the grammar has fewer shapes to know."""

from ledger_runners.composers.language.lexicon import (
    DIMENSIONS,
    IDIOMS,
    VERB_IDIOMS,
    WORDS,
    Inflection,
    entry,
)
from ledger_runners.composers.language.tokens import Token

_LONGEST = 6  # words
_OPENINGS = {tuple(idiom.split("_")[:2]) for idiom in IDIOMS}
_AFTER_A_VERB = {idiom.split("_")[1] for idiom in VERB_IDIOMS}
_ASKING = [["what", "is"], ["what", "was"], ["what", "will", "be"], ["find"], ["calculate"]]
_DEGREES = {"total": "altogether", "combined": "altogether", "greatest": "maximally"}
_DEGREES |= {"largest": "maximally", "least": "minimally", "smallest": "minimally"}
_DEGREES |= {"fewest": "minimally", "minimum": "minimally", "maximum": "maximally"}


def make_plain(tokens: list[Token]) -> list[Token]:
    """Replace each idiom of `data/phrases.txt`, the longest first."""
    words = [*(token.text for token in tokens), ""]
    plain: list[Token] = []
    at = 0
    while at < len(tokens):
        length, replacement = _idiom_at(words, at)
        plain += map(Token, replacement) if length else [tokens[at]]
        at += length or 1
    return plain


def _idiom_at(words: list[str], at: int) -> tuple[int, list[str]]:
    """The length of the idiom that starts here, or 0, and the words that replace it."""
    first, second = words[at], words[at + 1]
    if not ((first, second) in _OPENINGS or first in IDIOMS or second in _AFTER_A_VERB):
        return 0, []
    for length in range(_LONGEST, 0, -1):
        others = words[at + 1 : at + length]
        if (plain := IDIOMS.get("_".join([first, *others]))) is not None:
            return length, plain.replace("_", " ").split()
        if plain := VERB_IDIOMS.get("_".join([entry(first).verb, *others])):
            verb, *adverbs = plain.split("_")
            return length, [_inflected(verb, first), *adverbs]
    return 0, []


def _inflected(verb: str, model: str) -> str:
    import lemminflect

    tags = {Inflection.THIRD: "VBZ", Inflection.PAST: "VBD", Inflection.ING: "VBG"}
    tag = "VB" if model in ("are", "am") else tags.get(entry(model).inflection, "VB")
    return str(lemminflect.getInflection(verb, tag)[0])


def as_how_question(sentence: list[Token]) -> list[Token]:
    """Recast "what is the total weight of" as "altogether how heavy is", and so on."""
    words = [token.text for token in sentence]
    if "how" in words or {"what", "find", "calculate"}.isdisjoint(words):
        return sentence
    for at in range(len(words)):
        for opening in _ASKING:
            end = at + len(opening)
            if words[at:end] == opening and (asked := _asked(sentence[end:])):
                return [*sentence[:at], *asked]
    return sentence


def _asked(tokens: list[Token]) -> list[Token]:
    """The question that "the total weight of the figs" or "Mia's age" stands for."""
    words = [token.text for token in tokens]
    at = next((n for n, word in enumerate(words[:5]) if word in DIMENSIONS), None)
    if at is None:
        return []
    degree = [_DEGREES[word] for word in words[:at] if word in _DEGREES]
    owner = [token for token in tokens[:at] if token.text not in (*_DEGREES, "the", "'s")]
    rest = tokens[at + 1 + (words[at + 1 : at + 2] == ["of"]) :]
    extent = DIMENSIONS[words[at]]
    if extent in ("many", "much"):
        return [] if owner else [*map(Token, [*degree, "how", extent]), *rest]
    if any(token.text in WORDS["possessive"] for token in owner):
        owner = [Token({"his": "he", "her": "she"}.get(owner[0].text, "they"))]
    return [*map(Token, [*degree, "how", extent, "is"]), *owner, *rest]
