"""Outcomes, verdicts, credit, pairs and the report that they add up to."""

import pytest

from ledger import Attempt, Case, InvalidInput, Pattern, Reading
from ledger.domain.grading import DOWN, UP, VETO, credit
from ledger.domain.recording import store_attempt, store_case
from ledger.domain.report import Graded, build_report
from tests.stories import BUYS, SPENDS, case, probe, says

RIGHT, WRONG = Reading(5, [SPENDS]), Reading(9, [BUYS])
VOID = {"gold": None, "degenerate": True, "expected": "refuse"}


def report(results, graduated=()):
    return build_report(
        [Graded(store_case(c), store_attempt(a, c.kind)) for c, a in results], graduated
    )


@pytest.mark.parametrize(
    ("fields", "attempt", "outcome", "verdict", "errors"),
    [
        ({}, "$5.00", "correct", "solved", 0),
        ({"gold": 0}, 0, "correct", "solved", 0),
        ({}, 0, "wrong", "wrong", 0),
        ({}, None, "refused", "refused", 0),
        ({"expected": "solve"}, 5, "correct", "solved", 0),
        ({"expected": "refuse"}, 5, "correct", "spurious", 0),
        ({"expected": "refuse", "category": "granted"}, 5, "correct", "solved", 0),
        (VOID, 0, "wrong", "wrong", 0),
        (VOID, None, "refused", "refused", 0),
        ({"unit": "dollars"}, Attempt(5, unit="$"), "correct", "solved", 0),
        ({"unit": "dollars"}, Attempt(5, unit="cents"), "wrong", "wrong", 0),
        ({}, Attempt(5, failed=True, stage="verifier"), "wrong", "wrong", 0),
        ({}, Attempt(5, failed=True, stage="realizer"), "wrong", "wrong", 0),
        ({}, Attempt(failed=True, stage="timeout"), "wrong", "wrong", 1),
        *(({}, odd, "wrong", "wrong", 1) for odd in ("five", float("nan"), True, [5], "")),
    ],
)
def test_outcome_and_verdict(fields, attempt, outcome, verdict, errors):
    found = report([(case(1, **fields), attempt)], ["granted"])
    (detail,) = found.case_details
    assert (detail["outcome"], detail["verdict"]) == (outcome, verdict)
    assert (found.metrics["cases_total"], found.metrics["errors"]) == (1, errors)
    assert found.metrics["overall_pass"] == (outcome != "wrong")
    assert (detail["trace_hash"] is None) == (outcome == "refused")


def test_a_refusal_names_its_stage():
    found = report([(case(1), Attempt(stage="parser", reason="no question"))])
    assert found.case_details[0]["reason"] == "parser: no question"


@pytest.mark.parametrize(
    ("expected", "attempt", "buys", "spends"),
    [
        (None, Attempt(), None, None),
        (None, Attempt(9, [WRONG]), DOWN, None),
        ("solve", Attempt(9, [WRONG]), DOWN, None),
        (None, Attempt(None, [WRONG, RIGHT]), DOWN, UP),
        (None, Attempt(9, [WRONG, Reading(5, [BUYS, BUYS])]), DOWN, None),
        ("refuse", Attempt(9, [WRONG]), DOWN | VETO, None),
        ("refuse", Attempt(None, [WRONG]), DOWN | VETO, None),
        ("refuse", Attempt(9, [WRONG, Reading(7, [SPENDS])]), DOWN | VETO, DOWN),
        ("refuse", Attempt(9, [WRONG, Reading(5, [BUYS])]), DOWN | VETO, None),
        ("refuse", Attempt(5, [WRONG, RIGHT]), DOWN, UP),
        ("refuse", Attempt(5, [WRONG]), DOWN, None),
        ("refuse", Attempt(None, [WRONG, RIGHT]), DOWN, UP),
        ("refuse", Attempt(None, [RIGHT]), None, UP),
        ("refuse", Attempt("nine", [WRONG]), None, None),
        ("refuse", Attempt(None, [WRONG], failed=True, stage="composer"), None, None),
        ("refuse", Attempt(9, [WRONG], failed=True, stage="verifier"), DOWN | VETO, None),
        (None, Attempt(5, [RIGHT], unit="cents"), None, DOWN),
    ],
)
def test_credit_and_vetoes(expected, attempt, buys, spends):
    marks = credit(store_case(case(1, expected=expected, unit="$")), store_attempt(attempt))
    by_cue = {key[1]: mark for key, mark in marks.items()}
    assert (by_cue.get("buys"), by_cue.get("buys-for")) == (buys, spends)


@pytest.mark.parametrize(
    ("confuser", "twin", "status"),
    [
        (9, 5, "tell"),
        (5, 5, "discriminated"),
        (None, 5, "cautious"),
        *((confuser, twin, "inconclusive") for confuser in (9, 5, None) for twin in (9, None)),
    ],
)
def test_pairs_and_the_gate(confuser, twin, status):
    found = report(probe(pairs=1, c0=confuser, t0=twin))
    assert [pair["status"] for pair in found.pairs] == [status]
    assert found.metrics["overall_pass"] == (9 not in (confuser, twin))
    assert found.metrics["tells"] == (status == "tell")


@pytest.mark.parametrize(
    "links", [(2, 1, 4, 3), (2, None, 4, None), (None, 1, None, 3), "aabb", (1, 1, 2, 2)]
)
def test_twins_are_found_however_they_are_linked(links):
    cases = [
        case(n, expected="refuse" if n % 2 else "solve", pair_id=link)
        for n, link in enumerate(links, 1)
    ]
    pairs = report([(each, 5) for each in cases]).pairs
    assert [(pair["confuser"], pair["twin"]) for pair in pairs] == [("1", "2"), ("3", "4")]


def test_a_summary_says_how_little_a_small_run_proves():
    found = report([(case(n), 5 if n < 9 else None) for n in range(30)])
    assert (found.metrics["coverage"], found.metrics["precision"]) == (0.3, 1)
    assert all(words in found.summary for words in ("28.3%", "proves little", "299"))
    assert "says nothing" in report([(case(1), None)]).summary


def test_the_bound_is_over_distinct_templates():
    metrics = report([(case(n, template="one"), says(5)) for n in range(400)]).metrics
    assert (metrics["answered_templates"], metrics["wrong_rate_upper_bound"]) == (1, 0.95)


def test_rounding_never_hides_a_wrong():
    summary = report([(case(n), 5 if n else 9) for n in range(10_000)]).summary
    assert "at most 0.1%" in summary and "precision 99.9%" in summary


def test_a_case_needs_only_a_question_and_a_gold():
    assert Case("How many?", 1).id == Case("how  many?", 2).id != Case("How few?", 1).id
    assert Case("How many?", 1, id=7).id == "7"


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: Case(" ", 5), "question"),
        (lambda: Case("q"), "gold"),
        (lambda: Case("q", float("nan")), "gold"),
        (lambda: Case("q", float("inf")), "gold"),
        (lambda: Case("q", 5, degenerate=True), "degenerate"),
        (lambda: Case("q", 5, expected="maybe"), "expected"),
        (lambda: Case("q", 5, id="a\0"), "id"),
        (lambda: Case("q", 5, id=10**250), "id"),
        (lambda: Case("q", 5, category="x" * 201), "category"),
        (lambda: Pattern("\ud800", "add", "same_unit"), "cue"),
        (lambda: Reading(None), "value"),
        (lambda: Reading(5, ["buys"]), "Pattern"),
        (lambda: Attempt(5, [5]), "Reading"),
        (lambda: Attempt(5, trace=b"raw"), "trace"),
    ],
)
def test_bad_input_names_its_field(make, named):
    with pytest.raises(InvalidInput, match=named):
        make()
