"""Checks and digests for users' text."""

import hashlib
import re
import unicodedata

from ledger.domain.errors import InvalidInput
from ledger.domain.stand_ins import survives_erasure

MAX_NAME_CHARS = 200  # three of them, in UTF-8, still fit one PostgreSQL index entry
# Chinese and Japanese have no spaces between their words.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def check_name(field: str, value: object) -> str:
    """A short text that is used as a key, and so has to fit a database column as it is."""
    if not isinstance(value, str):
        raise InvalidInput(f"{field} must be text, not {type(value).__name__}")
    if not value or value.isspace():
        raise InvalidInput(f"{field} is empty")
    if len(value) > MAX_NAME_CHARS:
        raise InvalidInput(f"{field} is longer than {MAX_NAME_CHARS} characters")
    if not value.isprintable() and not is_storable(value):
        raise InvalidInput(f"{field} holds a NUL or a lone surrogate: {value!a}")
    return value


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def storable(text: str | None) -> str | None:
    """The text with escapes for what no database column can hold."""
    if text is None or text.isprintable():
        return text
    return _UNSTORABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def check_text(field: str, value: object) -> None:
    """Optional free text. Any characters will do."""
    if value is not None and not isinstance(value, str):
        raise InvalidInput(f"{field} must be text, not {type(value).__name__}")


def digest(text: str) -> str:
    """Eighty bits of SHA-256, in hex."""
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:20]


def join_surrogates(text: str) -> str:
    """Two surrogates that happen to make a pair come back from JSON as one character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


@survives_erasure("exact")
def question_key(question: str) -> str:
    """What makes two questions the same one: their text, apart from case and spacing."""
    if not question.isascii():
        question = unicodedata.normalize("NFC", join_surrogates(question))
    elif question.isprintable() and "  " not in question:
        return digest(question.strip().lower())  # the same, and most questions are like this
    return digest(" ".join(question.lower().split()))
