"""Labels, text, confidence, signals and cost, and text that has to be read."""

import csv
import json

import pytest

from ledger import Attempt, Case, Ledger, Reading
from ledger_runners import record_run, run_lane
from tests.lanes.unruly import KINDS, NAME
from tests.stories import BUYS

pytestmark = pytest.mark.usefixtures("project")


@pytest.mark.parametrize("mode", [{}, {"threads": 3}, {"workers": 1}])
def test_every_kind_and_what_comes_with_it_is_recorded_in_every_mode(mode, ledger):
    run_id = record_run(ledger, KINDS, config={"composer": NAME} | mode)
    report = ledger.report(run_id)
    assert [row["actual_answer"] for row in report.case_details] == [
        *(7, "007", "lost_card", "refused", "the Hague", 7, "true", None)
    ]
    assert (report.metrics["correct"], report.cost) == (7, {"tokens": 15})
    assert report.canonical_bytes() == run_lane(KINDS, config={"composer": NAME}).canonical_bytes()
    sure = [each.attempt for each in ledger.outcomes(run=run_id) if each.attempt.cost]
    assert [(each.confidence, each.signals) for each in sure] == [(0, {"topic": "x", "n": 2})] * 5


@pytest.mark.parametrize("wrap", [str, lambda text: Attempt(text, confidence=0.5)])
def test_text_with_no_clear_number_is_an_error_and_never_a_refusal(wrap):
    report = run_lane([Case("How many?", 7)], config={"composer": lambda _: wrap("6 or 7")})
    assert (report.metrics["errors"], report.case_details[0]["realized_prose"]) == (1, "6 or 7")


@pytest.mark.parametrize("refusal", [(), ("--refusal", "pass on")])
@pytest.mark.parametrize(
    "table",
    [
        [
            ("How many figs?", 7, "The answer is 7."),
            ("How many days?", 18, "3 * 6 = 18\n#### 18"),
            ("How many hats?", 2, "Either 2 or 3."),
            ("How many cups?", 4, "I will pass on this one."),
            ("How many keys?", 5, "I don't know."),
        ],
        [
            ("A fine film.", "positive", "The sentiment is positive."),
            ("A dull film.", "negative", "Answer: Negative"),
            ("A long film.", "negative", "positive"),
            ("A new film.", "positive", "I will pass on this one."),
            ("An old film.", "positive", "I don't know."),
        ],
    ],
)
def test_run_and_import_read_the_same_text_alike(cli, project, table, refusal):
    with open("said.csv", "w", newline="") as file:
        csv.writer(file).writerows([("question", "gold", "output"), *table])
    project("said.py", f"f = lambda q: {json.dumps({row[0]: row[2] for row in table})}[q]")
    ran = cli("run", "said.csv", "--composer", "said:f", "--workers", 0, *refusal, "--json").json
    (imported,) = cli("import", "said.csv", *refusal, "--json").json

    def verdicts(report):
        return [(row["outcome"], row["actual_answer"]) for row in report["case_details"]]

    assert verdicts(ran) == verdicts(imported)
    assert [outcome for outcome, _ in verdicts(ran)[:3]] == ["correct", "correct", "wrong"]
    assert (verdicts(ran)[3][0] == "refused") or not refusal


def test_the_printed_report_has_confusions_refusals_contrasts_and_cost(cli):
    said = {"a": "cat", "b": "cat", "c": "cat", "d": None, "e": "\x1b[2Jdog"}
    cases = [
        Case("a", "cat", kind="label", id="a", pair_id="b"),
        Case("b", "dog", kind="label", id="b", pair_id="a"),
        Case("c", "dog", kind="label"),
        Case("d", kind="label", degenerate=True),
        Case("e", kind="label", degenerate=True),
    ]
    cost = {"tokens": 300, "dollars": 0.0001}
    with Ledger.open("ledger.db") as ledger:
        config = {"composer": lambda question: Attempt(said[question], cost=cost)}
        run_id = record_run(ledger, cases, config=config)
    words = " ".join(cli("show", run_id).out.split())
    assert "dog cat 2 (unanswerable) \\x1b[2Jdog 1" in words
    assert "rightly refused 1 of 2 unanswerable" in words
    assert "precision 100.0%, recall 50.0%" in words
    assert "Contrast pairs: 0 both right, 1 one right, 0 neither." in words
    assert "Cost: 0.0005 dollars, 1,500 tokens." in words


@pytest.mark.parametrize(("gold", "mark"), [("card", "oos"), (4, "unknown"), (4, "-1")])
def test_the_value_that_marks_an_unanswerable_case_is_a_refusal_as_an_answer(gold, mark):
    rows = [{"question": "a", "gold": gold}, {"question": "b", "gold": mark}]
    attempt = Attempt(mark.upper(), confidence=0.4, cost={"tokens": 1})
    config = {"composer": lambda q: gold if q == "a" else attempt, "unanswerable": mark}
    report = run_lane(rows, config=config)
    assert (report.metrics["correct"], report.metrics["unanswerable_refused"]) == (1, 1)
    assert report.cost == {"tokens": 1}


@pytest.mark.parametrize("said", [7, 7.0, "7", "C", Attempt(7, [Reading(7, [BUYS])])])
def test_an_options_own_value_stands_for_its_letter(said):
    rows = [{"question": "What is 3 and 4?", "choices": [1, 5, 7], "gold": 7}]
    rows += [{"question": "What is 3 and 2?", "choices": [1, 5, 7], "gold": 5}]
    report = run_lane(rows, config={"composer": lambda _: said})
    assert [row["actual_answer"] for row in report.case_details] == ["C", "C"]
    assert (report.metrics["correct"], report.metrics["wrong"]) == (1, 1)


def test_a_label_stays_as_it_is_where_the_golds_are_not_letters():
    case = Case("Which is a fruit?\nA. leek\nB. plum", "plum", kind="label")
    report = run_lane([case], config={"composer": lambda _: Attempt("leek")})
    assert report.case_details[0]["actual_answer"] == "leek"


def test_an_option_that_marks_no_answer_is_a_refusal():
    rows = [{"question": "Which?", "choices": ["red", "none"], "gold": "red"}]
    rows += [{"question": "Whose?", "choices": ["red", "none"], "answerable": False}]
    config = {"composer": lambda _: Attempt("none"), "unanswerable": ["none"]}
    assert run_lane(rows, config=config).metrics["unanswerable_refused"] == 1


@pytest.mark.parametrize(("said", "correct"), [(5, 0), ("Answer: 5", 0), (0.5, 1), (".5", 1)])
def test_an_options_decimal_point_counts(said, correct):
    rows = [{"question": "What is a half?", "choices": [".5", "two"], "gold": ".5"}]
    assert run_lane(rows, config={"composer": lambda _: said}).metrics["correct"] == correct
