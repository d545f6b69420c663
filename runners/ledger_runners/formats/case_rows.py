"""From a row's fields to a Case."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from ledger.domain.cases import Case, Expected
from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import canonical
from ledger_runners.formats.columns import Schema, as_flag, as_text, plain_name

GOLD_NAMES = "gold gold_answer answer_numeric expected_answer correct_answer ground_truth"
CASES = Schema(
    {
        "question": "question problem question_text problem_text sQuestion"
        " > questions input prompt query > text q",
        "gold": f"{GOLD_NAMES}"
        " > answer answers final_answer target reference expected_output ideal lSolutions"
        " > label solution result a expected",
        "id": "id case_id > question_id problem_id sample_id qid uid iIndex",
        "body": "body passage story context",
        "unit": "unit units expected_unit gold_unit answer_unit",
        "expected": "expected expected_behavior expected_behaviour",
        "category": "category > type",
        "pair_id": "pair_id > pair twin twin_id",
        "template": "template template_id",
        "degenerate": "degenerate",
        "source": "source",
        "surface_trap": "surface_trap",
        "notes": "notes note",
    },
    required=("question", "gold"),
)

_LABELS: dict[str, Expected] = {"solve": "solve", "refuse": "refuse"}
_NO_VALUE = {"null", "none", "n/a", "na", "nan", "-", "#n/a", "\\n"}
_WORKED = re.compile(r"(?:####|^A:)[ \t]*([^\n#]*)\Z", re.MULTILINE)
_TOTALS = re.compile(r"(?:grand |sub)?(?:totals?|sum|average|mean):?", re.IGNORECASE)


def to_case(fields: Mapping[str, Any], read_number: Callable[[object], str]) -> Case:
    gold, label = fields.get("gold"), _optional("expected", fields)
    if "expected" not in fields and isinstance(gold, str) and gold.lower() in _LABELS:
        gold, label = None, gold  # with no other gold, `expected` was taken for it
    expected = _LABELS.get(plain_name(label)) if label else None
    if label and not expected:
        raise InvalidInput(f"expected must be solve or refuse, not {label[:40]!r}")
    degenerate = bool(as_flag("degenerate", _optional("degenerate", fields)))
    if degenerate and str(gold).lower() in _NO_VALUE:
        gold = None
    category = _optional("category", fields)
    return Case(
        question_of(fields),
        None if gold is None else gold_of(gold, read_number),
        id=as_text("id", fields.get("id")) or "",
        unit=_optional("unit", fields),
        expected=expected,
        category=category and category.lower(),
        pair_id=_optional("pair_id", fields),
        template=_optional("template", fields),
        degenerate=degenerate,
        source=_remark(fields.get("source")),
        surface_trap=_remark(fields.get("surface_trap")),
        notes=_remark(fields.get("notes")),
    )


def question_of(fields: Mapping[str, Any]) -> str:
    question = fields.get("question")
    if question is None:
        raise InvalidInput("the question is missing")
    if not isinstance(question, str):
        raise InvalidInput(f"the question must be text, not {str(question)[:40]}")
    if _TOTALS.fullmatch(question):
        raise InvalidInput(f"{question!r} is a row of totals, not a question")
    if body := as_text("body", fields.get("body")):
        # SVAMP leaves the stop off many bodies, which would run two sentences into one.
        stop = "." if body[-1].isalnum() and not question[0].islower() else ""
        question = question if question.startswith(body) else f"{body}{stop} {question}"
    return _plain(question)


def gold_of(value: object, read_number: Callable[[object], str]) -> int | str:
    """A number, or the end of a worked solution in GSM8K's manner."""
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    try:
        worked = _WORKED.search(value.rstrip()) if isinstance(value, str) else None
        text = canonical(worked[1]) if worked else read_number(value)
    except InvalidInput as error:
        raise InvalidInput(f"gold: {error}") from None
    return text if "." in text or "/" in text else int(text)


def _plain(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", text)


def _optional(field: str, fields: Mapping[str, Any]) -> str | None:
    if (value := fields.get(field)) is None:
        return None
    text = as_text(field, value)
    return None if text is None or text.lower() in _NO_VALUE else _plain(text)


def _remark(value: object) -> str | None:
    if value is None:
        return None
    text = str(value) if isinstance(value, list | dict) else as_text("remark", value)
    return text and _plain(text)
