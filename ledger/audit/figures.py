"""A number as it was typed: its value, its precision and its format."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import parse_number

_SEPARATORS = ",\u00a0\u2009\u202f"
NUMBER = (
    r"(?:(?<![\w%)\]])[-−–+])?(?<![\w.])"
    rf"(?>(?:[1-9][0-9]{{0,2}}(?:[{_SEPARATORS}][0-9]{{3}}(?![0-9]))+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+)"
    r"(?:[eE][-+]?[0-9]+)?(?:[ \u00a0\u202f]?%|(?![\w]|-[^\W\d]|(?<![.][0-9])(?<![.][0-9]{2})"
    r"(?<![.][0-9]{3}),[0-9]))"
)
_PARTS = re.compile(
    rf"([-−–+]?)([0-9{_SEPARATORS}]*[0-9]|)(?:\.([0-9]+))?(?:([eE])([-+]?[0-9]+))?(.*)"
)
_UNGROUPED = str.maketrans("", "", _SEPARATORS)


@dataclass(frozen=True, slots=True)
class Figure:
    value: Fraction
    sign: str
    whole: str
    places: int
    exponent: str  # such as "e-3", or empty
    suffix: str  # the percent sign, with its space

    @property
    def is_integer(self) -> bool:
        return not (self.places or self.exponent)

    def fits(self, true: Fraction, *, rough: bool = False) -> bool:
        """Whether `true` rounds to this. In a rough figure, trailing zeros are not significant."""
        power = int(self.exponent[1:] or 0) - self.places
        if rough and self.is_integer and self.value:
            digits = self.whole.translate(_UNGROUPED)
            power += len(digits) - len(digits.rstrip("0"))
        return 2 * abs(true - self.value) <= Fraction(10) ** power

    def retyped(self, true: Fraction) -> str:
        """`true`, written the way this figure is."""
        scaled = abs(true) * Fraction(10) ** (self.places - int(self.exponent[1:] or 0))
        rounded = int(scaled + Fraction(1, 2))
        whole, _, decimals = format(Decimal(f"{rounded}e-{self.places}"), ",f").partition(".")
        separator = next((char for char in self.whole if char in _SEPARATORS), "")
        whole = "" if whole == "0" and not self.whole else whole.replace(",", separator)
        sign = self.sign if self.sign == "+" else ""
        if true < 0 and rounded:
            sign = self.sign.strip("+") or "-"
        return f"{sign}{whole}{'.' * bool(decimals)}{decimals}{self.exponent}{self.suffix}"


@lru_cache(maxsize=4096)
def read_figure(typed: str) -> Figure | None:
    """The figure in a match of NUMBER, unless it has too many digits."""
    parts = _PARTS.fullmatch(typed)
    assert parts
    sign, whole, decimals, letter, power, suffix = parts.groups("")
    try:
        value = parse_number(f"{sign}{whole.translate(_UNGROUPED)}.{decimals}{letter}{power}")
    except InvalidInput:
        return None
    return Figure(value, sign, whole, len(decimals), letter + power, suffix)
