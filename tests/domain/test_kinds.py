"""Labels and text, and what an attempt may carry besides its answer."""

import numpy as np
import pytest

from ledger import Attempt, Case, Correction, InvalidInput, Pattern, Reading
from ledger.domain.grading import template_of_case
from ledger.domain.recording import store_case
from tests.domain.test_grading import report
from tests.stories import ME, case, run, says


def label(name, gold, **fields):
    return Case(f"Message {name}", gold, kind="label", id=str(name), **fields)


@pytest.mark.parametrize(
    ("kind", "gold", "answer", "outcome"),
    [
        ("label", "Lost_Card", " lost_card\n", "correct"),
        ("label", "Straße", "STRASSE", "correct"),
        ("label", "café", "cafe\u0301", "correct"),
        ("label", "lost_card", "lost card", "wrong"),
        ("label", "refused", "refused", "correct"),
        ("label", "1", np.int64(1), "correct"),
        ("label", True, np.True_, "correct"),
        ("label", "B", "", "wrong"),
        ("label", "B", None, "refused"),
        ("text", "The Eiffel Tower", "eiffel  tower!", "correct"),
        ("text", "O’Neill", "O'Neill", "correct"),
        ("text", ["Paris", "City of Light"], "the city of light", "correct"),
        ("text", "Paris", "Paris, Texas", "wrong"),
        ("text", "A", "the", "wrong"),
        ("text", "3.5 m", "35 m", "wrong"),
        ("text", "-5", "5", "wrong"),
        ("number", [2, "-2"], "-2.0", "correct"),
        ("number", 2, "two", "wrong"),
    ],
)
def test_when_an_answer_equals_its_gold(kind, gold, answer, outcome):
    [detail] = report([(Case("Which?", gold, kind=kind), answer)]).case_details
    assert detail["outcome"] == outcome


def test_the_template_of_words_is_the_whole_question():
    def template(question):
        return template_of_case(store_case(Case(question, "x", kind="label")))

    assert template("I loved this movie") != template("I hated this soup")
    assert template("I loved this movie") == template("i loved  this movie!!")


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: Case("q", "a", kind="essay"), "kind"),
        (lambda: Case("q", " ", kind="label"), "gold"),
        (lambda: Case("q", [], kind="text"), "gold"),
        (lambda: Case("q", [1, "one"]), "gold"),
        (lambda: Attempt(1, confidence=float("nan")), "confidence"),
        (lambda: Attempt(1, confidence="high"), "confidence"),
        (lambda: Attempt(1, confidence=10**400), "confidence"),
        (lambda: Attempt(1, signals={"votes": [1]}), "signals.votes"),
        (lambda: Attempt(1, signals={3: 1}), "signals"),
        (lambda: Attempt(1, cost={"tokens": "many"}), "cost.tokens"),
        (lambda: report([(case(1), says("five"))]), "a reading's value"),
    ],
)
def test_bad_input_names_its_field(make, named):
    with pytest.raises(InvalidInput, match=named):
        make()


def test_a_report_on_labels_says_which_are_confused():
    answers = [("cat", "dog"), ("Cat", "DOG"), ("dog", "cat"), ("dog", "dog"), ("dog", None)]
    found = report([(label(n, gold), answer) for n, (gold, answer) in enumerate(answers)])
    assert [(c["gold"].lower(), c["answer"].lower(), c["count"]) for c in found.confusions] == [
        ("cat", "dog", 2),
        ("dog", "cat", 1),
    ]


def test_cost_is_summed_and_kept_out_of_the_canonical_bytes():
    def costing(seconds):
        cost = {"tokens": 3, "seconds": seconds}
        return report([(case(n), Attempt(5, cost=cost)) for n in range(2)])

    assert costing(0.25).cost == {"seconds": 0.5, "tokens": 6}
    assert costing(0.25).canonical_bytes() == costing(9).canonical_bytes()


def test_refusing_an_unanswerable_case_is_counted_apart():
    void = [case(f"v{n}", None, degenerate=True) for n in range(4)]
    found = report([*zip(void, [None, None, None, 5], strict=True), (case(1), None), (case(2), 5)])
    assert (found.metrics["refusal_precision"], found.metrics["refusal_recall"]) == (0.75, 0.75)
    assert "rightly refused 3 of 4 unanswerable" in found.summary


def test_pairs_with_no_confuser_are_summed_up_and_leave_the_gate_alone():
    by_label = [(case(n, pair_id=f"p{n // 2}"), answer) for n, answer in enumerate([5, 5, 5, None])]
    solve = {"expected": "solve"}
    by_id = [(case("a", pair_id="b", **solve), None), (case("b", pair_id="a", **solve), None)]
    found = report([*by_label, *by_id, (case("alone", pair_id="gone"), 5)])
    assert found.contrasts == {"both_right": 1, "one_right": 1, "neither": 1}
    assert found.metrics["overall_pass"] and not found.pairs


def test_the_bound_is_never_below_the_wrong_rate_among_distinct_questions():
    variants = [(case(f"v{n}", template="one"), 0) for n in range(400)]
    found = report([(case(n), 5) for n in range(600)] + variants)
    assert found.metrics["wrong_rate_upper_bound"] > 0.4
    assert "400 wrong in 1,000 distinct questions" in found.summary


def test_one_question_under_many_template_names_proves_nothing():
    found = report([(Case("One?", 5, id=str(n), template=str(n)), 5) for n in range(300)])
    assert found.metrics["wrong_rate_upper_bound"] == pytest.approx(0.95)
    assert "floors are too high" in found.summary


def test_labels_earn_credit_and_are_regraded_by_a_correction(ledger):
    card = Pattern("card", "lost_card", "intent")
    attempt = Attempt(
        "lost_card", [Reading("Lost_Card", [card])], confidence=0.9, signals={"votes": np.int8(4)}
    )
    run_id = run(ledger, [(label(1, "stolen_card"), attempt)])
    assert ledger.reliability(card, composer="mine").wrong == 1
    assert ledger.correct_gold("1", ["stolen_card", "lost_card"], by="me", reason="both fit")
    assert ledger.reliability(card, composer="mine").correct == 1
    [record] = ledger.outcomes(run=run_id)
    assert (record.attempt.confidence, record.attempt.signals) == (0.9, {"votes": 4})
    assert record.result.actual_answer == "lost_card"


def test_a_correction_has_the_kind_of_its_question(ledger):
    ledger.record_case(case(1), 5, **ME)
    with pytest.raises(InvalidInput, match="not a number"):
        ledger.correct_gold("1", "five", by="me", reason="a slip")
    ledger.apply_corrections([Correction("Message 2", "b", "known", kind="label")], by="me")
    ledger.record_case(label(2, "a"), "B", **ME)
    assert ledger.history("2")[0].result.outcome == "correct"


def test_a_text_answer_may_hold_any_character(ledger):
    ledger.record_case(Case("Say it", "a\0b", kind="text"), "a\0b\ud800", **ME)
    assert ledger.history("Say it")[0].attempt.answer == "a\0b\ud800"
    assert ledger.rebuild().drift == ()
