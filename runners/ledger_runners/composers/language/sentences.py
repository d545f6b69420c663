"""Text to sentences, each with its tagged tokens and the frames of its clauses."""

from typing import NamedTuple

from ledger_runners.composers.language.clauses import clauses_of
from ledger_runners.composers.language.frames import Frame, frame_of
from ledger_runners.composers.language.lexicon import COMPARATIVES, FACTORS, WORDS, entry
from ledger_runners.composers.language.phrases import phrases_of
from ledger_runners.composers.language.scanning import scan
from ledger_runners.composers.language.tagging import tag
from ledger_runners.composers.language.tokens import Token, is_setting
from ledger_runners.composers.refusal import Refusal

_COUNTING = WORDS["weighty"].union(FACTORS, COMPARATIVES, ["each", "every", "per", "as", "some"])


class Sentence(NamedTuple):
    """`is_setting` holds for those before the first number, which may be left unparsed."""

    tokens: list[Token]
    frames: list[Frame]
    is_setting: bool


def sentences_of(text: str) -> list[Sentence]:
    """Parse a text. Raises `Refusal` at a sentence that matters and cannot be parsed."""
    sentences = []
    sets_scene = True
    for tokens in map(tag, scan(text)):
        sets_scene = sets_scene and is_setting(tokens)
        sentences.append(Sentence(tokens, _frames(tokens, sets_scene), sets_scene))
    return sentences


def _frames(tokens: list[Token], sets_scene: bool) -> list[Frame]:
    try:
        frames = [frame_of(clause) for clause in clauses_of(phrases_of(tokens))]
    except Refusal:
        if sets_scene and _COUNTING.isdisjoint(entry(token.text).singular for token in tokens):
            return []
        raise
    if not frames and not sets_scene and len(tokens) > 2:
        raise Refusal("a sentence among the numbers has no verb that is known")
    return frames
