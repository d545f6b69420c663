"""Multiple choice: a row's options, and which of them a gold or an answer means."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from string import ascii_uppercase as LETTERS
from typing import NamedTuple

from ledger import InvalidInput
from ledger.inner import KINDS
from ledger_runners.formats.columns import as_structure

_OWN_LETTER = re.compile(r"\(?([A-Za-z])[.):]\s*(.+)", re.DOTALL)
_INDEX = re.compile(r"([0-9]{1,3})(?:\.0)?")
_INDEX_WAYS = ("index from 0", "index from 1")
_normal = KINDS["label"].normal


class Options(NamedTuple):
    """The texts of a question's options, and the keys that the file gives them, if any."""

    texts: list[str]
    keys: list[str]

    @property
    def letters(self) -> str:
        return LETTERS[: len(self.texts)]

    def under(self, stem: str) -> str:
        """The question with a line for each option, unless it lists them already."""
        lines = list(zip(self.letters, self.texts, strict=True))
        if all(f"{key}. {text}" in stem or f"{key}) {text}" in stem for key, text in lines):
            return stem
        return "\n".join([stem, *(f"{letter}. {text}" for letter, text in lines)])

    def meanings(self, value: object) -> dict[str, str]:
        """The letter that a value stands for, under each way to name an option that it fits."""
        written = KINDS["label"].parse(value)
        text = _normal(written)
        found = {}
        key = text.strip("().")
        if key in self.keys:
            found["letter"] = self.letters[self.keys.index(key)]
        elif len(key) == 1 and key.upper() in self.letters:
            found["letter"] = key.upper()
        elif own := _OWN_LETTER.fullmatch(written):
            letter = own[1].upper()
            if letter in self.letters and own[2] == self.texts[LETTERS.index(letter)]:
                found["letter"] = letter
        if written in self.texts:
            found["text"] = self.letters[self.texts.index(written)]
        elif text in (normal_texts := [_normal(option) for option in self.texts]):
            found["text"] = self.letters[normal_texts.index(text)]
        if (index := _INDEX.fullmatch(text)) and key not in self.keys:
            for first, way in enumerate(_INDEX_WAYS):
                if 0 <= int(index[1]) - first < len(self.texts):
                    found[way] = self.letters[int(index[1]) - first]
        return found


def options_of(value: object) -> Options | None:
    """A cell's options, in any usual shape. None if it holds something else, such as settings."""
    value = as_structure(value)
    if isinstance(value, str):
        value = re.split(r"\s*[|\n]\s*", value) if re.search(r"[|\n]", value) else value.split(";")
    keys: list[object] = []
    if isinstance(value, dict):
        if isinstance(value.get("text"), list):  # as ARC and CommonsenseQA write them
            keys, value = value.get("label") or [], value["text"]
        elif all(len(str(key)) == 1 for key in value):
            given = sorted((str(key), text) for key, text in value.items() if text is not None)
            keys, value = [key for key, _ in given], [text for _, text in given]
    if not isinstance(value, list | tuple) or len(value) < 2:
        return None
    if all(isinstance(item, dict) and "text" in item and "label" in item for item in value):
        keys, value = [item["label"] for item in value], [item["text"] for item in value]
    if any(isinstance(item, list | dict) for item in value):
        return None
    texts = [" ".join(str(item).split()) for item in value]
    lettered = [found for text in texts if (found := _OWN_LETTER.fullmatch(text))]
    if "".join(found[1] for found in lettered).upper() == LETTERS[: len(texts)]:
        texts = [found[2] for found in lettered]
    return Options(texts, [_normal(str(key)) for key in keys] if len(keys) == len(texts) else [])


def options_in(fields: Mapping[str, object]) -> Options | None:
    """A row's options. Raises InvalidInput if there are more than letters to give them."""
    options = None if fields.get("options") is None else options_of(fields["options"])
    if options and len(options.texts) > len(LETTERS):
        raise InvalidInput(
            f"{len(options.texts)} options are more than the letters A to Z; "
            "to grade the gold as a label, leave them unread with --map options="
        )
    return options


class Naming:
    """How one file names options: by letter, by text, or by an index from 0 or from 1.

    A gold of `2` can mean three options, so the way that fits the most golds of the file decides.
    """

    def __init__(self, golds: Iterable[tuple[Options, object]], *, from_zero: bool) -> None:
        self._fits = Counter(way for options, gold in golds for way in options.meanings(gold))
        if from_zero:
            self._fits["index from 0"] += 1
            self._fits["text"] = 0

    def letter(self, options: Options, value: object) -> str:
        """Raises InvalidInput if the value names no option, or could name two."""
        meanings = options.meanings(value)
        ways = list(meanings)
        if any(way in _INDEX_WAYS for way in ways):
            ways = [*_INDEX_WAYS, *(way for way in ways if way not in _INDEX_WAYS)]
        most = max((self._fits[way] for way in ways), default=0)
        best = {way: meanings.get(way) for way in ways if self._fits[way] == most}
        letters = set(best.values())
        if not any(letters):
            raise InvalidInput(
                f"{str(value)[:40]!r} is not one of the {len(options.texts)} options; "
                "to leave them unread, pass --map options="
            )
        if len(letters) > 1:
            rivals = " or ".join(f"{letter or 'no option'} ({way})" for way, letter in best.items())
            raise InvalidInput(
                f"{value!s} is ambiguous: it could be {rivals}; write the letter, "
                "or name a column of indexes from 0 with --map gold_index=COLUMN"
            )
        return str(letters.pop())

    @property
    def index_way(self) -> str | None:
        """Which index the golds were taken for, if they are indexes."""
        usual = [way for way, _ in self._fits.most_common(1)]
        return usual[0] if usual and usual[0] in _INDEX_WAYS else None
