"""The one number parser and the one equality.

A number travels as canonical text: `18`, `0.25` or `5/6`. Only a value with float noise is ever
written as a decimal of 15 or more significant digits, so the text alone says how to compare it.
"""

import numbers
import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from ledger.domain.errors import InvalidInput

Number: TypeAlias = int | float | str | Fraction | Decimal

MAX_DIGITS = 300  # keeps every value inside a float's range, and `1e999999999` cheap to refuse
_LARGEST = 10**MAX_DIGITS
_NOISY_DIGITS = 15
_NOISE = Fraction(1, 10**12)

_WHOLE = r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)"
_NUMBER = re.compile(
    rf"""(?P<sign>[-+]?)\s*(?:[$€£¥]\s*(?P<late_sign>[-+]?))?
    (?: (?:(?P<whole>{_WHOLE})\s+)?(?P<top>{_WHOLE})\s*/\s*(?P<bottom>{_WHOLE})\.?
      | (?P<digits>{_WHOLE}(?:\.\d*)?|\.\d+)(?:[eE](?P<exponent>[-+]?\d+))?\.? )""",
    re.VERBOSE | re.ASCII,
)
_PLAIN_WHOLE = re.compile("0|-?[1-9][0-9]{0,17}").fullmatch
_PLAIN_SIGNS = str.maketrans("−–⁄\u00a0\u202f", "--/  ")


class NumberTooLarge(InvalidInput):
    """A number past MAX_DIGITS, in either direction."""

    def __init__(self) -> None:
        super().__init__(f"a number may have at most {MAX_DIGITS} digits")


def canonical(value: object) -> str:
    """The canonical text of a number. Raises InvalidInput for anything that is not one."""
    if type(value) is int and abs(value) < _LARGEST:
        return str(value)
    if type(value) is str and _PLAIN_WHOLE(value):
        return value
    if isinstance(value, bool):
        raise InvalidInput(f"{value!r} is not a number")
    if isinstance(value, numbers.Rational):
        return _exact_text(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, str | Decimal | numbers.Real):
        return _read(str(value))
    raise InvalidInput(f"a {type(value).__name__} is not a number")


def parse_number(value: object) -> Fraction:
    """The exact value of `18`, `"$1,250.00"`, `"2 2/3"` and the like."""
    return Fraction(canonical(value))


def equal(left: str, right: str) -> bool:
    """Whether two canonical texts are the same number."""
    if left == right:
        return True
    if len(left + right) <= _NOISY_DIGITS or not (_is_noisy(left) or _is_noisy(right)):
        return False
    a, b = Fraction(left), Fraction(right)
    return abs(a - b) <= _NOISE * max(abs(a), abs(b))


def json_number(text: str | None) -> int | float | None:
    """Canonical text as the nearest JSON number, for reports."""
    if text is None:
        return None
    return float(Fraction(text)) if "." in text or "/" in text else int(text)


def _read(text: str) -> str:
    if len(text) > 3 * MAX_DIGITS and len(text.strip()) > 3 * MAX_DIGITS:
        if _NUMBER.fullmatch("".join(text.split())[: 3 * MAX_DIGITS].rstrip(",")):
            raise NumberTooLarge
        raise InvalidInput(f"{text[:40]!r}… is not a number")
    found = _NUMBER.fullmatch(text.translate(_PLAIN_SIGNS).strip())
    if not found or (found["sign"] and found["late_sign"]):
        raise InvalidInput(f"{text[:40]!r} is not a number")
    sign = "-" if "-" in (found["sign"], found["late_sign"]) else ""
    if found["top"]:
        whole, top, bottom = (
            int((found[part] or "0").replace(",", "")) for part in ("whole", "top", "bottom")
        )
        if not bottom:
            raise InvalidInput(f"{text[:40]!r} divides by zero")
        return _exact_text((whole + Fraction(top, bottom)) * (-1 if sign else 1))
    exponent = int(found["exponent"] or 0)
    if abs(exponent) > MAX_DIGITS:
        raise NumberTooLarge
    decimal = Decimal(f"{sign}{found['digits'].replace(',', '')}e{exponent}")
    exact, plain = _exact_text(Fraction(decimal)), format(decimal, "f")
    return plain.rstrip("0") if "/" in exact else exact


def _exact_text(value: Fraction) -> str:
    top, bottom = value.numerator, value.denominator
    if abs(top) >= _LARGEST or bottom >= _LARGEST:
        raise NumberTooLarge
    if bottom == 1:
        return str(top)
    places = bottom.bit_length()
    scaled, left_over = divmod(top * 10**places, bottom)
    if not left_over:
        text = format(Decimal(f"{scaled}e-{places}"), "f").rstrip("0")
        if not _is_noisy(text):
            return text
    return f"{top}/{bottom}"


def _is_noisy(text: str) -> bool:
    return "." in text and len(text.replace(".", "").lstrip("-0")) >= _NOISY_DIGITS
