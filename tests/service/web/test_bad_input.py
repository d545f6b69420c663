import json

import pytest

from ledger_runners.service import limits
from tests.service.web.serving import BUYS, JSON, one_case, result
from tests.stories import ME


def with_literal(body, literal):
    return json.dumps(body).replace('"LITERAL"', literal)


def refused(http, path, content):
    before = http.get("/v1/status").json()["position"]
    response = http.post(path, content=content, headers=JSON)
    assert http.get("/v1/status").json()["position"] == before
    return response.status_code, response.json()["field"]


def attempt(**fields):
    return one_case() | {"attempt": fields}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "composer"),
        ([], "body"),
        (one_case() | {"composer": " "}, "composer"),
        (one_case() | {"composer": "a\0b"}, "composer"),
        (one_case() | {"composer": "a\ud800"}, "composer"),
        (one_case() | {"version": 1.5}, "version"),
        (one_case() | {"run_id": "a/b"}, "run_id"),
        (one_case(gold=None), "case.gold"),
        (one_case(gold=True), "case.gold"),
        (one_case(gold="many"), "case.gold"),
        (one_case(gold=[]), "case.gold"),
        (one_case(gold=[[5]]), "case.gold"),
        (one_case(gold=[5] * (limits.MAX_GOLDS + 1)), "case.gold"),
        (one_case(gold=" ", kind="label"), "case.gold"),
        (one_case(kind="colour"), "case.kind"),
        (attempt(answer=[5]), "attempt.answer"),
        (attempt(confidence="high"), "attempt.confidence"),
        (attempt(confidence=10**400), "attempt.confidence"),
        (attempt(signals={"votes": 10**400}), "attempt.signals.votes"),
        (attempt(signals={"votes": [4]}), "attempt.signals[...]"),
        (attempt(cost={"tokens": True}), "attempt.cost[...]"),
        (attempt(readings=[{"value": "five"}]), "attempt.readings[0].value"),
        (attempt(readings=[{"value": ""}]), "attempt.readings[0].value"),
        (one_case(glod=5), "case.glod"),
        (one_case(id="x" * 201), "case.id"),
        (one_case(expected="maybe"), "case.expected"),
        (one_case(question="x" * (limits.MAX_QUESTION_CHARS + 1)), "case.question"),
        (attempt(output="x" * (limits.MAX_TEXT_CHARS + 1)), "attempt.output"),
        (attempt(readings=[{"value": 1}] * (limits.MAX_READINGS + 1)), "attempt.readings"),
        (
            attempt(readings=[{"value": 1, "patterns": [BUYS, BUYS | {"op": "\0"}]}]),
            "attempt.readings[0].patterns[1].op",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_names_the_field(shared, body, field):
    assert refused(shared, "/v1/cases", json.dumps(body)) == (422, field)


@pytest.mark.parametrize(
    "literal",
    ["1e999999999", '"1e999999999"', "1e-999999999", "1e" + "9" * 5000, "9" * 301, "9" * 10**6],
    ids=lambda literal: f"{literal[:14]}-{len(literal)}",
)
def test_a_number_past_the_limit(shared, literal):
    for body, field in (
        (one_case(gold="LITERAL"), "case.gold"),
        (attempt(answer="LITERAL"), "attempt.answer"),
        (attempt(readings=[{"value": "LITERAL"}]), "attempt.readings[0].value"),
    ):
        assert refused(shared, "/v1/cases", with_literal(body, literal)) == (422, field)


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (b"{", 400),
        (b'{"composer": "\xff"}', 400),
        (with_literal(one_case(gold="LITERAL"), "NaN"), 400),
        (b"[" * 200_000, 422),
        (b" " * (limits.MAX_BODY_BYTES + 1), 413),
        ([b" " * 2**20] * 17, 413),
    ],
    ids=["cut", "bytes", "nan", "deep", "large", "chunked"],
)
def test_a_body_that_cannot_be_read(shared, content, status):
    assert refused(shared, "/v1/cases", content) == (status, "body")


def test_a_wrong_choice_hears_the_right_ones(shared):
    assert "'solve' or 'refuse'" in shared.post("/v1/cases", json=one_case(expected="no")).text
    found = shared.post("/v1/runs", json=ME | {"suite": "s", "role": "held-out"}).json()
    assert found["field"] == "role" and "practice or heldout" in found["error"]


def test_a_batch_is_all_or_nothing(shared):
    def send(cases):
        return refused(shared, "/v1/cases/batch", json.dumps(ME | {"cases": cases}))

    assert send([result("x"), result("y", gold="?")]) == (422, "cases[1].case.gold")
    assert send([result()] * (limits.MAX_BATCH_CASES + 1)) == (422, "cases")


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("reliabilities", "composer"),
        ("reliabilities?composer=%00", "composer"),
        ("runs?composr=mine", "composr"),
        ("events?limit=0", "limit"),
        ("events?after=" + "9" * 30, "after"),
        ("cases?outcome=right", "outcome"),
    ],
)
def test_a_bad_query(shared, path, field):
    response = shared.get(f"/v1/{path}")
    assert (response.status_code, response.json()["field"]) == (422, field)


def test_a_wrong_path_or_method_is_json_too(shared):
    missing = shared.get("/v1/nothing").json()
    assert missing["code"] == "not_found" and "/openapi.json" in missing["error"]
    assert shared.delete("/v1/events").status_code == 405
