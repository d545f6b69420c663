"""From a row's fields to a Case."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any, cast

from ledger import Case, InvalidInput
from ledger.inner import KINDS, Expected, Kind, counted
from ledger_runners.formats.choices import Naming, Options, options_in, options_of
from ledger_runners.formats.columns import (
    SURVEYED_ROWS,
    Schema,
    as_flag,
    as_structure,
    as_text,
    is_flag,
    plain_name,
)
from ledger_runners.formats.golds import (
    NO_ANSWER,
    NO_VALUE,
    NumberGold,
    is_number_like,
    kind_shown_by,
    number_gold,
)
from ledger_runners.formats.limits import MAX_ROW_CHARS, check_row
from ledger_runners.formats.options import DETECT, FileOptions

Fields = Mapping[str, Any]

GOLD_NAMES = "gold gold_answer answer_numeric expected_answer correct_answer ground_truth"
LAST_GOLD_NAMES = (
    "label solution result a > golds gold_answers gold_label true_label y_true answerKey references"
)
CASES = Schema(
    {
        "question": "question problem question_text problem_text sQuestion"
        " > questions input prompt query > text q > sentence utterance hypothesis",
        "gold": f"{GOLD_NAMES}"
        " > answer answers final_answer target reference expected_output ideal lSolutions"
        f" > {LAST_GOLD_NAMES}",
        "other_golds": "other_golds",
        "gold_index": "gold_index answer_index answer_idx label_index",
        "options": "options choices",
        "kind": "kind",
        "id": "id case_id > question_id problem_id sample_id qid uid iIndex",
        "body": "body passage story context > premise",
        "unit": "unit units expected_unit gold_unit answer_unit",
        "expected": "expected expected_behavior expected_behaviour",
        "category": "category > type",
        "pair_id": "pair_id > pair twin twin_id > contrast_id",
        "template": "template template_id",
        "degenerate": "degenerate > unanswerable is_impossible",
        "answerable": "answerable is_answerable",
        "source": "source",
        "surface_trap": "surface_trap",
        "notes": "notes note",
        "solution": "solution worked_solution reference_solution",
        "draft": "draft",
    },
    required=("question", "gold"),
    stand_ins={"gold": ("gold_index", "expected", "degenerate", "answerable")},
    accepts={
        "options": options_of,
        "kind": lambda value: isinstance(value, str) and value.lower() in KINDS,
        "solution": lambda value: isinstance(value, str),
        "draft": is_flag,
    },
    holds={"answerable": is_flag, "degenerate": is_flag},
)

_EXPECTED: dict[str, Expected] = {"solve": "solve", "refuse": "refuse"}
_TOTALS = re.compile(r"(?:grand |sub)?(?:totals?|sum|average|mean):?", re.IGNORECASE)
_HOW_COMPARED = {"label": "labels, compared apart from case", "text": "text, compared by its words"}
_normal = KINDS["label"].normal


class CaseReader:
    """Makes the cases of one file. Its first rows show the kind, and how options are named.

    Args:
        survey: Gives the file's rows from the start, each time it is called.
        read_number: Reads a number as this file spells them.
        options: What the user said of the file.
        is_typed: Whether the format has lists of its own. If not, a cell may spell one.
    """

    def __init__(
        self,
        survey: Callable[[], Iterable[Fields]],
        read_number: Callable[[object], str],
        options: FileOptions = DETECT,
        *,
        is_typed: bool = True,
    ) -> None:
        self._survey, self._read_number, self._is_typed = survey, read_number, is_typed
        self._said_kind = cast(Kind | None, options.kind)
        marks = options.unanswerable
        self._marks = {_normal(mark) for mark in ([marks] if isinstance(marks, str) else marks)}
        self._marked = 0
        self._free_golds: list[list[object]] = []  # of rows that leave their kind to be inferred
        choices: list[tuple[Options, object]] = []
        from_zero = False
        for fields, golds in self._surveyed(SURVEYED_ROWS):
            if offered := options_of(fields.get("options")):
                choices += [(offered, gold) for gold in golds]
                from_zero = from_zero or fields.get("gold") is None
            elif not fields.get("kind"):
                self._free_golds.append([_shortened(gold) for gold in golds])
        self.naming = Naming(choices, from_zero=from_zero)
        self._has_choices = bool(choices)
        self.kind: Kind = self._said_kind or (
            "label" if choices and not self._free_golds else kind_shown_by(self._free_golds)
        )

    def _surveyed(self, limit: int | None) -> Iterator[tuple[Fields, list[object]]]:
        for fields in islice(self._survey(), limit):
            with suppress(InvalidInput):  # the row is reported when it is read
                golds = self._golds(fields)
                if golds and not self._is_unanswerable(fields, golds):
                    for gold in golds:
                        if not is_number_like(gold):
                            KINDS["label"].parse(gold)
                    yield fields, golds

    @cached_property
    def labels(self) -> frozenset[str]:
        """Every label that is a gold anywhere in the file. Reading them takes a pass over it."""
        labels: set[str] = set()
        for fields, _ in self._surveyed(None):
            with suppress(InvalidInput):
                if self.kind_of(fields) == "label":
                    gold = self._gold(fields, self._golds(fields), "label")[0]
                    labels.update(gold if isinstance(gold, list) else [gold])
        return frozenset(labels)

    @property
    def notes(self) -> list[str]:
        """What was assumed of the rows read so far, as sentences."""
        notes = []
        if self._has_choices and self._said_kind in (None, "label"):
            way = f", and each gold is taken for an {way}" if (way := self.naming.index_way) else ""
            notes.append(f"multiple choice: the options are part of the question{way}")
        if self._free_golds and not self._said_kind and self.kind != "number":
            notes.append(
                f"assumed --kind {self.kind}: the golds look like {_HOW_COMPARED[self.kind]}"
            )
        if self._marks and not self._marked:
            notes.append("no gold has the value that --unanswerable gives")
        if not self._marks and self.kind != "number":
            for word in sorted({str(row[0]).lower() for row in self._free_golds} & NO_ANSWER):
                notes.append(f"if {word!r} means no answer, pass --unanswerable {word!r}")
        if self._marked:
            notes.append(f"--unanswerable marks {counted(self._marked, 'row')}")
        return notes

    def means_no_answer(self, value: object) -> bool:
        """Whether a gold or an answer is one of the values given as `--unanswerable`."""
        if not self._marks:
            return False
        if value is None:
            return not self._marks.isdisjoint(("", "null"))
        return _normal(str(value)).removesuffix(".0") in self._marks

    def kind_of(self, fields: Fields) -> Kind:
        """The user's word, else the row's own, else what the file shows."""
        if self._said_kind:
            return self._said_kind
        if own := fields.get("kind"):
            return cast(Kind, str(own).lower())
        return "label" if fields.get("options") and options_in(fields) else self.kind

    def case(self, fields: Fields) -> Case:
        """Raises InvalidInput that says what is wrong with the row."""
        kind, golds = self.kind_of(fields), self._golds(fields)
        degenerate = self._is_unanswerable(fields, golds)
        gold = unit = solution = None
        if self._is_marked(golds):
            self._marked += 1
        elif not golds and not degenerate:
            raise InvalidInput(
                "gold is missing; mark a case with no answer `answerable: false`, "
                "or pass --unanswerable '' for every blank gold"
            )
        elif not degenerate or _has_real_gold(fields, golds):
            gold, unit, solution = self._gold(fields, golds, kind)
        category = _optional("category", fields)
        return Case(
            question_of(fields),
            gold,
            id=as_text("id", fields.get("id")) or "",
            unit=_optional("unit", fields) or unit,
            expected=_expected(fields),
            category=category and category.lower(),
            pair_id=_optional("pair_id", fields),
            template=_optional("template", fields),
            degenerate=degenerate,
            source=_remark(fields.get("source")),
            surface_trap=_remark(fields.get("surface_trap")),
            notes=_remark(fields.get("notes")),
            kind=kind,
            solution=_remark(fields.get("solution") or solution),
        )

    def _golds(self, fields: Fields) -> list[object]:
        """A row's golds as they are written."""
        gold = fields.get("gold")
        if gold is None and fields.get("options") is not None:
            gold = fields.get("gold_index")
        if "gold" not in fields and gold is None and not is_expectation(fields.get("expected")):
            gold = fields.get("expected")
        golds = listed(gold, is_typed=self._is_typed)
        if others := fields.get("other_golds"):
            golds += listed(others, is_typed=False)
        return golds

    def _is_marked(self, golds: list[object]) -> bool:
        return bool(self._marks) and all(map(self.means_no_answer, golds or [None]))

    def _is_unanswerable(self, fields: Fields, golds: list[object]) -> bool:
        return (
            bool(as_flag("degenerate", _optional("degenerate", fields)))
            or as_flag("answerable", _optional("answerable", fields)) is False
            or self._is_marked(golds)
        )

    def _gold(
        self, fields: Fields, golds: list[object], kind: Kind
    ) -> tuple[Any, str | None, str | None]:
        """The gold or the list of them, and any unit and working that were written with it."""
        unit = solution = None
        values: list[Any]
        try:
            if kind == "number":
                numbers = number_golds(golds, self._read_number)
                values = [number.value for number in numbers]
                _, unit, solution = numbers[0]
            elif kind == "label" and (offered := options_in(fields)):
                values = [self.naming.letter(offered, gold) for gold in golds]
            else:
                values = [_plain(KINDS[kind].parse(gold)) for gold in golds]
        except InvalidInput as error:
            raise InvalidInput(f"gold: {error}{self._way_out(golds[0], kind)}") from None
        values = list(dict.fromkeys(values))
        return values[0] if len(values) == 1 else values, unit, solution

    def _way_out(self, gold: object, kind: Kind) -> str:
        if kind != "number" or not isinstance(gold, str):
            return ""
        if gold.lower() in NO_ANSWER | NO_VALUE:
            return f"; if it means that there is no answer, pass --unanswerable {gold!r}"
        if self._said_kind or not any(map(str.isalpha, gold)):
            return ""
        return "; if the golds are not numbers, pass --kind label or --kind text"


def listed(gold: object, *, is_typed: bool) -> list[object]:
    """A cell's golds: none, one, a list, or an object with a list of texts as SQuAD has."""
    if not is_typed and isinstance(structure := as_structure(gold), list | dict):
        gold = structure
    if isinstance(gold, dict) and isinstance(texts := gold.get("text", gold.get("aliases")), list):
        gold = texts
    if isinstance(gold, list | tuple):
        return [item for item in gold if item not in (None, "")]
    return [] if gold is None else [gold]


def number_golds(golds: list[object], read_number: Callable[[object], str]) -> list[NumberGold]:
    """The numbers among a row's golds. Another spelling, such as `60%` beside 60, is left out."""
    numbers, errors = [], []
    for gold in golds:
        try:
            numbers.append(number_gold(gold, read_number))
        except InvalidInput as error:
            errors.append(error)
    if not numbers:
        raise errors[0]
    return numbers


def is_expectation(value: object) -> bool:
    """Whether a value of `expected` is solve or refuse, and so not a gold."""
    return isinstance(value, str) and plain_name(value) in _EXPECTED


def _expected(fields: Fields) -> Expected | None:
    label = _optional("expected", fields)
    if label is None:
        return None
    if is_expectation(label):
        return _EXPECTED[plain_name(label)]
    if "gold" not in fields or label == str(fields["gold"]):
        return None  # it is the gold
    raise InvalidInput(f"expected must be solve or refuse, not {label[:40]!r}")


def _has_real_gold(fields: Fields, golds: list[object]) -> bool:
    """`degenerate` beside a gold is a contradiction. `answerable: false` overrules any gold."""
    if as_flag("answerable", _optional("answerable", fields)) is False:
        return False
    return any(str(gold).lower() not in NO_VALUE | NO_ANSWER for gold in golds)


def _shortened(gold: object) -> object:
    """Enough of a gold to tell its kind, so that a survey holds little in memory."""
    if is_number_like(gold):
        return 0
    return gold[:100] if isinstance(gold, str) else gold


def question_of(fields: Fields) -> str:
    """The whole question: any body, the stem, and any options."""
    question = fields.get("question")
    if question is None:
        raise InvalidInput("the question is missing")
    if not isinstance(question, str):
        raise InvalidInput(f"the question must be text, not {str(question)[:40]}")
    if len(question) > MAX_ROW_CHARS:
        check_row(f"the question {question[:20]!r}…", len(question))
    if _TOTALS.fullmatch(question):
        raise InvalidInput(f"{question!r} is a row of totals, not a question")
    if body := as_text("body", fields.get("body")):
        # SVAMP leaves the stop off many bodies, which would run two sentences into one.
        stop = "." if body[-1].isalnum() and not question[0].islower() else ""
        question = question if question.startswith(body) else f"{body}{stop} {question}"
    if offered := options_in(fields):
        question = offered.under(question)
    return _plain(question)


def _plain(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", text)


def _optional(field: str, fields: Fields) -> str | None:
    if (value := fields.get(field)) is None:
        return None
    text = as_text(field, value)
    return None if text is None or text.lower() in NO_VALUE else _plain(text)


def _remark(value: object) -> str | None:
    if value is None:
        return None
    text = str(value) if isinstance(value, list | dict) else as_text("remark", value)
    return text and _plain(text)
