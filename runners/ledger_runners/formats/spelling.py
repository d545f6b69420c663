"""Numbers as spreadsheets and other locales spell them, respelled for the one parser."""

import datetime
import re
from collections.abc import Callable, Iterable
from functools import cached_property

from ledger import InvalidInput
from ledger.inner import canonical

_DRESSED = re.compile(r"(?P<before>[-+−–$€£¥\s]*)(?P<digits>[\d.,'’\s]*\d)\s*[$€£¥]?")
_SPACED = re.compile(r"[1-9]\d{0,2}(?:[\s'’]\d{3})+(?:[.,]\d+)?")
_POINT = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d+)?")
_COMMA = re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?")
_COMMA_EXPONENT = re.compile(r"[-+−]?\d,\d+[eE][-+]?\d+")
_NARROW = str.maketrans("０１２３４５６７８９．，－＄", "0123456789.,-$")
_SWAP = str.maketrans(",.", ".,")


class AmbiguousNumber(InvalidInput):
    """A text that is one number with a decimal point, and another with a decimal comma."""


def _parts(text: str) -> tuple[str, str, set[str]]:
    """Sign and currency, the digits, and the decimal marks under which those are a number."""
    if _COMMA_EXPONENT.fullmatch(text):
        return "", text, {"comma"}
    if not (found := _DRESSED.fullmatch(text)):
        return "", text, set()
    digits = found["digits"]
    if _SPACED.fullmatch(digits):
        digits = re.sub(r"[\s'’]", "", digits)
    marks = {m for m, form in (("point", _POINT), ("comma", _COMMA)) if form.fullmatch(digits)}
    if len(marks) == 2 and re.search("[$£]", found["before"]):
        marks = {"point"}
    return found["before"], digits, marks


class Spelling:
    """Reads one file's numbers. `1,250` and `1.250` go by the rest of the file, or by the user.

    `form` is the delimiter, `json` or `xlsx`. `texts` gives all the file's number cells.
    """

    def __init__(
        self, decimal: str | None, form: str, texts: Callable[[], Iterable[object]]
    ) -> None:
        self._decimal, self.form, self._texts = decimal, form, texts

    def read(self, value: object) -> str:
        """Canonical text, or InvalidInput."""
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            raise InvalidInput(f"the spreadsheet made a date of it ({value}); format it as text")
        if not isinstance(value, str) or (value.isascii() and value.isdigit()):
            return canonical(value)
        value = value.translate(_NARROW)
        if value.endswith("%"):
            raise InvalidInput(f"{value[:40]!r} could be a percentage or its fraction; drop the %")
        text = value.removeprefix("'")
        if self.form != "json" and text[:1] + text[-1:] == "()":  # an accountant's negative
            text = f"-{text[1:-1].strip()}"
        before, digits, marks = _parts(text)
        if not marks:
            return canonical(value)
        if ("," in digits or "." in digits) and self._mark(value, digits, marks) == "comma":
            digits = digits.translate(_SWAP)
        return canonical(before + digits)

    def _mark(self, value: str, digits: str, marks: set[str]) -> str:
        if self._decimal:
            if self._decimal not in marks:
                raise InvalidInput(f"{value[:40]!r} is no number under --decimal {self._decimal}")
            return self._decimal
        if marks == {"point"}:
            return "point"
        # Where commas part the values, a lone `1,25` is more often a slip than a decimal.
        commas_are_usual = self.form not in ("json", ",")
        if marks == {"comma"}:
            if not commas_are_usual:
                raise InvalidInput(
                    f"{value[:40]!r} is not a number; for decimal commas, pass --decimal comma"
                )
            return "comma"
        if self._shown == {"point"} or (self._shown == {"comma"} and commas_are_usual):
            return next(iter(self._shown))
        if not self._shown and self.form != ";" and (self.form != "\t" or "." in digits):
            return "point"
        raise AmbiguousNumber(
            f"{value!r} could be {canonical(digits)} or {canonical(digits.translate(_SWAP))}; "
            "pass --decimal point or --decimal comma"
        )

    @cached_property
    def _shown(self) -> set[str]:
        """The decimal marks that some number in the file cannot do without."""
        each = (_parts(text.strip())[2] for text in self._texts() if isinstance(text, str))
        return {marks.pop() for marks in each if len(marks) == 1}
