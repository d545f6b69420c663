"""Unit equality: blind to case and plural, and only when both sides have a unit."""

_SAME = {
    "$": "dollar",
    "usd": "dollar",
    "¢": "cent",
    "%": "percent",
    "feet": "foot",
    "teeth": "tooth",
    "geese": "goose",
    "mice": "mouse",
    "dice": "die",
    "oxen": "ox",
    "people": "person",
    "children": "child",
    "cacti": "cactus",
    "quizzes": "quiz",
}
_ENDINGS = (
    *(("s", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")),
    # Only after these, or cubes would be cubs.
    *((f"{end}es", end) for end in ("s", "x", "z", "ch", "sh", "o")),
)


def same_unit(left: str | None, right: str | None) -> bool:
    if not left or not right or left == right:
        return True
    ours, theirs = left.casefold().split(), right.casefold().split()
    if not ours or not theirs:
        return True
    return len(ours) == len(theirs) and all(
        _singulars(a) & _singulars(b) for a, b in zip(ours, theirs, strict=True)
    )


def _singulars(word: str) -> set[str]:
    """Every singular that the word could have; spelling alone cannot tell cookies from candies."""
    stems = {word[: -len(end)] + rest for end, rest in _ENDINGS if word.endswith(end)}
    # A stem of one letter would make `ms` the plural of `m`.
    return {word, _SAME.get(word, word), *(stem for stem in stems if len(stem) > 1)}
