"""Golds as people write them, and the kind of answer that a file's golds show."""

import datetime
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from ledger import InvalidInput
from ledger.inner import KINDS, Kind, canonical
from ledger_runners.formats.spelling import AmbiguousNumber

NO_VALUE = frozenset(("null", "none", "n/a", "na", "nan", "-", "#n/a", "\\n"))
NO_ANSWER = frozenset(
    ("unknown", "unanswerable", "no answer", "no_answer", "insufficient", "impossible",
     "undefined", "?", "cannot be determined", "not enough information",
     "oos", "out_of_scope", "out of scope")
)  # fmt: skip

_WORKED = re.compile(r"(?:####|^A:|\A#+)[ \t]*([^\n#]*)\Z", re.MULTILINE)
_MARKED = re.compile(r"\\boxed|\\fbox|<answer>|####|^A:|\banswer\b", re.IGNORECASE | re.MULTILINE)
_LATEX_NUMBER = re.compile(r"(?:[-\d\s.,${}/]|\\(?:[dt]?frac|[$!,()]))+")
_WITH_UNIT = re.compile(r"(?P<number>.*\d) (?:\((?P<aside>[^\d()]+)\)|(?P<word>[a-z]{1,20}))")
_NOT_A_UNIT = re.compile(
    r"(?:dozen|hundred|thousand|\w+illion|lakh|crore|k|m|bn|mn|pi|percent|squared|cubed|half|halve"
    r"|third|quarter|\w+th|[ap]m|x|or|ish)s?"
)
_NUMBER_LIKE = re.compile(r"[-+−–(\s$€£¥'#\\]*(?:[.,]?\d|[dt]?frac|inf(?:inity)?$)", re.IGNORECASE)
# One word that nobody would write as a name: `lost_card`, `B`, `PlayMusic`, `spam`.
_IDENTIFIER = re.compile(r"(?![A-Z][^\W\d_A-Z]+$)\S+")
_CLASS_WORDS = re.compile(
    r"positive|negative|neutral|mixed|yes|no|maybe|true|false|spam|ham|entailment|contradiction"
    r"|good|bad|high|medium|low|safe|unsafe|other",
    re.IGNORECASE,
)
_LONGEST_LABEL = 60


class NumberGold(NamedTuple):
    """A number, with the unit or the working that was written around it."""

    value: int | str
    unit: str | None = None
    solution: str | None = None


def number_gold(value: object, read_number: Callable[[object], str]) -> NumberGold:
    r"""Reads `18`, `\frac{1}{6}`, `7 (cups)`, or a worked solution that marks its answer."""
    text = value.strip() if isinstance(value, str) else ""
    if worked := _WORKED.search(text):
        with suppress(InvalidInput):
            solution = text if text[: worked.start()].strip() else None
            return NumberGold(_plain(canonical(worked[1])), solution=solution)
    try:
        return NumberGold(_plain(read_number(value)))
    except AmbiguousNumber:
        raise
    except InvalidInput:
        if found := _with_unit(text, read_number) or _in_text(text):
            return found
        raise


def _with_unit(text: str, read_number: Callable[[object], str]) -> NumberGold | None:
    found = _WITH_UNIT.fullmatch(text) if len(text) < 100 else None
    if not found or _NOT_A_UNIT.fullmatch((unit := found["aside"] or found["word"]).lower()):
        return None
    return NumberGold(_plain(read_number(found["number"])), unit)


def _in_text(text: str) -> NumberGold | None:
    is_worked = bool(_MARKED.search(text))
    if not is_worked and not (
        re.search(r"\\|\{,\}|^\$.*\$$", text) and _LATEX_NUMBER.fullmatch(text)
    ):
        return None
    from ledger_runners.formats.extraction import extract_answer  # slow to load, and seldom needed

    marked = text if is_worked else f"\\boxed{{{text}}}"
    answer = extract_answer(marked, refusal=None, cut_off=True).answer
    if answer is None:
        return None
    return NumberGold(_plain(answer), solution=text if is_worked and " " in text else None)


def _plain(text: str) -> int | str:
    return text if "." in text or "/" in text else int(text)


def is_number_like(value: object) -> bool:
    """Whether a gold was meant as a number, even one that cannot be read, such as `50%`."""
    if not isinstance(value, str):
        numeric = int | float | Decimal | datetime.date | datetime.time | datetime.timedelta
        return isinstance(value, numeric) and not isinstance(value, bool)
    if _NUMBER_LIKE.match(value):
        return not re.search(r"\d_|_\d", value)  # `1_star` is a label
    with suppress(InvalidInput):
        return bool(number_gold(value, canonical))
    return False


def kind_shown_by(golds: Sequence[Sequence[object]]) -> Kind:
    """The kind that some rows' golds plainly are.

    Half are enough to make them numbers, so that a bad gold among numbers is an error. Words that
    stand for a missing answer show nothing.
    """
    telling = [row for row in golds if str(row[0]).lower() not in NO_VALUE | NO_ANSWER]
    if 2 * sum(any(map(is_number_like, row)) for row in telling) >= len(telling):
        return "number"
    texts = [str(gold) for row in telling for gold in row]
    if len(texts) == 1 and re.fullmatch("[a-z]|True|False", texts[0]):
        return "number"  # a lone `x` or `true` is more likely a slip than a class
    distinct = {KINDS["label"].normal(text) for text in texts}
    if any(len(text) > _LONGEST_LABEL or text.startswith("the ") for text in distinct):
        return "text"
    if 2 * len(distinct) <= len(texts):
        return "label"
    are_names = all(_IDENTIFIER.fullmatch(text) or _CLASS_WORDS.fullmatch(text) for text in texts)
    return "label" if are_names else "text"
