"""Whole numbers written out in English, for the answer extractor and the built-in readers."""

from text_to_num import text2num


def whole_number(words: str) -> int | None:
    """The value of `forty-two` or `a hundred and five`, or None if the words are anything else."""
    plain = " ".join(words.lower().replace(",", " ").split())
    if plain.startswith(("a hundred", "a thousand", "a million", "a billion")):
        plain = "one" + plain[1:]
    try:
        return int(text2num(plain, "en"))
    except ValueError:
        return None
