"""Whole numbers written out in English."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}

_DIGIT = "|".join(_SMALL.split()[1:10])
_BELOW_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_DIGIT}))?|{_SMALL.replace(' ', '|')})\b"
_BELOW_1000 = rf"(?:(?:{_DIGIT}) hundred\b(?:(?: and)? {_BELOW_100})?|{_BELOW_100})"
_OPENING = re.compile(
    rf"(?P<sign>(?:minus|negative) )?{_BELOW_1000}(?: thousand\b(?:,?(?: and)? {_BELOW_1000})?)?"
)
# What may follow: units, but nothing that could change the number, as in `one half` or `two-way`.
_NO_UNIT = r"and|or|of|to|point|times|plus|minus|half|quarters?|first|second|(?!month)\w+ths?"
_UNITS = re.compile(rf"(?: (?!(?:{'|'.join(_VALUES)}|{_NO_UNIT})\b)[a-z]+){{0,2}}")


def with_digits(text: str, *, units: bool) -> str:
    """`Forty-two figs.` as `42 figs`. Text that is anything more than that stays as it is."""
    plain = text.lower().strip(" .!*\"'$")
    found = _OPENING.match(plain)
    rest = plain[found.end() :] if found else ""
    if not found or (rest and not (units and _UNITS.fullmatch(rest))):
        return text
    value = 0
    for word in re.findall("[a-z]+", found[0]):
        if word == "hundred":
            value += value % 10 * 99
        else:
            value = value * 1000 if word == "thousand" else value + _VALUES.get(word, 0)
    return f"{'-' if found['sign'] else ''}{value}{rest}"
