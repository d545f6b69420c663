"""Answers now and golds later, and the watch over them."""

import random

import pytest

from ledger import Attempt, Case, Conflict, Correction, InvalidInput, NotFound
from ops.bench.drift import simulate
from tests.store.backends import assert_sound
from tests.stories import BUYS, ME, case, run, says


def serve(ledger, name, answer=5, question=None, **fields):
    question = question or case(name).question
    return ledger.record_answer(question, answer, id=str(name), **ME | fields)


def counts(ledger):
    drift = ledger.drift(composer="mine")
    return drift.pending, drift.labelled, drift.wrong


def test_an_answer_is_in_no_rate_until_it_is_labelled(ledger):
    receipt = serve(ledger, "a", says(5))
    assert serve(ledger, "a", says(5)) == receipt
    with pytest.raises(Conflict, match="'a' is already recorded"):
        serve(ledger, "a", says(6))
    assert counts(ledger) == (1, 0, 0)
    assert (list(ledger.outcomes()), ledger.reliabilities(composer="mine")) == ([], [])
    assert ledger.label("a", 6, by="ann")
    assert not ledger.label("a", "6.0", by="bob")
    assert counts(ledger) == (0, 1, 1)
    assert ledger.reliability(BUYS, composer="mine").wrong == 1
    with pytest.raises(Conflict, match="another label"):
        ledger.label("a", 5, by="ann")
    ledger.correct_gold("a", 5, by="ann", reason="a slip")
    [record] = ledger.history("a")
    assert (record.result.outcome, record.recorded_gold, record.served) == ("correct", "6", True)
    assert counts(ledger) == (0, 1, 0)
    assert_sound(ledger)


@pytest.mark.parametrize("gold_first", [True, False])
@pytest.mark.parametrize("source", ["label", "case", "run", "correction"])
def test_a_known_gold_labels_every_answer_to_its_question(ledger, source, gold_first):
    question = case("q").question
    serve(ledger, "other", question=question, composer="other")
    give_gold = {
        "label": lambda: ledger.label("other", 5, by="ann"),
        "case": lambda: ledger.record_case(case("q"), None, composer="other", version="1"),
        "run": lambda: run(ledger, [(case("q"), None)], composer="other"),
        "correction": lambda: ledger.correct_gold(question, 5, by="ann", reason="known"),
    }[source]
    if gold_first:
        give_gold()
    serve(ledger, "a", 5, question)
    serve(ledger, "b", 6, question.upper())
    if not gold_first:
        assert counts(ledger) == (2, 0, 0)
        ledger.catch_up()
        give_gold()
    assert counts(ledger) == (0, 2, 1)
    assert ledger.next_to_label(5) == []
    assert_sound(ledger)


def test_an_answers_own_label_outranks_one_that_it_inherited(ledger):
    for name in "ab":
        serve(ledger, name, "agree", "Yes", kind="label")
    ledger.label("a", "agree", by="ann")
    ledger.label("b", "confirm", by="ann")
    assert [each.result.outcome for each in ledger.outcomes()] == ["correct", "wrong"]
    assert_sound(ledger)


def test_a_gold_of_words_does_not_label_a_number(ledger):
    ledger.record_case(Case("Which?", "five", kind="label"), None, **ME)
    serve(ledger, "a", 5, "Which?")
    assert counts(ledger) == (1, 0, 0)


def test_labels_are_applied_all_or_none(ledger):
    for name in "abc":
        serve(ledger, name)
    for golds, error, words in [
        ({"a": 5, "z": 5}, NotFound, "'z'"),
        ({"a": 5, "b": "five"}, InvalidInput, "'b'.*not a number"),
        ({"a": 5, "b": None}, InvalidInput, "'b'.*degenerate"),
    ]:
        with pytest.raises(error, match=words):
            ledger.label_answers(golds, by="ann")
    assert counts(ledger) == (3, 0, 0)
    assert ledger.label_answers({"a": 5, "b": [4, 5]}, by="ann", degenerate=["c"]) == 3
    assert counts(ledger) == (0, 3, 1)


def test_the_next_to_label_are_spread_over_all_that_is_pending(ledger):
    for n in range(200):
        serve(ledger, n, question=f"Question {n % 150}?")
    sample = ledger.next_to_label(60, composer="mine")
    assert len({each.question for each in sample}) == 60
    assert 20 <= sum(each.position <= 100 for each in sample) <= 40
    assert ledger.next_to_label(60, composer="other") == []


@pytest.mark.parametrize("seed", [None, 1])
def test_an_alarm_says_when_and_where_it_began_whatever_the_order_of_labels(ledger, seed):
    ledger.watch(composer="mine", risk=0.05, by="ann")
    for n in range(300):
        broken = n >= 220 and n % 2
        topic = "refund" if broken else "card"
        serve(ledger, n, Attempt("x" if broken else "y"), f"My {topic} {n}", kind="label")
    names = list(map(str, range(300)))
    if seed:
        random.Random(seed).shuffle(names)
    for start in range(0, 300, 50):
        ledger.label_answers(dict.fromkeys(names[start : start + 50], "y"), by="ann")
        ledger.catch_up()
    drift = ledger.drift(composer="mine")
    assert (drift.alarm, drift.began_position) == (True, ledger.history("221")[0].position)
    assert (drift.wrong_since, drift.answered_since) == (40, 79)
    assert "refund" in drift.wrong_slices[0].slice + " ".join(drift.wrong_slices[0].also)
    assert any("refund" in " ".join([each.slice, *each.also]) for each in drift.new_slices)
    points = ledger.drift_points(composer="mine")
    assert (points[0].wrong, points[-1].wrong, points[-1].alarming) == (0, 10, True)
    assert ledger.acknowledge(composer="mine", by="bob", reason="rolled back")
    assert not ledger.acknowledge(composer="mine", by="bob")
    drift = ledger.drift(composer="mine")
    assert (drift.alarm, drift.acknowledged_by, drift.wrong) == (False, "bob", 40)
    assert_sound(ledger)


def test_an_alarm_follows_the_risk_and_the_corrections(ledger):
    for n in range(7):
        serve(ledger, n, 9)
        ledger.label(str(n), 5, by="ann")

    def alarm():
        return ledger.drift(composer="mine").alarm

    assert not alarm()
    assert ledger.watch(composer="mine", risk=0.5, by="ann") and not alarm()
    assert ledger.watch(composer="mine", risk=0.05, by="ann") and alarm()
    for name in "01":
        ledger.correct_gold(name, 9, by="ann", reason="it was right")
    assert not alarm()
    assert_sound(ledger)
    with pytest.raises(InvalidInput, match="risk"):
        ledger.watch(composer="mine", risk=5, by="ann")


def test_one_label_on_a_popular_question_raises_no_alarm(ledger):
    ledger.watch(composer="mine", risk=0.05, by="ann")
    for n in range(30):
        serve(ledger, n, 9, "The same again?")
    ledger.label("7", 5, by="ann")
    assert counts(ledger) == (0, 30, 30)
    assert not ledger.drift(composer="mine").alarm


def test_the_alarm_is_rare_at_the_risk_and_quick_above_it():
    false_alarms, delay, all_wrong = simulate(streams=100)
    assert (false_alarms <= 10, 0 < delay <= 130, 0 < all_wrong <= 10) == (True, True, True)


def test_late_labels_between_early_ones_give_the_sums_of_a_replay(ledger):
    answers = [(str(n), case(n).question, 5) for n in range(700)]
    ledger.record_answers(answers, **ME)
    ledger.watch(composer="mine", risk=0.5, by="ann")
    ledger.label_answers({str(n): 6 for n in range(2, 700, 2)}, by="ann")
    ledger.catch_up()
    ledger.label_answers({str(n): 5 for n in (0, *range(1, 700, 2))}, by="ann")
    assert not ledger.drift(composer="mine").alarm
    assert_sound(ledger)


def test_a_correction_of_another_kind_leaves_an_answer_as_it_was(ledger):
    serve(ledger, "a", 5, "How many?")
    ledger.correct_gold("a", 6, by="ann", reason="known")
    ledger.apply_corrections([Correction("How many?", "six", "in words", "text")], by="ann")
    assert counts(ledger) == (0, 1, 1)
    assert [record.case.gold for record in ledger.history("a")] == ["6"]
    assert_sound(ledger)


def test_pending_answers_are_found_by_their_words_or_their_id(ledger):
    for name in ("red kite", "boat", "blue kite", "old kite"):
        serve(ledger, name.upper()[:3], question=f"Where is the {name}?")
    ledger.label("OLD", 5, by="ann")
    assert [each.id for each in ledger.search_pending("KITE")] == ["BLU", "RED"]
    assert [each.id for each in ledger.search_pending("kite", limit=1)] == ["BLU"]
    serve(ledger, "r-17", question="Why?")
    assert [each.question for each in ledger.search_pending("r-17")] == ["Why?"]


def test_a_label_that_a_correction_would_overrule_is_refused(ledger):
    ledger.record_answer("What is the sum?", 5, id="r", **ME)
    ledger.correct_gold("What is the sum?", 6, by="ann", reason="checked")
    with pytest.raises(Conflict, match="ann corrected"):
        ledger.label("r", 5, by="bob")
    assert ledger.label("r", "6.0", by="bob")


def test_with_no_alarm_the_summary_still_owns_up_to_many_wrongs(ledger):
    ledger.watch(composer="mine", risk=0.05, by="ann")
    ledger.record_answers([(f"r{n}", "What is the sum?", 5) for n in range(30)], **ME)
    ledger.label("r0", 6, by="ann")
    drift = ledger.drift(composer="mine")
    assert not drift.alarm and "30 of the 30 labelled answers are wrong" in drift.summary
