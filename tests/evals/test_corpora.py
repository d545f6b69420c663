"""The bundled corpora are what evals/README.md says they are."""

import ast
import json
import operator
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest

from ledger.domain.templates import template_of

ROOT = Path(__file__).parents[2] / "evals" / "gsm8k_math"
CATEGORIES = [
    "disguised-polarity",
    "pseudo-accumulation",
    "multi-referent",
    "multi-actor-pronoun",
    "distractor-quantity",
    "temporal-scope",
    "comparative-referent",
    "unit-confuser",
]
LANE_FIELDS = "id problem expected_answer expected_unit depth calculation"
PROBE_FIELDS = "case_id question answer_numeric category surface_trap expected pair_id "
PROBE_FIELDS += "source notes calculation"
FIELDS = {
    "confusers/v1": PROBE_FIELDS,
    "confusers/v2": PROBE_FIELDS,
    "holdings": LANE_FIELDS,
    "validation/v2": "case_id question answer_numeric category calculation",
    "dev": LANE_FIELDS,
    "public": LANE_FIELDS,
    "validation": "case_id question answer_numeric category calculation",
    "practice": "case_id question answer_numeric calculation",
}
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def load(suite):
    lines = (ROOT / suite / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def id_of(row):
    return row.get("case_id") or row["id"]


def text_of(row):
    return row.get("question") or row["problem"]


def templates(rows):
    return {template_of(text_of(row)) for row in rows}


def evaluate(node):
    if isinstance(node, ast.Constant):
        return Fraction(str(node.value))
    return OPERATORS[type(node.op)](evaluate(node.left), evaluate(node.right))


def calculation(row):
    return ast.parse(row["calculation"], mode="eval").body


@pytest.mark.parametrize(
    ("suite", "size"),
    [
        *[("confusers/v1", 128), ("dev", 50), ("public", 150), ("validation", 72)],
        *[("confusers/v2", 128), ("validation/v2", 72), ("holdings", 40)],
    ],
)
def test_a_suite_has_its_size_and_fields_and_repeats_nothing(suite, size):
    rows = load(suite)
    assert len(rows) == len(set(map(id_of, rows))) == len(set(map(text_of, rows))) == size
    assert {tuple(row) for row in rows} == {tuple(FIELDS[suite].split())}


@pytest.mark.parametrize("suite", FIELDS)
def test_every_gold_equals_its_calculation(suite):
    for row in load(suite):
        gold = row.get("answer_numeric", row.get("expected_answer"))
        assert evaluate(calculation(row)) == gold, id_of(row)


@pytest.mark.parametrize("suite", ["confusers/v1", "confusers/v2"])
def test_every_confuser_has_a_twin_that_names_it_back(suite):
    rows = {row["case_id"]: row for row in load(suite)}
    for row in rows.values():
        other = rows[row["pair_id"]]
        assert other["pair_id"] == row["case_id"]
        assert {row["expected"], other["expected"]} == {"refuse", "solve"}
        assert (other["category"], other["source"]) == (row["category"], row["source"])
        assert re.fullmatch(r"gsm8k-train:\d+( \(model-written\))?", row["source"])


@pytest.mark.parametrize("category", CATEGORIES)
@pytest.mark.parametrize(
    ("suite", "heldout"), [("confusers/v1", "validation"), ("confusers/v2", "validation/v2")]
)
def test_a_category_has_enough_distinct_cases_to_graduate(category, suite, heldout):
    probe = [row for row in load(suite) if row["category"] == category]
    confusers = [row for row in probe if row["expected"] == "refuse"]
    assert len(confusers) == len(templates(confusers)) == 8
    assert len(templates(row for row in load(heldout) if row["category"] == category)) == 9


def test_no_lane_case_repeats_a_template():
    assert len(templates(load("dev") + load("public"))) == 200


def test_lane_depths_count_operations_and_are_evenly_spread():
    rows = load("dev") + load("public")
    for row in rows:
        steps = sum(isinstance(node, ast.BinOp) for node in ast.walk(calculation(row)))
        assert row["depth"] == steps, row["id"]
    assert Counter(row["depth"] for row in rows) == dict.fromkeys(range(1, 9), 25)
    assert {row["depth"] for row in load("dev")} == set(range(1, 9))


@pytest.mark.parametrize(("first", "second"), list(combinations(FIELDS, 2)))
def test_suites_share_no_template_and_so_no_question(first, second):
    taken = templates(load(first))
    assert [id_of(row) for row in load(second) if template_of(text_of(row)) in taken] == []
